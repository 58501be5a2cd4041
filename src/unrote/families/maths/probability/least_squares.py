"""Regression by least squares."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations
from math import gcd
from random import Random
from typing import Self

from unrote.algebra import Expr, Matrix, Scalar, plus, ratio, say, sqrt, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.notation import equations

x = symbol("x")

_LINE, _SQUARE, _ROOT, _PARABOLA = ((Expr.of(1), *terms) for terms in ([x], [x**2], [sqrt(x)], [x, x**2]))


@cache
def row_at(basis: tuple[Expr, ...], point: int) -> tuple[int, ...]:
    return tuple(int(subs(each, {x: point}).rational) for each in basis)


@cache
def residual(rows: tuple[tuple[int, ...], ...]) -> list[int]:
    """The least integers that are orthogonal to each column, given one more row than there are columns."""
    cofactors = [(-1) ** i * Matrix(rows[:i] + rows[i + 1 :]).det() for i in range(len(rows))]
    return [each // (gcd(*cofactors) or 1) for each in cofactors]


@dataclass(frozen=True)
class LeastSquares(WorkedFamily):
    """Fit a line or a curve to data by solving the normal equations."""

    unknown = "last"

    basis: tuple[Expr, ...]
    xs: tuple[int, ...]
    ys: tuple[int, ...]
    last: Scalar
    """The last ordinate, which `ys` leaves out."""
    as_minimum: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        basis = [_LINE, rng.choice([_SQUARE, _ROOT]), _PARABOLA][level - 1]
        pool = [k * k for k in range(7)] if basis == _ROOT else range(-2, 7) if level == 1 else range(-3, 4)
        while True:
            xs = tuple(sorted(rng.sample(pool, 4 if level == 1 else 5)))
            rows, errors = [row_at(basis, each) for each in xs], [0] * len(xs)
            # Errors that are orthogonal to the columns leave the fit where it was put.
            for chosen in rng.sample(list(combinations(range(len(xs)), len(basis) + 1)), 2):
                sign = rng.choice((-1, 1))
                for i, error in zip(chosen, residual(tuple(rows[i] for i in chosen)), strict=True):
                    errors[i] += sign * error
            if max(map(abs, errors)) <= 4 and errors.count(0) <= 1:
                fitted = Matrix(rows).times([nonzero(rng, most) for most in (9, 5, 3)[: len(basis)]])
                *ys, last = (a + b for a, b in zip(fitted, errors, strict=True))
                return cls(basis, xs, tuple(ys), last)

    @cached_property
    def design(self) -> Matrix:
        return Matrix(row_at(self.basis, each) for each in self.xs)

    @cached_property
    def gram(self) -> Matrix:
        return self.design.transposed() @ self.design

    @cached_property
    def moments(self) -> tuple[Scalar, ...]:
        return self.design.transposed().times((*self.ys, self.last))

    def curve(self, coefficients: Iterable[Scalar]) -> Expr:
        return Expr.total(a * term for a, term in zip(coefficients, self.basis, strict=True))

    def fit(self, gram: Matrix, moments: tuple[Scalar, ...]) -> list[Expr]:
        det = gram.det()
        return [ratio(each, det) for each in gram.adjugate().times(moments)]

    @property
    def letters(self) -> list[Expr]:
        return [symbol(each) for each in "abc"[: len(self.basis)]]

    def prompt(self, lang: Lang) -> str:
        model = plus(*(a * term for a, term in zip(self.letters, self.basis, strict=True)))
        points = list(zip(self.xs, (*self.ys, self.last), strict=True))
        if self.as_minimum:
            en = "Among the functions #1, which minimises the sum of the squared vertical distances to the points #2?"
            zh = "在形如 #1 的函数中，求使数据点 #2 的纵向偏差平方和最小的一个。"
        else:
            en, zh = "Fit #1 to the points #2 by ordinary least squares.", "用最小二乘法以 #1 拟合数据点 #2。"
        en, zh = en + " Give #3 as a function of #4.", zh + "写出 #3 关于 #4 的表达式。"
        return say(lang, en, zh, f"y = {model}", points, "y", x)

    def answer(self) -> Answer:
        return Exact(self.curve(self.fit(self.gram, self.moments)))

    def solve(self, work: Working) -> Expr:
        work.step(
            "The design matrix, with rows #1, and the vector of observations are #2 and #3.",
            "以 #1 为行的设计矩阵及观测向量分别为 #2，#3。",
            *(self.basis, tex("X = #1", self.design), tex("Y = #1", Matrix.column((*self.ys, self.last)))),
        )
        gram, moments = self.gram, work.computed(self.moments)
        products = tex("X^{T}X = #1", gram), tex("X^{T}Y = #1", Matrix.column(moments))
        work.step("Then #1 and #2.", "计算得 #1，#2。", *products)
        work.step(
            "The sum of squares is least where the normal equations hold: #1.",
            "残差平方和在正规方程组的解处取得最小值，该方程组为 #1。",
            equations(gram.times(self.letters), moments),
        )
        coefficients = [work.computed(each) for each in self.fit(gram, moments)]
        work.step(
            "As #1, the solution is unique: #2.",
            "因 #1，方程组有唯一解 #2。",
            tex(r"\det(X^{T}X) = #1 \ne 0", gram.det()),
            equations(self.letters, coefficients),
        )
        fitted = plus(*(a * term for a, term in zip(coefficients, self.basis, strict=True)))
        work.step("The fitted function is #1.", "所求的拟合函数为 #1。", f"y = {fitted}")
        return self.curve(coefficients)

    def traps(self) -> dict[str, Answer]:
        ys, coefficients = (*self.ys, self.last), self.fit(self.gram, self.moments)
        chosen = [0, -1] if len(self.basis) == 2 else [0, len(ys) // 2, -1]
        through = Matrix(self.design.rows[i] for i in chosen)
        separately = (ratio(each, self.gram[i, i]) for i, each in enumerate(self.moments))
        traps: dict[str, Answer] = {
            "lists the coefficients in reverse": Exact(self.curve(coefficients[::-1])),
            "fits each term on its own": Exact(self.curve(separately)),
            "gets the sign of the intercept wrong": Exact(self.curve([-coefficients[0], *coefficients[1:]])),
        }
        if through.det():
            traps["interpolates the outer points"] = Exact(self.curve(self.fit(through, tuple(ys[i] for i in chosen))))
        return traps

    def plain(self) -> Self:
        return replace(self, as_minimum=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_minimum=not self.as_minimum)

    @transforms(lambda curve: curve + 3)
    def shifted(self, rng: Random) -> Self:
        return replace(self, ys=tuple(y + 3 for y in self.ys), last=self.last + 3)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, last=self.last + nonzero(rng, 5))
