"""Linearity of expectation."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import perm, prod
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, plus, say, tex, times
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working

_SETTINGS = [
    ("ball", "colour", "个", "球", "颜色"),
    ("bead", "shape", "颗", "珠子", "形状"),
    ("stamp", "design", "枚", "邮票", "图案"),
]
_ORDINALS = ("first", "second", "third", "fourth")
_SCORED = {
    "unlike": ("pair of neighbours that differ in {kind}", "每有一对相邻的{thing}{kind}不同"),
    "alike": ("pair of neighbours of the same {kind}", "每有一对相邻的{thing}{kind}相同"),
    "alone": ("{thing} that has no neighbour of its own {kind}", "每有一{unit}{thing}与其相邻各{thing}的{kind}都不同"),
}


@dataclass(frozen=True)
class IndicatorExpectation(WorkedFamily):
    """The expected number of local patterns in a random arrangement, by indicator variables."""

    unknown = "points"

    counts: tuple[int, ...]
    scored: str
    circle: bool
    points: Scalar
    setting: int = 0

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        kinds, most = [(2, 15), (rng.randint(3, 4), 9), (rng.randint(2, 3), 8)][level - 1]
        counts = tuple(sorted(rng.randint(2, most) for _ in range(kinds)))
        scored, circle = "alone" if level == 3 else rng.choice(["unlike", "alike"]), level < 3 and rng.random() < 0.5
        return cls(counts, scored, circle, rng.randint(2, 10), rng.randrange(len(_SETTINGS)))

    @property
    def places(self) -> dict[int, int]:
        """How many indicators depend on two positions, and how many on three."""
        n = sum(self.counts)
        if self.scored != "alone":
            return {2: n if self.circle else n - 1}
        return {3: n} if self.circle else {2: 2, 3: n - 2}

    def ways(self, width: int) -> list[list[int]]:
        """For each kind of the first object, the choices for it and then for its neighbours."""
        n = sum(self.counts)
        return [[a, a - 1] if self.scored == "alike" else [a, n - a, n - a - 1][:width] for a in self.counts]

    def chance(self, width: int) -> Fraction:
        return Fraction(sum(map(prod, self.ways(width))), perm(sum(self.counts), width))

    @property
    def expected(self) -> Fraction:
        return sum((many * self.chance(width) for width, many in self.places.items()), Fraction(0))

    def worded(self, en: str, zh: str) -> tuple[str, str]:
        thing, kind, unit, zh_thing, zh_kind = _SETTINGS[self.setting]
        return en.format(thing=thing, kind=kind), zh.format(unit=unit, thing=zh_thing, kind=zh_kind)

    def prompt(self, lang: Lang) -> str:
        (en, zh), shape = _SCORED[self.scored], ("round a circle", "一圈") if self.circle else ("in a row", "一排")
        slots = [f"#{place}" for place in range(3, 3 + len(self.counts))]
        *others, last = (f"{slot} of the {ordinal}" for slot, ordinal in zip(slots, _ORDINALS, strict=False))
        en, zh = self.worded(
            f"A box holds {{thing}}s of #1 {{kind}}s: {', '.join(others)} and {last}. They are all arranged "
            f"{shape[0]} in a uniformly random order. You score #2 points for each {en}. Find your expected score.",
            f"有 #1 种{{kind}}的{{thing}}，分别有 {'、'.join(slots)} {{unit}}。将它们全部随机地排成{shape[1]}"
            f"（各{{thing}}视为互不相同，所有排列等可能）。{zh}，就得 #2 分。求总得分的数学期望。",
        )
        return say(lang, en, zh, len(self.counts), self.points, *self.counts)

    def answer(self) -> Answer:
        return Exact(Expr.of(self.points) * self.expected)

    def solve(self, work: Working) -> Expr:
        n, alone = sum(self.counts), self.scored == "alone"
        en, zh = ("positions", "个位置") if alone else ("pairs of adjacent positions", "对相邻位置")
        work.step(
            *self.worded(
                f"There are #1 {{thing}}s, and #2 {en}. Give each of these an indicator, which is #3 if it scores "
                "and #4 otherwise, and let #5 be the sum of the indicators.",
                f"共有 #1 {{unit}}{{thing}}，#2 {zh}。为每{zh}引入示性变量：得分时取 #3，否则取 #4。记它们的和为 #5。",
            ),
            *(tex("n = #1 = #2", plus(*self.counts), n), sum(self.places.values()), 1, 0, "X"),
        )
        terms = []
        for letter, (width, many) in zip("pq", self.places.items(), strict=False):
            if not alone:
                en, zh = (
                    "Summing over the possible {kind}s of the first {thing}, we find that a pair",
                    "按第一{unit}{thing}的{kind}分类，每对位置",
                )
            elif width == 2:
                en, zh = (
                    "A {thing} at an end has one neighbour. Summing over the {kind}s, we find that it",
                    "两端的位置只有一个邻位，按该处的{kind}分类，它",
                )
            else:
                en, zh = (
                    "Summing over the {kind}s, we find that a {thing} with two neighbours",
                    "对有两个邻位的位置，按该处的{kind}分类，它",
                )
            chance = work.computed(self.chance(width))
            ways, total = plus(*(times(*each) for each in self.ways(width))), times(*range(n, n - width, -1))
            en, zh = self.worded(en + " scores with probability #1.", zh + "得分的概率为 #1。")
            work.step(en, zh, tex(r"#1 = \frac{#2}{#3} = #4", letter, ways, total, chance))
            terms.append((many, letter, chance))
        expected = work.computed(sum((many * chance for many, _, chance in terms), Fraction(0)))
        work.step(
            "Expectation is linear even for dependent variables, so #1.",
            "期望的线性性质不要求独立性，故 #1。",
            tex("E(X) = #1 = #2", plus(*(f"{many}{letter}" for many, letter, _ in terms)), expected),
        )
        score = Expr.of(self.points) * expected
        work.step("The expected score is #1.", "总得分的期望为 #1。", tex(r"#1 \cdot E(X) = #2", self.points, score))
        return score

    def traps(self) -> dict[str, Answer]:
        n, points = sum(self.counts), Expr.of(self.points)
        shares = [Fraction(a, n) for a in self.counts]
        independent = sum(
            many * p * (p if self.scored == "alike" else (1 - p) ** (width - 1))
            for width, many in self.places.items()
            for p in shares
        )
        return {
            "treats the positions as independent": Exact(points * independent),
            "confuses a row with a circle": replace(self, circle=not self.circle).answer(),
            "counts what does not score": Exact(points * (sum(self.places.values()) - self.expected)),
            "forgets the points": Exact(Expr.of(self.expected)),
        }

    def plain(self) -> Self:
        return replace(self, setting=0)

    @preserves
    def renamed(self, rng: Random) -> Self:
        return replace(self, setting=rng.randrange(len(_SETTINGS)))

    @transforms(lambda score: 2 * score)
    def scaled(self, rng: Random) -> Self:
        return replace(self, points=2 * self.points)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, counts=(*self.counts[:-1], self.counts[-1] + rng.randint(1, 3)))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, circle=not self.circle)
