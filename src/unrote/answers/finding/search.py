"""Where to look first: a field of its own, then the later of a box and an "Answer:", then the conclusion."""

from itertools import islice

from unrote.answers.finding import boxes
from unrote.answers.finding.blocks import after_reasoning, own_words
from unrote.answers.finding.conclusion import TAIL, conclusion
from unrote.answers.finding.fields import json_answer, tagged
from unrote.answers.finding.found import Found, is_prose, read_formula, withholding
from unrote.answers.finding.markers import Marker, markers
from unrote.answers.finding.prose import DENIED, REFUSAL, REFUSED
from unrote.answers.finding.sentences import sentences
from unrote.answers.patterns import pattern

_MOST_MARKERS = 4
_SHORT_FIELD = 60

_LONE_NUMBER = pattern(r"[\s*]{0,20}(-?[0-9]{1,99}(?:\.[0-9]{1,99})?)[*.]{0,4}\s{0,20}")
_TYPESET_LABEL = pattern(
    r"(\$\$?|\\[(\[])\s{0,9}\\text(?:bf|rm)?\{ ?((?:(?:Final )?[Aa]nswer|答案)[:：]) ?([^{}\n]{0,80})\}"
    r"(?:\\[ ,;]|\\quad|\s){0,9}"
)
"""A label at the start of a formula, which is moved out in front of it."""
_PREAMBLE = pattern(
    r"\W*(?:to (?:find|solve|determine|answer|calculate)|let|first|step|given|the (?:problem|question))\b",
    r"\W*(?:we (?:need|know|can|are|have to)\b|首先|根据题意|设)",
    ignore_case=True,
)
_SECOND_GUESS = pattern(
    r"\W*(?:(?:or|(?:but )?it (?:could|might) (?:also )?be|maybe|perhaps)\b|或者|也可能)\D{0,20}\d", ignore_case=True
)
_AMENDMENT = pattern(
    r"\b(?:[Ww]ait|[Oo]ops|[Aa]ctually|[Ss]orry|mistake)\b.{0,100}?"
    r"(?:[Ii]t should be|correct (?:value|result|total|number) is)",
    r"(?:等等|不对|抱歉|算错).{0,40}?应该?[是为]",
)
_QUOTING = pattern(r"(?m)^ {0,3}>[> ]{0,8}(?: |$|(?=\*\*))")
"""Markdown's mark of a quotation. Anywhere else, `>` makes a bound of the number after it."""
_PREVIOUS = pattern(r"(?:[Aa]nswer(?::| is)|答案[:：是为]|####) *(-?[\d.]*\d)[.。]?[\s#*]*(?:[Tt]he )?[Aa]?$")


def find_answer(response: str, question: str) -> Found:
    spoken = after_reasoning(response)
    if spoken is None:
        return withholding("", "its reasoning never ends")
    body = own_words(spoken, question)
    if ">" in body:
        body = _QUOTING.sub("", body)
    if "\\text" in body and ("nswer" in body or "答案" in body):
        body = _TYPESET_LABEL.sub(r"\2 \1\3", body)
    field = tagged(body) if "<" in body and ("r>" in body or "|>" in body) else None
    if field is None and ('"' in body or ("'" in body and "{'" in body)):
        field = json_answer(body)
    if field is None:
        found = _announced(body, question) or conclusion(body, question)
    else:
        found, body = _in_field(field, question), field
    found.body = body
    return found


def _in_field(field: str, question: str) -> Found:
    if ("box" in field or "nswer" in field or "答" in field) and (found := _announced(field, question)):
        return found
    if len(field) < _SHORT_FIELD and ". " not in field[3:]:
        return Found(field.strip(), question)
    if len(field) <= TAIL and not is_prose(field) and (reading := read_formula(field)).node:
        return Found(field, known=reading)
    return _stated(field[:TAIL], question)


def _announced(text: str, question: str) -> Found | None:
    box = boxes.box_before(text, len(text)) if "\\" in text else None
    if box is None:
        return _marked(text, question, after=0)
    if len(text) - box.end > 16 and (later := _marked(text, question, box.end) or _amended(text, question, box.end)):
        return later
    if boxes.is_denied(text, box):
        return withholding(box.content, DENIED)
    return Found(boxes.with_companions(text, box).strip(), question, after=text[box.end : box.end + 40])


def _marked(text: str, question: str, after: int) -> Found | None:
    """What the last marker announces. After a box, only a firm or corrected one that gives a formula counts."""
    vague = None
    for marker in islice(markers(text, after), _MOST_MARKERS):
        if after and not (marker.firm or boxes.CORRECTION.search(text, max(after, marker.start - 400), marker.start)):
            continue
        if number := _LONE_NUMBER.fullmatch(text, marker.end):
            found = Found(number[1])
        else:
            found = _amended(text, question, marker.end) or _stated(text[marker.end : marker.end + TAIL], question)
        if number or found.reading.node or (found.reading.formula and not after):
            return withholding("", "it lists several guesses") if _follows_another(text, marker, found) else found
        if found.statement and not after:
            if found.withheld or marker.firm:
                return found
            vague = vague or found
    return vague if vague and len(vague.statement.split()) <= 3 else None


def _amended(text: str, question: str, after: int) -> Found | None:
    """The value in "Wait, that is wrong. It should be 15", where that follows an answer."""
    amendment = _AMENDMENT.search(text, after, after + 400)
    found = amendment and _stated(text[amendment.end() : amendment.end() + TAIL], question)
    return found if found and found.reading.node else None


def _follows_another(text: str, marker: Marker, found: Found) -> bool:
    """Whether another answer stands right before it, with no word of correction between them."""
    before = text[max(marker.start - 40, 0) : marker.start]
    if "nswer" not in before and "答" not in before and "####" not in before:
        return False
    previous = _PREVIOUS.search(before)
    return previous is not None and previous[1] != found.reading.formula


def _stated(text: str, question: str) -> Found:
    """The answer that a text opens with, or if it opens with working, the one that it comes to."""
    first, second, *_ = *islice(sentences(text), 2), "", ""
    if second and _PREAMBLE.match(first):
        return conclusion(text, question)
    found = Found(first, question)
    if second and found.reading.formula and _SECOND_GUESS.match(second):
        return withholding(first, "it only guesses")
    if second and len(first.split()) > 5 and REFUSAL.search(second):
        return withholding(first, REFUSED)
    if second and not found.reading.formula and not found.withheld and len(first.split()) > 5:
        later = conclusion(text, question)
        return later if later.reading.formula else found
    return found
