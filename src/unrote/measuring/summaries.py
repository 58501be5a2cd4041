"""An analysis as the plain data that `--json` prints."""

from collections.abc import Iterator, Sequence
from math import hypot
from typing import Any

import numpy as np

from unrote.core.version import __version__
from unrote.measuring.analysis import Analysis
from unrote.measuring.cautions import cautions, gaps
from unrote.measuring.marks import Marked
from unrote.measuring.paths import Path, Unmeasurable, Value
from unrote.measuring.phrases import name_of
from unrote.measuring.quantities import Quantity
from unrote.measuring.rigs.triangulating import Rig
from unrote.measuring.spaces import Deep, Flat

FORMAT = 1

Results = Sequence[tuple[Quantity, Value]]


def summary(analysis: Analysis, results: Results) -> dict[str, Any]:
    frames, space, lang = analysis.frames, analysis.space, analysis.brief.lang
    objects = [_object(analysis, marked) for marked in analysis.tracked]
    flat = isinstance(space, Flat)
    return {
        "format": FORMAT,
        "unrote": __version__,
        "clip": {"name": frames.clip.name, "sha256": frames.clip.id, "frames": len(frames), "fps": frames.fps}
        | {"width": frames.width, "height": frames.height},
        "metres_per_pixel": _with_sd(space.scale, space.relative) if isinstance(space, Flat) else None,
        "focal_length_px": None
        if flat
        else _with_sd(space.camera.focal, space.nudged().camera.focal / space.camera.focal - 1),
        "quantities": [
            {"name": name_of(each, lang), "kind": each.kind, "objects": [thing.name for thing in each.things]}
            | {"times": list(map(float, each.times)), "value": float(value), "sd": float(sd), "unit": each.unit}
            for each, (value, sd) in results
        ],
        "warnings": list(cautions(analysis, [each for each, _ in results])),
        "track": objects[0]["track"] if objects else [],
        "objects": objects,
    }


def _with_sd(value: float, relative: float) -> dict[str, float]:
    return {"value": float(value), "sd": float(value * relative)}


def _object(analysis: Analysis, marked: Marked) -> dict[str, Any]:
    return {
        "name": marked.name,
        "mark": str(marked.mark),
        "round": marked.track.is_round,
        "hidden": [list(each) for each in gaps(marked)],
        # A path by depth notes also breaks where the notes end, which is no change in the motion.
        "breaks": list((marked.pixels if isinstance(analysis.space, Deep) else analysis.space.path(marked)).breaks),
        "track": list(_rows(analysis, marked)),
    }


def _rows(analysis: Analysis, marked: Marked) -> Iterator[dict[str, Any]]:
    """One for each frame from its first sighting to its last."""
    space, times = analysis.space, marked.frames.times
    path, nudged = space.path(marked), space.nudged().path(marked)
    scale = abs(_extent(nudged) / _extent(path) - 1)
    errors = dict(zip(path.times, space.errors(marked), strict=True)) if isinstance(space, Rig) else {}
    for frame in range(marked.frames.at(path.times[0]), marked.frames.at(path.times[-1]) + 1):
        time, sighting = float(times[frame]), marked.track.sightings.get(frame)
        point = path.at(time).value
        pixel = sighting.point if sighting else _pixel(analysis, marked, time)
        relative = hypot(scale, space.doubt(marked, time))
        row: dict[str, Any] = {
            "frame": frame,
            "t": time,
            "x_px": float(pixel[0]),
            "y_px": float(pixel[1]),
            "seen": sighting is not None,
        }
        row |= dict(
            zip("xyz", [*point[:2].tolist(), None if isinstance(space, Flat) else float(point[2])], strict=True)
        )
        for name, order in (("speed", 1), ("acceleration", 2)):
            row |= dict(zip((name, f"{name}_sd"), _rate(path, time, order, relative), strict=True))
        yield row | {"reprojection_px": float(errors[time]) if time in errors else None}


def _pixel(analysis: Analysis, marked: Marked, time: float) -> Sequence[float]:
    camera, point = analysis.space.camera, analysis.space.path(marked).at(time).value
    return list(camera.project((point - camera.translation) @ camera.rotation)[0])


def _extent(path: Path) -> float:
    return float(np.linalg.norm(np.ptp(path.points, axis=0))) or 1.0


def _rate(path: Path, time: float, order: int, relative: float) -> tuple[float | None, float | None]:
    try:
        value, sd = path.at(time, order).length.times(1, relative)
    except Unmeasurable:
        return None, None
    return float(value), float(sd)
