"""Finding the answer that a response commits to. Nothing here sees the gold."""

import re
from dataclasses import dataclass
from itertools import islice

from unrote.answers.finding import boxes
from unrote.answers.finding.blocks import after_reasoning, own_words
from unrote.answers.finding.fields import json_answer, tagged
from unrote.answers.finding.markers import Marker, markers
from unrote.answers.finding.prose import Asked, Noncommittal, commitment
from unrote.answers.finding.sentences import sentences
from unrote.answers.reading.cursor import LONGEST
from unrote.answers.reading.parser import parse
from unrote.answers.reading.spelling import TEXT, respell
from unrote.answers.reading.tree import Node, TooHard, Unreadable

_TAIL = 2500
"""Characters of prose that are read for a conclusion."""
_MOST_SENTENCES = 12
_MOST_MARKERS = 4

_LONE_NUMBER = re.compile(r"[\s*]*(-?[0-9]{1,99}(?:\.[0-9]{1,99})?)[*.]*\s*")
_PROSE = re.compile(r"(?<![\\A-Za-z{])[A-Za-z']{3,} [a-z]{2,} [a-z]{2,}\b")
_PREAMBLE = re.compile(
    r"(?i)\W*(?:to (?:find|solve|determine|answer|calculate)|let|first|we (?:need|know|can|are|have to)|given|step|the (?:problem|question))\b|首先|根据题意|设"
)
_CONCLUDES = re.compile(
    r"(?i)\b(?:so|therefore|thus|hence|in total|in conclusion|finally|altogether)\b|所以|因此|综上|故|一共"
)
_AFTERTHOUGHT = re.compile(
    r"(?i)\W*(?:check|verif|note|confidence|to (?:check|verify)|double.check|p\.s)|检验|验[算证]|置信度"
)
_SECOND_GUESS = re.compile(r"(?i)\W*(?:or|(?:but )?it (?:could|might) (?:also )?be|maybe|perhaps)\b|或者|也可能")
_WRAPPING = re.compile(r"^[\s*_\"“`#>:]+|[\s*_\"”`]+$|</?(?:output|answer|b|strong|p)>|<\|\w+\|>|</s>")


@dataclass(slots=True)
class Found:
    statement: str
    """The passage in which the response gives its answer."""
    formula: str | None = None
    node: Node | None = None
    """The formula, parsed."""
    problem: str = "it states no answer"
    """Why there is no node."""
    body: str = ""
    """The response without its reasoning."""
    too_hard: bool = False
    withheld: bool = False
    """It doubts, denies or refuses, so its words are no answer either."""


def find_answer(response: str, question: str) -> Found:
    spoken = after_reasoning(response)
    if spoken is None:
        return Found("", problem="its reasoning never ends", withheld=True)
    body = own_words(spoken, question)
    field = tagged(body) if "<" in body else None
    if field is None and ('"' in body or "':" in body):
        field = json_answer(body)
    if field is None:
        found = _announced(body, question) or _concluded(body, question)
    elif len(field) < 16 or not (found := _announced(field, question)):  # type: ignore[assignment]
        found = _stated(field, question, whole=True)
    found.body = body if field is None else field
    return found


def _announced(text: str, question: str) -> Found | None:
    """The later of the last box and the last "Answer:"."""
    box = boxes.box_before(text, len(text)) if "box" in text else None
    vague = None
    if box is None or len(text) - box.end > 8:
        announcements = markers(text, box.end if box else 0)
        for marker in islice(announcements, _MOST_MARKERS):
            if (
                box
                and not marker.firm
                and not boxes.CORRECTION.search(text, max(box.end, marker.start - 400), marker.start)
            ):
                continue
            found = _stated(text[marker.end : marker.end + _TAIL], question)
            if found.formula and marker.start > 8 and _is_one_of_many(text, marker, found):
                return Found(found.statement, problem="it lists several guesses", withheld=True)
            if found.formula or (found.statement and (found.withheld or marker.firm) and not box):
                return found
            vague = vague or (found if found.statement else None)
    if box is None:
        return vague if vague and len(vague.statement.split()) <= 3 else None
    if boxes.is_denied(text, box):
        return Found(box.content, problem="it only says what the answer is not", withheld=True)
    return read_statement(boxes.with_companions(text, box), question)


_PREVIOUS = re.compile(r"(?:[Aa]nswer(?::| is)|答案[:：是为]|####) *(\S{1,12}?)[.。]?[\s#*]*(?:[Tt]he )?[Aa]?$")


def _is_one_of_many(text: str, marker: Marker, found: Found) -> bool:
    """Whether another answer stands right before it, with no word of correction between them."""
    before = text[max(marker.start - 40, 0) : marker.start]
    if "nswer" not in before and "答" not in before and "####" not in before:
        return False
    previous = _PREVIOUS.search(before)
    return bool(previous and _LONE_NUMBER.fullmatch(previous[1]) and previous[1].strip("*") != found.formula)


