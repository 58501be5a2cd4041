"""The answer that a sentence commits to. Doubts, bounds, denials and refusals commit to none."""

import re
from dataclasses import dataclass
from itertools import pairwise

from unrote.answers.finding.sentences import Span, spans
from unrote.answers.reading.numerals import CHINESE, ENGLISH, with_digits

_REFUSAL = re.compile(
    r"(?i)(?:can ?not|can't|unable to|impossible to|not possible to|no way to|not allow us to|could not)"
    r"(?: \w+){0,3} (?:determin|provid|answer|calculat|know|say|tell|giv|solv|conclud|find|found|comput|ascertain|specif)"
    r"|(?:not|n't)(?: \w+){0,2} (?:enough|sufficient) (?:\w+ )?(?:information|data|context)|insufficient"
    r"|\bun(?:determin|known\b(?! variable))|indetermina|\bI (?:do not|don't) know|need (?:more|additional) information"
    r"|无法(?:确定|判断|回答|计算|求|得)|不能确定|不确定|不知道|(?:条件|信息)不足"
)
_DOUBT = re.compile(
    r"(?i)\b(?:maybe|perhaps|possibly|(?:could|might|may) (?:also |well )?(?:be|have))\b|也许|或许|可能[是为有]"
)
_BOUND = re.compile(
    r"(?i)(?:\b(?:at least|at most|(?:more|less|fewer|greater|smaller|larger) than|up to|between|minimum of|maximum of)"
    r"|至少|至多|最少|最多|大于|小于|超过|介于)[^\d,.，]{0,4}$"
)
_ASKS_BOUND = re.compile(
    r"(?i)\b(?:least|most|minim|maxim|smallest|largest|fewest|greatest|up to)|至[少多]|最[少多大小]"
)
_OPEN_ENDED = re.compile(r"(?i)(?: \w+)? or (?:more|less|fewer|so)\b|\s*(?:to|到|至|~)\s*\$?\d|.?(?:以[上下]|或更)")
_DENIAL = re.compile(
    r"(?i)(?:\b(?:not|never|neither|nor|cannot|rather than|instead of)|n['’]t)(?: [a-z]+){0,2}[\s*]*$|(?:不[是为]|不等于|并非|而非|不可能[是为])\s*$"
)
_DISOWNED = re.compile(r"(?i)[\s*]*(?:is|was|would be) (?:wrong|incorrect|not (?:right|correct|the answer))|是错|不对")

_ASIDE = re.compile(
    r" ?\((?=[^()]*\b(?!sqrt|sin|cos|tan|log|exp|mod)[A-Za-z]{3,}\b)[^()\\$]*\)|（[^（）]*[一-鿿]{2}[^（）]*）"
)
_CONSEQUENCE = re.compile(
    r"(?i)\b(?:so|then|therefore|thus|hence|(?:which|this|that) means|meaning)\b|所以|因此|于是|故"
)
_PREMISE = re.compile(
    r"(?i)^\W*(?:since|because|if|as|given|when|although|while|after|with|based on|regardless)\b.*?,\s"
)
_SUBORDINATE = re.compile(
    r"(?i)(?:\b(?:because|since|whereas|although|though|but|if|when|where|including|excluding|assuming|regardless|given)"
    r"|, (?:which|as|who|the same|just|with|while|i\.e|namely)|; | [-–—] [a-z]{3})\b|因为|其中|此时|但"
)
_CONNECTOR = re.compile(
    r"(?: ?[a-z]+)?[\s*]*(?:,? ?(?P<and>and)|,? ?(?P<or>or)(?: maybe| perhaps| possibly)?)[\s*]*|[一-鿿]?(?:(?P<zh_or>，?或者?是?)|[和与，；]|且)\s*"
)
_COPULA = re.compile(
    r"(?i)(?:\b(?:is|are|be|was|were|equals?|equal to|ha(?:s|ve|d)|gets?|gives?|total of|obtain)|[=:：是为得有]|等于|共)"
    r"(?:,? (?:also|exactly|about|approximately|only|just|still|simply|therefore|thus|indeed|actually|the same|those),?)*[\s*:]*$"
)
_PREPOSITION = re.compile(
    r"(?i)\b(?:in|for|after|of|on|at|with|from|by|per|over|during|the|step|case|part|each|every|all)\s*$|第$"
)
_NONE = re.compile(
    r"(?i)\b(?:has|have|are|is) no (?!way|information|effect|bearing|impact|solution|real)[a-z]|(?:not|n't) have any [a-z]"
)
_SPELLED = re.compile(
    rf"(?i)(?<![a-z-])(?<!no )(?<!the )(?<!each )(?<!any )(?<!this )(?<!which )(?:{ENGLISH})(?! of\b| another|-[a-z])"
    rf"|(?:^|(?<=[是为有共得于要了剩：:]))(?!一[共样定些起般直致切下])(?:{CHINESE})"
)
_HOW_MANY = re.compile(
    r"[Hh]ow many (?:[a-z]+ ){0,2}?([a-z]+?)s? (?:in total )?(?:does|do|did|will|would) [^?.]{0,60}?(\w+?)s? (?:have|get|need)\b"
)


