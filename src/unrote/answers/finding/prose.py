"""The answer that a sentence commits to. Doubts, bounds, denials and refusals commit to none."""

import re
from dataclasses import dataclass
from itertools import pairwise

from unrote.answers.finding.sentences import Span, spans
from unrote.answers.finding.spoken import in_figures, in_symbols
from unrote.answers.patterns import pattern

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
    r"\b(?:at least|at most|(?:more|less|fewer|greater|smaller|larger) than|up to|between|multiple of|anything but)"
    r"[^\d,.]{0,4}$",
    r"(?:(?:^|\b(?:is|are) )(?:over|under|above|below)|\bexceeds|(?<![^ ])>)[ *]*$",
    r"(?:至少|至多|最少|最多|大于|小于|超过|介于)[^\d，]{0,4}$|(?:[多少高低]于|不[到足]) ?$",
    ignore_case=True,
)
_ASKS_BOUND = pattern(
    r"\b(?:least|most|minim|maxim|smallest|largest|fewest|greatest|up to)", "至[少多]|最[少多大小]", ignore_case=True
)
_OPEN_ENDED = pattern(
    r"(?: \w+)? or (?:more|less|fewer|so)\b",
    r" (?:more|less|fewer) than [a-zA-Z\d]\b",
    r"\s*(?:to|到|至|~)\s*\$?\d",
    r".?(?:以[上下]|或更)|多[个人只名]|的倍数| or something",
)
_DENIAL = pattern(
    r"(?:\b(?:not|never|neither|nor|cannot|rather than|instead of)|n['’]t)(?: (?!but)[a-z]+){0,2}[\s*]*$",
    r"(?:不[是为选]|不等于|并非|而非|不可能[是为]|排除|eliminate (?:option )?)\s*$",
    ignore_case=True,
)
_DISOWNED = pattern(r"[\s*]*(?:is|was|would be) (?:wrong|incorrect|not (?:right|correct|the answer))", "是错|不对|错误")

_ASIDE = pattern(
    r" ?\((?=[^()]*\b(?!sqrt|sin|cos|tan|log|exp|mod)[A-Za-z]{3,}\b)[^()\\$]*\)",
    r"(?<=[a-z]{3})(?<!is)(?<!are) \(\d[\d.]* [a-zA-Z/]+\)",
    r" \(i\.e\.(?:[^()]|\([^()]*\)){1,200}+\)",
    r"（[^（）]*[一-鿿]{2}[^（）]*）",
)
_CONSEQUENCE = pattern(
    r"\b(?:so|then|therefore|thus|hence|(?:which|this|that) means|meaning)\b", "所以|因此|于是|故", ignore_case=True
)
_PREMISE = pattern(
    r"\W*(?:since|because|if|as|given|when|although|while|after|with|based on|regardless)\b.*?,\s",
    r"\W*当.*?时",
    ignore_case=True,
)
_SUBORDINATE = pattern(
    r"\b(?:because|since|whereas|although|though|but|if|when|where|including|excluding|assuming|regardless|given)\b",
    r", (?:which|as|who|the same|just|with|while|i\.e|namely)\b",
    r"; | [-–—] [a-z]{3}",
    "因为|其中|此时|但|，(?:当|还剩|余)",
    ignore_case=True,
)
_CONNECTOR = pattern(
    r"(?: ?[a-z]+)?[\s*]*,? ?\b(?:(?P<and>and)|(?P<or>or)(?: maybe| perhaps| possibly)?)[\s*]*",
    r" ?[一-鿿]?(?:(?P<zh_or>，?或者?是?)|[和与，；且])\s*",
)
_COPULA = pattern(
    r"(?:\b(?:is|are|be|was|were|equals?|equal to|ha(?:s|ve|d)|gets?|gives?|total of|obtain)|[=:：是为得有共值]|等于)"
    r"(?:,? (?:also|exactly|about|approximately|only|just|still|simply|therefore|thus|indeed|the same|those),?)*"
    r"[\s*:]*$",
    ignore_case=True,
)
_PREPOSITION = pattern(
    r"\b(?:in|for|after|of|on|at|with|from|by|per|over|during|the|each|every|all)\s*$",
    ignore_case=True,
)
_MENTIONED_BEFORE = pattern(r"\b(?:values? (?:of|for)|variables?|where|[Ll]et|in terms of) (?:\w and )?$")
_MENTIONED_AFTER = pattern(r"(?: and \w)? (?:are|represents?|denotes?|is (?!the (?:answer|correct)|correct))")
_NONE = pattern(r"\b(?:has|have|are|is) no (?!way|information|effect|bearing|impact)[a-z]", r"(?:not|n't) have any ")
_SUPPOSED = pattern(
    r"^\W*(?:suppose|assume|let me try|let's try|假设|有人认为)",
    r"\b(?:might think|students say)\b.*\d",
    r"\b(?:that|this) is (?:wrong|incorrect)\W*$|这是错的",
    ignore_case=True,
)
_OTHERWISE = pattern(r"\botherwise\b|否则|\d还是\d|with probability")
_DISCARDED = pattern(r"[(（][^()（）]{0,16}(?:舍|reject|extraneous|discard)[^()（）]{0,16}[)）]")
_ALTERNATIVE = pattern(r" ?\((or [^()]{1,40})\)")
_NUMBERING = pattern(r"(?:\b(?:[Ss]tep|[Cc]ase|[Pp]art) |第)$")
_OPENING = pattern(r"[\s*$]*-?\d[\d./]*")
_STANDS_ALONE = pattern(r"[*\s]*(?:[,.;:(，。；（]|$|(?<= )[A-Z][a-z])")
_LEADS_ON = pattern(r"[,;，] ?(?:so|hence|thus|therefore|i\.e\.|所以|因此|故|即)[^=.。]{1,40}(?:=|∈|\\in\b)")
_PARAMETRIC = pattern(r"\d ?[kmnt]\b")
_WORKING = pattern(r"=[^=]{1,60},[^=]{1,20}=|\\cong|≅")
_HOW_MANY_ZH = pattern(r"(?:多少|几)([一-鿿]{1,3})")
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
        if not question.isascii():
            frames += [(noun,) for noun in _HOW_MANY_ZH.findall(question[-2000:])]
        return cls(question, *frames[-1]) if frames else cls(question)


