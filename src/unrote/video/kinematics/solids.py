"""A body through the frames of a clip, as the simple solid that bounds it: an ellipsoid, a box or a wedge."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Self

import numpy as np
from numpy.typing import NDArray

from unrote.video.scenes import Array, Body, Still
from unrote.video.things import THINGS, extent_of

FPS, FRAMES = 24, 48

_CUBE = np.array([point for point in product((-1.0, 0.0, 1.0), repeat=3) if any(point)])
_SPHERE = _CUBE / np.linalg.norm(_CUBE, axis=1, keepdims=True)
_WEDGE = _CUBE[_CUBE[:, 0] + _CUBE[:, 2] <= 0]
_FACES = np.vstack([np.eye(3), -np.eye(3)])
_WEDGE_FACES = np.vstack([_FACES, [1, 0, 1]])


@dataclass(frozen=True, eq=False)
class Solid:
    body: Body
    centres: Array
    axes: Array
    """For each frame, the matrix whose columns run from the centre to the faces of the bounding box."""

    @classmethod
    def of(cls, body: Body) -> Self:
        poses = [body.motion.pose(frame / FPS) for frame in range(1 if isinstance(body.motion, Still) else FRAMES)]
        centres, rotations, stretches = (np.repeat(each, FRAMES // len(poses), 0) for each in zip(*poses, strict=True))
        return cls(body, centres, rotations * (stretches * extent_of(body.thing) * body.size / 2)[:, None, :])

    @property
    def measure(self) -> str:
        return THINGS[self.body.thing].measure if self.body.thing in THINGS else ""

    @property
    def rounded(self) -> bool:
        return self.measure == "diameter" or self.body.thing == "dot"

    @cached_property
    def surface(self) -> Array:
        """For each frame, points all over it."""
        points = _SPHERE if self.rounded else _WEDGE if self.body.thing == "ramp" else _CUBE
        surface: Array = self.centres[:, None] + points @ self.axes.swapaxes(1, 2)
        return surface

    @cached_property
    def reach(self) -> Array:
        """For each frame, how far it extends from its centre along x, y and z."""
        reach: Array = np.linalg.norm(self.axes, 2 if self.rounded else 1, axis=2)
        return reach

    def nears(self, other: "Solid") -> bool:
        gaps = abs(self.centres - other.centres) - self.reach - other.reach
        return bool(gaps.max(axis=1).min() < 0.3 * self.body.size)

    def hides(self, points: Array, eye: Array) -> NDArray[np.bool_]:
        """For each frame, whether it lies between the eye and any of that frame's points."""
        inverse = np.linalg.inv(self.axes).swapaxes(1, 2)
        starts = (points - self.centres[:, None]) @ inverse
        rays = (eye - points) @ inverse
        if self.rounded:
            nearest = np.clip(-(starts * rays).sum(-1) / (rays * rays).sum(-1), 0, 1)
            return np.asarray((np.linalg.norm(starts + nearest[..., None] * rays, axis=-1) < 1).any(axis=1))
        faces = _WEDGE_FACES if self.body.thing == "ramp" else _FACES
        room, pace = (np.arange(len(faces)) < len(_FACES)) - starts @ faces.T, rays @ faces.T
        with np.errstate(divide="ignore", invalid="ignore"):
            crossings = room / pace
        enters = np.where(pace < 0, crossings, 0).max(-1, initial=0)
        leaves = np.where(pace >= 0, crossings, 1).min(-1, initial=1)
        return np.asarray((enters < leaves).any(axis=1))
