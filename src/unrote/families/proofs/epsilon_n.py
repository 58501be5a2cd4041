"""The limit of a sequence, from the definition."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import gcd, isqrt
from random import Random
from typing import Self

from unrote.algebra import Expr, plus, polynomial, say, subs, symbol, tex, times, typeset
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

n, m, epsilon = symbol("n"), symbol("m"), symbol(r"\varepsilon")


@dataclass(frozen=True)
class EpsilonN(WorkedFamily):
    """Prove a limit from the definition, and find the least N for a given ε."""

    limit: int
    excess: Expr
    """The distance to the limit is this over `below`. Both have positive coefficients."""
    below: Expr
    side: int
    precision: int
    """The reciprocal of ε."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        excess = polynomial([rng.randint(1, 12), rng.randint(1, 5) * (level == 3)], n)
        below = rng.randint(1, 6) * n ** min(level, 2) + rng.randint(1, 9)
        precision = rng.choice((500, 1000, 2000, 5000) if level == 2 else (20, 25, 40, 50, 100))
        drawn = cls(nonzero(rng, 6), excess, below, nonzero(rng, 1), precision)
        in_lowest_terms = gcd(*map(int, [*excess.terms.values(), *below.terms.values()])) == 1
        return drawn if in_lowest_terms and drawn.least > 3 else cls.sample(rng, level)

    @cached_property
    def margin(self) -> Expr:
        """Positive just where the term is close enough."""
        return self.below - self.precision * self.excess

    @cached_property
    def least(self) -> int:
        c, b, a = (int(self.margin.coefficient(n, each).rational) for each in range(3))
        return ((isqrt(b * b - 4 * a * c) - b) // (2 * a) if a else -c // b) + 1

    def prompt(self, lang: Lang) -> str:
        return say(
            lang,
            "Let #1. Prove from the definition that #2, and find the least positive integer #3 such that #4 "
            "for all #5.",
            "设 #1。用数列极限的定义证明 #2，并求最小的正整数 #3，使得当 #5 时恒有 #4。",
            tex(r"a_{n} = \frac{#1}{#2}", self.limit * self.below + self.side * self.excess, self.below),
            tex(r"\lim_{n \to \infty} a_{n} = #1", self.limit),
            "N",
            tex("|#1| < #2", plus("a_{n}", -self.limit), Fraction(1, self.precision)),
            r"n \ge N",
        )

    def answer(self) -> Answer:
        return Exact(self.least)

    def solve(self, work: Working) -> int:
        error, degree = f"|{plus('a_{n}', -self.limit)}|", self.below.degree(n)
        excess = work.computed(self.excess)
        lead = self.below.coefficient(n, degree)
        constant = (subs(excess, {n: 1}) / lead).rational
        bounds = [tex(r"\frac{#1}{#2}", excess, lead * n**degree)] * (degree > 1) + [constant / n]
        work.step(
            "For #1 we have #2.",
            "当 #1 时，#2。",
            r"n \ge 1",
            tex(r"#1 = \frac{#2}{#3} < #4", error, excess, self.below, r" \le ".join(map(str, bounds))),
        )
        work.step(
            "Given #1, choose an integer #2. For all #3 we have #4, which proves the limit.",
            "任给 #1，取整数 #2，则当 #3 时，#4。极限得证。",
            r"\varepsilon > 0",
            tex("K > #1", constant / epsilon),
            r"n \ge K",
            tex(r"#1 < #2 < \varepsilon", error, constant / symbol("K")),
        )
        slipped = replace(self, excess=excess)
        margin, least = slipped.margin, work.computed(slipped.least)
        work.step(
            "Clearing denominators, the error is less than #1 exactly when #2 is positive.",
            "去分母可知，误差小于 #1 当且仅当 #2 为正。",
            Fraction(1, self.precision),
            tex("h(n) = #1 - #2 = #3", self.below, times(self.precision, excess), margin),
        )
        work.step(
            "The positive root of #1 is #2, and #3.",
            "#1 的正根为 #2，且 #3。",
            "h",
            tex("r = #1", slipped.root),
            tex(r"#1 \le r < #2", least - 1, least),
        )
        work.step(
            "Indeed, #1 for all #2, so the inequality holds for all #3.",
            "事实上，对一切 #2 有 #1，故当 #3 时不等式成立。",
            tex("h(#1) = #2 > 0", m + least, subs(margin, {n: m + least})),
            r"m \ge 0",
            tex(r"n \ge #1", least),
        )
        before = subs(margin, {n: least - 1})
        work.step(
            "But #1, so it fails at #2. Hence the least value is #3.",
            "而 #1，即 #2 时不等式不成立。故最小值为 #3。",
            tex("h(#1) = #2 < 0" if before else "h(#1) = #2", least - 1, before),
            tex("n = #1", least - 1),
            tex("N = #1", least),
        )
        return least

    @property
    def root(self) -> str:
        c, b, a = (self.margin.coefficient(n, each).rational for each in range(3))
        if not a:
            return typeset(-c / b)
        return plus(-b / (2 * a), tex(r"\sqrt{#1}", (b / (2 * a)) ** 2 - c / a))

    def traps(self) -> dict[str, Answer]:
        crude = self.precision * subs(self.excess, {n: 1}) / self.below.coefficient(n, self.below.degree(n))
        return {
            "gives the last index that fails": Exact(self.least - 1),
            "uses the crude bound of the proof": Exact(int(crude.rational) + 1),
            "takes N to be 1/ε": Exact(self.precision),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        return replace(self, limit=nonzero(rng, 6))

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, precision=self.precision * rng.choice((2, 4, 10)))
