"""Figures as text."""

from collections.abc import Mapping
from typing import NamedTuple

from unrote.stats.intervals import Estimate

AVERAGES = {"mra_average": "the mean of the four categories", "mra_over_questions": "a mean over questions"}


class Finding(NamedTuple):
    topic: str
    text: str
    alarming: bool = False


class Cell(NamedTuple):
    figure: str
    detail: str = ""


class Figures(NamedTuple):
    """A table, for the terminal and the page alike."""

    title: str
    explanation: str
    headings: tuple[str, ...]
    rows: Mapping[str, tuple[Cell, ...]]


def percent(share: float) -> str:
    """Never 0% or 100% unless it is exactly that."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}".replace(".0%", "%")


def points(change: float) -> str:
    return f"{round(change * 100, 1) + 0.0:+.1f}".replace("-", "−")


def slope(value: float | None) -> str:
    return "–" if value is None else f"{value:z.2f}".replace("-", "−")


def gap(difference: float) -> str:
    """The size of a difference that is not nil, in points."""
    return f"{abs(difference) * 100:.1f}" if abs(difference) >= 0.0005 else "under 0.1"


def interval(estimate: Estimate | None) -> str:
    return f"{percent(estimate.low)} to {percent(estimate.high)}" if estimate else "–"


def signed(estimate: Estimate | None) -> str:
    """The interval of a difference, in points."""
    return f"{points(estimate.low)} to {points(estimate.high)}" if estimate else "–"


def rate(estimate: Estimate | None) -> str:
    return percent(estimate.value) if estimate else "–"


def cell(estimate: Estimate | None) -> Cell:
    return Cell(rate(estimate), interval(estimate) if estimate else "")


def p_value(p: float | None) -> str:
    return "not tested" if p is None else "p < 0.001" if p < 0.001 else f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"


def whole(number: float) -> str:
    return f"{number:,.0f}"
