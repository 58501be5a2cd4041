"""Eigenvalues as the roots of the characteristic polynomial."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from unrote.algebra import Expr, Matrix, divide, say, sqrt, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.linear_algebra.spectrum import characteristic_polynomial, disguised, integer_roots, lam

_WHOLE = [n for n in range(-7, 8) if n]


@dataclass(frozen=True)
class Eigenvalues(WorkedFamily):
    """The eigenvalues of a full matrix, which may be irrational or complex."""

    matrix: Matrix
    roots: tuple[Expr, ...]
    inverted: bool = False
    by_definition: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        if level < 3:
            roots = rng.sample(_WHOLE, level + 1)
            size = range(level + 1)
            triangular = Matrix([roots[i] if i == j else rng.randint(-2, 2) * (j > i) for j in size] for i in size)
            return cls(disguised(triangular, rng), tuple(map(Expr.of, roots)))
        whole, centre, square = nonzero(rng, 5), nonzero(rng, 4), rng.choice((-9, -4, -3, -2, -1, 2, 3, 5))
        blocks = Matrix([(whole, rng.randint(-1, 1), 0), (0, centre, square), (0, 1, centre)])
        return cls(disguised(blocks, rng), (Expr.of(whole), centre - sqrt(square), centre + sqrt(square)))

    def prompt(self, lang: Lang) -> str:
        given, asked = tex("A = #1", self.matrix), "A^{-1}" if self.inverted else "A"
        if self.by_definition:
            en = "Let #1. Find the set of all complex numbers #2 such that #3 for some non-zero complex vector #4."
            zh = "设 #1，求满足下述条件的全体复数 #2 所成的集合：存在非零复向量 #4，使得 #3。"
            return say(lang, en, zh, given, r"\mu", rf"{asked}x = \mu x", "x")
        en = "Let #1. Find the set of all eigenvalues of #2 over the complex numbers."
        return say(lang, en, "设 #1，求 #2 在复数域上的全体特征值所成的集合。", given, asked)

    def asked(self, eigenvalues: list[Expr]) -> frozenset[Expr]:
        return frozenset(1 / each if self.inverted and each else each for each in eigenvalues)

    def answer(self) -> Answer:
        return Exact(self.asked(list(self.roots)))

    def solve(self, work: Working) -> frozenset[Expr]:
        if self.by_definition:
            en, zh = "These numbers are, by definition, the eigenvalues of #1.", "由定义，所求的数就是 #1 的特征值。"
            work.step(en, zh, "A^{-1}" if self.inverted else "A")
        quadratic, roots = characteristic_polynomial(work, self.matrix), []
        if quadratic.degree(lam) == 3:
            root = integer_roots(quadratic)[0]
            work.step(
                "An integer root must divide the constant term, and trying its divisors finds #1.",
                "整数根必整除常数项，逐个试验得 #1。",
                tex("p(#1) = 0", root),
            )
            quadratic = lam**2 + work.computed(divide(quadratic, lam - root, lam)[0] - lam**2)
            factors = tex(r"p(\lambda) = (#1)(#2)", lam - root, quadratic)
            work.step("Polynomial division then gives #1.", "作多项式除法，得 #1。", factors)
            roots.append(Expr.of(root))
        b, c = (quadratic.coefficient(lam, power) for power in (1, 0))
        discriminant = work.computed(b**2 - 4 * c)
        pair = [(-b + sign * sqrt(discriminant)) / 2 for sign in (-1, 1)]
        work.step(
            "The discriminant of #1 is #2, so its roots are #3 and #4.",
            "二次式 #1 的判别式为 #2，故其根为 #3，#4。",
            quadratic,
            tex(r"#1^{2} - 4 \cdot #2 = #3", b, c, discriminant),
            *(tex(r"\lambda = #1", each) for each in pair),
        )
        roots += pair
        spectrum = tex(r"\sigma(A) = #1", frozenset(roots))
        work.step("The set of eigenvalues of #1 is therefore #2.", "所以 #1 的特征值的集合为 #2。", "A", spectrum)
        if self.inverted:
            en = "None is zero, so the inverse exists, and its eigenvalues are their reciprocals: #1."
            zh = "特征值均不为零，故逆矩阵存在，其特征值是它们的倒数：#1。"
            work.step(en, zh, tex(r"\sigma(A^{-1}) = #1", self.asked(roots)))
        return self.asked(roots)

    def traps(self) -> dict[str, Answer]:
        *others, low, high = self.roots
        return {
            "gets the signs of the roots wrong": Exact(self.asked([-root for root in self.roots])),
            "reads off the diagonal": Exact(self.asked([Expr.of(row[i]) for i, row in enumerate(self.matrix.rows)])),
            "forgets to halve in the quadratic formula": Exact(self.asked([*others, 2 * low, 2 * high])),
        }

    def plain(self) -> Self:
        return replace(self, by_definition=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, by_definition=not self.by_definition)

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        return replace(self, matrix=self.matrix.transposed())

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, inverted=not self.inverted)
