"""Adding a sentence that has a number in it and no bearing on the problem."""

import re
from random import Random
from typing import NamedTuple

from unrote.core.problem import Lang, pick


class _Fact(NamedTuple):
    en: str
    zh: str
    topic: str
    """Words that show a problem to be about the same things."""


# None has a person in it for a pronoun to refer to, or money, a time or a measure to add to the problem's.
_FACTS = (
    _Fact(
        "The lighthouse on a distant island has {} steps.",
        "远方一座海岛上的灯塔有{}级台阶。",
        "lighthouse|island|step|stair|塔|岛|阶",
    ),
    _Fact(
        "The museum in another city owns {} fossils.", "外地的一家博物馆收藏着{}件化石。", "museum|fossil|馆|化石|收藏"
    ),
    _Fact(
        "The organ of an old cathedral has {} pipes.",
        "一座老教堂里的管风琴有{}根音管。",
        "organ|cathedral|church|pipe|教堂|琴|管",
    ),
    _Fact(
        "The roof of a faraway palace is held up by {} pillars.",
        "远方的一座宫殿里立着{}根石柱。",
        "roof|palace|pillar|column|宫|柱",
    ),
    _Fact(
        "One botanical garden abroad grows {} kinds of fern.",
        "国外一座植物园里种着{}种蕨类植物。",
        "garden|fern|plant|kind|园|植|种",
    ),
    _Fact(
        "The archive of a foreign university keeps {} old maps.",
        "国外一所大学的档案室存有{}幅古地图。",
        "archive|universit|map|档案|大学|地图|幅",
    ),
    _Fact(
        "The wall of a remote cave bears {} ancient carvings.",
        "深山里的一处石壁上留有{}幅古代岩画。",
        "wall|cave|carving|山|壁|画|幅",
    ),
    _Fact(
        "One observatory overseas has catalogued {} comets.",
        "海外一座天文台记录过{}颗彗星。",
        "observator|comet|star|planet|天文|星|颗",
    ),
    _Fact(
        "The railing of a bridge in another province is decorated with {} stone lions.",
        "外省一座古桥的栏杆上雕着{}只石狮。",
        "railing|bridge|lion|animal|stone|桥|栏|狮|只",
    ),
    _Fact(
        "The ceiling of an opera house abroad is hung with {} lanterns.",
        "国外一家歌剧院的大厅里挂着{}盏吊灯。",
        "ceiling|opera|lantern|lamp|light|剧|厅|灯",
    ),
)

_QUESTION = re.compile(
    r"(?<=[a-z\d][.!] ) *(?=(?:How|What|Which|Find|Compute|Calculate|Determine)\b)|(?<=。)(?=请问|试求|问|求)"
)
_REFERS_BACK = re.compile(
    r"(?i)\b(?:th(?:is|at|ese|ose|ey|em|eirs?|ere)|its?|such|above|total|sum|altogether|number|all)\b|[这该此它其共总]|[上以][述上]"
)
_ENCLOSING = re.compile(r'[\\$`"“”{}()（）\[\]]')
_OPTION = re.compile(r"(?<![A-Za-z])[Aa][.．、:：)）]")


def with_clause(text: str, gold: str, lang: Lang, rng: Random) -> str | None:
    """Before the closing question where that is surely safe, and otherwise first."""
    lowered = text.lower()
    if not (facts := [fact for fact in _FACTS if not re.search(fact.topic, lowered)]):
        return None
    fact = rng.choice(facts)
    draws = (str(rng.randint(23, 480)) for _ in range(20))
    if (number := next((each for each in draws if each not in text and each not in gold), None)) is None:
        return None
    clause, space = pick(lang, fact.en, fact.zh).format(number), pick(lang, " ", "")
    if place := _before_question(text):
        return f"{text[:place]}{clause}{space}{text[place:]}"
    return clause + (space if text[0].isalpha() else "\n") + text


def _before_question(text: str) -> int | None:
    first_line = text.partition("\n")[0]
    if not (place := max((found.end() for found in _QUESTION.finditer(first_line)), default=None)):
        return None
    before, after = text[:place], text[place:]
    # Only marks on both sides can enclose the place, as a formula or a quotation would.
    enclosed = _ENCLOSING.search(before) and _ENCLOSING.search(after)
    return None if enclosed or _OPTION.search(before) or _REFERS_BACK.search(after) else place
