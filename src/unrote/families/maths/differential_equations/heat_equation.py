"""The heat equation on an interval, by separation of variables."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, cos, exp, pi, plus, say, sin, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

x, t, n = map(symbol, "xtn")

_FASTEST = 50
"""A mode that decayed much faster would be too small for the checker to see."""


@dataclass(frozen=True)
class HeatEquation(WorkedFamily):
    """The temperature of a rod whose ends are held fixed or insulated, from a finite Fourier series."""

    diffusivity: int
    length: Expr
    insulated: bool
    steady: Expr
    modes: tuple[tuple[int, int], ...]
    """The number and amplitude of each of the two."""
    as_product: bool
    """Two modes of one amplitude can be given as a product."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            diffusivity = rng.randint(1, 6)
            length = rng.choice([pi, pi, 2 * pi, *map(Expr.of, (2, 3, 4))])
            low, high = sorted(rng.sample(range(1, 8), 2))
            rate = diffusivity * (high * float(pi) / float(length)) ** 2
            if rate <= _FASTEST and (level == 1 or (high - low) % 2 == 0):
                break
        first = nonzero(rng, 9 if level == 1 else 6)
        modes = (low, first), (high, nonzero(rng, 9) if level == 1 else rng.choice((first, -first)))
        steady = Expr.of(nonzero(rng, 9) * (level > 1)) + nonzero(rng, 5) * (level == 3) * x
        return cls(diffusivity, length, level == 2, steady, modes, as_product=level > 1)

    def wave(self, number: Scalar) -> Expr:
        return (cos if self.insulated else sin)(number * pi / self.length * x)

    def eigenvalue(self, number: Scalar) -> Expr:
        return (number * pi / self.length) ** 2

    def superposed(self, modes: tuple[tuple[int, int], ...], rates: list[Expr]) -> Expr:
        decaying = (size * exp(-rate * t) * self.wave(k) for (k, size), rate in zip(modes, rates, strict=True))
        return self.steady + Expr.total(decaying)

    def rates(self, diffusivity: int) -> list[Expr]:
        return [diffusivity * self.eigenvalue(number) for number, _ in self.modes]

    @cached_property
    def ripple(self) -> Expr:
        """The initial temperature less the steady one, as it is given."""
        (low, first), (high, second) = self.modes
        if not self.as_product:
            return first * self.wave(low) + second * self.wave(high)
        mean, gap = ((high + sign * low) * pi / (2 * self.length) * x for sign in (1, -1))
        if self.insulated:
            return 2 * first * (cos(mean) * cos(gap) if first == second else sin(mean) * sin(gap))
        return 2 * second * (sin(mean) * cos(gap) if first == second else cos(mean) * sin(gap))

    def prompt(self, lang: Lang) -> str:
        ends = (
            tex("u_{x}(#1, t) = 0", end) if self.insulated else tex("u(#1, t) = #2", end, subs(self.steady, {x: end}))
            for end in (0, self.length)
        )
        return say(
            lang,
            "Find the solution #1 of the heat equation #2 for #3 and #4, with the boundary conditions #5 and #6 "
            "and the initial condition #7.",
            "求热传导方程 #2（#3，#4）满足边界条件 #5，#6 及初始条件 #7 的解 #1。",
            "u(x, t)",
            tex("u_{t} = #1", self.diffusivity * symbol("u_{xx}")),
            tex("0 < x < #1", self.length),
            "t > 0",
            *ends,
            tex("u(x, 0) = #1", plus(self.steady, self.ripple)),
        )

    def answer(self) -> Answer:
        return Exact(self.superposed(self.modes, self.rates(self.diffusivity)))

    def solve(self, work: Working) -> Expr:
        steady = tex("w(x) = #1", self.steady)
        if self.insulated:
            work.step("The constant #1 is a steady solution.", "常数 #1 是一个稳态解。", steady)
        elif self.steady:
            work.step(
                "A steady solution has #1, so it is linear, and the boundary values #2 and #3 make it #4.",
                "稳态解满足 #1，故为一次函数；由边界值 #2，#3 得 #4。",
                "w'' = 0",
                *(tex("w(#1) = #2", end, subs(self.steady, {x: end})) for end in (0, self.length)),
                steady,
            )
        if self.steady:
            work.step(
                "Then #1 solves the same equation with homogeneous boundary conditions and the initial value #2.",
                "于是 #1 满足同一方程及齐次边界条件，且初值为 #2。",
                "u - w",
                tex("u(x, 0) - w(x) = #1", self.ripple),
            )
        work.step(
            "Looking for separated solutions #1 gives #2, #3 and #4.",
            "分离变量，求形如 #1 的解，得 #2，#3 及 #4。",
            "X(x)T(t)",
            r"X'' + \lambda X = 0",
            tex("#1(0) = #1(#2) = 0", "X'" if self.insulated else "X", self.length),
            tex("T' + #1 T = 0", self.diffusivity * symbol(r"\lambda")),
        )
        work.step(
            "The eigenvalues are #1 for integers #2, and up to constant factors #3 and #4.",
            "特征值为 #1（整数 #2），不计常数因子，相应地有 #3，#4。",
            tex(r"\lambda = #1", self.eigenvalue(n)),
            tex(r"n \ge #1", int(not self.insulated)),
            tex("X = #1", self.wave(n)),
            tex("T = #1", exp(-self.diffusivity * self.eigenvalue(n) * t)),
        )
        modes = self.modes
        if self.as_product:
            modes = tuple((number, work.computed(size, mistake=2 * size)) for number, size in modes)
            waves = plus(*(size * self.wave(number) for number, size in modes))
            work.step("By a product-to-sum formula, #1.", "由积化和差公式，#1。", tex("#1 = #2", self.ripple, waves))
        rates = work.computed(self.rates(self.diffusivity))
        work.step(
            "Only the modes numbered #1 and #2 are present, and they decay at the rates #3 and #4.",
            "初值的展开式中只含编号为 #1 与 #2 的两个特征函数，相应的衰减率分别为 #3 与 #4。",
            *(number for number, _ in modes),
            *(
                tex(r"#1 \cdot #2^{2} = #3", self.diffusivity, number * pi / self.length, rate)
                for (number, _), rate in zip(modes, rates, strict=True)
            ),
        )
        solution = self.superposed(modes, rates)
        work.step(
            "Superposition gives #1, which is the only solution by the energy method.",
            "由叠加原理得 #1；由能量方法知解是唯一的。",
            tex("u(x, t) = #1", solution),
        )
        return solution

    def traps(self) -> dict[str, Answer]:
        unsquared = [self.diffusivity * number * pi / self.length for number, _ in self.modes]
        rates = self.rates(self.diffusivity)
        return {
            "does not square the frequency": Exact(self.superposed(self.modes, unsquared)),
            "leaves out the diffusivity": Exact(self.superposed(self.modes, self.rates(1))),
            "gives both modes one rate": Exact(self.superposed(self.modes, [rates[0], rates[0]])),
            "lets the modes grow": Exact(self.superposed(self.modes, self.rates(-self.diffusivity))),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        """On a rod twice as long, the same function meets the same kind of conditions."""
        return replace(self, length=2 * self.length, modes=tuple((2 * number, size) for number, size in self.modes))

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, diffusivity=rng.randint(1, self.diffusivity + 1))
