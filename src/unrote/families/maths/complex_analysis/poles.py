"""Quotients with known poles, and their residues at poles of order one or two."""

from collections.abc import Mapping
from typing import NamedTuple

from unrote.algebra import (
    Expr,
    I,
    diff,
    expand,
    group,
    subs,
    symbol,
    tex,
)
from unrote.core.typeset import bracketed
from unrote.core.working import Working

z = symbol("z")


def gaussian(number: complex) -> Expr:
    """Python's complex numbers are quick to draw and compare, and exact while their parts are whole."""
    return round(number.real) + round(number.imag) * I


class Quotient(NamedTuple):
    """An entire function over a monic polynomial with real coefficients."""

    numerator: Expr
    orders: Mapping[complex, int]
    """Of the polynomial's zeros, which are real or imaginary."""

    def denominator(self, without: complex | None = None) -> Expr:
        """Conjugate zeros share a quadratic factor."""
        orders = {pole: order for pole, order in self.orders.items() if pole != without}
        product = Expr.of(1)
        for pole, order in orders.items():
            if not pole.imag or pole.conjugate() not in orders:
                product *= group(z - gaussian(pole)) ** order
            elif pole.imag > 0:
                product *= group(z**2 + round(pole.imag) ** 2) ** order
        return product

    def function(self, without: complex | None = None) -> Expr:
        return self.numerator / self.denominator(without)

    def residue(self, pole: complex) -> Expr:
        regular = diff(self.function(without=pole), z, self.orders[pole] - 1)
        return expand(subs(regular, {z: gaussian(pole)}))

    def work_out_residue(self, work: Working, pole: complex) -> Expr:
        value, simple = work.computed(self.residue(pole)), self.orders[pole] == 1
        en, zh = ("simple", "一阶") if simple else ("double", "二阶")
        regular = self.function(without=pole)
        shown = regular if simple else tex(r"\frac{d}{dz}#1", bracketed(str(regular)))
        work.step(
            f"The denominator has a {en} zero at #1, so #2.",
            f"#1 是分母的{zh}零点，故 #2。",
            gaussian(pole),
            tex(r"\operatorname{Res}(f, #1) = \left.#2\right|_{z=#1} = #3", gaussian(pole), shown, value),
        )
        return value
