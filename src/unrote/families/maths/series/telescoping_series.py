"""Series that telescope."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import gcd, prod
from random import Random
from typing import Self

from unrote.algebra import (
    Expr,
    Scalar,
    expand,
    group,
    plus,
    say,
    symbol,
    tex,
)
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working

n, k = map(symbol, "nk")


@dataclass(frozen=True)
class TelescopingSeries(WorkedFamily):
    """A rational term is split into partial fractions, which cancel in the partial sums."""

    unknown = "constant"

    slope: int
    constant: Scalar
    """The numerator is slope * n + constant."""
    stride: int
    shift: int
    places: tuple[int, ...]
    """The denominator has a factor stride * (n + place) + shift for each."""
    start: int
    letter: Expr = n

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        places = ((0, 1), (0, rng.randint(2, 3)), (0, rng.randint(1, 2), 3) if rng.random() < 0.5 else (0, 1, 2))
        while True:
            stride, start = rng.randint(1, (5, 3, 2)[level - 1]), rng.randint(1, 3)
            shift = rng.randint(1 - stride * start, 5)
            slope, constant = (rng.randint(1, 9), nonzero(rng, 15)) if level == 3 else (0, rng.randint(1, 24))
            cancels = any(slope * (stride * place + shift) == stride * constant for place in range(4))
            if gcd(stride, shift) == 1 and not cancels:
                return cls(slope, constant, stride, shift, places[level - 1], start)

    def factor(self, place: int) -> Expr:
        return group(self.stride * (self.letter + place) + self.shift)

    @cached_property
    def factored(self) -> str:
        """With the factors in increasing order, except that a bare letter leads."""
        factors = sorted(map(self.factor, self.places), key=lambda factor: factor != self.letter)
        return tex(r"\frac{#1}{#2}", self.slope * self.letter + self.constant, "".join(map(str, factors)))

    @cached_property
    def term(self) -> str:
        if self.slope:
            return self.factored
        return tex(r"\frac{#1}{#2}", self.constant, expand(self.factor(0) * self.factor(self.places[1])))

    @cached_property
    def weights(self) -> tuple[Scalar, ...]:
        """The numerators of the partial fractions, by the cover-up rule."""
        return tuple(
            (self.constant - self.slope * (place + Fraction(self.shift, self.stride)))
            / prod(self.stride * (other - place) for other in self.places if other != place)
            for place in self.places
        )

    def running(self, weights: tuple[Scalar, ...]) -> list[Expr]:
        """The numerators of the sequence whose differences are the terms."""
        placed = list(zip(self.places, weights, strict=True))
        return [Expr.total(weight for p, weight in placed if p <= place) for place in range(self.places[-1])]

    def tail(self, start: int) -> Expr:
        tops = enumerate(self.running(self.weights))
        return Expr.total(top / (self.stride * (start + place) + self.shift) for place, top in tops)

    def prompt(self, lang: Lang) -> str:
        series = tex(r"\sum_{#1=#2}^{\infty} #3", self.letter, self.start, self.term)
        return say(lang, "Find the sum of the series #1.", "求级数 #1 的和。", series)

    def answer(self) -> Answer:
        return Exact(self.tail(self.start))

    def solve(self, work: Working) -> Expr:
        index = self.letter
        term = tex("a_{#1} = #2", index, self.term) + ("" if self.slope else tex(" = #1", self.factored))
        work.step("The general term is #1.", "级数的通项为 #1。", term)
        # The weights must still add up to zero after a slip, or nothing would cancel.
        weights = work.computed(
            self.weights, mistake=tuple(each * self.places[-1] * self.stride for each in self.weights)
        )
        fractions = plus(*(group(w) / self.factor(place) for w, place in zip(weights, self.places, strict=True)))
        work.step("In partial fractions, #1.", "分解为部分分式，得 #1。", tex("a_{#1} = #2", index, fractions))
        tops = self.running(weights)
        work.step(
            "Put #1. Then #2.",
            "令 #1，则 #2。",
            tex("b_{#1} = #2", index, plus(*(group(top) / self.factor(place) for place, top in enumerate(tops)))),
            tex("a_{#1} = b_{#1} - b_{#1+1}", index),
        )
        work.step(
            "The partial sums therefore telescope: #1.",
            "裂项相消，得部分和 #1。",
            tex(r"\sum_{#1=#2}^{N} a_{#1} = b_{#2} - b_{N+1}", index, self.start),
        )
        parts = [top / (self.stride * (self.start + place) + self.shift) for place, top in enumerate(tops)]
        value = work.computed(Expr.total(parts))
        sides = dict.fromkeys([f"b_{{{self.start}}}", plus(*parts), str(value)])
        work.step(
            "Since #1, the series converges, and its sum is #2.",
            "由于 #1，级数收敛，其和为 #2。",
            r"\lim_{N \to \infty} b_{N+1} = 0",
            " = ".join(sides),
        )
        return value

    def traps(self) -> dict[str, Answer]:
        return {
            "forgets the factor in the partial fractions": Exact(self.tail(self.start) * self.stride * self.places[-1]),
            "keeps only the first fraction": Exact(
                self.weights[0] * Fraction(1, self.stride * self.start + self.shift)
            ),
            "starts one term late": Exact(self.tail(self.start + 1)),
            "takes the first term for the sum": Exact(self.tail(self.start) - self.tail(self.start + 1)),
        }

    def plain(self) -> Self:
        return replace(self, letter=n)

    @preserves
    def renamed(self, rng: Random) -> Self:
        return replace(self, letter=k if self.letter == n else n)

    @preserves
    def restated(self, rng: Random) -> Self:
        """The same terms, with the index moved by one."""
        constant, shift = self.constant - self.slope, self.shift - self.stride
        return replace(self, constant=constant, shift=shift, start=self.start + 1)

    @transforms(lambda total: 2 * total)
    def scaled(self, rng: Random) -> Self:
        return replace(self, slope=2 * self.slope, constant=2 * self.constant)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, start=self.start + rng.randint(1, 2))
