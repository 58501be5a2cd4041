"""Stories about a lead character and two counts: those who share the lead's gender, and the others."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from unrote.core.family import preserves, transforms
from unrote.core.problem import Lang
from unrote.families.commonsense.people import Noun
from unrote.families.commonsense.story import Story


@dataclass(frozen=True)
class TwoGroups(Story):
    """Unless a family overrides the edits below, its answer rises with `same` and does not depend on `other`."""

    same: int
    other: int

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        # Counts two or more apart keep the wrong group's count from being the answer. The edits may close that gap.
        while True:
            same, other = cls.count(rng, level), cls.count(rng, level)
            if abs(same - other) > 1:
                return cls(same, other, level=level)

    @preserves
    def other_numbers(self, rng: Random) -> Self:
        return replace(self, other=self.count(rng, self.level))

    # Two, since with one more the commonest mistake would give exactly the old answer.
    @transforms(lambda count: count + 2)
    def two_more(self, rng: Random) -> Self:
        return replace(self, same=self.same + 2)


def household(story: Story, lang: Lang, same: int | str, other: int | str) -> str:
    """The lead's brothers and sisters."""
    who = story.person(lang)
    first, second = story.ordered(who.opposite.sister(other), who.sister(same))
    return story.worded(
        lang,
        en=(
            f"{who} has {first} and {second}, all with the same parents as {who.herself}.",
            f"Asked about {who.her} full siblings, {who} says: “I have {first} and {second}, and there are no others.”",
            f"{who} grew up with {first} and {second}. They are {who.her} only siblings, "
            "and everyone has the same mother and father.",
        ),
        zh=(
            f"{who}有{first}和{second}，都与{who.she}同父同母。",
            f"有人问起{who}的亲兄弟姐妹，{who.she}说：“我有{first}，还有{second}，此外就没有了。”",
            f"{who}和{who.her}{first}、{second}一起长大。大家都是同父同母，家里再没有别的孩子。",
        ),
    )


def how_many(story: Story, lang: Lang, counted: Noun, owners: Noun, number: int | str) -> str:
    """Asks how many of `counted` each of the lead's `owners` has, where there are `number` of those."""
    who = story.person(lang)
    alone = number == 1
    each = f"{who}'s {owners.one}" if alone else f"each of {who}'s {owners.many}"
    one = each if alone else f"any one of {who}'s {owners.many}"
    each_zh = f"{who}的{'' if alone else '每' + owners.measure}{owners.one}"
    one_zh = each_zh if alone else f"{who}的任意一{owners.measure}{owners.one}"
    return story.worded(
        lang,
        en=(
            f"How many {counted.many} does {each} have?",
            f"What is the number of {counted.many} that {one} has?",
            f"Consider {one}. How many {counted.many} does that person have?",
        ),
        zh=(
            f"{each_zh}有几{counted.measure}{counted.one}？",
            f"问：{one_zh}有多少{counted.measure}{counted.one}？",
            f"那么，{one_zh}一共有几{counted.measure}{counted.one}？",
        ),
    )
