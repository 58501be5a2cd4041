"""Names, and the words that depend on a person's gender or on a count."""

from dataclasses import dataclass

from unrote.core.problem import Lang, pick


@dataclass(frozen=True)
class Noun:
    one: str
    many: str
    measure: str = ""
    """The Chinese measure word. English nouns have none."""

    def __call__(self, count: int | str) -> str:
        """The noun with its count: `1 sister`, `3 sisters`, `3个姐妹`."""
        if self.measure:
            return f"{count}{self.measure}{self.one}"
        return f"{count} {self.one if count == 1 else self.many}"


def noun(lang: Lang, en: str, zh: str, measure: str = "个", plural: str = "") -> Noun:
    return pick(lang, Noun(en, plural or f"{en}s"), Noun(zh, zh, measure))


@dataclass(frozen=True)
class Gender:
    female: bool
    lang: Lang

    def _word(self, en: tuple[str, str], zh: tuple[str, str]) -> str:
        feminine, masculine = pick(self.lang, en, zh)
        return feminine if self.female else masculine

    def _noun(self, en: tuple[str, str], zh: tuple[str, str], measure: str = "个") -> Noun:
        word = self._word(en, zh)
        return noun(self.lang, word, word, measure)

    @property
    def opposite(self) -> "Gender":
        return Gender(not self.female, self.lang)

    @property
    def she(self) -> str:
        return self._word(("she", "he"), ("她", "他"))

    @property
    def her(self) -> str:
        """The possessive."""
        return self._word(("her", "his"), ("她的", "他的"))

    @property
    def herself(self) -> str:
        return self._word(("herself", "himself"), ("她本人", "他本人"))

    @property
    def woman(self) -> str:
        return self._word(("woman", "man"), ("女性", "男性"))

    @property
    def girl(self) -> Noun:
        return self._noun(("girl", "boy"), ("女孩", "男孩"))

    @property
    def sister(self) -> Noun:
        return self._noun(("sister", "brother"), ("姐妹", "兄弟"))

    @property
    def friend(self) -> Noun:
        return self._noun(("female friend", "male friend"), ("女性朋友", "男性朋友"), "位")

    @property
    def colleague(self) -> Noun:
        return self._noun(("female colleague", "male colleague"), ("女同事", "男同事"), "位")


@dataclass(frozen=True)
class Person(Gender):
    name: str

    def __str__(self) -> str:
        return self.name


_WOMEN = {
    "en": "Alice Clara Maya Nora Priya Sofia Hannah Leila Grace Ingrid Rosa Yuki Amara Elena Fiona Zoe",
    "zh": "小丽 小芳 小红 小梅 小燕 小玲 小娟 小婷 小慧 小雪 小倩 小琴 小兰 小娜 小莉 小萍",
}
_MEN = {
    "en": "Bob David Omar Felix Ravi Tom Henry Marco Samuel Ivan Pedro Kenji Kwame Oscar Liam Victor",
    "zh": "小明 小刚 小强 小军 小伟 小勇 小杰 小涛 小磊 小斌 小鹏 小亮 小峰 小龙 小虎 小凯",
}
NAMES = 16


def person(index: int, female: bool, lang: Lang) -> Person:
    return Person(female, lang, (_WOMEN if female else _MEN)[lang].split()[index % NAMES])
