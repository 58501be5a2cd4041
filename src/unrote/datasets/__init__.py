"""Writing generated problems as training data."""

from collections.abc import Sequence
from pathlib import Path

from unrote import suites
from unrote.core.errors import UnroteError
from unrote.core.files import replacing, write_json_lines
from unrote.suites.selection import Choices

_FIELDS = ("id", "base_id", "family", "version", "level", "lang", "prompt", "gold", "solution")


def write_problems(names: Sequence[str], n: int, choices: Choices, path: Path) -> None:
    if path.suffix.lower() in (".csv", ".parquet", ".xlsx"):
        raise UnroteError(f"Problems are written as JSON Lines, so {path} should end in .jsonl.")
    streams = [suites.sample(name, n, choices) for name in dict.fromkeys(names)]
    rows = ({field: getattr(problem, field) for field in _FIELDS} for stream in streams for problem in stream)
    with replacing(path) as draft:
        write_json_lines(rows, draft)
