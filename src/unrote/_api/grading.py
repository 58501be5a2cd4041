"""`unrote.grade`."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from unrote._api.runs import Run
from unrote.answers.checker import DIGITS
from unrote.benchmarks.decimals import Mark
from unrote.benchmarks.recorded import read_recorded
from unrote.cluster import workers_at
from unrote.core.errors import UnroteError, unknown
from unrote.core.keywords import StrPath, several
from unrote.running.grading import Rule, regrade
from unrote.running.importing import import_recording
from unrote.store import Store


def grade(
    source: StrPath | Sequence[StrPath],
    *,
    out: StrPath | None = None,
    suite: str | None = None,
    columns: Mapping[str, str] | None = None,
    decimal: Mark | None = None,
    digits: int | None = DIGITS,
    tolerance: float = 0.0,
    scheduler: StrPath | None = None,
    quiet: bool = False,
    report: bool = True,
) -> Run:
    """Grades files of recorded responses into a new run, or grades a run again. No model is called."""
    rule = Rule(digits, tolerance)
    paths = [Path(path).expanduser() for path in several(source)]
    if not paths:
        raise UnroteError("Name the files of responses, or a run, to grade.")
    if suite not in (None, "aiw-paper"):
        raise unknown("suite of recorded responses", suite, ["aiw-paper"])
    if folders := [path for path in paths if path.is_dir() or path.name == "run.sqlite"]:
        if folders[0].is_dir() and not Store.exists(folders[0]):
            raise UnroteError(f"{folders[0]} is not a run. To grade the files in it, name them: {folders[0]}/*.json")
        folder = Run(folders[0]).path
        if len(paths) > 1 or suite or columns or decimal or (out and Path(out).resolve() != folder.resolve()):
            raise UnroteError("A run is graded again on its own and in place, so give no other file or option.")
        with workers_at(scheduler) as workers, Store.writing(folder) as store:
            changed = regrade(store, rule, workers)
        if not quiet:
            print(f"Graded again, and {changed} changed status. The earlier verdicts are kept.", file=sys.stderr)
    else:
        recording = read_recorded(paths, as_aiw=suite is not None, columns=columns, decimal=decimal)
        with workers_at(scheduler) as workers:
            folder = import_recording(recording, paths, Path(out).expanduser() if out else None, rule, workers)
    graded = Run(folder)
    if report:
        graded.report()
    return graded
