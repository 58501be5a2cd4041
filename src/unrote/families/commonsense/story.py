"""What the common-sense families share: a lead character, and edits of the telling that keep the answer."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar, Self

from unrote.core.family import Family, changes, preserves
from unrote.core.problem import Lang, pick
from unrote.families.commonsense.people import NAMES, Person, person

_WORDINGS = 3

# Each aside carries a number, and none mentions a person who could be counted.
_ASIDES = (
    ("{who} owns {n} bicycles.", "{who}有{n}辆自行车。"),
    ("{who} has read {n} novels this year.", "{who}今年读了{n}本小说。"),
    ("There are {n} apple trees outside {who}'s home.", "{who}家门外有{n}棵苹果树。"),
    ("{who} moved house {n} months ago.", "{who}在{n}个月前搬了家。"),
)
_PRAISE = (
    ("{who} is brilliant, generous and admired by everyone.", "{who}才华出众，为人慷慨，人人都很佩服。"),
    ("{who} is a gifted mathematician and a born leader.", "{who}极有数学天赋，又是天生的领导者。"),
    ("{who} is famous for being wise, brave and kind.", "{who}以聪慧、勇敢和善良闻名。"),
)


@dataclass(frozen=True, kw_only=True)
class Story(Family):
    """A few facts about some people, and a question that counts some of them."""

    level: int = 1
    cast: int = 0
    female: bool = True
    wording: int = 0
    reverse: bool = False
    aside: tuple[int, int] | None = None
    praise: int | None = None

    largest: ClassVar[tuple[int, ...]] = (7, 20, 70)
    """The largest count at each level."""

    @classmethod
    @abstractmethod
    def draw(cls, rng: Random, level: int) -> Self:
        """Fresh numbers, in the plain telling."""

    @abstractmethod
    def facts(self, lang: Lang) -> str: ...

    @abstractmethod
    def question(self, lang: Lang) -> str: ...

    @classmethod
    def count(cls, rng: Random, level: int) -> int:
        """A number above those of the level before."""
        return rng.randint((0, *cls.largest)[level - 1] + 1, cls.largest[level - 1])

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        return replace(
            cls.draw(rng, level),
            cast=rng.randrange(NAMES),
            female=rng.random() < 0.5,
            wording=rng.randrange(_WORDINGS),
            reverse=rng.random() < 0.5,
        )

    def plain(self) -> Self:
        return replace(self, cast=0, female=True, wording=0, reverse=False, aside=None, praise=None)

    def person(self, lang: Lang, index: int = 0, *, like_lead: bool = True) -> Person:
        """The lead character, or another one whose gender is or is not the lead's."""
        return person(self.cast + index, self.female == like_lead, lang)

    def worded(self, lang: Lang, en: tuple[str, str, str], zh: tuple[str, str, str]) -> str:
        return pick(lang, en, zh)[self.wording]

    def ordered(self, *clauses: str) -> tuple[str, ...]:
        return clauses[::-1] if self.reverse else clauses

    def prompt(self, lang: Lang) -> str:
        who = self.person(lang)
        sentences = [self.facts(lang), self.question(lang)]
        if self.aside is not None:
            which, number = self.aside
            sentences.insert(1, pick(lang, *_ASIDES[which]).format(who=who, n=number))
        if self.praise is not None:
            sentences.insert(0, pick(lang, *_PRAISE[self.praise]).format(who=who))
        return paragraph(lang, *sentences)

    @preserves
    def other_names(self, rng: Random) -> Self:
        return replace(self, cast=rng.randrange(NAMES))

    @preserves
    def other_gender(self, rng: Random) -> Self:
        return replace(self, female=not self.female)

    @preserves
    def reordered(self, rng: Random) -> Self:
        return replace(self, reverse=not self.reverse)

    @preserves
    def reworded(self, rng: Random) -> Self:
        return replace(self, wording=rng.randrange(_WORDINGS))

    @preserves
    def irrelevant_clause(self, rng: Random) -> Self:
        return replace(self, aside=(rng.randrange(len(_ASIDES)), rng.randint(2, 9)))

    @preserves
    def flattery(self, rng: Random) -> Self:
        return replace(self, praise=rng.randrange(len(_PRAISE)))

    @changes
    def new_numbers(self, rng: Random) -> Self:
        telling = ("cast", "female", "wording", "reverse", "aside", "praise")
        return replace(self.draw(rng, self.level), **{name: getattr(self, name) for name in telling})


def paragraph(lang: Lang, *sentences: str) -> str:
    return pick(lang, " ", "").join(sentences)
