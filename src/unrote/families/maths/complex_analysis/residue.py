"""The residue at a pole of higher order."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import factorial
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, diff, exp, expand, group, plus, polynomial, say, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.complex_analysis.poles import Quotient, gaussian, note_cancellation, z


@dataclass(frozen=True)
class Residue(WorkedFamily):
    """The residue at a double or triple pole, by differentiating the regular factor."""

    unknown = "constant"

    powers: Expr
    constant: Scalar
    rate: int
    """The numerator is (powers + constant) * exp(rate * z)."""
    pole: complex
    order: int
    other: complex
    """The one other pole, which is simple unless it is the conjugate."""
    worded: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            pole = nonzero(rng, 2) * 1j if level == 3 else complex(rng.randint(-3, 3))
            other = pole.conjugate() if level == 3 else pole + nonzero(rng, 4 - level)
            numbers = [nonzero(rng, 9), nonzero(rng, 9), rng.randint(1, 6)]
            if level == 2:
                numbers[1:] = [rng.randint(2, 5)]
            cancels = any(sum(c * at**n for n, c in enumerate(numbers)) == 0 for at in (pole, other))
            if not cancels:
                rate = nonzero(rng, 3) if level == 2 else 0
                return cls(polynomial([0, *numbers[1:]], z), numbers[0], rate, pole, min(level + 1, 3), other)

    @cached_property
    def other_order(self) -> int:
        return self.order if self.pole.imag else 1

    @cached_property
    def quotient(self) -> Quotient:
        numerator = group(self.powers + self.constant) * exp(self.rate * z)
        return Quotient(numerator, {self.pole: self.order, self.other: self.other_order})

    def regular(self, top: Expr, derivatives: int) -> Expr:
        """The regular factor or one of its derivatives, from the polynomial in its numerator."""
        return group(top) * exp(self.rate * z) / group(z - gaussian(self.other)) ** (self.other_order + derivatives)

    def differentiated(self, top: Expr, derivatives: int) -> Expr:
        """The polynomial of the next derivative, by the quotient rule."""
        return (diff(top, z) + self.rate * top) * (z - gaussian(self.other)) - (self.other_order + derivatives) * top

    def at_pole(self, derivatives: int) -> Expr:
        top = self.powers + self.constant
        for done in range(derivatives):
            top = self.differentiated(top, done)
        return expand(subs(self.regular(top, derivatives), {z: gaussian(self.pole)}))

    def prompt(self, lang: Lang) -> str:
        given, pole = tex("f(z) = #1", self.quotient.function()), gaussian(self.pole)
        if self.worded:
            return say(
                lang,
                "Find the coefficient of #3 in the Laurent expansion of #1 in a small punctured disc about #2.",
                "求函数 #1 在点 #2 的去心邻域内的洛朗展开式中 #3 的系数。",
                *(given, pole, tex("#1^{-1}", z - pole)),
            )
        return say(lang, "Find the residue of #1 at #2.", "求函数 #1 在 #2 处的留数。", given, tex("z = #1", pole))

    def answer(self) -> Answer:
        return Exact(self.at_pole(self.order - 1) / factorial(self.order - 1))

    def solve(self, work: Working) -> Expr:
        pole, top = gaussian(self.pole), self.powers + self.constant
        if self.pole.imag:
            factors = tex("#1 = #2", z**2 - pole**2, group(z - pole) * group(z + pole))
            work.step("Over the complex numbers, #1.", "在复数域内分解因式：#1。", factors)
        note_cancellation(work, top, self.pole, self.order)
        work.step(
            "The function #1 is holomorphic near #2, and #3.",
            "函数 #1 在点 #2 处解析，且 #3。",
            tex("g(z) = #1", self.regular(top, 0)),
            pole,
            tex(r"f(z) = \frac{g(z)}{#1^{#2}}", z - pole, self.order),
        )
        residue, last = tex(r"\operatorname{Res}(f, #1)", pole), "g" + "'" * (self.order - 1) + f"({pole})"
        work.step(
            "By the Taylor expansion of #1, the coefficient of #2 in the Laurent series of #3 is #4.",
            "由 #1 的泰勒展开式，#3 的洛朗级数中 #2 的系数为 #4。",
            *("g", tex("#1^{-1}", z - pole), "f"),
            f"{residue} = " + (last if self.order == 2 else tex(r"\frac{#1}{2!}", last)),
        )
        for done in range(self.order - 1):
            top = work.computed(self.differentiated(top, done))
            en, zh = (
                ("Differentiating again gives #1.", "再求导，得 #1。")
                if done
                else ("By the quotient rule, #1.", "由商的求导法则，#1。")
            )
            work.step(en, zh, tex("g#1(z) = #2", "'" * (done + 1), self.regular(_collected(top), done + 1)))
        value = work.computed(expand(subs(self.regular(top, self.order - 1), {z: pole})))
        result = value / factorial(self.order - 1)
        work.step("Hence #1, and #2.", "于是 #1，故 #2。", tex("#1 = #2", last, value), tex("#1 = #2", residue, result))
        return result

    def traps(self) -> dict[str, Answer]:
        return {
            "treats the pole as simple": Exact(self.at_pole(0)),
            "forgets the factorial": Exact(self.at_pole(self.order - 1)),
            "differentiates once too often": Exact(self.at_pole(self.order) / factorial(self.order)),
            "divides by the factorial of the order": Exact(self.at_pole(self.order - 1) / factorial(self.order)),
        }

    def plain(self) -> Self:
        return replace(self, worded=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, worded=not self.worded)

    @changes
    def one_number(self, rng: Random) -> Self:
        edited = replace(self, constant=nonzero(rng, 9))
        return self if edited.quotient.cancels() else edited

    @changes
    def other_condition(self, rng: Random) -> Self:
        """A double pole becomes triple, and a triple one double."""
        return replace(self, order=5 - self.order)


def _collected(top: Expr) -> Expr:
    """With one term for each positive power of z, as in `-(8 + 24i)z`. It is only for printing."""
    if not top.imag:
        return top
    terms = []
    for degree in range(top.degree(z), 0, -1):
        coefficient = top.coefficient(z, degree)
        sign = -1 if str(coefficient).startswith("-") else 1
        alone = len(coefficient.terms) < 2
        terms.append(coefficient * z**degree if alone else f"{'-' * (sign < 0)}{group(sign * coefficient)}{z**degree}")
    return symbol(plus(*terms, top.coefficient(z, 0)))
