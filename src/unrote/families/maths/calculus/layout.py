"""Pieces of a calculation, set out as they are by hand."""

from fractions import Fraction
from math import gcd, lcm

from unrote.algebra import Expr, Scalar, group, plus, tex


def evaluated(primitive: Expr, low: object, high: object) -> str:
    return tex(r"\left[#1\right]_{#2}^{#3}", primitive, low, high)


def differential(factor: Expr, letter: object) -> str:
    return f"d{letter}" if factor == 1 else f"-d{letter}" if factor == -1 else f"{group(factor)} \\,d{letter}"


def form(field: tuple[Expr, ...]) -> str:
    """As in `P \\,dx + Q \\,dy`."""
    return plus(*map(differential, field, "xyz"))


def common_factor(value: Scalar) -> Expr:
    """A sum with its rational factor outside the brackets, and its first term positive."""
    terms = Expr.of(value).terms
    top, bottom = gcd(*[n.numerator for n in terms.values()]), lcm(*[n.denominator for n in terms.values()])
    if next(iter(terms.values()), 0) < 0:
        top = -top
    inside = group(Expr({each: n.numerator * bottom // (n.denominator * top) for each, n in terms.items()}))
    return inside * (top if bottom == 1 else Fraction(top, bottom))