@dataclass(frozen=True, slots=True)
class Asked:
    """What the question says about where the answer is, such as "How many sisters does her brother have?"."""

    text: str
    noun: str = ""
    owner: str = ""

    @classmethod
    def of(cls, question: str) -> "Asked":
        frames = _HOW_MANY.findall(question[-2000:]) if "ow many" in question else []
        return cls(question, *frames[-1]) if frames else cls(question)


class Noncommittal(Exception):
    """The sentence speaks of the answer, but does not give one."""


def commitment(sentence: str, asked: Asked, *, announced: bool) -> tuple[str, bool] | None:
    """The formula, and whether it is worded as the answer to the question. None if there is no formula."""
    if _REFUSAL.search(sentence) and not (announced and _opens_with_formula(sentence)):
        raise Noncommittal("it says that the answer cannot be given")
    plain = _ASIDE.sub("", sentence) if "(" in sentence or "（" in sentence else sentence
    for text in dict.fromkeys((plain, _SPELLED.sub(lambda words: with_digits(words[0]), plain), sentence)):
        if found := spans(text):
            return _chosen(text, found, asked, announced)
        if _NONE.search(text) and asked.noun in text:
            return "0", bool(asked.owner) and asked.owner in text
    return None


def _opens_with_formula(sentence: str) -> bool:
    return re.match(r"[\s*$]*-?\d", sentence) is not None


def _chosen(text: str, found: list[Span], asked: Asked, announced: bool) -> tuple[str, bool]:
    offers = _listed(text, found)
    stated = [
        s
        for s in offers
        if not _DENIAL.search(text[max(s.start - 40, 0) : s.start]) and not _DISOWNED.match(text, s.end)
    ]
    if not stated:
        raise Noncommittal("it only says what the answer is not")
    leading = announced and not text[: stated[0].start].strip(" *\"'“:`")
    main = stated[:1] if leading else _in_main_clause(text, stated)
    best = max(reversed(main), key=lambda span: _weight(text, span, asked))
    before = text[max(best.start - 40, 0) : best.start]
    if (_BOUND.search(before) and not _ASKS_BOUND.search(asked.text)) or _OPEN_ENDED.match(text, best.end):
        raise Noncommittal("it gives a bound or a range, not a value")
    if _DOUBT.search(text, 0, stated[-1].start) or text.endswith(("?", "？")):
        raise Noncommittal("it only guesses")
    return best.text, _is_owned(text, best, asked)


def _listed(text: str, found: list[Span]) -> list[Span]:
    """Joins formulas that are offered together, as in "2 or 3" and "x = 1 and y = 2"."""
    offers = found[:1]
    for before, span in pairwise(found):
        link = _CONNECTOR.fullmatch(text, before.end, span.start)
        labelled = link and link["and"] and link[0].split()[0].strip(",*") not in ("and", "")
        if link and not labelled:
            joiner = " or " if link["or"] or link["zh_or"] else " and " if link["and"] or "且" in link[0] else ", "
            offers[-1] = Span(offers[-1].text + joiner + span.text, offers[-1].start, span.end)
        else:
            offers.append(span)
    return offers


def _in_main_clause(text: str, found: list[Span]) -> list[Span]:
    starts = [word.end() for word in _CONSEQUENCE.finditer(text, 0, found[-1].start)]
    start = starts[-1] if starts else 0
    if (premise := _PREMISE.match(text[start:])) and start + premise.end() <= found[-1].start:
        start += premise.end()
    found = [span for span in found if span.start >= start]
    aside = _SUBORDINATE.search(text, found[0].end)
    return [span for span in found if not aside or span.start < aside.start()]


def _weight(text: str, span: Span, asked: Asked) -> int:
    before, after = text[max(span.start - 40, 0) : span.start], text[span.end : span.end + 30]
    stated = bool(_COPULA.search(before)) or "=" in span.text
    return (
        4 * (before.endswith("**") and "**" in after)
        + 3 * _is_owned(text, span, asked)
        + 2 * bool(asked.noun and asked.noun in " ".join(after.split()[:2]))
        + 2 * stated
        - 2 * (not stated and bool(_PREPOSITION.search(before)))
        - (span.text in asked.text)
        - (not any(map(str.isdigit, span.text)))
    )


def _is_owned(text: str, span: Span, asked: Asked) -> bool:
    """Whether it reads "her brother has 4 sisters" or "the number of sisters her brother has is 4"."""
    if not asked.owner:
        return False
    before = text[max(span.start - 100, 0) : span.start]
    at = before.rfind(asked.owner)
    if at < 0 or not _COPULA.search(before[-40:]):
        return False
    between = before[at + len(asked.owner) :]
    if "number of" in before and asked.noun in before and len(between) < 30:
        return re.search(r"\b(?:is|be|equals?)\b|[:=]", between) is not None
    return (
        len(between.split()) <= 5
        and "," not in between[:-12]
        and asked.noun in text[span.end : span.end + 30]
        and not re.search(r"\b[A-Z]", between)
    )
