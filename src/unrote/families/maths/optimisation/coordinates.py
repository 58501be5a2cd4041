"""Functions of a point whose coordinates are x, y and z."""

from collections.abc import Sequence

from unrote.algebra import Expr, Scalar, diff, subs, symbol

LETTERS = tuple(map(symbol, "xyz"))


def dot(first: Sequence[Scalar], second: Sequence[Scalar]) -> Expr:
    """Over the length of the shorter, so that `dot((2, 3), LETTERS)` is 2x + 3y."""
    return Expr.total(a * b for a, b in zip(first, second, strict=False))


def at(function: Scalar, point: Sequence[Scalar]) -> Expr:
    return subs(function, dict(zip(LETTERS, point, strict=False)))


def gradient(function: Scalar, size: int) -> tuple[Expr, ...]:
    return tuple(diff(function, letter) for letter in LETTERS[:size])
