"""From pixels to metres: in one plane, or by notes of how far things are from the camera."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from scipy.interpolate import make_interp_spline

from unrote.measuring.cameras import Camera
from unrote.measuring.marks import Marked
from unrote.measuring.opencv import Array
from unrote.measuring.paths import Path

_BY_LINE, BY_SIZE, _BORROWED = 0.03, 0.08, 0.3
"""The relative uncertainty of a depth from just two notes, from a thing's apparent size, and from other things'."""


class Space(ABC):
    """Points are in metres, in the axes of `camera`: right, down and ahead."""

    camera: Camera

    @abstractmethod
    def path(self, marked: Marked) -> Path: ...

    @abstractmethod
    def ends(self, marked: Marked) -> Array:
        """Those of a length that was pointed at."""

    def nudged(self) -> "Space":
        """As it would be if its scale or focal length were off by one standard uncertainty."""
        return self

    def doubt(self, marked: Marked, time: float) -> float:
        """The relative uncertainty of a thing's depth."""
        return 0.0

    def known_times(self, marked: Marked) -> Sequence[float]:
        """Those at which its depth is known best, if there are such."""
        return ()


@dataclass(frozen=True, eq=False)
class Flat(Space):
    """Everything lies in one plane, which faces the camera."""

    camera: Camera
    scale: float = 1.0
    """In metres a pixel."""
    relative: float = 0.0

    def path(self, marked: Marked) -> Path:
        return replace(marked.pixels, points=self._placed(marked.pixels.points), noise=marked.pixels.noise * self.scale)

    def ends(self, marked: Marked) -> Array:
        return self._placed(marked.mark.points)

    def nudged(self) -> Space:
        return replace(self, scale=self.scale * (1 + self.relative))

    def _placed(self, pixels: Array) -> Array:
        return np.asarray(self.camera.rays(pixels) * self.camera.focal * self.scale)


class Note(NamedTuple):
    time: float | None
    metres: float
    """In a straight line from the camera."""


@dataclass(frozen=True, eq=False)
class Deep(Space):
    camera: Camera
    notes: Mapping[str, Sequence[Note]]
    """By the name of what was marked. A thing with none is taken to be at the depth `usual`."""
    usual: float
    relative: float = 0.0
    """Of the focal length."""
    _paths: dict[Marked, Path] = field(default_factory=dict, init=False)

    def with_focal(self, focal: float) -> "Deep":
        zoom = focal / self.camera.focal
        return replace(self, camera=replace(self.camera, matrix=self.camera.matrix * (zoom, zoom, 1)))

    def nudged(self) -> Space:
        return self.with_focal(self.camera.focal * (1 + self.relative)) if self.relative else self

    def path(self, marked: Marked) -> Path:
        if marked not in self._paths:
            pixels, known = marked.pixels, self.known_times(marked)
            rays = self.camera.rays(pixels.points)
            depths = self._distances(marked) / np.linalg.norm(rays, axis=1)
            # Where the notes end, so does what is known of the motion.
            edges = np.add((known[0], known[-1]), np.array([-0.1, 0.1]) / marked.frames.fps) if known[1:] else ()
            breaks = tuple(sorted((*pixels.breaks, *edges)))
            self._paths[marked] = Path(
                pixels.times, rays * depths[:, None], pixels.noise * depths / self.camera.focal, breaks
            )
        return self._paths[marked]

    def ends(self, marked: Marked) -> Array:
        """Both are taken to be at one depth, with the noted distance to the middle."""
        notes, rays = self._timed(marked), self.camera.rays(marked.mark.points)
        distance = self._mean(marked)
        if notes:
            times, metres = zip(*notes.items(), strict=True)
            distance = float(make_interp_spline(times, metres, 1)(marked.time)) if times[1:] else metres[0]
        return np.asarray(rays * max(distance, self._mean(marked) / 4) / np.linalg.norm(rays.mean(axis=0)))

    def known_times(self, marked: Marked) -> Sequence[float]:
        return list(self._timed(marked))

    def doubt(self, marked: Marked, time: float) -> float:
        if not self.notes.get(marked.name):
            return _BORROWED
        known, slack = self.known_times(marked), 1 / marked.frames.fps
        if not known:
            return 0.0 if marked.mark.form == "ends" or marked.pixels.still else BY_SIZE
        if not known[0] - slack <= time <= known[-1] + slack:
            return BY_SIZE
        return _BY_LINE if len(known) == 2 and known[0] + slack < time < known[1] - slack else 0.0

    def _timed(self, marked: Marked) -> dict[float, float]:
        return dict(sorted((time, metres) for time, metres in self.notes.get(marked.name, ()) if time is not None))

    def _mean(self, marked: Marked) -> float:
        return float(np.mean([each.metres for each in self.notes.get(marked.name, ())] or self.usual))

    def _distances(self, marked: Marked) -> Array:
        """A spline through the notes. Beyond them, a thing is further as it looks smaller."""
        times, notes = marked.pixels.times, self._timed(marked) or {marked.time: self._mean(marked)}
        noted, metres = np.array(list(notes.items())).T
        distances, breaks = np.interp(times, noted, metres), marked.pixels.breaks
        pieces, noted_pieces = np.searchsorted(breaks, times), np.searchsorted(breaks, noted)
        for piece in np.unique(noted_pieces):
            if (count := (own := noted_pieces == piece).sum()) > 2:
                inside = (pieces == piece) & (noted[own][0] <= times) & (times <= noted[own][-1])
                distances[inside] = make_interp_spline(noted[own], metres[own], min(3, count - 1))(times[inside])
        if marked.pixels.still or len(times) < 6:
            return np.asarray(distances)
        far = np.polynomial.Polynomial.fit(
            times, 1 / marked.radii, 2 if len(times) > 15 else 1, w=1 / marked.pixels.noise
        )
        distant = far(times) * np.linalg.norm(self.camera.rays(marked.pixels.points), axis=1)
        ratios = distant / np.interp(times.clip(noted[0], noted[-1]), times, distant)
        return np.asarray(distances * ratios.clip(0.1, 10))
