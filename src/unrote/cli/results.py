"""Printing a run's results, and writing its report."""

import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.table import Table

from unrote._api.runs import REPORT, Run, analysed
from unrote.core.verdict import Status
from unrote.reports.findings import findings
from unrote.reports.page import write_page
from unrote.reports.results import Analysis, Result, labels
from unrote.reports.summary import summary
from unrote.reports.wording import counted, interval, percent, rate

_MOST_VARIATIONS = 24


def conclude(runs: Sequence[Run], out: Path | None, as_json: bool, *, page: bool = True) -> str | None:
    """Returns a description of the trials that failed, if any did."""
    path = out or (runs[0].path / REPORT if len(runs) == 1 else Path(REPORT))
    with analysed(runs) as analyses:
        if as_json:
            print(json.dumps(summary(analyses), indent=2))
        else:
            _show(analyses)
        if page:
            write_page(analyses, path)
            print(f"Report: {path.absolute()}", file=sys.stderr if as_json else sys.stdout)
    trials = (trial for analysis in analyses for group in analysis.trials for trial in group)
    failed = [trial for trial in trials if trial.verdict.status is Status.ERROR]
    if not failed:
        return None
    return _printable(
        f"{counted(len(failed), 'trial')} failed, the first on {failed[0].problem.id}: {failed[0].verdict.reason}"
    )


def _printable(text: str) -> str:
    """Names come from users' files, and a control character in one could drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def _show(analyses: Sequence[Analysis]) -> None:
    console = Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 120)
    results = [result for analysis in analyses for result in analysis.results]
    for label, result in zip(labels(results), results, strict=True):
        console.print(f"\n{_printable(label)}", style="bold")
        console.print(_scores(result), "")
        for finding in findings(result):
            console.print(f"- {_printable(finding.text)}", soft_wrap=True)
    if not results:
        console.print("No trial has been stored yet.")
    for note in (note for analysis in analyses for note in analysis.facts["notes"]):
        console.print(f"Note: {_printable(note)}", soft_wrap=True)
    console.print()


def _scores(result: Result) -> Table:
    """Each variation if there are few, or else each family."""
    rows = [(v.problem_id, v.score) for group in result.variation_sets for v in group.variations]
    if not 0 < len(rows) <= _MOST_VARIATIONS:
        rows = list(result.families.items())[:100] if len(result.families) > 1 else []
    shares = ["unparsed", "truncated", *["undecided"] * bool(result.score.undecided), "failed"]
    table = Table(box=None, pad_edge=False, collapse_padding=True)
    table.add_column("Problems", overflow="fold")
    for heading in ("Correct", "Rate", "95% interval", *map(str.capitalize, shares)):
        table.add_column(heading, justify="right", no_wrap=True)
    for name, score in (*rows, ("all, with edits" if result.effects else "all", result.score)):
        figures = f"{score.correct}/{score.graded}", rate(score.rate), interval(score.rate)
        table.add_row(_printable(name), *figures, *(percent(getattr(score, share)) for share in shares))
    return table
