"""Second-order equations with constant coefficients and a forcing term."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, I, Scalar, cos, diff, exp, expand, group, plus, say, sin, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.algebra.operations import combination
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.differential_equations import linear_equations as linear
from unrote.families.maths.differential_equations.linear_equations import DERIVATIVES, r, x
from unrote.families.maths.notation import equations

LETTERS = symbol("A"), symbol("B")


@dataclass(frozen=True)
class UndeterminedCoefficients(WorkedFamily):
    """An initial value problem y'' + py' + qy = f(x), with a particular solution of a form that f suggests."""

    unknown = "value"

    roots: tuple[Expr, ...]
    rate: Expr
    """That of the exponential in f, which is imaginary for a sine or cosine."""
    amounts: tuple[int, ...]
    """The coefficients of the particular solution."""
    value: Scalar = 0
    slope: Scalar = 0
    rearranged: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        first, second, rate = map(Expr.of, rng.sample((-4, -3, -2, -1, 1, 2, 3, 4), 3))
        if level == 2:
            rate, second = first, rng.choice((first, second, second))
        elif level == 3:
            real, imaginary = rng.randint(-2, 2), rng.randint(1, 3) * I
            first, second, rate = real + imaginary, real - imaginary, rng.randint(1, 3) * I if real else imaginary
        draft = cls((first, second), rate, tuple(nonzero(rng, 3) for _ in range(min(level, 2))))
        solution = combination((nonzero(rng, 4), nonzero(rng, 4)), draft.basis) + draft.particular
        value, slope = linear.initial_values(solution, 0, 2)
        return replace(draft, value=value, slope=slope)

    @cached_property
    def basis(self) -> list[Expr]:
        return linear.fundamental(self.roots, x)

    @cached_property
    def shapes(self) -> list[Expr]:
        """The terms of the trial solution."""
        lift = x ** self.roots.count(self.rate)
        if self.rate.imag:
            return [lift * cos(self.rate.imag * x), lift * sin(self.rate.imag * x)]
        return [lift * x**n * exp(self.rate * x) for n in reversed(range(len(self.amounts)))]

    @cached_property
    def particular(self) -> Expr:
        return combination(self.amounts, self.shapes)

    @cached_property
    def coefficients(self) -> tuple[Expr, Expr, Expr]:
        """Of y, y' and y''."""
        first, second = self.roots
        return first * second, -first - second, Expr.of(1)

    def applied(self, function: Expr) -> Expr:
        return combination(self.coefficients, [diff(function, x, times) for times in range(3)])

    def prompt(self, lang: Lang) -> str:
        low, middle, high = (each * name for each, name in zip(self.coefficients, DERIVATIVES, strict=False))
        forcing = self.applied(self.particular)
        sides = (high, plus(forcing, -middle, -low)) if self.rearranged else (plus(high, middle, low), forcing)
        return say(
            lang,
            "Solve the initial value problem #1, #2.",
            "求微分方程 #1 满足初始条件 #2 的解。",
            tex("#1 = #2", *sides),
            linear.conditions(0, (self.value, self.slope)),
        )

    def answer(self) -> Answer:
        return Exact(linear.fitted(self.basis, self.particular, 0, (self.value, self.slope)))

    def solve(self, work: Working) -> Expr:
        en, zh = ("has the double root", "有二重根") if self.roots[0] == self.roots[1] else ("has the roots", "的根为")
        work.step(
            f"The characteristic equation #1 {en} #2, so the homogeneous equation has the independent solutions #3.",
            f"特征方程 #1 {zh} #2，故对应的齐次方程有线性无关的解 #3。",
            tex("#1 = 0", expand(linear.factorised(self.roots, r))),
            equations("rr", linear.listed(self.roots)),
            self.basis,
        )
        if self.rate.imag:
            en = "The forcing term is the real part of a complex multiple of #1."
            work.step(en, "非齐次项是 #1 的某个复常数倍的实部。", tex("e^{#1}", self.rate * x))
        en, zh = [
            ("Since #1 is not a characteristic root, try #2.", "因 #1 不是特征根，可设特解为 #2。"),
            ("Since #1 is a simple characteristic root, try #2.", "因 #1 是单特征根，可设特解为 #2。"),
            ("Since #1 is a double characteristic root, try #2.", "因 #1 是二重特征根，可设特解为 #2。"),
        ][self.roots.count(self.rate)]
        trial = combination(LETTERS, self.shapes)
        work.step(en, zh, self.rate, tex("y_{p} = #1", trial))
        slopes = [_written(_collected(diff(trial, x, times))) for times in (1, 2)]
        work.step("Its derivatives are #1.", "求导得 #1。", equations(("y_{p}'", "y_{p}''"), slopes))
        left, forcing = _collected(self.applied(trial)), self.applied(self.particular)
        work.step(
            "Substituting in the equation gives #1.", "代入原方程，得 #1。", tex("#1 = #2", _written(left), forcing)
        )
        amounts = work.computed(self.amounts)
        particular = combination(amounts, self.shapes)
        work.step(
            "Comparing coefficients gives #1, so #2.",
            "比较系数，解得 #1，于是 #2。",
            equations(LETTERS, amounts),
            tex("y_{p} = #1", particular),
        )
        return linear.fit(work, self.basis, particular, 0, (self.value, self.slope))

    def traps(self) -> dict[str, Answer]:
        values = self.value, self.slope
        unforced = linear.fitted(self.basis, 0, 0, values)
        mirrored = linear.fundamental([-root for root in self.roots], x)
        return {
            "fits the constants before adding the particular solution": Exact(unforced + self.particular),
            "gets the signs of the roots wrong": Exact(linear.fitted(mirrored, self.particular, 0, values)),
            "leaves out the particular solution": Exact(unforced),
        }

    def plain(self) -> Self:
        return replace(self, rearranged=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, rearranged=not self.rearranged)

    @changes
    def one_number(self, rng: Random) -> Self:
        gap = self.roots[0] - self.roots[1]  # A multiple of this keeps the constants whole.
        return replace(self, slope=self.slope + nonzero(rng, 2) * (gap.real or gap.imag or 1))


def _collected(function: Expr) -> dict[Expr, Expr]:
    """The coefficient, in A and B, of each function of x."""
    coefficients: dict[Expr, Expr] = {}
    for letter in LETTERS:
        for monomial, number in function.coefficient(letter).terms.items():
            shape = Expr({monomial: 1})
            coefficients[shape] = coefficients.get(shape, 0) + number * letter
    return coefficients


def _written(coefficients: dict[Expr, Expr]) -> str:
    return plus(*(f"{group(c)}{shape}" if len(c.terms) > 1 else c * shape for shape, c in coefficients.items()))
