"""The standard Maclaurin expansions, as far as the fourth power."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from unrote.algebra import Expr, arcsin, arctan, cos, exp, ln, polynomial, sin, sqrt, symbol, tan

x = symbol("x")

_STANDARD: dict[str, tuple[Callable[[Expr], Expr], str]] = {
    "exp": (exp, "1 1 1/2 1/6 1/24"),
    "cos": (cos, "1 0 -1/2 0 1/24"),
    "sqrt": (lambda u: sqrt(1 + 2 * u), "1 1 -1/2 1/2 -5/8"),
    "ln": (lambda u: ln(1 + u), "0 1 -1/2 1/3 -1/4"),
    "sin": (sin, "0 1 0 -1/6 0"),
    "tan": (tan, "0 1 0 1/3 0"),
    "arcsin": (arcsin, "0 1 0 1/6 0"),
    "arctan": (arctan, "0 1 0 -1/3 0"),
}
ODD = ("sin", "tan", "arcsin", "arctan")


class Standard(NamedTuple):
    function: Expr
    coefficients: tuple[Fraction, ...]

    def series(self, order: int) -> Expr:
        return polynomial(self.coefficients[: order + 1], x)


@cache
def standard(name: str, rate: int) -> Standard:
    """That function of rate * x."""
    function, coefficients = _STANDARD[name]
    return Standard(function(rate * x), tuple(Fraction(c) * rate**n for n, c in enumerate(coefficients.split())))


def expansion(function: object, series: Expr, order: int) -> str:
    return f"{function} = {series.ascending()} + O(x^{{{order + 1}}})"
