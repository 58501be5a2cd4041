"""Limits of the form 1 to the power infinity."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, exp, group, over, plus, say, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.typeset import bracketed
from unrote.core.working import Working
from unrote.families.maths.calculus.maclaurin import ODD, Standard, expansion, standard, x


@dataclass(frozen=True)
class ExponentialLimit(WorkedFamily):
    """A base that tends to 1, raised to an exponent that tends to infinity."""

    order: int
    """The power of x at which the base first differs from 1, or 0 for a limit at infinity."""
    numbers: tuple[int, ...]
    """The base is (ax + b)/(ax + c) for three numbers, and f + ag + bx for two."""
    functions: tuple[Standard, ...]
    weight: int
    shift: int
    """The exponent is weight / x^order + shift, or at infinity weight * x + shift."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            weight = rng.randint(1, 6)
            if level == 1:
                drawn = cls(0, (rng.randint(1, 5), nonzero(rng, 7), nonzero(rng, 7)), (), weight, rng.randint(-4, 4))
            else:
                f = standard(rng.choice(("exp", "cos", "sqrt")), rng.randint(1, 4))
                g, a = standard(rng.choice(("ln", *ODD)), rng.randint(1, 4)), nonzero(rng, 4)
                b = 0 if level == 2 else -int(f.coefficients[1] + a * g.coefficients[1])
                drawn = cls(level - 1, (a, b), (f, g), weight, rng.choice((0, nonzero(rng, 3))))
            if 0 < abs(drawn.logarithm) <= 20:
                return drawn

    @cached_property
    def logarithm(self) -> Fraction:
        a, b, *c = self.numbers
        if c:
            return Fraction(self.weight * (b - c[0]), a)
        f, g = (each.coefficients[self.order] for each in self.functions)
        return self.weight * (f + a * g)

    @cached_property
    def base(self) -> str:
        a, b, *c = self.numbers
        if c:
            return tex(r"\frac{#1}{#2}", a * x + b, a * x + c[0])
        return plus(self.functions[0].function, a * self.functions[1].function, b * x)

    @cached_property
    def exponent(self) -> str:
        return plus(self.weight * (x**-self.order if self.order else x), self.shift)

    def limit(self, expression: str) -> str:
        expression = bracketed(expression, "[", "]") if expression.startswith("-") else expression
        return tex(r"\lim_{x \to #1} #2", 0 if self.order else r"\infty", expression)

    def prompt(self, lang: Lang) -> str:
        power = tex(r"\left(#1\right)^{#2}", self.base, self.exponent)
        return say(lang, "Find the limit #1.", "求极限 #1。", self.limit(power))

    def answer(self) -> Answer:
        return Exact(exp(self.logarithm))

    def solve(self, work: Working) -> Expr:
        work.step(
            "Put #1 and #2. Then #3 and #4, so the limit has the form #5.",
            "记 #1，#2，则 #3，#4，所求极限为 #5 型未定式。",
            *(f"u = {self.base}", f"v = {self.exponent}"),
            *(self.limit("u = 1"), self.limit(r"|v| = \infty"), r"1^{\infty}"),
        )
        work.step(
            "Since #1 and #2, it is enough to find the limit of #3.",
            "由于 #1，且 #2，只需求 #3 的极限。",
            *(r"u^{v} = e^{v\ln u}", self.limit(r"\frac{\ln u}{u - 1} = 1"), "(u - 1)v"),
        )
        a, b, *c = self.numbers
        if c:
            gap = work.computed(b - c[0], mistake=b + c[0] or None)
            work.step("Here #1.", "通分得 #1。", tex("u - 1 = #1", excess := over(gap, a * x + c[0])))
            product, leading = str(excess * group(self.weight * x + self.shift)), Fraction(gap, a)
        else:
            leading = self.solve_expansion(work)
            product = tex(r"#1 \cdot #2", leading * x**self.order, self.exponent)
        logarithm = work.computed(leading * self.weight)
        work.step("Hence #1.", "于是 #1。", tex("#1 = #2 = #3", self.limit("(u - 1)v"), self.limit(product), logarithm))
        work.step(
            "By the continuity of the exponential function, #1.",
            "由指数函数的连续性，#1。",
            tex("#1 = #2", self.limit("u^{v}"), exp(logarithm)),
        )
        return exp(logarithm)

    def solve_expansion(self, work: Working) -> Fraction:
        """The leading coefficient of u - 1."""
        n = self.order
        expansions = [expansion(each.function, each.series(n), n) for each in self.functions]
        work.step("By Maclaurin's formula, #1 and #2.", "由麦克劳林公式，#1，#2。", *expansions)
        leading = work.computed(self.logarithm / self.weight)
        excess = expansion("u - 1", leading * x**n, n)
        if n == 1:
            work.step("So #1.", "故 #1。", excess)
        else:
            work.step("The terms of first order cancel, leaving #1.", "一次项相消，得 #1。", excess)
        return leading

    def traps(self) -> dict[str, Answer]:
        return {
            "takes every power of 1 to be 1": Exact(1),
            "forgets to exponentiate": Exact(self.logarithm),
            "ignores the factor in the exponent": Exact(exp(self.logarithm / self.weight)),
            "uses 1 - u for u - 1": Exact(exp(-self.logarithm)),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        return replace(self, shift=nonzero(rng, 9))

    @transforms(lambda value: value**2)
    def scaled(self, rng: Random) -> Self:
        return replace(self, weight=2 * self.weight, shift=2 * self.shift)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, weight=max(1, self.weight + rng.choice((-1, 1))))
