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


def vanishes(numerator: Expr, point: complex) -> bool:
    return not expand(subs(numerator, {z: gaussian(point)}))


def note_cancellation(work: Working, numerator: Expr, point: complex, order: int) -> None:
    """No draw or edit cancels a pole, but a value that is put in for the unknown may."""
    if not vanishes(numerator, point):
        return
    if order == 1:
        en, zh = "the singularity there is removable", "该点是可去奇点"
    else:
        en, zh = "that point is at worst a pole of lower order", "该点至多是阶数更低的极点"
    work.step(
        f"The numerator shares the denominator's zero at #1, so {en}. The residue can still be found in the usual way.",
        f"分母的零点 #1 也是分子的零点，故{zh}，但留数仍可按通常的方法计算。",
        gaussian(point),
    )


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

    def cancels(self) -> bool:
        return any(vanishes(self.numerator, pole) for pole in self.orders)

    def residue(self, pole: complex) -> Expr:
        regular = diff(self.function(without=pole), z, self.orders[pole] - 1)
        return expand(subs(regular, {z: gaussian(pole)}))

    def work_out_residue(self, work: Working, pole: complex) -> Expr:
        note_cancellation(work, self.numerator, pole, self.orders[pole])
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
