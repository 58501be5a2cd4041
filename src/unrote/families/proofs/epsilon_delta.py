"""The limit of a function, from the definition."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, group, over, plus, say, sqrt, subs, symbol, tex, typeset
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.typeset import bracketed
from unrote.core.working import Working

x, t, epsilon = symbol("x"), symbol("t"), symbol(r"\varepsilon")


@dataclass(frozen=True)
class EpsilonDelta(WorkedFamily):
    """Prove a limit from the definition, and find the largest δ for a given ε."""

    degree: int
    """The function is a constant plus `scale` times this power of x - `centre`: 1, 2 or -1."""
    scale: int
    centre: int
    point: int
    limit: int
    tolerance: Fraction

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        point, offset, limit = nonzero(rng, 6), nonzero(rng, 4), nonzero(rng, 9)
        small = Fraction(rng.randint(1, 3), rng.choice((4, 5, 6, 7, 8, 9, 10, 11, 12, 20)))
        if level == 1:
            return cls(1, nonzero(rng, 12, 2), 0, point, limit, small)
        if level == 2:
            scale = nonzero(rng, 3)
            return cls(2, scale, point - offset, point, limit, abs(scale) * small * (small + 2 * abs(offset)))
        return cls(-1, offset * nonzero(rng, 5), point - offset or point + offset, point, limit, small)

    @property
    def offset(self) -> int:
        return self.point - self.centre

    @cached_property
    def function(self) -> Expr:
        if self.degree > 0:
            return self.scale * ((x - self.centre) ** self.degree - Fraction(self.offset) ** self.degree) + self.limit
        return over((self.limit - self.scale // self.offset) * (x - self.centre) + self.scale, x - self.centre)

    @cached_property
    def delta(self) -> Fraction:
        size, reach = abs(self.scale), abs(self.offset)
        if self.degree == 2:
            return (sqrt(reach**2 + self.tolerance / size) - reach).rational
        return (
            self.tolerance / size if self.degree == 1 else self.tolerance * reach**2 / (size + self.tolerance * reach)
        )

    def prompt(self, lang: Lang) -> str:
        return say(
            lang,
            "Let #1. Prove from the definition that #2, and find the largest #3 such that #4 implies #5.",
            "设 #1。用极限的定义证明 #2，并求最大的 #3，使得当 #4 时恒有 #5。",
            tex("f(x) = #1", self.function),
            tex(r"\lim_{x \to #1} f(x) = #2", self.point, self.limit),
            r"\delta",
            tex(r"0 < |#1| < \delta", x - self.point),
            tex("|#1| < #2", plus("f(x)", -self.limit), self.tolerance),
        )

    def answer(self) -> Answer:
        return Exact(self.delta)

    def solve(self, work: Working) -> Fraction:
        error, near = f"|{plus('f(x)', -self.limit)}|", symbol(f"|{x - self.point}|")
        reach, side = abs(self.offset), 1 if self.offset > 0 else -1
        unit = reach if self.degree < 0 else 1
        size = work.computed(abs(self.scale) // unit)
        if self.degree == 1:
            bound, slope, radius, side = size * t, Fraction(size), None, 1
            work.step(
                "Put #1 and #2. Then #3.",
                "记 #1，#2，则 #3。",
                f"t = {near}",
                tex("g(t) = #1", bound),
                f"{error} = |{self.function - self.limit}| = g(t)",
            )
        elif self.degree == 2:
            bound, slope, radius = size * t * group(t + 2 * reach), Fraction(size * (1 + 2 * reach)), Fraction(1)
            other = x - self.point + 2 * self.offset
            work.step(
                "Put #1 and #2. By the triangle inequality #3, so #4.",
                "记 #1，#2。由三角不等式，#3，故 #4。",
                f"t = {near}",
                tex("g(t) = #1", bound),
                tex(r"|#1| \le #2", other, t + 2 * reach),
                tex(r"#1 = #2 \cdot |#3| \le g(t)", error, size * near, other),
            )
        else:
            side = -side
            bound, slope, radius = over(size * t, reach - t), Fraction(2 * size, reach), Fraction(reach, 2)
            work.step(
                "Put #1 and #2. For #3 the triangle inequality gives #4, so #5.",
                "记 #1，#2。当 #3 时，由三角不等式，#4，故 #5。",
                f"t = {near}",
                tex("g(t) = #1", bound),
                tex("t < #1", reach),
                tex(r"|#1| \ge #2 > 0", x - self.centre, reach - t),
                tex(r"#1 = \frac{#2}{|#3|} \le g(t)", error, size * near, x - self.centre),
            )
        choice = str(slope.denominator * epsilon)
        choice = tex(r"\frac{#1}{#2}", choice, slope.numerator) if slope.numerator > 1 else choice
        work.step(
            "Given #1, take #2. If #3, then #4. This proves the limit.",
            "任给 #1，取 #2，则当 #3 时，#4。极限得证。",
            r"\varepsilon > 0",
            tex(r"\delta = \min\left\{#1, #2\right\}", radius, choice) if radius else tex(r"\delta = #1", choice),
            r"0 < t < \delta",
            tex(r"#1 \le g(t) \le #2 < \varepsilon" if radius else r"#1 = #2 < \varepsilon", error, slope * t),
        )
        delta = work.computed(replace(self, scale=size * unit).delta)
        work.step(
            "For the given tolerance, the equation #1 has the positive root #2.",
            "对题中给定的误差，方程 #1 的正根为 #2。",
            tex("#1 = #2", subs(bound, {t: symbol("s")}), self.tolerance),
            tex("s = #1 < #2", delta, reach) if self.degree < 0 else tex("s = #1", delta),
        )
        work.step(
            "The function #1 is strictly increasing on #2, so #3 implies #4.",
            "由于 #1 在 #2 上严格递增，当 #3 时，#4。",
            "g",
            "[0, s]",
            "0 < t < s",
            tex(r"#1 \le g(t) < g(s) = #2", error, self.tolerance),
        )
        work.step(
            "But the point #1 is at distance exactly #2 from #3, and #4, so every #5 greater than #2 fails. "
            "Hence the largest #5 is #6.",
            "而点 #1 到 #3 的距离恰为 #2，且 #4，所以大于 #2 的 #5 都不符合要求。故最大的 #5 为 #6。",
            edge := self.point + side * delta,
            "s",
            self.point,
            tex(r"\left|#1\right| = #2", plus(f"f{bracketed(typeset(edge))}", -self.limit), self.tolerance),
            r"\delta",
            delta,
        )
        return delta

    def traps(self) -> dict[str, Answer]:
        slope = abs(self.scale * self.degree * Fraction(self.offset) ** (self.degree - 1))
        return {
            "uses the tangent line": Exact(self.tolerance / slope),
            "takes δ to be ε": Exact(self.tolerance),
            "multiplies by the slope": Exact(self.tolerance * slope),
            "gives the end of the interval": Exact(self.point + self.delta),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        return replace(self, limit=nonzero(rng, 9))

    @changes
    def one_number(self, rng: Random) -> Self:
        if self.degree == 2:
            delta = Fraction(1, rng.randint(2, 10))
            return replace(self, tolerance=abs(self.scale) * delta * (delta + 2 * abs(self.offset)))
        return replace(self, tolerance=Fraction(1, rng.randint(2, 20)))