class Noncommittal(Exception):
    """The sentence speaks of the answer, but does not give one."""


def commitment(sentence: str, asked: Asked, *, announced: bool) -> tuple[str, bool] | None:
    """The formula, and whether it is worded as the answer to the question. None if there is no formula."""
    if REFUSAL.search(sentence) and not (announced and _OPENING.match(sentence)):
        raise Noncommittal(REFUSED)
    if _SUPPOSED.search(sentence):
        raise Noncommittal("it only supposes a value")
    plain = sentence
    if "(" in plain or "（" in plain:
        plain = _ASIDE.sub("", _ALTERNATIVE.sub(r" \1", _DISCARDED.sub(" is wrong", plain)))
    plain = in_symbols(plain)
    for text in dict.fromkeys(_readings(plain, sentence, announced)):
        if found := [span for span in spans(text) if not _is_mention(text, span)]:
            return _chosen(text, found, asked, announced)
        if asked.noun and asked.noun in text and _NONE.search(text):
            return "0", bool(asked.owner) and asked.owner in text
    return None


def _readings(plain: str, whole: str, announced: bool) -> tuple[str, ...]:
    """A number in words counts if it stands alone at the start, or if there is none in figures."""
    spelled = in_figures(plain)
    opening = _OPENING.match(spelled) if announced else None
    first = (opening and _STANDS_ALONE.match(spelled, opening.end())) or not any(map(str.isdigit, plain))
    return (spelled, plain, whole) if first else (plain, spelled, whole)


def _is_mention(text: str, span: Span) -> bool:
    """The 2 of "Step 2" is not offered as an answer, and nor are the letters of "the values of X and Y"."""
    start = max(span.start - 24, 0)
    if len(span.text) == 1 and span.text.isalpha():
        return bool(_MENTIONED_BEFORE.search(text, start, span.start) or _MENTIONED_AFTER.match(text, span.end))
    numbering = span.text.isdigit() and _NUMBERING.search(text, start, span.start)
    return bool(numbering) and not text.startswith("象限", span.end)


def _chosen(text: str, found: list[Span], asked: Asked, announced: bool) -> tuple[str, bool]:
    offers = _listed(text, [span for span in found if not _DISOWNED.match(text, span.end)], asked.noun)
    stated = [span for span in offers if not _DENIAL.search(text, max(span.start - 40, 0), span.start)]
    if not stated:
        raise Noncommittal(DENIED)
    leading = stated[0] if announced and not text[: stated[0].start].strip(" *\"'“:`") else None
    if leading and len(stated) > 1 and _is_groundwork(text, leading):
        leading, stated = None, stated[1:]
    main = [leading] if leading and _STANDS_ALONE.match(text, leading.end) else _in_main_clause(text, stated)
    # In English the answer tends to come before its explanation, and in Chinese after the givens.
    best = max(reversed(main), key=lambda span: _weight(text, span, asked) + (span is leading and text.isascii()))
    bounded = _BOUND.search(text, max(best.start - 40, 0), best.start)
    invited = _ASKS_BOUND.search(asked.text) or (not asked.text and bounded and bounded[0][0] in "至最")
    if (bounded and not invited) or _OPEN_ENDED.match(text, best.end):
        raise Noncommittal("it gives a bound or a range, not a value")
    if (
        _DOUBT.search(text, 0, stated[-1].start)
        or text.endswith(("?", "？"))
        or (len(found) > 1 and _OTHERWISE.search(text))
    ):
        raise Noncommittal("it only guesses")
    return best.text, _is_owned(text, best, asked)


def _is_groundwork(text: str, span: Span) -> bool:
    """Whether it only leads up to the answer, as in "a = 2, b = 3, so y = 2 + 3x"."""
    if not _LEADS_ON.match(text, span.end):
        return False
    return bool(_WORKING.search(span.text) or ("mod" in span.text and not _PARAMETRIC.search(text, span.end)))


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
    stated = bool(_COPULA.search(before))
    return (
        4 * (before.endswith("**") and "**" in text[span.end : span.end + 30])
        + 3 * _is_owned(text, span, asked)
        + 3 * _counts(text, span, asked.noun)
        + (2 if stated else "=" in span.text)
        - 2 * (not stated and bool(_PREPOSITION.search(before)))
        - (span.text in asked.text)
        - (not any(map(str.isdigit, span.text)))
    )


def _counts(text: str, span: Span, noun: str) -> bool:
    """Whether the thing asked for comes right after the number, or is its unit."""
    if not noun.isascii():
        return text[span.start : span.end + 6].lstrip("$\\()0123456789./ ").startswith(noun)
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
