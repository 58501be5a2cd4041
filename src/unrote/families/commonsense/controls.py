"""Easy relatives of the siblings problem. Each needs only part of what that problem needs."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from unrote.core.answer import Answer, Exact
from unrote.core.family import preserves, transforms
from unrote.core.problem import Lang, pick
from unrote.families.commonsense.groups import TwoGroups, household, how_many


@dataclass(frozen=True)
class SiblingTotal(TwoGroups):
    """Control for arithmetic: how many siblings does she have?"""

    def facts(self, lang: Lang) -> str:
        return household(self, lang, self.same, self.other)

    def question(self, lang: Lang) -> str:
        who = self.person(lang)
        return self.worded(
            lang,
            en=(
                f"How many siblings does {who} have?",
                f"What is the total number of {who}'s siblings?",
                f"How many brothers and sisters does {who} have altogether?",
            ),
            zh=(
                f"{who}一共有几个兄弟姐妹（不含本人）？",
                f"问：不算{who}本人，{who.her}兄弟姐妹共有多少人？",
                f"那么，{who}的兄弟和姐妹加起来有几人？",
            ),
        )

    def answer(self) -> Answer:
        return Exact(self.same + self.other)

    def solution(self, lang: Lang) -> str:
        total = f"${self.same} + {self.other} = {self.same + self.other}$"
        return pick(
            lang,
            f"Every sibling is a brother or a sister, so there are {total}.",
            f"把兄弟和姐妹的人数相加，共 {total} 人。",
        )

    def traps(self) -> dict[str, Answer]:
        return {"adds the person named": Exact(self.same + self.other + 1)}

    @preserves
    def other_numbers(self, rng: Random) -> Self:
        same = rng.randint(1, self.same + self.other - 1)
        return replace(self, same=same, other=self.same + self.other - same)


@dataclass(frozen=True)
class SharedSiblings(TwoGroups):
    """Control for parsing: how many brothers does her sister have? The same as she does."""

    def facts(self, lang: Lang) -> str:
        return household(self, lang, self.same, self.other)

    def question(self, lang: Lang) -> str:
        who = self.person(lang)
        return how_many(self, lang, who.opposite.sister, who.sister, self.same)

    def answer(self) -> Answer:
        return Exact(self.other)

    def solution(self, lang: Lang) -> str:
        who = self.person(lang)
        brother = who.opposite.sister
        return pick(
            lang,
            f"A {who.sister.one} of {who} has the same {brother.many} as {who}, and {who} has {brother(self.other)}.",
            f"家里每个{who.girl.one}的{brother.one}都是同样的人，而{who}有{brother(self.other)}。",
        )

    def traps(self) -> dict[str, Answer]:
        return {
            "adds the person named": Exact(self.other + 1),
            "counts the other gender": Exact(self.same),
            "counts all the siblings": Exact(self.same + self.other),
        }

    @preserves
    def other_numbers(self, rng: Random) -> Self:
        return replace(self, same=self.count(rng, self.level))

    @transforms(lambda count: count + 2)
    def two_more(self, rng: Random) -> Self:
        return replace(self, other=self.other + 2)


@dataclass(frozen=True)
class ChildrenByGender(TwoGroups):
    """Control for gender: how many of the children are girls? No change of viewpoint is needed."""

    def facts(self, lang: Lang) -> str:
        return household(self, lang, self.same, self.other)

    def question(self, lang: Lang) -> str:
        who = self.person(lang)
        girls = who.girl.many
        return self.worded(
            lang,
            en=(
                f"How many of the children in this family are {girls}?",
                f"What is the number of {girls} among the children of {who}'s parents?",
                f"Counting all the children of the family, how many {girls} are there?",
            ),
            zh=(
                f"这家的孩子中一共有几个{girls}？",
                f"问：{who}的父母一共生了多少个{girls}？",
                f"那么，在这家所有的孩子里，{girls}有几个？",
            ),
        )

    def answer(self) -> Answer:
        return Exact(self.same + 1)

    def solution(self, lang: Lang) -> str:
        who, total = self.person(lang), f"${self.same} + 1 = {self.same + 1}$"
        return pick(
            lang,
            f"The {who.girl.many} are {who} and {who.her} {who.sister(self.same)}, which makes {total}.",
            f"家里的{who.girl.one}是{who}本人和{who.her}{who.sister(self.same)}，共 {total} 人。",
        )

    def traps(self) -> dict[str, Answer]:
        return {
            "leaves out the person named": Exact(self.same),
            "counts all the children": Exact(self.same + self.other + 1),
        }
