"""The options of a row, and the gold that picks one."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise, takewhile

from unrote.benchmarks.cells import Label, Row, typed
from unrote.core.errors import UnroteError

LETTERS = "ABCDEFGHIJ"

_LABEL = re.compile(r"^\(?([A-J])[.．、)]\s*")
_QUOTED = r"""(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
_PRINTED_LIST = re.compile(rf"\[(?:\s*+{_QUOTED},?)++\s*\]")


def options_of(row: Row) -> list[str]:
    """Without their labels."""
    options = list(filter(None, _given(row)))
    if len(options) > len(LETTERS):
        raise UnroteError(f"{row.place} has {len(options)} options, and only {len(LETTERS)} can be graded by letter.")
    letters = "".join(label[1] for label in map(_LABEL.match, options) if label)
    # One option that starts like a label, as "E. coli" does, has none.
    if letters.startswith("AB") and letters == "".join(sorted(letters)):
        return [_LABEL.sub("", option) for option in options]
    return options


def has_gap(row: Row) -> bool:
    """Whether an empty option comes before a filled one."""
    options = [typed(row.cells.get(letter)).strip() for letter in LETTERS] if "A" in row.cells else _given(row)
    filled = list(map(bool, options))
    return filled != sorted(filled, reverse=True)


def gold_among(row: Row, gold: str, options: list[str]) -> str:
    """The gold of a question with options. A number becomes a letter where the table says how it counts."""
    cell, listed = row.cells.get("gold"), row.cells.get("options")
    if isinstance(cell, Label) and gold not in tuple(LETTERS):
        place = options.index(gold) if gold in options and not gold.isdecimal() else cell.number
        if place < len(options):
            return LETTERS[place]
    if not gold.isdecimal():
        return gold
    labels = listed.get("label") if isinstance(listed, dict) else None
    if isinstance(labels, list) and gold in labels[: len(LETTERS)]:
        return LETTERS[labels.index(gold)]
    if gold not in options:
        raise UnroteError(f"{row.place}: the gold {gold} may count options from 0 or from 1. Give its letter instead.")
    return gold


def _given(row: Row) -> list[str]:
    """From a list, from text, or from a column for each. An empty one keeps its place."""
    cell = row.cells.get("options")
    if cell is None and "A" not in row.cells:
        return []
    if isinstance(cell, dict):
        cell = cell.get("text", list(cell.values()))
    if not isinstance(cell, list):
        cell = _in_text(row.text("options").strip()) or _in_columns(row)
    return [str(option).strip() if typed(option) else "" for option in cell]


def _in_columns(row: Row) -> list[str]:
    options = [row.text(letter) for letter in takewhile(row.cells.__contains__, LETTERS)]
    return options if any(options[:1]) and any(options[1:]) else []


def _in_text(text: str) -> Sequence[object]:
    """A list that was saved in a cell as JSON or as Python prints it, options with labels, or one to a line."""
    if _PRINTED_LIST.fullmatch(text):
        return [_unquoted(option) for option in re.findall(_QUOTED, text)]
    if text.startswith("["):
        with suppress(ValueError, RecursionError):
            return list(json.loads(text))
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    letters = "".join(label[1] if (label := _LABEL.match(line)) else "?" for line in lines)
    if not letters.startswith("A") or (lines[1:] and letters.startswith(LETTERS[: len(lines)])):
        return lines
    # Only the next letter starts an option, so that "John F. Kennedy" stays whole.
    starts = [0]
    for letter in LETTERS[1:]:
        if not (label := re.compile(rf"(?<=\s)\(?{letter}[.．、)]\s*\S").search(text, starts[-1])):
            break
        starts.append(label.start())
    return [text[start:end] for start, end in pairwise([*starts, len(text)])] if starts[1:] else lines


def _unquoted(quoted: str) -> str:
    with suppress(ValueError):
        return str(json.loads(quoted))
    return re.sub(r"""\\(['"\\n])""", lambda escape: escape[1].replace("n", "\n"), quoted[1:-1])
