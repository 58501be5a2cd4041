"""Laurent series."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import prod
from random import Random
from typing import NamedTuple, Self

from unrote.algebra import Expr, expand, group, plus, power, say, symbol, tex, times
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

z, w, n = map(symbol, "zwn")


class Part(NamedTuple):
    """The partial fraction 1 / (w - pole) ** order, where w is measured from the centre."""

    pole: int
    order: int

    def at(self, letter: Expr) -> Expr:
        return group(letter - self.pole) ** -self.order

    def series(self, letter: Expr, *, beyond: bool) -> str:
        """Beyond the pole it is in negative powers, and short of it in positive ones."""
        if beyond:
            top = group(n - 1) ** (self.order - 1) * power(self.pole, n - self.order)
            return tex(r"\sum_{n=#1}^{\infty} \frac{#2}{#3^{n}}", self.order, top, letter)
        sign, factor = ("-", "") if self.order == 1 else ("", "(n + 1)")
        return sign + tex(r"\sum_{n=0}^{\infty} \frac{#1#2^{n}}{#3}", factor, letter, power(self.pole, n + self.order))

    def coefficient(self, index: int, *, beyond: bool) -> Fraction:
        if beyond != (index < 0):
            return Fraction(0)
        size = (1 if self.order == 1 else index + 1) * Fraction(self.pole) ** (-index - self.order)
        return -size if (self.order - beyond) % 2 else size


@dataclass(frozen=True)
class LaurentCoefficient(WorkedFamily):
    """One coefficient of a rational function's Laurent series, which depends on the annulus."""

    centre: int
    parts: tuple[Part, ...]
    """The nearer pole's first."""
    weights: tuple[int, ...]
    passed: int
    """How many of the two poles lie in the hole of the annulus."""
    index: int
    worded: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        near = nonzero(rng, 3, 2)
        far, passed = nonzero(rng, 5, abs(near) + 1), rng.choice((1, 1, 2))
        index = rng.randint(0, 2) if passed == 1 and rng.random() < 0.5 else -rng.randint(3, 5)
        parts = [Part(near, 1), Part(far, 1)]
        if level == 3:
            parts.append(Part(near if index < 0 else far, 2))
        weights = tuple(nonzero(rng, 4 if level == 3 else 7) for _ in parts)
        return cls(0 if level == 1 else nonzero(rng, 3), tuple(parts), weights, passed, index)

    @cached_property
    def radii(self) -> list[int]:
        return [abs(part.pole) for part in self.parts[:2]]

    @cached_property
    def function(self) -> Expr:
        orders = {part.pole: part.order for part in self.parts}
        below = prod((group(z - self.centre - pole) ** order for pole, order in orders.items()), start=Expr.of(1))
        above = Expr.total(
            a * below * part.at(z - self.centre) for a, part in zip(self.weights, self.parts, strict=True)
        )
        return group(expand(above)) / below

    def is_passed(self, part: Part) -> bool:
        return abs(part.pole) in self.radii[: self.passed]

    def coefficients(self, index: int) -> list[Fraction]:
        return [part.coefficient(index, beyond=self.is_passed(part)) for part in self.parts]

    def value(self, index: int) -> Fraction:
        return sum((a * c for a, c in zip(self.weights, self.coefficients(index), strict=True)), Fraction(0))

    def prompt(self, lang: Lang) -> str:
        region = tex(("#1 < #2", "#2 < #1 < #3", "#1 > #3")[self.passed], f"|{z - self.centre}|", *self.radii)
        given, name = tex("f(z) = #1", self.function), f"c_{{{self.index}}}"
        series = tex(r"\sum_{n=-\infty}^{\infty} c_{n}#1^{n}", z - self.centre)
        if self.worded:
            en, zh = "Suppose that #3 converges to #1 whenever #2. Find #4.", "设级数 #3 当 #2 时收敛于 #1，求 #4。"
        else:
            en = "Let #3 be the Laurent series of #1 in the region #2. Find #4."
            zh = "设函数 #1 在区域 #2 内的洛朗展开式为 #3，求 #4。"
        return say(lang, en, zh, given, region, series, name)

    def answer(self) -> Answer:
        return Exact(self.value(self.index))

    def solve(self, work: Working) -> Fraction:
        letter, weights = w if self.centre else z, work.computed(self.weights)
        fractions = [
            plus(*(a * part.at(at) for a, part in zip(weights, self.parts, strict=True))) for at in (z - self.centre, w)
        ]
        work.step("In partial fractions, #1.", "分解为部分分式，得 #1。", tex("f(z) = #1", fractions[0]))
        if self.centre:
            shifted = tex("w = #1", z - self.centre), tex("f(z) = #1", fractions[1])
            work.step("Put #1. Then #2.", "令 #1，则 #2。", *shifted)
        for part in self.parts:
            beyond = self.is_passed(part)
            expansion = tex("#1 = #2", part.at(letter), part.series(letter, beyond=beyond))
            if part.order == 1:
                size = tex("|#1| #2 #3", letter, ">" if beyond else "<", abs(part.pole))
                work.step("Since #1, the geometric series gives #2.", "因 #1，由几何级数得 #2。", size, expansion)
            else:
                work.step(
                    "Differentiating the series for #1 term by term and changing the sign gives #2.",
                    "对 #1 的展开式逐项求导并变号，得 #2。",
                    *(Part(part.pole, 1).at(letter), expansion),
                )
        pairs = [(a, c) for a, c in zip(weights, self.coefficients(self.index), strict=True) if c]
        value = work.computed(sum((a * c for a, c in pairs), Fraction(0)))
        work.step(
            "The Laurent expansion is unique, so collecting the terms of exponent #1 gives #2.",
            "由洛朗展开式的唯一性，合并指数为 #1 的项，得 #2。",
            self.index,
            tex("c_{#1} = #2 = #3", self.index, plus(*(times(a, c) for a, c in pairs)), value),
        )
        return value

    def traps(self) -> dict[str, Answer]:
        return {
            "expands in the wrong region": Exact(self.other_condition(Random()).value(self.index)),
            "is one out in the exponent": Exact(self.value(self.index + 1)),
            "gets the sign of the geometric series wrong": Exact(-self.value(self.index)),
        }

    def plain(self) -> Self:
        return replace(self, worded=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, worded=not self.worded)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, index=self.index + (1 if self.index >= 0 else -1))

    @changes
    def other_condition(self, rng: Random) -> Self:
        """The other region whose series has such a term."""
        return replace(self, passed=(3 if self.index < 0 else 1) - self.passed)
