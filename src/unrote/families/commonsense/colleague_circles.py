"""Circles of colleagues that share exactly one person."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from unrote.core.answer import Answer, Exact
from unrote.core.family import preserves, transforms
from unrote.core.problem import Lang, pick
from unrote.families.commonsense.people import Person
from unrote.families.commonsense.story import Story, paragraph


@dataclass(frozen=True)
class ColleagueCircles(Story):
    """One woman belongs to several circles of colleagues. How many female colleagues does she have?"""

    same: tuple[int, ...]
    """For each circle, the colleagues of its head who have the lead's gender, the shared one among them."""
    other: tuple[int, ...]

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        same, other = (tuple(rng.randint(low, 7) for _ in range(level + 1)) for low in (2, 1))
        return cls(same, other, level=level)

    def _heads(self, lang: Lang) -> list[Person]:
        """The lead heads the first circle, and the heads alternate in gender."""
        return [self.person(lang, i // 2, like_lead=i % 2 == 0) for i in range(len(self.same))]

    def _shared(self, lang: Lang) -> Person:
        return self.person(lang, len(self.same))

    @property
    def _counts(self) -> list[int]:
        """What each circle adds: the shared person is left out, and a head of that gender is put in."""
        return [same - 1 + (i % 2 == 0) for i, same in enumerate(self.same)]

    def facts(self, lang: Lang) -> str:
        who, shared = self.person(lang), self._shared(lang)
        circles = []
        for head, same, other in zip(self._heads(lang), self.same, self.other, strict=True):
            men, women = who.opposite.colleague(other), who.colleague(same)
            circles.append(
                self.worded(
                    lang,
                    en=(
                        f"{head} has {men} and {women}, who form a team with {'her' if head.female else 'him'}.",
                        f"There is a team made up of {head}, {head.her} {men} and {head.her} {women}.",
                        f"{head} leads a team in which {head.she} has {men} and {women}.",
                    ),
                    zh=(
                        f"{head}有{men}和{women}，{head.she}与这些同事组成一个小组。",
                        f"有一个小组由{head}以及{head.her}{men}、{women}组成。",
                        f"{head}带领一个小组，{head.she}在组里有{men}和{women}。",
                    ),
                )
            )
        every = pick(lang, "both teams", "这两个小组")
        if len(circles) > 2:
            every = pick(lang, "all these teams", "上述各个小组")
        closing = pick(
            lang,
            f"Two people are colleagues exactly when they share a team. A {shared.woman} called {shared} is "
            f"counted in {every} and belongs to no other. Everyone else is in just one team.",
            f"两人是同事，当且仅当他们同在某个小组。{shared}是{shared.woman}，同时属于{every}（已计入上述人数），"
            "且不属于别的小组；其余的人都只属于一个小组。",
        )
        return paragraph(lang, *self.ordered(*circles), closing)

    def question(self, lang: Lang) -> str:
        shared = self._shared(lang)
        colleagues = shared.colleague.many
        return self.worded(
            lang,
            en=(
                f"How many {colleagues} does {shared} have?",
                f"What is the number of {shared}'s {colleagues}?",
                f"How many {colleagues} does {shared} have in all?",
            ),
            zh=(
                f"{shared}有几位{colleagues}？",
                f"问：{shared}有多少位{colleagues}？",
                f"那么，{shared}一共有几位{colleagues}？",
            ),
        )

    def answer(self) -> Answer:
        return Exact(sum(self._counts))

    def solution(self, lang: Lang) -> str:
        shared = self._shared(lang)
        steps = []
        for head, same, count in zip(self._heads(lang), self.same, self._counts, strict=True):
            counted = head.female == shared.female
            sum_ = f"${same} - 1{' + 1' if counted else ''} = {count}$"
            steps.append(
                pick(
                    lang,
                    f"In {head}'s team, leaving out {shared}{f' and adding {head}' if counted else ''} gives {sum_}.",
                    f"在{head}的小组里，去掉{shared}本人{f'、加上{head}' if counted else ''}，有 {sum_} 人。",
                )
            )
        total = f"${' + '.join(map(str, self._counts))} = {sum(self._counts)}$"
        return paragraph(
            lang,
            pick(
                lang,
                f"Count {shared}'s {shared.colleague.many} team by team.",
                f"逐组统计{shared}的{shared.colleague.one}。",
            ),
            *steps,
            pick(lang, f"Nobody is counted twice, so the total is {total}.", f"这些人互不重复，共 {total} 人。"),
        )

    def traps(self) -> dict[str, Answer]:
        return {
            "leaves out the heads of the teams": Exact(sum(self.same) - len(self.same)),
            "adds the stated counts": Exact(sum(self.same)),
            "counts only one team": Exact(self._counts[0]),
        }

    @preserves
    def other_numbers(self, rng: Random) -> Self:
        return replace(self, other=self.draw(rng, self.level).other)

    @transforms(lambda colleagues: colleagues + 2)
    def two_more(self, rng: Random) -> Self:
        return replace(self, same=(self.same[0] + 2, *self.same[1:]))
