"""Limits of the form 0/0, by Taylor expansion."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import factorial
from random import Random
from typing import Self

from unrote.algebra import Expr, plus, polynomial, say, tex, times
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.calculus.maclaurin import ODD, Standard, expansion, standard, x


@dataclass(frozen=True)
class TaylorLimit(WorkedFamily):
    """A limit of the form 0/0, in which the first terms of the Maclaurin expansions cancel."""

    first: Standard
    second: Standard
    weights: tuple[int, ...]
    """Of the two functions, or of their product."""
    order: int
    factor: int
    """The denominator is asymptotic to factor * x^order."""
    odd: str | None = None
    """A function that stands in the denominator for one power of x."""
    worded: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        names = (("exp", "cos", "ln", "sqrt"), ("exp", "ln", *ODD), ("exp", "cos", "ln", "sin", "arctan"))[level - 1]
        while True:
            first, second = (standard(name, rng.randint(1, 3)) for name in rng.sample(names, 2))
            weights = (rng.randint(1, 6),) if level == 3 else (rng.randint(1, 4), nonzero(rng, 4))
            drawn = cls(first, second, weights, level + 1, rng.randint(1, 4), rng.choice(ODD) if level > 1 else None)
            if drawn.coefficients[-1] and all(each.denominator == 1 for each in drawn.coefficients[:-1]):
                return drawn

    def combined(self, f: Expr, g: Expr) -> Expr:
        return self.weights[0] * f + self.weights[1] * g if self.weights[1:] else self.weights[0] * f * g

    @cached_property
    def coefficients(self) -> list[Fraction]:
        f, g, (p, *q), powers = self.first.coefficients, self.second.coefficients, self.weights, range(self.order + 1)
        if q:
            return [p * f[n] + q[0] * g[n] for n in powers]
        return [p * sum((f[k] * g[n - k] for k in range(n + 1) if f[k] and g[n - k]), Fraction()) for n in powers]

    @cached_property
    def cancelled(self) -> Expr:
        return polynomial(self.coefficients[:-1], x)

    @cached_property
    def functions(self) -> str:
        f, g = self.first.function, self.second.function
        # Without the dot, the second function could be read as part of the first one's argument.
        return str(self.combined(f, g)) if self.weights[1:] else times(self.weights[0] * f, g)

    @cached_property
    def numerator(self) -> str:
        return plus(self.functions, (-self.cancelled).ascending())

    @cached_property
    def denominator(self) -> Expr:
        return x ** (self.order - 1) * (standard(self.odd, self.factor).function if self.odd else self.factor * x)

    @cached_property
    def quotient(self) -> str:
        return tex(r"\frac{#1}{#2}", self.numerator, self.denominator)

    @cached_property
    def limit(self) -> str:
        return rf"\lim_{{x \to 0}} {self.quotient}"

    def prompt(self, lang: Lang) -> str:
        if self.worded:
            return say(
                lang,
                "What value must the function #1 be given at #2 to make it continuous there?",
                "函数 #1 在 #2 处无定义。应补充定义该点的函数值为多少，才能使函数在该点连续？",
                *(self.quotient, "x = 0"),
            )
        return say(lang, "Find the limit #1.", "求极限 #1。", self.limit)

    def answer(self) -> Answer:
        return Exact(self.coefficients[-1] / self.factor)

    def solve(self, work: Working) -> Fraction:
        n, power = self.order, x**self.order
        if self.worded:
            en, zh = "For continuity, the value must be the limit as #1.", "要使函数连续，补充的值应等于 #1 时的极限。"
            work.step(en, zh, r"x \to 0")
        if self.odd:
            work.step(
                "As #1, the denominator is #2, so we expand the numerator as far as #3.",
                "当 #1 时，分母 #2，故将分子展开到 #3 项。",
                *(r"x \to 0", expansion(self.denominator, self.factor * power, n + 1), power),
            )
        else:
            work.step("In view of the denominator, expand as far as #1.", "根据分母的阶，将分子展开到 #1 项。", power)
        series = []
        for each in (self.first, self.second):
            # Only a slip in the last term leaves the limit finite.
            last = work.computed(each.coefficients[n]) if each.coefficients[n] else 0
            series.append(each.series(n - 1) + last * power)
            work.step("By Maclaurin's formula, #1.", "由麦克劳林公式，#1。", expansion(each.function, series[-1], n))
        leading = self.combined(*series).coefficient(x, n).rational
        if not self.weights[1:]:
            leading = work.computed(leading)
            work.step(
                "Multiplying the expansions and dropping higher powers gives #1.",
                "两式相乘，高次项并入余项，得 #1。",
                expansion(self.functions, self.cancelled + leading * power, n),
            )
        work.step(
            "The lower powers in the numerator cancel, leaving #1.",
            "代入分子，低次项相消，得 #1。",
            expansion(self.numerator, leading * power, n),
        )
        value = leading / self.factor
        work.step(
            "Dividing the numerator and the denominator by #1 gives #2.",
            "分子、分母同除以 #1，得 #2。",
            *(power, tex("#1 = #2", self.limit, value)),
        )
        return value

    def traps(self) -> dict[str, Answer]:
        n, value = self.order, self.coefficients[-1] / self.factor
        short = self.combined(self.first.series(n), self.second.series(n - 1)).coefficient(x, n).rational
        return {
            "stops one expansion too early": Exact(short / self.factor),
            "takes the derivative for the Taylor coefficient": Exact(value * factorial(n)),
            "ignores the factor in the denominator": Exact(value * self.factor),
            "takes the numerator to cancel altogether": Exact(0),
        }

    def plain(self) -> Self:
        return replace(self, worded=False) if self.worded else self

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, worded=not self.worded)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, factor=rng.randint(1, 6))
