"""The answer that a response commits to, and whether two agree, with no gold to go by."""

from functools import lru_cache

from unrote.answers.checker import verify
from unrote.answers.claims import NO, YES
from unrote.answers.comparing.words import is_long, yes_or_no
from unrote.answers.finding.blocks import after_reasoning, uncoloured
from unrote.answers.finding.boxes import box_before
from unrote.answers.finding.direction import Form, find_direction
from unrote.answers.finding.markers import markers
from unrote.answers.finding.search import find_answer
from unrote.answers.gold import is_document

_WORDS = 60
"""Characters. A longer passage with no formula is the end of an explanation, and no answer."""


def answer_in(response: str, question: str, form: Form | None = None) -> str | None:
    """With a `form`, the question is one of yes or no, and only that counts."""
    if form:
        says = find_direction(response, question, form).says
        return None if says is None else YES if says else NO
    found = find_answer(response, question)
    if found.reading.node:
        return found.reading.formula
    said = found.statement.strip()
    if found.reading.withheld or not said:
        return None
    is_stated = said == found.body.strip() or announces(found.body)
    return yes_or_no(said) or (said if is_stated and len(said) <= _WORDS and not is_long(said) else None)


def announces(response: str) -> bool:
    """Whether it has a box, or words such as "Answer:" with something after them."""
    text = uncoloured(after_reasoning(response) or "").rstrip()
    return bool(box_before(text, len(text))) or any(each.firm and each.end < len(text) for each in markers(text, 0))


@lru_cache(maxsize=4096)
def agree(one: str, other: str, question: str) -> bool:
    """Each must pass with the other as its gold, since the checker allows an answer more than it allows a gold."""
    return one == other or all(
        not is_document(gold) and verify(gold, f"\\boxed{{{answer}}}", question).correct
        for gold, answer in ((one, other), (other, one))
    )
