"""The simplex method, in dictionaries."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import gcd
from operator import mul
from random import Random
from typing import Self

from unrote.algebra import Expr, Matrix, plus, say, subs, symbol, tex
from unrote.algebra.operations import combination
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.optimisation.coordinates import LETTERS

Dictionary = dict[Expr, Expr]
"""Each basic variable in terms of the others."""

SLACKS = tuple(symbol(f"s_{{{place}}}") for place in range(1, 7))
VARIABLES = (*LETTERS, *SLACKS)


@dataclass(frozen=True)
class LinearProgramme(WorkedFamily):
    """A linear function maximised by the simplex method, whose last dictionary proves the maximum."""

    profits: tuple[int, ...]
    rows: tuple[tuple[int, ...], ...]
    bounds: tuple[int, ...]

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        size, entries = (3, (0, 1, 1, 2, 3)) if level == 3 else (2, (1, 1, 2, 3, 4, 5))
        while True:
            rows = [tuple(rng.choices(entries, k=size)) for _ in range(size)]
            if all(gcd(*row) == 1 and row.count(0) < 2 for row in rows) and 0 < abs(Matrix(rows).det()) < 9:
                break
        # These constraints all bind at the point, and positive prices for them make it the optimum.
        point, prices = rng.choices(range(1, 9), k=size), rng.choices(range(1, 7 - size), k=size)
        constraints = list(zip(rows, Matrix(rows).times(point), strict=True))
        if level == 2:
            # A third constraint cuts off a corner on an axis.
            extra = tuple(rng.choices(entries, k=size))
            limit = sum(map(mul, extra, point)) + rng.randint(1, 4)
            cuts = any(all(limit * row[j] < bound * extra[j] for row, bound in constraints) for j in range(size))
            if not cuts or gcd(*extra) > 1:
                return cls.sample(rng, level)
            constraints.insert(rng.randrange(3), (extra, limit))
        return cls(Matrix(rows).transposed().times(prices), *zip(*constraints, strict=True))

    @property
    def letters(self) -> tuple[Expr, ...]:
        return LETTERS[: len(self.profits)]

    @cached_property
    def path(self) -> list[tuple[Expr, Dictionary]]:
        """The objective and the dictionary at each vertex on the way."""
        objective = combination(self.profits, LETTERS)
        dictionary = {
            s: b - combination(row, LETTERS) for s, row, b in zip(SLACKS, self.rows, self.bounds, strict=False)
        }
        path = [(objective, dictionary)]
        while entering := _entering(objective):
            limits = _limits(dictionary, entering)
            dictionary = _pivoted(dictionary, entering, min(limits, key=limits.__getitem__))
            path.append((objective := subs(objective, dictionary), dictionary))
        return path

    def vertex(self, dictionary: Dictionary) -> tuple[Fraction, ...]:
        return tuple(_constant(dictionary.get(letter, Expr.of(0))) for letter in self.letters)

    def prompt(self, lang: Lang) -> str:
        constraints = (
            tex(r"#1 \le #2", combination(row, LETTERS), b) for row, b in zip(self.rows, self.bounds, strict=True)
        )
        return say(
            lang,
            "Find the maximum value of #1 over real numbers #2 subject to #3.",
            "设实数 #2 满足 #3，求 #1 的最大值。",
            tex("f#1 = #2", self.letters, combination(self.profits, LETTERS)),
            tex(r"#1 \ge 0", list(self.letters)),
            ",\\ ".join(constraints),
        )

    def answer(self) -> Answer:
        return Exact(_constant(self.path[-1][0]))

    def solve(self, work: Working) -> Fraction:
        objective, dictionary = self.path[0]
        work.step(
            "Introduce the non-negative slack variables #1, and start the simplex method at the origin.",
            "引入非负的松弛变量 #1，从原点出发用单纯形法迭代。",
            _written(dictionary),
        )
        while entering := _entering(objective):
            limits = _limits(dictionary, entering)
            leaving = min(limits, key=limits.__getitem__)
            least = tex(r"\min#1 = #2", tuple(limits.values()), limits[leaving]) if len(limits) > 1 else limits[leaving]
            dictionary = _pivoted(dictionary, entering, leaving)
            work.step(
                "Let #1 enter the basis. By the ratio test it can rise to #2, and #3 leaves. Then #4.",
                "取 #1 进基。由最小比值法则，它至多增至 #2，#3 出基。此时 #4。",
                *(entering, least, leaving, _written(dictionary)),
            )
            objective = work.computed(subs(objective, dictionary))
            work.step("The objective becomes #1.", "目标函数化为 #1。", tex("f = #1", _ordered(objective)))
        value = _constant(objective)
        work.step(
            "No variable here has a positive coefficient, and all are non-negative, so #1 at every feasible point. "
            "The current vertex is feasible and #2, so this is the maximum.",
            "式中各变量均非负，且系数均不为正，故在可行域上 #1。当前顶点可行，且 #2，此即最大值。",
            tex(r"f \le #1", value),
            tex("f#1 = #2", self.vertex(dictionary), value),
        )
        return value

    def traps(self) -> dict[str, Answer]:
        axes = [min(_limits(self.path[0][1], letter).values()) for letter in self.letters]
        return {
            "stops one pivot early": Exact(_constant(self.path[-2][0])),
            "takes each variable as large as it can be alone": Exact(combination(self.profits, axes).rational),
            "adds the coordinates of the best vertex": Exact(sum(self.vertex(self.path[-1][1]))),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        """One more constraint, which the optimum satisfies with room to spare."""
        row = tuple(rng.sample(range(1, 6), len(self.profits)))
        bound = int(combination(row, self.vertex(self.path[-1][1])).rational) + rng.randint(1, 4)
        if row in self.rows or gcd(*row) > 1 or len(self.rows) == len(SLACKS):
            return self
        return replace(self, rows=(*self.rows, row), bounds=(*self.bounds, bound))

    @transforms(lambda value: 2 * value)
    def scaled(self, rng: Random) -> Self:
        return replace(self, profits=tuple(2 * each for each in self.profits))

    @changes
    def one_number(self, rng: Random) -> Self:
        bounds = list(self.bounds)
        bounds[rng.randrange(len(bounds))] += rng.randint(1, 4)
        return replace(self, bounds=tuple(bounds))


def _constant(row: Expr) -> Fraction:
    return Fraction(row.terms.get((), 0))


def _entering(objective: Expr) -> Expr | None:
    """The variable with the largest coefficient, if that is positive."""
    best = max(VARIABLES, key=lambda letter: objective.coefficient(letter).rational)
    return best if objective.coefficient(best) > 0 else None


def _limits(dictionary: Dictionary, entering: Expr) -> dict[Expr, Fraction]:
    """How far the entering variable can rise before each basic one falls to zero."""
    rates = {basic: row.coefficient(entering).rational for basic, row in dictionary.items()}
    return {basic: _constant(dictionary[basic]) / -rate for basic, rate in rates.items() if rate < 0}


def _pivoted(dictionary: Dictionary, entering: Expr, leaving: Expr) -> Dictionary:
    solved = entering + (leaving - dictionary[leaving]) / dictionary[leaving].coefficient(entering)
    others = {basic: subs(row, {entering: solved}) for basic, row in dictionary.items() if basic != leaving}
    return {entering: solved} | others


def _ordered(row: Expr) -> str:
    return plus(_constant(row), *(row.coefficient(letter) * letter for letter in VARIABLES))


def _written(dictionary: Dictionary) -> str:
    return ",\\ ".join(tex("#1 = #2", basic, _ordered(dictionary[basic])) for basic in VARIABLES if basic in dictionary)
