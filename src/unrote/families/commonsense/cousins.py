"""The harder problem that the study calls AIW+."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from unrote.core.answer import Answer, Exact
from unrote.core.family import preserves, transforms
from unrote.core.problem import Lang, pick
from unrote.families.commonsense.people import noun
from unrote.families.commonsense.story import Story, paragraph


@dataclass(frozen=True)
class Cousins(Story):
    """Count her cousins from the nephews and nieces of an aunt and an uncle (AIW+)."""

    siblings: int
    aunts_children: int
    """Of the mother's only sister."""
    other_maternal: int
    """The children of the mother's brothers."""
    uncles_children: int
    """Of the father's only brother."""
    other_paternal: int
    """The children of the father's sisters."""

    largest = (3, 6, 12)

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        siblings, aunts, maternal, uncles, paternal = (cls.count(rng, level) for _ in range(5))
        return cls(siblings, aunts if level > 1 else 0, maternal, uncles, paternal, level=level)

    @property
    def aunts_count(self) -> int:
        """The aunt's nephews and nieces."""
        return self.siblings + 1 + self.other_maternal

    @property
    def uncles_count(self) -> int:
        return self.siblings + 1 + self.other_paternal

    @property
    def total(self) -> int:
        return self.aunts_children + self.other_maternal + self.uncles_children + self.other_paternal

    def facts(self, lang: Lang) -> str:
        who = self.person(lang)
        siblings = noun(lang, "sibling", "兄弟姐妹")(self.siblings)
        children = noun(lang, "child", "孩子", plural="children")(self.siblings)
        opening = self.worded(
            lang,
            en=(
                f"{who} has exactly {siblings}.",
                f"Apart from {who}, {who.her} parents have {children}.",
                f"{who} grew up with {siblings}, and has no others.",
            ),
            zh=(
                f"不算本人，{who}恰有{siblings}。",
                f"除{who}以外，{who.her}父母还有{children}。",
                f"{who}和{who.her}{siblings}一起长大，家里再没有别的孩子。",
            ),
        )
        sides = self.ordered(
            self._side(lang, maternal=True, children=self.aunts_children, count=self.aunts_count),
            self._side(lang, maternal=False, children=self.uncles_children, count=self.uncles_count),
        )
        closing = pick(
            lang,
            "Only blood relatives count, there are no half-siblings, and no cousin belongs to both sides.",
            "只计血亲；没有同父异母或同母异父的情形，也没有人既是父方亲戚又是母方亲戚。",
        )
        return paragraph(lang, opening, *sides, closing)

    def _side(self, lang: Lang, *, maternal: bool, children: int, count: int) -> str:
        who = self.person(lang)
        if lang == "zh":
            parent, one, rest = ("母亲", "姐姐", "弟弟") if maternal else ("父亲", "哥哥", "妹妹")
            relative = "姨妈" if maternal else "伯父"
            own = f"自己有{children}个孩子" if children else "自己没有孩子"
            return (
                f"{who}的{parent}只有一个{one}和两个{rest}。这位{relative}{own}，"
                f"侄子、侄女、外甥、外甥女合计{count}人。"
            )
        parent, one, rest = ("mother", "sister", "brothers") if maternal else ("father", "brother", "sisters")
        own = noun(lang, "child", "", plural="children")(children) if children else "no children"
        return (
            f"{who}'s {parent} has just one {one} and two {rest}. That {one} has {own}, "
            f"and {count} nephews and nieces altogether."
        )

    def question(self, lang: Lang) -> str:
        who = self.person(lang)
        return self.worded(
            lang,
            en=(
                f"How many first cousins does {who} have?",
                f"What is the number of {who}'s first cousins?",
                f"Counting both sides of the family, how many first cousins does {who} have?",
            ),
            zh=(
                f"{who}的堂、表兄弟姐妹一共有几人？",
                f"问：{who}共有多少个堂、表兄弟姐妹？",
                f"那么，父母两边合计，{who}的堂、表兄弟姐妹有几人？",
            ),
        )

    def answer(self) -> Answer:
        return Exact(self.total)

    def solution(self, lang: Lang) -> str:
        who, home = self.person(lang), self.siblings + 1
        at_home = f"${self.siblings} + 1 = {home}$"
        maternal = f"${self.aunts_count} - {home} = {self.other_maternal}$"
        paternal = f"${self.uncles_count} - {home} = {self.other_paternal}$"
        terms = (self.other_maternal, self.other_paternal, self.aunts_children, self.uncles_children)
        total = f"${' + '.join(str(term) for term in terms if term)} = {self.total}$"
        own = pick(lang, "the aunt's and the uncle's", "姨妈和伯父")
        if not self.aunts_children:
            own = pick(lang, "the uncle's", "伯父")
        return pick(
            lang,
            f"{who}'s parents have {at_home} children, who are among the nephews and nieces on both sides "
            f"but are not {who}'s cousins. So the mother's brothers account for {maternal} of the cousins, "
            f"and the father's sisters for {paternal}. With {own} own offspring, the total is {total}.",
            f"{who}的父母有 {at_home} 个孩子，他们都算在两边的侄甥之内，却不是{who}的堂、表兄弟姐妹。"
            f"所以两位舅舅共有 {maternal} 个孩子，两位姑姑共有 {paternal} 个孩子。"
            f"再加上{own}自己的孩子，共 {total} 人。",
        )

    def traps(self) -> dict[str, Answer]:
        return {
            "counts the person named as a cousin": Exact(self.total + 2),
            "counts the siblings as cousins": Exact(self.total + 2 * (self.siblings + 1)),
            "leaves out the uncle's children": Exact(self.total - self.uncles_children),
            "adds the nephews and nieces": Exact(self.aunts_count + self.uncles_count),
            "counts only the children mentioned": Exact(self.aunts_children + self.uncles_children),
        }

    @preserves
    def other_numbers(self, rng: Random) -> Self:
        return replace(self, siblings=self.count(rng, self.level))

    @transforms(lambda cousins: cousins + 2)
    def two_more(self, rng: Random) -> Self:
        return replace(self, other_maternal=self.other_maternal + 2)
