"""The pigeonhole principle."""

from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Self

from unrote.algebra import Expr, plus, say, symbol, tex, times
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

x = symbol("x")


@dataclass(frozen=True)
class Pigeonhole(WorkedFamily):
    """How many numbers must be chosen to force a given sum, difference or progression?"""

    last: int
    given: int
    """The sum, or the common difference."""
    terms: int | None
    """Of the progression. None asks for two numbers with the given sum."""
    in_words: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        last = rng.randint(40, 250)
        if level == 1:
            return cls(last, rng.randint(15, last), None)
        terms = 2 if level == 2 else rng.randint(3, 4)
        drawn = cls(last, rng.randint(3, min(20, last // (2 * terms))), terms)
        return drawn if drawn.is_sound() else cls.sample(rng, level)

    def is_sound(self) -> bool:
        """There are several boxes, and some numbers lie outside them."""
        return 2 < self.boxes < self.last / (self.terms or 2)

    @property
    def boxes(self) -> int:
        """The greatest number of disjoint copies of the pattern."""
        if not self.terms:
            return (self.given - 1) // 2
        blocks, left = divmod(self.last, self.terms * self.given)
        return blocks * self.given + max(0, left - (self.terms - 1) * self.given)

    def pattern(self, terms: int) -> list[Expr]:
        return [x + place * self.given for place in range(terms)]

    def prompt(self, lang: Lang) -> str:
        en, zh = {
            None: ("two distinct numbers whose sum is #3", "两个不同的数，其和为 #3"),
            2: ("two numbers that differ by exactly #3", "两个数，其差恰为 #3"),
        }.get(
            self.terms,
            ("#4 numbers in arithmetic progression with common difference #3", " #4 个数构成公差为 #3 的等差数列"),
        )
        among = ("the positive integers less than #2", "小于 #2 的正整数中") if self.in_words else ("#2", " #2 中")
        return say(
            lang,
            f"Find the least positive integer #1 such that any #1 distinct numbers chosen from {among[0]} "
            f"include {en}. Prove your answer, using the pigeonhole principle.",
            f"求最小的正整数 #1，使得从{among[1]}任取 #1 个不同的数，其中必有{zh}；并用抽屉原理证明你的结论。",
            "k",
            self.last + 1 if self.in_words else tex(r"\{1, 2, \ldots, #1\}", self.last),
            self.given,
            self.terms,
        )

    def answer(self) -> Answer:
        return Exact(self.last - self.boxes + 1)

    def solve(self, work: Working) -> int:
        terms = self.terms or 2
        boxes = self.progressions(work, terms) if self.terms else self.pairs(work)
        singles = work.computed(self.last - terms * boxes)
        work.step(
            "These sets are disjoint. Take each as a box; the number of integers left outside the boxes is #1.",
            "这些集合两两不交。把每个集合看作一个抽屉，不在抽屉中的数有 #1 个。",
            tex("#1 - #2 = #3", self.last, times(terms, boxes), singles),
        )
        inside = (terms - 1) * boxes
        work.step(
            "Of any #1 numbers, at least #2 lie in the #3 boxes. By the pigeonhole principle some box holds #4 of "
            "them, and these are the numbers required.",
            "任取 #1 个数，其中至少有 #2 个落在这 #3 个抽屉中。"
            "由抽屉原理，必有一个抽屉含其中的 #4 个数，它们即满足要求。",
            least := singles + inside + 1,
            tex("#1 - #2 = #3", least, singles, inside + 1),
            boxes,
            terms,
        )
        if self.terms:
            work.step(
                "Now remove the largest number of each box, that is, every #1 with #2. As #1 increases by #3, the "
                "quantity #4 increases by one, so each set #5 of numbers in the range has lost a member.",
                "另一方面，去掉每个抽屉中最大的数，即所有满足 #2 的 #1。#1 每增加 #3，#4 就增加一，"
                "故范围内任何形如 #5 的数组中都有一个数被去掉。",
                x,
                tex(r"#1 \mid \lceil x/#2 \rceil", terms, self.given),
                self.given,
                tex(r"\lceil x/#1 \rceil", self.given),
                tex(r"\{#1\}", self.pattern(terms)),
            )
        else:
            work.step(
                "Now remove the larger number of each box. Any two distinct numbers with sum #1 form a box, "
                "so no such pair is left.",
                "另一方面，去掉每个抽屉中较大的数。"
                "和为 #1 的两个不同的数必构成一个抽屉，故剩下的数中没有这样的两个数。",
                self.given,
            )
        work.step(
            "The #1 numbers that remain show that no smaller #2 will do. Hence #3.",
            "剩下的 #1 个数表明 #2 不能更小。故 #3。",
            tex("#1 - #2 = #3", self.last, boxes, least - 1),
            "k",
            tex("k = #1", least),
        )
        return least

    def pairs(self, work: Working) -> int:
        boxes = work.computed(self.boxes)
        work.step(
            "Form the sets #1 for the positive integers #2 less than #3. There are #4 of them.",
            "对每个小于 #3 的正整数 #2，作集合 #1，共 #4 个。",
            tex(r"\{x, #1\}", self.given - x),
            x,
            Fraction(self.given, 2),
            tex(r"\left\lfloor \frac{#1 - 1}{2} \right\rfloor = #2", self.given, boxes),
        )
        return boxes

    def progressions(self, work: Working, terms: int) -> int:
        block, span = terms * self.given, (terms - 1) * self.given
        blocks, left = divmod(self.last, block)
        work.step(
            "Cut the numbers, in order, into blocks of #1. As #2, "
            "the last block is incomplete, and the number of full blocks is #3.",
            "将这些数依次每 #1 个分为一段。由 #2，共得 #3 个整段，最后一段不满。",
            block,
            tex("#1 = #2", self.last, plus(times(blocks, block), left)),
            blocks,
        )
        boxes = work.computed(self.boxes)
        work.step(
            "For each #1 among the first #2 numbers of a block, form the set #3, provided that #4 is at most #5. "
            "There are #6 such sets.",
            "对每段前 #2 个数中的每个 #1，只要 #4 不超过 #5，就作集合 #3，共 #6 个。",
            x,
            self.given,
            tex(r"\{#1\}", self.pattern(terms)),
            x + span,
            self.last,
            tex("#1 = #2", plus(times(blocks, self.given), f"({left} - {span})" if left > span else 0), boxes),
        )
        return boxes

    def traps(self) -> dict[str, Answer]:
        return {
            "gives the size of the largest set that fails": Exact(self.last - self.boxes),
            "assumes that the boxes cover everything": Exact(self.last - self.last // (self.terms or 2) + 1),
            "forgets the numbers outside the boxes": Exact(((self.terms or 2) - 1) * self.boxes + 1),
        }

    def plain(self) -> Self:
        return replace(self, in_words=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, in_words=not self.in_words)

    @changes
    def one_number(self, rng: Random) -> Self:
        edited = replace(self, last=self.last + rng.randint(1, 30))
        return edited if edited.is_sound() else self

    @changes
    def other_condition(self, rng: Random) -> Self:
        """The same number is now a sum in place of a difference, or the other way round."""
        edited = replace(self, terms=None if self.terms else 2)
        return edited if edited.is_sound() and 2 * self.given < self.last else self
