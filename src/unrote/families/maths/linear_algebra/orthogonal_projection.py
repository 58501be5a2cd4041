"""Orthogonal projection, by the Gram–Schmidt process."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from random import Random
from typing import Self

from unrote.algebra import plus, say, symbol, tex
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.linear_algebra.vectors import Vector, combination, difference, dot, drawn, primitive


@dataclass(frozen=True)
class OrthogonalProjection(WorkedFamily):
    """The projection of a vector onto the span of vectors that are not orthogonal, and may be dependent."""

    spanning: tuple[Vector, ...]
    basis: tuple[Vector, ...]
    """An orthogonal basis of their span."""
    vector: Vector
    onto_complement: bool = False
    as_nearest: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        rank = 2 if level == 1 else 3
        frame: list[Vector] = []
        while len(frame) <= rank:
            frame, pool = [], _directions(level + 2)
            while pool and len(frame) <= rank:
                frame.append(rng.choice(pool))
                pool = [each for each in pool if not dot(each, frame[-1])]
        spanning = [combination((*drawn(rng, i, 2, zeros=False), 1), frame) for i in range(rank)]
        if level == 3:
            spanning.insert(2, combination((rng.choice((-2, -1, 2)), rng.choice((-1, 1))), spanning))
        vector = combination(drawn(rng, rank + 1, 3, zeros=False), frame)
        return cls(tuple(spanning), tuple(frame[:rank]), vector)

    def prompt(self, lang: Lang) -> str:
        if self.as_nearest:
            en, zh = "Find the vector in #4 that is nearest to #3.", "求 #4 中与 #3 距离最近的向量。"
        else:
            en, zh = "Find the orthogonal projection of #3 onto #4.", "求 #3 在 #4 上的正交投影。"
        return say(
            lang,
            "In #1 with the standard inner product, let #5 be the subspace spanned by #2. " + en,
            "在具有标准内积的欧氏空间 #1 中，设 #5 是由 #2 生成的子空间，" + zh,
            rf"\mathbb{{R}}^{{{len(self.vector)}}}",
            r",\ ".join(tex("a_{#1} = #2", i, each) for i, each in enumerate(self.spanning, 1)),
            tex("v = #1", self.vector),
            r"W^{\perp}" if self.onto_complement else "W",
            "W",
        )

    @cached_property
    def projection(self) -> Vector:
        return combination([Fraction(dot(self.vector, u), dot(u, u)) for u in self.basis], self.basis)

    def asked(self, projection: Vector) -> Vector:
        return difference(self.vector, projection) if self.onto_complement else projection

    def answer(self) -> Answer:
        return Exact(self.asked(self.projection))

    def solve(self, work: Working) -> Vector:
        if self.as_nearest:
            work.step(
                "The vector of a subspace nearest to #1 is the orthogonal projection of #1 onto it.",
                "子空间中与 #1 距离最近的向量，就是 #1 在该子空间上的正交投影。",
                "v",
            )
        basis = [self.spanning[0]]
        work.step(
            "Begin the Gram–Schmidt process with #1.", "作施密特正交化，取 #1。", tex("u_{1} = a_{1} = #1", basis[0])
        )
        for i, given in enumerate(self.spanning[1:], 2):
            name = f"a_{{{i}}}"
            weights, quotients = _coefficients(work, name, given, basis)
            rest = difference(given, combination(weights, basis))
            formula = plus(name, *(-weight * symbol(f"u_{{{j}}}") for j, weight in enumerate(weights, 1)))
            if any(rest):
                basis.append(rest)
                found = tex("u_{#1} = #2 = #3", len(basis), formula, rest)
                work.step("Since #1, take #2.", "由 #1，取 #2。", quotients, found)
            else:
                en = "Since #1 and #2, the vector #3 adds nothing to the span."
                work.step(en, "由 #1 得 #2，故 #3 可由前面的向量线性表示，舍去。", quotients, f"{formula} = 0", name)
        names = [symbol(f"u_{{{j + 1}}}") for j in range(len(basis))]
        weights, quotients = _coefficients(work, "v", self.vector, basis)
        en, zh = "Now #1 form an orthogonal basis of #2, and #3.", "于是 #1 是 #2 的一组正交基，且 #3。"
        work.step(en, zh, names, "W", quotients)
        projection = work.computed(combination(weights, basis))
        formula = tex("p = #1 = #2", plus(*(w * u for w, u in zip(weights, names, strict=True))), projection)
        work.step(
            "The projection of #1 onto #2 is therefore #3.", "所以 #1 在 #2 上的正交投影为 #3。", "v", "W", formula
        )
        if self.onto_complement:
            rest = self.asked(projection)
            work.step(
                "Its projection onto #1 is #2.", "在 #1 上的正交投影为 #2。", r"W^{\perp}", tex("v - p = #1", rest)
            )
        return self.asked(projection)

    def traps(self) -> dict[str, Answer]:
        naive = combination([Fraction(dot(self.vector, a), dot(a, a)) for a in self.spanning], self.spanning)
        unscaled = combination([dot(self.vector, u) for u in self.basis], self.basis)
        return {
            "treats the given vectors as orthogonal": Exact(self.asked(naive)),
            "gives the other component": Exact(self.asked(difference(self.vector, self.projection))),
            "does not divide by the squared lengths": Exact(self.asked(unscaled)),
        }

    def plain(self) -> Self:
        return replace(self, as_nearest=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_nearest=not self.as_nearest)

    @transforms(lambda projection: combination([2], [projection]))
    def scaled(self, rng: Random) -> Self:
        return replace(self, vector=combination([2], [self.vector]))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, onto_complement=not self.onto_complement)


@cache
def _directions(size: int) -> list[Vector]:
    entries = range(-2, 3) if size < 5 else range(-1, 2)
    return [v for v in product(entries, repeat=size) if v.count(0) < size - 1 and v == primitive(v)]


def _coefficients(work: Working, name: str, vector: Vector, basis: list[Vector]) -> tuple[list[Fraction], str]:
    """Those of the projection onto an orthogonal basis, and the equations that give them."""
    weights = [work.computed(Fraction(dot(vector, u), dot(u, u))) for u in basis]
    quotient = r"\frac{\langle #1, u_{#2} \rangle}{\langle u_{#2}, u_{#2} \rangle} = #3"
    return weights, r",\ ".join(tex(quotient, name, j, weight) for j, weight in enumerate(weights, 1))
