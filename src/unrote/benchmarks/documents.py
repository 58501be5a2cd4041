"""The records of a JSON or JSON Lines file, read a block at a time."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from unrote.benchmarks.cells import Record
from unrote.core.errors import UnroteError

_GAP = re.compile(r"[\s,]*")
_DECODER = json.JSONDecoder(strict=False)
_LONGEST_TOKEN = len("-Infinity")


def json_records(path: Path, blocks: Iterator[str]) -> Iterator[Record]:
    """One document or many, each a record, a list of records, or an object that holds such a list."""
    for place, record in _values(_Cursor(path, blocks)):
        if not isinstance(record, dict):
            raise UnroteError(f"{path}, {place}: expected an object with named fields.")
        yield place, record


class _Cursor:
    def __init__(self, path: Path, blocks: Iterator[str]) -> None:
        self.line = 1
        self._path, self._blocks, self._text, self._at = path, blocks, "", 0

    def peek(self) -> str:
        """Moves to the next character that is no space or comma. At the end there is none."""
        while gap := _GAP.match(self._text, self._at):
            self._move(gap.end())
            if self._at < len(self._text) or not self._read_on():
                break
        return self._text[self._at : self._at + 1]

    def skip(self) -> None:
        self._at += 1

    def value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut = error.msg.startswith("Unterminated") or len(self._text) - error.pos <= _LONGEST_TOKEN
                if not (cut and self._read_on()):
                    self._move(error.pos)
                    raise self.fault(f"this is not valid JSON ({error.msg})") from None
            except (RecursionError, ValueError):
                raise self.fault("the JSON is too deep, or a number too long") from None
            else:
                self._move(end)
                return value

    def fault(self, cause: str) -> UnroteError:
        return UnroteError(f"{self._path}, line {self.line}: {cause}.")

    def _move(self, to: int) -> None:
        self.line += self._text.count("\n", self._at, to)
        self._at = to

    def _read_on(self) -> bool:
        """Doubles what is unread, so that a long document is not parsed again for every block."""
        more, wanted = [], len(self._text) - self._at
        for block in self._blocks:
            more.append(block)
            if (wanted := wanted - len(block)) < 0:
                break
        if more:
            self._text, self._at = "".join([self._text[self._at :], *more]), 0
        return bool(more)


def _values(cursor: _Cursor) -> Iterator[tuple[str, Any]]:
    first = True
    while start := cursor.peek():
        line = cursor.line
        if start == "[":
            yield from _numbered(_items(cursor))
        else:
            value = cursor.value()
            if first and not cursor.peek() and (held := _only_list(value)):
                yield from _numbered(iter(held))
            else:
                yield f"line {line}", value
        first = False


def _items(cursor: _Cursor) -> Iterator[Any]:
    cursor.skip()
    while (start := cursor.peek()) != "]":
        if not start:
            raise cursor.fault("this is not valid JSON (the list is never closed)")
        yield cursor.value()
    cursor.skip()


def _numbered(items: Iterator[Any]) -> Iterator[tuple[str, Any]]:
    return ((f"item {number}", item) for number, item in enumerate(items, 1))


def _only_list(document: object) -> list[Any] | None:
    """The records in an object such as {"name": ..., "data": [...]}. Chat messages are not records."""
    fields = document.values() if isinstance(document, dict) else ()
    lists = [each for each in fields if isinstance(each, list) and each and isinstance(each[0], dict)]
    return lists[0] if len(lists) == 1 and "role" not in lists[0][0] else None
