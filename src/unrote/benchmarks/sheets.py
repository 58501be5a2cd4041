"""The records under a header, in CSV, TSV or xlsx."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from pathlib import Path
from typing import IO, Any

from unrote.benchmarks.cells import Record, typed
from unrote.benchmarks.columns import Columns
from unrote.benchmarks.text import Text
from unrote.core.errors import UnroteError

_HEADER_WITHIN = 30
_DELIMITERS = ",\t;|"
_LONGEST_CELL = 2**30
_UNNAMED = "Unnamed: 0"
"""What pandas calls a first column that has no name."""

_EXPORTED = {"problem_id", "base_id"}
_AS_TEXT = re.compile(r"'(?:\s*[=+\-@]|[\t\r])")
_LITERAL = re.compile(r'"[^"]*"|\\.')


def delimiter_of(path: Path, text: Text, columns: Columns) -> str:
    def fit(delimiter: str) -> tuple[int, int]:
        top = [cells for _, cells in islice(_lines(path, text, delimiter, strict=False), _HEADER_WITHIN)]
        return max(((len(columns.find(cells)), len(cells)) for cells in top), default=(0, 0))

    return max(_DELIMITERS, key=fit)


def delimited_records(path: Path, text: Text, delimiter: str, columns: Columns) -> Iterator[Record]:
    """An export keeps a cell such as -1/2 from being a formula with an apostrophe, which is no part of it."""
    escaped: Iterable[str] | None = None
    for place, record in _under_header(path, "line", _lines(path, text, delimiter, strict=True), columns):
        if escaped is None:
            # In other files a question may well start with a quoted suffix, but a gold does not.
            escaped = list(record) if record.keys() >= _EXPORTED else [columns.find(record).get("gold", "")]
        for name in escaped:
            if _AS_TEXT.match(record.get(name, "")):
                record[name] = record[name][1:]
        yield place, record


def workbook_records(path: Path, file: IO[bytes], columns: Columns) -> Iterator[Record]:
    """The rows of every sheet that has the columns."""
    from openpyxl import load_workbook

    try:
        sheets = load_workbook(file, read_only=True, data_only=True).worksheets
        fitting = [s for s in sheets if any(not columns.missing(row) for row in islice(_rows(s), _HEADER_WITHIN))]
        for sheet in fitting or sheets[:1]:
            yield from _under_header(
                path, f"sheet {sheet.title}, row", enumerate(_rows(sheet), 1), columns, padded=True
            )
    except UnroteError:
        raise
    except Exception as error:  # openpyxl raises a dozen kinds, depending on where the damage is
        raise UnroteError(f"{path} is not a readable xlsx workbook ({error}).") from None


def _lines(path: Path, text: Text, delimiter: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(_LONGEST_CELL)
    reader = csv.reader(text.lines(), delimiter=delimiter, strict=strict, skipinitialspace=delimiter != "\t")
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        if "end of data" in str(error):
            raise UnroteError(f"{path}, line {number}: a quotation mark is never closed.") from None
        yield from ((n, cells) for n, cells in _lines(path, text, delimiter, strict=False) if n >= number)


def _rows(sheet: Any) -> Iterator[list[object]]:
    sheet.reset_dimensions()
    return ([_shown(cell) for cell in row] for row in sheet.iter_rows())


def _shown(cell: Any) -> object:
    if isinstance(cell.value, int | float) and "%" in (cell.number_format or ""):
        # A per cent sign in quotation marks, or after a backslash, is only printed.
        factor = 100 if "%" in _LITERAL.sub("", cell.number_format) else 1
        return f"{typed(float(f'{cell.value * factor:.15g}'))}%"
    return cell.value


def _under_header(
    path: Path, unit: str, lines: Iterable[tuple[int, Sequence[Any]]], columns: Columns, *, padded: bool = False
) -> Iterator[Record]:
    """Skips any title above the header, empty rows, and the header where it comes again.

    A workbook does not store the empty cells at the end of a row, so its rows are `padded`.
    """
    filled = ((number, cells) for number, cells in lines if _is_filled(cells))
    if not (top := list(islice(filled, _HEADER_WITHIN))):
        return
    start, header = max(top, key=lambda line: (-len(columns.missing(line[1])), len(columns.find(line[1]))))
    columns.require(path, header)
    names = [str(name) for name in header]
    if not header[0] and _UNNAMED not in names:
        names[0] = _UNNAMED
    for name in columns.find(header).values():
        if names.count(name) > 1:
            raise UnroteError(f"{path} has two columns called '{name}'. Rename one.")
    for number, cells in chain((line for line in top if line[0] > start), filled):
        if len(cells) > len(names) and _is_filled(cells[len(names) :]):
            raise UnroteError(
                f"{path}, {unit} {number}: {len(cells)} cells under a header of {len(names)}. "
                "Put quotation marks around text that contains the separator."
            )
        if cells != header:
            yield f"{unit} {number}", dict(zip(names, chain(cells, repeat(None)) if padded else cells, strict=False))


def _is_filled(cells: Sequence[Any]) -> bool:
    return any(typed(cell).strip() for cell in cells)
