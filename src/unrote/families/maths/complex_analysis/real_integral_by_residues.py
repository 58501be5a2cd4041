"""Integrals over the real line, by closing the contour in the upper half-plane."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from random import Random
from typing import Self

from unrote.algebra import Expr, I, Scalar, cos, exp, group, pi, say, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.complex_analysis.poles import Quotient, z

x, t = map(symbol, "xt")


@dataclass(frozen=True)
class RealIntegralByResidues(WorkedFamily):
    """An improper integral of an even rational function, alone or times a cosine, from the poles above the axis."""

    unknown = "constant"

    lead: int
    constant: Scalar
    frequency: int
    """The numerator is (lead * x ** 2 + constant) * cos(frequency * x)."""
    heights: tuple[int, ...]
    """Of the two poles above the real axis."""
    order: int
    """That of the first. The second is simple."""
    half_line: bool = False
    letter: Expr = x

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            heights = tuple(rng.sample(range(1, (7, 5, 4)[level - 1]), 2))
            lead, constant = rng.randint(2, 9), nonzero(rng, 20)
            if all(constant != lead * height**2 for height in heights) and constant != -lead * prod(heights):
                frequency = 0 if level == 1 else rng.randint(1, 3)
                return cls(
                    lead, constant, frequency, heights if level == 3 else tuple(sorted(heights)), 1 + (level == 3)
                )

    def quotient(self, wave: Expr) -> Quotient:
        pairs = zip(self.heights, (self.order, 1), strict=True)
        orders = {side * height: order for height, order in pairs for side in (1j, -1j)}
        return Quotient(group(self.lead * z**2 + self.constant) * wave, orders)

    @cached_property
    def extension(self) -> Quotient:
        return self.quotient(exp(self.frequency * I * z))

    def by_residues(self, quotient: Quotient, heights: tuple[int, ...]) -> Expr:
        return (1 if self.half_line else 2) * pi * I * Expr.total(quotient.residue(height * 1j) for height in heights)

    def prompt(self, lang: Lang) -> str:
        integrand = subs(self.quotient(cos(self.frequency * z)).function(), {z: self.letter})
        integral = tex(r"I = \int_{#1}^{\infty} #2 \,d#3", 0 if self.half_line else r"-\infty", integrand, self.letter)
        return say(lang, "Use residues to evaluate #1.", "利用留数计算积分 #1。", integral)

    def answer(self) -> Answer:
        return Exact(self.by_residues(self.extension, self.heights))

    def solve(self, work: Working) -> Expr:
        work.step(
            "Integrate #1 anticlockwise round the boundary of a large half-disc about the origin in the "
            "upper half-plane.",
            "取 #1，沿以原点为圆心、半径充分大的上半圆盘的正向边界积分。",
            tex("f(z) = #1", self.extension.function()),
        )
        if self.frequency:
            work.step(
                "On the arc we have #1, and the rational factor's denominator has degree at least two more than its "
                "numerator. So the integral over the arc tends to zero as the radius grows.",
                "在半圆弧上 #1，且有理因子的分母比分子至少高两次，故半径趋于无穷时，弧上的积分趋于零。",
                tex(r"|#1| \le 1", exp(self.frequency * I * z)),
            )
        else:
            work.step(
                "The degree of the denominator is two more than that of the numerator, so the integral over the arc "
                "tends to zero as the radius grows.",
                "分母比分子高两次，故半径趋于无穷时，半圆弧上的积分趋于零。",
            )
        poles = [height * I for height in self.heights]
        work.step(
            "The denominator has no real zeros, and those in the upper half-plane are #1 and #2.",
            "分母在实轴上没有零点，在上半平面的零点为 #1 与 #2。",
            *poles,
        )
        residues = Expr.total(self.extension.work_out_residue(work, height * 1j) for height in self.heights)
        value = work.computed(2 * pi * I * residues, mistake=pi * I * residues)
        whole = tex(r"\int_{-\infty}^{\infty} f(#1) \,d#1", self.letter)
        named = " + ".join(tex(r"\operatorname{Res}(f, #1)", pole) for pole in poles)
        work.step("By the residue theorem, #1.", "由留数定理，#1。", tex(r"#1 = 2\pi i(#2) = #3", whole, named, value))
        en, zh = ("the real part of #1", "#1 的实部") if self.frequency else ("#1", "#1")
        if self.half_line:
            value /= 2
            en, zh = f"{en}, and it is even", f"{zh}，且为偶函数"
        work.step(
            f"The given integrand is {en}, so #2.",
            f"原被积函数即 {zh}，故 #2。",
            f"f({self.letter})",
            tex("I = #1", value),
        )
        return value

    def traps(self) -> dict[str, Answer]:
        value = self.by_residues(self.extension, self.heights)
        growing = self.by_residues(self.quotient(exp(-self.frequency * I * z)), self.heights)
        return {
            "takes the residues with the cosine in place": Exact((value + growing) / 2),
            "misses a pole": Exact(self.by_residues(self.extension, self.heights[:1])),
            "confuses the half-line with the whole line": Exact(value * 2 if self.half_line else value / 2),
            "takes i squared for 1": Exact(-value),
        }

    def plain(self) -> Self:
        return replace(self, letter=x)

    @preserves
    def renamed(self, rng: Random) -> Self:
        return replace(self, letter=t if self.letter == x else x)

    @changes
    def one_number(self, rng: Random) -> Self:
        edited = replace(self, constant=rng.randint(1, 20))
        return self if edited.extension.cancels() else edited

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, half_line=not self.half_line)
