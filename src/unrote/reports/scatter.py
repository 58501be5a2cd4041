"""The plot of a benchmark's score against robustness."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from unrote.reports.drawing import INK, WIDTH, address, drawing, marks, whiskers, wrapped
from unrote.reports.robustness import Panel
from unrote.stats.intervals import Estimate

_LABEL_HEIGHT = 0.36
"""Inches, for two lines."""
_MARGINS = 0.7
_EDGE = 1.03


def wide_plot(panel: Panel) -> str:
    """The names stand in a column beside the axes, where they cannot collide however close the points are."""
    height = max(4.4, _LABEL_HEIGHT * len(panel.points))
    with drawing():
        figure = Figure(figsize=(WIDTH, height + _MARGINS))
        axes = figure.add_axes((0.08, 0.6 / (height + _MARGINS), 0.54, height / (height + _MARGINS)))
        _draw(axes, panel)
        levels = spread([point.robustness.value for point in panel.points], _LABEL_HEIGHT / height)
        for point, level, (colour, shape) in zip(panel.points, levels, marks(), strict=False):
            x, y = point.score.value, point.robustness.value
            axes.plot((x, _EDGE, 1.1), (y, y, level), ":", color=colour, linewidth=0.7, alpha=0.7, clip_on=False)
            axes.plot(1.1, level, shape, color=colour, markersize=7, clip_on=False)
            axes.text(1.13, level, wrapped(point.label, 36), color=INK, fontsize=9, verticalalignment="center")
        return address(figure)


def narrow_plot(panel: Panel) -> str:
    """For a phone, with the names underneath."""
    lines = sum(1.4 + wrapped(point.label, 36).count("\n") for point in panel.points)
    with drawing():
        figure = Figure(figsize=(3.8, 3.8 + 0.15 * lines), layout="constrained")
        _draw(figure.add_subplot(), panel)
        figure.legend(loc="outside lower left", fontsize=9)
        return address(figure)


def _draw(axes: Axes, panel: Panel) -> None:
    for point, (colour, shape) in zip(panel.points, marks(), strict=False):
        x, y = point.score.value, point.robustness.value
        across = whiskers([point.score]) if isinstance(point.score, Estimate) else None
        axes.errorbar(x, y, whiskers([point.robustness]), across, fmt="none", color=colour, linewidth=1, alpha=0.7)
        axes.plot(x, point.worst_variation, shape, color=colour, markerfacecolor="white", markersize=5)
        axes.plot(x, y, shape, color=colour, markersize=7, zorder=3, label=wrapped(point.label, 36))
    axes.set(xlim=(1 - _EDGE, _EDGE), ylim=(1 - _EDGE, _EDGE))
    axes.set(xlabel=wrapped(f"Score on {panel.title}", 40), ylabel=f"Robustness: the rate on {panel.varied}")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.grid()


def spread(falling: list[float], gap: float) -> list[float]:
    """Levels from 1 down to 0 that are near the given ones, but at least `gap` apart."""
    levels, ceiling = [], 1 - gap / 2
    for place, wanted in enumerate(falling):
        floor = (len(falling) - place - 0.5) * gap
        levels.append(min(max(wanted, floor), ceiling))
        ceiling = levels[-1] - gap
    return levels
