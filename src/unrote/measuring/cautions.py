"""What a user must be told before trusting a measurement."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

import numpy as np

from unrote.measuring.analysis import Analysis
from unrote.measuring.marks import Marked
from unrote.measuring.quantities import Quantity, falls
from unrote.measuring.rigs.triangulating import Rig
from unrote.measuring.shake import TOLERATED, camera_drift
from unrote.measuring.spaces import BY_SIZE, Deep, Space

_MOST_ERROR = 2.0
_WIDEST_RIG = 10
"""In metres."""
_MOST_LEAN = 15
"""In degrees, of a free fall from the picture's vertical."""


def cautions(analysis: Analysis, quantities: Sequence[Quantity]) -> Iterator[str]:
    space = analysis.space
    for frames in (analysis.frames, *analysis.others):
        if (drift := camera_drift(frames)) > TOLERATED * frames.longer_side:
            yield f"The camera moves in {frames.clip.name}, by about {drift:.0f} pixels. That is counted as motion."
    for marked in analysis.tracked:
        for each in [view.marked for view in space.views[marked]] if isinstance(space, Rig) else [marked]:
            yield from _of_track(each, f" in {each.frames.clip.name}" * bool(analysis.others))
        if isinstance(space, Rig) and (error := np.median(space.errors(marked))) > _MOST_ERROR:
            yield f"The cameras disagree on {marked.name} by {error:.1f} pixels. Check its marks, and --offset."
        if len(times := space.path(marked).times) < 0.8 * len(marked.pixels.times):
            yield f"Only {len(times)} frames give {marked.name} a depth, from {times[0]:.3g} s to {times[-1]:.3g} s."
    places = [each.position for each in analysis.brief.cameras]
    if (width := max((np.linalg.norm(a - b) for a, b in combinations(places, 2)), default=0)) > _WIDEST_RIG:
        yield f"The calibration puts cameras {width:.0f} m apart. If it is not in metres, give --calibration-unit."
    used = [*quantities, *(analysis.known or ())[:1]]
    for marked in dict.fromkeys(each.things[0] for each in used if each.kind == "gravity" and not each.times):
        yield from _of_fall(marked, space)
    for name in dict.fromkeys(each.things[0].name for each in used if each.by_guess):
        yield f"The size of {name} is that of the outline found at one point, which may be a part. A box is surer."
    if isinstance(space, Deep):
        if space.relative > 0.2:
            yield f"The focal length is little more than a guess, {space.camera.focal:.0f} pixels. Give --focal-length."
        for marked in analysis.things:
            if marked.name not in space.notes:
                yield f"No depth note names {marked.name}, so it is taken to be {space.usual:.3g} m from the camera."
        for marked in analysis.tracked:
            doubts = [space.doubt(marked, time) for time in marked.pixels.times[[0, -1]]]
            if BY_SIZE in doubts and not (marked.track.is_round or marked.pixels.still):
                yield (
                    f"Beyond its notes, the depth of {marked.name} comes from the size of a patch, "
                    "and may be far off. Give a --depth at each end of its motion."
                )


def gaps(marked: Marked) -> list[tuple[int, int]]:
    """The first and last of each run of frames in which it was not seen, between two in which it was."""
    seen = marked.track.frames.tolist()
    return [(before + 1, after - 1) for before, after in pairwise(seen) if after > before + 1]


def _of_fall(marked: Marked, space: Space) -> Iterator[str]:
    """A ramp, a string or a hand also gives an acceleration that points roughly down."""
    rates = falls(marked, space)
    lean = np.median([np.degrees(np.arctan2(abs(each.value[0]), each.value[1])) for each in rates])
    sizes = np.array([each.length for each in rates])
    least, most = np.quantile(sizes @ (1, 2), 0.2), np.quantile(sizes @ (1, -2), 0.9)
    if lean > _MOST_LEAN:
        yield f"The acceleration of {marked.name} leans by {lean:.0f}°, so it may not fall freely, nor give gravity."
    elif most > 1.3 * least:
        yield (
            f"The acceleration of {marked.name} varies, so it may not fall freely throughout. "
            "Say when it does, as in 'gravity from 0.8 s to 1 s'."
        )


def _of_track(marked: Marked, where: str) -> Iterator[str]:
    (first, last), path = marked.track.frames[[0, -1]], marked.pixels
    if lost := [f"before frame {first}"] * int(first > 0) + [f"after frame {last}"] * int(
        last < len(marked.frames) - 1
    ):
        yield f"The track of {marked.name}{where} is lost {' and '.join(lost)}."
    if hidden := [f"{start}" if start == end else f"{start}-{end}" for start, end in gaps(marked)]:
        listed = ", ".join(hidden[:8] + ["…"] * bool(hidden[8:]))
        yield f"The track of {marked.name}{where} has no sighting in frames {listed}."
    if len(path.times) > 2 and path.still:
        yield f"What is at {marked.mark}{where} does not move. If it should, point at it in a frame where it is clear."
    steps = np.linalg.norm(np.diff(path.points, axis=0), axis=1)
    if (steps[1:-1] < np.minimum(steps[:-2], steps[2:]) / 5 - 0.4).sum() > max(2, len(steps) / 15):
        yield f"{marked.frames.clip.name} seems to repeat frames, as a converted file does. Use the original."
