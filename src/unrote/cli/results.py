"""Printing a run's results, and writing its report."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.table import Table

from unrote._api.runs import REPORT, Run, reported
from unrote.core.errors import UnroteError
from unrote.core.verdict import Status
from unrote.core.words import counted
from unrote.reports.claims import missing_judgements, tables
from unrote.reports.findings import findings
from unrote.reports.measurements.tables import measurement_tables
from unrote.reports.ranking import Ranking
from unrote.reports.report import Report
from unrote.reports.results import Result, group_rows
from unrote.reports.robustness import Panel
from unrote.reports.searches.comparison import Comparison
from unrote.reports.searches.findings import search_findings, search_title
from unrote.reports.standings import rank_range, ranking_findings, ranking_title
from unrote.reports.summary import summary
from unrote.reports.wording import interval, percent, points, rate, signed, whole
from unrote.stats.intervals import Estimate

_MOST_VARIATIONS = 24
_MOST_FAMILIES = 100


def conclude(
    runs: Sequence[Run],
    out: Path | None,
    as_json: bool,
    *,
    page: bool = True,
    published: Path | None = None,
    judging: bool = False,
) -> str | None:
    """Returns a description of the trials that failed, if any did. `published` is a table of others' scores.

    After `judging`, a judgement that is still missing is an error.
    """
    path = out.expanduser() if out else runs[0].path / REPORT if len(runs) == 1 else Path(REPORT)
    with reported(runs, published) as report:
        if as_json:
            json.dump(summary(report), sys.stdout, indent=2)
            print()
        else:
            _show(report)
        if page:
            from unrote.reports.page import write_page

            write_page(report, path)
            print(f"Report: {path.absolute()}", file=sys.stderr if as_json else sys.stdout)
        if judging and (missing := sum(missing_judgements(each.result) for each in report.entrants)):
            raise UnroteError(f"The judging is unfinished, with {missing:,} to go. The same command goes on from here.")
        return _failures(report)


def _failures(report: Report) -> str | None:
    failed = ((e.series, t) for e in report.entrants for t in e.series.every_trial if t.status is Status.ERROR)
    if (first := next(failed, None)) is None:
        return None
    series, trial = first
    count, reason = 1 + sum(1 for _ in failed), series.store.verdict(series.key(trial)).reason
    return _printable(f"{counted(count, 'trial')} failed, the first on {trial.problem.id}: {reason}")


def _printable(text: str) -> str:
    """Names come from users' files, and a control character in one could drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def _show(report: Report) -> None:
    console = Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 120)

    def section(title: str, shown: Iterable[Table], sentences: Iterable[str]) -> None:
        console.print(f"\n{_printable(title)}", style="bold")
        for table in shown:
            console.print(table, "")
        for sentence in sentences:
            console.print(f"- {_printable(sentence)}", soft_wrap=True)

    for entrant in report.entrants:
        section(entrant.label, _tables(entrant.result), (finding.text for finding in findings(entrant.result)))
    if not report.entrants:
        console.print("No trial has been stored yet.")
    for ranking in report.rankings:
        section(
            f"Ranking on {ranking_title(ranking)}", [_standings(ranking)], (f.text for f in ranking_findings(ranking))
        )
    for each in report.searches:
        section(f"Spending more tokens: {search_title(each)}", _budgets(each), (f.text for f in search_findings(each)))
    for panel in report.robustness:
        section(f"Score and robustness: {panel.title}", [_points(panel)], [panel.definition, *panel.warnings])
    for warning in (warning for analysis in report.analyses for warning in analysis.warnings):
        console.print(f"Warning: {_printable(warning)}", soft_wrap=True)
    for note in (*report.notes, *report.run_notes):
        console.print(f"Note: {_printable(note)}", soft_wrap=True)
    console.print()


def _table(name: str, *headings: str) -> Table:
    table = Table(box=None, pad_edge=False, collapse_padding=True)
    table.add_column(name, overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _tables(result: Result) -> Iterator[Table]:
    if result.score.attempts and not result.is_direction:
        yield _scores(result)
    for figures in (*measurement_tables(result), *tables(result)):
        table = _table(*figures.headings)
        for name, cells in figures.rows.items():
            table.add_row(_printable(name), *(cell.figure for cell in cells))
        yield table


def _scores(result: Result) -> Table:
    """Each variation if there are few, or else each family, unless there are branches; then the larger groups."""
    rows = [(v.problem_id, v.score) for group in result.variation_sets for v in group.variations]
    if not 0 < len(rows) <= _MOST_VARIATIONS or result.benchmarks:
        rows = list(result.families.items())[:_MOST_FAMILIES] if len(result.families) > 1 else []
    if len(result.branches) > 1:
        rows = []
    rows += group_rows(result).items()
    shares = ["unparsed", "truncated", *["undecided"] * bool(result.score.undecided), "failed"]
    table = _table("Problems", "Correct", "Rate", "95% interval", *map(str.capitalize, shares))
    everything = "all" + " but measurements" * bool(result.measurements) + ", with edits" * bool(result.effects)
    for name, score in (*rows, (everything, result.score)):
        figures = f"{score.correct}/{score.graded}", rate(score.rate), interval(score.rate)
        table.add_row(_printable(name), *figures, *(percent(getattr(score, share)) for share in shares))
    return table


def _standings(ranking: Ranking) -> Table:
    table = _table("Model", "Rank", "Possible ranks", ranking.heading, "95% interval")
    for each in ranking.entrants:
        table.add_row(_printable(each.label), str(each.rank), rank_range(each), rate(each.rate), interval(each.rate))
    return table


def _budgets(comparison: Comparison) -> Iterator[Table]:
    table = _table("Strategy", "Budget", "Tokens spent", "Billed", "Rate", "Gain over one sample", "95% interval")
    for curve in comparison.curves:
        for each in curve.points:
            costs, gain = map(whole, (each.tokens_spent, each.tokens_billed)), each.gain
            figures = rate(each.rate), points(gain.value) if gain else "–", signed(gain)
            table.add_row(_printable(curve.strategy), str(each.budget), *costs, *figures)
    yield table
    if comparison.equal_cost:
        reference = _printable(f"That of {comparison.reference}")
        table = _table("At equal cost", "Tokens spent", "Rate", reference, "Difference", "95% interval")
        for duel in comparison.equal_cost:
            rates, gap = map(percent, (duel.rate, duel.reference_rate)), duel.difference
            table.add_row(_printable(duel.strategy), whole(duel.tokens_spent), *rates, points(gap.value), signed(gap))
        yield table


def _points(panel: Panel) -> Table:
    table = _table("Model", "Score", "95% interval", "Robustness", "95% interval", "Worst variation")
    for point in panel.points:
        score = percent(point.score.value), interval(point.score if isinstance(point.score, Estimate) else None)
        robustness = rate(point.robustness), interval(point.robustness), percent(point.worst_variation)
        table.add_row(_printable(point.label), *score, *robustness)
    return table
