"""`unrote.grade`."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from unrote._api.models import Models, named, panel_of
from unrote._api.runs import Run
from unrote.answers.checker import DIGITS
from unrote.benchmarks.creative import CREATIVE, OPEN
from unrote.benchmarks.decimals import Mark
from unrote.benchmarks.graded import AGREEMENT
from unrote.benchmarks.quantiphy.predictions import is_submission, read_predictions
from unrote.benchmarks.quantiphy.splits import QUANTIPHY, read_split
from unrote.benchmarks.recorded import Recording, read_answers, read_recorded
from unrote.cluster import workers_at
from unrote.core.errors import UnroteError, unknown
from unrote.core.keywords import Names, StrPath, several
from unrote.core.model import TIMEOUT, Access
from unrote.running.blocking import block_on
from unrote.running.grading import Rule, regrade
from unrote.running.importing import import_recording
from unrote.running.means import Means
from unrote.store import Store
from unrote.suites.arguments import Arguments, is_argued
from unrote.suites.selection import Choices


def grade(
    source: StrPath | Sequence[StrPath],
    *,
    out: StrPath | None = None,
    suite: str | None = None,
    columns: Mapping[str, str] | None = None,
    decimal: Mark | None = None,
    digits: int | None = DIGITS,
    tolerance: float = 0.0,
    data: StrPath | None = None,
    split: str | None = None,
    key: StrPath | None = None,
    judge: Models = (),
    rubric: Names = (),
    base_url: str | None = None,
    headers: Mapping[str, str] | None = None,
    proxy: str | None = None,
    timeout: float = TIMEOUT,
    device: str | None = None,
    max_tokens: int | None = None,
    concurrency: int | None = None,
    rpm: float | None = None,
    scheduler: StrPath | None = None,
    quiet: bool = False,
    report: bool = True,
) -> Run:
    """Grades files of recorded responses into a new run, or grades a run again. No model is called but a judge."""
    rule = Rule(digits, tolerance)
    access = Access(base_url=base_url, headers=dict(headers or {}), proxy=proxy, timeout=timeout, device=device)
    means, panel = Means(access=access, concurrency=concurrency, rpm=rpm, quiet=quiet), None
    if judges := named(judge):
        panel = panel_of(judges, rubric, max_tokens, means)
    elif rubric or max_tokens is not None or means != Means(quiet=quiet):
        raise UnroteError("--rubric, and the options for reaching a model, apply only with --judge.")
    paths = [Path(path).expanduser() for path in several(source)]
    if not paths:
        raise UnroteError("Name the files of responses, or a run, to grade.")
    if folders := [path for path in paths if path.is_dir() or path.name == "run.sqlite"]:
        if folders[0].is_dir() and not Store.exists(folders[0]):
            raise UnroteError(f"{folders[0]} is not a run. To grade the files in it, name them: {folders[0]}/*.json")
        folder = Run(folders[0]).path
        elsewhere = out and Path(out).expanduser().resolve() != folder.resolve()
        if paths[1:] or suite or columns or decimal or data or split or key or elsewhere:
            raise UnroteError("A run is graded again on its own and in place, so give no other file or option.")
        if not panel or rule != Rule():  # To call in a judge is not to give up the run's own rule.
            with workers_at(scheduler) as workers, Store.writing(folder) as store:
                changed = regrade(store, rule, workers)
            if not quiet:
                print(f"Graded again, and {changed} changed status. The earlier verdicts are kept.", file=sys.stderr)
    else:
        choices = Choices(
            data=None if data is None else Path(data), split=split, key=None if key is None else Path(key)
        )
        recording = _recording(paths, suite, choices, columns, decimal)
        with workers_at(scheduler) as workers:
            folder = import_recording(recording, paths, Path(out).expanduser() if out else None, rule, workers)
    if panel:
        block_on(panel.judge(folder))
    graded = Run(folder)
    if report:
        graded.report()
    return graded


def _recording(
    paths: Sequence[Path], suite: str | None, choices: Choices, columns: Mapping[str, str] | None, decimal: Mark | None
) -> Recording:
    if suite is None and "gold" not in (columns or {}) and is_submission(paths[0]):
        raise UnroteError(f"{paths[0]} is laid out as QuantiPhy's predictions are. Give --suite {QUANTIPHY}.")
    if suite is None or suite == "aiw-paper":
        choices.refuse_unused([], suite or "a table with its own golds")
        return read_recorded(paths, as_aiw=suite is not None, columns=columns, decimal=decimal)
    notes = list[str]()
    if suite == QUANTIPHY:
        Choices(key=choices.key).refuse_unused([], suite)
        questions = read_split(choices.split, choices.data, {}, decimal, notes)
        recording = read_predictions(paths, questions.entries, columns, decimal)
    elif is_argued(suite) and suite != AGREEMENT:
        Choices(split=choices.split).refuse_unused([], suite)
        recording = read_answers(paths, list(Arguments([suite]).statements(choices, notes)), columns)
    else:
        raise unknown("suite of recorded responses", suite, ["aiw-paper", CREATIVE, OPEN, QUANTIPHY])
    recording.notes += notes
    return recording
