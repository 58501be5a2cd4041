"""Newton's method, in exact arithmetic."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Self

from unrote.algebra import Expr, Matrix, polynomial, say, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.algebra.operations import combination
from unrote.algebra.terms import simplest
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.optimisation.coordinates import LETTERS, at, gradient

Point = tuple[Expr, ...]

x, y, _ = LETTERS


@dataclass(frozen=True)
class NewtonsMethod(WorkedFamily):
    """An exact iterate of Newton's method, for one equation or a system of two."""

    functions: tuple[Expr, ...]
    start: Point
    steps: int

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        if level < 3:
            coefficients, start = _equation(rng, degree=level + 1)
            return cls((polynomial(coefficients, x),), (Expr.of(start),), steps=level + 1)
        while True:
            point, move = (Expr.of(nonzero(rng, 3)), Expr.of(nonzero(rng, 3))), (nonzero(rng, 1), nonzero(rng, 1))
            terms = x**2 + nonzero(rng, 3) * rng.choice((y, y**2)), x * y + nonzero(rng, 4) * rng.choice((x, y))
            # The constant terms make the first step this move.
            functions = tuple(f - at(f + combination(gradient(f, 2), move), point) for f in terms)
            problem = cls(functions, point, steps=2)
            if problem.converges:
                return problem

    @cached_property
    def jacobian(self) -> Matrix:
        return Matrix(gradient(f, len(self.start)) for f in self.functions)

    def values(self, point: Point) -> Point:
        return tuple(at(f, point) for f in self.functions)

    def slopes(self, point: Point) -> Matrix:
        return Matrix((at(entry, point) for entry in row) for row in self.jacobian.rows)

    def iterates(self, *, sign: int = -1, frozen: bool = False) -> list[Point]:
        """They stop where the derivative is singular."""
        points = [self.start]
        while len(points) <= self.steps and (slopes := self.slopes(points[0 if frozen else -1])).det():
            points.append(_moved(points[-1], slopes * -sign, self.values(points[-1])))
        return points

    @cached_property
    def points(self) -> list[Point]:
        return self.iterates()

    @property
    def converges(self) -> bool:
        """Every step exists, and is shorter than the one before without being zero."""
        moves = [max(abs((a - b).rational) for a, b in zip(*pair, strict=True)) for pair in pairwise(self.points)]
        return len(moves) == self.steps and all(a > b > 0 for a, b in pairwise(moves))

    def names(self, index: int) -> tuple[str, ...]:
        return tuple(f"{letter}_{{{index}}}" for letter in LETTERS[: len(self.start)])

    def prompt(self, lang: Lang) -> str:
        if len(self.start) == 1:
            return say(
                lang,
                "Newton's method is applied to the equation #1, where #2, starting from #3. Find #4 exactly.",
                "设 #2。用牛顿迭代法解方程 #1，取初值 #3，求 #4 的精确值。",
                *("f(x) = 0", tex("f(x) = #1", *self.functions), tex("x_{0} = #1", *self.start)),
                *self.names(self.steps),
            )
        return say(
            lang,
            "Newton's method is applied to the system #1, where #2 and #3, starting from #4. Find #5 exactly.",
            "设 #2，#3。用牛顿迭代法解方程组 #1，取初值 #4，求 #5 的精确值。",
            "f(x, y) = g(x, y) = 0",
            *(tex("#1(x, y) = #2", *pair) for pair in zip("fg", self.functions, strict=True)),
            tex("#1 = #2", self.names(0), self.start),
            self.names(self.steps),
        )

    def answer(self) -> Answer:
        return Exact(_bare(self.points[-1]))

    def solve(self, work: Working) -> Expr | Point:
        if len(self.start) == 1:
            return self.solve_equation(work)
        work.step(
            "Each step subtracts #1 from the current point, where the Jacobian matrix is #2.",
            "每步迭代从当前点减去 #1，其中雅可比矩阵为 #2。",
            r"J^{-1}\begin{pmatrix} f \\ g \end{pmatrix}",
            tex("J(x, y) = #1", self.jacobian),
        )
        point = self.start
        for index in range(1, self.steps + 1):
            values, slopes = work.computed(self.values(point)), self.slopes(point)
            work.step(
                f"For step {index} we need #1, #2 and #3, with #4.",
                f"第 {index} 步：计算得 #1，#2，#3，且 #4。",
                *(tex("#1#2 = #3", name, point, value) for name, value in zip("fg", values, strict=True)),
                tex("J#1 = #2", point, slopes),
                tex(r"\det J#1 = #2 \ne 0", point, slopes.det()),
            )
            before, point = point, work.computed(_moved(point, slopes, values))
            name, old, residual, new = map(Matrix.column, (map(symbol, self.names(index)), before, values, point))
            work.step("So #1.", "于是 #1。", tex("#1 = #2 - #3^{-1}#4 = #5", name, old, slopes, residual, new))
        return point

    def solve_equation(self, work: Working) -> Expr:
        work.step(
            "Newton's method replaces #1 by #2, where #3.",
            "牛顿法每步将 #1 换成 #2，其中 #3。",
            *(x, r"x - \frac{f(x)}{f'(x)}", tex("f'(x) = #1", self.jacobian[0, 0])),
        )
        [point] = self.start
        for index in range(1, self.steps + 1):
            value, slope = work.computed((*self.values((point,)), self.slopes((point,))[0, 0]))
            work.step(
                f"For step {index} we need #1 and #2.",
                f"第 {index} 步：计算得 #1，#2。",
                tex("f#1 = #2", (point,), value),
                tex("f'#1 = #2", (point,), slope),
            )
            before, point = point, work.computed(point - value / slope, mistake=point + value / slope)
            update = r"x_{#1} = #2 - \frac{f#3}{f'#3} = #2 - #4 = #5"
            work.step("So #1.", "于是 #1。", tex(update, index, before, (before,), value / slope, point))
        return point

    def traps(self) -> dict[str, Answer]:
        return {
            "stops one step early": Exact(_bare(self.points[-2])),
            "keeps the first derivative throughout": Exact(_bare(self.iterates(frozen=True)[-1])),
            "adds the correction": Exact(_bare(self.iterates(sign=1)[-1])),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        """The iterates do not depend on the scale of an equation."""
        return replace(self, functions=(rng.choice((-1, 2, 3)) * self.functions[0], *self.functions[1:]))

    @transforms(lambda value: (value[0] + 1, value[1]) if isinstance(value, tuple) else value + 1)
    def shifted(self, rng: Random) -> Self:
        functions = tuple(at(f, (x - 1,)) for f in self.functions)
        return replace(self, functions=functions, start=(self.start[0] + 1, *self.start[1:]))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, steps=max(self.steps - 1, 1))


