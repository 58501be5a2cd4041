"""Linear systems by Gaussian elimination."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, Matrix, plus, ratio, say, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.linear_algebra.rows import row_name, subtractions
from unrote.families.maths.linear_algebra.vectors import Vector, combination, dot, drawn

k = symbol("k")


@dataclass(frozen=True)
class GaussianElimination(WorkedFamily):
    """A linear system, which may need a row exchange or be consistent for only one value of a parameter."""

    rows: tuple[Vector, ...]
    """Of the augmented matrix. If there is an equation too many, its right side is k."""
    as_columns: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        size = 3 if level == 1 else 4
        while True:
            pivots = [1, *(nonzero(rng, 2) for _ in range(size - 2)), nonzero(rng, 4)]
            upper = [(*[0] * i, p, *drawn(rng, size - i - 1, 2, zeros=False)) for i, p in enumerate(pivots)]
            lower = [[*drawn(rng, i, 2, zeros=False), 1] for i in range(size + (level == 3))]
            if level > 1:  # A zero then turns up in place of the second pivot.
                lower[2][1] = 0
                lower[1], lower[2] = lower[2], lower[1]
            left = [combination(weights, upper) for weights in lower]
            if all(max(map(abs, row)) <= 9 and row.count(0) < 2 for row in left):
                solution = drawn(rng, size, 5, zeros=False)
                return cls(tuple((*row, dot(row, solution) if i < size else k) for i, row in enumerate(left)))

    @cached_property
    def letters(self) -> Vector:
        return tuple(symbol(f"x_{{{i}}}") for i in range(1, len(self.rows[0])))

    @cached_property
    def square(self) -> Matrix:
        return Matrix(row[:-1] for row in self.rows[: len(self.letters)])

    def equation(self, row: Vector) -> str:
        return tex("#1 = #2", plus(*(a * x for a, x in zip(row[:-1], self.letters, strict=True))), row[-1])

    def prompt(self, lang: Lang) -> str:
        system = r"\begin{cases} " + r" \\ ".join(map(self.equation, self.rows)) + r" \end{cases}"
        if self.as_columns:
            *columns, right = map(Matrix.column, zip(*self.rows, strict=True))
            system = tex("#1 = #2", plus(*(f"{x}{each}" for x, each in zip(self.letters, columns, strict=True))), right)
        if len(self.rows) == len(self.letters):
            en, zh = "Solve the linear system #1. Give #2.", "解线性方程组 #1，写出 #2。"
            return say(lang, en, zh, system, self.letters)
        en = "Find the value of #2 for which the linear system #1 is consistent, and solve it for that value. "
        en += "Give the answer as the single tuple #3."
        return say(
            lang,
            en,
            "当 #2 取何值时，线性方程组 #1 有解？求出此时的解，并把答案写成 #3 的形式。",
            system,
            k,
            (*self.letters, k),
        )

    def completed(self, solution: Vector) -> Answer:
        """With the value of k, if there is one."""
        values = (*solution, *(dot(row[:-1], solution) for row in self.rows[len(solution) :]))
        return Exact(tuple(map(Expr.of, values)))

    def by_cramer(self, matrix: Matrix) -> Vector:
        return matrix.inverse().times([row[-1] for row in self.rows[: len(self.letters)]])

    def answer(self) -> Answer:
        return self.completed(self.by_cramer(self.square))

    def solve(self, work: Working) -> Vector:
        rows, size = list(self.rows), len(self.letters)
        work.step("The augmented matrix is #1.", "方程组的增广矩阵为 #1。", tex("B = #1", _augmented(rows)))
        for i in range(len(rows) - 1):
            if not rows[i][i]:
                other = next(j for j in range(i, len(rows)) if rows[j][i])
                rows[i], rows[other] = rows[other], rows[i]
                work.step(
                    "The next pivot position holds a zero, and the exchange #1 gives #2.",
                    "下一个主元位置上的元素为零，作行交换 #1，得 #2。",
                    tex(r"#1 \leftrightarrow #2", row_name(i), row_name(other)),
                    tex(r"B \sim #1", _augmented(rows)),
                )
            multipliers = {j: Fraction(rows[j][i], rows[i][i]) for j in range(i + 1, len(rows)) if rows[j][i]}
            for j, multiplier in multipliers.items():
                *left, right = combination((1, -multiplier), (rows[j], rows[i]))
                rows[j] = (*left, right if isinstance(right, Expr) else work.computed(right))
            operations, reduced = subtractions(dict(multipliers), i), tex(r"B \sim #1", _augmented(rows))
            work.step("Row reduction by #1 gives #2.", "作初等行变换 #1，得 #2。", operations, reduced)
        parameter = [k - row[-1] for row in rows[size:]]
        for value in parameter:
            en = "By the last row, the system is consistent exactly when #1."
            work.step(en, "由最后一行，方程组有解当且仅当 #1。", tex("k = #1", value))
        found: list[Expr] = []
        for i in reversed(range(size)):
            found.insert(0, work.computed(ratio(rows[i][-1] - dot(rows[i][i + 1 : -1], found), rows[i][i])))
            equation, solved = self.equation(rows[i]), tex("#1 = #2", self.letters[i], found[0])
            if equation == solved:
                work.step(f"Row {i + 1} reads #1.", f"第 {i + 1} 行即 #1。", solved)
            elif found[1:]:
                work.step("Substituting back into #1 gives #2.", "回代到 #1，得 #2。", equation, solved)
            else:
                work.step(f"Row {i + 1} reads #1, so #2.", f"第 {i + 1} 行即 #1，故 #2。", equation, solved)
        return (*found, *parameter)

    def traps(self) -> dict[str, Answer]:
        solution = self.by_cramer(self.square)
        *first, right = self.rows[0]
        moved = ratio(right + dot(first[1:], solution[1:]), first[0])
        return {
            "keeps the signs of terms moved across": self.completed((moved, *solution[1:])),
            "lists the unknowns in the order found": self.completed(solution[::-1]),
            "reads the last column as a column of coefficients": self.completed(tuple(-x for x in solution)),
        }

    def plain(self) -> Self:
        return replace(self, as_columns=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_columns=not self.as_columns)

    @changes
    def one_number(self, rng: Random) -> Self:
        rows, i = list(self.rows), len(self.letters) - 1
        # A multiple of the determinant keeps the solution whole.
        rows[i] = (*rows[i][:-1], rows[i][-1] + nonzero(rng, 1) * self.square.det())
        return replace(self, rows=tuple(rows))


def _augmented(rows: list[Vector]) -> str:
    body = Matrix(rows).written("array").removeprefix(r"\begin{array}")
    return rf"\left(\begin{{array}}{{{'c' * (len(rows[0]) - 1)}|c}}{body}\right)"
