"""The report: one HTML file that needs no network."""

import base64
import hashlib
from importlib.resources import files
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from unrote.core.files import replacing
from unrote.core.words import counted
from unrote.reports import settings, transcripts, wording
from unrote.reports.claims import tables
from unrote.reports.findings import findings
from unrote.reports.markup import rendered, with_code
from unrote.reports.measurements.clips import gallery, given
from unrote.reports.measurements.faithfulness import Faithfulness
from unrote.reports.measurements.pointing import MOST_PICTURES, Picture, pictures
from unrote.reports.measurements.tables import measurement_tables
from unrote.reports.report import Report
from unrote.reports.results import group_rows
from unrote.reports.searches.findings import search_findings, search_title
from unrote.reports.searches.trees import trees
from unrote.reports.standings import rank_range, ranking_findings, ranking_title

_MOST_ROWS = 300
"""Of one table, for one result. The JSON has them all."""

_FILTERS = (
    *(wording.percent, wording.points, wording.gap, wording.interval, wording.rate, wording.p_value, counted),
    *(settings.headline, settings.listing, rendered, with_code, findings, group_rows, tables),
    *(ranking_title, ranking_findings, rank_range, measurement_tables, given),
    *(wording.signed, wording.slope, wording.whole, search_title, search_findings),
)


def write_page(report: Report, path: Path) -> None:
    script = _asset("report.js")
    environment = report_templates(__package__)
    environment.globals["most_rows"] = _MOST_ROWS
    measurements = [each for entrant in report.entrants for each in entrant.result.measurements.values()]
    environment.globals["gallery"] = gallery(report.entrants)
    page = environment.get_template("report.html").stream(
        report=report,
        results=[(entrant.label, entrant.result) for entrant in report.entrants],
        plots=_plots(report) | _faithfulness_plots(report) | _search_plots(report),
        trees=list(trees(report.entrants)),
        measurements=measurements,
        pointings=_pointings(report),
        references=next((each.references for each in measurements if each.references), []),
        only_measures=bool(measurements) and all(entrant.result.only_measures for entrant in report.entrants),
        confidently_wrong=transcripts.confidently_wrong(report.entrants),
        transcripts=transcripts.sample(report.entrants),
        attempts=sum(len(entrant.series.every_trial) for entrant in report.entrants),
        style=_asset("report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(page)


def report_templates(package: str) -> Environment:
    """Those of the package, which may use the parts and filters of a run's report."""
    environment = templates_of(package)
    environment.loader = ChoiceLoader([PackageLoader(package), PackageLoader(__package__)])
    environment.filters.update({function.__name__: function for function in _FILTERS})
    return environment


def templates_of(package: str) -> Environment:
    loader = PackageLoader(package)
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def _plots(report: Report) -> dict[str, object]:
    named = [(entrant.label, entrant.result) for entrant in report.entrants]
    if not any(result.variation_sets or result.effects or result.calibration for _, result in named):
        return {}  # Importing Matplotlib costs more than all the rest of a small report.
    from unrote.reports import plots, scatter

    return {
        "robustness": [(scatter.wide_plot(panel), scatter.narrow_plot(panel)) for panel in report.robustness],
        "variations": plots.variation_plot(named),
        "unplotted": max(len(plots.variation_panels(named)) - plots.MOST_PANELS, 0),
        "effects": plots.effect_plot(named),
        "calibration": plots.calibration_plot(named),
    }


def _faithfulness_plots(report: Report) -> dict[str, object]:
    fits: dict[str, list[tuple[str, Faithfulness]]] = {}
    for entrant in report.entrants:
        for benchmark, figures in entrant.result.measurements.items():
            if (fit := figures.faithfulness) and any(factor.ratio for factor in fit.factors):
                fits.setdefault(benchmark, []).append((entrant.label, fit))
    if not fits:
        return {}
    from unrote.reports.measurements.plot import faithfulness_plot as plot

    return {"faithfulness": {name: (plot(own, narrow=False), plot(own, narrow=True)) for name, own in fits.items()}}


def _search_plots(report: Report) -> dict[str, object]:
    if not report.searches:
        return {}
    from unrote.reports.drawing import address, drawing
    from unrote.reports.searches.plot import search_plot

    with drawing():
        return {"searches": [address(search_plot(each)) for each in report.searches]}


def _pointings(report: Report) -> list[tuple[str, list[Picture]]]:
    pointers = [entrant for entrant in report.entrants if entrant.series.strategy == "measure"]
    found = ((each.label, pictures(each.series, max(4, MOST_PICTURES // len(pointers)))) for each in pointers)
    return [(label, own) for label, own in found if own]


def _asset(name: str) -> Markup:
    return Markup(files(__package__).joinpath("templates", name).read_text("utf-8"))
