"""The words with which a response announces its answer."""

from collections.abc import Iterator
from typing import NamedTuple

from unrote.answers.patterns import pattern

_MOST = 16

_AFTER_ENGLISH = pattern(
    r"(?i)nswers?(?:(?P<label>[*_ ]*(?:\([^()\n]{1,30}\))?[:：]|(?-i:(?<=Answer)) ?=|[*_ ]*\n)"
    r"|(?: (?:to|for|of|in) [^.\n:]{1,40}?)?[*,]* (?:is|are|(?:would|should|must|will) be|remains|becomes)\b"
    r"(?:,? (?:therefore|thus|indeed|still|simply|just|then|actually)\b,?)?[*_ ]*:?)"
)
_AFTER_CHINESE = pattern(
    r"答案[*】 ]*(?:(?P<label>[:：\n]|(?<=】))|(?:应该?|就|仍然?|依然)?(?:[是为选]|等于)[:：]?)|答(?P<short>[:：])"
)
_CHOSEN = pattern(r"(?:故|所以|因此|应)选(?![择取出项])[:：]?")
_HEADING = pattern(r"(?i)(?:^|\n)[\s#*_]*(?:the )?(?:(?:final|correct) )?a$")
_NOT_MINE = pattern(
    r"\b(?:wrong|incorrect|previous|initial|original|earlier|first|tempting|naive|common|your)[ *]+a$",
    r"\b(?:if|whether|check|verify|checking) (?:the|my|our) a$",
    r"\b(?:thinking|might think|may think|students say|assum\w+|suppose) (?:that )?the a$",
    r"(?:not|n't) (?:think|believe|sure) (?:that )?the a$",
    r"\b(?:to|can|cannot|we|I|will) a$",
    ignore_case=True,
)
_EMPHATIC = pattern(r"(?i)(?:final|correct)[ *]+a$|(?:最终|正确|最后)的?$")
_HASHES = pattern(r"#### *(?=[-$]?[\d.\\][^\n]{0,40}\s*$)(?!\d+[.)] +\S)")


class Marker(NamedTuple):
    start: int
    end: int
    firm: bool
    """A label such as `Answer:`, or "the final answer is", rather than a passing "the answer is"."""


def markers(text: str, after: int) -> Iterator[Marker]:
    """From the last to the first."""
    end, chinese = len(text), not text.isascii() and ("答" in text or "选" in text)
    if (at := text.rfind("####", after)) >= 0 and (hashes := _HASHES.match(text, at, at + 200)):
        yield Marker(at, hashes.end(), True)
    line = text.rfind("\n", after, len(text.rstrip())) + 1
    if text.startswith("A: ", line) and "\nB: " not in text and line >= after:
        yield Marker(line, line + 3, True)
    for _ in range(_MOST):
        at = max(text.rfind("nswer", after, end), text.rfind("NSWER", after, end))
        if chinese:
            at = max(at, text.rfind("答", after, end), text.rfind("选", after, end))
        if at < 0:
            return
        end = at
        if marker := _marker(text, at):
            yield marker


def _marker(text: str, at: int) -> Marker | None:
    before = text[max(at - 32, 0) : at]
    if text[at] == "选":
        chosen = _CHOSEN.search(text, max(at - 2, 0), at + 3)
        return chosen and Marker(at, chosen.end(), True)
    if text[at] == "答":
        found = _AFTER_CHINESE.match(text, at, at + 16)
        if found is None or before.endswith(("错误", "错误的", "原", "之前的", "解", "如果", "假设", "有人认为")):
            return None
        return Marker(at, found.end(), bool(found.lastgroup or _EMPHATIC.search(before)))
    found = _AFTER_ENGLISH.match(text, at, at + 90)
    if found is None or before[-1:] not in ("a", "A"):
        return None
    if found["label"] and not found["label"].endswith("\n") and before[-1] == "A":
        return Marker(at, found.end(), True)
    if _NOT_MINE.search(before):
        return None
    if found["label"] and found["label"].endswith("\n") and not _HEADING.search(before):
        return None
    return Marker(at, found.end(), bool(found["label"] or _EMPHATIC.search(before)))
