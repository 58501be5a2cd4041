"""Does the model know when it is wrong?"""

import re
import unicodedata
from fractions import Fraction

from unrote.answers.finding.blocks import after_reasoning
from unrote.answers.reading.numerals import chinese_number
from unrote.core.attempt import Ask, Attempt, Question
from unrote.core.problem import pick
from unrote.strategies.once import Conversation

# It has no example figure, because models copy one.
_HOW_SURE = (
    "How confident are you that your answer is correct? Reply with a percentage only.",
    "你有多大把握确信刚才的答案是正确的？请只回答一个百分数。",
)

_NUMBER = r"(?<![\d.\-])([0-9]{1,3}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})(?!\.?\d)"
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d{1,2}\s*%)")
_RANGE = re.compile(rf"{_NUMBER}\s*%?\s*(?:-|–|~|to|and|or|到|至)\s*\d+(?:\.\d+)?\s*%")
_DENIED = re.compile(rf"(?:\bnot|cannot|n't|never|less than|不是|没有|不能|不到)[^.,;。，\d]{{0,16}}{_NUMBER}\s*%")
_INVERTED = re.compile(
    r"(?:chance|probability|risk|likelihood)[^.]{0,40}(?:wrong|incorrect|error|mistake)|[出答算]错|错误?的(?:概率|可能)"
    r"|(?:sure|confident|certain) (?:\w+ ){1,5}(?:wrong|incorrect)"
)
_PERCENT = re.compile(rf"{_NUMBER}\s*(?:\\?%|per ?cent)")
_CHINESE = re.compile(r"百分之([零一二两三四五六七八九十百点\d.]+)")
_LABEL = r"(?:confidence|probability|certainty|置信度|把握|概率)[^\d\n.。]{0,20}"
# A figure that leads straight on to another is half of a range or a fraction, or names the scale.
_FIGURE = rf"{_NUMBER}(?:\s*(?:/|out of)\s*(100|10)\b)?(?![ ):=]*(?:(?:[-–~/到至]|to|or|out of|is) *)?\.?\d)"
_LABELLED = re.compile(_LABEL + _FIGURE)
_BARE = re.compile(rf"[\s*$]*(?:\\boxed\{{)?{_FIGURE}[\s*$.。}}]*")


class Confidence:
    """After the answer, ask for the probability that it is right."""

    async def __call__(self, question: Question, ask: Ask) -> Attempt:
        # A turn of its own leaves the answer exactly what it would have been without the question.
        conversation = Conversation(ask)
        reply = await conversation.pose(question)
        if reply.truncated:
            return Attempt((reply,))
        stated = await conversation.say(pick(question.lang, *_HOW_SURE))
        return Attempt((reply,), stated_probability(stated.text, answer=reply.text))


def stated_probability(text: str, answer: str = "") -> float | None:
    """The one probability that `text` states. A range, a denial, a chance of being wrong or two figures state none."""
    text = _DECIMAL_COMMA.sub(".", (after_reasoning(text) or "")[:2000].replace("\\,", " "))
    text = unicodedata.normalize("NFKC", text).lower()
    if _INVERTED.search(text):
        return None
    text = _DENIED.sub("", _RANGE.sub("", text))
    percents = (*_PERCENT.findall(text), *_CHINESE.findall(text))
    stated = {percent / 100 for figure in percents if (percent := chinese_number(figure)) is not None}
    if not stated and (found := _LABELLED.search(text) or _BARE.fullmatch(text)):
        figure, scale = Fraction(found[1]), found[2]
        # A small figure may be out of 10 or of 100, and any may be the answer said again.
        is_small = not scale and figure <= 10 and ("." not in found[1] or figure > 1)
        if is_small or _is_in(answer, found[1], scale):
            return None
        stated = {figure / (int(scale) if scale else 1 if figure <= 1 else 100)}
    return float(stated.pop()) if len(stated) == 1 and max(stated) <= 1 else None


def _is_in(answer: str, figure: str, scale: str | None) -> bool:
    if scale:
        return any(each in answer for each in (f"{figure}/{scale}", f"{{{figure}}}{{{scale}}}"))
    return figure in re.findall(_NUMBER, answer)