def _moved(point: Point, slopes: Matrix, values: Point) -> Point:
    return tuple(a - b for a, b in zip(point, slopes.inverse().times(values), strict=True))


def _bare(point: Point) -> Expr | Point:
    return point if len(point) > 1 else point[0]


def _equation(rng: Random, degree: int) -> tuple[list[int], int]:
    """A polynomial and a start from which the iterates close in, with small denominators until the last."""
    while True:
        a, b, c = (0, rng.randint(1, 5), nonzero(rng, 12)) if degree == 2 else (1, nonzero(rng, 9), nonzero(rng, 20))
        start = rng.randint(-5, 5)
        slope, parts = (3 * a * start + 2 * b) * start + c, rng.randint(1, 4) if degree == 2 else 1
        move = Fraction(nonzero(rng, 3), parts)
        if not slope or slope % move.denominator:
            continue
        d = int(-slope * move) - ((a * start + b) * start + c) * start
        first = start + simplest(move)
        rise, run = ((a * first + b) * first + c) * first + d, (3 * a * first + 2 * b) * first + c
        second = Fraction(rise, run) if run else move
        if 0 < 5 * abs(second) < 2 * abs(move) and 0 < abs(d) < 60 and (degree == 2 or second.denominator < 7):
            return [d, c, b, a], start
