"""Deciding what the comma means in a gold such as 3,5."""

import re
from collections.abc import Iterator
from typing import Literal

from unrote.answers.reading.spelling import unmangled
from unrote.benchmarks.cells import Row
from unrote.benchmarks.tables import Table
from unrote.core.errors import UnroteError

Mark = Literal["point", "comma"]

_WITH_COMMA = re.compile(r"[-+−]?(?:\d+|\d{1,3}(?:\.\d{3})+),\d+(?:[eE][-+]?\d+)?\s*[%€]?")
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}(?:\.\d{3})+")
_EITHER = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")


def with_golds(table: Table, mark: Mark | None, notes: list[str]) -> Iterator[tuple[Row, str]]:
    """Each row, and its gold with a decimal point. A file with semicolons comes from a decimal-comma locale."""
    if mark not in (None, "point", "comma"):
        raise UnroteError(f"--decimal is 'point' or 'comma', not '{mark}'.")
    if mark is None and table.delimiter == ";":
        mark = _mark(table, notes)
    for row in table:
        gold = _gold(row)
        if mark == "comma" and (_WITH_COMMA.fullmatch(gold) or _GROUPED.fullmatch(gold)):
            gold = gold.replace(".", "").replace(",", ".")
        yield row, gold


def _gold(row: Row) -> str:
    return unmangled(row.text("gold")).strip()


def _mark(table: Table, notes: list[str]) -> Mark:
    if (example := next((row for row in table if _WITH_COMMA.fullmatch(_gold(row))), None)) is None:
        return "point"
    points = any(re.fullmatch(r"-?\d*\.\d+", gold) and not _GROUPED.fullmatch(gold) for gold in map(_gold, table))
    if points or all(_EITHER.fullmatch(gold) for gold in map(_gold, table) if _WITH_COMMA.fullmatch(gold)):
        raise UnroteError(
            f"{example.place}: the comma in the gold {_gold(example)} may or may not be a decimal mark. "
            "Say which with --decimal comma or --decimal point."
        )
    notes.append(f"The gold {_gold(example)} and others like it were read with a decimal comma (see --decimal).")
    return "comma"
