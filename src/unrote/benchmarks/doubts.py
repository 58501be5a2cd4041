"""Telling the user of rows that can be read, but perhaps not as they were meant."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from unrote.benchmarks.cells import Row, typed
from unrote.benchmarks.decimals import Mark, unit_apart
from unrote.benchmarks.options import has_gap

_DECIMAL_COMMA = re.compile(r"[-+−]?(?:\d+,(?!\d{3}$)|\d{1,3}(?:\.\d{3})+,)\d+")
_SPACED = re.compile(r"[-+−]?\d{1,3}(?:\s\d{3})+,\d+")
_TOTAL = re.compile(r"(?i)(?:grand )?total:?|[合总]计：?")
_MISSING = "N/A", "n/a", "NA"
_BRACKETED = re.compile(r"\(\d+(?:\.\d+)?\)")


def noting_doubts(rows: Iterable[tuple[Row, str]], mark: Mark | None, notes: list[str]) -> Iterator[tuple[Row, str]]:
    """Passes each row and its gold on, and then adds one note for each kind of doubt."""
    counts, first = Counter[str](), dict[str, str]()
    for row, gold in rows:
        if doubt := _doubt(row, gold, mark):
            counts[doubt] += 1
            first.setdefault(doubt, row.place.rpartition(", ")[2])
        yield row, gold
    notes += [f"{doubt} Rows like this: {count}, the first at {first[doubt]}." for doubt, count in counts.items()]


def _doubt(row: Row, gold: str, mark: Mark | None) -> str | None:
    number = unit_apart(gold)[0] if "," in gold else gold
    if mark is None and _DECIMAL_COMMA.fullmatch(number):
        return "A gold such as 3,5 was read as two numbers. If it means 3.5, give --decimal comma."
    if _SPACED.fullmatch(number):
        return "A gold such as 1 234,5 was not read as one number. Write it as 1234.5."
    if _BRACKETED.fullmatch(gold):
        return "A gold such as (12) was read as 12. If it is negative, write -12."
    if gold in _MISSING:
        return "A gold such as N/A was read as an answer. If it means that there is none, delete the row."
    if any(_TOTAL.fullmatch(typed(row.cells.get(role)).strip()) for role in ("prompt", "id")):
        return "A row called Total was read as a question. If it is a sum of the others, delete it."
    if has_gap(row):
        return "An empty option was left out, so those after it moved up a letter. Check the gold."
    return None
