"""The Cauchy–Riemann equations."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, I, antiderivative, cos, diff, exp, say, sin, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working

x, y = map(symbol, "xy")

_POWERS = [((x + I * y) ** n).real for n in (1, 2, 3)], [((x + I * y) ** n).imag for n in (1, 2, 3)]


@dataclass(frozen=True)
class HarmonicConjugate(WorkedFamily):
    """The harmonic conjugate with a given value at one point, from the Cauchy–Riemann equations."""

    coefficients: tuple[tuple[int, int], ...]
    """The real and imaginary parts of those of z, z squared and so on in the holomorphic function."""
    amplitude: int
    rate: int
    """The holomorphic function also has the term amplitude * exp(rate * z)."""
    constant: int
    point: tuple[int, int]
    value: int
    worded: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        coefficients = [(rng.randint(-5, 5), nonzero(rng, 5)), (nonzero(rng, 4), rng.randint(-3, 3))]
        if level > 1:
            coefficients.append(rng.choice([(nonzero(rng, 3), 0), (0, nonzero(rng, 3))]))
        amplitude, rate = (nonzero(rng, 5), nonzero(rng, 3)) if level == 3 else (0, 0)
        point = nonzero(rng, 2), 0 if level == 3 else rng.randint(-2, 2)
        return cls(tuple(coefficients), amplitude, rate, 0, point, rng.randint(-6, 6))

    @cached_property
    def u(self) -> Expr:
        terms = [a * real - b * imaginary for (a, b), real, imaginary in zip(self.coefficients, *_POWERS, strict=False)]
        return self.amplitude * exp(self.rate * x) * cos(self.rate * y) + Expr.total(terms[::-1]) + self.constant

    @cached_property
    def conjugate(self) -> Expr:
        """The one that vanishes at the origin."""
        terms = [b * real + a * imaginary for (a, b), real, imaginary in zip(self.coefficients, *_POWERS, strict=False)]
        return self.amplitude * exp(self.rate * x) * sin(self.rate * y) + Expr.total(terms[::-1])

    def at_point(self, function: Expr) -> Expr:
        return subs(function, {x: self.point[0], y: self.point[1]})

    def normalised(self, function: Expr) -> Expr:
        return function + (self.value - self.at_point(function))

    def prompt(self, lang: Lang) -> str:
        given = tex("u(x, y) = #1", self.u), "v(x, y)", tex("v#1 = #2", self.point, self.value), "u + iv", "x + iy"
        if self.worded:
            en = "An entire function of #5 has real part #1. Its imaginary part #2 satisfies #3. Find #2."
            return say(lang, en, "已知关于 #5 的整函数的实部为 #1，虚部 #2 满足 #3，求 #2。", *given)
        en = "Let #1. Find the harmonic conjugate #2 such that #4 is a holomorphic function of #5 and #3."
        return say(lang, en, "设 #1。求其共轭调和函数 #2，使 #4 是 #5 的解析函数，且 #3。", *given)

    def answer(self) -> Answer:
        return Exact(self.normalised(self.conjugate))

    def solve(self, work: Working) -> Expr:
        across, up = diff(self.u, x), diff(self.u, y)
        work.step(
            "We have #1 and #2. So #3 is harmonic in the whole plane, and has a conjugate there.",
            "因 #1，#2，故 #3 在全平面上调和，其共轭调和函数存在。",
            *(tex("u_{xx} = #1", diff(across, x)), tex("u_{yy} = #1", diff(up, y)), "u"),
        )
        work.step(
            "The Cauchy–Riemann equations require #1 and #2.",
            "由柯西–黎曼方程，#1，#2。",
            *(tex("v_{y} = u_{x} = #1", across), tex("v_{x} = -u_{y} = #1", -up)),
        )
        partial = self.conjugate - subs(self.conjugate, {y: 0})
        work.step(
            "Integrating the first with respect to #1 gives #2 for some function #3.",
            "将第一式对 #1 积分，得 #2，其中 #3 待定。",
            *(y, tex(r"v(x, y) = #1 + \varphi(x)", partial), r"\varphi"),
        )
        slope = work.computed(-up - diff(partial, x))
        work.step(
            "Then #1, and comparison with the second equation gives #2.",
            "于是 #1，与第二式比较，得 #2。",
            *(tex(r"v_{x} = #1 + \varphi'(x)", diff(partial, x)), tex(r"\varphi'(x) = #1", slope)),
        )
        rest = antiderivative(slope, x)
        constant = work.computed(self.value - self.at_point(partial + rest))
        work.step(
            "So #1, and the condition #2 gives #3.",
            "故 #1。由条件 #2 得 #3。",
            *(tex(r"\varphi(x) = #1 + C", rest), tex("v#1 = #2", self.point, self.value), tex("C = #1", constant)),
        )
        result = self.conjugate + (partial + rest + constant - self.conjugate)  # In the order of the answer's terms.
        work.step("Hence #1.", "因此 #1。", tex("v(x, y) = #1", result))
        return result

    def traps(self) -> dict[str, Answer]:
        partial = self.conjugate - subs(self.conjugate, {y: 0})
        return {
            "has the signs of the equations reversed": Exact(self.normalised(-self.conjugate)),
            "takes the function of x for a constant": Exact(self.normalised(partial)),
            "adds both integrals, counting mixed terms twice": Exact(
                self.normalised(self.conjugate + partial - subs(self.conjugate, {x: 0}))
            ),
            "takes the given value for the constant": Exact(self.conjugate + self.value),
        }

    def plain(self) -> Self:
        return replace(self, worded=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, worded=not self.worded)

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        return replace(self, constant=nonzero(rng, 9))

    @transforms(lambda v: v + 1)
    def shifted(self, rng: Random) -> Self:
        return replace(self, value=self.value + 1)
