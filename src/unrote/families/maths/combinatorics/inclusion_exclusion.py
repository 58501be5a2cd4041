"""The principle of inclusion and exclusion."""

from dataclasses import dataclass, replace
from itertools import combinations
from math import lcm, prod
from random import Random
from typing import Self

from unrote.algebra import plus, say, tex, times
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.notation import floor_of, multiple

_DIVISORS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 18, 20, 21)
_QUESTIONS = {
    "none": ("How many #0 are divisible by none of #2?", "在#0中，不能被 #2 中任何一个整除的有多少个？"),
    "some": ("How many #0 are divisible by at least one of #2?", "在#0中，至少能被 #2 之一整除的有多少个？"),
    "one": ("How many #0 are divisible by exactly one of #2?", "在#0中，恰好能被 #2 中的一个整除的有多少个？"),
}


@dataclass(frozen=True)
class InclusionExclusion(WorkedFamily):
    """Count the integers divisible by none, some or exactly one of several numbers that share factors."""

    limit: int
    divisors: tuple[int, ...]
    wanted: str
    strict: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            divisors = tuple(sorted(rng.sample(_DIVISORS, level + 1)))
            pairs = list(combinations(divisors, 2))
            if all(b % a for a, b in pairs) and any(lcm(a, b) < a * b for a, b in pairs) and lcm(*divisors) < 1300:
                wanted = rng.choice(list(_QUESTIONS)[: 2 if level == 1 else 3])
                return cls(rng.randint(max(100, lcm(*divisors)), 1000 * level + 500), divisors, wanted)

    def multiples(self, size: int) -> list[int]:
        return [lcm(*chosen) for chosen in combinations(self.divisors, size)]

    @property
    def sums(self) -> list[int]:
        return [sum(self.limit // each for each in self.multiples(k + 1)) for k in range(len(self.divisors))]

    def terms(self, sums: list[int]) -> list[tuple[int, int]]:
        """The weight and the value of each term of the sieve."""
        if self.wanted == "none":
            return [((-1) ** k, each) for k, each in enumerate([self.limit, *sums])]
        return [((-1) ** k * (k + 1 if self.wanted == "one" else 1), each) for k, each in enumerate(sums)]

    def count(self, sums: list[int]) -> int:
        return sum(weight * each for weight, each in self.terms(sums))

    def prompt(self, lang: Lang) -> str:
        en, zh = _QUESTIONS[self.wanted]
        if self.strict:
            en, zh = en.replace("#0", "positive integers less than #1"), zh.replace("#0", "小于 #1 的正整数")
        else:
            en, zh = en.replace("#0", "positive integers not exceeding #1"), zh.replace("#0", "不超过 #1 的正整数")
        return say(lang, en, zh, self.limit + self.strict, list(self.divisors))

    def answer(self) -> Answer:
        return Exact(self.count(self.sums))

    def solve(self, work: Working) -> int:
        work.step(
            "For each divisor, take the set of its positive multiples up to #1. An intersection of these sets "
            "consists of the multiples of the least common multiple of their divisors. "
            "Let #2 be the total size of the intersections of #3 of the sets.",
            "对每个除数，考虑其不超过 #1 的正倍数之集。若干个这样的集合之交，由相应除数的最小公倍数的倍数组成。"
            "任取其中 #3 个集合作交，记所有这些交集的元素个数之和为 #2。",
            self.limit,
            "S_{k}",
            "k",
        )
        sums = []
        for size in range(1, len(self.divisors) + 1):
            multiples = self.multiples(size)
            floors = plus(*(floor_of(self.limit, each) for each in multiples))
            counts = [self.limit // each for each in multiples]
            sums.append(work.computed(sum(counts)))
            total = f"S_{{{size}}} = " + " = ".join([floors, *[plus(*counts)] * (len(counts) > 1), str(sums[-1])])
            if size == 1:
                work.step("The single sets give #1.", "对单个集合，#1。", total)
                continue
            chosen = zip(combinations(self.divisors, size), multiples, strict=True)
            lcms = ",\\ ".join(tex(r"\operatorname{lcm}#1 = #2", *each) for each in chosen)
            work.step("Since #1, we have #2.", "由 #1，得 #2。", lcms, total)
        if self.wanted == "one":
            work.step(
                "Weight #1 by #2. An integer in one set then counts once, and one in #3 sets counts #4 times.",
                "给 #1 乘以系数 #2 后求和，则恰属于一个集合的整数被计一次，属于 #3 个集合的整数被计 #4 次。",
                *("S_{k}", "(-1)^{k-1}k", r"m \ge 2", r"\sum_{k=1}^{m} (-1)^{k-1}k\binom{m}{k} = 0"),
            )
        terms = self.terms(sums)
        names = [str(self.limit)] * (self.wanted == "none") + [f"S_{{{k + 1}}}" for k in range(len(sums))]
        sieve = plus(*(multiple(w, name) for (w, _), name in zip(terms, names, strict=True)))
        numbers = plus(*(w * each if abs(w) == 1 else times(w, each) for w, each in terms))
        count = work.computed(self.count(sums))
        en, zh = {
            "none": ("in none of the sets", "不属于任何一个集合"),
            "some": ("in the union", "属于这些集合之并"),
            "one": ("in exactly one set", "恰属于一个集合"),
        }[self.wanted]
        work.step(
            f"By inclusion and exclusion, the number of integers {en} is #1.",
            f"由容斥原理，{zh}的整数个数为 #1。",
            tex("N = #1 = #2 = #3", sieve, numbers, count),
        )
        return count

    def traps(self) -> dict[str, Answer]:
        sums, size = self.sums, len(self.divisors)
        coprime = [sum(self.limit // prod(each) for each in combinations(self.divisors, k + 1)) for k in range(size)]
        other = replace(self, wanted="none" if self.wanted == "some" else "some")
        return {
            "takes products for least common multiples": Exact(self.count(coprime)),
            "omits the last term of the sieve": Exact(self.count(sums[:-1])),
            "confuses the count with that of the union or its complement": other.answer(),
        }

    def plain(self) -> Self:
        return replace(self, strict=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, strict=not self.strict)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, limit=self.limit + rng.randint(10, 99))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, wanted=rng.choice(list(_QUESTIONS)))
