"""Answers in `\\boxed{}`: the last one, and any that belong with it."""

from typing import NamedTuple

from unrote.answers.patterns import pattern
from unrote.answers.reading.cursor import LONGEST

_MOST = 12
_REACH = 400
"""How far before a box another may start and still belong with it."""
_FLAT = pattern(r"\\boxed\{((?:[^{}\\]|\\[^{}]|\{[^{}\\]*\}){1,80})\}")
_BRACE = pattern(r"\\.|[{}]")
_OPENING = pattern(r"\s*\{|\s+([^\s$]+)")

CORRECTION = pattern(
    r"\b(?:wait|actually|instead|mistake|wrong|oops|sorry|correct(?:ed|ion|ing)?|should be|rather|redo)\b",
    "不对|错|更正|应该?[为是]",
    ignore_case=True,
)
_INFERENCE = pattern(
    r"(?i)\b(?:so|thus|therefore|hence|then|gives?|giving|which|final)\b|\\(?:implies|Rightarrow)|所以|因此|故|得"
)
_ALTERNATIVE = pattern(
    r"(?i)\b(?:or|otherwise|(?-i:If)|maybe|perhaps|possibly|(?:could|might) (?:also )?be)\b|或|也可能"
)
_LISTING = pattern(r"\band\b|[,;，；、和与及]")
_SENTENCE_END = pattern(r"[.!?。]\s|。")
_WORDS = pattern(r"(?<![\\a-z])[a-z]{3}|[一-鿿]")
_DENIED_BEFORE = pattern(r"(?:\bnot|n't|\bnever|不是|不等于|并非|≠|\\neq?)(?: be| equal(?: to)?)?[\s$*(\[\\]*$")
_DENIED_AFTER = pattern(r"[\s$*)\]\\]*(?:is (?:wrong|incorrect|not (?:right|correct|the answer))|是错|不对|不正确)")
_OR_ELSE = pattern(
    r"[\s$*)\]\\,，(]*(?:or|或者?是?)\s*(?:maybe |perhaps |possibly )?\$?(-?\d[\d.,/]*\d|-?\d)\$?\s*(?:[.。)]|$)"
)
_EITHER = pattern(r"(?:[Ee]ither|is) \$?(-?\d[\d./]*)\$? or [\s$\\(]*$")


class Box(NamedTuple):
    content: str
    start: int
    end: int


def box_before(text: str, end: int, first: int = 0) -> Box | None:
    """The last box that has something in it. One that is never closed holds all that follows."""
    for _ in range(_MOST):
        start = text.rfind("\\boxed", first, end)
        if (start := max(start, text.rfind("\\fbox", max(start, first), end))) < 0:
            return None
        box = _read(text, start)
        if box and box.content.strip():
            return box
        end = start
    return None


def _read(text: str, start: int) -> Box | None:
    if flat := _FLAT.match(text, start):
        return Box(flat[1], start, flat.end())
    opening = _OPENING.match(text, start + (6 if text[start + 1] == "b" else 5), start + 60)
    if opening is None:
        return None
    if opening[1]:
        return Box(opening[1], start, opening.end())
    depth, limit = 1, opening.end() + LONGEST + 1
    for brace in _BRACE.finditer(text, opening.end(), limit):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return Box(text[opening.end() : brace.start()], start, brace.end())
    return Box(text[opening.end() - 1 : limit], start, min(limit, len(text)))


def is_denied(text: str, box: Box) -> bool:
    before = text[max(box.start - 24, 0) : box.start]
    suspect = "not" in before or "n't" in before or "ne" in before or not before.isascii()
    return bool((suspect and _DENIED_BEFORE.search(before)) or _DENIED_AFTER.match(text, box.end, box.end + 60))


def with_companions(text: str, last: Box) -> str:
    """The last box, listed together with those that the same breath offers beside it."""
    listed, seen, box = last.content, {last.content.strip()}, last
    if other := _OR_ELSE.match(text, last.end, last.end + 60):
        listed += f" or {other[1]}"
    for _ in range(_MOST):
        earlier = box_before(text, box.start, max(box.start - _REACH, 0))
        if earlier is None or box.start - earlier.end > 80:
            break
        if earlier.end > box.start:  # The box is inside this one.
            listed = earlier.content if box is last else listed
        elif (joiner := _joiner(text[earlier.end : box.start])) is None or is_denied(text, earlier):
            break
        elif earlier.content.strip() not in seen:
            seen.add(earlier.content.strip())
            listed = earlier.content + joiner + listed
        box = earlier
    if "or" in text[max(box.start - 8, 0) : box.start] and (
        other := _EITHER.search(text, max(box.start - 40, 0), box.start)
    ):
        listed = f"{other[1]} or {listed}"
    return listed


def _joiner(gap: str) -> str | None:
    if CORRECTION.search(gap) or _INFERENCE.search(gap):
        return None
    if _ALTERNATIVE.search(gap):
        return " or "
    if not _WORDS.search(gap.replace("and", "")) and "=" not in gap.rstrip(" $")[:2]:
        return ", "
    return ", " if _LISTING.search(gap) and not _SENTENCE_END.search(gap) and "\n\n" not in gap else None


def every_box(text: str) -> list[str]:
    """The distinct boxes in order, for a question of several parts. None count if one corrects another."""
    contents: list[str] = []
    end = len(text)
    while (box := box_before(text, end)) and len(contents) < _MOST:
        if contents and CORRECTION.search(text, box.end, min(end, box.end + 200)):
            return []
        contents.insert(0, box.content.strip())
        end = box.start
    return list(dict.fromkeys(contents))
