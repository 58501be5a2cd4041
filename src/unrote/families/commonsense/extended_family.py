"""The siblings problem told from two points of view."""

from dataclasses import dataclass

from unrote.core.answer import Answer, Exact
from unrote.core.problem import Lang, pick
from unrote.families.commonsense.groups import TwoGroups


@dataclass(frozen=True)
class ExtendedFamily(TwoGroups):
    """She has some sisters and her brother has some brothers. How many sisters does he have?"""

    def facts(self, lang: Lang) -> str:
        who, brother = self.person(lang), self.person(lang, like_lead=False)
        has = pick(lang, " has ", "有")
        first, second = self.ordered(
            f"{who}{has}{who.sister(self.same)}", f"{brother}{has}{brother.sister(self.other)}"
        )
        return self.worded(
            lang,
            en=(
                f"{who} is {brother}'s {who.sister.one}, and {brother} is {who.her} {brother.sister.one}. "
                f"All the children in their family have the same parents. {first}, and {second}.",
                f"A {who.girl.one} called {who} and a {brother.girl.one} called {brother} are full siblings, "
                f"with no half-siblings. We know that {first} and that {second}.",
                f"A couple's children include a {who.girl.one}, {who}, and a {brother.girl.one}, {brother}. "
                f"Neither parent has a child with anyone else. {first}, while {second}.",
            ),
            zh=(
                f"{who.girl.one}{who}和{brother.girl.one}{brother}是一家的孩子，这家的孩子都是同父同母。"
                f"{first}，{second}。",
                f"{who}是{who.girl.one}，{brother}是{brother.girl.one}，两人同父同母，"
                f"也都没有同父异母或同母异父的兄弟姐妹。已知{first}，而{second}。",
                f"一对夫妇有若干个孩子，且各自都没有别的子女。孩子中有个{who.girl.one}叫{who}，"
                f"有个{brother.girl.one}叫{brother}。{first}，{second}。",
            ),
        )

    def question(self, lang: Lang) -> str:
        sisters, brother = self.person(lang).sister.many, self.person(lang, like_lead=False)
        return self.worded(
            lang,
            en=(
                f"How many {sisters} does {brother} have?",
                f"What is the number of {brother}'s {sisters}?",
                f"How many {sisters} does {brother} have in all?",
            ),
            zh=(
                f"{brother}有几个{sisters}？",
                f"问：{brother}有多少个{sisters}？",
                f"那么，{brother}一共有几个{sisters}？",
            ),
        )

    def answer(self) -> Answer:
        return Exact(self.same + 1)

    def solution(self, lang: Lang) -> str:
        who, brother = self.person(lang), self.person(lang, like_lead=False)
        total = f"${self.same} + 1 = {self.same + 1}$"
        return pick(
            lang,
            f"{brother}'s {who.sister.many} are all the {who.girl.many} of the family: "
            f"{who} and {who.her} {who.sister(self.same)}. That makes {total}.",
            f"{brother}的{who.sister.one}就是家里所有的{who.girl.one}，"
            f"即{who}本人和{who.her}{who.sister(self.same)}，共 {total} 人。",
        )

    def traps(self) -> dict[str, Answer]:
        return {
            "leaves out the person named": Exact(self.same),
            "counts the other gender": Exact(self.other),
            "adds the two counts": Exact(self.same + self.other),
        }
