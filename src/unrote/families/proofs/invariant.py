"""Proof by an invariant."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import prod
from random import Random
from typing import Self

from unrote.algebra import (
    Expr,
    Scalar,
    over,
    plus,
    say,
    symbol,
    tex,
    times,
)
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

a, b, x = map(symbol, "abx")


@dataclass(frozen=True)
class Invariant(WorkedFamily):
    """Two numbers on a board are replaced by one, and the last number left is always the same."""

    rule: int
    """1, 2 or 3: the invariant is a sum, a product, or a product of quotients."""
    constant: int
    numbers: tuple[int, ...]

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        if level == 1:
            return cls(1, nonzero(rng, 9), tuple(sorted(rng.sample(range(10, 40), rng.randint(4, 5)))))
        if level == 2:
            return cls(2, rng.randint(1, 5), tuple(sorted(rng.sample(range(1, 13), 4))))
        constant = rng.randint(1, 4)
        return cls(3, constant, tuple(sorted(rng.sample(range(constant + 1, constant + 13), 4))))

    @cached_property
    def merged(self) -> Expr:
        c = self.constant
        return (a + b + c, (a + c) * (b + c) - c, over(a * b + c * c, a + b))[self.rule - 1]

    def weight(self, number: Scalar) -> Expr:
        above, below = Expr.of(number) - self.constant, Expr.of(number) + self.constant
        return over(above, below) if self.rule == 3 else below

    def combined(self, values: Sequence[Fraction]) -> Fraction:
        return Fraction(sum(values) if self.rule == 1 else prod(values))

    def with_weight(self, weight: Fraction) -> Fraction:
        return self.constant * (1 + weight) / (1 - weight) if self.rule == 3 else weight - self.constant

    @cached_property
    def weights(self) -> list[Fraction]:
        return [self.weight(number).rational for number in self.numbers]

    def prompt(self, lang: Lang) -> str:
        return say(
            lang,
            "The numbers #1 are written on a board. A move erases two of the numbers, #2 and #3, and writes #4 in "
            "their place. Use an invariant to prove that the last number left does not depend on the moves, "
            "and find it.",
            "黑板上写有 #1 这几个数。每次操作擦去其中两个数 #2，#3，再写上 #4。"
            "用不变量证明最后剩下的数与操作方式无关，并求出这个数。",
            list(self.numbers),
            a,
            b,
            self.merged,
        )

    def answer(self) -> Answer:
        return Exact(self.with_weight(self.combined(self.weights)))

    def solve(self, work: Working) -> Fraction:
        c, weight = self.constant, tex("w(x) = #1", self.weight(x))
        if self.rule == 3:
            work.step(
                "A move turns two positive numbers into a positive number, so no denominator is ever zero. "
                "The new number #1 satisfies #2 and #3.",
                "两个正数经操作仍得正数，故分母始终不为零。新写的数 #1 满足 #2，#3。",
                tex("c = #1", self.merged),
                *(tex(r"#1 = \frac{(#2)(#3)}{a + b}", symbol("c") + each, a + each, b + each) for each in (-c, c)),
            )
        else:
            parts = tex("(#1) + (#2)" if self.rule == 1 else "(#1)(#2)", a + c, b + c)
            work.step(
                "The new number #1 satisfies #2.",
                "新写的数 #1 满足 #2。",
                tex("c = #1", self.merged),
                tex("#1 = #2", symbol("c") + c, parts),
            )
        en, zh, law = ("sum", "和", "w(a) + w(b)") if self.rule == 1 else ("product", "积", "w(a)w(b)")
        work.step(
            f"With #1 this says that #2. So no move changes the {en} #3 of #4 over all the numbers #5 on the board.",
            f"令 #1，则 #2。故黑板上所有数 #5 对应的 #4 之{zh} #3 在操作下不变。",
            weight,
            f"w(c) = {law}",
            "I",
            "w(x)",
            x,
        )
        weights = self.weights
        invariant = work.computed(self.combined(weights))
        written = plus(*weights) if self.rule == 1 else times(*weights)
        work.step("At the start, #1.", "开始时，#1。", tex("I = #1 = #2", written, invariant))
        last = work.computed(self.with_weight(invariant), mistake=invariant)
        work.step(
            "Each move leaves one number fewer. Whatever the moves, the last number #1 therefore satisfies #2, "
            "whose only solution is #3.",
            "每次操作使数的个数减少一个。因此无论怎样操作，最后剩下的数 #1 都满足 #2，其唯一解为 #3。",
            "y",
            tex("#1 = #2", self.weight(symbol("y")), invariant),
            tex("y = #1", last),
        )
        return last

    def traps(self) -> dict[str, Answer]:
        unweighted = self.combined([Fraction(number) for number in self.numbers])
        return {
            "gives the invariant itself": Exact(self.combined(self.weights)),
            "ignores the constant": Exact(
                1 / sum(Fraction(1, each) for each in self.numbers) if self.rule == 3 else unweighted
            ),
            "undoes the weight with the wrong sign": Exact(
                replace(self, constant=-self.constant).with_weight(self.combined(self.weights))
            ),
        }

    def plain(self) -> Self:
        return replace(self, numbers=tuple(sorted(self.numbers)))

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, numbers=tuple(rng.sample(self.numbers, len(self.numbers))))

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, numbers=(*self.numbers[:-1], max(self.numbers) + rng.randint(1, 5)))
