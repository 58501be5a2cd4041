"""Deciding what the comma means in a gold such as 3,5."""

import re
from typing import Literal

from unrote.answers.reading.spelling import unmangled
from unrote.benchmarks.tables import Table
from unrote.core.errors import UnroteError

Mark = Literal["point", "comma"]

_WITH_COMMA = re.compile(r"[-+−]?(?:\d+|\d{1,3}(?:\.\d{3})+),\d+(?:[eE][-+]?\d+)?\s*[%€]?")
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}(?:\.\d{3})+")
_EITHER = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")


def golds(table: Table, mark: Mark | None, notes: list[str]) -> list[str]:
    """The gold column, with decimal points. A file with semicolons comes from a decimal-comma locale."""
    if mark not in (None, "point", "comma"):
        raise UnroteError(f"--decimal is 'point' or 'comma', not '{mark}'.")
    cells = [unmangled(row.text("gold")).strip() for row in table.rows]
    commas = [index for index, cell in enumerate(cells) if _WITH_COMMA.fullmatch(cell)]
    if mark is None and table.delimiter == ";" and commas:
        place, example = table.rows[commas[0]].place, cells[commas[0]]
        points = any(re.fullmatch(r"-?\d*\.\d+", cell) and not _GROUPED.fullmatch(cell) for cell in cells)
        if points or all(_EITHER.fullmatch(cells[index]) for index in commas):
            raise UnroteError(
                f"{place}: the comma in the gold {example} may or may not be a decimal mark. "
                "Say which with --decimal comma or --decimal point."
            )
        mark = "comma"
        notes.append(f"The gold {example} and others like it were read with a decimal comma (see --decimal).")
    if mark != "comma":
        return cells
    return [
        cell.replace(".", "").replace(",", ".") if _WITH_COMMA.fullmatch(cell) or _GROUPED.fullmatch(cell) else cell
        for cell in cells
    ]
