"""Sums found by differentiating and integrating the geometric series."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import gcd
from random import Random
from typing import Self

from unrote.algebra import (
    Expr,
    Scalar,
    divide,
    group,
    ln,
    over,
    plus,
    polynomial,
    say,
    subs,
    symbol,
    tex,
)
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.typeset import bracketed, typeset
from unrote.core.working import Working

x, n = map(symbol, "xn")

_RATIOS = [
    Fraction(sign * p, q) for sign in (1, -1) for q in range(2, 6) for p in range(1, min(q, 4)) if gcd(p, q) == 1
]

_SUMS = {
    "f": 1 / (1 - x),
    "g": x / group(1 - x) ** 2,
    "h": x * group(1 + x) / group(1 - x) ** 3,
    "p": -ln(1 - x) / x,
}
_DERIVATIONS = {
    "g": (
        "Differentiating term by term and multiplying by #1 gives #2.",
        "逐项求导再乘以 #1，得 #2。",
        r"g(x) = \sum_{n=0}^{\infty} nx^{n} = xf'(x) = #1",
    ),
    "h": (
        "Differentiating and multiplying by #1 once more gives #2.",
        "再次逐项求导并乘以 #1，得 #2。",
        r"h(x) = \sum_{n=0}^{\infty} n^{2}x^{n} = xg'(x) = #1",
    ),
    "p": (
        "Integrating term by term and dividing by a non-zero #1 gives #2.",
        "逐项积分再除以非零的 #1，得 #2。",
        r"p(x) = \sum_{n=0}^{\infty} \frac{x^{n}}{n + 1} = \frac{1}{x}\int_{0}^{x} f(t) \,dt = #1",
    ),
}


@dataclass(frozen=True)
class PowerSeriesSum(WorkedFamily):
    """A numerical series is summed as the value of a power series that is derived from the geometric one."""

    unknown = "constant"

    powers: Expr
    constant: Scalar
    divided: bool
    """Whether the polynomial powers + constant is divided by n + 1."""
    ratio: Fraction
    start: int = 0
    moved: bool = False
    """Whether the index is printed one higher."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            lower, lead, constant = nonzero(rng, 9), rng.randint(1, 9 if level == 1 else 5), nonzero(rng, 9)
            if lower not in (lead, lead + constant):
                powers = polynomial([0, lead] if level == 1 else [0, lower, lead], n)
                return cls(powers, constant, level == 3, rng.choice(_RATIOS))

    def series(self, *, moved: bool) -> str:
        top = subs(self.powers + self.constant, {n: n - moved})
        factor = over(top, n + 1 - moved) if self.divided else bracketed(str(top))
        return tex(r"\sum_{n=#1}^{\infty} #2#3^{#4}", self.start + moved, factor, self.ratio, n - moved)

    @cached_property
    def weights(self) -> dict[str, Expr]:
        whole, rest = divide(self.powers + self.constant, n + 1 if self.divided else 1, n)
        weights = {name: whole.coefficient(n, degree) for name, degree in (("h", 2), ("g", 1), ("f", 0))} | {"p": rest}
        return {name: weight for name, weight in weights.items() if weight}

    @cached_property
    def values(self) -> dict[str, Expr]:
        return {name: subs(_SUMS[name], {x: self.ratio}) for name in self.weights}

    def total(self, values: dict[str, Expr]) -> Expr:
        return Expr.total(weight * values[name] for name, weight in self.weights.items()) - self.start * self.constant

    def prompt(self, lang: Lang) -> str:
        return say(lang, "Find the sum #1 of the series #2.", "求级数 #2 的和 #1。", "S", self.series(moved=self.moved))

    def answer(self) -> Answer:
        return Exact(self.total(self.values))

    def solve(self, work: Working) -> Expr:
        if self.moved:
            work.step("Shifting the index gives #1.", "平移求和指标，得 #1。", f"S = {self.series(moved=False)}")
        if self.divided:
            whole, rest = divide(top := self.powers + self.constant, n + 1, n)
            split = tex("#1 = #2", over(top, n + 1), plus(whole, over(rest, n + 1)))
            work.step("By long division, #1.", "由多项式除法，#1。", split)
        work.step(
            "For #1 we have #2, and there the series may be differentiated and integrated term by term.",
            "当 #1 时，#2，且幂级数在收敛区间内可逐项求导、逐项积分。",
            "|x| < 1",
            tex(r"f(x) = \sum_{n=0}^{\infty} x^{n} = #1", _SUMS["f"]),
        )
        for name, (en, zh, formula) in _DERIVATIONS.items():
            if name in self.weights:
                work.step(en, zh, x, tex(formula, _SUMS[name]))
        values = {name: work.computed(value) for name, value in self.values.items()}
        at = {name: name + bracketed(typeset(self.ratio)) for name in values}
        work.step(
            "The point #1 lies in that interval, and #2.",
            "点 #1 在收敛区间内，代入得 #2。",
            self.ratio,
            r",\quad ".join(tex("#1 = #2", at[name], value) for name, value in values.items()),
        )
        total = work.computed(self.total(values))
        terms = (group(weight) * symbol(at[name]) for name, weight in self.weights.items())
        combined = tex("S = #1 = #2", plus(*terms, -self.start * self.constant), total)
        if self.start:
            work.step("Taking off the term of index #1 leaves #2.", "减去指标为 #1 的一项，得 #2。", 0, combined)
        else:
            work.step("Hence #1.", "故 #1。", combined)
        return total

    def traps(self) -> dict[str, Answer]:
        unmultiplied = self.values | {"g": self.values["g"] / self.ratio}
        return {
            "forgets to multiply the derivative by x": Exact(self.total(unmultiplied)),
            "starts at the wrong index": Exact(replace(self, start=1 - self.start).answer().gold),
            "gets the sign of the derivative wrong": Exact(self.total(self.values | {"g": -self.values["g"]})),
        }

    def plain(self) -> Self:
        return replace(self, moved=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, moved=not self.moved)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, ratio=rng.choice(_RATIOS))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, start=1 - self.start)
