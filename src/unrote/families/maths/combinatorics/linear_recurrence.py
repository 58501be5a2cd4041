"""Linear recurrences with constant coefficients."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from random import Random
from typing import Self

from unrote.algebra import Expr, Matrix, Scalar, group, plus, power, ratio, say, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.notation import equations

n, r, K = map(symbol, "nrK")

Roots = tuple[int, ...]


def modes(roots: Roots) -> list[tuple[int, int]]:
    """Each solution n^k root^n of the homogeneous recurrence, as its root and k."""
    return [(root, roots[:i].count(root)) for i, root in enumerate(roots)]


def combination(constants: list[Scalar], roots: Roots) -> Expr:
    return Expr.total(c * n**k * power(root, n) for c, (root, k) in zip(constants, modes(roots), strict=True))


def first_values(roots: Roots) -> Matrix:
    return Matrix([i**k * root**i for root, k in modes(roots)] for i in range(len(roots)))


@dataclass(frozen=True)
class LinearRecurrence(WorkedFamily):
    """The closed form of a sequence, from the roots of its characteristic polynomial."""

    unknown = "first"

    roots: Roots
    first: Scalar
    following: tuple[int, ...]
    force: int = 0
    base: int = 1
    """The inhomogeneous term is force * base^n."""
    lag: int = 0
    """How far the statement's indices are moved back."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            roots = tuple(sorted(nonzero(rng, 6 if level == 1 else 4) for _ in range(3 if level == 2 else 2)))
            base = rng.choice([max(roots), rng.randint(1, 4)]) if level == 3 else 1
            if sum(roots) and base > 0 and (level == 1 or len(set(roots)) > 1):
                break
        values = first_values(roots).times([nonzero(rng, 6 if level == 1 else 4) for _ in roots])
        if level < 3:
            return cls(roots, values[0], values[1:])
        size = nonzero(rng, 3)
        response = cls(roots, 0, (), base=base).response
        return cls(roots, values[0] + size * (base not in roots), (values[1] + size * base,), size * response, base)

    @cached_property
    def characteristic(self) -> Expr:
        return prod((r - root for root in self.roots), start=Expr.of(1))

    @property
    def response(self) -> int:
        """The multiple of base^n that the recurrence's operator makes of base^n, or of n base^n if base is a root."""
        others = prod(self.base - root for root in self.roots if root != self.base)
        return others * self.base if self.base in self.roots else others

    def particular(self, size: Scalar) -> Expr:
        return size * n ** self.roots.count(self.base) * power(self.base, n)

    def written(self, letter: str, sign: int, lag: int = 0) -> list[Expr | str]:
        """The terms of the operator from the highest down, with the lower ones multiplied by the sign."""
        order = len(self.roots)
        multiples = [(k, self.characteristic.coefficient(r, k) * (sign if k < order else 1)) for k in range(order + 1)]
        indices = [plus("n", k - lag) for k in range(order + 1)]
        return [c * symbol(f"{letter}_{{{indices[k]}}}") for k, c in reversed(multiples)]

    def constants(self, roots: Roots, particular: Expr) -> list[Scalar]:
        rest = [value - subs(particular, {n: i}) for i, value in enumerate((self.first, *self.following))]
        matrix = first_values(roots)
        return [ratio(each, matrix.det()) for each in matrix.adjugate().times(rest)]

    def closed(self, roots: Roots, particular: Expr) -> Expr:
        return combination(self.constants(roots, particular), roots) + particular

    def prompt(self, lang: Lang) -> str:
        highest, *lower = self.written("a", -1, self.lag)
        return say(
            lang,
            "A sequence has #1, and #2 for #3. Find a closed formula for #4.",
            "设数列满足 #1，且当 #3 时 #2。求通项 #4。",
            ",\\ ".join(tex("a_{#1} = #2", *each) for each in enumerate((self.first, *self.following))),
            tex("#1 = #2", highest, plus(*lower, self.force * power(self.base, n - self.lag))),
            tex(r"n \ge #1", self.lag),
            "a_{n}",
        )

    @cached_property
    def forced(self) -> Expr:
        return self.particular(ratio(self.force, self.response))

    def answer(self) -> Answer:
        return Exact(self.closed(self.roots, self.forced))

    def solve(self, work: Working) -> Expr:
        roots = work.computed(self.roots, mistake=tuple(sorted(-root for root in self.roots)))
        factored = tex("#1 = #2", self.characteristic, prod(group(r - root) for root in roots))
        work.step("The characteristic polynomial is #1.", "特征多项式为 #1。", factored)
        particular = Expr.of(0)
        if self.force:
            en, zh = ("is a simple root", "是特征单根") if self.base in self.roots else ("is not a root", "不是特征根")
            trial = tex("b_{n} = #1", self.particular(K))
            work.step(f"As #1 {en}, try the particular solution #2.", f"因 #1 {zh}，设特解为 #2。", self.base, trial)
            response, growth = work.computed(self.response), power(self.base, n)
            work.step(
                "Then #1, which must equal #2, so #3.",
                "则 #1，它应等于 #2，故 #3。",
                tex("#1 = #2", plus(*self.written("b", 1)), response * K * growth),
                self.force * growth,
                tex("K = #1", size := ratio(self.force, response)),
            )
            particular = self.particular(size)
        letters: list[Scalar] = [symbol(each) for each in "ABC"[: len(roots)]]
        terms = [c * n**k * power(root, n) for c, (root, k) in zip(letters, modes(roots), strict=True)]
        work.step("The general solution is #1.", "递推关系的通解为 #1。", tex("a_{n} = #1", plus(*terms, particular)))
        sides = zip(first_values(roots).times(letters), (self.first, *self.following), strict=True)
        system = (tex("#1 = #2", plus(side, subs(particular, {n: i})), value) for i, (side, value) in enumerate(sides))
        work.step("The initial values give #1.", "代入初始条件，得 #1。", ",\\ ".join(system))
        constants = [work.computed(each) for each in self.constants(roots, particular)]
        solved = equations(letters, constants)
        work.step("Solving, #1.", "解得 #1。", solved)
        closed = combination(constants, roots) + particular
        work.step("Hence #1.", "故 #1。", tex("a_{n} = #1", closed))
        return closed

    def traps(self) -> dict[str, Answer]:
        constants, negated = self.constants(self.roots, self.forced), tuple(sorted(-root for root in self.roots))
        homogeneous = self.closed(self.roots, Expr.of(0))
        return {
            "fits the constants before adding the particular solution": Exact(homogeneous + self.forced),
            "takes the roots with the wrong sign": Exact(self.closed(negated, self.forced)),
            "counts the terms from 1": Exact(subs(self.closed(self.roots, self.forced), {n: n - 1})),
            "attaches the constants in reverse order": Exact(combination(constants[::-1], self.roots) + self.forced),
        }

    def plain(self) -> Self:
        return replace(self, lag=0) if self.lag else self

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, lag=0 if self.lag else len(self.roots))

    @transforms(lambda closed: 2 * closed)
    def scaled(self, rng: Random) -> Self:
        return replace(self, first=2 * self.first, following=tuple(2 * a for a in self.following), force=2 * self.force)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, first=self.first + nonzero(rng, 4))
