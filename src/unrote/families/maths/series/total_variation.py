"""Total variation."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import prod
from random import Random
from typing import NamedTuple, Self

from unrote.algebra import (
    Expr,
    antiderivative,
    diff,
    group,
    plus,
    say,
    subs,
    symbol,
    tex,
)
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working

x = symbol("x")


class Piece(NamedTuple):
    """A polynomial on an interval."""

    function: Expr
    points: tuple[int, ...]
    """The left end, the zeros of the derivative, and the right end."""

    @classmethod
    def drawn(cls, rng: Random, points: list[int]) -> "Piece":
        turns = points[1:-1]
        # This leading coefficient makes the antiderivative's coefficients whole.
        lead = 2 * nonzero(rng, 4) if len(turns) == 1 else 3 * nonzero(rng, 1) * (1 + sum(turns) % 2)
        slope = prod((x - turn for turn in turns), start=Expr.of(lead))
        return cls(antiderivative(slope, x) + rng.randint(-9, 9), tuple(points))

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(int(subs(self.function, {x: point}).rational) for point in self.points)


def variation(values: tuple[int, ...]) -> int:
    return sum(abs(b - a) for a, b in pairwise(values))


@dataclass(frozen=True)
class TotalVariation(WorkedFamily):
    """The total variation of a function, from its monotone stretches and its jump."""

    pieces: tuple[Piece, ...]

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        if level < 3:
            return cls((Piece.drawn(rng, sorted(rng.sample(range(-5, 7), level + 2))),))
        while True:
            points = sorted(rng.sample(range(-4, 7), 6))
            first, second = Piece.drawn(rng, points[:4]), Piece.drawn(rng, points[3:])
            if first.values[-1] != second.values[0]:
                return cls((first, second))

    @cached_property
    def values(self) -> tuple[int, ...]:
        return tuple(value for piece in self.pieces for value in piece.values)

    def prompt(self, lang: Lang) -> str:
        first, last = self.pieces[0], self.pieces[-1]
        rules = [tex("f(x) = #1", piece.function) for piece in self.pieces]
        if len(self.pieces) == 1:
            opening = say(lang, "Let #1. ", "设 #1。", *rules)
        else:
            ranges = tex("x < #1", last.points[0]), tex(r"x \ge #1", last.points[0])
            opening = say(lang, "Let #1 for #3, and #2 for #4. ", "设当 #3 时 #1，当 #4 时 #2。", *rules, *ranges)
        return opening + say(
            lang,
            "Find the total variation #1 of #2 on #3.",
            "求 #2 在 #3 上的全变差 #1。",
            *("V", "f", tex("[#1, #2]", first.points[0], last.points[-1])),
        )

    def answer(self) -> Answer:
        return Exact(variation(self.values))

    def solve(self, work: Working) -> int:
        if len(self.pieces) == 1:
            values = self._values(work, "f", self.pieces[0])
        else:
            first, second = self.pieces
            work.step(
                "Write #1 and #2 for the two pieces.",
                "记两段的表达式为 #1，#2。",
                *(tex("p(x) = #1", first.function), tex("q(x) = #1", second.function)),
            )
            before, after = self._values(work, "p", first), self._values(work, "q", second)
            work.step(
                "At #1 the function jumps from its left limit #3 to its value #4, which adds #2 to the variation.",
                "函数在 #1 处由左极限 #3 跳跃到函数值 #4，对全变差的贡献为 #2。",
                second.points[0],
                tex("|q(#1) - p(#1)| = #2", second.points[0], abs(after[0] - before[-1])),
                *(f"{name}({second.points[0]})" for name in "pq"),
            )
            values = before + after
        total = work.computed(variation(values))
        work.step(
            "Variation is additive over adjacent intervals, and that of a monotone function is the absolute difference "
            "of its values at the ends. Hence #1.",
            "全变差对区间具有可加性，而单调函数的全变差等于两端点函数值之差的绝对值，故 #1。",
            tex("V = #1 = #2", plus(*(abs(b - a) for a, b in pairwise(values))), total),
        )
        return total

    def _values(self, work: Working, name: str, piece: Piece) -> tuple[int, ...]:
        slope, turns = diff(piece.function, x), piece.points[1:-1]
        factored = prod((group(x - turn) for turn in turns), start=slope.coefficient(x, len(turns)))
        work.step(
            "Since #1, the function #2 is monotone on each of the intervals #3.",
            "由 #1 知，#2 在区间 #3 上分别单调。",
            " = ".join(dict.fromkeys([f"{name}'(x)", str(slope), str(factored)])),
            name,
            [tex("[#1, #2]", *ends) for ends in pairwise(piece.points)],
        )
        values = work.computed(piece.values)
        shown = (tex("#1(#2) = #3", name, *pair) for pair in zip(piece.points, values, strict=True))
        work.step("At their ends, #1.", "各端点处的值为 #1。", r",\quad ".join(shown))
        return values

    def traps(self) -> dict[str, Answer]:
        return {
            "takes the net change": Exact(abs(self.values[-1] - self.values[0])),
            "takes the maximum less the minimum": Exact(max(self.values) - min(self.values)),
            "ignores the jump": Exact(sum(variation(piece.values) for piece in self.pieces)),
            "counts only the rises": Exact(sum(max(b - a, 0) for a, b in pairwise(self.values))),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        rise = nonzero(rng, 9)
        return replace(self, pieces=tuple(Piece(function + rise, points) for function, points in self.pieces))

    @transforms(lambda total: 2 * total)
    def scaled(self, rng: Random) -> Self:
        return replace(self, pieces=tuple(Piece(-2 * function, points) for function, points in self.pieces))

    @changes
    def one_number(self, rng: Random) -> Self:
        *earlier, (function, points) = self.pieces
        return replace(self, pieces=(*earlier, Piece(function, (*points[:-1], points[-1] + 1))))
