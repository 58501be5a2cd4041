"""The fundamental theorem of calculus."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, antiderivative, between, diff, polynomial, say, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working

x, t = symbol("x"), symbol("t")


@dataclass(frozen=True)
class DefiniteIntegral(WorkedFamily):
    """A sum of powers, integrated term by term between two limits."""

    unknown = "constant"

    powers: Expr
    constant: Scalar
    low: int
    high: int
    letter: Expr = x

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        powers = polynomial([0, *(nonzero(rng, 9) for _ in range(2 if level == 3 else level + 1))], x)
        low = rng.randint(-3, 2)
        high = low + rng.randint(1, 4)
        if level == 3:
            powers += nonzero(rng, 9) * x**-2 + nonzero(rng, 9) * x ** Fraction(1, 2)
            low, high = rng.choice(((1, 4), (1, 4), (1, 9)))
        return cls(powers, nonzero(rng, 9), low, high)

    @cached_property
    def integrand(self) -> Expr:
        return self.powers + self.constant

    @cached_property
    def integral(self) -> str:
        return tex(r"\int_{#1}^{#2} #3 \,d#4", self.low, self.high, self.integrand, self.letter)

    @cached_property
    def primitive(self) -> Expr:
        return antiderivative(self.integrand, self.letter)

    def at_limits(self, function: Expr) -> tuple[Expr, Expr]:
        return subs(function, {self.letter: self.high}), subs(function, {self.letter: self.low})

    @cached_property
    def ends(self) -> tuple[Expr, Expr]:
        return self.at_limits(self.primitive)

    def prompt(self, lang: Lang) -> str:
        return say(lang, "Evaluate #1.", "计算定积分 #1。", self.integral)

    def answer(self) -> Answer:
        return Exact(self.ends[0] - self.ends[1])

    def solve(self, work: Working) -> Expr:
        primitive = work.computed(self.primitive)
        work.step(
            "Integrating term by term gives the antiderivative #1.",
            "逐项积分，得被积函数的一个原函数 #1。",
            tex("F(#1) = #2", self.letter, primitive),
        )
        top, bottom = map(work.computed, self.ends if primitive is self.primitive else self.at_limits(primitive))
        work.step(
            "At the limits, #1 and #2.",
            "代入上、下限，得 #1，#2。",
            tex("F(#1) = #2", self.high, top),
            tex("F(#1) = #2", self.low, bottom),
        )
        value = work.computed(top - bottom, mistake=top + bottom)
        work.step(
            "By the fundamental theorem of calculus, #1.",
            "由牛顿–莱布尼茨公式，#1。",
            tex("#1 = F(#2) - F(#3) = #4", self.integral, self.high, self.low, value),
        )
        return value

    def traps(self) -> dict[str, Answer]:
        top, bottom = self.ends
        slope = diff(self.powers, self.letter)
        return {
            "ignores the lower limit": Exact(top),
            "subtracts the wrong way round": Exact(bottom - top),
            "differentiates instead": Exact(between(slope, self.letter, self.low, self.high)),
        }

    def plain(self) -> Self:
        return self if self.letter == x else self.renamed(Random())

    @preserves
    def renamed(self, rng: Random) -> Self:
        other = t if self.letter == x else x
        return replace(self, powers=subs(self.powers, {self.letter: other}), letter=other)

    @transforms(lambda value: 2 * value)
    def scaled(self, rng: Random) -> Self:
        return replace(self, powers=2 * self.powers, constant=2 * self.constant)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, constant=nonzero(rng, 9))
