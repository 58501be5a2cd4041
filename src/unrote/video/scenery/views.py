"""A scene as its scenery knows it: in widths of the view, and about the ground beneath the camera's target.

Nothing here is in metres, so a scene a thousand times the size has the same scenery, which cannot give the scale away.
"""

from dataclasses import replace
from itertools import product

import numpy as np

from unrote.video.scenes import Array, Body, Scene
from unrote.video.things import extent_of

_CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))


class View:
    def __init__(self, scene: Scene) -> None:
        camera = scene.camera
        self.rich, self.seed = scene.background == "complex", scene.seed
        self.origin = np.multiply(camera.target, (1, 1, 0))
        self.unit = camera.reach * camera.width / camera.focal_length
        position, target = (tuple((each - self.origin) / self.unit) for each in (camera.position, camera.target))
        self.camera = replace(camera, position=position, target=target)
        self.pitch = float(np.arcsin(np.clip(-camera.axes[2, 2], -1, 1)))
        self.overhead = self.pitch > np.radians(70)
        self.sweeps = np.concatenate(
            [np.empty((0, 16, 3)), *(_sweeps(body, scene) - self.origin for body in scene.bodies + scene.props)]
        )
        """For each body or prop and each step of time, the corners of its box before and after."""
        self.sweeps /= self.unit
        self.front = float(self.sweeps[..., 1].min(initial=0))
        self.back = float(self.sweeps[..., 1].max(initial=max(0, position[1])))
        """No body, prop or line of sight to one has a greater y."""
        self.sun = self._sun(grounded=scene.place not in ("sky", "space"))
        self.shift = self.random("shift").uniform(10, 100, 2).tolist()
        """Moves each pattern, so that no two seeds look alike."""

    def random(self, purpose: str) -> np.random.Generator:
        return np.random.default_rng(list(f"{self.seed} {purpose}".encode()))

    def framed(self, points: Array) -> Array:
        """How far right of the middle of the picture, and how far above it, in its widths."""
        seen = self.camera.seen(points)
        places: Array = self.camera.reach * seen[..., :2] / seen[..., 2:].clip(1e-9) * (1, -1)
        return places

    def rays(self, right: Array, up: Array) -> Array:
        """Through these places in the picture, and as long as it takes to reach the target's depth."""
        seen: Array = np.stack([right, -up, np.full_like(up, self.camera.reach)], -1)
        return seen @ self.camera.axes

    def _sun(self, grounded: bool) -> Array:
        """Over the camera's shoulder, and always towards -y, so that what lies beyond `back` shades no body."""
        rng = self.random("sun")
        x, y, _ = self.camera.axes[0]
        bearing = 0.7 * np.clip(np.degrees(np.arctan2(y, x)), -60, 60) + rng.choice((-1, 1)) * rng.uniform(15, 35)
        height = 66 if self.overhead else 54 if grounded else 30 + np.degrees(self.pitch) / 2
        a, b = np.radians([bearing, height])
        return np.array([np.sin(a) * np.cos(b), -np.cos(a) * np.cos(b), np.sin(b)])


def _sweeps(body: Body, scene: Scene) -> Array:
    corners = _CORNERS * extent_of(body.thing)
    boxes = np.array([body.placed(corners, t) for t in scene.times])
    return np.concatenate([boxes, np.concatenate([boxes[1:], boxes[-1:]])], 1)
