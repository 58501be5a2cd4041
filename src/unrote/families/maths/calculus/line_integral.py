"""Line integrals of the second kind, by parametrising the curve."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, antiderivative, between, cos, diff, pi, say, sin, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.calculus.layout import differential, evaluated, form

t = symbol("t")
x, y, z = _AXES = tuple(map(symbol, "xyz"))


@dataclass(frozen=True)
class LineIntegral(WorkedFamily):
    """The work of a field that is not conservative, along a segment, a twisted cubic or a helix."""

    unknown = "weight"

    weight: Scalar
    rest: tuple[Expr, ...]
    """The field, but for the term weight * y in its first component."""
    curve: tuple[Expr, ...]
    start: Scalar
    end: Scalar
    as_work: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        weight, (p, q, r) = rng.randint(1, 6), (nonzero(rng, 5) for _ in range(3))
        q = -q if q == weight else q
        if level == 1:
            segment = tuple(rng.randint(-3, 3) + nonzero(rng, 3) * t for _ in range(2))
            return cls(weight, (p * x, q * x), segment, 0, 1)
        if level == 2:
            cubic = tuple(nonzero(rng, 2) * t**n for n in rng.sample((1, 2, 3), 3))
            field = p * rng.choice((x, z)), q * x * rng.choice((x, z)), r * rng.choice((x, y, x * y))
            return cls(weight, field, cubic, 0, 1)
        radius = rng.randint(1, 3)
        helix = radius * cos(t), radius * sin(t), rng.randint(1, 3) * t
        return cls(weight, (Expr.of(p), q * x, r * z), helix, 0, pi * Fraction(rng.choice((1, 2, 4)), 2))

    @cached_property
    def field(self) -> tuple[Expr, ...]:
        return self.weight * y + self.rest[0], *self.rest[1:]

    @cached_property
    def along(self) -> list[Expr]:
        return [subs(each, dict(zip(_AXES, self.curve, strict=False))) for each in self.field]

    @cached_property
    def velocity(self) -> list[Expr]:
        return [diff(each, t) for each in self.curve]

    @cached_property
    def terms(self) -> list[Expr]:
        return [each * speed for each, speed in zip(self.along, self.velocity, strict=True)]

    @cached_property
    def equations(self) -> str:
        return r",\ ".join(f"{axis} = {each.ascending()}" for axis, each in zip("xyz", self.curve, strict=False))

    def prompt(self, lang: Lang) -> str:
        path: tuple[object, ...]
        if len(self.curve) == 2:
            path = tuple(tuple(subs(each, {t: end}) for each in self.curve) for end in (self.start, self.end))
            en, zh = "the line segment from #3 to #4", "从点 #3 到点 #4 的直线段"
        else:
            path = self.equations, f"t = {self.start}", f"t = {self.end}"
            en, zh = "the curve #3, from #4 to #5", "曲线 #3 上从 #4 到 #5 的一段弧"
        if self.as_work:
            en, zh = f"Find the work #2 done by the force #1 along {en}.", f"质点沿{zh}运动，求力 #1 所做的功 #2。"
            return say(lang, en, zh, tex(r"\mathbf{F} = #1", self.field), "I", *path)
        en, zh = f"Evaluate #1, where #2 is {en}.", f"计算曲线积分 #1，其中 #2 是{zh}。"
        return say(lang, en, zh, rf"I = \int_{{L}} {form(self.field)}", "L", *path)

    def total(self, integrand: Expr) -> Expr:
        return between(_primitive(_linearised(integrand)), t, self.start, self.end)

    def answer(self) -> Answer:
        return Exact(self.total(Expr.total(self.terms)))

    def solve(self, work: Working) -> Expr:
        limits = self.start, self.end
        if self.as_work:
            en, zh = "The work is the integral of #1 along the path.", "所求的功等于 #1 沿该路径的曲线积分。"
            work.step(en, zh, form(self.field))
        if len(self.curve) == 2:
            work.step(
                "Parametrise the segment as #1, with #2 going from #3 to #4.",
                "线段的参数方程为 #1，#2 从 #3 变到 #4。",
                *(self.equations, t, *limits),
            )
        speeds = [f"d{axis} = {differential(speed, t)}" for axis, speed in zip("xyz", self.velocity, strict=False)]
        work.step("Along the path, #1.", "沿积分路径，#1。", r",\ ".join(speeds))
        terms = [work.computed(each) for each in self.terms]
        pieces = [
            f"{differential(each, axis)} = {differential(term, t)}"
            for each, axis, term in zip(self.field, "xyz", terms, strict=False)
        ]
        work.step("Substituting gives #1.", "代入得 #1。", r",\ ".join(pieces))
        integrand = Expr.total(terms)
        work.step("Adding these, #1.", "相加，化为定积分：#1。", tex(r"I = \int_{#1}^{#2} #3 \,dt", *limits, integrand))
        if (linear := _linearised(integrand)) != integrand:
            work.step("By the double-angle formulas, #1.", "由二倍角公式降幂，#1。", f"{integrand} = {linear}")
        primitive = _primitive(linear)
        value = work.computed(between(primitive, t, *limits))
        work.step("Hence #1.", "故 #1。", f"I = {evaluated(primitive, *limits)} = {value}")
        return value

    def traps(self) -> dict[str, Answer]:
        whole = self.total(Expr.total(self.terms))
        return {
            "replaces each differential by dt": Exact(self.total(Expr.total(self.along))),
            "goes the wrong way along the curve": Exact(-whole),
            "gets the sign of dx wrong": Exact(whole - 2 * self.total(self.terms[0])),
        }

    def plain(self) -> Self:
        return replace(self, as_work=False) if self.as_work else self

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_work=not self.as_work)

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, start=self.end, end=self.start)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, weight=rng.randint(1, 9))


_SINE, _COSINE, _SINE_2, _COSINE_2 = sin(t), cos(t), sin(2 * t), cos(2 * t)


def _linearised(value: Expr) -> Expr:
    a, b = value.coefficient(_SINE, 2), value.coefficient(_COSINE, 2)
    return value - a * _SINE**2 - b * _COSINE**2 + (a + b) / 2 + (b - a) / 2 * _COSINE_2


def _primitive(value: Expr) -> Expr:
    a, b, c = map(value.coefficient, (_SINE, _COSINE, _COSINE_2))
    powers = value - a * _SINE - b * _COSINE - c * _COSINE_2
    return antiderivative(powers, t) - a * _COSINE + b * _SINE + c / 2 * _SINE_2
