"""The mean and variance of a continuous distribution."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

from unrote.algebra import Expr, group, plus, polynomial, say, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

x, X, c = map(symbol, "xXc")


class Piece(NamedTuple):
    low: int
    high: int
    coefficients: tuple[int, ...]

    @classmethod
    def sample(cls, rng: Random, low: int, degree: int) -> Self:
        """A constant plus or minus a power of x, nowhere negative on its interval."""
        high, sign = low + rng.randint(1, 3), rng.choice((-1, 1))
        least = min(sign * point**degree for point in range(low, high + 1))
        return cls(low, high, (rng.choice((0, 0, 1, 2, 3)) - least, *[0] * (degree - 1), sign))

    def moment(self, k: int) -> Fraction:
        terms = enumerate(self.coefficients, start=k + 1)
        return Fraction(sum(a * (self.high**n - self.low**n) * 60 // n for n, a in terms), 60)

    @property
    def shape(self) -> Expr:
        return polynomial(self.coefficients, x)

    def integral(self, k: int) -> str:
        return tex(r"\int_{#1}^{#2} #3 \,dx", self.low, self.high, x**k * self.shape)


@dataclass(frozen=True)
class DensityMoments(WorkedFamily):
    """Normalise a density, and find the mean or variance of a linear function of the variable."""

    pieces: tuple[Piece, ...]
    stretch: int
    shift: int
    variance: bool
    named: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            pieces = [Piece.sample(rng, rng.randint(-2, 2), rng.randint(1, 2))]
            if level == 3:
                pieces.append(Piece.sample(rng, pieces[0].high, 1))
            problem = cls(tuple(pieces), nonzero(rng, 6, 2), nonzero(rng, 9), level > 1)
            mean, square = problem.moments
            tidy = 1 < mean.denominator <= 20 and (square - mean**2).denominator < 1000
            distinct = len({piece.coefficients for piece in pieces}) == len(pieces)
            if tidy and distinct and problem.mass != 1:
                return problem

    def integrated(self, k: int) -> Fraction:
        return sum((piece.moment(k) for piece in self.pieces), Fraction(0))

    @cached_property
    def mass(self) -> Fraction:
        return self.integrated(0)

    @cached_property
    def moments(self) -> tuple[Fraction, Fraction]:
        return self.integrated(1) / self.mass, self.integrated(2) / self.mass

    @property
    def linear(self) -> Expr:
        return self.stretch * X + self.shift

    def asked(self, variable: object) -> str:
        return tex(r"\operatorname{Var}(#1)" if self.variance else "E(#1)", variable)

    def prompt(self, lang: Lang) -> str:
        rows = [tex(r"#1, & #2 \le x < #3", c * group(each.shape), each.low, each.high) for each in self.pieces]
        if self.pieces[1:]:
            density = tex(r"f(x) = \begin{cases} #1 \\ #2 \end{cases}", *rows)
        else:
            density = "f(x) = " + rows[0].replace(" &", "\\")
        en = "The density of a random variable #1 is #2, and zero elsewhere, where #3 is a constant. "
        zh = "设随机变量 #1 的概率密度为 #2，在其他点处为零，其中 #3 为常数。"
        if self.named:
            words = ("variance", "方差") if self.variance else ("mean", "数学期望")
            en, zh = en + f"Find the {words[0]} of #4.", zh + f"求 #4 的{words[1]}。"
            return say(lang, en, zh, X, density, c, tex("Y = #1", self.linear))
        return say(lang, en + "Find #4.", zh + "求 #4。", X, density, c, self.asked(self.linear))

    def answer(self) -> Answer:
        mean, square = self.moments
        return Exact(self.stretch**2 * (square - mean**2) if self.variance else self.stretch * mean + self.shift)

    def integrals(self, k: int) -> str:
        """Of x^k times the density, with the constant taken outside."""
        total = plus(*(piece.integral(k) for piece in self.pieces))
        return rf"c\left({total}\right)" if self.pieces[1:] else f"c{total}"

    def solve(self, work: Working) -> Fraction:
        mass = work.computed(self.mass)
        work.step(
            "The total probability is #1, so #2.",
            "由概率密度的规范性，#1，故 #2。",
            tex("1 = #1 = #2", self.integrals(0), mass * c),
            tex("c = #1", 1 / mass),
        )
        moments = []
        for k, en, zh in ((1, "The mean is #1.", "数学期望为 #1。"), (2, "The second moment is #1.", "二阶矩为 #1。")):
            if k == 1 or self.variance:
                integral = work.computed(self.integrated(k))
                moments.append(integral / mass)
                work.step(en, zh, tex("E(#1) = #2 = #3 = #4", X**k, self.integrals(k), integral * c, moments[-1]))
        if not self.variance:
            value = self.stretch * moments[0] + self.shift
            linear = tex("#1 = #2 = #3", self.asked(self.linear), plus(f"{self.stretch}E(X)", self.shift), value)
            work.step("By linearity, #1.", "由数学期望的线性性质，#1。", linear)
            return value
        mean, square = moments
        if (variance := work.computed(square - mean**2)) <= 0:
            raise ArithmeticError("a variance is positive")
        spread = tex(r"\operatorname{Var}(X) = E(X^{2}) - (E(X))^{2} = #1 - #2^{2} = #3", square, mean, variance)
        work.step("Hence #1.", "于是 #1。", spread)
        value = self.stretch**2 * variance
        work.step(
            "Adding a constant leaves the variance alone, and a factor comes out squared: #1.",
            "加常数不改变方差，常数因子提出时要平方：#1。",
            tex(r"#1 = #2^{2}\operatorname{Var}(X) = #3", self.asked(self.linear), self.stretch, value),
        )
        return value

    def traps(self) -> dict[str, Answer]:
        (mean, square), a, b = self.moments, self.stretch, self.shift
        if self.variance:
            return {
                "does not square the factor": Exact(abs(a) * (square - mean**2)),
                "adds the constant to the variance": Exact(a**2 * (square - mean**2) + b),
                "does not subtract the squared mean": Exact(a**2 * square),
            }
        return {
            "does not normalise the density": Exact(a * self.integrated(1) + b),
            "takes the midpoint for the mean": Exact(a * Fraction(self.pieces[0].low + self.pieces[-1].high, 2) + b),
            "drops the constant term": Exact(a * mean),
        }

    def plain(self) -> Self:
        return replace(self, named=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, named=not self.named)

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        return replace(self, shift=nonzero(rng, 9)) if self.variance else self

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, stretch=nonzero(rng, 6, 2))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, variance=not self.variance)
