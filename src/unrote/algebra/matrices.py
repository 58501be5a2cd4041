"""Small matrices with exact entries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from unrote.algebra.expressions import Expr, Scalar, ratio
from unrote.core.typeset import typeset
from unrote.core.working import miscomputed


@dataclass(frozen=True, init=False)
class Matrix:
    rows: tuple[tuple[Any, ...], ...]
    """Integers, fractions or expressions."""

    def __init__(self, rows: Iterable[Iterable[Scalar]]) -> None:
        object.__setattr__(self, "rows", tuple(map(tuple, rows)))

    @staticmethod
    def diagonal(entries: Sequence[Scalar]) -> "Matrix":
        return Matrix([entry if i == j else 0 for j in range(len(entries))] for i, entry in enumerate(entries))

    @staticmethod
    def identity(size: int) -> "Matrix":
        return Matrix.diagonal([1] * size)

    @staticmethod
    def column(entries: Iterable[Scalar]) -> "Matrix":
        return Matrix([entry] for entry in entries)

    @staticmethod
    def unimodular(rng: Random, size: int, moves: int) -> "Matrix":
        """An integer matrix of determinant 1, made by adding rows to other rows or taking them away."""
        rows = [list(row) for row in Matrix.identity(size).rows]
        for _ in range(moves):
            (target, source), sign = rng.sample(range(size), 2), rng.choice((-1, 1))
            rows[target] = [a + sign * b for a, b in zip(rows[target], rows[source], strict=True)]
        return Matrix(rows)

    def __getitem__(self, place: tuple[int, int]) -> Any:
        return self.rows[place[0]][place[1]]

    def __add__(self, other: "Matrix") -> "Matrix":
        return Matrix((a + b for a, b in zip(*rows, strict=True)) for rows in zip(self.rows, other.rows, strict=True))

    def __sub__(self, other: "Matrix") -> "Matrix":
        return self + other * -1

    def __mul__(self, factor: Scalar) -> "Matrix":
        return Matrix((entry * factor for entry in row) for row in self.rows)

    __rmul__ = __mul__

    def __matmul__(self, other: "Matrix") -> "Matrix":
        columns = other.transposed()
        return Matrix(columns.times(row) for row in self.rows)

    def times(self, vector: Sequence[Scalar]) -> tuple[Any, ...]:
        return tuple(sum(a * b for a, b in zip(row, vector, strict=True)) for row in self.rows)

    def transposed(self) -> "Matrix":
        return Matrix(zip(*self.rows, strict=True))

    def trace(self) -> Any:
        return sum(row[i] for i, row in enumerate(self.rows))

    def minor(self, row: int, column: int) -> "Matrix":
        return Matrix(each[:column] + each[column + 1 :] for i, each in enumerate(self.rows) if i != row)

    def det(self) -> Any:
        if not self.rows:
            return 1
        return sum(entry * (-1) ** j * self.minor(0, j).det() for j, entry in enumerate(self.rows[0]) if entry)

    def adjugate(self) -> "Matrix":
        size = range(len(self.rows))
        return Matrix(((-1) ** (i + j) * self.minor(j, i).det() for j in size) for i in size)

    def inverse(self) -> "Matrix":
        det = self.det()
        return self.adjugate() * (det if det in (1, -1) and not isinstance(det, Expr) else ratio(1, det))

    def miscomputed(self, rng: Random) -> "Matrix":
        return Matrix(miscomputed(self.rows, rng))

    def written(self, environment: str) -> str:
        body = " \\\\ ".join(" & ".join(map(typeset, row)) for row in self.rows)
        return f"\\begin{{{environment}}} {body} \\end{{{environment}}}"

    def __str__(self) -> str:
        return self.written("pmatrix")
