"""The siblings problem with the family taken out of it."""

from dataclasses import dataclass

from unrote.core.answer import Answer, Exact
from unrote.core.problem import Lang, pick
from unrote.families.commonsense.groups import TwoGroups, how_many


@dataclass(frozen=True)
class Friends(TwoGroups):
    """How many female friends does her male friend have, when all are friends? She is one of them."""

    def facts(self, lang: Lang) -> str:
        who = self.person(lang)
        first, second = self.ordered(who.opposite.friend(self.other), who.friend(self.same))
        return self.worded(
            lang,
            en=(
                f"{who} has {first} and {second}. Any two people in this group, {who.herself} included, "
                "are friends, and nobody has a friend outside it.",
                f"{who} belongs to a club with {who.her} {first} and {who.her} {second}, and nobody else. "
                "Every member is a friend of every other member, and of no one besides.",
                f"{who} invites all {who.her} friends to dinner: {first} and {second}. Everyone at the table "
                "is friends with everyone else there, and has no other friends.",
            ),
            zh=(
                f"{who}有{first}和{second}。连{who.she}在内，这些人两两互为朋友，且都没有别的朋友。",
                f"某俱乐部的全体成员是{who}以及{who.her}{first}和{second}。成员之间都是朋友，在俱乐部之外则没有朋友。",
                f"{who}请{who.she}所有的朋友吃饭，来了{first}和{second}。在座的人彼此都是朋友，此外谁也没有别的朋友。",
            ),
        )

    def question(self, lang: Lang) -> str:
        who = self.person(lang)
        return how_many(self, lang, who.friend, who.opposite.friend, self.other)

    def answer(self) -> Answer:
        return Exact(self.same + 1)

    def solution(self, lang: Lang) -> str:
        who, total = self.person(lang), f"${self.same} + 1 = {self.same + 1}$"
        return pick(
            lang,
            f"A {who.opposite.woman} in the group is a friend of every {who.woman} in it: "
            f"{who} and {who.her} {who.friend(self.same)}. That makes {total}.",
            f"这群人中的{who.woman}是{who}本人和{who.her}{who.friend(self.same)}，共 {total} 人。"
            f"其中的{who.opposite.woman}与这些人都是朋友。",
        )

    def traps(self) -> dict[str, Answer]:
        return {
            "leaves out the person named": Exact(self.same),
            "counts the other gender": Exact(self.other),
            "counts all the friends": Exact(self.same + self.other),
        }
