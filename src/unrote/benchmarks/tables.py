"""Tables as people save them: JSON, JSON Lines, CSV, TSV, xlsx or Parquet, with their own column names."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

from unrote.benchmarks.text import LARGEST_FILE, read_bytes, read_text
from unrote.core.errors import UnroteError

_HEADER_WITHIN = 30
_DELIMITERS = ",\t;|"

_Located = tuple[str, dict[str, Any]]


@dataclass(frozen=True)
class Columns:
    """What a reader wants: for each role, the names that its column goes by, the likeliest first."""

    names: Mapping[str, Sequence[str]]
    required: Sequence[str]
    chosen: Mapping[str, str] = field(default_factory=dict)
    """Names given by the user, which must exist."""

    def find(self, header: Iterable[object]) -> dict[str, str]:
        present = {_simplified(name): str(name) for name in reversed(list(header)) if name is not None}
        found = {role: present[key] for role, name in self.chosen.items() if (key := _simplified(name)) in present}
        for role, names in self.names.items():
            free = (present[key] for key in map(_simplified, names) if key in present)
            if role not in self.chosen and (name := next((n for n in free if n not in found.values()), None)):
                found[role] = name
        return found

    def missing(self, header: Iterable[object]) -> list[str]:
        found = self.find(header)
        return [role for role in dict.fromkeys((*self.required, *self.chosen)) if role not in found]


@dataclass(frozen=True)
class Row:
    place: str
    """The file and line, for messages."""
    cells: Mapping[str, Any]
    """By role."""

    def text(self, role: str) -> str:
        """The cell as a person would type it: 7.0 is "7", and an empty cell is ""."""
        value = self.cells.get(role)
        if isinstance(value, date | time):
            raise UnroteError(
                f"{self.place}: the {role} is a date or time ({value}), which is what a spreadsheet makes of "
                "1/2 or 3:4. Format the column as text and type it again."
            )
        return _typed(value).replace("\r\n", "\n")


@dataclass(frozen=True)
class Table:
    columns: dict[str, str]
    """The name of the column found for each role."""
    rows: list[Row]
    delimiter: str | None = None


def read_table(path: Path, columns: Columns) -> Table:
    delimiter = None
    kind = path.suffix.lower()
    if kind in (".xlsx", ".xlsm"):
        records = _workbook(path, columns)
    elif kind == ".parquet":
        records = _parquet(path)
    elif kind in (".xls", ".ods", ".numbers", ".gz", ".zip"):
        raise UnroteError(f"{path}: {kind} files are not read. Save it as xlsx, CSV or JSON Lines.")
    elif (text := read_text(path)).lstrip()[:1] in ("[", "{") and kind not in (".csv", ".tsv"):
        records = list(_json(path, text))
    elif kind in (".json", ".jsonl", ".ndjson") and text.strip():
        raise UnroteError(f"{path}, line 1: this is not JSON. It starts with {text.lstrip()[:30]!r}.")
    else:
        records, delimiter = _delimited(path, text, columns)
    if not records:
        raise UnroteError(f"{path} has no rows.")
    header = list(dict.fromkeys(name for _, record in records for name in record))
    if columns.missing(header):
        raise _no_column(path, columns, header)
    found = columns.find(header)
    rows = [
        Row(f"{path}, {place}", {role: record[name] for role, name in found.items() if name in record})
        for place, record in records
    ]
    return Table(found, rows, delimiter)


def _no_column(path: Path, columns: Columns, header: Sequence[object]) -> UnroteError:
    role = columns.missing(header)[0]
    names = ", ".join(str(name)[:30] for name in header[:20] if name is not None)
    if role in columns.chosen:
        return UnroteError(f"{path} has no column '{columns.chosen[role]}'. Its columns are: {names}.")
    return UnroteError(
        f"{path} has no column for the {role}. Its columns are: {names}. "
        f"Call one '{columns.names[role][0]}', or say which it is with --column {role}=NAME."
    )


def _simplified(name: object) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", str(name))).casefold()


def _typed(value: object) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, float):
        # Fifteen digits are what a spreadsheet shows, and drop the noise in 0.1 + 0.2.
        return str(int(value)) if value.is_integer() else f"{Decimal(f'{value:.15g}'):f}"
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return ", ".join(map(_typed, value))
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else str(value)


def _json(path: Path, text: str) -> Iterator[_Located]:
    """One document or many, each a record, a list of records, or an object that holds such a list."""
    decoder, gap = json.JSONDecoder(strict=False), re.compile(r"[\s,]*")
    start, line, end = 0, 1, 0
    while (space := gap.match(text, end)) and space.end() < len(text):
        line += text.count("\n", start, space.end())
        start = space.end()
        try:
            document, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise UnroteError(f"{path}, line {error.lineno}: this is not valid JSON ({error.msg}).") from None
        except (RecursionError, ValueError):
            raise UnroteError(f"{path}, line {line}: the JSON is too deep, or a number too long.") from None
        if isinstance(document, dict) and line == 1 and not text[end : end + 200].strip():
            lists = [v for v in document.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
            document = lists[0] if len(lists) == 1 and "role" not in lists[0][0] else document
        for number, record in enumerate(document if isinstance(document, list) else [document], 1):
            place = f"item {number}" if isinstance(document, list) else f"line {line}"
            if not isinstance(record, dict):
                raise UnroteError(f"{path}, {place}: expected an object with named fields.")
            yield place, record


def _delimited(path: Path, text: str, columns: Columns) -> tuple[list[_Located], str]:
    csv.field_size_limit(LARGEST_FILE)

    def lines(delimiter: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
        padded = delimiter != "\t"
        source = io.StringIO(text, newline="")
        reader = csv.reader(source, delimiter=delimiter, strict=strict, skipinitialspace=padded)
        number = 1
        try:
            for cells in reader:
                yield number, cells
                number = reader.line_num + 1
        except csv.Error as error:
            if "end of data" in str(error):
                raise UnroteError(f"{path}, line {number}: a quotation mark is never closed.") from None
            yield from ((n, cells) for n, cells in lines(delimiter, strict=False) if n >= number)

    def fit(delimiter: str) -> tuple[int, int]:
        top = [cells for _, cells in islice(lines(delimiter, strict=False), _HEADER_WITHIN)]
        return max(((len(columns.find(cells)), len(cells)) for cells in top), default=(0, 0))

    delimiter = max(_DELIMITERS, key=fit)
    return _under_header(path, "line", lines(delimiter, strict=True), columns), delimiter


def _under_header(
    path: Path, unit: str, lines: Iterable[tuple[int, Sequence[Any]]], columns: Columns
) -> list[_Located]:
    """Skips any title above the header, empty rows, and the header where it comes again."""
    filled = [(number, cells) for number, cells in lines if any(_typed(cell).strip() for cell in cells)]
    if not filled:
        return []
    top = [cells for _, cells in filled[:_HEADER_WITHIN]]
    header = max(top, key=lambda cells: (-len(columns.missing(cells)), len(columns.find(cells))))
    if columns.missing(header):
        raise _no_column(path, columns, header)
    names = [str(name) for name in header]
    for name in columns.find(header).values():
        if names.count(name) > 1:
            raise UnroteError(f"{path} has two columns called '{name}'. Rename one.")
    records = []
    for number, cells in filled[top.index(header) + 1 :]:
        if any(_typed(cell).strip() for cell in cells[len(names) :]):
            raise UnroteError(
                f"{path}, {unit} {number}: {len(cells)} cells under a header of {len(names)}. "
                "Put quotation marks around text that contains the separator."
            )
        if list(cells) != list(header):
            records.append((f"{unit} {number}", dict(zip(names, cells, strict=False))))
    return records


def _workbook(path: Path, columns: Columns) -> list[_Located]:
    """The rows of every sheet that has the columns."""
    from openpyxl import load_workbook

    content = read_bytes(path)
    try:
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = {}
        for sheet in book.worksheets:
            sheet.reset_dimensions()
            sheets[sheet.title] = [[_shown(cell) for cell in row] for row in sheet.iter_rows()]
    except Exception as error:  # openpyxl raises a dozen kinds, depending on where the damage is
        raise UnroteError(f"{path} is not a readable xlsx workbook ({error}).") from None
    fitting = [t for t, rows in sheets.items() if any(not columns.missing(r) for r in rows[:_HEADER_WITHIN])]
    return [
        record
        for title in fitting or list(sheets)[:1]
        for record in _under_header(path, f"sheet {title}, row", enumerate(sheets[title], 1), columns)
    ]


def _shown(cell: Any) -> object:
    if isinstance(cell.value, int | float) and "%" in (cell.number_format or ""):
        return f"{_typed(float(f'{cell.value * 100:.15g}'))}%"
    return cell.value


def _parquet(path: Path) -> list[_Located]:
    import pyarrow
    import pyarrow.parquet

    try:
        records = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(read_bytes(path))).read().to_pylist()
    except (pyarrow.ArrowException, OSError) as error:
        raise UnroteError(f"{path} is not a readable Parquet file ({error}).") from None
    return [(f"row {number}", record) for number, record in enumerate(records, 1)]
