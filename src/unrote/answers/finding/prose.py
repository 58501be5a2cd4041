"""The answer that a sentence commits to. Doubts, bounds, denials and refusals commit to none."""

import re
from dataclasses import dataclass
from itertools import pairwise

from unrote.answers.finding.sentences import Span, spans
from unrote.answers.patterns import pattern
from unrote.answers.reading.numerals import CHINESE, ENGLISH, with_digits

DENIED = "it only says what the answer is not"
REFUSED = "it says that the answer cannot be given"

REFUSAL = pattern(
    r"(?:can ?not|can't|unable to|impossible to|not possible to|no way to|not allow us to|could not)(?: \w+){0,3} "
    r"(?:determin|provid|answer|calculat|know|say|tell|giv|solv|conclud|find|found|comput|ascertain|specif)",
    r"(?:not|n't)(?: \w+){0,2} (?:enough|sufficient) (?:\w+ )?(?:information|data|context)",
    r"insufficient|\bun(?:determin|known\b(?! variable))|indetermina|\bn/a\b",
    r"\bI (?:do not|don't) know|need (?:more|additional) information",
    r"无法(?:确定|判断|回答|计算|求|得)|不能确定|不确定|不知道|(?:条件|信息)不足",
    ignore_case=True,
)
_DOUBT = pattern(
    r"\b(?:maybe|perhaps|possibly|(?:could|might|may) (?:also |well )?(?:be|have))\b",
    r"(?:not|n't) (?:think|believe|sure)\b",
    r"也许|或许|可能[是为有]",
    ignore_case=True,
)
_BOUND = pattern(
    r"\b(?:at least|at most|(?:more|less|fewer|greater|smaller|larger) than|up to|between)[^\d,.]{0,4}$",
    r"(?:至少|至多|最少|最多|大于|小于|超过|介于)[^\d，]{0,4}$",
    ignore_case=True,
)
_ASKS_BOUND = pattern(
    r"\b(?:least|most|minim|maxim|smallest|largest|fewest|greatest|up to)", "至[少多]|最[少多大小]", ignore_case=True
)
_OPEN_ENDED = pattern(
    r"(?: \w+)? or (?:more|less|fewer|so)\b",
    r" (?:more|less|fewer) than [a-zA-Z\d]\b",
    r"\s*(?:to|到|至|~)\s*\$?\d",
    r".?(?:以[上下]|或更)",
)
_DENIAL = pattern(
    r"(?:\b(?:not|never|neither|nor|cannot|rather than|instead of)|n['’]t)(?: (?!but)[a-z]+){0,2}[\s*]*$",
    r"(?:不[是为]|不等于|并非|而非|不可能[是为])\s*$",
    ignore_case=True,
)
_DISOWNED = pattern(r"[\s*]*(?:is|was|would be) (?:wrong|incorrect|not (?:right|correct|the answer))", "是错|不对")

_ASIDE = pattern(
    r" ?\((?=[^()]*\b(?!sqrt|sin|cos|tan|log|exp|mod)[A-Za-z]{3,}\b)[^()\\$]*\)",
    r"（[^（）]*[一-鿿]{2}[^（）]*）",
)
_CONSEQUENCE = pattern(
    r"\b(?:so|then|therefore|thus|hence|(?:which|this|that) means|meaning)\b", "所以|因此|于是|故", ignore_case=True
)
_PREMISE = pattern(r"(?i)\W*(?:since|because|if|as|given|when|although|while|after|with|based on|regardless)\b.*?,\s")
_SUBORDINATE = pattern(
    r"\b(?:because|since|whereas|although|though|but|if|when|where|including|excluding|assuming|regardless|given)\b",
    r", (?:which|as|who|the same|just|with|while|i\.e|namely)\b",
    r"; | [-–—] [a-z]{3}",
    "因为|其中|此时|但",
    ignore_case=True,
)
_CONNECTOR = pattern(
    r"(?: ?[a-z]+)?[\s*]*,? ?(?:(?P<and>and)|(?P<or>or)(?: maybe| perhaps| possibly)?)[\s*]*",
    r"[一-鿿]?(?:(?P<zh_or>，?或者?是?)|[和与，；且])\s*",
)
_COPULA = pattern(
    r"(?:\b(?:is|are|be|was|were|equals?|equal to|ha(?:s|ve|d)|gets?|gives?|total of|obtain)|[=:：是为得有共]|等于)"
    r"(?:,? (?:also|exactly|about|approximately|only|just|still|simply|therefore|thus|indeed|the same|those),?)*"
    r"[\s*:]*$",
    ignore_case=True,
)
_PREPOSITION = pattern(
    r"\b(?:in|for|after|of|on|at|with|from|by|per|over|during|the|step|case|part|each|every|all)\s*$",
    "第$",
    ignore_case=True,
)
_MENTIONED_BEFORE = pattern(r"\b(?:values? (?:of|for)|variables?|where|[Ll]et|in terms of) (?:\w and )?$")
_MENTIONED_AFTER = pattern(r"(?: and \w)? (?:are|represents?|denotes?|is (?!the (?:answer|correct)|correct))")
_NONE = pattern(r"\b(?:has|have|are|is) no (?!way|information|effect|bearing|impact)[a-z]", r"(?:not|n't) have any ")
_SPELLED = pattern(
    rf"(?<![a-z-])(?<!no )(?<!the )(?<!each )(?<!any )(?<!this )(?<!which )(?:{ENGLISH})(?! of\b| another|-[a-z])",
    rf"(?:^|(?<=[是为有共得于要了剩：:]))(?!一[共样定些起般直致切下])(?:{CHINESE})",
    ignore_case=True,
)
_OPERATION = pattern(r"(?<=[\dA-Z)]) (plus|minus|times|divided by) (?=[\d(]|[A-Z]\b|one\b)(one\b)?")
_SIGNS = {"plus": "+", "minus": "-", "times": "*", "divided by": "/"}
_HOW_MANY = pattern(
    r"(?:[Hh]ow many|is the number of) (?:(?:fe)?male |first |more |different )?([a-z]{3,}?)s?\b"
    r"(?:(?: in total)? (?:does|do|did|will|would|that) [^?.]{0,60}?(\w+?)s? (?:have|has|get|need)\b)?"
)


