"""The original problem of the Alice in Wonderland study."""

from dataclasses import dataclass

from unrote.core.answer import Answer, Exact
from unrote.core.problem import Lang, pick
from unrote.families.commonsense.groups import TwoGroups, household, how_many


@dataclass(frozen=True)
class Siblings(TwoGroups):
    """How many sisters does her brother have? She is one of them."""

    def facts(self, lang: Lang) -> str:
        return household(self, lang, self.same, self.other)

    def question(self, lang: Lang) -> str:
        who = self.person(lang)
        return how_many(self, lang, who.sister, who.opposite.sister, self.other)

    def answer(self) -> Answer:
        return Exact(self.same + 1)

    def solution(self, lang: Lang) -> str:
        who = self.person(lang)
        sister, brother, total = who.sister, who.opposite.sister, f"${self.same} + 1 = {self.same + 1}$"
        return pick(
            lang,
            f"The {who.girl.many} of the family are {who} and {who.her} {sister(self.same)}. "
            f"They are all {sister.many} of any {brother.one} of theirs, and there are {total} of them.",
            f"家里的{who.girl.one}是{who}本人和{who.her}{sister(self.same)}，共 {total} 人。"
            f"对家里的{who.opposite.girl.one}来说，这些人都是{sister.one}。",
        )

    def traps(self) -> dict[str, Answer]:
        return {
            "leaves out the person named": Exact(self.same),
            "counts the other gender": Exact(self.other),
            "counts all the siblings": Exact(self.same + self.other),
            "subtracts the person named": Exact(self.same - 1),
        }
