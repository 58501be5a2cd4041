"""First-order linear equations."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, diff, exp, group, ln, plus, say, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.typeset import bracketed
from unrote.core.working import Working

x, y, slope = map(symbol, ("x", "y", "y'"))


@dataclass(frozen=True)
class IntegratingFactor(WorkedFamily):
    """An initial value problem y' + p(x)y = q(x), whose left side a factor turns into a derivative."""

    unknown = "value"

    power: int
    exponent: Expr
    """The integrating factor is x to the power, times e to the exponent."""
    primitive: Expr
    """Of q times the factor."""
    value: Scalar
    by_parts: bool = False
    solved_for_slope: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        a, b, c = nonzero(rng, 4), nonzero(rng, 5), nonzero(rng, 5)
        if level == 1:
            rate = rng.choice([n for n in range(-4, 5) if n not in (0, -a)])
            power, exponent, primitive = 0, a * x, (b * exp(rate * x) + c) * exp(a * x)
        elif level == 2:
            a = 5 if a == 1 else a  # Otherwise the left side would be a derivative already.
            low, high = sorted(rng.sample([n for n in range(5) if n != -a], 2))
            power, exponent, primitive = a, Expr.of(0), (b * x**high + c * x**low) * x**a
        else:
            power = rng.choice((0, 0, 1, -1, -2))
            exponent = nonzero(rng, 3) * x ** (1 if power else 2)
            primitive = (b * exponent + (c if c != -b else b)) * exp(exponent)
        problem = cls(power, exponent, primitive, nonzero(rng, 9), by_parts=level == 3)
        return problem if problem.constant(primitive) else cls.sample(rng, level)

    @property
    def start(self) -> int:
        return 1 if self.power else 0

    @cached_property
    def factor(self) -> Expr:
        return x**self.power * exp(self.exponent)

    @cached_property
    def p(self) -> Expr:
        return diff(self.factor, x) / self.factor

    @cached_property
    def q(self) -> Expr:
        return diff(self.primitive, x) / self.factor

    def equation(self, lead: Expr) -> str:
        p = self.p * lead
        term = f"{group(p)}y" if len(p.terms) > 1 else p * y
        return tex("#1 = #2", plus(lead * slope, term), self.q * lead)

    def constant(self, primitive: Expr) -> Expr:
        return subs(self.factor * self.value - primitive, {x: self.start})

    def prompt(self, lang: Lang) -> str:
        equation = self.equation(x**self.start)
        if self.solved_for_slope:
            equation = tex("y' = #1", plus(self.q, -self.p * y))
        condition = tex("y(#1) = #2", self.start, self.value)
        if self.power:
            en, zh = "Solve the initial value problem #1, #2 for #3.", "求初值问题 #1，#2 在 #3 时的解。"
            return say(lang, en, zh, equation, condition, "x > 0")
        return say(lang, "Solve the initial value problem #1, #2.", "求解初值问题 #1，#2。", equation, condition)

    def answer(self) -> Answer:
        return Exact((self.primitive + self.constant(self.primitive)) / self.factor)

    def solve(self, work: Working) -> Expr:
        if self.power or self.solved_for_slope:
            work.step("In standard form, the equation is #1.", "将方程化为标准形式：#1。", self.equation(Expr.of(1)))
        work.step(
            "The equation is linear. Taking #1 gives the integrating factor #2.",
            "这是一阶线性方程。取 #1，得积分因子 #2。",
            tex(r"\int #1 \,dx = #2", self.p, self.exponent + self.power * ln(x)),
            self.factor,
        )
        product, integrand = str(self.factor * y), self.factor * self.q
        work.step(
            "Multiplying by it turns the equation into #1.",
            "方程两边同乘此因子，得 #1。",
            tex("#1' = #2", bracketed(product), integrand),
        )
        if self.by_parts:
            growth = exp(self.exponent)
            u = integrand / diff(growth, x)
            parts = tex(r"\int #1 \,dx = #2", integrand, group(u) * growth)
            rest = diff(u, x) * growth
            sign, rest = ("-", rest) if subs(rest, {x: 1}) > 0 else ("+", -rest)
            work.step("By parts, #1.", "由分部积分法，#1。", tex(r"#1 #2 \int #3 \,dx", parts, sign, rest))
        primitive = work.computed(self.primitive)
        work.step("Integrating gives #1.", "两边积分，得 #1。", tex("#1 = #2 + C", product, primitive))
        constant = work.computed(self.constant(primitive))
        left, right = (subs(each, {x: self.start}) for each in (self.factor * self.value, primitive))
        condition = tex("#1 = #2", left, plus(right, "C"))
        en, zh = ("#1, so #2", "#1，故 #2") if right else ("#2", "#2")
        work.step(f"The initial condition gives {en}.", f"代入初始条件，得 {zh}。", condition, tex("C = #1", constant))
        solution = (primitive + constant) / self.factor
        work.step("Dividing by the factor gives #1.", "两边除以积分因子，得 #1。", tex("y = #1", solution))
        return solution

    def traps(self) -> dict[str, Answer]:
        particular = self.primitive / self.factor
        gap = self.value - subs(particular, {x: self.start})
        return {
            "does not divide the constant by the factor": Exact(particular + gap),
            "takes the initial value for the constant": Exact(particular + self.value / self.factor),
            "omits the constant of integration": Exact(particular),
        }

    def plain(self) -> Self:
        return replace(self, solved_for_slope=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, solved_for_slope=not self.solved_for_slope)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, value=nonzero(rng, 9))
