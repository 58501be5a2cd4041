"""A run folder, from the outside."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from unrote.reports import export
from unrote.store import Store

if TYPE_CHECKING:
    from unrote.reports.results import Analysis

REPORT = "report.html"

StrPath = str | os.PathLike[str]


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

        with analysed([self]) as analyses:
            return summary(analyses)

    def rows(self) -> Iterator[dict[str, Any]]:
        """One for each attempt, as `export` writes them."""
        with Store.reading(self.path) as store:
            yield from export.rows(store)

    def export(self, out: StrPath) -> Path:
        """Writes the rows as JSON Lines, CSV or Parquet, by the file's extension."""
        with Store.reading(self.path) as store:
            export.export(store, Path(out))
        return Path(out)

    def report(self, out: StrPath | None = None) -> Path:
        """Writes the HTML report, by default into the run's folder, and returns its path."""
        from unrote.reports.page import write_page

        page = Path(out or self.path / REPORT)
        with analysed([self]) as analyses:
            write_page(analyses, page)
        return page


@contextmanager
def analysed(runs: Sequence[Run]) -> Iterator[list["Analysis"]]:
    from unrote.reports.results import analyse

    with ExitStack() as stack:
        yield [analyse(stack.enter_context(Store.reading(run.path))) for run in runs]
