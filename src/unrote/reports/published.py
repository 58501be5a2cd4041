"""Benchmark scores that others have published, read from a table."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from unrote.benchmarks.cells import Row
from unrote.benchmarks.columns import Columns
from unrote.benchmarks.tables import read_table
from unrote.core.errors import UnroteError

_NAMES = {
    "model": ("model", "model_name", "模型"),
    "benchmark": ("benchmark", "dataset", "task", "基准", "数据集"),
    "score": ("score", "accuracy", "分数", "得分", "准确率"),
}
_SCORE = re.compile(r"(\d+(?:[.,]\d*)?|\.\d+)\s*([%％]?)")


class Published(NamedTuple):
    model: str
    benchmark: str
    score: float
    """A share, from 0 to 1."""


class _Written(NamedTuple):
    row: Row
    number: float
    marked: bool
    """Whether it has a percent sign."""


def read_published(path: Path) -> list[Published]:
    try:
        table = read_table(path.expanduser(), Columns(_NAMES, tuple(_NAMES)))
    except UnroteError as error:
        # The reader's advice names a flag that only tables of problems have.
        raise UnroteError(re.sub(r", or say which it is with --column \S+", ".", str(error))) from None
    written = [_written(row) for row in table if row.text("score").strip()]
    if not written:
        raise UnroteError(f"{path} has no scores.")
    found: dict[tuple[str, str], Published] = {}
    spellings: dict[str, str] = {}
    for row, score in zip((each.row for each in written), _shares(written), strict=True):
        model, benchmark = row.text("model").strip(), row.text("benchmark").strip()
        if not model or not benchmark:
            raise UnroteError(f"{row.place}: a score needs both its model and its benchmark.")
        benchmark = spellings.setdefault(benchmark.casefold(), benchmark)
        if found.setdefault((model.casefold(), benchmark), Published(model, benchmark, score)).score != score:
            raise UnroteError(f"{row.place}: {model} already has another score on {benchmark}. Keep one.")
    return list(found.values())


def _written(row: Row) -> _Written:
    text = row.text("score").strip()
    if not (match := _SCORE.fullmatch(text)) or (number := float(match[1].replace(",", "."))) > 100:
        raise UnroteError(f"{row.place}: the score '{text}' is neither a percentage (86.4%) nor a share (0.864).")
    return _Written(row, number, bool(match[2]))


def _shares(written: Sequence[_Written]) -> list[float]:
    percentages = any(each.marked or each.number > 1 for each in written)
    fractions = any(0 < each.number < 1 for each in written)
    for row, number, marked in written:
        if not marked and 0 < number <= 1 and (percentages or not fractions):
            raise UnroteError(
                f"{row.place}: the score {number:g} may mean {number:g}% or {number * 100:g}%. "
                "Write it with a percent sign."
            )
    return [round(each.number / 100, 12) if percentages else each.number for each in written]


def row_for(model: str, rows: Iterable[Published]) -> Published | None:
    """A row may leave out the provider, as in gpt-4o for openai/gpt-4o. The fullest name wins."""
    fitting = (row for row in rows if f"/{model}".casefold().endswith(f"/{row.model}".casefold()))
    return max(fitting, key=lambda row: len(row.model), default=None)
