"""Sums of fractions with unlike denominators."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm, prod
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, plus, ratio, say, tex, typeset
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working


@dataclass(frozen=True)
class FractionSum(WorkedFamily):
    """Two or three fractions, brought to their least common denominator."""

    unknown = "first"

    first: Scalar
    others: tuple[int, ...]
    """The numerators after the first, with their signs."""
    denominators: tuple[int, ...]
    worded: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            if level == 1:
                smaller = rng.randint(2, 7)
                denominators = rng.sample((smaller, smaller * rng.randint(2, 4)), 2)
            else:
                denominators = rng.sample(range(2, 21), level)
            common = lcm(*denominators)
            if common > 120 or (level > 1 and common in denominators):
                continue
            first, *others = (rng.choice([n for n in range(1, d) if gcd(n, d) == 1]) for d in denominators)
            if level == 3:
                others[rng.randrange(2)] *= -1
            drawn = cls(first, tuple(others), tuple(denominators))
            if drawn.total > 0:
                return drawn

    @cached_property
    def fractions(self) -> list[tuple[Scalar, int]]:
        return list(zip((self.first, *self.others), self.denominators, strict=True))

    @cached_property
    def total(self) -> Expr:
        return Expr.total(ratio(top, bottom) for top, bottom in self.fractions)

    @cached_property
    def written(self) -> str:
        return plus(*(_unreduced(top, bottom) for top, bottom in self.fractions))

    def prompt(self, lang: Lang) -> str:
        if self.worded:
            return say(lang, "Write #1 as one fraction in lowest terms.", "把 #1 化成一个最简分数。", self.written)
        return say(lang, "Calculate #1.", "计算 #1。", self.written)

    def answer(self) -> Answer:
        return Exact(self.total)

    def solve(self, work: Working) -> Expr:
        common = lcm(*self.denominators)
        if common in self.denominators:
            smaller = min(self.denominators)
            work.step("Use the denominator #1.", "取公分母 #1。", rf"{common} = {smaller} \times {common // smaller}")
        else:
            work.step(
                "The least common denominator is #1.",
                "最小公分母为 #1。",
                tex(r"\operatorname{lcm}#1 = #2", self.denominators, common),
            )
        tops = [work.computed(top * (common // bottom), mistake=top) for top, bottom in self.fractions]
        alike = plus(*(_unreduced(top, common) for top in tops))
        work.step("Over this denominator, #1.", "通分，得 #1。", f"{self.written} = {alike}")
        top = work.computed(sum(tops[1:], tops[0]))
        combined = _unreduced(top, common)
        sides = dict.fromkeys((_unreduced(plus(*tops), common), combined))
        work.step("Combine the numerators: #1.", "分母不变，分子相加减：#1。", " = ".join(sides))
        result = ratio(top, common)
        if isinstance(top, int) and (divisor := gcd(top, common)) > 1:
            work.step("Cancel the common factor #1: #2.", "约去公因数 #1，得 #2。", divisor, f"{combined} = {result}")
        return result

    def traps(self) -> dict[str, Answer]:
        tops = self.first + sum(self.others)
        return {
            "adds numerators and denominators": Exact(ratio(tops, sum(self.denominators))),
            "changes only the denominators": Exact(ratio(tops, lcm(*self.denominators))),
            "adds the common denominators too": Exact(self.total / len(self.denominators)),
            "multiplies instead": Exact(self.first * Fraction(prod(self.others), prod(self.denominators))),
        }

    def plain(self) -> Self:
        return replace(self, worded=False) if self.worded else self

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, worded=not self.worded)

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, others=(*self.others[:-1], -self.others[-1]))

    @changes
    def one_number(self, rng: Random) -> Self:
        first = self.first + rng.randint(1, 6)
        return replace(self, first=first) if isinstance(first, int) and gcd(first, self.denominators[0]) == 1 else self


def _unreduced(top: object, bottom: int) -> str:
    if isinstance(top, int) and top < 0:
        return f"-{_unreduced(-top, bottom)}"
    return rf"\frac{{{typeset(top)}}}{{{bottom}}}"
