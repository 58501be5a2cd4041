"""Writing generated problems as training data."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from unrote import suites
from unrote.cluster import spread, workers_at
from unrote.core.errors import UnroteError
from unrote.core.files import replacing, write_json_lines
from unrote.suites.selection import Choices

_CHUNK = 1000
_FIELDS = ("id", "base_id", "family", "version", "level", "lang", "prompt", "gold", "solution")


def write_problems(names: Sequence[str], n: int, choices: Choices, path: Path, scheduler: str | None) -> None:
    if path.suffix.lower() in (".csv", ".parquet", ".xlsx"):
        raise UnroteError(f"Problems are written as JSON Lines, so {path} should end in .jsonl.")
    for name in names:
        suites.sample(name, n, choices)
    chunks = ((name, min(_CHUNK, n - start), start) for name in dict.fromkeys(names) for start in range(0, n, _CHUNK))
    with workers_at(scheduler) as workers, replacing(path) as draft:
        write_json_lines(chain.from_iterable(spread(workers, partial(_rows, choices), chunks)), draft)


def _rows(choices: Choices, chunk: tuple[str, int, int]) -> list[dict[str, object]]:
    name, n, start = chunk
    return [{field: getattr(problem, field) for field in _FIELDS} for problem in suites.sample(name, n, choices, start)]
