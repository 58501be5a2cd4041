"""Counting the bounded solutions of a linear equation by a generating function."""

from dataclasses import dataclass, replace
from math import comb, prod
from random import Random
from typing import Self

from unrote.algebra import Expr, plus, say, symbol, tex
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.notation import multiple

t = symbol("t")

_INFINITY = r"\infty"

Bounds = tuple[int, int | None]


@dataclass(frozen=True)
class GeneratingFunction(WorkedFamily):
    """The number of ways to split a total into parts with lower and upper bounds."""

    total: int
    bounds: tuple[Bounds, ...]
    at_most: bool = False
    worded: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        lows = [rng.randint(0, 3) for _ in range(rng.randint(3, 4) if level < 3 else rng.randint(4, 5))]
        lows[-1] += 1
        widths = [rng.randint(2, 7) for _ in range(level)]
        highs = [*(low + width for low, width in zip(lows, widths, strict=False)), *[None] * (len(lows) - level)]
        # Every upper bound must rule something out, and a single free variable must not absorb every choice.
        most = sum(widths) - 1 if len(lows) == level + 1 else max(widths) + 10
        return cls(sum(lows) + rng.randint(max(widths) + 1, most), tuple(zip(lows, highs, strict=True)))

    @property
    def parts(self) -> tuple[Bounds, ...]:
        """An inequality has one more, which takes up the slack."""
        return (*self.bounds, (0, None)) if self.at_most else self.bounds

    @property
    def least(self) -> int:
        return sum(low for low, _ in self.bounds)

    @property
    def factors(self) -> list[Expr]:
        return [1 - t ** (high - low + 1) for low, high in self.bounds if high is not None]

    def terms(self, numerator: Expr, spare: int) -> list[tuple[int, int]]:
        """The multiple and the upper index of each binomial coefficient in the count."""
        powers = sorted((int(monomial[0][1]) if monomial else 0, int(c)) for monomial, c in numerator.terms.items())
        return [(c, spare - power + len(self.parts) - 1) for power, c in powers if power <= spare]

    def count(self, numerator: Expr, spare: int) -> int:
        return sum(c * comb(top, len(self.parts) - 1) for c, top in self.terms(numerator, spare))

    @property
    def numerator(self) -> Expr:
        return prod(self.factors, start=Expr.of(1))

    def prompt(self, lang: Lang) -> str:
        names = [f"x_{{{i + 1}}}" for i in range(len(self.bounds))]
        conditions = ",\\ ".join(
            rf"{name} \ge {low}" if high is None else rf"{low} \le {name} \le {high}"
            for name, (low, high) in zip(names, self.bounds, strict=True)
        )
        if self.worded:
            en, zh = ("at most ", "至多 ") if self.at_most else ("exactly ", "全部 ")
            return say(
                lang,
                f"In how many ways can {en}#1 identical balls be put into #2 numbered boxes so that #3, "
                "where #4 is the number of balls in box #5?",
                f"把{zh}#1 个相同的球放入 #2 个编了号的盒子，记第 #5 个盒子中的球数为 #4。若要求 #3，共有多少种放法？",
                *(self.total, len(names), conditions, "x_{i}", "i"),
            )
        relation = tex(r"#1 \le #2" if self.at_most else "#1 = #2", plus(*names), self.total)
        en, zh = "How many integer solutions of #1 satisfy #2?", "求 #1 满足 #2 的整数解的个数。"
        return say(lang, en, zh, relation, conditions)

    def answer(self) -> Answer:
        return Exact(self.count(self.numerator, self.total - self.least))

    def solve(self, work: Working) -> int:
        k = len(self.parts)
        if self.at_most:
            work.step(
                "Add one more non-negative variable, so that the sum is exactly #1.",
                "引入一个非负的松弛变量，使各变量之和恰为 #1。",
                self.total,
            )
        series = (rf"\sum_{{j={low}}}^{{{high or _INFINITY}}} t^{{j}}" for low, high in self.parts)
        work.step(
            "With one factor for each variable, the required number #1 is the coefficient of #2 in #3.",
            "每个变量对应一个因子，所求个数 #1 就是生成函数 #3 中 #2 的系数。",
            *("N", t**self.total, "G(t) = " + "".join(rf"\left({each}\right)" for each in series)),
        )
        least, product = work.computed(self.least), "".join(f"({each})" for each in self.factors)
        closed = tex(r"G(t) = \frac{#1#2}{(1 - t)^{#3}}", t**least, product, k)
        work.step("Summing the geometric series gives #1.", "对各等比级数求和，得 #1。", closed)
        numerator = self.numerator
        if self.factors[1:]:
            numerator = work.computed(numerator)
            work.step("Expanding, #1.", "展开得 #1。", tex("#1 = #2", product, numerator.ascending()))
        spare = self.total - least
        work.step(
            "After taking out the factor #1, we need the coefficient in degree #2. The binomial series is #3.",
            "提出因子 #1 后，只需求 #2 次项的系数。由二项式级数，#3。",
            t**least,
            tex("#1 - #2 = #3", self.total, least, spare),
            tex(r"\frac{1}{(1 - t)^{#1}} = \sum_{j=0}^{\infty} \binom{j + #2}{#2}t^{j}", k, k - 1),
        )
        terms, count = self.terms(numerator, spare), work.computed(self.count(numerator, spare))
        binomials = plus(*(multiple(c, tex(r"\binom{#1}{#2}", top, k - 1)) for c, top in terms))
        numbers = plus(*(c * comb(top, k - 1) for c, top in terms))
        work.step("Hence #1.", "故 #1。", tex("N = #1 = #2 = #3", binomials, numbers, count))
        return count

    def traps(self) -> dict[str, Answer]:
        spare = self.total - self.least
        narrow = prod((1 - t ** (high - low) for low, high in self.bounds if high is not None), start=Expr.of(1))
        return {
            "excludes the upper bounds themselves": Exact(self.count(narrow, spare)),
            "ignores the upper bounds": Exact(self.count(Expr.of(1), spare)),
            "does not take the lower bounds from the total": Exact(self.count(self.numerator, self.total)),
        }

    def plain(self) -> Self:
        return replace(self, worded=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, worded=not self.worded)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, total=self.total + rng.randint(1, 3))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, at_most=not self.at_most)
