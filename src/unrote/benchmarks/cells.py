"""The rows of a table, and their cells as a person would type them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from typing import Any, NamedTuple

from unrote.core.errors import UnroteError

Record = tuple[str, dict[str, Any]]
"""Where a row is, and its cells by the file's own names."""


@dataclass(frozen=True)
class Label:
    """A class of a data set's ClassLabel column, which stores only the number."""

    number: int
    name: str

    def __str__(self) -> str:
        return self.name


class Row(NamedTuple):
    place: str
    """The file and line, for messages."""
    cells: Mapping[str, Any]
    """By role."""

    def text(self, role: str) -> str:
        """7.0 is "7", and an empty cell is ""."""
        if (value := self.cells.get(role)) is None:
            return ""
        if not isinstance(value, str):
            if isinstance(value, date | time):
                raise UnroteError(
                    f"{self.place}: the {role} is a date or time ({value}), which is what a spreadsheet makes of "
                    "1/2 or 3:4. Format the column as text and type it again."
                )
            value = typed(value)
        return value.replace("\r\n", "\n")


def labelled(number: int | None, names: list[str]) -> Label | None:
    """A data set that withholds its answers stores -1."""
    return Label(number, names[number]) if number is not None and 0 <= number < len(names) else None


def typed(value: object) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, float):
        # Fifteen digits are what a spreadsheet shows, and drop the noise in 0.1 + 0.2.
        shown = f"{value:.15g}"
        # A whole number has all its digits, unless fifteen give it: 6.02e23 is not 601999999999999995805696.
        if value.is_integer():
            return str(int(Decimal(shown) if float(shown) == value else value))
        return f"{Decimal(shown):f}"
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return ", ".join(map(typed, value))
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else str(value)