@dataclass(frozen=True, slots=True)
class Asked:
    """What the question says about where the answer is, such as "How many sisters does her brother have?"."""

    text: str
    noun: str = ""
    owner: str = ""

    @classmethod
    def of(cls, question: str) -> "Asked":
        counts = "ow many" in question or "number of" in question
        frames = _HOW_MANY.findall(question[-2000:]) if counts else []
        return cls(question, *frames[-1]) if frames else cls(question)


class Noncommittal(Exception):
    """The sentence speaks of the answer, but does not give one."""


def commitment(sentence: str, asked: Asked, *, announced: bool) -> tuple[str, bool] | None:
    """The formula, and whether it is worded as the answer to the question. None if there is no formula."""
    if REFUSAL.search(sentence) and not (announced and _opens_with_formula(sentence)):
        raise Noncommittal(REFUSED)
    plain = _ASIDE.sub("", sentence) if "(" in sentence or "（" in sentence else sentence
    plain = _OPERATION.sub(lambda words: f" {_SIGNS[words[1]]} {'1' if words[2] else ''}", plain)
    spelled = _SPELLED.sub(lambda words: with_digits(words[0]), plain)
    # A number in words is the answer if it comes first, or if there is none in figures.
    order = (spelled, plain) if announced and _opens_with_formula(spelled) else (plain, spelled)
    for text in dict.fromkeys((*order, sentence)):
        if found := [span for span in spans(text) if not _is_mention(text, span)]:
            return _chosen(text, found, asked, announced)
        if asked.noun and asked.noun in text and _NONE.search(text):
            return "0", bool(asked.owner) and asked.owner in text
    return None


def _is_mention(text: str, span: Span) -> bool:
    """Letters that are talked about, as in "the values of X and Y" or "M and N are equal", are not offered."""
    return (
        len(span.text) == 1
        and span.text.isalpha()
        and bool(
            _MENTIONED_BEFORE.search(text, max(span.start - 24, 0), span.start)
            or _MENTIONED_AFTER.match(text, span.end)
        )
    )


def _opens_with_formula(sentence: str) -> bool:
    return re.match(r"[\s*$]*-?\d", sentence) is not None


def _chosen(text: str, found: list[Span], asked: Asked, announced: bool) -> tuple[str, bool]:
    offers = _listed(text, found, asked.noun)
    stated = [
        s for s in offers if not (_DENIAL.search(text, max(s.start - 40, 0), s.start) or _DISOWNED.match(text, s.end))
    ]
    if not stated:
        raise Noncommittal(DENIED)
    leading = announced and not text[: stated[0].start].strip(" *\"'“:`")
    main = stated[:1] if leading else _in_main_clause(text, stated)
    best = max(reversed(main), key=lambda span: _weight(text, span, asked))
    before = text[max(best.start - 40, 0) : best.start]
    if (_BOUND.search(before) and not _ASKS_BOUND.search(asked.text)) or _OPEN_ENDED.match(text, best.end):
        raise Noncommittal("it gives a bound or a range, not a value")
    if _DOUBT.search(text, 0, stated[-1].start) or text.endswith(("?", "？")):
        raise Noncommittal("it only guesses")
    return best.text, _is_owned(text, best, asked)


def _listed(text: str, found: list[Span], noun: str) -> list[Span]:
    """Joins formulas that are offered together, as in "2 or 3", unless only one counts what was asked for."""
    offers = found[:1]
    for before, span in pairwise(found):
        link = _CONNECTOR.fullmatch(text, before.end, span.start)
        either = link and (link["or"] or link["zh_or"])
        if link and (either or _counts(text, before, noun) == _counts(text, span, noun) or link[0].strip() == "and"):
            joiner = " or " if either else " and " if link["and"] or "且" in link[0] else ", "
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
    """How much a formula looks like the point of its sentence."""
    before = text[max(span.start - 40, 0) : span.start]
    stated = bool(_COPULA.search(before)) or "=" in span.text
    return (
        4 * (before.endswith("**") and "**" in text[span.end : span.end + 30])
        + 3 * _is_owned(text, span, asked)
        + 3 * _counts(text, span, asked.noun)
        + 2 * stated
        - 2 * (not stated and bool(_PREPOSITION.search(before)))
        - (span.text in asked.text)
        - (not any(map(str.isdigit, span.text)))
    )


def _counts(text: str, span: Span, noun: str) -> bool:
    return bool(noun) and noun in " ".join(text[span.end : span.end + 30].split()[:2])


def _is_owned(text: str, span: Span, asked: Asked) -> bool:
    """Whether it reads "her brother has 4 sisters" or "the number of sisters her brother has is 4"."""
    before = text[max(span.start - 100, 0) : span.start]
    if not asked.owner or asked.owner not in before or not _COPULA.search(before[-40:]):
        return False
    between = before.rpartition(asked.owner)[2]
    if "number of" in before and asked.noun in before and len(between) < 30:
        return re.search(r"\b(?:is|be|equals?)\b|[:=]", between) is not None
    someone_else = re.search(r"\b[A-Z]", between) or "," in between[:-12]
    return len(between.split()) <= 5 and not someone_else and _counts(text, span, asked.noun)
