"""Rows as an xlsx workbook, in which text stays text and nothing is lost to Excel's limits."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

MOST_ROWS = 1_048_576
LONGEST_CELL = 32_767

_LONG_TEXTS = "long texts"
_ESCAPE = len("_x0000_")
# What XML cannot hold, the carriage return that it would drop, and an underscore that would look like an escape.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_ROOM_FOR_NOTICE = 200


def write_workbook(table: Iterable[Mapping[str, Any]], columns: Sequence[str], path: Path) -> None:
    book = Workbook(write_only=True)
    attempts = _Sheets(book, "attempts", columns)
    attempts.begin()
    long_texts = _Sheets(book, _LONG_TEXTS, ("number", "column", "part", "text"))
    number = 0
    for row in table:
        cells = dict(row)
        for column, value in row.items():
            if isinstance(value, str) and len(value) * _ESCAPE > LONGEST_CELL and _length(value) > LONGEST_CELL:
                number += 1
                parts = list(_parts(value))
                for place, part in enumerate(parts, 1):
                    long_texts.append((number, column, place, part))
                cells[column] = (
                    f"{parts[0]}\n[Cut here. The whole text is number {number} in the sheet '{_LONG_TEXTS}'.]"
                )
        attempts.append(cells.values())
    book.save(path)


class _Sheets:
    """A table that goes on in a new sheet when one is full."""

    def __init__(self, book: Workbook, title: str, header: Sequence[str]) -> None:
        self._book, self._title, self._header = book, title, header
        self._count = self._room = 0

    def begin(self) -> None:
        self._count += 1
        self._sheet = self._book.create_sheet(self._title if self._count == 1 else f"{self._title} {self._count}")
        self._sheet.freeze_panes = "A2"
        self._sheet.append(list(self._header))
        self._room = MOST_ROWS - 1

    def append(self, values: Iterable[object]) -> None:
        if not self._room:
            self.begin()
        self._sheet.append([self._text(value) if isinstance(value, str) else value for value in values])
        self._room -= 1

    def _text(self, text: str) -> object:
        cell = WriteOnlyCell(self._sheet, _escaped(text))
        # The type stops =A1 from being a formula, and the format stops 1/2 from becoming a date when edited.
        cell.data_type, cell.number_format = "s", "@"
        return cell


def _escaped(text: str) -> str:
    """In the format's own notation, which Excel turns back into the character."""
    return _UNSAFE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _length(text: str) -> int:
    """Excel counts UTF-16 units, and openpyxl cuts a text by its escaped length."""
    return len(_escaped(text).encode("utf-16-le")) // 2


def _parts(text: str) -> Iterator[str]:
    room, start = LONGEST_CELL - _ROOM_FOR_NOTICE, 0
    while part := text[start : start + room]:
        while _length(part) > room:
            part = part[: len(part) * room // _length(part)]
        yield part
        start += len(part)
