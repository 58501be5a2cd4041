"""A run folder, from the outside."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from unrote.benchmarks.quantiphy.splits import QUANTIPHY
from unrote.core.errors import UnroteError, unknown
from unrote.core.keywords import StrPath
from unrote.reports import export
from unrote.reports.submission import write_submission
from unrote.store import Store

if TYPE_CHECKING:
    from unrote.reports.report import Report

REPORT = "report.html"


class Run:
    """A folder of stored responses and verdicts. `Run(path)` opens one that exists."""

    def __init__(self, path: StrPath) -> None:
        path = Path(path).expanduser()
        self.path = path.parent if path.is_file() and path.name in ("run.sqlite", REPORT) else path
        with Store.reading(self.path):
            pass

    def __repr__(self) -> str:
        return f"Run({str(self.path)!r})"

    def __fspath__(self) -> str:
        return str(self.path)

    def summary(self) -> dict[str, Any]:
        """Every figure of the report, as `unrote report --json` prints it."""
        from unrote.reports.summary import summary

        with reported([self]) as report:
            return summary(report)

    def rows(self) -> Iterator[dict[str, Any]]:
        """One for each attempt, as `export` writes them."""
        with Store.reading(self.path) as store:
            yield from export.rows(store)

    def export(
        self, out: StrPath, *, format: str | None = None, model: str | None = None, strategy: str | None = None
    ) -> Path:
        """Writes the rows as JSON Lines, CSV, Parquet or xlsx, by the file's extension.

        The format "quantiphy" is the file that its evaluator reads, with the values of one model and strategy.
        """
        if format not in (None, QUANTIPHY):
            raise unknown("format of export", str(format), [QUANTIPHY])
        if format is None and (model or strategy):
            raise UnroteError(f"--model and --strategy apply only with --format {QUANTIPHY}.")
        path = Path(out).expanduser()
        with Store.reading(self.path) as store:
            if format is None:
                export.export(store, path)
            else:
                for warning in write_submission(store, path, model, strategy):
                    print(f"Warning: {warning}", file=sys.stderr)
        return path

    def report(self, out: StrPath | None = None) -> Path:
        """Writes the HTML report, by default into the run's folder, and returns its path."""
        from unrote.reports.page import write_page

        page = Path(out or self.path / REPORT).expanduser()
        with reported([self]) as report:
            write_page(report, page)
        return page


def compare(
    runs: StrPath | Sequence[StrPath], out: StrPath | None = None, *, scores: StrPath | None = None
) -> dict[str, Any]:
    """What `unrote report RUN... --json` prints, with its rankings. The page is written only if `out` is given.

    `scores` is a table of published scores, with the columns model, benchmark and score.
    """
    from unrote.reports.page import write_page
    from unrote.reports.summary import summary

    paths = [runs] if isinstance(runs, str | os.PathLike) else runs
    if not paths:
        raise UnroteError("Name the runs to compare.")
    with reported([Run(path) for path in paths], Path(scores) if scores else None) as report:
        if out:
            write_page(report, Path(out).expanduser())
        return summary(report)


@contextmanager
def reported(runs: Sequence[Run], published: Path | None = None) -> Iterator["Report"]:
    """The runs stay open, since the page fetches the texts that it shows."""
    from unrote.reports.published import read_published
    from unrote.reports.report import Report
    from unrote.reports.results import analyse

    scores = read_published(published) if published else []
    distinct = {run.path.resolve(): run for run in runs}.values()
    with ExitStack() as stack:
        yield Report.of([analyse(stack.enter_context(Store.reading(run.path))) for run in distinct], scores)
