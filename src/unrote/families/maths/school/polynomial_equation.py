"""Polynomial equations, solved by rational roots and a last quadratic."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from math import gcd, isqrt
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, group, say, sqrt, symbol, tex, typeset
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

x = symbol("x")

_POWERS = [x**n for n in range(4, -1, -1)]

Coefficients = tuple[int, ...]
"""From the highest power down."""


@dataclass(frozen=True)
class PolynomialEquation(WorkedFamily):
    """All the real roots of a quadratic, a cubic or a quartic."""

    whole_roots: tuple[int, ...]
    """Those found by trial."""
    quadratic: Coefficients
    as_zeros: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            found = tuple(sorted((nonzero(rng, 6) for _ in range(level - 1)), key=abs))
            if level == 3:
                b, c = rng.randint(-7, 7), nonzero(rng, 9)
                if len(set(found)) == 2 and not _is_square(b * b - 4 * c):
                    return cls(found, (1, b, c))
                continue
            most = 15 if level == 1 else 9
            a, p, q = rng.randint(1, 6 - level), nonzero(rng, most), nonzero(rng, most)
            if gcd(a, p) == 1 and len({p, a * q, *(a * root for root in found)}) == level + 1:
                return cls(found, (a, -p - a * q, p * q))

    @cached_property
    def coefficients(self) -> Coefficients:
        row = self.quadratic
        for root in self.whole_roots:
            row = tuple([a - root * b for a, b in zip((*row, 0), (0, *row), strict=True)])
        return row

    @cached_property
    def polynomial(self) -> str:
        return _written(self.coefficients)

    @cached_property
    def roots(self) -> list[Scalar]:
        return sorted([*self.whole_roots, *_roots(*self.quadratic)], key=float)

    def prompt(self, lang: Lang) -> str:
        if self.as_zeros:
            return say(lang, "Find all real zeros of the polynomial #1.", "求多项式 #1 的全部实根。", self.polynomial)
        return say(lang, "Find all real roots of #1.", "求方程 #1 的全部实数根。", f"{self.polynomial} = 0")

    def answer(self) -> Answer:
        return Exact(frozenset(self.roots))

    def solve(self, work: Working) -> frozenset[Scalar]:
        a, b, c = self.quadratic
        if self.whole_roots:
            work.step(
                "Let #1. Trying the divisors of #2 gives #3.",
                "记 #1，用 #2 的因数试根，得 #3。",
                f"p(x) = {self.polynomial}",
                abs(self.coefficients[-1]),
                " = ".join([*(f"p({root})" for root in self.whole_roots), "0"]),
            )
            b, c = work.computed((b, c))
            factors = "".join(map(_factor, self.whole_roots))
            work.step("Long division gives #1.", "作多项式除法，得 #1。", f"p(x) = {factors}({_written((a, b, c))})")
        others, discriminant = _roots(a, b, c), b * b - 4 * a * c
        if _is_square(discriminant):
            first, second = others
            others = work.computed((first, second), mistake=(-second, -first) if first != -second else None)
            work.step("Factorise: #1.", "因式分解，得 #1。", f"{_written((a, b, c))} = {''.join(map(_factor, others))}")
        else:
            shown = tex(r"\Delta = #1^{2} - 4 \times #2 = #3", b, a * c, discriminant)
            if others:
                formula = rf"\frac{{{f'{-b} ' if b else ''}\pm \sqrt{{{discriminant}}}}}{{{2 * a}}}"
                work.step(
                    "The quadratic factor has discriminant #1, so its roots are #2.",
                    "二次因式的判别式 #1，其根为 #2。",
                    shown,
                    formula,
                )
            else:
                work.step(
                    "The quadratic factor has discriminant #1, so it has no real root.",
                    "二次因式的判别式 #1，故该因式没有实根。",
                    f"{shown} < 0",
                )
        roots = sorted([*self.whole_roots, *others], key=float)
        listed = r",\ ".join([f"x_{{{place}}} = {typeset(root)}" for place, root in enumerate(roots, 1)])
        work.step("So the real roots are #1.", "故全部实根为 #1。", listed)
        return frozenset(roots)

    def traps(self) -> dict[str, Answer]:
        a, b, c = self.quadratic
        loss = "stops at the roots found by trial" if self.whole_roots else "loses a root"
        wrong = {
            "reads the roots with the wrong sign": [-root for root in self.roots],
            loss: self.whole_roots or self.roots[1:],
            "forgets the 2a in the formula": [*self.whole_roots, *(2 * a * root for root in _roots(a, b, c))],
            "gets the sign of 4ac wrong": [*self.whole_roots, *_roots(a, b, -c)],
        }
        return {mistake: Exact(frozenset(roots)) for mistake, roots in wrong.items() if roots}

    def plain(self) -> Self:
        return replace(self, as_zeros=False) if self.as_zeros else self

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_zeros=not self.as_zeros)

    @changes
    def other_condition(self, rng: Random) -> Self:
        """The odd powers change sign against the even ones, and so the roots change sign."""
        a, b, c = self.quadratic
        return replace(self, whole_roots=tuple(-root for root in self.whole_roots), quadratic=(a, -b, c))


def _written(coefficients: Coefficients) -> str:
    return str(Expr.total(map(Expr.__mul__, _POWERS[-len(coefficients) :], coefficients)))


@cache
def _factor(root: Scalar) -> str:
    top, bottom = Expr.of(root).rational.as_integer_ratio()
    return str(group(bottom * x - top))


def _is_square(n: int) -> bool:
    return n >= 0 and isqrt(n) ** 2 == n


@cache
def _roots(a: int, b: int, c: int) -> tuple[Scalar, ...]:
    if _is_square(discriminant := b * b - 4 * a * c):
        return tuple(Fraction(-b + sign * isqrt(discriminant), 2 * a) for sign in (-1, 1))
    return tuple((-b + sign * sqrt(discriminant)) / (2 * a) for sign in (-1, 1) if discriminant > 0)
