"""Determinants by row reduction."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from random import Random
from typing import Self

from unrote.algebra import Expr, Matrix, Scalar, say, symbol, tex, times
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.linear_algebra.rows import subtractions
from unrote.families.maths.linear_algebra.vectors import Vector, combination, drawn


@dataclass(frozen=True)
class Determinant(WorkedFamily):
    """A determinant of order three to five, reduced one column at a time."""

    unknown = "corner"

    rows: tuple[Vector, ...]
    """Without the last entry of the last row."""
    corner: Scalar
    factor: int = 1
    """The determinant asked for is that of this multiple of the matrix."""
    by_eigenvalues: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            rows = [drawn(rng, 2, 7, zeros=False) for _ in range(2)]
            if not Matrix(rows).det():
                continue
            for size in range(2, level + 2):
                pivot = (rng.choice((1, 1, -1)), *drawn(rng, size, 3 if level == 1 else 2, zeros=False))
                place = rng.randrange(size) if level > 1 else 0
                # No entry above the pivot is 1 or -1, so the solution comes upon the same pivot.
                multipliers = [nonzero(rng, 3, least=2) if i < place else nonzero(rng, 2) for i in range(size)]
                rows = [combination((1, m), ((0, *row), pivot)) for m, row in zip(multipliers, rows, strict=True)]
                rows.insert(place, pivot)
            if (
                max(abs(entry) for row in rows for entry in row) <= 12
                and Matrix(rows).minor(level + 1, level + 1).det()
            ):
                return cls((*rows[:-1], rows[-1][:-1]), rows[-1][-1])

    @cached_property
    def matrix(self) -> Matrix:
        return Matrix((*self.rows[:-1], (*self.rows[-1], self.corner)))

    @cached_property
    def asked(self) -> str:
        return r"\det A" if self.factor == 1 else rf"\det({self.factor}A)"

    def prompt(self, lang: Lang) -> str:
        given = tex("A = #1", self.matrix)
        if self.by_eigenvalues:
            en = "Let #1. Find the product of the complex eigenvalues of #2, counted with algebraic multiplicity."
            return say(lang, en, "设 #1，求 #2 的全部复特征值（按代数重数计）之积。", given, self.factor * symbol("A"))
        return say(lang, "Let #1. Find #2.", "设 #1，求 #2。", given, self.asked)

    def answer(self) -> Answer:
        return Exact(Expr.of(self.factor ** len(self.rows) * self.matrix.det()))

    def solve(self, work: Working) -> Expr:
        if self.by_eigenvalues:
            work.step("The product of the eigenvalues is #1.", "全部特征值之积等于 #1。", self.asked)
        matrix, sign = self.matrix, 1
        while len(matrix.rows) > 2:
            place, pivot = next((i, row) for i, row in enumerate(matrix.rows) if row[0] in (1, -1))
            multipliers = {i: row[0] * pivot[0] for i, row in enumerate(matrix.rows) if i != place}
            reduced = Matrix(combination((1, -m), (matrix.rows[i], pivot))[1:] for i, m in multipliers.items())
            matrix = work.computed(reduced)
            cleared = [(0, *row) for row in matrix.rows]
            work.step(
                "The row operations #1 leave the determinant unchanged, so #2.",
                "作行变换 #1，行列式的值不变，故 #2。",
                subtractions(multipliers, place),
                _equation(sign, Matrix([*cleared[:place], pivot, *cleared[place:]])),
            )
            sign *= pivot[0] * (-1) ** place
            sign = work.computed(sign, mistake=-sign)
            work.step("Expanding along the first column gives #1.", "按第一列展开，得 #1。", _equation(sign, matrix))
        products = tex("#1 - #2", times(matrix[0, 0], matrix[1, 1]), times(matrix[0, 1], matrix[1, 0]))
        value = work.computed(Expr.of(sign * matrix.det()))
        work.step("Hence #1.", "所以 #1。", tex(r"\det A = #1 = #2", products if sign > 0 else f"-({products})", value))
        if self.factor != 1:
            value *= self.factor ** len(self.rows)
            scaling = tex(r"#1 = #2^{#3}\det A = #4", self.asked, self.factor, len(self.rows), value)
            work.step("Taking the factor out of every row gives #1.", "每行提出公因子，得 #1。", scaling)
        return value

    def traps(self) -> dict[str, Answer]:
        size, matrix = len(self.rows), self.matrix
        scale = self.factor**size
        unsigned = sum(matrix[0, j] * matrix.minor(0, j).det() for j in range(size))
        wrong = {
            "takes the factor out only once": self.factor * matrix.det(),
            "loses the sign of a cofactor": -scale * matrix.det(),
            "expands without alternating the signs": scale * unsigned,
            "multiplies the diagonal entries": scale * prod(matrix[i, i] for i in range(size)),
        }
        return {mistake: Exact(Expr.of(value)) for mistake, value in list(wrong.items())[self.factor == 1 :]}

    def plain(self) -> Self:
        return replace(self, by_eigenvalues=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, by_eigenvalues=not self.by_eigenvalues)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, corner=self.corner + nonzero(rng, 3))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, factor=rng.choice((2, -2, 3)))


def _equation(sign: int, matrix: Matrix) -> str:
    return rf"\det A = {'-' * (sign < 0)}{matrix.written('vmatrix')}"
