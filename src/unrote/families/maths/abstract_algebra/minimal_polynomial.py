"""Minimal polynomials of algebraic numbers."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, expand, group, plus, say, sqrt, subs, symbol, tex
from unrote.algebra.integers import factorise, nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

x, beta, theta = symbol("x"), symbol(r"\beta"), symbol(r"\theta")
_Q = r"\mathbb{Q}"
_SQUARE_FREE = [n for n in range(2, 40) if max(factorise(n).values()) == 1]


def translated(f: Expr, a: int) -> Expr:
    """The polynomial whose roots are those of f, plus a."""
    return expand(subs(f, {x: x - a}))


@dataclass(frozen=True)
class MinimalPolynomial(WorkedFamily):
    """The minimal polynomial of a sum of radicals, with the degree of its field as proof of irreducibility."""

    a: int
    b: int
    c: int
    m: int
    n: int | None = None
    """The number is a + b√m + c√n, or without n it is a + b∛m + c∛m²."""
    by_degree: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        if level == 1:
            return cls(nonzero(rng, 9), nonzero(rng, 4), 0, rng.choice(_SQUARE_FREE))
        if level == 2:
            return cls(nonzero(rng, 6), nonzero(rng, 4), nonzero(rng, 2), rng.choice(_SQUARE_FREE[:7]))
        while True:
            (m, n), b, c = sorted(rng.sample(_SQUARE_FREE[:14], 2)), nonzero(rng, 3), nonzero(rng, 3)
            if b * b * m + c * c * n <= 70:
                return cls(nonzero(rng, 4), b, c, m, n)

    @cached_property
    def radicals(self) -> str:
        if self.n:
            return plus(self.b * sqrt(self.m), self.c * sqrt(self.n))
        return plus(*(k * symbol(rf"\sqrt[3]{{{r}}}") for k, r in ((self.b, self.m), (self.c, self.m**2))))

    @cached_property
    def unshifted(self) -> Expr:
        """The minimal polynomial of the radicals alone."""
        b, c, m, n = self.b, self.c, self.m, self.n
        if n:
            return (x**2 - b * b * m - c * c * n) ** 2 - 4 * b * b * c * c * m * n
        return x**3 - 3 * b * c * m * x - b**3 * m - c**3 * m * m

    def prompt(self, lang: Lang) -> str:
        given = rf"\alpha = {plus(self.a, self.radicals)}", "f(x)", _Q
        if self.by_degree:
            en = "Find the monic polynomial #2 of least degree, with coefficients in #3, that has #1 as a root."
            return say(lang, en, "求以 #1 为根、系数属于 #3 且次数最低的首一多项式 #2。", *given)
        en = "Find the monic minimal polynomial #2 of #1 over #3."
        return say(lang, en, "求 #1 在 #3 上的首一极小多项式 #2。", *given)

    def answer(self) -> Answer:
        return Exact(translated(self.unshifted, self.a))

    def solve(self, work: Working) -> Expr:
        work.step("Put #1.", "令 #1。", tex(r"\beta = #1 = #2", plus(r"\alpha", -self.a), self.radicals))
        relation = self.two_square_roots(work, self.n) if self.n else self.cube_root(work)
        f = work.computed(translated(relation, self.a), mistake=translated(relation, -self.a))
        substituted = plus(*(relation.coefficient(x, k) * group(x - self.a) ** k for k in range(4, -1, -1)))
        work.step(
            "So #1 is a root of #2. This is monic and has the same degree as #1, so it is the minimal polynomial.",
            "于是 #1 是 #2 的根。该多项式的首项系数为一，且次数等于 #1 的次数，故为所求的极小多项式。",
            r"\alpha",
            tex("f(x) = #1 = #2", substituted, f),
        )
        return f

    def cube_root(self, work: Working) -> Expr:
        b, c, m = self.b, self.c, self.m
        work.step(
            "Let #3. By Eisenstein's criterion at #1, the polynomial #2 is irreducible, so #5 has degree #4 over #6.",
            "记 #3。对素数 #1 应用艾森斯坦判别法，知 #2 不可约，故 #5 是 #6 的 #4 次扩张。",
            *(min(factorise(m)), x**3 - m, rf"\theta = \sqrt[3]{{{m}}}", 3, r"\mathbb{Q}(\theta)", _Q),
        )
        work.step(
            "As #1 are linearly independent over #2, the number #3 is irrational. Its degree divides #4, so it is #4.",
            "由于 #1 在 #2 上线性无关，#3 不是有理数；而它的次数整除 #4，故等于 #4。",
            *(r"1, \theta, \theta^{2}", _Q, rf"\alpha = {(self.a + b * theta + c * theta**2).ascending()}", 3),
        )
        constant = work.computed(b**3 * m + c**3 * m * m, mistake=b * m + c * m * m)
        cube = 3 * b * c * m * beta + constant
        expanded = plus(b**3 * theta**3, c**3 * theta**6, 3 * b * c * theta**3 * group(b * theta + c * theta**2))
        cubed = tex(r"\beta^{3} = #1 = #2", expanded, cube)
        if c:
            identity = "(u + v)^{3} = u^{3} + v^{3} + 3uv(u + v)"
            work.step("By the identity #1, we have #2.", "利用恒等式 #1，得 #2。", identity, cubed)
        else:
            work.step("Cubing #1 gives #2.", "将 #1 立方，得 #2。", beta, cubed)
        return x**3 - subs(cube, {beta: x})

    def two_square_roots(self, work: Working, n: int) -> Expr:
        b, c, m = self.b, self.c, self.m
        work.step(
            "None of #1, #2 and #3 is a square, so #4 has degree #5 over #6, and its automorphisms change the signs "
            "of the two radicals independently.",
            "由于 #1、#2、#3 都不是平方数，#4 是 #6 的 #5 次扩张，其自同构可独立地改变两个根式的符号。",
            *(m, n, m * n, rf"\mathbb{{Q}}(\sqrt{{{m}}}, \sqrt{{{n}}})", 4, _Q),
        )
        work.step(
            "The radicals are linearly independent over #1, so the four images #4 of #2 are distinct, "
            "and its degree is #3.",
            "这两个根式在 #1 上线性无关，故 #2 在这些自同构下的四个像 #4 互不相同，它的次数为 #3。",
            *(_Q, r"\alpha", 4, tex(r"#1 \pm #2 \pm #3", self.a, abs(b) * sqrt(m), abs(c) * sqrt(n))),
        )
        middle = 2 * b * c * sqrt(m * n)
        rational = work.computed(b * b * m + c * c * n)
        work.step("Squaring #1 gives #2.", "将 #1 平方，得 #2。", beta, rf"\beta^{{2}} = {plus(rational, middle)}")
        square = work.computed((middle**2).rational)
        relation = (x**2 - rational) ** 2 - square
        work.step(
            "Isolating the radical and squaring again gives #1, that is, #2.",
            "移项后再平方，得 #1，即 #2。",
            tex("#1^{2} = #2", beta**2 - rational, square),
            f"{subs(relation, {x: beta})} = 0",
        )
        return relation

    def traps(self) -> dict[str, Answer]:
        b, c, m, n = self.b, self.c, self.m, self.n
        termwise = x**2 - b * b * m - c * c * n if n else x**3 - b**3 * m - c**3 * m * m
        return {
            "shifts the wrong way": Exact(translated(self.unshifted, -self.a)),
            "raises a sum to a power term by term": Exact(translated(termwise, self.a)),
            "forgets the rational part": Exact(self.unshifted),
            "moves the constant across without changing its sign": Exact(
                translated(self.unshifted - 2 * self.unshifted.coefficient(x, 0), self.a)
            ),
        }

    def plain(self) -> Self:
        return replace(self, by_degree=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, by_degree=not self.by_degree)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, a=nonzero(rng, 5))
