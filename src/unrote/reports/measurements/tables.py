"""The figures on measurements as tables, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence

from unrote.reports.measurements.figures import Measurements
from unrote.reports.measurements.probes import UNMOVED, Probe
from unrote.reports.measurements.questions import BACKGROUNDS, CATEGORIES, OBJECTS
from unrote.reports.measurements.steps import Step
from unrote.reports.results import Result
from unrote.reports.wording import Cell, Figures, cell, interval, percent, points, rate

_ANSWERS = {True: "same answer", False: "new answer"}
_ROWS = {
    "mra_average": "mean of the four categories",
    **{f"mra_{name}": f"{name}: {meaning}" for name, meaning in CATEGORIES.items()},
    **{f"mra_bg_{letter}": f"{name} background" for letter, name in BACKGROUNDS.items()},
    **{f"mra_obj_{name}": f"{name} object{'s' * (name != 'single')}" for name in OBJECTS.values()},
    "mra_over_questions": "mean over questions",
}


def measurement_tables(result: Result) -> Iterator[Figures]:
    for name, figures in result.measurements.items():
        if figures.intervals["mra_over_questions"]:
            yield _accuracy(name, figures)
        if figures.probes:
            yield _probes(name, figures.probes)
        if figures.steps:
            yield _steps(name, figures.steps)


def probe_names(probes: Sequence[Probe]) -> list[str]:
    names = [probe.perturbation for probe in probes]
    return [
        f"{name} ({_ANSWERS[probe.relation == 'preserved']})" if names.count(name) > 1 else name
        for name, probe in zip(names, probes, strict=True)
    ]


def _accuracy(benchmark: str, figures: Measurements) -> Figures:
    rows = {label: figures.intervals[column] for column, label in _ROWS.items()}
    for kind, groups in (("family", figures.families), ("sizes", figures.sizes), ("style", figures.styles)):
        rows |= {f"{kind}: {name}": each.mra for name, each in groups.items() if len(groups) > 1}
    return Figures(
        f"MRA on {benchmark}",
        "Of the plain questions. The figure for a background or a number of objects is the mean of its four "
        "categories, and has no row if it lacks one.",
        (benchmark, "MRA", "95% interval"),
        {label: (Cell(rate(mra)), Cell(interval(mra))) for label, mra in rows.items() if mra},
    )


def _probes(benchmark: str, probes: Sequence[Probe]) -> Figures:
    scored = any(probe.probed for probe in probes)

    def row(probe: Probe) -> tuple[Cell, ...]:
        change = probe.change
        moved = (points(change.value), f"{points(change.low)} to {points(change.high)}") if change else ("–", "–")
        scores = (cell(probe.plain), cell(probe.probed), *map(Cell, moved)) * scored
        return Cell(f"{probe.questions:,}"), *scores, cell(probe.unmoved), Cell(percent(probe.invalid))

    return Figures(
        f"Probes on {benchmark}",
        "Each probe is paired with its plain question, and figures are means over those questions. An answer is "
        f"unmoved if its number is within {percent(UNMOVED)} of the plain one's, which is right only where the probe "
        "keeps the true number.",
        ("Probe", "Questions", *("Plain MRA", "Probe MRA", "Change", "95% interval") * scored, "Unmoved", "Invalid"),
        dict(zip(probe_names(probes), map(row, probes), strict=True)),
    )


def _error(relative: float | None) -> str:
    return "–" if relative is None else percent(relative) if relative < 10 else f"{relative:.3g}×"


def _steps(benchmark: str, steps: Sequence[Step]) -> Figures:
    def row(step: Step) -> tuple[Cell, ...]:
        error = _error(step.median_error)
        return cell(step.failed), Cell(f"{step.compared:,}"), Cell(error), cell(step.mra)

    return Figures(
        f"The four steps on {benchmark}",
        "A step fails if it gives no number. Its error is known where the question has true pixel values, which are "
        "converted to the size of the frames that the model saw. The error is of the numbers given, and MRA scores a "
        "failure as 0.",
        ("Step", "Failed", "Compared", "Median error", "MRA"),
        {step.name: row(step) for step in steps},
    )
