"""Cauchy–Euler equations."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from random import Random
from typing import Self

from unrote.algebra import Expr, I, divide, expand, group, ln, plus, say, tex
from unrote.algebra.integers import nonzero
from unrote.algebra.operations import combination
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.differential_equations import linear_equations as linear
from unrote.families.maths.differential_equations.linear_equations import DERIVATIVES, r, x
from unrote.families.maths.notation import equations


@dataclass(frozen=True)
class EulerEquation(WorkedFamily):
    """An equation in which each derivative carries a like power of x, so that powers of x solve it."""

    roots: tuple[Expr, ...]
    values: tuple[Expr, ...]
    """Of y and its derivatives at 1."""
    monic: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        most = 3 if level == 3 else 5
        first, second = map(Expr.of, rng.sample([n for n in range(-most, most + 1) if n], 2))
        roots = [first, second]
        if level > 1:
            imaginary = rng.randint(1, most - 1) * I
            pair = [second, second] if rng.random() < 0.4 else [second + imaginary, second - imaginary]
            roots = [first, *pair] if level == 3 else pair
        solution = combination([nonzero(rng, most + 1) for _ in roots], linear.fundamental(roots, ln(x)))
        return cls(tuple(roots), linear.initial_values(solution, 1, len(roots)))

    @cached_property
    def basis(self) -> list[Expr]:
        return linear.fundamental(self.roots, ln(x))

    @cached_property
    def indicial(self) -> Expr:
        return expand(linear.factorised(self.roots, r))

    @cached_property
    def coefficients(self) -> dict[int, Expr]:
        """By the order of the derivative, from the highest: those of the indicial polynomial in falling powers."""
        rest, found = self.indicial, []
        for order in range(len(self.roots) + 1):
            rest, remainder = divide(rest, r - order, r)
            found.append((order, remainder))
        return dict(reversed(found))

    def equation(self, *, monic: bool) -> str:
        lowered = len(self.roots) * monic
        return tex("#1 = 0", plus(*(a * x ** (n - lowered) * DERIVATIVES[n] for n, a in self.coefficients.items())))

    def prompt(self, lang: Lang) -> str:
        return say(
            lang,
            "Find the solution of #1 for #2 that satisfies #3.",
            "设 #2，求微分方程 #1 满足初始条件 #3 的解。",
            self.equation(monic=self.monic),
            "x > 0",
            linear.conditions(1, self.values),
        )

    def answer(self) -> Answer:
        return Exact(linear.fitted(self.basis, 0, 1, self.values))

    def solve(self, work: Working) -> Expr:
        if self.monic:
            en, zh = "Multiplying by #1 gives #2.", "方程两边同乘 #1，得 #2。"
            work.step(en, zh, x ** len(self.roots), self.equation(monic=False))
        falling = (prod((group(r - k) for k in range(n)), start=a) for n, a in self.coefficients.items())
        work.step(
            "This is an Euler equation: #1 solves it if and only if #2.",
            "这是欧拉方程，#1 是它的解当且仅当 #2。",
            "x^{r}",
            tex("#1 = 0", plus(*falling)),
        )
        roots = self.roots
        if not roots[0].imag:
            root = work.computed(roots[0], mistake=next(k * roots[0] for k in (-1, 2) if k * roots[0] not in roots))
            roots = tuple(root if each == roots[0] else each for each in roots)
        factored = [] if roots[0].imag else [linear.factorised(roots, r)]
        work.step(
            "That is, #1, so #2.",
            "即 #1，解得 #2。",
            " = ".join(map(str, [self.indicial, *factored, 0])),
            equations("rrr", linear.listed(roots)),
        )
        basis = linear.fundamental(roots, ln(x))
        if roots[-1].imag:
            en = "The real and imaginary parts of #1 are the solutions #2 and #3."
            zh = "取 #1 的实部与虚部，得实值解 #2 与 #3。"
            work.step(en, zh, tex("x^{#1}", roots[-2]), *basis[-2:])
        elif roots[-1] == roots[-2]:
            en = "The double root #1 gives the independent solutions #2 and #3."
            work.step(en, "二重根 #1 对应两个线性无关的解 #2 与 #3。", roots[-1], *basis[-2:])
        return linear.fit(work, basis, 0, 1, self.values)

    def traps(self) -> dict[str, Answer]:
        exponentials = linear.fundamental(self.roots, x - 1)
        mirrored = linear.fundamental([-root for root in self.roots], ln(x))
        return {
            "gets the signs of the roots wrong": Exact(linear.fitted(mirrored, 0, 1, self.values)),
            "takes exponentials in place of powers": Exact(linear.fitted(exponentials, 0, 1, self.values)),
            "takes the initial values for the constants": Exact(combination(self.values, self.basis)),
        }

    def plain(self) -> Self:
        return replace(self, monic=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, monic=not self.monic)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, values=(*self.values[:-1], self.values[-1] + nonzero(rng, 4)))
