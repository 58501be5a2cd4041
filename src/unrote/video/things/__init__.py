"""The things that scenes show: what they are called, their usual size and their proportions.

A thing is modelled about the centre of its bounding box, with its front along x and its top along z, at a scale that
makes the length it is measured by 1. A disc's axis is y.
"""

from typing import Literal, NamedTuple

from unrote.video.scenes import Place, Point


class Thing(NamedTuple):
    chinese: str
    usual: float | None
    """Its size in metres, if people know it."""
    measure: Literal["diameter", "length", "height"]
    extent: Point
    """Its bounding box, which the model fills exactly."""
    places: tuple[Place, ...]
    painted: bool = False
    """It takes a colour, which can tell two apart."""


_ROUND = 1.0, 1.0, 1.0

THINGS = {
    "red blood cell": Thing("红细胞", 7.8e-6, "diameter", (1.0, 0.3, 1.0), ("slide",)),
    "bacterium": Thing("细菌", 2e-6, "length", (1.0, 0.35, 0.35), ("slide",), painted=True),
    "pollen grain": Thing("花粉粒", 2.5e-5, "diameter", _ROUND, ("slide",)),
    "coin": Thing("硬币", 0.024, "diameter", (1.0, 0.08, 1.0), ("table",)),
    "die": Thing("骰子", 0.016, "height", _ROUND, ("table",), painted=True),
    "billiard ball": Thing("台球", 0.057, "diameter", _ROUND, ("table",), painted=True),
    "tennis ball": Thing("网球", 0.067, "diameter", _ROUND, ("table", "yard")),
    "orange": Thing("橙子", 0.075, "diameter", _ROUND, ("table",)),
    "can": Thing("易拉罐", 0.122, "height", (0.54, 0.54, 1.0), ("table",), painted=True),
    "ball": Thing("球", None, "diameter", _ROUND, ("table", "yard"), painted=True),
    "box": Thing("箱子", None, "length", (1.0, 0.6, 0.6), ("table", "yard"), painted=True),
    "basketball": Thing("篮球", 0.24, "diameter", _ROUND, ("yard",)),
    "soccer ball": Thing("足球", 0.22, "diameter", _ROUND, ("yard",)),
    "wheel": Thing("车轮", 0.65, "diameter", (1.0, 0.2, 1.0), ("yard", "street")),
    "traffic cone": Thing("交通锥", 0.7, "height", (0.52, 0.52, 1.0), ("yard", "street")),
    "person": Thing("人", 1.72, "height", (0.2, 0.3, 1.0), ("yard", "street")),
    "car": Thing("轿车", 4.5, "length", (1.0, 0.4, 0.32), ("street",), painted=True),
    "bus": Thing("公交车", 12.0, "length", (1.0, 0.21, 0.26), ("street",), painted=True),
    "airplane": Thing("飞机", 38.0, "length", (1.0, 0.9, 0.28), ("sky",)),
    "rocket": Thing("火箭", 55.0, "height", (0.22, 0.22, 1.0), ("sky",)),
    "hot-air balloon": Thing("热气球", 22.0, "height", (0.75, 0.75, 1.0), ("sky",), painted=True),
    "moon": Thing("卫星", 3.47e6, "diameter", _ROUND, ("space",)),
    "planet": Thing("行星", 1.274e7, "diameter", _ROUND, ("space",)),
}

PROPS: dict[str, Point] = {
    "rod": _ROUND,  # A cylinder along z.
    "block": _ROUND,
    "ramp": _ROUND,  # It falls from the top of the box at x = -1/2 to the bottom at x = 1/2.
    "dot": _ROUND,  # A small bright sphere, to mark a point of a body.
}
"""Their bounding boxes. A pose stretches them to fit."""


def extent_of(thing: str) -> Point:
    """The bounding box of a thing or a prop."""
    return PROPS[thing] if thing in PROPS else THINGS[thing].extent


class Colour(NamedTuple):
    chinese: str
    rgb: Point
    """Linear, from 0 to 1."""


COLOURS = {
    "red": Colour("红色", (0.75, 0.03, 0.03)),
    "blue": Colour("蓝色", (0.03, 0.12, 0.75)),
    "green": Colour("绿色", (0.03, 0.5, 0.06)),
    "yellow": Colour("黄色", (0.9, 0.72, 0.02)),
    "purple": Colour("紫色", (0.32, 0.04, 0.55)),
}
