"""What an expression is made of: each term is a rational number times powers of atoms."""

from enum import IntEnum
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from unrote.algebra.expressions import Expr

Rational = int | Fraction


class Kind(IntEnum):
    """In the order in which the factors of a term are written."""

    SURD = 0
    PI = 1
    IMAGINARY = 2
    SYMBOL = 3
    GROUP = 4
    EXPONENTIAL = 5
    FUNCTION = 6


class Atom(NamedTuple):
    kind: Kind
    name: str
    """A symbol's letter, a function's name, or an exponential's base."""
    inner: "Expr | None" = None
    """What is in the brackets, under the root, or in the exponent."""

    def order(self) -> tuple[int, str, str]:
        # A parameter comes before the variable that it multiplies, and a capital before both.
        return self.kind, self.name.lstrip("\\"), "" if self.inner is None else str(self.inner)


Monomial = tuple[tuple[Atom, Rational], ...]


def simplest(number: Rational) -> Rational:
    """A whole number as an `int`, which is many times quicker than a `Fraction`."""
    return number if type(number) is int or number.denominator != 1 else number.numerator
