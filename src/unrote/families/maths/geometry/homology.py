"""The first homology group of a cell complex of dimension two."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, combinations, pairwise
from math import gcd, prod
from operator import mul
from random import Random
from typing import Self

from unrote.algebra import Expr, Matrix, plus, say, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.linear_algebra.vectors import Vector, combination
from unrote.families.maths.notation import equations

Word = tuple[tuple[int, int], ...]
"""Each factor is the index of an edge or a loop, and its exponent."""

_VERTICES, _EDGES = "PQR", "abcdef"
_GROUP, _TORSION = r"H_{1}(X; \mathbb{Z})", r"\mathbb{Z}_{t_{1}} \oplus \cdots \oplus \mathbb{Z}_{t_{k}}"

# The invariant factors of the relations. A last factor of 0 makes the boundaries dependent.
_PAIRS = [(a, b) for a in range(1, 5) for b in range(a, 13, a) if b > 1]
_TRIPLES = [(a, b, c) for a, b in [(1, 1), *_PAIRS] for c in range(0, 13, b) if b <= 6 and max(b, c) > 1]


@dataclass(frozen=True)
class Homology(WorkedFamily):
    """The rank and torsion coefficients of the first homology group of a graph with discs attached."""

    vertices: int
    """The first edges join them in a row, and so form a spanning tree."""
    chords: tuple[tuple[int, int], ...]
    """The ends of the other edges. One end is always the first vertex."""
    faces: tuple[Word, ...]
    """Words in the loops that the chords close up."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        count = 3 if level == 3 else 2
        loops = 3 if level == 3 else rng.randint(2, level + 2)
        factors = rng.choice(_TRIPLES if level == 3 else _PAIRS)
        while True:
            right = Matrix.unimodular(rng, loops, loops + 2).rows
            scaled = Matrix(combination([factor], [row]) for factor, row in zip(factors, right, strict=False))
            rows = (Matrix.unimodular(rng, count, count) @ scaled).rows
            if not all(row.count(0) < loops - 1 and max(map(abs, row)) <= max(9, max(factors) + 4) for row in rows):
                continue
            far = [level - 1, *(rng.randrange(level) for _ in range(loops - 1))]
            chords = tuple(rng.choice([(0, end), (end, 0)]) for end in far)
            if all(map(any, zip(*rows, strict=True))):
                return cls(level, chords, tuple(_word(row, rng) for row in rows))

    @cached_property
    def loops(self) -> list[Word]:
        """For each chord, the closed path that follows it and otherwise keeps to the tree."""
        return [
            (*((i, 1) for i in range(start)), (edge, 1), *((i, -1) for i in reversed(range(end))))
            for edge, (start, end) in enumerate(self.chords, self.vertices - 1)
        ]

    @cached_property
    def relations(self) -> Matrix:
        return Matrix([sum(n for i, n in face if i == j) for j in range(len(self.chords))] for face in self.faces)

    @cached_property
    def invariants(self) -> Vector:
        return _invariants(self.relations)

    def prompt(self, lang: Lang) -> str:
        ends = [*pairwise(range(self.vertices)), *self.chords]
        edges = [rf"{name}\colon {_VERTICES[i]} \to {_VERTICES[j]}" for name, (i, j) in zip(_EDGES, ends, strict=False)]
        en, zh = "the vertices #2 and the oriented edges #3", "顶点 #2 和有向边 #3"
        if self.vertices == 1:
            en, zh, edges = (
                "one vertex #2 and the oriented loops #3",
                "一个顶点 #2 和有向环边 #3",
                list(_EDGES[: len(ends)]),
            )
        loops = [_written(loop, list(_EDGES)) for loop in self.loops]
        return say(
            lang,
            f"A CW complex #1 has {en}. Its only other cells are the 2-cells #4, attached along the closed paths #5 "
            "respectively. Write #6, where each #7 is an integer greater than 1 that divides the next. "
            "Give the tuple #8.",
            f"CW 复形 #1 有{zh}，此外只有二维胞腔 #4，它们依次沿闭道路 #5 粘贴。"
            "设 #6，其中各 #7 是大于 1 的整数，且前一个整除后一个。写出数组 #8。",
            *("X", list(_VERTICES[: self.vertices]), r",\ ".join(edges)),
            [rf"\sigma_{{{i + 1}}}" for i in range(len(self.faces))],
            r",\ ".join(_written(face, loops) for face in self.faces),
            rf"{_GROUP} \cong \mathbb{{Z}}^{{r}} \oplus {_TORSION}",
            *("t_{i}", r"(r, t_{1}, \ldots, t_{k})"),
        )

    def answer(self) -> Answer:
        return Exact(self.invariants)

    def solve(self, work: Working) -> Vector:
        cycles = [Expr.total(n * symbol(_EDGES[i]) for i, n in loop) for loop in self.loops]
        if self.vertices == 1:
            basis, en = cycles, "There is one vertex, so every edge is a cycle, and #1 form a basis of the 1-cycles."
            work.step(en, "只有一个顶点，每条边都是闭链，故 #1 是一维闭链群的一组基。", basis)
        else:
            basis = [symbol(f"z_{{{j + 1}}}") for j in range(len(cycles))]
            work.step(
                "Take the spanning tree with edge set #1. Each other edge closes one cycle, and the cycles #2 form a "
                "basis of the 1-cycles.",
                "取边集为 #1 的生成树，其余每条边各确定一个闭链，这些闭链 #2 构成一维闭链群的一组基。",
                frozenset(_EDGES[: self.vertices - 1]),
                equations(basis, cycles),
            )
        matrix = work.computed(self.relations)
        sums = (plus(*(n * cycle for n, cycle in zip(row, basis, strict=True))) for row in matrix.rows)
        boundaries = r",\ ".join(tex(r"\partial\sigma_{#1} = #2", *each) for each in enumerate(sums, 1))
        work.step("Adding up the exponents along each path gives #1.", "沿各粘贴道路将指数相加，得 #1。", boundaries)
        work.step(
            "The group #2 is the quotient of the cycles by the boundaries, so it has the relation matrix #1. Let #3 be "
            "the greatest common divisor of the minors of order #4 of this matrix.",
            "同调群是闭链群对边缘链群的商群，故 #2 的关系矩阵为 #1。记该矩阵全体 #4 阶子式的最大公因数为 #3。",
            *(tex("M = #1", matrix), _GROUP, "D_{j}", "j"),
        )
        divisors = [1]
        for order in range(1, len(self.faces) + 1):
            if not (minors := _minors(matrix, order)):
                work.step(
                    f"Every minor of order {order} vanishes: #1.", f"{order} 阶子式全为零：#1。", f"D_{{{order}}} = 0"
                )
                break
            divisors.append(work.computed(gcd(*minors), mistake=2 * gcd(*minors)))
            if minors[1:]:
                found = tex(r"D_{#1} = \gcd#2 = #3", order, tuple(minors), divisors[-1])
                work.step(f"The non-zero minors of order {order} give #1.", f"由非零的 {order} 阶子式得 #1。", found)
            else:
                en, zh = (
                    f"The only non-zero minor of order {order} is #1, so #2.",
                    f"非零的 {order} 阶子式只有 #1，故 #2。",
                )
                work.step(en, zh, *minors, tex("D_{#1} = #2", order, divisors[-1]))
        factors = [b // a for a, b in pairwise(divisors)]
        if prod(factors) != divisors[-1] or any(b % a for a, b in pairwise(factors)):
            raise ArithmeticError("each invariant factor must divide the next")  # Only after a slip.
        names = ["D_{1}", r"\frac{D_{2}}{D_{1}}", r"\frac{D_{3}}{D_{2}}"]
        free, torsion = len(cycles) - len(factors), [factor for factor in factors if factor > 1]
        work.step(
            f"So #1 has rank {len(factors)} and invariant factors #2, which leaves the free rank #3.",
            f"故 #1 的秩为 {len(factors)}，不变因子为 #2，从而自由部分的秩为 #3。",
            *("M", equations(names, factors)),
            tex("r = #1 - #2 = #3", len(cycles), len(factors), free),
        )
        summands = [r"\mathbb{Z}" + f"^{{{free}}}" * (free > 1)] * (free > 0) + [
            rf"\mathbb{{Z}}_{{{t}}}" for t in torsion
        ]
        work.step(
            "The torsion coefficients are the invariant factors greater than 1, so #1.",
            "大于 1 的不变因子就是挠系数，所以 #1。",
            rf"{_GROUP} \cong " + r" \oplus ".join(summands),
        )
        return free, *torsion

    def traps(self) -> dict[str, Answer]:
        free, *torsion = self.invariants
        unsigned = replace(self, faces=tuple(tuple((i, abs(n)) for i, n in face) for face in self.faces))
        return {
            "ignores the orientations": Exact(unsigned.invariants),
            "takes every edge for a cycle": Exact((free + self.vertices - 1, *torsion)),
            "merges the torsion into one cyclic group": Exact((free, prod(torsion))),
            "takes the divisors of the minors for the torsion": Exact((free, *accumulate(torsion, mul))),
            "gives the rank of the boundaries": Exact((len(self.chords) - free, *torsion)),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        """One disc is attached the other way round."""
        *others, last = self.faces
        return replace(self, faces=(*others, tuple((i, -n) for i, n in reversed(last))))

    @changes
    def one_number(self, rng: Random) -> Self:
        ((loop, exponent), *rest), *others = self.faces
        edited = replace(self, faces=(((loop, exponent + nonzero(rng, 3) or exponent), *rest), *others))
        return edited if edited.invariants[1:] else self


def _word(exponents: Vector, rng: Random) -> Word:
    """A word with these exponent sums, in which one loop occurs twice."""
    (first, total), *rest = rng.sample(used := [(i, n) for i, n in enumerate(exponents) if n], len(used))
    part = rng.choice([n for n in (-2, -1, 1, 2, 3) if n != total])
    return (first, part), rest[0], (first, total - part), *rest[1:]


def _written(word: Word, names: list[str]) -> str:
    return "".join(names[i] if n == 1 else tex("#1^{#2}", names[i], n) for i, n in word)


def _minors(matrix: Matrix, order: int) -> list[int]:
    """Those that are not zero."""
    strips = (zip(*rows, strict=True) for rows in combinations(matrix.rows, order))
    return [det for strip in strips for columns in combinations(strip, order) if (det := Matrix(columns).det())]


def _invariants(matrix: Matrix) -> Vector:
    divisors = [1, *filter(None, (gcd(*_minors(matrix, order + 1)) for order in range(len(matrix.rows))))]
    return len(matrix.rows[0]) + 1 - len(divisors), *(b // a for a, b in pairwise(divisors) if b > a)
