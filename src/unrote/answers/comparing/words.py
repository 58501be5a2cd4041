"""Comparing answers in words: yes or no, a name, a short phrase."""

import re

from unrote.answers.patterns import pattern
from unrote.answers.reading.spelling import unmarked

_SYNONYMS = {
    "yes": "yes|true|correct|是|是的|对|正确|能|可以|成立|存在",
    "no": "no|false|incorrect|否|不是|不对|错|错误|不正确|不能|不可以|不成立",
    "none": "none|no solution|no solutions|no real solution|no real solutions|empty set|∅|\\{\\}|does not exist|dne"
    "|doesn't exist|there is no solution|there are no solutions|无解|无实数解|无实根|空集|不存在",
    "all reals": "all real numbers|all reals|\\r|(-∞,∞)|(-∞,+∞)|全体实数|一切实数",
    "diverges": "diverges|divergent|diverge|发散",
    "converges": "converges|convergent|converge|收敛",
    "infinitely many": "infinitely many|infinite|infinity|∞|无穷多|无穷多个|无数个",
}
_FILLER = pattern(r"\b(?:the|an?|only)\b(?= \S)|^[a-z]的|[\s.,;:!\"'`*。，；：！而的]|条件$|^第|象限$")
_MARKS = {"√": "yes", "✓": "yes", "×": "no", "✗": "no"}
_MEANINGS = {_FILLER.sub("", form): meaning for meaning, forms in _SYNONYMS.items() for form in forms.split("|")}

_OPENS_WITH_VERDICT = pattern(
    r"(?i)[\s*\"]*(yes|no|true|false|是的?|否|不是|对|错)(?:[*\s]*(?:[,.;:!，。；！(\n]|[-–—] |such\b|$))"
)
_BOTH_WAYS = pattern(
    r"\b(?:yes|true)\b\W+(?:(?:or|and)\W+)?(?:no|false)\W*$", r"\bno\b\W+(?:(?:or|and)\W+)?yes\b", ignore_case=True
)
# The word that a gold of several words turns on: "Alice wins the game", "any odd number of players".
_HEAD = pattern(
    r"(?:(?:[Aa]ny|[Aa]ll|[Ee]very) (?=\w+ (?:number|integer))|(?=[A-Z]\w+ (?:will |\w+(?:s|ed) ?)))"
    r"(\w+)(?: (?!and)[a-z]+){1,8}"
)
_COPULA = pattern(r"\b(?:is|are|was|were|be|wins|has a winning)\b|[是为]|位于")
_EVASIVE = pattern(r"\b(?:not|never|neither|either|or|maybe|perhaps|might|could)\b|n't\b|不(?!必要|充分)|[或非]|可能")
_LEAD_IN = pattern(r"^(?:so|thus|therefore|hence|所以|因此|故)\b[\s,]*|^(?:所以|因此)")
_ASIDE = pattern(r"\s\([^()]*\)$|(?:,| because| since)\s.*|,[^,]*$")


def canonical(text: str) -> str:
    text = _MARKS.get(text.strip(" .。"), text).replace("星期", "周")
    squeezed = _FILLER.sub("", unmarked(text).casefold())
    return _MEANINGS.get(squeezed, squeezed)


def is_known_phrase(text: str) -> bool:
    return canonical(text) in _SYNONYMS


def is_long(text: str) -> bool:
    """Long answers in words may differ and still mean the same, which no rule can tell."""
    return len(text.split()) > 6 or (not text.isascii() and len(text) > 14)


def same_words(gold: str, statement: str) -> bool:
    """Whether the statement is the gold, or one is a plain sentence whose subject or predicate is the other."""
    readings = _readings(statement)
    if len(bold := re.findall(r"\*\*([^*]{1,40})\*\*", statement)) == 1 and not _EVASIVE.search(statement):
        readings.append(canonical(bold[0]))
    if canonical(gold) in readings:
        return True
    heading = _HEAD.fullmatch(unmarked(gold)[:200])
    essence = [
        *[reading for reading in _readings(gold)[1:] if reading][:1],
        *([canonical(heading[1])] if heading and not _EVASIVE.search(heading[0]) else []),
    ]
    return readings[0] in essence


def yes_or_no(statement: str, *, opening: bool = False) -> str | None:
    """`yes` or `no`, if the statement says one of them, or with `opening`, begins with one."""
    said = unmarked(_MARKS.get(statement.strip(" .。"), statement[:300]))
    if _BOTH_WAYS.search(said):
        return None
    if first := _OPENS_WITH_VERDICT.match(said):
        return canonical(first[1])
    return None if opening else next((meaning for meaning in _readings(said) if meaning in ("yes", "no")), None)


def _readings(statement: str) -> list[str]:
    """The whole, and where it is an unhedged sentence, its predicate and its subject."""
    text = _LEAD_IN.sub("", unmarked(statement).casefold().strip())
    readings = [canonical(text)]
    if re.search(r"^(?:there (?:is|are) )?no such\b|(?:^|,)不存在", text):
        return [*readings, "none", "no"]
    if _EVASIVE.search(text):
        return readings + ["none"] * bool(re.search(r"(?:does not|doesn't) exist$|不存在$", text))
    if re.search(r"\b(?:has|have|is|are) no (?:real )?solutions?$|无解$", text):
        return [*readings, "none"]
    if found := re.search(r"(?:di|con)verges$|[发收][散敛]$", text):
        readings.append(canonical(found[0]))
    main = _ASIDE.sub("", text) if _COPULA.search(text) or text.endswith(")") else text
    parts = _COPULA.split(main)
    return list(dict.fromkeys([*readings, canonical(parts[-1]), *([canonical(parts[0])] if len(parts) == 2 else [])]))
