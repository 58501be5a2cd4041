"""Pell's equation, by the continued fraction of a square root."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from math import isqrt
from random import Random
from typing import Self

from unrote.algebra import plus, say, symbol, tex
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

_PERIODS = ((2, 4), (3, 5, 6), (7, 8, 9, 10))


def period(d: int) -> Iterator[tuple[int, int, int]]:
    """Each complete quotient (m + √d) / n after the first, as m, n and its integer part, until n is 1 again."""
    m, n, a = 0, 1, isqrt(d)
    while a != 2 * isqrt(d):
        m = a * n - m
        n = (d - m * m) // n
        a = (m + isqrt(d)) // n
        yield m, n, a


def convergents(d: int) -> list[tuple[int, int]]:
    """Up to the one that takes in a whole period."""
    pairs = [(1, 0), (isqrt(d), 1)]
    for *_, a in period(d):
        pairs.append((a * pairs[-1][0] + pairs[-2][0], a * pairs[-1][1] + pairs[-2][1]))
    return pairs[1:]


@cache
def radicands(level: int) -> list[int]:
    """Those whose period suits the level, and whose convergents stay small enough to work out by hand."""
    short = (d for d in range(3, 10_000) if isqrt(d) ** 2 < d and len([*islice(period(d), 11)]) in _PERIODS[level - 1])
    units = {d: convergents(d)[-2] for d in short}
    # A solution with right-hand side -1 has still to be squared.
    return [d for d, (x, y) in units.items() if y > 1 and x < (100_000 if x * x > d * y * y else 10_000)]


@dataclass(frozen=True)
class PellEquation(WorkedFamily):
    """The least solution of Pell's equation, from the period of a continued fraction."""

    d: int
    other: bool = False
    """Asks for the equation with -1 where that has a solution, and otherwise for the second solution."""
    as_square: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        return cls(rng.choice(radicands(level)))

    @property
    def odd(self) -> bool:
        return len([*period(self.d)]) % 2 == 1

    def squared(self, x: int, y: int) -> tuple[int, int]:
        return x * x + self.d * y * y, 2 * x * y

    def prompt(self, lang: Lang) -> str:
        right = -1 if self.other and self.odd else 1
        en, zh = ("second smallest", "第二小") if self.other and not self.odd else ("smallest", "最小")
        if self.as_square:
            return say(
                lang,
                f"Let #1 be the {en} positive integer for which #2 is a square, and let #3 be the positive root of "
                "that square. Find #4.",
                f"在使 #2 为完全平方数的正整数 #1 中取{zh}的一个，并记该平方数的算术平方根为 #3，求 #4。",
                *("y", plus(f"{self.d}y^{{2}}", right), "x", "(x, y)"),
            )
        return say(
            lang,
            f"Among the solutions #1 of #2 in positive integers, find the one with the {en} #3.",
            f"在方程 #2 的正整数解 #1 中，求 #3 {zh}的一组。",
            *("(x, y)", f"x^{{2}} - {self.d}y^{{2}} = {right}", "y"),
        )

    def answer(self) -> Answer:
        unit = convergents(self.d)[-2]
        return Exact(unit if self.odd == self.other else self.squared(*unit))

    def solve(self, work: Working) -> tuple[int, int]:
        root, rows = symbol(rf"\sqrt{{{self.d}}}"), [*period(self.d)]
        work.step(
            "Expand #1 as a continued fraction, by #2 and #3. First, #4.",
            "按 #2，#3 将 #1 展开为连分数。首先，#4。",
            rf"\alpha_{{0}} = {root}",
            r"a_{k} = \lfloor \alpha_{k} \rfloor",
            r"\alpha_{k+1} = \frac{1}{\alpha_{k} - a_{k}}",
            f"a_{{0}} = {isqrt(self.d)}",
        )
        surds = [rf"\frac{{{m} + {root}}}{{{n}}}" if n > 1 else f"{m} + {root}" for m, n, _ in rows]
        listed = (tex(r"\alpha_{#1} = #2,\ a_{#1} = #3", k + 1, surds[k], a) for k, (*_, a) in enumerate(rows))
        work.step("Rationalising each denominator gives #1.", "逐次将分母有理化，得 #1。", ";\\ ".join(listed))
        length = len(rows)
        work.step(
            "Now #1, the first repetition, so the period has length #2.",
            "此时首次出现重复：#1，故循环节的长度为 #2。",
            *(rf"\alpha_{{{length + 1}}} = \alpha_{{1}}", length),
        )
        pairs = [(1, 0), (isqrt(self.d), 1)]
        for *_, a in rows[:-1]:
            pairs.append(work.computed((a * pairs[-1][0] + pairs[-2][0], a * pairs[-1][1] + pairs[-2][1])))
        shown = [tex("(p_{#1}, q_{#1}) = #2", k, pair) for k, pair in enumerate(pairs, -1)]
        work.step(
            "The convergents #1 obey #2 and #3. Starting from #4 and #5, we find #6.",
            "渐近分数 #1 满足递推式 #2，#3。从 #4，#5 出发，依次得 #6。",
            *("p_{k}/q_{k}", "p_{k} = a_{k}p_{k-1} + p_{k-2}", "q_{k} = a_{k}q_{k-1} + q_{k-2}"),
            *(*shown[:2], ",\\ ".join(shown[2:])),
        )
        (x, y), sign = pairs[-1], (-1) ** length
        en, zh = ("odd", "奇数") if self.odd else ("even", "偶数")
        work.step(
            f"The length is {en}, so by the theory of Pell's equation, #1 is the least positive solution of #2.",
            f"循环节的长度为{zh}，由佩尔方程的理论，#1 是 #2 的最小正整数解。",
            *((x, y), f"x^{{2}} - {self.d}y^{{2}} = {sign}"),
        )
        if self.odd == self.other:
            return x, y
        u, v = work.computed(self.squared(x, y))
        work.step(
            "The powers of #1 give all positive solutions with right-hand side #2, in increasing order. "
            "The one sought is its square: #3.",
            "右端为 #2 的正整数解由 #1 的各次幂从小到大依次给出，所求的解对应于它的平方：#3。",
            *(unit := plus(x, y * root), r"\pm 1", f"({unit})^{{2}} = {plus(u, v * root)}"),
        )
        return u, v

    def traps(self) -> dict[str, Answer]:
        *_, early, unit, late = convergents(self.d)
        return {
            "misjudges whether to square": Exact(self.squared(*unit) if self.odd == self.other else unit),
            "takes in the last term of the period": Exact(late),
            "stops one convergent early": Exact(early),
            "exchanges numerator and denominator": Exact(unit[::-1]),
        }

    def plain(self) -> Self:
        return replace(self, as_square=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_square=not self.as_square)

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, other=not self.other)
