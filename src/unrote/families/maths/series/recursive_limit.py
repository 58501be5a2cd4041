"""Limits of sequences that are defined by iterating a function."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import (
    Expr,
    group,
    over,
    say,
    sqrt,
    subs,
    symbol,
    tex,
)
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.typeset import bracketed
from unrote.core.working import Working

x, term = symbol("x"), symbol("a_{n}")

_LIMIT = r"\lim_{n \to \infty} a_{n}"
_FRACTIONS = sorted({Fraction(p, q) for p in range(2, 18) for q in range(1, 5)})


@dataclass(frozen=True)
class RecursiveLimit(WorkedFamily):
    """An iteration is proved to converge, by monotonicity or by contraction, and its limit is a fixed point."""

    shape: str
    """The function is a root, a parabola or a hyperbola."""
    limit: Fraction
    other: int
    """The second root of the equation for a fixed point."""
    start: int
    slope: int = 0
    """That of a hyperbola's numerator."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            limit = Fraction(rng.randint(3, 30)) if level == 1 else rng.choice(_FRACTIONS)
            other = rng.randint(3, 12) if level == 2 else -rng.randint(1, 9)
            slope = rng.randrange(limit.numerator) if level == 3 else 0
            drawn = cls(("root", "parabola", "hyperbola")[level - 1], limit, other, rng.randint(1, 12), slope)
            if drawn.converges:
                return drawn

    @property
    def converges(self) -> bool:
        """Whether the proof goes through."""
        if self.start == self.limit:
            return False
        if self.shape == "parabola":
            return self.start < self.other and self.limit + 1 <= self.other
        if self.shape == "root":
            return self.limit + self.other > 0
        return 0 < self.limit.numerator - self.slope < self.intercept

    @property
    def intercept(self) -> int:
        """That of a hyperbola's denominator."""
        return self.slope - self.limit.denominator * self.other - self.limit.numerator

    @cached_property
    def below(self) -> Expr:
        p, q = self.limit.as_integer_ratio()
        return q * x + self.intercept if self.shape == "hyperbola" else Expr.of(p + q * self.other)

    def rule(self, at: Expr) -> str:
        p, q = self.limit.as_integer_ratio()
        if self.shape == "root":
            return tex(r"\sqrt{#1}", (p + self.other) * at - p * self.other)
        above = q * at**2 + p * self.other if self.shape == "parabola" else self.slope * at - p * self.other
        return tex(r"\frac{#1}{#2}", above, subs(self.below, {x: at}))

    @cached_property
    def second(self) -> Expr:
        p, q = self.limit.as_integer_ratio()
        if self.shape == "root":
            return sqrt((p + self.other) * self.start - p * self.other)
        above = (
            q * self.start**2 + p * self.other if self.shape == "parabola" else self.slope * self.start - p * self.other
        )
        return above / subs(self.below, {x: self.start})

    def prompt(self, lang: Lang) -> str:
        return say(
            lang,
            "Let #1, and #2 for #3. Prove that the sequence converges, and find #4.",
            "设 #1，#2（#3）。证明该数列收敛，并求 #4。",
            tex("a_{1} = #1", self.start),
            tex("a_{n+1} = #1", self.rule(term)),
            r"n \ge 1",
            _LIMIT,
        )

    def answer(self) -> Answer:
        return Exact(self.limit)

    def solve(self, work: Working) -> Fraction:
        work.step(
            "Put #1, so that #2. As the function is positive for positive #3, every term is positive.",
            "令 #1，则 #2。当 #3 为正时函数值为正，故数列各项均为正。",
            *(tex("f(x) = #1", self.rule(x)), "a_{n+1} = f(a_{n})", x),
        )
        limit = work.computed(self.limit)
        factors = group(limit.denominator * x - limit.numerator) * group(x - self.other)
        if self.shape == "parabola":
            identity = tex(r"f(x) - x = \frac{#1}{#2}", factors, self.below)
            work.step(
                "Since #1, the fixed points are #2 and #3.",
                "由 #1 知，不动点为 #2 与 #3。",
                identity,
                limit,
                self.other,
            )
        else:
            sides = ("x^{2} - f(x)^{2}", factors) if self.shape == "root" else ("x - f(x)", factors / self.below)
            en, zh = "Since #1, the only non-negative fixed point is #2.", "由 #1 知，非负的不动点只有 #2。"
            work.step(en, zh, tex("#1 = #2", *sides), limit)
        return self._contraction(work, limit) if self.shape == "hyperbola" else self._monotone(work, limit)

    def _monotone(self, work: Working, limit: Fraction) -> Fraction:
        rising = self.start < limit
        sign, (en, zh) = (
            ("<", ("increasing and bounded above", "递增且有上界"))
            if rising
            else (">", ("decreasing and bounded below", "递减且有下界"))
        )
        chain = f"a_{{#1}} {sign} a_{{#2}} {sign} #3"
        work.step("We have #1, so #2.", "由 #1 知 #2。", tex("a_{2} = #1", self.second), tex(chain, 1, 2, limit))
        work.step(
            "On the positive axis #1 is strictly increasing, and it fixes #2. By induction, #3 for every #4.",
            "#1 在正半轴上严格递增，且以 #2 为不动点，由数学归纳法，对一切 #4 有 #3。",
            *("f", limit, tex(chain, "n", "n+1", limit), "n"),
        )
        work.step(
            f"The sequence is {en}, so it converges by the monotone convergence theorem. "
            "As #1 is continuous, the limit is a non-negative fixed point.",
            f"数列单调{zh}，由单调有界定理知其收敛。又 #1 连续，故极限是非负的不动点。",
            "f",
        )
        if self.shape == "parabola":
            bound = tex(r"a_{n} \le #1 < #2", max(limit, Fraction(self.start)), self.other)
            work.step("It cannot be #1, because #2.", "因 #2，极限不可能是 #1。", self.other, bound)
        limit = work.computed(limit, mistake=Fraction(self.other) if self.shape == "parabola" else None)
        work.step("Hence #1.", "故 #1。", tex("#1 = #2", _LIMIT, limit))
        return limit

    def _contraction(self, work: Working, limit: Fraction) -> Fraction:
        drop = self.limit.numerator - self.slope
        rate = Fraction(drop, self.intercept)
        work.step(
            "As the function decreases, the sequence is not monotone. We estimate the distance to the fixed point: #1.",
            "函数递减，数列不单调，故直接估计各项到不动点的距离：#1。",
            tex("f(x) - #1 = #2", limit, -drop * over(x - limit, self.below)),
        )
        now, following, first = (bracketed(tex("a_{#1} - #2", index, limit), "|", "|") for index in ("n", "n+1", 1))
        work.step(
            "For positive #1 the denominator exceeds #2, so #3.",
            "当 #1 为正时分母大于 #2，故 #3。",
            *(x, self.intercept, tex(r"#1 \le #2#3", following, rate, now)),
        )
        work.step("By induction, #1.", "递推得 #1。", tex(r"#1 \le #2^{n-1}#3", now, rate, first))
        limit = work.computed(limit)
        work.step(
            "Since #1, the right side tends to zero. So the sequence converges, and #2.",
            "因 #1，上式右端趋于零。由夹逼准则，数列收敛，且 #2。",
            *(tex("#1 < 1", rate), tex("#1 = #2", _LIMIT, limit)),
        )
        return limit

    def traps(self) -> dict[str, Answer]:
        return {
            "takes the other root": Exact(self.other),
            "gets the signs of the roots wrong": Exact(-self.other),
            "takes the second term for the limit": Exact(self.second),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        moved = replace(self, start=rng.randint(1, 12))
        return moved if moved.converges else self

    @changes
    def one_number(self, rng: Random) -> Self:
        """The coefficients are moved so that the fixed points stay rational."""
        moved = replace(self, limit=self.limit + nonzero(rng, 2))
        return moved if moved.limit > 0 and moved.converges else self
