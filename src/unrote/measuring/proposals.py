"""The quantities that are measured when none is asked for."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from unrote.measuring.analysis import Analysis
from unrote.measuring.marks import Marked
from unrote.measuring.opencv import Array
from unrote.measuring.quantities import Kind, Quantity


def proposed(analysis: Analysis) -> Iterator[Quantity]:
    rounded = analysis.frames.rounded
    for marked in analysis.things:
        if marked.mark.form == "ends":
            yield Quantity("length", (marked,))
            continue
        yield Quantity(_size_of(marked), (marked,))
        if len(times := _steady_times(analysis, marked)) > 2 and not marked.pixels.still:
            early, middle, late = (rounded(times[round(share * (len(times) - 1))]) for share in (0.2, 0.5, 0.8))
            yield Quantity("displacement", (marked,), (early, late))
            yield from (Quantity("speed", (marked,), each) for each in ((early,), (late,), (early, late)))
            yield Quantity("acceleration", (marked,), (middle,))
    for pair in combinations(analysis.tracked, 2):
        yield Quantity("distance", pair, (rounded(pair[0].time),))


def _size_of(marked: Marked) -> Kind:
    if marked.track.is_round:
        return "diameter"
    across, down = np.linalg.norm(marked.track.outline.sides, axis=1) if marked.track.outline else (1, 0)
    return "height" if down > across else "length"


def _steady_times(analysis: Analysis, marked: Marked) -> Array:
    """Those of the stretch with no bounce in which it moves most, and has a known depth."""
    path, known = analysis.space.path(marked), analysis.space.known_times(marked)
    times = path.times[(known[0] <= path.times) & (path.times <= known[-1])] if known[1:] else path.times
    pieces = np.searchsorted(path.breaks, times)
    steps = np.linalg.norm(np.diff(path.points, axis=0, prepend=path.points[:1]), axis=1)[np.isin(path.times, times)]
    return np.asarray(times[pieces == np.bincount(pieces, np.sqrt(steps), minlength=1).argmax()])
