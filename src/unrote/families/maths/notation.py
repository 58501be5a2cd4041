"""Pieces of LaTeX that several branches write."""

from collections.abc import Iterable
from fractions import Fraction

from unrote.algebra import tex, typeset


def equations(names: Iterable[object], values: Iterable[object]) -> str:
    """As in `a = 1, b = 2`, over the length of the shorter."""
    return ",\\ ".join(tex("#1 = #2", *pair) for pair in zip(names, values, strict=False))


def multiple(number: int | Fraction, text: object) -> str:
    """As in `-3\\int x \\,dx`, with no coefficient of 1."""
    return f"{'' if number == 1 else '-' if number == -1 else typeset(number)}{text}"


def floor_of(top: int, bottom: int) -> str:
    return tex(r"\left\lfloor \frac{#1}{#2} \right\rfloor", top, bottom)
