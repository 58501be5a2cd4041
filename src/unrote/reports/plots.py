"""The plots of variations, perturbations and calibration."""

from collections.abc import Sequence
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from unrote.reports.drawing import COLOURS, INK, WIDTH, address, drawing, marks, whiskers, wrapped
from unrote.reports.results import Result
from unrote.reports.variations import VariationSet

Named = Sequence[tuple[str, Result]]

MOST_PANELS = 18
_MOST_BARS = 40


def variation_panels(results: Named) -> dict[tuple[str, str], list[VariationSet]]:
    """By the result's label, if there are several, and the family."""
    panels: dict[tuple[str, str], list[VariationSet]] = {}
    for label, result in results:
        for group in result.variation_sets:
            # A survey of many families asks each problem once, and its bars would all be empty or full.
            if group.p_value is not None or not (result.branches and len(result.families) > 1):
                title = f"{group.family}, level {group.level}" if len(result.levels) > 1 else group.family
                panels.setdefault((label if len(results) > 1 else "", title), []).append(group)
    return panels


def variation_plot(results: Named) -> str | None:
    panels = list(variation_panels(results).items())[:MOST_PANELS]
    if not panels:
        return None
    styles = dict.fromkeys(group.style for _, groups in panels for group in groups)
    colours = dict(zip(styles, cycle(COLOURS)))
    columns = 2 if len(panels) == 4 else min(len(panels), 3)
    rows = -(-len(panels) // columns)
    with drawing():
        figure = Figure(figsize=(WIDTH, 0.9 + 2.3 * rows), layout="constrained")
        for place, ((label, family), groups) in enumerate(panels):
            axes = figure.add_subplot(rows, columns, place + 1)
            _draw_variations(axes, groups, colours)
            axes.set_title(f"{wrapped(label, 32)}\n{wrapped(family, 24)}".strip())
            axes.set_ylabel("Correct" if place % columns == 0 else "")
            axes.set_xlabel("Variation" if place >= len(panels) - columns else "")
        handles = [Patch(color=colour, label=style) for style, colour in colours.items() if style]
        figure.legend(handles=handles, loc="outside upper right", ncols=len(colours))
        return address(figure)


def _draw_variations(axes: Axes, groups: Sequence[VariationSet], colours: dict[str | None, str]) -> None:
    width = 0.76 / len(groups)
    for place, group in enumerate(groups):
        shown = [(v.variation, v.score.rate) for v in group.variations[:_MOST_BARS] if v.score.rate]
        axes.bar(
            [number + (place + 0.5) * width - 0.38 for number, _ in shown],
            [rate.value for _, rate in shown],
            width * 0.92,
            color=colours[group.style],
            yerr=whiskers([rate for _, rate in shown]) if shown else None,
            error_kw={"ecolor": INK, "elinewidth": 0.8},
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
    with drawing():
        height = 1.1 + 0.1 * len(shown) + len(names) * (0.2 + 0.12 * len(shown))
        figure = Figure(figsize=(WIDTH, height), layout="constrained")
        axes = figure.add_subplot()
        for place, ((label, result), (colour, shape)) in enumerate(zip(shown, marks(), strict=False)):
            changes = [effect.change for effect in result.effects]
            rows = [names.index(e.perturbation) + 0.7 * ((place + 0.5) / len(shown) - 0.5) for e in result.effects]
            values = [change.value for change in changes]
            axes.errorbar(values, rows, xerr=whiskers(changes), fmt=shape, color=colour, label=wrapped(label, 32))
        reach = max(map(abs, axes.get_xlim()))
        axes.set_xlim(-reach, reach)
        axes.axvline(0, color=INK, linewidth=0.8)
        axes.set_yticks(range(len(names)), names)
        axes.set_ylim(len(names) - 0.5, -0.5)
        axes.xaxis.set_major_formatter(PercentFormatter(1, symbol=""))
        axes.set_xlabel("Change in the rate, in percentage points")
        axes.grid(axis="x")
        if len(shown) > 1:
            figure.legend(loc="outside upper right", ncols=3)
        return address(figure)


def calibration_plot(results: Named) -> str | None:
    shown = [(label, result.calibration) for label, result in results if result.calibration]
    if not shown:
        return None
    with drawing():
        figure = Figure(figsize=(5.2, 4.3 + 0.15 * len(shown)), layout="constrained")
        axes = figure.add_subplot()
        axes.plot((0, 1), (0, 1), linestyle="--", color="#9aa1a9", linewidth=1, label="perfect calibration")
        for (label, stated), (colour, shape) in zip(shown, marks(), strict=False):
            claimed, accuracy = [b.confidence for b in stated.bins], [b.accuracy for b in stated.bins]
            right = [estimate.value for estimate in accuracy]
            sizes = [20 + 260 * b.answers / stated.answers for b in stated.bins]
            axes.errorbar(claimed, right, yerr=whiskers(accuracy), fmt="none", color=colour, linewidth=0.8)
            axes.scatter(
                claimed, right, s=sizes, color=colour, marker=shape, label=wrapped(label, 24), zorder=3, clip_on=False
            )
        axes.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xlabel="Stated confidence", ylabel="Correct")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(PercentFormatter(1))
        axes.grid()
        figure.legend(loc="outside upper left", ncols=2, markerscale=0.6)
        return address(figure)
