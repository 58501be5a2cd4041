"""The report: one HTML file that needs no network."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from unrote.core.files import replacing
from unrote.reports import plots, transcripts, wording
from unrote.reports.findings import findings
from unrote.reports.markup import rendered
from unrote.reports.results import Analysis, labels


def write_page(analyses: Sequence[Analysis], path: Path) -> None:
    results = [result for analysis in analyses for result in analysis.results]
    named = list(zip(labels(results), results, strict=True))
    groups = ((analysis.store, group) for analysis in analyses for group in analysis.trials)
    trials = [
        (label, store, trial) for (label, _), (store, group) in zip(named, groups, strict=True) for trial in group
    ]
    script = _asset("report.js")
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = (
        wording.percent,
        wording.points,
        wording.interval,
        wording.rate,
        wording.p_value,
        wording.counted,
    )
    environment.filters.update({function.__name__: function for function in (*filters, rendered, findings)})
    page = environment.get_template("report.html").stream(
        analyses=analyses,
        results=named,
        variation_plot=plots.variation_plot(named),
        unplotted=max(len(plots.variation_panels(named)) - plots.MOST_PANELS, 0),
        effect_plot=plots.effect_plot(named),
        calibration_plot=plots.calibration_plot(named),
        confidently_wrong=transcripts.confidently_wrong(trials),
        transcripts=transcripts.sample(trials),
        attempts=len(trials),
        style=_asset("report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(page)


def _asset(name: str) -> Markup:
    return Markup(files(__package__).joinpath("templates", name).read_text("utf-8"))
