"""Functions of a point whose coordinates are x, y and z."""

from collections.abc import Sequence

from unrote.algebra import Expr, Scalar, diff, subs, symbol

LETTERS = tuple(map(symbol, "xyz"))


def at(function: Scalar, point: Sequence[Scalar]) -> Expr:
    return subs(function, dict(zip(LETTERS, point, strict=False)))


def gradient(function: Scalar, size: int) -> tuple[Expr, ...]:
    return tuple(diff(function, letter) for letter in LETTERS[:size])
