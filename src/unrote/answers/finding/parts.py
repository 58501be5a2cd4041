"""The answers to a question of several parts, where the response gives each in a place of its own."""

from collections.abc import Iterator

from unrote.answers.finding.boxes import every_box
from unrote.answers.finding.conclusion import TAIL
from unrote.answers.finding.found import Found, read_formula
from unrote.answers.finding.search import find_answer
from unrote.answers.finding.sentences import spans
from unrote.answers.patterns import pattern
from unrote.answers.reading.cursor import LONGEST
from unrote.answers.reading.spelling import unmarked
from unrote.answers.reading.tree import Group, Node

_NUMBERED = pattern(r"(?:^|(?<=[\n；;。：:*])) ?[（(][1-9a-d][)）]")
_CLAUSE = pattern(r"[，；]|,? and (?=the )|[,;] (?=the )")
_APART = pattern(
    r"\b(?:or|not|no|never|nor|if|unless|but|than|instead|wrong|incorrect|otherwise|maybe|perhaps|possibly)\b|n['’]t",
    "[或不非否错若]|如果|可能|也许",
    ignore_case=True,
)
_MOST_FORMULAS = 8


def formulas(found: Found) -> list[Node]:
    """Every formula of a statement that asserts them all, such as "the curvature is κ = 1, with τ = 2"."""
    statement = found.statement
    if found.reading.withheld or "=" not in statement or len(statement) > LONGEST or _APART.search(statement):
        return []
    pieces = spans(unmarked(statement) if "\\text" in statement else statement)
    nodes = [read_formula(piece.text).node for piece in pieces] if len(pieces) <= _MOST_FORMULAS else []
    listed = (node.args if isinstance(node, Group) and node.kind == "," else (node,) for node in nodes if node)
    return [item for items in listed for item in items] if all(nodes) else []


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
