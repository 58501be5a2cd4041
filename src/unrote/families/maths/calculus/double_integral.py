"""Double integrals over regions that are not rectangles."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, antiderivative, between, cos, exp, group, say, sin, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.calculus.layout import evaluated

x, y = map(symbol, "xy")

_RANGE = r"#1 \le #2 \le #3"


@dataclass(frozen=True)
class DoubleIntegral(WorkedFamily):
    """Over a triangle, over a parabolic segment, or with the order of integration changed."""

    unknown = "weight"

    weight: Scalar
    first: Expr
    second: Expr
    """The integrand is weight * first + second."""
    bottom: Expr
    top: Expr
    low: int
    high: int
    outer: tuple[Expr, Expr] | None = None
    """If the order must be changed: a factor f(kx^n) of the integrand, and an antiderivative of x^(n - 1) times it."""
    by_inequalities: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        weight = rng.randint(1, 9)
        if level == 3:
            bend, j, k = rng.randint(1, 2), rng.randint(0, 2), rng.randint(1, 4)
            n = bend * (j + 1) + 1
            u, high = k * x**n, rng.randint(1, 2) if k * 2**n <= 16 else 1
            f, primitive = rng.choice(((exp(u), exp(u)), (exp(-u), -exp(-u)), (sin(u), -cos(u)), (cos(u), sin(u))))
            top, zero = rng.randint(1, 4) * x**bend, Expr.of(0)
            return cls(weight, y**j * f, zero, zero, top, 0, high, (f, primitive / (k * n)))
        if level == 1:
            first, second = rng.sample((x, y, x * y, x**2, y**2), 2)
            below, above = sorted(rng.sample(range(-2, 4), 2))
            return cls(weight, first, nonzero(rng, 6) * second, below * x, above * x, 0, rng.randint(1, 3))
        first, second = rng.sample((x, y), 2)
        low, high = sorted(rng.sample(range(-2, 4), 2))
        parabola = x**2 + rng.randint(-3, 2)
        return cls(weight, first, nonzero(rng, 6) * second, parabola, parabola - (x - low) * (x - high), low, high)

    @cached_property
    def integrand(self) -> Expr:
        return self.weight * self.first + self.second

    @cached_property
    def is_segment(self) -> bool:
        return self.bottom.degree(x) == 2

    @cached_property
    def columns(self) -> tuple[str, str]:
        return tex(_RANGE, self.low, x, self.high), tex(_RANGE, self.bottom, y, self.top)

    @cached_property
    def row_ends(self) -> tuple[Expr, str]:
        """For changing the order: the greatest y, and the least x at each y."""
        bend = self.top.degree(x)
        level = "y" if (steepness := self.top.coefficient(x, bend)) == 1 else f"y/{steepness}"
        return subs(self.top, {x: self.high}), level if bend == 1 else rf"\sqrt{{{level}}}"

    @cached_property
    def rows(self) -> tuple[str, str]:
        return tex(_RANGE, 0, y, self.row_ends[0]), tex(_RANGE, self.row_ends[1], x, self.high)

    def prompt(self, lang: Lang) -> str:
        if self.outer and not self.by_inequalities:
            iterated = tex(r"I = \int_{0}^{#1} \int_{#2}^{#3} #4 \,dx \,dy", *self.row_ends, self.high, self.integrand)
            return say(lang, "Evaluate the iterated integral #1.", "计算二次积分 #1。", iterated)
        curves = [tex("y = #1", self.bottom), tex("y = #1", self.top), f"x = {self.high}"]
        if self.by_inequalities:
            curves = [*(self.rows if self.outer else self.columns)]
            en, zh = "given by #3 and #4", "由不等式 #3，#4 确定"
        elif self.is_segment:
            en, zh = "bounded by the parabola #3 and the line #4", "由抛物线 #3 与直线 #4 围成"
        else:
            en, zh = "bounded by the lines #3, #4 and #5", "由直线 #3，#4 及 #5 围成"
        integral = tex(r"I = \iint_{D} #1 \,dx \,dy", self.integrand)
        en, zh = f"Evaluate #1, where #2 is the region {en}.", f"计算二重积分 #1，其中 #2 是{zh}的闭区域。"
        return say(lang, en, zh, integral, "D", *curves)

    def inner(self, bottom: Scalar, top: Scalar) -> Expr:
        return between(antiderivative(self.integrand, y), y, bottom, top)

    def primitive(self, inner: Expr) -> Expr:
        if self.outer is None:
            return antiderivative(inner, x)
        return subs(inner / self.outer[0], {x: 1}) * self.outer[1]

    def total(self, bottom: Scalar, top: Scalar) -> Expr:
        return between(self.primitive(self.inner(bottom, top)), x, self.low, self.high)

    def answer(self) -> Answer:
        return Exact(self.total(self.bottom, self.top))

    def solve(self, work: Working) -> Expr:
        if self.outer:
            work.step(
                "The function #1 has no elementary antiderivative in #2, so we integrate first with respect to #3.",
                "#1 关于 #2 的原函数不是初等函数，故应先对 #3 积分。",
                *(self.outer[0], x, y),
            )
            work.step(
                "The region of integration is #1, #2, which can also be described by #3, #4.",
                "积分区域为 #1，#2，也可表示为 #3，#4。",
                *(*self.rows, *self.columns),
            )
        else:
            if self.is_segment and not self.by_inequalities:
                gap = -group(x - self.low) * group(x - self.high)
                work.step(
                    "Since #1, the line lies above the parabola between #2 and #3.",
                    "由 #1 知，在 #2 与 #3 之间直线位于抛物线上方。",
                    *(tex("#1 - #2 = #3", self.top, self.bottom, gap), f"x = {self.low}", f"x = {self.high}"),
                )
            work.step("The region is #1, #2.", "积分区域为 #1，#2。", *self.columns)
        limits, column = (self.low, self.high), tex(r"\int_{#1}^{#2} #3 \,dy", self.bottom, self.top, self.integrand)
        iterated = rf"I = \int_{{{self.low}}}^{{{self.high}}} {column} \,dx"
        work.step(
            "The integrand is continuous, so by Fubini's theorem #1.", "被积函数连续，化为二次积分：#1。", iterated
        )
        inner = work.computed(self.inner(self.bottom, self.top))
        bracket = evaluated(antiderivative(self.integrand, y), f"y={self.bottom}", self.top)
        work.step("The inner integral is #1.", "内层积分为 #1。", f"{column} = {bracket} = {inner}")
        primitive = self.primitive(inner)
        if self.outer:
            chain = tex(r"\frac{d}{dx}\left[#1\right] = #2", primitive, inner)
            work.step("This has an elementary antiderivative, since #1.", "凑微分可得其原函数：#1。", chain)
        value = work.computed(between(primitive, x, *limits))
        outer = tex(r"I = \int_{#1}^{#2} #3 \,dx = #4 = #5", *limits, inner, evaluated(primitive, *limits), value)
        work.step("Hence #1.", "故 #1。", outer)
        return value

    def traps(self) -> dict[str, Answer]:
        primitive = self.primitive(self.inner(self.bottom, self.top))
        wrong = {
            "ignores the lower limit of x": subs(primitive, {x: self.high}),
            "swaps the limits of y": -self.total(self.bottom, self.top),
        }
        if self.outer:
            n = (self.inner(0, self.top) / self.outer[0]).degree(x) + 1
            wrong["forgets the exponent in the chain rule"] = n * self.total(0, self.top)
        else:
            wrong["takes y from 0"] = self.total(0, self.top)
            wrong["integrates over a rectangle"] = self.total(0, subs(self.top, {x: self.high}))
        return {mistake: Exact(value) for mistake, value in wrong.items()}

    def plain(self) -> Self:
        return replace(self, by_inequalities=False) if self.by_inequalities else self

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, by_inequalities=not self.by_inequalities)

    @changes
    def one_number(self, rng: Random) -> Self:
        if self.is_segment:
            return replace(self, weight=rng.randint(1, 9))
        return replace(self, top=self.top + x ** max(self.top.degree(x), 1))
