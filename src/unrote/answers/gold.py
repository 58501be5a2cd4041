"""Reading a gold, bare or wrapped, and telling what kind of answer it is."""

import re
from dataclasses import dataclass

from unrote.answers.finding import boxes
from unrote.answers.reading.cursor import LONGEST
from unrote.answers.reading.parser import parse
from unrote.answers.reading.spelling import TEXT, respell
from unrote.answers.reading.tree import Node, TooHard, Unreadable

_WORD = re.compile(r"(?<![\\A-Za-z{])[A-Za-z]{2}|[^\W\dA-Za-z_]")
_NAME = re.compile(r"[A-Z][a-z]+|[A-Z]{3,}|(?:[A-Z][a-z]?){3,}")
_DANGLING = re.compile(r"(?:[-+*/=_]|\\(?:frac|sqrt|binom)\s*(?:\{\s*\})*|\\frac\s*\{[^{}]*\})$|\\frac\s*\{\s*\}")


class BadGold(Exception):
    """The gold is at fault, so no response can be graded against it."""


@dataclass(slots=True)
class Gold:
    text: str
    node: Node | None
    """None for words, and for notation that the parser does not know."""
    in_words: bool = False


def read_gold(gold: str) -> Gold:
    text = _unwrapped(gold) if "####" in gold or "\\boxed" in gold else gold.strip()
    try:
        node = parse(text)
    except TooHard as limit:
        raise BadGold(str(limit)) from None
    except Unreadable as error:
        return _without_tree(text, error)
    # A name such as "Al" or an ordering such as "BAC" is not a product, whose factors could be swapped.
    if text[:1].isalpha() or text[:1] in "\\$":
        if _NAME.fullmatch(text if text.isalpha() else respell(text).replace(TEXT, "") if len(text) < 30 else ""):
            return Gold(text, None, in_words=True)
    return Gold(text, node)


def _unwrapped(gold: str) -> str:
    """A whole worked solution may stand as the gold, as in GSM8K and MATH."""
    if box := boxes.box_before(gold, len(gold)):
        return boxes.with_companions(gold, box).strip()
    return gold.rpartition("####")[2].strip()


def _without_tree(text: str, error: Unreadable) -> Gold:
    plain = respell(text[:LONGEST]).replace(TEXT, "")
    if not re.search(r"[^\W_]|[∞∅√]", plain) or plain.lower() in ("nan", "null"):
        raise BadGold("it is empty")
    braces = re.sub(r"\\[{}]", "", plain)
    if braces.count("{") != braces.count("}"):
        raise BadGold("its braces do not match")
    if plain.startswith('{"'):
        raise BadGold("it is a kind of answer that this version of unrote does not know")
    in_words = bool(_WORD.search(plain))
    if not in_words and (
        _DANGLING.search(plain) or plain.count("(") + plain.count("[") != plain.count(")") + plain.count("]")
    ):
        raise BadGold(str(error))
    return Gold(text, None, in_words and "\\" not in plain)
