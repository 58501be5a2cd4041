"""Integration by substitution."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, Indefinite, absolute, cos, diff, exp, group, ln, say, sin, subs, symbol, tex
from unrote.algebra.integers import fraction, nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working

x, u = map(symbol, "xu")

Outer = int | Fraction | str
"""What is done to u: an exponent, or exp, sin or cos."""

_ROOTS = [Fraction(p, q) for p, q in ((1, 2), (-1, 2), (3, 2), (-3, 2), (5, 2))]


def _applied(outer: Outer, value: Expr) -> Expr:
    if isinstance(outer, str):
        return {"exp": exp, "sin": sin, "cos": cos}[outer](value)
    return group(value) ** outer


def _integrated(outer: Outer, value: Expr) -> Expr:
    if isinstance(outer, str):
        return exp(value) if outer == "exp" else sin(value) if outer == "cos" else -cos(value)
    return ln(absolute(value)) if outer == -1 else group(value) ** (outer + 1) / (outer + 1)


@cache
def _in_u(outer: Outer) -> tuple[Expr, Expr]:
    return _applied(outer, u), _integrated(outer, u)


@dataclass(frozen=True)
class Substitution(WorkedFamily):
    """An integrand that holds a function and, up to a rational factor, its derivative."""

    factor: Fraction
    core: Expr
    stretch: int
    shift: int
    """The substitution is u = stretch * core + shift."""
    outer: Outer
    worded: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        outer: Outer
        if level == 1:
            core, outer = x ** rng.randint(1, 2), rng.randint(3, 8)
        elif level == 2:
            core = rng.choice([x ** rng.randint(2, 5), x**2 + rng.randrange(-7, 8, 2) * x])
            outer = rng.choice(["exp", "sin", "cos"]) if rng.random() < 0.5 else -rng.randint(1, 3)
        else:
            core = rng.choice([sin, cos, exp])(rng.randint(2, 5) * x) if rng.random() < 0.8 else ln(x)
            outer = rng.choice(_ROOTS)
        stretch = rng.randint(2, 7)
        # Under a root, the shift keeps u positive at least for x > 1.
        shift = stretch + rng.randint(1, 6) if level == 3 else nonzero(rng, 9)
        return cls(abs(fraction(rng, 12, 9)), core, stretch, shift, outer)

    @cached_property
    def inner(self) -> Expr:
        return self.stretch * self.core + self.shift

    @cached_property
    def slope(self) -> Expr:
        return diff(self.core, x)

    @cached_property
    def integrand(self) -> Expr:
        return self.factor * group(self.slope) * _applied(self.outer, self.inner)

    @cached_property
    def integral(self) -> str:
        return tex(r"\int #1 \,dx", self.integrand)

    @cached_property
    def primitive(self) -> Expr:
        return _integrated(self.outer, self.inner)

    def prompt(self, lang: Lang) -> str:
        if self.worded:
            return say(
                lang,
                "Find the general antiderivative of #1, on an interval where it is defined.",
                "求 #1 在其定义区间上的全体原函数。",
                self.integrand,
            )
        return say(lang, "Find the indefinite integral #1.", "求不定积分 #1。", self.integral)

    def answer(self) -> Answer:
        return Exact(Indefinite(self.primitive * (self.factor / self.stretch)))

    def solve(self, work: Working) -> Indefinite:
        integrand, standard = _in_u(self.outer)
        work.step("Substitute #1.", "作代换 #1。", tex("u = #1", self.inner))
        stretch = work.computed(self.stretch, mistake=1)
        work.step("Then #1.", "则 #1。", tex(r"du = #1 \,dx", stretch * self.slope))
        factor = work.computed(self.factor / stretch, mistake=self.factor * stretch)
        work.step(
            "In terms of #1, the integral becomes #2.",
            "原积分化为关于 #1 的积分：#2。",
            u,
            tex(r"#1 = \int #2 \,du", self.integral, factor * integrand),
        )
        primitive = work.computed(standard)
        work.step(
            "The standard integral is #1.",
            "由基本积分公式，#1。",
            tex(r"\int #1 \,du = #2", integrand, Indefinite(primitive)),
        )
        in_x = self.primitive if primitive is standard else subs(primitive, {u: group(self.inner)})
        result = Indefinite(factor * in_x)
        work.step("Substituting back gives #1.", "代回原变量，得 #1。", tex("#1 = #2", self.integral, result))
        return result

    def traps(self) -> dict[str, Answer]:
        return {
            "forgets the factor in du": Exact(Indefinite(self.primitive * self.factor)),
            "multiplies by the factor in du": Exact(Indefinite(self.primitive * (self.factor * self.stretch))),
            "gets the sign wrong": Exact(Indefinite(self.primitive * (-self.factor / self.stretch))),
        }

    def plain(self) -> Self:
        return replace(self, worded=False) if self.worded else self

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, worded=not self.worded)

    @transforms(lambda answer: Indefinite(3 * answer.function))
    def scaled(self, rng: Random) -> Self:
        return replace(self, factor=3 * self.factor)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, shift=self.shift + rng.randint(1, 3) * (1 if self.shift > 0 else -1))
