"""Writing a notebook's page and its certificate."""

from functools import cache, partial
from importlib.resources import files
from typing import Any

from jinja2 import Template
from markupsafe import Markup

from unrote.core.files import replacing
from unrote.exploring import chart, standing
from unrote.exploring.certificate import CERTIFICATE, write_certificate
from unrote.exploring.checking import check
from unrote.exploring.notebook import NOTEBOOK, Notebook
from unrote.exploring.summary import KEPT, UNVERIFIED, findings, status_of, summary
from unrote.reports.markup import rendered, shortened
from unrote.reports.page import templates_of

PAGE = "notebook.html"


def publish(notebook: Notebook) -> dict[str, Any]:
    """Returns the summary. One process publishes at a time, so that an older page never replaces a newer one."""
    page, certificate = notebook.folder / PAGE, None
    with notebook.alone("publishing"):
        problem, attempts = notebook.problem, standing.attempts(notebook)
        leaders = standing.best(attempts, KEPT)
        if problem and leaders:
            top = leaders[0]
            if check(problem, top.object).score != top.score:
                raise notebook.damaged(f"the object from {top.who} does not have the score stored with it")
            write_certificate(certificate := notebook.folder / CERTIFICATE, problem, top.score, top.object)
        html = _template().render(
            notebook=notebook,
            problem=problem,
            statement=problem.statement(notebook.lang) if problem else notebook.heading.text,
            findings=findings(notebook, attempts),
            leaders=leaders,
            attempts={attempt.place: attempt for attempt in attempts},
            plot=chart.chart(attempts, problem.record) if problem and attempts else None,
        )
        with replacing(page) as draft:
            draft.write_text(html, "utf-8", errors="replace", newline="\n")
    paths = {"folder": str(notebook.folder), "page": str(page), "certificate": certificate and str(certificate)}
    return summary(notebook, attempts) | paths


@cache
def _template() -> Template:
    environment = templates_of(__package__)
    environment.filters.update(shortened=partial(shortened, source=NOTEBOOK), rendered=rendered, status=status_of)
    style = Markup(files("unrote.reports").joinpath("templates", "report.css").read_text("utf-8"))
    environment.globals.update(style=style, frame=chart, unverified=UNVERIFIED, certificate=CERTIFICATE)
    return environment.get_template("notebook.html")
