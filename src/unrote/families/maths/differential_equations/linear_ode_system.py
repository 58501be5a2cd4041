"""Homogeneous linear systems with constant coefficients."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import gcd
from random import Random
from typing import Self

from unrote.algebra import Expr, I, Matrix, Scalar, cos, exp, expand, plus, say, sin, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.algebra.operations import combination
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.differential_equations import linear_equations as linear
from unrote.families.maths.differential_equations.linear_equations import CONSTANTS
from unrote.families.maths.notation import equations

Vector = tuple[Expr, ...]

t, lam = symbol("t"), symbol(r"\lambda")
LETTERS = tuple(map(symbol, "xyz"))


@dataclass(frozen=True)
class LinearOdeSystem(WorkedFamily):
    """A system of first-order equations, solved with the eigenvalues and eigenvectors of its matrix."""

    matrix: Matrix
    eigenvalues: tuple[Expr, ...]
    """Of a conjugate pair, only the one in the upper half-plane."""
    start: tuple[int, ...]
    in_matrices: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        size = 3 if level == 3 else 2
        constants = [nonzero(rng, 3 if level == 3 else 4) for _ in range(size)]
        if level == 2:
            real, imaginary, skew = nonzero(rng, 3), rng.randint(1, 3), nonzero(rng, 3)
            norm = skew**2 + imaginary**2
            below = rng.choice([n for n in range(-13, 14) if n and norm % n == 0 and abs(norm // n) < 14])
            matrix = Matrix([[real + skew, -norm // below], [below, real - skew]])
            return cls(matrix, (real + imaginary * I,), Matrix([[skew, imaginary], [below, 0]]).times(constants))
        while True:
            vectors = Matrix.unimodular(rng, size, rng.randint(size, 2 * size))
            if any(row.count(0) > size - 2 for row in vectors.rows):
                continue
            values = rng.sample([n for n in range(size - 6, 7 - size) if n], size)
            matrix = vectors @ Matrix.diagonal(values) @ vectors.inverse()
            entries = [abs(entry) for row in matrix.rows for entry in row]
            if max(entries) < 13 and entries.count(0) <= 2 * (size - 2):
                return cls(matrix, tuple(map(Expr.of, sorted(values))), vectors.times(constants))

    def less(self, value: Expr) -> Matrix:
        return self.matrix - Matrix.identity(len(self.start)) * value

    @cached_property
    def eigenvectors(self) -> list[Vector]:
        """An eigenvalue is simple, so any non-zero column of the adjugate is an eigenvector."""
        columns = (next(filter(any, self.less(each).adjugate().transposed().rows)) for each in self.eigenvalues)
        return [_primitive(tuple(map(Expr.of, column))) for column in columns]

    def constants(self, modes: list[Vector]) -> tuple[Scalar, ...]:
        return Matrix(map(_at_zero, modes)).transposed().inverse().times(self.start)

    def fitted(self, modes: list[Vector]) -> Vector:
        return _combined(self.constants(modes), modes)

    def prompt(self, lang: Lang) -> str:
        letters = LETTERS[: len(self.start)]
        rows = (tex("#1' = #2", *pair) for pair in zip(letters, self.matrix.times(letters), strict=True))
        system = r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"
        if self.in_matrices:
            column = Matrix.column(letters)
            system = tex(r"\frac{d}{dt}#1 = #2#1", column, self.matrix)
        return say(
            lang,
            "Solve the system #1 with #2. Give the solution as #3.",
            "求微分方程组 #1 满足初始条件 #2 的解 #3。",
            system,
            equations([f"{letter}(0)" for letter in letters], self.start),
            tuple(f"{letter}(t)" for letter in letters),
        )

    def answer(self) -> Answer:
        return Exact(self.fitted(_modes(self.eigenvalues, self.eigenvectors)))

    def solve(self, work: Working) -> Vector:
        characteristic, rotates = linear.factorised(self.eigenvalues, lam), bool(self.eigenvalues[0].imag)
        work.step(
            "The matrix of the system is #1. Since #2, its eigenvalues are #3.",
            "方程组的系数矩阵为 #1。由 #2 得特征值 #3。",
            tex("A = #1", self.matrix),
            tex(r"\det(\lambda I - A) = #1", expand(characteristic)) + ("" if rotates else f" = {characteristic}"),
            linear.listed(self.eigenvalues),
        )
        vectors = []
        for place, (value, vector) in enumerate(zip(self.eigenvalues, self.eigenvectors, strict=True), start=1):
            vectors.append(work.computed(vector))
            name = r"\mathbf{v}" if rotates else rf"\mathbf{{v}}_{{{place}}}"
            shifted = tex("A - #1I", value) if rotates else plus("A", -value * symbol("I"))
            work.step(
                "An eigenvector for #1 is #2, since #3.",
                "属于 #1 的特征向量可取为 #2，这是因为 #3。",
                value,
                tex("#1 = #2", name, Matrix.column(vectors[-1])),
                tex(r"(#1)#2 = #3#2 = \mathbf{0}", shifted, name, self.less(value)),
            )
        modes = _modes(self.eigenvalues, vectors)
        if rotates:
            work.step(
                "This gives the complex solution #1, whose real and imaginary parts are independent real solutions.",
                "由此得复值解 #1，其实部与虚部是两个线性无关的实值解。",
                tex(r"e^{(#1)t}\mathbf{v} = #2 + i#3", self.eigenvalues[0], *map(Matrix.column, modes)),
            )
        growths = [exp(value.real * t) for value in self.eigenvalues] * (1 + rotates)
        terms = (
            f"{constant}{growth}{Matrix.column(entry / growth for entry in mode)}"
            for constant, growth, mode in zip(CONSTANTS, growths, modes, strict=False)
        )
        letters = LETTERS[: len(self.start)]
        general = tex("#1 = #2", Matrix.column(letters), plus(*terms))
        en, zh = "The general solution is #1.", "故方程组的通解为 #1。"
        if not rotates:
            en = "Eigenvectors for distinct eigenvalues are independent, so the general solution is #1."
            zh = "属于不同特征值的特征向量线性无关，" + zh
        work.step(en, zh, general)
        system = equations(_at_zero(_combined(CONSTANTS, modes)), self.start)
        work.step("The initial conditions become #1.", "代入初始条件，得 #1。", system)
        constants = work.computed(self.constants(modes))
        solution = _combined(constants, modes)
        work.step(
            "Hence #1, and #2.", "解得 #1，故 #2。", equations(CONSTANTS, constants), equations(letters, solution)
        )
        return solution

    def traps(self) -> dict[str, Answer]:
        modes = _modes(self.eigenvalues, self.eigenvectors)
        mirrored = _modes([-value for value in self.eigenvalues], self.eigenvectors)
        swapped = _modes([value.real - value.imag * I for value in reversed(self.eigenvalues)], self.eigenvectors)
        return {
            "takes the initial values for the constants": Exact(_combined(self.start, modes)),
            "gets the signs of the eigenvalues wrong": Exact(self.fitted(mirrored)),
            "pairs an eigenvector with the wrong eigenvalue": Exact(self.fitted(swapped)),
        }

    def plain(self) -> Self:
        return replace(self, in_matrices=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, in_matrices=not self.in_matrices)

    @transforms(lambda solution: tuple(2 * each for each in solution))
    def scaled(self, rng: Random) -> Self:
        return replace(self, start=tuple(2 * each for each in self.start))

    @changes
    def one_number(self, rng: Random) -> Self:
        start = (self.start[0] + nonzero(rng, 3), *self.start[1:])
        return replace(self, start=start) if any(start) else self


def _primitive(vector: Vector) -> Vector:
    """Without a common factor, and with its last coefficient positive."""
    numbers = [int(number) for entry in vector for number in entry.terms.values()]
    return tuple(entry / (gcd(*numbers) * (1 if numbers[-1] > 0 else -1)) for entry in vector)


def _modes(eigenvalues: Sequence[Expr], eigenvectors: Sequence[Vector]) -> list[Vector]:
    """The real solutions that they give."""
    modes = []
    for value, vector in zip(eigenvalues, eigenvectors, strict=True):
        growth = exp(value.real * t) * (cos(value.imag * t) + I * sin(value.imag * t))
        modes.append(tuple((growth * entry).real for entry in vector))
        if value.imag:
            modes.append(tuple((growth * entry).imag for entry in vector))
    return modes


def _combined(amounts: Sequence[Scalar], modes: list[Vector]) -> Vector:
    return tuple(combination(amounts, entries) for entries in zip(*modes, strict=True))


def _at_zero(vector: Vector) -> Vector:
    return tuple(subs(entry, {t: 0}) for entry in vector)
