"""The answers to a question of several parts, where the response gives each in a place of its own."""

from collections.abc import Iterator

from unrote.answers.finding.boxes import every_box
from unrote.answers.finding.conclusion import TAIL
from unrote.answers.finding.found import Found
from unrote.answers.finding.search import find_answer
from unrote.answers.patterns import pattern

_NUMBERED = pattern(r"(?:^|(?<=[\n；;。：:*])) ?[（(][1-9a-d][)）]")
_CLAUSE = pattern(r"[，；]|,? and (?=the )|[,;] (?=the )")


def in_parts(found: Found, count: int) -> Iterator[str]:
    """Each way of reading exactly `count` answers as a list: by boxes, by numbered parts, or by clauses."""
    if len(boxes := every_box(found.body)) == count:
        yield ", ".join(boxes)
    if boxes or found.withheld:
        return
    for passages in (_NUMBERED.split(found.body[-TAIL:])[1:][-count:], _CLAUSE.split(found.statement[:TAIL])):
        if len(passages) == count <= 6:
            readings = [find_answer(passage.strip(" \n;；"), "").reading for passage in passages]
            if all(reading.node for reading in readings):
                yield ", ".join(reading.formula or "" for reading in readings)
