"""Deciding what the comma means in a number such as 3,5."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from math import isnan
from typing import Literal, NamedTuple

from unrote.answers.reading.spelling import respell, unmangled
from unrote.answers.reading.units import read_unit
from unrote.benchmarks.cells import Row
from unrote.benchmarks.tables import Table
from unrote.core.errors import UnroteError

Mark = Literal["point", "comma"]

_WITH_COMMA = re.compile(r"[-+−]?(?:\d+|\d{1,3}(?:\.\d{3})+),\d+(?:[eE][-+]?\d+)?\s*[%€]?")
_WITH_POINT = re.compile(r"-?\d*\.\d+")
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}(?:\.\d{3})+")
_EITHER = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")
_LEADING = re.compile(r"[-+−－]?(?:\d{1,3}(?:[ \xa0\u2009\u202f]\d{3})+(?!\d))?[\d.,．]*(?:[eE][-+]?\d+)?")
_AMOUNT_END = re.compile(r"[\d}](?=\s*[^\d\s.,])")
_LONGEST_AMOUNT = 60


class _Cell(NamedTuple):
    row: Row
    number: str
    """The part in which a comma may be a decimal mark. A cell that is stored as a number has none."""
    rest: str


def with_golds(table: Table, mark: Mark | None, notes: list[str]) -> Iterator[tuple[Row, str]]:
    """Each row, and its gold with a decimal point. A file with semicolons comes from a decimal-comma locale."""

    def cell(row: Row) -> _Cell:
        text = _text(row, "gold")
        return _Cell(row, "", text) if isinstance(row.cells.get("gold"), float) else _Cell(row, *unit_apart(text))

    return _with_points(table, cell, "gold", mark, notes)


def unit_apart(gold: str) -> tuple[str, str]:
    """`3,5 km` is `3,5` and ` km`. The second is empty unless the gold ends in a known unit."""
    for end in _AMOUNT_END.finditer(gold) if len(gold) < _LONGEST_AMOUNT else ():
        if read_unit(respell(gold[end.end() :].strip())):
            return gold[: end.end()], gold[end.end() :]
    return gold, ""


def with_amounts(table: Table, role: str, mark: Mark | None, notes: list[str]) -> Iterator[tuple[Row, str]]:
    """The same for a column of numbers that may have units. Their digits and signs become ASCII, without spaces."""

    def cell(row: Row) -> _Cell:
        if isinstance(value := row.cells.get(role), float):
            return _Cell(row, "", "" if isnan(value) else repr(value))
        text = _text(row, role)
        end = found.end() if (found := _LEADING.match(text)) else 0
        return _Cell(row, unicodedata.normalize("NFKC", text[:end]).replace("−", "-").replace(" ", ""), text[end:])

    return _with_points(table, cell, "number", mark, notes)


def _with_points(
    table: Table, cell: Callable[[Row], _Cell], name: str, mark: Mark | None, notes: list[str]
) -> Iterator[tuple[Row, str]]:
    if mark not in (None, "point", "comma"):
        raise UnroteError(f"--decimal is 'point' or 'comma', not '{mark}'.")
    if mark == "comma" or (mark is None and table.delimiter == ";"):
        mark = _mark(map(cell, table), name, mark, notes)
    for row, number, rest in map(cell, table):
        if mark == "comma" and (_WITH_COMMA.fullmatch(number) or _GROUPED.fullmatch(number)):
            number = number.replace(".", "").replace(",", ".")
        yield row, number + rest


def _text(row: Row, role: str) -> str:
    return unmangled(row.text(role)).strip()


def _mark(cells: Iterator[_Cell], name: str, given: Mark | None, notes: list[str]) -> Mark:
    """One flag serves every file of a command, so it yields to a column that plainly has points and no commas."""
    example, points, ambiguous = None, False, True
    for cell in cells:
        points |= bool(_WITH_POINT.fullmatch(cell.number) and not _GROUPED.fullmatch(cell.number))
        if _WITH_COMMA.fullmatch(cell.number):
            example, ambiguous = example or cell, ambiguous and bool(_EITHER.fullmatch(cell.number))
    if example is None:
        return "comma" if given and not points else "point"
    if given:
        return given
    if points or ambiguous:
        raise UnroteError(
            f"{example.row.place}: the comma in the {name} {example.number} may or may not be a decimal mark. "
            "Say which with --decimal comma or --decimal point."
        )
    notes.append(f"The {name} {example.number} and others like it were read with a decimal comma (see --decimal).")
    return "comma"
