"""Generating problems, running a model on them, and grading responses."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from unrote import suites
from unrote._api.runs import Run, StrPath
from unrote.answers.checker import DIGITS
from unrote.benchmarks.decimals import Mark
from unrote.benchmarks.recorded import read_recorded
from unrote.core.errors import UnroteError, unknown
from unrote.core.model import Settings
from unrote.core.problem import Lang, Problem
from unrote.models import DEFAULT_MODEL
from unrote.running.blocking import block_on
from unrote.running.grading import Rule, regrade
from unrote.running.importing import import_recording
from unrote.running.plan import Plan, default_folder
from unrote.running.runner import Means, execute
from unrote.store import Store
from unrote.strategies.reconsider import DEFAULT_TURNS
from unrote.suites.selection import Choices


def generate(name: str, n: int, seed: int = 0, *, lang: Lang = "en", level: int | None = None) -> list[Problem]:
    """`n` problems of a family, or of a suite's families in turn, with their answers and solutions."""
    return list(suites.sample(name, n, Choices(seed=seed, lang=lang, level=level)))


def run(
    suite: StrPath | Sequence[StrPath],
    model: str | Sequence[str] = DEFAULT_MODEL,
    *,
    trials: int | None = None,
    out: StrPath | None = None,
    strategy: str | Sequence[str] = "once",
    turns: int | None = None,
    limit: int | None = None,
    seed: int = 0,
    lang: Lang | None = None,
    level: int | None = None,
    variations: int | None = None,
    style: str | Sequence[str] = (),
    perturbation: str | Sequence[str] = (),
    ids: str | Sequence[int] | None = None,
    data: StrPath | None = None,
    columns: Mapping[str, str] | None = None,
    decimal: Mark | None = None,
    temperature: float = 1.0,
    top_p: float | None = None,
    max_tokens: int | None = None,
    base_url: str | None = None,
    device: str | None = None,
    concurrency: int | None = None,
    quiet: bool = False,
    report: bool = True,
) -> Run:
    """Runs a model on suites, families or files of problems, or finishes the same run if `out` holds it.

    The arguments are the flags of `unrote run`. Trials whose requests fail for good are stored with the
    status `error`, and are tried again by the next call.
    """
    choices = Choices(
        seed=seed,
        lang=lang,
        level=level,
        variations=variations,
        styles=_several(style),
        perturbations=_several(perturbation),
        ids=ids if ids is None or isinstance(ids, str) else ",".join(map(str, ids)),
        data=None if data is None else Path(data),
        columns=tuple((columns or {}).items()),
        decimal=decimal,
    )
    names, strategies = _several(suite), _several(strategy) or ("once",)
    if turns is not None and "reconsider" not in strategies:
        raise UnroteError("--turns applies only to --strategy reconsider.")
    selection = suites.select(names, choices, limit)
    plan = Plan(
        names=names,
        problems=selection.problems,
        notes=selection.notes,
        models=_several(model) or (DEFAULT_MODEL,),
        strategies=strategies,
        turns=DEFAULT_TURNS if turns is None and "reconsider" in strategies else turns,
        trials=selection.trials if trials is None else trials,
        seed=seed,
        settings=Settings(float(temperature), top_p, max_tokens),
        choices={"limit": limit, **choices.described()},
    )
    folder = Path(out).expanduser() if out else default_folder(plan.described(), names[0], plan.models[0])
    block_on(execute(plan, folder, Means(base_url=base_url, device=device, concurrency=concurrency, quiet=quiet)))
    return _finished(folder, report)


def grade(
    source: StrPath | Sequence[StrPath],
    *,
    out: StrPath | None = None,
    suite: str | None = None,
    columns: Mapping[str, str] | None = None,
    decimal: Mark | None = None,
    digits: int | None = DIGITS,
    tolerance: float = 0.0,
    quiet: bool = False,
    report: bool = True,
) -> Run:
    """Grades files of recorded responses into a new run, or grades a run again. No model is called."""
    rule = Rule(digits, tolerance)
    paths = [Path(path).expanduser() for path in _several(source)]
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
        with Store.writing(folder) as store:
            changed = regrade(store, rule)
        if not quiet:
            print(f"Graded again, and {changed} changed status. The earlier verdicts are kept.", file=sys.stderr)
    else:
        recording = read_recorded(paths, as_aiw=suite is not None, columns=columns, decimal=decimal)
        folder = import_recording(recording, paths, Path(out).expanduser() if out else None, rule)
    return _finished(folder, report)


def _finished(folder: Path, report: bool) -> Run:
    finished = Run(folder)
    if report:
        finished.report()
    return finished


def _several(names: StrPath | Sequence[StrPath]) -> tuple[str, ...]:
    several = [names] if isinstance(names, str | os.PathLike) else names
    return tuple(dict.fromkeys(os.fspath(name) for name in several))
