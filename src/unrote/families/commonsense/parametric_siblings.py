"""The siblings problem with letters for numbers, so that no remembered number can help."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from unrote.core.answer import Answer, Exact
from unrote.core.family import changes, preserves
from unrote.core.problem import Lang, pick
from unrote.families.commonsense.groups import household, how_many
from unrote.families.commonsense.story import Story, paragraph

_LETTERS = "NKPQRTXY"


@dataclass(frozen=True)
class ParametricSiblings(Story):
    """She has M sisters and N brothers, so her brother has M+1 sisters."""

    other: str
    factor: int = 1
    offset: int = 0
    letter: str = "M"

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        factor = rng.randint(2, 9) if level == 3 else 1
        offset = rng.randint(1, 9) if level > 1 else 0
        return cls(rng.choice(_LETTERS), factor, offset, level=level)

    def _count(self, more: int = 0) -> str:
        """The lead's sisters, and `more` besides."""
        constant = self.offset + more
        return f"{self.factor if self.factor > 1 else ''}{self.letter}{f'{constant:+}' if constant else ''}"

    def _written(self, lang: Lang, count: str) -> str:
        count = f"({count})" if "+" in count else count
        return pick(lang, count, f" {count} ")

    def facts(self, lang: Lang) -> str:
        letters = pick(
            lang,
            f"Here {self.letter} and {self.other} are whole numbers greater than 1.",
            f"其中 {self.letter}、{self.other} 都是大于 1 的整数。",
        )
        same, other = self._written(lang, self._count()), self._written(lang, self.other)
        return paragraph(lang, household(self, lang, same, other), letters)

    def question(self, lang: Lang) -> str:
        who = self.person(lang)
        return how_many(self, lang, who.sister, who.opposite.sister, self.other)

    def answer(self) -> Answer:
        return Exact(self._count(1))

    def solution(self, lang: Lang) -> str:
        who = self.person(lang)
        sisters = who.sister(self._written(lang, self._count()))
        total = f"$({self._count()})+1 = {self._count(1)}$" if self.offset else f"${self._count(1)}$"
        return pick(
            lang,
            f"A {who.opposite.sister.one} of {who} has as {who.sister.many} all the {who.girl.many} of the "
            f"family: {who} and {who.her} {sisters}. That makes {total}.",
            f"所求的是家里所有{who.girl.one}的人数，即{who}本人加上{who.her}{sisters}，共 {total} 人。",
        )

    def traps(self) -> dict[str, Answer]:
        return {
            "leaves out the person named": Exact(self._count()),
            "counts the other gender": Exact(self.other),
            "counts all the siblings": Exact(f"{self._count()}+{self.other}"),
            "subtracts the person named": Exact(self._count(-1)),
        }

    @preserves
    def other_numbers(self, rng: Random) -> Self:
        return replace(self, other=rng.choice(_LETTERS.replace(self.letter, "")))

    @changes
    def new_numbers(self, rng: Random) -> Self:
        return replace(self, letter=rng.choice(_LETTERS.replace(self.other, "")))

    @changes
    def two_more(self, rng: Random) -> Self:
        return replace(self, offset=self.offset + 2)
