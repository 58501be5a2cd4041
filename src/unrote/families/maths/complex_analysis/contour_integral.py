"""The residue theorem."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import prod
from random import Random
from typing import Self

from unrote.algebra import Expr, I, Scalar, absolute, expand, group, pi, say, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.complex_analysis.poles import Quotient, gaussian, z


@cache
def circles(inside: tuple[complex, ...], outside: complex) -> list[tuple[complex, int]]:
    """The centres and radii that separate these poles with room to spare."""
    centres = [complex(a, b) for a in range(-3, 4) for b in range(-2, 3) if not b or outside.imag or inside[-1].imag]
    return [
        (centre, radius)
        for centre in centres
        for radius in range(1, 6)
        if max(abs(pole - centre) for pole in inside) < 0.92 * radius < 0.85 * abs(outside - centre)
    ]


@dataclass(frozen=True)
class ContourIntegral(WorkedFamily):
    """A rational function is integrated round a circle that encloses all of its poles but one."""

    unknown = "constant"

    powers: Expr
    constant: Scalar
    inside: tuple[complex, ...]
    order: int
    """That of the first pole inside. The others are simple."""
    outside: complex
    centre: complex
    radius: int
    clockwise: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            real, imaginary = complex(rng.randint(-3, 3)), nonzero(rng, 3 if level == 2 else 2) * 1j
            inside = (real,) if level == 1 else (real, imaginary)
            outside = real + nonzero(rng, 5) if level == 1 else imaginary.conjugate()
            constant, lead, degree = nonzero(rng, 9), rng.randint(2, 6), 1 if level == 1 else rng.randint(1, 2)
            cancels = any(lead * pole**degree + constant == 0 for pole in (*inside, outside))
            if not cancels and (choices := circles(inside, outside)):
                return cls(lead * z**degree, constant, inside, 1 + (level == 3), outside, *rng.choice(choices))

    @cached_property
    def quotient(self) -> Quotient:
        orders = dict.fromkeys((*self.inside, self.outside), 1) | {self.inside[0]: self.order}
        return Quotient(group(self.powers + self.constant), orders)

    @cached_property
    def integrand(self) -> Expr:
        if self.outside.imag:
            return self.quotient.function()
        return self.quotient.numerator / expand(self.quotient.denominator())

    @cached_property
    def turn(self) -> Expr:
        return 2 * pi * I * (-1 if self.clockwise else 1)

    @cached_property
    def value(self) -> Expr:
        return self.turn * Expr.total(map(self.quotient.residue, self.inside))

    def distance(self, point: Expr) -> str:
        return tex("|#1 - #2|", point, gaussian(self.centre)) if self.centre else f"|{point}|"

    def prompt(self, lang: Lang) -> str:
        en, zh = ("clockwise", "顺时针") if self.clockwise else ("anticlockwise", "逆时针")
        return say(
            lang,
            f"Evaluate #1, where #2 is the circle #3, traversed once {en}.",
            f"计算积分 #1，其中 #2 为圆周 #3，取{zh}方向。",
            tex(r"\oint_{C} #1 \,dz", self.integrand),
            "C",
            tex("|#1| = #2", z - gaussian(self.centre), self.radius),
        )

    def answer(self) -> Answer:
        return Exact(self.value)

    def solve(self, work: Working) -> Expr:
        poles = self.quotient.orders
        linear = prod((group(z - gaussian(pole)) ** -order for pole, order in poles.items()), start=Expr.of(1))
        work.step(
            "The integrand is #1, which is holomorphic away from the zeros #2 of its denominator.",
            "被积函数为 #1，它在分母的零点 #2 以外处处解析。",
            tex("f(z) = #1", self.quotient.numerator * linear),
            list(map(gaussian, poles)),
        )
        tests = [
            tex(
                "#1 = #2 #3 #4",
                self.distance(gaussian(pole)),
                absolute(gaussian(pole - self.centre)),
                "<" if pole in self.inside else ">",
                self.radius,
            )
            for pole in poles
        ]
        work.step(
            "Their distances from the centre are #1, so #2 encloses only #3.",
            "各点到圆心的距离为 #1，故位于 #2 内部的只有 #3。",
            *(r",\quad ".join(tests), "C", list(map(gaussian, self.inside))),
        )
        residues = Expr.total(self.quotient.work_out_residue(work, pole) for pole in self.inside)
        value = work.computed(self.turn * residues, mistake=self.turn * residues / 2)
        named = " + ".join(tex(r"\operatorname{Res}(f, #1)", gaussian(pole)) for pole in self.inside)
        en, zh = ("negatively", "负") if self.clockwise else ("positively", "正")
        work.step(
            f"The circle is {en} oriented, so by the residue theorem #1.",
            f"圆周取{zh}向，由留数定理，#1。",
            tex(r"\oint_{C} f(z) \,dz = #1 \cdot #2 = #3", self.turn, named, value),
        )
        return value

    def traps(self) -> dict[str, Answer]:
        return {
            "counts the pole outside too": Exact(self.value + self.turn * self.quotient.residue(self.outside)),
            "forgets the factor of 2 pi i": Exact(self.value / self.turn),
            "takes the wrong orientation": Exact(-self.value),
            "misses a pole": Exact(self.value - self.turn * self.quotient.residue(self.inside[-1])),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        centre, radius = rng.choice(circles(self.inside, self.outside))
        return replace(self, centre=centre, radius=radius)

    @changes
    def one_number(self, rng: Random) -> Self:
        edited = replace(self, constant=nonzero(rng, 9))
        return self if edited.quotient.cancels() else edited

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, clockwise=not self.clockwise)
