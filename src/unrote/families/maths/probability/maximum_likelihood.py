"""Maximum likelihood estimation of one parameter of a discrete distribution."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import comb, gcd, lcm, prod
from random import Random
from typing import NamedTuple, Self

from unrote.algebra import Expr, diff, group, over, plus, polynomial, ratio, say, sqrt, symbol, tex, times
from unrote.algebra.integers import square_free_part
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

theta = symbol(r"\theta")

_HALF, _THIRD, _QUARTER = (Fraction(1, n) for n in (2, 3, 4))


class Model(NamedTuple):
    factors: tuple[tuple[int, int], ...]
    """Each (a, b) stands for a + b theta."""
    cells: tuple[tuple[int | Fraction, tuple[int, ...]], ...]
    """Each probability, as a constant and the power of each factor."""

    @property
    def limit(self) -> Fraction:
        return min(Fraction(a, -b) for a, b in self.factors if b < 0)


def binomial(trials: int) -> Model:
    return Model(((0, 1), (1, -1)), tuple((comb(trials, k), (k, trials - k)) for k in range(trials + 1)))


def censored(trials: int) -> Model:
    """The failures before the first success, in at most so many trials."""
    return Model(((0, 1), (1, -1)), tuple((1, (int(k < trials), k)) for k in range(trials + 1)))


def as_fraction(value: Expr) -> str:
    """A quadratic surd over one denominator."""
    below = lcm(*(number.denominator for number in value.terms.values()))
    return tex(r"\frac{#1}{#2}", value * below, below) if len(value.terms) > 1 and below > 1 else str(value)


_MODELS = [
    [Model(((0, 1), (1, -k - 1)), ((1, (1, 0)), (k, (1, 0)), (1, (0, 1)))) for k in (1, 2, 3, 4)],
    [binomial(3), binomial(4), censored(3), censored(4)],
    [
        Model(((0, 1), (1, -1), (1, -2)), ((1, (2, 0, 0)), (2, (1, 1, 0)), (1, (2, 0, 0)), (1, (0, 0, 1)))),
        Model(((0, 1), (1, -1), (2, 1)), ((_QUARTER, (0, 0, 1)), (_HALF, (0, 1, 0)), (_QUARTER, (1, 0, 0)))),
        Model(((0, 1), (1, 1), (1, -3)), ((1, (1, 0, 0)), (_HALF, (0, 1, 0)), (_HALF, (0, 0, 1)))),
        Model(((0, 1), (1, -1), (1, -2)), ((_HALF, (0, 1, 0)), (_HALF, (0, 0, 1)), (3 * _HALF, (1, 0, 0)))),
        Model(((0, 1), (1, 1), (1, -1)), ((_THIRD, (1, 0, 0)), (_THIRD, (0, 1, 0)), (2 * _THIRD, (0, 0, 1)))),
    ],
]


@dataclass(frozen=True)
class MaximumLikelihood(WorkedFamily):
    """Estimate a parameter from observed frequencies, by maximising the log-likelihood."""

    model: Model
    counts: tuple[int, ...]
    first: int = 0
    """The least value of the variable."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        model = rng.choice(_MODELS[level - 1])
        while True:
            problem = cls(model, tuple(rng.randint(2, 9 if level == 2 else 20) for _ in model.cells))
            c, b, a = problem.numerator(problem.exponents)
            if level < 3:
                return problem
            if b and abs(a) <= 40 * gcd(a, b, c) and square_free_part(b * b - 4 * a * c) < 200:
                return problem

    @cached_property
    def exponents(self) -> tuple[int, ...]:
        columns = zip(*(powers for _, powers in self.model.cells), strict=True)
        return tuple(sum(n * k for n, k in zip(self.counts, column, strict=True)) for column in columns)

    def numerator(self, exponents: tuple[int, ...]) -> tuple[int, int, int]:
        """Of the log-likelihood's derivative over the product of the factors, from the constant term up."""
        (_, (a, b), (c, d)), (k, m, n) = (*self.model.factors, (1, 0))[:3], (*exponents, 0)[:3]
        return k * a * c, k * (a * d + b * c) + m * b * c + n * a * d, (k + m + n) * b * d

    def roots(self, exponents: tuple[int, ...]) -> list[Expr]:
        """The one in the parameter's range comes first."""
        c, b, a = self.numerator(exponents)
        if not a:
            return [ratio(-c, b)]
        root = sqrt(b * b - 4 * a * c)
        return [(-b - root) / (2 * a), (-b + root) / (2 * a)]

    @cached_property
    def factors(self) -> list[Expr]:
        return [a + b * theta for a, b in self.model.factors]

    def product(self, powers: tuple[int, ...]) -> Expr:
        return prod((group(f) ** k for f, k in zip(self.factors, powers, strict=True) if k), start=Expr.of(1))

    @cached_property
    def probabilities(self) -> list[Expr]:
        cells = [constant * self.product(powers) for constant, powers in self.model.cells]
        return [next((f for f in self.factors if group(f) == cell), cell) for cell in cells]

    def prompt(self, lang: Lang) -> str:
        return say(
            lang,
            "A random variable takes the values #1 with probabilities #2, where #3. In a sample of #4 independent "
            "observations these values occur #5 times, respectively. Find the exact maximum likelihood estimate of #6.",
            "设总体取值 #1 的概率依次为 #2，其中 #3。在容量为 #4 的简单随机样本中，各值依次出现 #5 次。"
            "求 #6 的最大似然估计值（给出精确值）。",
            *(list(range(self.first, self.first + len(self.counts))), self.probabilities),
            *(tex(r"0 < \theta < #1", self.model.limit), sum(self.counts), list(self.counts), theta),
        )

    def answer(self) -> Answer:
        return Exact(as_fraction(self.roots(self.exponents)[0]))

    def solve(self, work: Working) -> str:
        powers = (tex("#1^{#2}", *each) for each in zip(self.probabilities, self.counts, strict=True))
        work.step("The likelihood is #1.", "似然函数为 #1。", r"L(\theta) = " + times(*powers))
        exponents = work.computed(self.exponents)
        kernel = tex(r"L(\theta) \propto #1", self.product(exponents))
        work.step("Collecting the factors, #1.", "合并相同的因式，得 #1。", kernel)
        pairs = [(k, f, diff(f, theta)) for k, f in zip(exponents, self.factors, strict=True)]
        numerator = polynomial(self.numerator(exponents), theta)
        score = plus(*(over(k * slope, f) for k, f, slope in pairs))
        work.step(
            "The log-likelihood #1 has derivative #2.",
            "对数似然函数 #1 的导数为 #2。",
            r"\ell = \ln L",
            tex(r"\ell'(\theta) = #1 = \frac{#2}{#3}", score, numerator, self.product((1,) * len(pairs))),
        )
        root, *others = self.roots(exponents)
        if not 0 < (root := work.computed(root)) < self.model.limit:
            raise ArithmeticError("the estimate is out of range")
        work.step(
            "The numerator vanishes at #1 and #2, and only the first is in the range."
            if others
            else "This vanishes only at #1.",
            "分子的零点为 #1 和 #2，只有前者在参数的取值范围内。" if others else "其唯一零点为 #1。",
            *(tex(r"\theta_{#1} = #2", i + 1, as_fraction(each)) for i, each in enumerate([root, *others])),
        )
        curvature = plus(*(-k * slope**2 / group(f) ** 2 for k, f, slope in pairs))
        work.step(
            "Since #1 throughout the range, this is the maximum: #2.",
            "在取值范围内恒有 #1，故该点是最大值点，即 #2。",
            tex(r"\ell''(\theta) = #1 < 0", curvature),
            tex(r"\hat{\theta} = #1", as_fraction(root)),
        )
        return as_fraction(root)

    def traps(self) -> dict[str, Answer]:
        others, exponents = self.roots(self.exponents)[1:], self.exponents
        present = zip(*(powers for _, powers in self.model.cells), strict=True)
        once = tuple(sum(n for n, k in zip(self.counts, column, strict=True) if k) for column in present)
        mistaken = {
            **({"keeps the root outside the range": others[0]} if others else {}),
            "forgets the powers within each probability": self.roots(once)[0],
            "recites the estimate of a binomial proportion": ratio(exponents[0], sum(exponents)),
            "takes the first relative frequency": ratio(self.counts[0], sum(self.counts)),
            "exchanges the exponents": self.roots(exponents[::-1])[0],
        }
        return {mistake: Exact(as_fraction(value)) for mistake, value in mistaken.items()}

    def plain(self) -> Self:
        return replace(self, first=0)

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        return replace(self, first=rng.randint(-2, 3))

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, counts=(*self.counts[:-1], self.counts[-1] + rng.randint(1, 3)))
