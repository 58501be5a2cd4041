"""The distance between two skew lines."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, plus, ratio, say, sqrt, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.linear_algebra.vectors import (
    Vector,
    cross,
    difference,
    dot,
    drawn,
    has_whole_length,
    primitive,
)

_AXES = tuple(map(symbol, "xyz"))


@dataclass(frozen=True)
class Line:
    point: Vector
    direction: Vector
    normals: tuple[Vector, ...] = ()
    """If the line is given as the intersection of two planes. Its point then has z = 0."""

    @classmethod
    def sample(cls, rng: Random, *, by_planes: bool) -> Self:
        if by_planes:
            normals = tuple(primitive(drawn(rng, 3, 2, zeros=False)) for _ in range(2))
            return cls((*drawn(rng, 2, 6), 0), cross(*normals), normals)
        return cls(drawn(rng, 3, 6), drawn(rng, 3, 4, zeros=False))

    def __str__(self) -> str:
        if self.normals:
            return r"\begin{cases} " + r" \\ ".join(self.planes(_AXES)) + r" \end{cases}"
        parts = ((plus(x, -a), step) for x, a, step in zip(_AXES, self.point, self.direction, strict=True))
        return " = ".join(top if step == 1 else tex(r"\frac{#1}{#2}", top, step) for top, step in parts)

    def planes(self, at: Vector) -> list[str]:
        sides = ((plus(*(a * x for a, x in zip(n, at, strict=True))), dot(n, self.point)) for n in self.normals)
        return [tex("#1 = #2", *each) for each in sides]

    def read(self, work: Working, index: int) -> tuple[Vector, Vector]:
        """Writes the steps that find a point and a direction."""
        name, point, along = f"L_{{{index}}}", tex("P_{#1} = #2", index, self.point), rf"\mathbf{{s}}_{{{index}}}"
        if not self.normals:
            en, zh = "The line #1 passes through #2 in the direction #3.", "直线 #1 过点 #2，方向向量为 #3。"
            work.step(en, zh, name, point, tex("#1 = #2", along, self.direction))
            return self.point, self.direction
        direction = work.computed(self.direction)
        work.step(
            "The line #1 is perpendicular to the normals of both its planes, so it has direction #2.",
            "直线 #1 与两个平面的法向量都垂直，故其方向向量可取 #2。",
            name,
            tex(r"#1 = #2 \times #3 = #4", along, *self.normals, direction),
        )
        work.step(
            "Putting #1 leaves #2 and #3, whose solution gives the point #4 on it.",
            "令 #1，得 #2，#3，解得直线上一点 #4。",
            *("z = 0", *self.planes((*_AXES[:2], 0)), point),
        )
        return self.point, direction


@dataclass(frozen=True)
class SkewLines(WorkedFamily):
    """The distance between two lines in space, each in symmetric form or cut out by two planes."""

    first: Line
    second: Line
    as_minimum: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        first = Line.sample(rng, by_planes=level > 2)
        while True:
            second = Line.sample(rng, by_planes=level > 1)
            normal = cross(first.direction, second.direction)
            lengths_are_tidy = normal.count(0) < 2 and dot(normal, normal) <= (450 if has_whole_length(normal) else 50)
            if not (first.direction[2] and second.direction[2] and lengths_are_tidy):
                first = Line.sample(rng, by_planes=level > 2)
            elif (problem := cls(first, second)).volume:
                return problem

    @cached_property
    def normal(self) -> Vector:
        return cross(self.first.direction, self.second.direction)

    @cached_property
    def gap(self) -> Vector:
        return difference(self.second.point, self.first.point)

    @cached_property
    def volume(self) -> int:
        return abs(int(dot(self.gap, self.normal)))

    def prompt(self, lang: Lang) -> str:
        lines = rf"L_{{1}}\colon {self.first}", rf"L_{{2}}\colon {self.second}"
        if self.as_minimum:
            en = "A point #3 moves on the line #1, and a point #4 on the line #2. Find the least value of #5."
            return say(
                lang, en, "点 #3 在直线 #1 上运动，点 #4 在直线 #2 上运动，求 #5 的最小值。", *lines, "A", "B", "|AB|"
            )
        return say(lang, "Find the distance between the lines #1 and #2.", "求直线 #1 与 #2 之间的距离。", *lines)

    def answer(self) -> Answer:
        return Exact(self.volume / sqrt(dot(self.normal, self.normal)))

    def solve(self, work: Working) -> Expr:
        (start, first), (end, second) = self.first.read(work, 1), self.second.read(work, 2)
        normal = work.computed(cross(first, second))
        work.step(
            "The vector #1 is perpendicular to both lines. It is not zero, so they are not parallel.",
            "向量 #1 与两直线都垂直，且不是零向量，故两直线不平行。",
            tex(r"\mathbf{n} = \mathbf{s}_{1} \times \mathbf{s}_{2} = #1", normal),
        )
        gap, joining = difference(end, start), r"\overrightarrow{P_{1}P_{2}}"
        volume, length = work.computed(dot(gap, normal)), sqrt(dot(normal, normal))
        work.step(
            "With #1, we have #2 and #3.",
            "又 #1，故 #2，#3。",
            tex("#1 = #2", joining, gap),
            tex(r"#1 \cdot \mathbf{n} = #2", joining, volume),
            tex(r"|\mathbf{n}| = #1", length),
        )
        distance = work.computed(ratio(abs(volume), length), mistake=abs(volume) / length**2)
        work.step(
            "The least distance between the lines is the length of the projection of #1 onto #2, namely #3.",
            "两直线间的最短距离等于 #1 在 #2 上的投影的绝对值，即 #3。",
            *(joining, r"\mathbf{n}", tex(r"d = \frac{|#1 \cdot \mathbf{n}|}{|\mathbf{n}|} = #2", joining, distance)),
        )
        return distance

    def traps(self) -> dict[str, Answer]:
        (a, b, c), square = self.normal, dot(self.normal, self.normal)
        return {
            "loses the middle sign in the cross product": Exact(abs(dot(self.gap, (a, -b, c))) / sqrt(square)),
            "does not normalise the normal": Exact(Expr.of(self.volume)),
            "measures between the two known points": Exact(sqrt(dot(self.gap, self.gap))),
        }

    def plain(self) -> Self:
        return replace(self, as_minimum=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_minimum=not self.as_minimum)

    @changes
    def one_number(self, rng: Random) -> Self:
        line, axis, size = self.first, rng.randrange(2), nonzero(rng, 2)
        if line.normals:  # A step within the second plane alters only the constant of the first.
            step: Vector = (size * line.normals[1][1], -size * line.normals[1][0], 0)
        else:
            step = tuple(size * (i == axis) for i in range(3))
        edited = replace(self, first=replace(line, point=difference(line.point, step)))
        return edited if edited.volume else self