def _stated(text: str, question: str, *, whole: bool = False) -> Found:
    """The answer that a text opens with, or if it opens with working, the one it comes to."""
    if number := _LONE_NUMBER.fullmatch(text):
        return Found(number[1], number[1], parse(number[1]))
    if whole and not _PROSE.search(text) and (found := _formula(_WRAPPING.sub("", text))).node:
        return found
    parts = list(islice(sentences(text), 2))
    if not parts:
        return Found("")
    if len(parts) > 1 and _PREAMBLE.match(parts[0]):
        return _concluded(text, question)
    found = read_statement(parts[0], question)
    if len(parts) == 1:
        return found
    if found.formula and _SECOND_GUESS.match(parts[1]) and any(map(str.isdigit, parts[1])):
        return Found(found.statement, problem="it only guesses", withheld=True)
    if not found.formula and not found.withheld and len(parts[0].split()) > 5:
        later = _concluded(text, question)
        return later if later.formula else found
    return found


def read_statement(statement: str, question: str = "") -> Found:
    """A formula as it stands, or else the formula in a sentence."""
    if number := _LONE_NUMBER.fullmatch(statement):
        return Found(number[1], number[1], parse(number[1]))
    statement = (
        _WRAPPING.sub("", statement) if statement.count("**") < 2 or not _PROSE.search(statement) else statement.strip()
    )
    found = _formula(statement)
    if found.node or found.too_hard:
        return found
    words = respell(statement).replace(TEXT, "") if "\\text" in statement or "\\mbox" in statement else statement
    if not re.search(r"(?<![\\A-Za-z{])[A-Za-z]{2}|[一-鿿]", words) or statement.startswith("{"):
        return found
    inner = _in_sentence(words, Asked.of(question), announced=True)[0]
    inner.statement = statement
    return inner


def _formula(text: str) -> Found:
    shown = text.strip().rstrip(".。").strip() if not text.endswith("..") else text
    try:
        return Found(text, shown, parse(shown))
    except Unreadable as error:
        return Found(text, shown or None, problem=f"its answer cannot be read ({error})")
    except TooHard as error:
        return Found(text, shown[:80], problem=str(error), too_hard=True)


def _in_sentence(sentence: str, asked: Asked, *, announced: bool) -> tuple[Found, bool]:
    try:
        committed = commitment(sentence[:LONGEST], asked, announced=announced)
    except Noncommittal as reason:
        return Found(sentence, problem=str(reason), withheld=True), False
    if committed is None:
        return Found(sentence), False
    found = _formula(committed[0])
    found.statement = sentence
    return found, committed[1]


def _concluded(text: str, question: str) -> Found:
    """Where nothing is announced: a bare answer, or else the sentence that draws the conclusion."""
    if len(text) <= LONGEST and not _PROSE.search(text) and (bare := _formula(_WRAPPING.sub("", text))).node:
        return bare
    tail = list(sentences(text[-_TAIL:]))
    if len(text) > _TAIL:
        tail = tail[1:]
    if not tail:
        return Found("")
    asked, candidates = Asked.of(question), []
    own = [s for s in tail if len(s) < 20 or s.rstrip(".。") not in question][-_MOST_SENTENCES:]
    for back, sentence in enumerate(reversed(own)):
        if (
            sentence.endswith(("?", "？"))
            and back == 0
            and not re.search(r"(?i)\b(?:you|else|help)\b|[你您]", sentence)
        ):
            return Found(sentence, problem="it ends with a question", withheld=True)
        if (
            _AFTERTHOUGHT.match(sentence)
            or sentence.endswith(("?", "？"))
            or (back > 3 and asked.owner not in sentence)
        ):
            continue
        if back > 3 and not asked.owner:
            break
        found, owned = _in_sentence(sentence, asked, announced=False)
        concludes = bool(_CONCLUDES.search(sentence))
        if (found.node and owned) or (found.withheld and (concludes or "cannot" in found.problem or not candidates)):
            return candidates[0][1] if candidates and candidates[0][0] and found.withheld else found
        if found.node and back <= 3:
            if concludes and not asked.owner:
                return (
                    found
                    if not candidates or candidates[0][2] > 0 or not _is_stated(candidates[0][1])
                    else candidates[0][1]
                )
            candidates.append((concludes, found, back))
    if len(text) <= _TAIL and len(tail) > 1 and (opening := _formula(_WRAPPING.sub("", tail[0]))).node:
        if "=" not in tail[0] and _PROSE.search(tail[1]) and not tail[0].endswith("."):
            return opening
    best = max(candidates, key=lambda candidate: candidate[0], default=None)
    return best[1] if best and (best[0] or best[2] < 2) else Found(own[-1] if own else "")


def _is_stated(found: Found) -> bool:
    return bool(re.search(r"\b(?:is|are|has|have)\b|[=是为有]", found.statement))
