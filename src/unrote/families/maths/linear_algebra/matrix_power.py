"""The powers of a matrix, by the Cayley–Hamilton theorem."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from math import prod
from operator import add, matmul
from random import Random
from typing import NamedTuple, Self

from unrote.algebra import Expr, Matrix, plus, power, say, symbol, tex
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.linear_algebra.spectrum import (
    IDENTITY,
    A,
    characteristic_polynomial,
    disguised,
    jordan_matrix,
    lam,
    linear_factors,
)

n = symbol("n")


class _Condition(NamedTuple):
    """A value that the remainder must take, and the polynomial that it multiplies in the interpolation formula."""

    place: str
    value: Expr
    scale: Fraction
    zeros: list[int]


@dataclass(frozen=True)
class MatrixPower(WorkedFamily):
    """A closed form for the nth power of a matrix, from the remainder on division by its characteristic polynomial."""

    matrix: Matrix
    roots: tuple[int, ...]
    """A double eigenvalue comes first."""
    recursive: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        roots = rng.sample((-3, -2, -1, 1, 2, 3, 4, 5), 3 if level == 2 else 2)
        blocks = [(roots[0], 2), (roots[1], 1)] if level == 3 else [(root, 1) for root in sorted(roots)]
        matrix = disguised(jordan_matrix(blocks), rng, 12 if level == 1 else 6)
        return cls(matrix, tuple(root for root, size in blocks for _ in range(size)))

    @cached_property
    def conditions(self) -> list[_Condition]:
        if self.roots[0] != self.roots[1]:
            others = {a: [b for b in self.roots if b != a] for a in self.roots}
            return [
                _Condition(f"r({a})", power(a, n), Fraction(1, prod(a - b for b in rest)), rest)
                for a, rest in others.items()
            ]
        a, _, b = self.roots
        return [
            _Condition(f"r({a})", power(a, n), Fraction(-1, (a - b) ** 2), [b, 2 * a - b]),
            _Condition(f"r'({a})", n * power(a, n - 1), Fraction(1, a - b), [a, b]),
            _Condition(f"r({b})", power(b, n), Fraction(1, (a - b) ** 2), [a, a]),
        ]

    @cached_property
    def components(self) -> list[Matrix]:
        identity = Matrix.identity(len(self.roots))
        return [
            reduce(matmul, (self.matrix - identity * zero for zero in each.zeros)) * each.scale
            for each in self.conditions
        ]

    @cached_property
    def values(self) -> list[Expr]:
        return [each.value for each in self.conditions]

    def prompt(self, lang: Lang) -> str:
        given = tex("A = #1", self.matrix)
        if self.recursive:
            en = "Let #1, #2 and #3. Find #4 for every positive integer #5, as a single matrix of functions of #5."
            zh = "设 #1，#2，#3。对任意正整数 #5，求 #4（写成一个矩阵，各元素用 #5 表示）。"
            return say(lang, en, zh, given, "X_{1} = A", "X_{n + 1} = AX_{n}", "X_{n}", n)
        en = "Let #1. Find #2 for every positive integer #3, as a single matrix whose entries are functions of #3."
        return say(lang, en, "设 #1，对任意正整数 #3，求 #2（写成一个矩阵，各元素用 #3 表示）。", given, "A^{n}", n)

    def answer(self) -> Answer:
        return Exact(_weighted(self.values, self.components))

    def solve(self, work: Working) -> Matrix:
        if self.recursive:
            work.step("By induction, #1.", "由归纳法，#1。", "X_{n} = A^{n}")
        # A slip in this polynomial would leave nothing to factorise, so none is offered.
        characteristic_polynomial(Working(work.lang, steps=work.steps), self.matrix)
        work.step("It factorises as #1.", "分解因式，得 #1。", tex(r"p(\lambda) = #1", linear_factors(self.roots)))
        work.step(
            "Let #1 be the remainder of #2 on division by #3. By the Cayley–Hamilton theorem #4, so #5.",
            "设 #2 除以 #3 的余式为 #1。由哈密顿–凯莱定理，#4，故 #5。",
            *(r"r(\lambda)", r"\lambda^{n}", r"p(\lambda)", "p(A) = O", "A^{n} = r(A)"),
        )
        conditions = r",\ ".join(tex("#1 = #2", each.place, each.value) for each in self.conditions)
        if self.roots[0] == self.roots[1]:
            en = "The remainder agrees with #1 at each root, and so does its derivative at the double root: #2."
            zh = "余式与 #1 在各根处的值相等，在二重根处的导数也相等：#2。"
        else:
            en, zh = "The remainder agrees with #1 at each root: #2.", "余式与 #1 在各根处的值相等：#2。"
        work.step(en, zh, r"\lambda^{n}", conditions)
        work.step(
            f"Its degree is less than {len(self.roots)}, so interpolation gives #1.",
            f"余式的次数小于 {len(self.roots)}，由插值公式得 #1。",
            tex(r"r(\lambda) = #1", plus(*(c.value * c.scale * linear_factors(c.zeros, lam) for c in self.conditions))),
        )
        names = [f"M_{{{place + 1}}}" for place in range(len(self.roots))]
        components = [work.computed(each) for each in self.components]
        evaluated = (
            tex("#1 = #2 = #3", name, each.scale * linear_factors(each.zeros, A, IDENTITY), component)
            for name, each, component in zip(names, self.conditions, components, strict=True)
        )
        work.step(
            "Evaluating the polynomial in each term at #1 gives #2.",
            "将 #1 代入各项中的多项式，得 #2。",
            A,
            r",\ ".join(evaluated),
        )
        result = _weighted(self.values, components)
        terms = (f"{'' if value == 1 else value}{name}" for value, name in zip(self.values, names, strict=True))
        work.step("Hence #1.", "所以 #1。", tex("A^{n} = #1 = #2", plus(*terms), result))
        return result

    def traps(self) -> dict[str, Answer]:
        entrywise = Matrix([power(entry, n) if entry else 0 for entry in row] for row in self.matrix.rows)
        return {
            "pairs the eigenvalues with the wrong matrices": Exact(_weighted(self.values[::-1], self.components)),
            "raises each entry to the power": Exact(entrywise),
            "raises only the diagonal form": Exact(Matrix.diagonal([power(root, n) for root in self.roots])),
        }

    def plain(self) -> Self:
        return replace(self, recursive=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, recursive=not self.recursive)

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, matrix=self.matrix.transposed())


def _weighted(weights: list[Expr], matrices: list[Matrix]) -> Matrix:
    total: Matrix = reduce(add, (matrix * weight for weight, matrix in zip(weights, matrices, strict=True)))
    return total
