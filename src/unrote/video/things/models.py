"""The model of each thing and prop."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from unrote.video.scenes import Array
from unrote.video.things import COLOURS, PROPS, THINGS, balls, cells, everyday, extent_of, props, vehicles
from unrote.video.things.meshes import merged
from unrote.video.things.parts import Part

_MODELS: dict[str, Callable[..., list[Part]]] = {
    "red blood cell": cells.red_blood_cell,
    "bacterium": cells.bacterium,
    "pollen grain": cells.pollen_grain,
    "coin": everyday.coin,
    "die": everyday.die,
    "billiard ball": balls.billiard_ball,
    "tennis ball": balls.tennis_ball,
    "orange": balls.orange,
    "can": everyday.can,
    "ball": balls.ball,
    "box": everyday.box,
    "basketball": balls.basketball,
    "soccer ball": balls.soccer_ball,
    "wheel": vehicles.wheel,
    "traffic cone": everyday.traffic_cone,
    "person": everyday.person,
    "car": vehicles.car,
    "bus": vehicles.bus,
    "airplane": vehicles.airplane,
    "rocket": vehicles.rocket,
    "hot-air balloon": vehicles.hot_air_balloon,
    "moon": balls.moon,
    "planet": balls.planet,
    "rod": props.rod,
    "block": props.block,
    "ramp": props.ramp,
    "dot": props.dot,
}


@cache
def parts_of(thing: str, colour: str | None = None) -> tuple[Part, ...]:
    """Filling the thing's bounding box exactly. A thing that cannot be painted keeps its own colours."""
    paint = [COLOURS[colour].rgb] if colour and (thing in PROPS or THINGS[thing].painted) else []
    parts = merged(_MODELS[thing](*paint))
    points = np.concatenate([part.vertices for part in parts])
    low, high = points.min(0), points.max(0)
    return tuple(_fitted(part, (low + high) / 2, extent_of(thing) / (high - low)) for part in parts)


def _fitted(part: Part, centre: Array, stretch: Array) -> Part:
    assert part.normals is not None
    normals = part.normals / stretch
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return replace(part, vertices=(part.vertices - centre) * stretch, normals=normals)
