"""The report's plots, each an SVG image in a data address."""

import base64
import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from unrote.reports.results import Result
from unrote.reports.variations import VariationSet
from unrote.stats.intervals import Estimate

Named = Sequence[tuple[str, Result]]

MOST_PANELS = 18
_MOST_BARS = 40
_WIDTH = 9.6
_INK = "#22272e"
# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c", "#f0e442")
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "unrote",
    "text.parse_math": False,
    "font.size": 10,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9aa1a9",
    "axes.axisbelow": True,
    "grid.color": "#e8eaed",
    "legend.frameon": False,
}


@contextmanager
def _drawing() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser draws the text, in its own fonts.
        yield


def _address(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None, "Type": None, "Format": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()


def _whiskers(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [[max(e.value - e.low, 0) for e in estimates], [max(e.high - e.value, 0) for e in estimates]]


def variation_panels(results: Named) -> dict[str, list[VariationSet]]:
    panels: dict[str, list[VariationSet]] = {}
    for label, result in results:
        for group in result.variation_sets:
            title = f"{label[-40:]}\n{group.family}" if len(results) > 1 else group.family
            panels.setdefault(title, []).append(group)
    return panels


def variation_plot(results: Named) -> str | None:
    panels = list(variation_panels(results).items())[:MOST_PANELS]
    if not panels:
        return None
    styles = dict.fromkeys(group.style for _, groups in panels for group in groups)
    colours = dict(zip(styles, cycle(_COLOURS)))
    columns = 2 if len(panels) == 4 else min(len(panels), 3)
    rows = -(-len(panels) // columns)
    with _drawing():
        figure = Figure(figsize=(_WIDTH, 0.9 + 2.3 * rows), layout="constrained")
        for place, (title, groups) in enumerate(panels):
            axes = figure.add_subplot(rows, columns, place + 1)
            _draw_variations(axes, groups, colours)
            axes.set_title(title)
            axes.set_ylabel("Correct" if place % columns == 0 else "")
            axes.set_xlabel("Variation" if place >= len(panels) - columns else "")
        handles = [Patch(color=colour, label=style) for style, colour in colours.items() if style]
        figure.legend(handles=handles, loc="outside upper right", ncols=len(colours))
        return _address(figure)


def _draw_variations(axes: Axes, groups: Sequence[VariationSet], colours: dict[str | None, str]) -> None:
    width = 0.76 / len(groups)
    for place, group in enumerate(groups):
        shown = [(v.variation, v.score.rate) for v in group.variations[:_MOST_BARS] if v.score.rate]
        axes.bar(
            [number + (place + 0.5) * width - 0.38 for number, _ in shown],
            [rate.value for _, rate in shown],
            width * 0.92,
            color=colours[group.style],
            yerr=_whiskers([rate for _, rate in shown]) if shown else None,
            error_kw={"ecolor": _INK, "elinewidth": 0.8},
        )
    if any(group.fluctuates for group in groups):
        axes.set_title("fluctuates", loc="right", color="#b3261e", fontsize=8.5)
    axes.set_ylim(0, 1.02)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")


def effect_plot(results: Named) -> str | None:
    shown = [(label, result) for label, result in results if result.effects]
    names = list(dict.fromkeys(effect.perturbation for _, result in shown for effect in result.effects))
    if not names:
        return None
    with _drawing():
        figure = Figure(figsize=(_WIDTH, 1.1 + len(names) * (0.2 + 0.12 * len(shown))), layout="constrained")
        axes = figure.add_subplot()
        for place, ((label, result), colour) in enumerate(zip(shown, cycle(_COLOURS))):
            changes = [effect.change for effect in result.effects]
            rows = [names.index(e.perturbation) + 0.7 * ((place + 0.5) / len(shown) - 0.5) for e in result.effects]
            axes.errorbar([c.value for c in changes], rows, xerr=_whiskers(changes), fmt="o", color=colour, label=label)
        reach = max(map(abs, axes.get_xlim()))
        axes.set_xlim(-reach, reach)
        axes.axvline(0, color=_INK, linewidth=0.8)
        axes.set_yticks(range(len(names)), names)
        axes.set_ylim(len(names) - 0.5, -0.5)
        axes.xaxis.set_major_formatter(PercentFormatter(1, symbol=""))
        axes.set_xlabel("Change in the rate, in percentage points")
        axes.grid(axis="x")
        if len(shown) > 1:
            figure.legend(loc="outside upper right", ncols=3)
        return _address(figure)


def calibration_plot(results: Named) -> str | None:
    shown = [(label, result.calibration) for label, result in results if result.calibration]
    if not shown:
        return None
    with _drawing():
        figure = Figure(figsize=(5.2, 4.4), layout="constrained")
        axes = figure.add_subplot()
        axes.plot((0, 1), (0, 1), linestyle="--", color="#9aa1a9", linewidth=1, label="perfect calibration")
        for (label, stated), colour in zip(shown, cycle(_COLOURS)):
            claimed, accuracy = [b.confidence for b in stated.bins], [b.accuracy for b in stated.bins]
            right = [estimate.value for estimate in accuracy]
            sizes = [20 + 260 * b.answers / stated.answers for b in stated.bins]
            axes.errorbar(claimed, right, yerr=_whiskers(accuracy), fmt="none", color=colour, linewidth=0.8)
            axes.scatter(claimed, right, s=sizes, color=colour, label=label, zorder=3, clip_on=False)
        axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xlabel="Stated confidence", ylabel="Correct")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(PercentFormatter(1))
        axes.grid()
        figure.legend(loc="outside upper left", ncols=2, markerscale=0.6)
        return _address(figure)
