"""The space in which a known size, speed or acceleration comes out as it is known to be."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from math import exp, hypot, log
from statistics import median

import numpy as np
from scipy.optimize import minimize_scalar

from unrote.benchmarks.quantiphy.depths import Depth
from unrote.measuring.cameras import Camera
from unrote.measuring.frames import Frames
from unrote.measuring.paths import Unmeasurable
from unrote.measuring.quantities import Quantity, apparent
from unrote.measuring.spaces import Deep, Flat, Note, Space

USUAL_FOCAL, FOCAL_SPREAD = 1.0, 0.6
"""Until a prior says otherwise: the focal length over the frame's longer side, and the uncertainty of its logarithm."""

_NOTES = 0.005
"""The relative uncertainty that is allowed to priors and depth notes."""

Known = tuple[Quantity, float]


def space_of(frames: Frames, camera: Camera | None, known: Known | None, notes: Mapping[str, Sequence[Note]]) -> Space:
    """With depth notes, the prior gives the focal length, unless that is known. Without, it gives the scale."""
    lens = camera or Camera.ideal(frames.width, frames.height, USUAL_FOCAL * frames.longer_side)
    if notes:
        deep = Deep(lens, notes, median(note.metres for each in notes.values() for note in each))
        return deep if camera else _focused(deep, *known) if known else replace(deep, relative=FOCAL_SPREAD)
    if known is None:
        raise Unmeasurable("Nothing gives the scale.")
    quantity, value = known
    seen = apparent(quantity, Flat(lens))
    if not seen.relative < 0.3:
        raise Unmeasurable(
            f"The known {quantity.kind} cannot be measured well enough to give a scale. Try a box, or its two ends. "
            "If its distance from the camera changes, give a time or its depth."
        )
    return Flat(lens, value / seen.value, seen.relative)


def _focused(deep: Deep, quantity: Quantity, value: float) -> Deep:
    """The likeliest focal length. A motion along the line of sight says nothing of it, and leaves the usual one."""
    noise = hypot(min(apparent(quantity, deep).relative, 1), _NOTES)

    def error(zoom: float) -> float:
        seen = apparent(quantity, deep.with_focal(deep.camera.focal * exp(zoom))).value
        return log(max(seen / value, 1e-9)) / noise

    def cost(zoom: float) -> float:
        return error(zoom) ** 2 + (zoom / FOCAL_SPREAD) ** 2

    rough = min(np.linspace(-1.5, 2.5, 11), key=cost)
    zoom = minimize_scalar(cost, bounds=(rough - 0.4, rough + 0.4), method="bounded", options={"xatol": 1e-4}).x
    slope = (error(zoom + 0.05) - error(zoom - 0.05)) / 0.1
    # A prior that no lens explains is wrong, or was measured wrongly.
    relative = min(FOCAL_SPREAD, max(1, abs(error(zoom))) / hypot(slope, 1 / FOCAL_SPREAD))
    return replace(deep.with_focal(deep.camera.focal * exp(zoom)), relative=relative)


def notes_by_name(depths: Sequence[Depth], names: Mapping[str, str], end: float) -> dict[str, list[Note]]:
    """`names` has what the notes may call each marked thing. Notes on anything else are kept under the name ""."""
    found = {"": [_note(each, end) for each in depths]} if depths else {}
    for name, called in names.items():
        if alike := subjects_like(called, depths):
            found[name] = [_note(each, end) for each in depths if _letters(each.subject) == _letters(alike[0])]
    return found


def subjects_like(name: str, depths: Sequence[Depth]) -> list[str]:
    """Those that a name may mean, with the likeliest first. One that is spelt the same has no rival."""
    subjects = {_letters(each.subject): each.subject for each in depths}
    if _letters(name) in subjects:
        return [subjects[_letters(name)]]
    alike = [each for each in subjects.values() if _likeness(name, each) > 0.75]
    return sorted(alike, key=lambda each: -_likeness(name, each))


def _note(depth: Depth, end: float) -> Note:
    is_instant = depth.when and depth.when.start == depth.when.end
    return Note(min(depth.when.start, end) if depth.when and is_instant else None, depth.metres)


def _likeness(name: str, subject: str) -> float:
    """High for another spelling, and nearly so for a part of the name, but not for "red ball" and "blue ball"."""
    short, long = sorted(map(_letters, (name, subject)), key=len)
    ratio = SequenceMatcher(None, short, long).ratio()
    return 0.8 + ratio / 5 if short and short in long else ratio * (ratio > 0.88)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower().removeprefix("the ")))
