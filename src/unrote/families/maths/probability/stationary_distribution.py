"""The stationary distribution of a finite Markov chain."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import gcd
from random import Random
from typing import Self

from unrote.algebra import Expr, Matrix, plus, say, symbol, tex
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

Weights = tuple[tuple[int, ...], ...]


def row_of(rng: Random, state: int, size: int) -> tuple[int, ...]:
    """The chain can step to either neighbour, and never falls by more than one state."""
    row = [int(abs(j - state) == 1) for j in range(size)]
    denominator = rng.choice((3, 4, 5, 6, 8, 10) if size == 3 else (3, 4, 4, 5, 6))
    for j in rng.choices(range(max(state - 1, 0), size), k=denominator - sum(row)):
        row[j] += 1
    return tuple(row)


def balanced(weights: Weights) -> list[int]:
    """The least whole numbers in proportion to the stationary distribution."""
    flows = [1]
    for j, row in enumerate(weights[:-1]):
        excess = flows[j] * sum(row) - sum(flow * weights[i][j] for i, flow in enumerate(flows))
        flows = [*(flow * weights[j + 1][j] for flow in flows), excess]
    shares = [flow * sum(row) for flow, row in zip(flows, weights, strict=True)]
    return [each // gcd(*shares) for each in shares]


def normalised(shares: Sequence[int | Fraction]) -> tuple[Fraction, ...]:
    return tuple(Fraction(each, sum(shares)) for each in shares)


@dataclass(frozen=True)
class StationaryDistribution(WorkedFamily):
    """Solve the balance equations of an irreducible Markov chain."""

    weights: Weights
    """Each row is in proportion to that of the transition matrix."""
    start: int = 0
    """If the statement names the first state, it asks for the long-run proportions."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            weights = tuple(row_of(rng, state, level + 2) for state in range(level + 2))
            shares = balanced(weights)
            if sum(shares) <= 60 * level and len(set(shares)) > 2:
                return cls(weights)

    @cached_property
    def transitions(self) -> Matrix:
        return Matrix((Fraction(each, sum(row)) for each in row) for row in self.weights)

    def prompt(self, lang: Lang) -> str:
        en = "A Markov chain on the states #1 has transition matrix #2, with row #3 for the steps from state #3. "
        zh = "设马尔可夫链的状态为 #1，一步转移概率矩阵为 #2（第 #3 行对应从状态 #3 出发的转移）。"
        if self.start:
            en += "It starts in state #5. Find the vector #4 of the long-run proportions of time spent in each state."
            zh += "若链从状态 #5 出发，求长期来看它处于各状态的时间比例 #4。"
        else:
            en, zh = en + "Find its stationary distribution #4.", zh + "求其平稳分布 #4。"
        states = list(range(1, len(self.weights) + 1))
        return say(lang, en, zh, states, tex("P = #1", self.transitions), "i", tuple(self.letters), self.start)

    @property
    def letters(self) -> list[Expr]:
        return [symbol(rf"\pi_{{{i + 1}}}") for i in range(len(self.weights))]

    def answer(self) -> Answer:
        return Exact(normalised(balanced(self.weights)))

    def solve(self, work: Working) -> tuple[Fraction, ...]:
        letters, columns = self.letters, self.transitions.transposed().rows
        work.step(
            "Neighbouring states lead to each other, so the chain is irreducible. Being finite, it has exactly one "
            "stationary distribution, the solution of #1 with sum #2."
            + " By the ergodic theorem, this gives the long-run proportions from any start."
            * bool(self.start),
            "相邻的状态互通，故该链不可约；又状态有限，故平稳分布存在且唯一，即 #1 的分量之和为 #2 的解。"
            + "由遍历定理，无论从何处出发，它都给出各状态的长期时间比例。" * bool(self.start),
            *(r"\pi P = \pi", 1),
        )
        ratios = [Fraction(1)]
        for j, column in enumerate(columns[:-1]):
            inflow = sum(p * each for p, each in zip(column, ratios, strict=False))
            ratios.append(work.computed((ratios[j] - inflow) / column[j + 1]))
            if ratios[-1] <= 0:
                raise ArithmeticError("every state has positive probability")
            work.step(
                "Column #1 gives #2, so #3.",
                "由第 #1 列得 #2，解得 #3。",
                j + 1,
                tex("#1 = #2", letters[j], plus(*(p * each for p, each in zip(column, letters, strict=True)))),
                tex("#1 = #2", letters[j + 1], ratios[-1] * letters[0]),
            )
        total = work.computed(sum(ratios, Fraction(0)))
        work.step(
            "The last column's equation follows from the others. Normalising, #1, so #2.",
            "最后一列的方程可由其余方程推出。由归一化条件 #1，得 #2。",
            tex("1 = #1 = #2", plus(*letters), total * letters[0]),
            tex("#1 = #2", letters[0], 1 / total),
        )
        distribution = tuple(each / total for each in ratios)
        work.step("Hence #1.", "故 #1。", tex(r"\pi = #1", distribution))
        return distribution

    def traps(self) -> dict[str, Answer]:
        shares, rows = balanced(self.weights), self.transitions.rows
        reversible = [Fraction(1)]
        for j in range(len(rows) - 1):
            reversible.append(reversible[j] * rows[j][j + 1] / rows[j + 1][j])
        return {
            "assumes detailed balance": Exact(normalised(reversible)),
            "solves for a right eigenvector": Exact(normalised([1] * len(rows))),
            "averages the rows": Exact(normalised([sum(column) for column in zip(*rows, strict=True)])),
            "does not normalise": Exact(tuple(Fraction(each, shares[0]) for each in shares)),
        }

    def plain(self) -> Self:
        return replace(self, start=0)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, start=0 if self.start else rng.randint(1, len(self.weights)))

    @changes
    def one_number(self, rng: Random) -> Self:
        """Two entries of one row change, since its sum must not."""
        i = rng.randrange(len(self.weights))
        row, (source, target) = list(self.weights[i]), rng.sample(range(max(i - 1, 0), len(self.weights)), 2)
        if row[source] <= (abs(source - i) == 1):
            return self
        row[source], row[target] = row[source] - 1, row[target] + 1
        return replace(self, weights=(*self.weights[:i], tuple(row), *self.weights[i + 1 :]))
