"""The interval of convergence of a power series."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import gcd
from random import Random
from typing import NamedTuple, Self

from unrote.algebra import (
    Expr,
    absolute,
    group,
    say,
    subs,
    symbol,
    tex,
)
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.typeset import bracketed, typeset
from unrote.core.working import Working

x, n = map(symbol, "xn")


class Growth(NamedTuple):
    """Like that of n to the one power, times its logarithm to the other."""

    power: Fraction
    logarithm: int = 0

    @property
    def summable(self) -> bool:
        """Whether the reciprocals have a finite sum."""
        return self > (1, 1)


_POWERS = [Growth(Fraction(1)), Growth(Fraction(1, 2)), Growth(Fraction(2))]
_LOGARITHMS = [Growth(Fraction(1), 1), Growth(Fraction(1), 2)]


def interval(ends: tuple[Fraction, ...], closed: list[bool]) -> str:
    return bracketed(typeset(list(ends)), "[" if closed[0] else "(", "]" if closed[1] else ")")


@dataclass(frozen=True)
class ConvergenceInterval(WorkedFamily):
    """The ratio test gives the radius of a power series, and each endpoint needs a test of its own."""

    stretch: int
    shift: int
    gap: int
    """The series is in powers of (stretch * x + shift) ** gap."""
    bound: int
    """The size of stretch * x + shift at the endpoints."""
    alternating: bool
    growth: Growth
    offset: int

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        stretch, gap = 1 if level == 1 else rng.randint(2, 5), rng.randint(2, 3) if level == 3 else 1
        while gcd(stretch, shift := nonzero(rng, 9)) > 1:
            pass
        growth = rng.choice((_POWERS[::2], _POWERS, _LOGARITHMS)[level - 1])
        return cls(
            stretch, shift, gap, rng.randint(2, (9, 5, 4)[gap - 1]), rng.random() < 0.5, growth, rng.randint(1, 9)
        )

    @cached_property
    def weight(self) -> Expr:
        if self.growth.logarithm:
            return group(n + self.offset)
        return group(n**2 + self.offset) if self.growth.summable else group(n + self.offset) ** self.growth.power

    def denominator(self, letter: Expr = n) -> str:
        exponent = "^{2}" * (self.growth.logarithm == 2)
        logarithm = rf"\ln{exponent}({letter + self.offset})" if self.growth.logarithm else ""
        return f"{subs(self.weight, {n: letter})}{logarithm}"

    @cached_property
    def term(self) -> str:
        top = "(-1)^{n}" * self.alternating + tex("#1^{#2}", self.stretch * x + self.shift, self.gap * n)
        return rf"\frac{{{top}}}{{{self.bound**self.gap}^{{n}}{self.denominator()}}}"

    def ends(self, bound: int) -> tuple[Fraction, ...]:
        return tuple(Fraction(side * bound - self.shift, self.stretch) for side in (-1, 1))

    @cached_property
    def alternates(self) -> list[bool]:
        """Whether the series does, at each endpoint."""
        return [self.alternating != (self.gap % 2 == 1), self.alternating]

    @cached_property
    def closed(self) -> list[bool]:
        return [each or self.growth.summable for each in self.alternates]

    def prompt(self, lang: Lang) -> str:
        return say(
            lang,
            "Find the interval of convergence of the power series #1, including any endpoint at which it converges.",
            "求幂级数 #1 的收敛域。",
            rf"\sum_{{n=1}}^{{\infty}} {self.term}",
        )

    def answer(self) -> Answer:
        return Exact(interval(self.ends(self.bound), self.closed))

    def solve(self, work: Working) -> str:
        bound, size = work.computed(self.bound), absolute(self.stretch * x + self.shift)
        work.step(
            "Write #1 for the general term. For #2, we have #3.",
            "记通项为 #1。当 #2 时，#3。",
            "u_{n}(x)",
            tex(r"x \ne #1", Fraction(-self.shift, self.stretch)),
            tex(r"\lim_{n \to \infty} \left|\frac{u_{n+1}(x)}{u_{n}(x)}\right| = #1", size**self.gap / bound**self.gap),
        )
        ends = work.computed(self.ends(bound))
        work.step(
            "By the ratio test, the series converges if #1 and diverges if #2. The endpoints are #3 and #4.",
            "由比值判别法，级数当 #1 时收敛，当 #2 时发散。收敛区间的端点为 #3，#4。",
            *(tex("#1 #2 #3", size, sign, bound) for sign in "<>"),
            *(tex("x_{#1} = #2", place, end) for place, end in enumerate(ends, 1)),
        )
        below = self.denominator()
        below = below[1:-1] if self.growth in _POWERS[::2] else below
        work.step(
            "With #1, the terms there are #2 and #3.",
            "记 #1，则端点处的通项为 #2，#3。",
            tex(r"c_{n} = \frac{1}{#1}", below),
            *(f"u_{{n}}(x_{{{i}}}) = {'(-1)^{n}' * signed}c_{{n}}" for i, signed in enumerate(self.alternates, 1)),
        )
        if self.growth.summable or not all(self.alternates):
            self._test_positive_series(work)
        if any(self.alternates):
            series = r"\sum (-1)^{n}c_{n}"
            if self.growth.summable:
                work.step("Hence #1 converges absolutely.", "从而 #1 绝对收敛。", series)
            else:
                en, zh = "#1 decreases to #2, so #3 converges", "#1 单调递减趋于 #2，由莱布尼茨判别法，#3 收敛。"
                work.step(f"The sequence {en} by Leibniz's test.", f"数列 {zh}", "c_{n}", 0, series)
        result = interval(ends, self.closed)
        work.step("The interval of convergence is therefore #1.", "故收敛域为 #1。", result)
        return result

    def _test_positive_series(self, work: Working) -> None:
        en, zh = ("converges", "收敛") if self.growth.summable else ("diverges", "发散")
        if not self.growth.logarithm:
            work.step(
                f"Since #1, the series #2 {en}, by limit comparison with #3.",
                f"由 #1 及比较判别法的极限形式，#2 与 #3 同为{zh}级数。",
                tex(r"\lim_{n \to \infty} #1\,c_{n} = 1", n**self.growth.power),
                r"\sum c_{n}",
                tex(r"\sum #1", n**-self.growth.power),
            )
            return
        value = r"\frac{1}{\ln #1} - \frac{1}{\ln(M + #2)}" if self.growth.summable else r"\ln\ln(M + #2) - \ln\ln #1"
        bounded = ("bounded", "有界") if self.growth.summable else ("unbounded", "无界")
        work.step(
            f"The integral #1 has a positive, decreasing integrand and is {bounded[0]} as #2, "
            f"so #3 {en} by the integral test.",
            f"积分 #1 的被积函数为正且递减，且当 #2 时积分{bounded[1]}，由积分判别法，#3 {zh}。",
            tex(r"\int_{1}^{M} \frac{dt}{#3} = " + value, self.offset + 1, self.offset, self.denominator(symbol("t"))),
            r"M \to \infty",
            r"\sum c_{n}",
        )

    def traps(self) -> dict[str, Answer]:
        low, high = ends = self.ends(self.bound)
        return {
            "leaves out the endpoints": Exact(interval(ends, [False, False])),
            "takes terms that tend to zero for convergence": Exact(interval(ends, [True, True])),
            "confuses the two endpoints": Exact(interval(ends, self.closed[::-1])),
            "gets the sign of the centre wrong": Exact(interval((-high, -low), self.closed)),
            "ignores the gaps in the powers": Exact(interval(self.ends(self.bound**self.gap), self.closed)),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        return replace(self, offset=rng.randint(1, 9))

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, bound=self.bound + 1)

    @changes
    def other_condition(self, rng: Random) -> Self:
        growth = rng.choice(_LOGARITHMS if self.growth.logarithm else _POWERS)
        return replace(self, growth=growth, alternating=rng.random() < 0.5)
