"""Integration by parts: once, twice, and in a cycle."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, Indefinite, cos, exp, group, plus, say, sin, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.calculus.layout import common_factor, differential
from unrote.families.maths.notation import multiple

x = symbol("x")

_POWERS = (x**2, x, Expr.of(1))
_INTEGRALS = {"exp": (1, "exp"), "sin": (-1, "cos"), "cos": (1, "sin")}


@cache
def _function(name: str, rate: int) -> Expr:
    return {"exp": exp, "sin": sin, "cos": cos}[name](rate * x)


@dataclass(frozen=True)
class ByParts(WorkedFamily):
    """A product of two of a polynomial, an exponential and a sinusoid, integrated by parts."""

    coefficients: tuple[int, ...]
    """Of u, from the highest power down, or of its sine and cosine if it has a frequency."""
    function: str
    rate: int
    """Then dv is function(rate * x) dx."""
    frequency: int = 0
    worded: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        if level == 3:
            pair = rng.randint(1, 6), rng.randint(-6, 6)
            return cls(pair if pair[1] or rng.random() < 0.5 else pair[::-1], "exp", nonzero(rng, 4), rng.randint(1, 4))
        function = rng.choice(("exp", "sin", "cos"))
        rate = nonzero(rng, 4) if function == "exp" else rng.randint(1, 5)
        return cls((rng.randint(1, 9), *(rng.randint(-9, 9) for _ in range(level))), function, rate)

    @cached_property
    def derivatives(self) -> list[Expr]:
        """The factor u and its derivatives, until one is a constant or a multiple of u."""
        if w := self.frequency:
            (p, q), sine, cosine = self.coefficients, _function("sin", w), _function("cos", w)
            return [u := sine * p + cosine * q, cosine * (p * w) + sine * (-q * w), u * -(w**2)]
        rows = [self.coefficients]
        while degree := len(rows[-1]) - 1:
            rows.append(tuple(n * (degree - place) for place, n in enumerate(rows[-1][:-1])))
        return [Expr.total(map(Expr.__mul__, _POWERS[-len(row) :], row)) for row in rows]

    @cached_property
    def integrand(self) -> Expr:
        return group(self.derivatives[0]) * _function(self.function, self.rate)

    @cached_property
    def integral(self) -> str:
        return f"\\int {self.integrand} \\,dx"

    def collected(self, parts: dict[str, Expr]) -> Expr:
        return Expr.total(common_factor(part) * _function(name, self.rate) for name, part in parts.items())

    def tabulated(self, alternation: int, scale: Fraction) -> Expr:
        """uv - u'v1 + u''v2, where each integration of the second factor multiplies it by `scale`."""
        parts: dict[str, Expr] = {}
        name, weight = self.function, Fraction(alternation)
        if self.frequency:
            weight /= 1 + (self.frequency * scale) ** 2
        for u in self.derivatives[: 2 if self.frequency else 3]:
            sign, name = _INTEGRALS[name]
            weight *= scale * (alternation * sign)
            parts[name] = parts[name] + u * weight if name in parts else u * weight
        return self.collected(parts)

    @cached_property
    def primitive(self) -> Expr:
        return self.tabulated(-1, Fraction(1, self.rate))

    def prompt(self, lang: Lang) -> str:
        if self.worded:
            return say(lang, "Find every function whose derivative is #1.", "求 #1 的全体原函数。", self.integrand)
        return say(lang, "Find the indefinite integral #1.", "求不定积分 #1。", self.integral)

    def answer(self) -> Answer:
        return Exact(Indefinite(self.primitive))

    def solve(self, work: Working) -> Indefinite:
        parts: dict[str, Expr] = {}
        name, weight, left = self.function, Fraction(1), self.integral
        for mark, u, slope in zip(("", "_{1}"), self.derivatives, self.derivatives[1:], strict=False):
            given, (sign, name) = _function(name, self.rate), _INTEGRALS[name]
            scale = work.computed(Fraction(sign, self.rate), mistake=Fraction(-sign, self.rate))
            v = (function := _function(name, self.rate)) * scale
            work.step(
                "Take #1 and #2, so that #3 and #4.",
                "取 #1，#2，则 #3，#4。",
                f"u{mark} = {u}",
                f"v{mark} = {v}",
                f"du{mark} = {differential(factor := group(slope), x)}",
                f"dv{mark} = {given} \\,dx",
            )
            # A lone term's number goes in front of the integral sign.
            number = next(iter(factor.terms.values()))
            rest = f"\\int {Expr(dict.fromkeys(factor.terms, 1)) * function} \\,dx"
            work.step(
                "Integrating by parts, #1.",
                "由分部积分公式，#1。",
                f"{left} = {plus(group(u) * v, multiple(-scale * number, rest))}",
            )
            parts[name] = parts[name] + u * (weight * scale) if name in parts else u * (weight * scale)
            weight, left = -weight * scale, multiple(number, rest)
        if self.frequency:
            result = self.solve_cycle(work, parts[name], weight * -(self.frequency**2))
        else:
            sign, last = _INTEGRALS[name]
            scale = work.computed(Fraction(sign, self.rate))
            standard = Indefinite(_function(last, self.rate) * scale)
            work.step("The remaining integral is #1.", "而 #1。", f"{rest} = {standard}")
            parts[last] = parts.get(last, 0) + slope * (weight * scale)
            result = Indefinite(self.collected(parts))
        work.step("Hence #1.", "整理得 #1。", f"{self.integral} = {result}")
        return result

    def solve_cycle(self, work: Working, part: Expr, weight: Fraction) -> Indefinite:
        known = self.collected({"exp": part})
        work.step(
            "Substituting this into the first result brings back the original integral: #1.",
            "代入前式，右端重新出现所求积分：#1。",
            f"{self.integral} = {plus(known, multiple(weight, self.integral))}",
        )
        factor = work.computed(1 - weight, mistake=1 + weight or None)
        work.step(
            "Moving that integral to the left gives #1.",
            "移项，得 #1。",
            tex("#1 = #2 + C_{1}", multiple(factor, self.integral), known),
        )
        return Indefinite(known / factor)

    def traps(self) -> dict[str, Answer]:
        sign, name = _INTEGRALS[self.function]
        product = self.collected({name: self.derivatives[0] * Fraction(sign, self.rate)})
        return {
            "adds the new integral": Exact(Indefinite(self.tabulated(1, Fraction(1, self.rate)))),
            "multiplies by the rate": Exact(Indefinite(self.tabulated(-1, Fraction(self.rate)))),
            "stops at uv": Exact(Indefinite(product)),
        }

    def plain(self) -> Self:
        return replace(self, worded=False) if self.worded else self

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, worded=not self.worded)

    @transforms(lambda answer: Indefinite(2 * answer.function))
    def scaled(self, rng: Random) -> Self:
        return replace(self, coefficients=tuple(2 * each for each in self.coefficients))

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, rate=rng.randint(1, 5))
