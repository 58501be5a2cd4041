"""Euler characteristics of surfaces: connected sums, holes and branched covers."""

from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from typing import NamedTuple, Self

from unrote.algebra import Expr, Scalar, plus, say, tex
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working


class Closed(NamedTuple):
    """A closed connected surface."""

    genus: int
    orientable: bool

    @property
    def name(self) -> str:
        return tex(r"\Sigma_{#1}" if self.orientable else "N_{#1}", self.genus)

    @property
    def euler(self) -> int:
        return 2 - self.genus * (2 if self.orientable else 1)


@dataclass(frozen=True)
class EulerCharacteristic(WorkedFamily):
    """A connected sum with discs removed, and branched covers of it by the Riemann–Hurwitz formula."""

    unknown = "holes"

    summands: tuple[Closed, ...]
    holes: Scalar
    """With a boundary the fundamental group is free, so covers exist with any branching."""
    fibres: tuple[tuple[int, ...], ...] = ()
    """The local degrees over each branch point of a cover Y of X."""
    sheets: int = 0
    orders: tuple[int, ...] = ()
    """The degree of a regular cover Z of Y, and its local degree over each branch point."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        most, count = (9, 3) if level == 1 else (4, 2)
        summands = [Closed(rng.randint(1, most), kind) for kind in (True, False, rng.random() < 0.5)[:count]]
        base = cls(tuple(rng.sample(summands, count)), rng.randint(2, most + 3))
        if level == 1:
            return base
        degree = rng.randint(3, 7 if level == 2 else 5)
        cuts = (
            sorted(rng.sample(range(1, degree), rng.randint(0, min(degree - 2, 3)))) for _ in range(rng.randint(2, 4))
        )
        fibres = tuple(tuple(sorted((b - a for a, b in pairwise((0, *each, degree))), reverse=True)) for each in cuts)
        if level == 2:
            return replace(base, fibres=fibres)
        sheets = rng.choice((6, 8, 10))
        orders = sorted(rng.sample([m for m in range(2, sheets + 1) if sheets % m == 0], k=rng.randint(2, 3)))
        return replace(base, fibres=fibres, sheets=sheets, orders=tuple(orders))

    @property
    def connected_sum(self) -> str:
        return r" \# ".join(each.name for each in self.summands)

    def prompt(self, lang: Lang) -> str:
        text = say(
            lang,
            "Write #1 for the connected sum of #2 tori, and #3 for that of #2 real projective planes. The surface #4 "
            "is obtained from #5 by removing the interiors of #6 disjoint closed discs. ",
            "记 #1 为 #2 个环面的连通和，#3 为 #2 个实射影平面的连通和。"
            "从 #5 中挖去 #6 个互不相交的闭圆盘的内部，得到曲面 #4。",
            *(r"\Sigma_{g}", "g", "N_{g}", "X", self.connected_sum, self.holes),
        )
        if self.fibres:
            text += say(
                lang,
                "A branched cover #1 of degree #2 has exactly #3 branch points, all in the interior, and the local "
                "degrees over them are #4 respectively. ",
                "设 #1 是 #2 叶分支覆盖，恰有 #3 个分支点，均在内部，各分支点的原像处的局部度数依次为 #4。",
                *(r"Y \to X", sum(self.fibres[0]), len(self.fibres), list(self.fibres)),
            )
        if self.orders:
            text += say(
                lang,
                "A regular (Galois) branched cover #1 of degree #2 has exactly #3 branch points, all in the interior "
                "of #5, with ramification indices #4 respectively. ",
                "又设 #1 是 #2 叶正则（伽罗瓦）分支覆盖，恰有 #3 个分支点，均在 #5 的内部，分歧指数依次为 #4。",
                *(r"Z \to Y", self.sheets, len(self.orders), list(self.orders), "Y"),
            )
        top = "Z" if self.orders else "Y" if self.fibres else "X"
        return text + say(lang, "Find the Euler characteristic #1.", "求欧拉示性数 #1。", rf"\chi({top})")

    def lifted(self, closed: int, *, holes: int = 1, branching: int = 1) -> Answer:
        """From the characteristic of the connected sum. Each hole and each lost preimage counts with its weight."""
        euler = Expr.of(closed) - holes * self.holes
        if self.fibres:
            euler = sum(self.fibres[0]) * euler - branching * sum(sum(each) - len(each) for each in self.fibres)
        if self.orders:
            euler = self.sheets * euler - branching * sum(self.sheets - self.sheets // m for m in self.orders)
        return Exact(euler)

    @property
    def closed(self) -> int:
        return 2 + sum(each.euler - 2 for each in self.summands)

    def answer(self) -> Answer:
        return self.lifted(self.closed)

    def solve(self, work: Working) -> Expr:
        known = {each: work.computed(each.euler) for each in dict.fromkeys(self.summands)}
        work.step(
            "From #1 and #2 we get #3.",
            "由 #1，#2，得 #3。",
            *(r"\chi(\Sigma_{g}) = 2 - 2g", r"\chi(N_{g}) = 2 - g"),
            r",\ ".join(tex(r"\chi(#1) = #2", each.name, value) for each, value in known.items()),
        )
        terms, lost = [known[each] for each in self.summands], 2 * (len(self.summands) - 1)
        closed = work.computed(sum(terms) - lost, mistake=sum(terms))
        added = str(terms[0]) + "".join(tex(" + #1", term) for term in terms[1:])
        work.step(
            "Each connected sum removes two discs and glues along a circle, which lowers the total by 2, so #1.",
            "每作一次连通和，要挖去两个圆盘再沿圆周粘合，示性数之和减少 2，故 #1。",
            tex(r"\chi(#1) = #2 - #3 = #4", self.connected_sum, added, lost, closed),
        )
        euler = work.computed(Expr.of(closed) - self.holes)
        formula = tex(r"\chi(X) = #1", _summed(plus(closed, -self.holes), euler))
        work.step(
            "Each disc removed lowers the characteristic by 1, so #1.", "每挖去一个圆盘，示性数减少 1，故 #1。", formula
        )
        if self.fibres:
            counts = [len(each) for each in self.fibres]
            en, zh = (
                "The branch points in #1 have #2 preimages respectively.",
                "#1 中各分支点的原像个数依次为 #2。",
            )
            work.step(en, zh, "X", counts)
            euler = _riemann_hurwitz(work, "YX", sum(self.fibres[0]), counts, euler)
        if self.orders:
            counts = [self.sheets // m for m in self.orders]
            work.step(
                "In a regular cover all points of a fibre have the same ramification index, so the branch points have "
                "#1 preimages respectively.",
                "正则覆盖的同一纤维中各点的分歧指数相同，故各分支点的原像个数依次为 #1。",
                r",\ ".join(tex(r"\frac{#1}{#2} = #3", self.sheets, m, self.sheets // m) for m in self.orders),
            )
            euler = _riemann_hurwitz(work, "ZY", self.sheets, counts, euler)
        return euler

    def traps(self) -> dict[str, Answer]:
        return {
            "adds the characteristics of the summands": self.lifted(sum(each.euler for each in self.summands)),
            "treats every summand as orientable": self.lifted(2 - 2 * sum(each.genus for each in self.summands)),
            "ignores the branching": self.lifted(self.closed, branching=0),
            "counts a hole as a handle": self.lifted(self.closed, holes=2),
        }

    @preserves
    def restated(self, rng: Random) -> Self:
        """By Dyck's theorem, beside a cross-cap a handle is worth two more cross-caps."""
        first = next((each for each in self.summands if each.orientable), None)
        if all(each.orientable for each in self.summands):
            return self
        return replace(self, summands=tuple(Closed(2 * s.genus, False) if s is first else s for s in self.summands))

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, holes=rng.randint(2, 9))

    @changes
    def other_condition(self, rng: Random) -> Self:
        first, *rest = self.summands
        return replace(self, summands=(Closed(first.genus, not first.orientable), *rest))


def _summed(terms: str, total: Scalar) -> str:
    """A sum and its value, unless they read the same."""
    return " = ".join(dict.fromkeys([terms, str(total)]))


def _riemann_hurwitz(work: Working, spaces: str, degree: int, preimages: list[int], below: Expr) -> Expr:
    euler = work.computed(degree * below - sum(degree - count for count in preimages), mistake=degree * below)
    lost = " - ".join(f"({degree} - {count})" for count in preimages)
    formula = tex(r"\chi(#1) = #3\chi(#2) - ", *spaces, degree) + f"{lost} = {euler}"
    work.step("By the Riemann–Hurwitz formula, #1.", "由黎曼–赫尔维茨公式，#1。", formula)
    return euler
