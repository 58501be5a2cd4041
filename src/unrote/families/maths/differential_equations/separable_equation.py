"""First-order equations whose variables separate."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Literal, Self

from unrote.algebra import Expr, absolute, diff, exp, expand, group, ln, over, say, sin, sqrt, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

x, y, C = map(symbol, "xyC")


@dataclass(frozen=True)
class SeparableEquation(WorkedFamily):
    """An initial value problem y' = g(x)h(y), integrated and then solved for y."""

    kind: Literal["square", "exponential", "quotient", "logistic"]
    primitive: Expr
    """Of g."""
    start: int
    value: Expr
    a: int = 0
    b: int = 0
    """A quotient has h = 1/(2y - 2a), and a logistic equation has h = (y - a)(y - b)."""
    as_curve: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        if level == 1:
            primitive, start = rng.randint(1, 4) * x ** rng.randint(2, 4) + nonzero(rng, 7) * x, rng.randint(-1, 1)
            if rng.random() < 0.7:
                return cls("square", primitive, start, Expr.of(nonzero(rng, 5)))
            return cls("exponential", primitive, start, ln(rng.choice((1, 2, 3, 5, 7))))
        a = nonzero(rng, 5)
        if level == 2:
            wave = rng.choice((sin, exp))(rng.randint(1, 3) * x)
            primitive = rng.randint(1, 5) * x ** rng.choice((2, 4)) + rng.randint(1, 3) * wave
            return cls("quotient", primitive, 0, Expr.of(a + nonzero(rng, 5, 2)), a)
        b = a - rng.choice([gap for gap in (1, 2, 3) if gap != a])
        primitive = nonzero(rng, 2) * x ** rng.randint(2, 3) + nonzero(rng, 3) * rng.choice((x, sin(x)))
        return cls("logistic", primitive, 0, Expr.of(rng.choice([n for n in range(-6, 7) if n not in (a, b)])), a, b)

    @cached_property
    def h(self) -> Expr:
        if self.kind == "logistic":
            return group((y - self.a) * (y - self.b))
        return {"square": y**2, "exponential": exp(-y), "quotient": over(1, 2 * y - 2 * self.a)}[self.kind]

    @cached_property
    def left(self) -> Expr:
        """The function of y that integration leaves on the left."""
        if self.kind == "logistic":
            return over(y - self.a, y - self.b)
        return {"square": -1 / y, "exponential": exp(y), "quotient": y**2 - 2 * self.a * y}[self.kind]

    def right(self, primitive: Expr, constant: Expr) -> Expr:
        return constant * exp((self.a - self.b) * primitive) if self.kind == "logistic" else primitive + constant

    def constant(self, primitive: Expr) -> Expr:
        left, right = subs(self.left, {y: self.value}), subs(primitive, {x: self.start})
        return left / exp((self.a - self.b) * right) if self.kind == "logistic" else left - right

    def explicit(self, primitive: Expr, constant: Expr) -> Expr:
        right = self.right(primitive, constant)
        if self.kind == "exponential":
            return ln(right)
        if self.kind == "quotient":
            return self.a + (1 if self.value > self.a else -1) * sqrt(right + self.a**2)
        scale = max(number.denominator for number in constant.terms.values() or [1])
        if self.kind == "square":
            return over(-scale, scale * right)
        return over(scale * (self.a - self.b * right), scale * (1 - right))

    @cached_property
    def slope(self) -> str:
        g = group(diff(self.primitive, x))
        return str(g * self.h) if self.kind == "quotient" else f"{g}{self.h}"

    @property
    def equations(self) -> tuple[str, str]:
        return f"y' = {self.slope}", tex("y(#1) = #2", self.start, self.value)

    def prompt(self, lang: Lang) -> str:
        if self.as_curve:
            return say(
                lang,
                "A curve passes through #1, and its slope at each of its points #2 is #3. "
                "Find #4 as an explicit function of #5 on the curve near the given point.",
                "一曲线过点 #1，且其上任一点 #2 处切线的斜率为 #3。在所给点附近，将曲线上的 #4 表示为 #5 的显函数。",
                *((self.start, self.value), (x, y), self.slope, y, x),
            )
        return say(
            lang,
            "Solve the initial value problem #1, #2, giving #3 as an explicit function of #4 near the initial point.",
            "求初值问题 #1，#2 在初始点附近的解，并将 #3 表示为 #4 的显函数。",
            *(*self.equations, y, x),
        )

    def answer(self) -> Answer:
        return Exact(self.explicit(self.primitive, self.constant(self.primitive)))

    def solve(self, work: Working) -> Expr:
        if self.as_curve:
            en, zh = "The curve solves the initial value problem #1, #2.", "由导数的几何意义，得初值问题 #1，#2。"
            work.step(en, zh, *self.equations)
        work.step(
            "Near the initial point the slope is a smooth function of both variables, so the solution is unique. "
            "The factor #1 is not zero there, and separating the variables gives #2.",
            "在初始点附近，方程右端是光滑函数，故解唯一。又因子 #1 在该点附近不为零，分离变量，得 #2。",
            expand(self.h),
            tex(r"\int #1 \,dy = \int #2 \,dx", expand(1 / self.h), diff(self.primitive, x)),
        )
        primitive = self.integrate(work)
        constant = work.computed(self.constant(primitive))
        work.step(
            "The initial condition #1 gives #2.",
            "由初始条件 #1 得 #2。",
            tex("y(#1) = #2", self.start, self.value),
            tex("C = #1", constant),
        )
        solution = self.explicit(primitive, constant)
        if self.kind == "quotient":
            work.step(
                "Completing the square gives #1. Since #2, the root to take is #3.",
                "配方得 #1。由 #2 确定根号前的符号，得 #3。",
                tex("#1^{2} = #2", y - self.a, primitive + constant + self.a**2),
                tex("y(#1) #2 #3", self.start, ">" if self.value > self.a else "<", self.a),
                tex("y = #1", solution),
            )
        else:
            implicit = tex("#1 = #2", self.left, self.right(primitive, constant))
            work.step("Solving #1 gives #2.", "由 #1 解得 #2。", implicit, tex("y = #1", solution))
        return solution

    def integrate(self, work: Working) -> Expr:
        if self.kind != "logistic":
            primitive = work.computed(self.primitive)
            work.step("Integrating gives #1.", "两边积分，得 #1。", tex("#1 = #2 + C", self.left, primitive))
            return primitive
        gap, first, second = self.a - self.b, group(y - self.a), group(y - self.b)
        fractions = tex("#1 = #2 = #3 - #4", gap / self.h, gap / (first * second), 1 / first, 1 / second)
        work.step("In partial fractions, #1.", "分解为部分分式：#1。", fractions)
        primitive = work.computed(self.primitive)
        work.step(
            "Integrating gives #1, so #2 for some constant #3.",
            "两边积分，得 #1，即 #2，其中 #3 为常数。",
            tex(r"#1 = #2 + \ln|C|", ln(absolute(self.left)), gap * primitive),
            tex("#1 = #2", self.left, self.right(primitive, C)),
            C,
        )
        return primitive

    def traps(self) -> dict[str, Answer]:
        slope = diff(self.primitive, x)
        return {
            "takes the initial value for the constant": Exact(self.explicit(self.primitive, self.value)),
            "gets the sign of the constant wrong": Exact(self.explicit(self.primitive, -self.constant(self.primitive))),
            "integrates only the left side": Exact(self.explicit(slope, self.constant(slope))),
        }

    def plain(self) -> Self:
        return replace(self, as_curve=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_curve=not self.as_curve)

    @changes
    def one_number(self, rng: Random) -> Self:
        if self.kind == "exponential":
            return replace(self, value=ln(rng.choice((2, 3, 5, 7))))
        value = self.value + nonzero(rng, 2)
        return self if value in (self.a, self.b) else replace(self, value=value)
