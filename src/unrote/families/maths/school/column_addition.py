"""Addition in columns."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import say
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

_PLACES = (("Units", "个位"), ("Tens", "十位"), ("Hundreds", "百位"))


@dataclass(frozen=True)
class ColumnAddition(WorkedFamily):
    """Two or three whole numbers, added digit by digit with carries."""

    numbers: tuple[int, ...]

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        least, count = ((10, 2), (100, 2), (100, 3))[level - 1]
        while True:
            drawn = cls(tuple(rng.randrange(least, 10 * least) for _ in range(count)))
            if drawn.carries():
                return drawn

    @cached_property
    def columns(self) -> list[list[int]]:
        """From the units up."""
        return [[n // 10**place % 10 for n in self.numbers] for place in range(len(str(self.numbers[0])))]

    def carries(self) -> bool:
        return all(n % 10 for n in self.numbers) and any(sum(column) > 9 for column in self.columns[:-1])

    @cached_property
    def written(self) -> str:
        return " + ".join(map(str, self.numbers))

    def prompt(self, lang: Lang) -> str:
        return say(lang, "Calculate #1.", "计算 #1。", self.written)

    def answer(self) -> Answer:
        return Exact(sum(self.numbers))

    def solve(self, work: Working) -> int:
        result = carry = 0
        for place, column in enumerate(self.columns):
            (en, zh), digits = _PLACES[place], [*column, carry] if carry else column
            total = work.computed(sum(digits), mistake=sum(column))
            equation = f"{' + '.join(map(str, digits))} = {total}"
            carry, digit = divmod(total, 10) if place + 1 < len(self.columns) else (0, total)
            if carry:
                work.step(f"{en}: #1. Write #2 and carry #3.", f"{zh}：#1，写 #2，进 #3。", equation, digit, carry)
            else:
                work.step(f"{en}: #1. Write #2.", f"{zh}：#1，写 #2。", equation, digit)
            result += digit * 10**place
        work.step("So #1.", "所以 #1。", f"{self.written} = {result}")
        return result

    def traps(self) -> dict[str, Answer]:
        *lower, top = totals = [sum(column) for column in self.columns]
        uncarried = top * 10 ** len(lower) + sum(total % 10 * 10**place for place, total in enumerate(lower))
        first = next(place for place, total in enumerate(lower) if total > 9)
        return {
            "forgets to carry": Exact(uncarried),
            "writes each column's total in full": Exact(int("".join(map(str, reversed(totals))))),
            "adds a carry twice": Exact(sum(self.numbers) + lower[first] // 10 * 10 ** (first + 1)),
        }

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, numbers=self.numbers[::-1])

    @changes
    def one_number(self, rng: Random) -> Self:
        *others, last = self.numbers
        edited = replace(self, numbers=(*others, last + nonzero(rng, 9)))
        return edited if len(str(edited.numbers[-1])) == len(self.columns) and edited.carries() else self
