"""Pell's equation, by the continued fraction of a square root."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from math import isqrt
from random import Random
from typing import Self

from unrote.algebra import plus, say, symbol, tex
from unrote.algebra.integers import factorise
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

_PERIODS = ((2, 3, 4), (5, 6), (7, 8, 9, 10))
_PLACES = {2: (3, 4, 5), 3: (6, 7, 8)}


def period(d: int) -> Iterator[tuple[int, int, int]]:
    """Each complete quotient (m + √d) / n after the first, as m, n and its integer part, until n is 1 again."""
    m, n, a = 0, 1, isqrt(d)
    while a != 2 * isqrt(d):
        m = a * n - m
        n = (d - m * m) // n
        a = (m + isqrt(d)) // n
        yield m, n, a


def convergents(d: int, terms: int | None = None) -> list[tuple[int, int]]:
    """Up to the one that takes in so many terms of the period, or all of them."""
    pairs = [(1, 0), (isqrt(d), 1)]
    for *_, a in islice(period(d), terms):
        pairs.append((a * pairs[-1][0] + pairs[-2][0], a * pairs[-1][1] + pairs[-2][1]))
    return pairs[1:]


def norms(d: int) -> list[int]:
    """The values of x² - dy² at the first few convergents."""
    return [-n if k % 2 else n for k, (_, n, _) in enumerate(islice(period(d), 8), 1)]


def right_sides(d: int, places: tuple[int, ...]) -> list[int]:
    """Those first reached at these places, and small and square-free, so that only convergents can be solutions."""
    values = norms(d)
    early = (n for n, (x, _) in zip(values, convergents(d, 8), strict=False) if x < 100_000)
    new = (n for k, n in enumerate(early, 1) if k in places and values.index(n) + 1 == k)
    return [n for n in new if 1 < n * n < d and max(factorise(abs(n)).values()) == 1]


@cache
def radicands(level: int) -> list[int]:
    """Those whose period suits the level, and whose convergents stay small enough to work out by hand."""
    short = (d for d in range(3, 10_000) if isqrt(d) ** 2 < d and len([*islice(period(d), 11)]) in _PERIODS[level - 1])
    units = {d: convergents(d)[-2] for d in short}
    # A solution with right-hand side -1 has still to be squared.
    return [d for d, (x, y) in units.items() if y > 1 and x < (100_000 if x * x > d * y * y else 10_000)]


@dataclass(frozen=True)
class PellEquation(WorkedFamily):
    """The least solution of Pell's equation, or of one with another right-hand side, by a continued fraction."""

    d: int
    right: int = 1
    other: bool = False
    """In place of 1, asks for the equation with -1 where that has a solution, and otherwise for the second solution."""
    as_square: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        if level == 1 or rng.random() < 0.2:
            return cls(rng.choice(radicands(level)))
        while True:
            d = rng.randrange(3, 10_000)
            if isqrt(d) ** 2 < d and (sides := right_sides(d, _PLACES[level])):
                return cls(d, rng.choice(sides))

    @property
    def length(self) -> int:
        """How many terms after the first have to be found."""
        return len([*period(self.d)]) if self.right == 1 else norms(self.d).index(self.right) + 1

    @property
    def odd(self) -> bool:
        return len([*period(self.d)]) % 2 == 1

    def squared(self, x: int, y: int) -> tuple[int, int]:
        return x * x + self.d * y * y, 2 * x * y

    def prompt(self, lang: Lang) -> str:
        right = -1 if self.other and self.odd else self.right
        en, zh = ("second smallest", "第二小") if self.other and not self.odd else ("smallest", "最小")
        if self.as_square:
            return say(
                lang,
                f"Let #1 be the {en} positive integer for which #2 is a perfect square, and let #3 be the positive "
                "square root of that number. Find #4.",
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
        pair = convergents(self.d, self.length)[-2]
        return Exact(pair if self.right != 1 or self.odd == self.other else self.squared(*pair))

    def solve(self, work: Working) -> tuple[int, int]:
        root, rows = symbol(rf"\sqrt{{{self.d}}}"), [*islice(period(self.d), self.length)]
        if self.right != 1:
            work.step(
                "As #1 is square-free, #2 and #3 are coprime in any solution. "
                "As also #4, Lagrange's theorem shows that #5 is a convergent of #6.",
                "因 #1 无平方因子，任一解中的 #2 与 #3 互素。又 #4，由拉格朗日定理，#5 必是 #6 的渐近分数。",
                *(self.right, "x", "y", f"{abs(self.right)} < {root}", "x/y", root),
            )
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
        if self.right == 1:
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
        if self.right != 1:
            work.step(
                "With #1 for the denominator in #2, the convergents satisfy #3. These values begin #4, "
                "so the first convergent to give #5 is the last one found. The least solution is #6.",
                "记 #2 的分母为 #1，则渐近分数满足 #3。这些值依次为 #4，"
                "故首个给出 #5 的渐近分数就是上面求出的最后一个，最小正整数解为 #6。",
                *("Q_{k}", r"\alpha_{k}", f"p_{{k-1}}^{{2}} - {self.d}q_{{k-1}}^{{2}} = (-1)^{{k}}Q_{{k}}"),
                *(norms(self.d)[:length], self.right, (x, y)),
            )
            return x, y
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
        *_, early, unit, late = convergents(self.d, self.length)
        squares = self.right == 1 and self.odd != self.other
        return {
            "misjudges whether to square": Exact(unit if squares else self.squared(*unit)),
            "goes one convergent too far": Exact(late),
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
        return replace(self, other=not self.other) if self.right == 1 else self

    @changes
    def one_number(self, rng: Random) -> Self:
        """Another right-hand side if this radicand has one, and otherwise another radicand."""
        places = _PLACES[2] + _PLACES[3]
        if sides := [n for n in right_sides(self.d, places) if n != self.right]:
            return replace(self, right=rng.choice(sides), other=False)
        if self.right == 1:
            level = next(level for level, periods in enumerate(_PERIODS, 1) if self.length in periods)
            return replace(self, d=rng.choice(radicands(level)))
        drawn = (d for d in rng.sample(range(3, 10_000), 20) if isqrt(d) ** 2 < d)
        return replace(self, d=next((d for d in drawn if self.right in right_sides(d, places)), self.d))
