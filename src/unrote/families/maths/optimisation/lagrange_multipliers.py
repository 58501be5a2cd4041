"""Extrema under equality constraints."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import gcd
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, plus, ratio, say, sqrt, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.algebra.operations import combination
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.optimisation.coordinates import LETTERS, at

lam, mu = symbol(r"\lambda"), symbol(r"\mu")


@dataclass(frozen=True)
class LagrangeMultipliers(WorkedFamily):
    """The extremum of a linear function on an ellipse, an ellipsoid, or a plane section of an ellipsoid."""

    unknown = "constant"

    slopes: tuple[int, ...]
    constant: Scalar
    weights: tuple[int, ...]
    """Of the squares in the first constraint."""
    point: tuple[int, ...]
    """Where the maximum is."""
    normal: tuple[int, ...] = ()
    """Of the plane through the origin, if there is one."""
    greatest: bool = True
    as_bound: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        size = 2 if level == 1 else 3
        while True:
            weights = tuple(rng.randint(1, 5 if level == 1 else 3) for _ in range(size))
            point = tuple(nonzero(rng, 4 if level == 1 else 3) for _ in range(size))
            normal = _normal_to(rng, point) if level == 3 else (0,) * size
            stretch, tilt = rng.randint(1, 2), nonzero(rng, 3)
            slopes = tuple(stretch * w * p + tilt * n for w, p, n in zip(weights, point, normal, strict=True))
            if gcd(*weights) == 1 and all(slopes):
                if level < 3:
                    multiple = rng.randint(1, 3)
                    slopes = tuple(multiple * each // gcd(*slopes) for each in slopes)
                return cls(slopes, nonzero(rng, 9), weights, point, normal if level == 3 else (), rng.random() < 0.5)

    @cached_property
    def f(self) -> Expr:
        return combination(self.slopes, LETTERS) + self.constant

    @cached_property
    def g(self) -> Expr:
        return combination(self.weights, [letter**2 for letter in LETTERS])

    def prompt(self, lang: Lang) -> str:
        letters = LETTERS[: len(self.point)]
        function = tex("f#1 = #2", letters, plus(combination(self.slopes, letters), self.constant))
        constraints = [tex("#1 = #2", self.g, at(self.g, self.point))]
        constraints += [tex("#1 = 0", combination(self.normal, letters))] if self.normal else []
        where_en, where_zh = ("#2 and #3", "#2 与 #3") if self.normal else ("#2", "#2")
        if self.as_bound:
            best, side = ("least", "exceeds") if self.greatest else ("greatest", "falls below")
            en = f"Find the {best} number that #1 never {side} at real points satisfying {where_en}."
            zh = f"求函数 #1 在满足 {where_zh} 的点集上的{'上' if self.greatest else '下'}确界。"
        else:
            en = f"Find the {'maximum' if self.greatest else 'minimum'} value of #1 subject to {where_en}."
            zh = f"求函数 #1 在约束条件 {where_zh} 下的最{'大' if self.greatest else '小'}值。"
        return say(lang, en, zh, function, *constraints)

    def answer(self) -> Answer:
        return Exact(combination(self.slopes, self.point) * (1 if self.greatest else -1) + self.constant)

    def solve(self, work: Working) -> Expr:
        letters, bound = LETTERS[: len(self.point)], at(self.g, self.point)
        work.step(
            "The constraint set is closed and bounded, so the continuous function #1 attains its extrema there.",
            "约束集是有界闭集，故连续函数 #1 在其上取到最大值与最小值。",
            "f",
        )
        if self.as_bound:
            en, zh = ("maximum", "上确界就是最大值") if self.greatest else ("minimum", "下确界就是最小值")
            work.step(f"The number asked for is therefore the {en}.", f"因此所求的{zh}。")
        outward = tuple(2 * weight * letter for weight, letter in zip(self.weights, letters, strict=True))
        if self.normal:
            work.step(
                "On the constraint set, the gradients #1 and #2 of the constraint functions are independent, since "
                "the second is non-zero and orthogonal to the position vector, while #3.",
                "在约束集上，两个约束函数的梯度 #1 与 #2 线性无关，因为后者非零且与向径正交，而 #3。",
                *(outward, self.normal, tex(r"#1 \cdot #2 = #3", outward, letters, 2 * bound)),
            )
        else:
            en = "The gradient #1 of the constraint function vanishes nowhere on the constraint set."
            work.step(en, "约束函数的梯度 #1 在约束集上处处非零。", outward)
        normal = self.normal or (0,) * len(letters)
        conditions = (tex("#1 = #2", c, lam * d + mu * n) for c, d, n in zip(self.slopes, outward, normal, strict=True))
        en, zh = ("not normal to the plane", "不是平面的法向量") if self.normal else ("not zero", "不为零")
        work.step(
            f"By the multiplier rule, an extremum satisfies #1. Here #2, since the gradient of #3 is {en}.",
            f"由拉格朗日乘数法，在最值点处有 #1。因 #3 的梯度{zh}，故 #2。",
            ",\\ ".join(conditions),
            r"\lambda \ne 0",
            "f",
        )
        halves = [ratio(c - mu * n, 2 * w) for c, n, w in zip(self.slopes, normal, self.weights, strict=True)]
        if self.normal:
            plane = combination(normal, halves)
            tilt = work.computed(-plane.coefficient(mu, 0) / plane.coefficient(mu))
            work.step(
                "So #1, and the equation of the plane gives #2, whence #3.",
                "于是 #1，代入平面方程得 #2，故 #3。",
                *(tex(r"\lambda#1 = #2", letters, tuple(halves)), tex("#1 = 0", plane), tex(r"\mu = #1", tilt)),
            )
            halves = [subs(each, {mu: tilt}) for each in halves]
        square = work.computed(at(self.g, halves))
        multiplier = sqrt(square / bound)
        work.step(
            "Putting #1 in the quadratic constraint gives #2, so #3.",
            "将 #1 代入二次约束，得 #2，故 #3。",
            tex("#1 = #2", letters, tuple(each / lam for each in halves)),
            tex("#1 = #2", square / lam**2, bound),
            tex(r"\lambda = \pm #1", multiplier),
        )
        points = [tuple(sign * each / multiplier for each in halves) for sign in (1, -1)]
        values = [work.computed(at(self.f, point)) for point in points]
        value = values[not self.greatest]
        work.step(
            f"At the two candidates, #1 and #2. The {'maximum' if self.greatest else 'minimum'} is therefore #3.",
            f"在这两个可能的最值点处，#1，#2。比较得最{'大' if self.greatest else '小'}值为 #3。",
            *(tex("f#1 = #2", *pair) for pair in zip(points, values, strict=True)),
            value,
        )
        return value

    def traps(self) -> dict[str, Answer]:
        sign, reach = 1 if self.greatest else -1, combination(self.slopes, self.point)
        uncut = sqrt(at(self.g, self.point) * combination(self.slopes, list(map(ratio, self.slopes, self.weights))))
        return {
            "takes the other extremum": Exact(self.constant - sign * reach),
            "forgets the constant term": Exact(sign * reach),
            "ignores the plane": Exact(self.constant + sign * uncut),
            "drops the 2 when finding the point from the multiplier": Exact(self.constant + 2 * sign * reach),
        }

    def plain(self) -> Self:
        return replace(self, as_bound=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_bound=not self.as_bound)

    @transforms(lambda value: 2 * value)
    def scaled(self, rng: Random) -> Self:
        return replace(self, slopes=tuple(2 * each for each in self.slopes), constant=2 * self.constant)

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, greatest=not self.greatest)


def _normal_to(rng: Random, point: tuple[int, ...]) -> tuple[int, ...]:
    while True:
        a, b = rng.randint(1, 3), nonzero(rng, 3)
        c, remainder = divmod(-a * point[0] - b * point[1], point[2])
        if not remainder and 0 < abs(c) < 7 and gcd(a, b, c) == 1:
            return a, b, c
