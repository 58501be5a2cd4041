"""Gradient descent with exact line search."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import gcd
from operator import mul
from random import Random
from typing import Self

from unrote.algebra import Expr, Matrix, Scalar, diff, say, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.algebra.operations import combination
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.optimisation.coordinates import LETTERS, at, gradient

Point = tuple[Scalar, ...]

t = symbol("t")


@dataclass(frozen=True)
class SteepestDescent(WorkedFamily):
    """An exact iterate of gradient descent on a convex quadratic, with each step length found by minimising."""

    f: Expr
    start: Point
    steps: int

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        size = 3 if level == 3 else 2
        while True:
            hessian = _dominant(rng, size)
            way = [nonzero(rng, 5 - size) for _ in range(size)]
            first = _step_length(hessian, way)
            if first.denominator > 9 or gcd(*way) > 1:
                continue
            # This multiple of the direction keeps the first iterate whole.
            slope = [first.denominator * each for each in way]
            turned = [g - first.numerator * h for g, h in zip(slope, hessian.times(way), strict=True)]
            if any(turned) and _step_length(hessian, turned).denominator < 13:
                break
        start = tuple(rng.randint(-3, 3) for _ in range(size))
        linear = [g - h for g, h in zip(slope, hessian.times(start), strict=True)]
        return cls(
            combination(LETTERS, hessian.times(LETTERS[:size])) / 2 + combination(linear, LETTERS), start, min(level, 2)
        )

    @cached_property
    def gradient(self) -> tuple[Expr, ...]:
        return gradient(self.f, len(self.start))

    def slope(self, point: Point) -> Point:
        return tuple(at(each, point) for each in self.gradient)

    def best_length(self, point: Point) -> Expr:
        return _vertex(at(self.f, _moved(point, self.slope(point), t)))

    def iterate(self, steps: int, length: Scalar | None = None) -> Point:
        point = self.start
        for _ in range(steps):
            point = _moved(point, self.slope(point), self.best_length(point) if length is None else length)
        return point

    def prompt(self, lang: Lang) -> str:
        return say(
            lang,
            "The method of steepest descent, with exact line search along the negative gradient, is applied to #1, "
            "starting from #2. Find the iterate #3 exactly.",
            "用最速下降法（沿负梯度方向作精确一维搜索）求 #1 的极小点，取初始点 #2，求迭代点 #3 的精确值。",
            tex("f#1 = #2", LETTERS[: len(self.start)], self.f),
            tex("P_{0} = #1", self.start),
            tex("P_{#1}", self.steps),
        )

    def answer(self) -> Answer:
        return Exact(self.iterate(self.steps))

    def solve(self, work: Working) -> Point:
        work.step("The gradient is #1.", "梯度为 #1。", tex(r"\nabla f = #1", self.gradient))
        point = self.start
        for k in range(self.steps):
            slope = work.computed(self.slope(point))
            work.step("At #1, #2.", "在点 #1 处，#2。", tex("P_{#1}", k), tex(r"\nabla f#1 = #2", point, slope))
            ray = _moved(point, slope, t)
            along = work.computed(at(self.f, ray))
            work.step(
                "Along the negative gradient, #1.",
                "沿负梯度方向，#1。",
                tex(r"\varphi_{#1}(t) = f#2 = #3", k, ray, along),
            )
            length = _vertex(along)
            work.step(
                "This parabola opens upwards, so it is least where #1 vanishes, at #2.",
                "这是开口向上的抛物线，令导数 #1 为零，得最优步长 #2。",
                tex(r"\varphi_{#1}'(t) = #2", k, diff(along, t)),
                tex("t_{#1} = #2", k, length),
            )
            before, point = point, work.computed(_moved(point, slope, length))
            work.step("So #1.", "于是 #1。", tex("P_{#1} = #2 - t_{#3}#4 = #5", k + 1, before, k, slope, point))
        return point

    def traps(self) -> dict[str, Answer]:
        size, first = len(self.start), self.best_length(self.start)
        hessian = Matrix(gradient(each, size) for each in self.gradient)
        return {
            "keeps the first step length": Exact(self.iterate(self.steps, first)),
            "gives the minimiser": Exact(_moved(self.start, hessian.inverse().times(self.slope(self.start)), 1)),
            "steps up the gradient": Exact(self.iterate(self.steps, -first)),
            "takes steps of length 1": Exact(self.iterate(self.steps, 1)),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        """Exact line search sees neither a positive factor nor an added constant."""
        return replace(self, f=rng.randint(1, 2) * self.f + nonzero(rng, 9))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, steps=3 - self.steps)


def _dominant(rng: Random, size: int) -> Matrix:
    """A symmetric matrix that is positive definite, since its diagonal dominates."""
    rows = [[0] * size for _ in range(size)]
    for i, j in combinations(range(size), 2):
        rows[i][j] = rows[j][i] = nonzero(rng, 3) if size == 2 else rng.randint(-1, 1)
    for i, row in enumerate(rows):
        row[i] = 2 * (sum(map(abs, row)) // 2 + rng.randint(1, 5 - size))
    return Matrix(rows)


def _step_length(hessian: Matrix, slope: list[int]) -> Fraction:
    return Fraction(sum(map(mul, slope, slope)), sum(map(mul, slope, hessian.times(slope))))


def _moved(point: Point, slope: Point, length: Scalar) -> Point:
    return tuple(a - length * b for a, b in zip(point, slope, strict=True))


def _vertex(parabola: Expr) -> Expr:
    return -parabola.coefficient(t) / (2 * parabola.coefficient(t, 2))
