"""Counting colourings up to symmetry, by Burnside's lemma."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product, starmap
from math import comb, gcd, prod
from random import Random
from typing import NamedTuple, Self

from unrote.algebra import plus, say, symbol, tex, times
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

_RINGS, _SQUARES = [(1, n) for n in range(4, 25)], [(3, 3), (4, 4), (5, 5)]
_OBLONGS = [(a, b) for a in range(2, 5) for b in range(a + 1, 24 // a + 1)]
_COLOURS = (("black", "黑色"), ("white", "白色"), ("red", "红色"))
_AXES = {
    "bead": ("through a bead", "过珠子的直径"),
    "gap": ("through no bead", "不过珠子的直径"),
    "rows": ("parallel to the rows", "横向中线"),
    "columns": ("parallel to the columns", "纵向中线"),
    "side": ("parallel to a side", "对边中点连线"),
    "diagonal": ("through two corners", "对角线"),
}


class Symmetries(NamedTuple):
    """Group elements that fix `still` places, and move the rest in cycles of one length."""

    name: str
    many: int
    still: int
    length: int
    axis: str = ""


_IDENTITY = Symmetries("e", 1, 0, 1)


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


@dataclass(frozen=True)
class Burnside(WorkedFamily):
    """Colourings of a ring of beads or of a board, up to rotation and perhaps reflection."""

    rows: int
    """A single row is closed into a ring."""
    columns: int
    colours: int
    reflections: bool
    quotas: tuple[int, ...] = ()
    """How many places must have each of the named colours."""
    orbits: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        shapes = [(a, b) for a, b in _RINGS + _SQUARES + _OBLONGS if level > 1 or a * b <= 16]
        named = (0, rng.choice((1, 2, 2)), 3)[level - 1]
        # Larger figures admit more quotas, and are drawn more often in proportion.
        weights = [comb(a * b - 2, named) for a, b in shapes]
        while True:
            [(rows, columns)] = rng.choices(shapes, weights)
            cuts = [0, *sorted(rng.sample(range(1, rows * columns - 1), named))]
            quotas = tuple(sorted((b - a for a, b in pairwise(cuts)), reverse=True))
            problem = cls(rows, columns, rng.randint(max(2, named + 1), 12), rng.random() < 0.6, quotas)
            if quotas[:1] != (1,) and problem.is_tidy():
                return problem

    def is_tidy(self) -> bool:
        """The counts are short and not too large, and the identity is not alone in fixing something."""
        if self.count(_IDENTITY) >= 10**8:
            return False
        return 0 < max(len(self.terms(kind)) for kind in self.classes[1:]) <= 4

    @property
    def turns(self) -> int:
        return self.columns if self.rows == 1 else 4 if self.rows == self.columns else 2

    @cached_property
    def classes(self) -> list[Symmetries]:
        rows, columns, turns = self.rows, self.columns, self.turns
        orders, centre = [turns // gcd(k, turns) for k in range(turns)], rows * columns % 2 * (rows > 1)
        classes = [_IDENTITY]
        classes += [
            Symmetries(str(symbol("r") ** (turns // d)), orders.count(d), centre, d) for d in sorted(set(orders))[1:]
        ]
        if rows == 1:
            axes = {"bead": 1} if columns % 2 else {"bead": 2, "gap": 0}
        elif rows == columns:
            axes = {"side": rows % 2 * rows, "diagonal": rows}
        else:
            axes = {"rows": rows % 2 * columns, "columns": columns % 2 * rows}
        mirrors = [Symmetries(s, turns // len(axes), axes[axis], 2, axis) for s, axis in zip("st", axes, strict=False)]
        return classes + mirrors * self.reflections

    def cycles(self, kind: Symmetries) -> int:
        return (self.rows * self.columns - kind.still) // kind.length

    def terms(self, kind: Symmetries) -> list[tuple[list[tuple[int, int]], int]]:
        """For each way to make up the quotas from fixed places and cycles: the choices, and how many are left."""
        terms, length = [], kind.length
        for singles in product(*(range(quota % length, min(quota, kind.still) + 1, length) for quota in self.quotas)):
            cycles, still, choices = self.cycles(kind), kind.still, []
            for quota, j in zip(self.quotas, singles, strict=True):
                choices += [(cycles, i := (quota - j) // length), (still, j)]
                cycles, still = cycles - i, still - j
            if min(cycles, still) >= 0:
                terms.append((choices, cycles + still))
        return terms

    def count(self, kind: Symmetries) -> int:
        """The number of colourings that are constant on each cycle."""
        free = self.colours - len(self.quotas)
        return sum(prod([*starmap(comb, choices), *[free] * rest]) for choices, rest in self.terms(kind))

    def formula(self, kind: Symmetries) -> str:
        free, terms = self.colours - len(self.quotas), []
        for choices, rest in self.terms(kind):
            binomials = [tex(r"\binom{#1}{#2}", a, b) for a, b in choices if 0 < b < a]
            others = [f"{free}^{{{rest}}}" if rest > 1 else free] * (free > 1 and rest > 0)
            terms.append(times(*binomials, *others) or "1")
        return plus(*terms)

    @property
    def order(self) -> int:
        return self.turns * (1 + self.reflections)

    def prompt(self, lang: Lang) -> str:
        if self.rows == 1:
            en, zh = (
                "Each of #1 beads, equally spaced round a circle,",
                "圆周上等距地排列着 #1 颗珠子，每颗染 #2 种颜色之一",
            )
        else:
            en, zh = "Each square of a #1 board", "将 #1 方格板的每个方格染成 #2 种颜色之一"
        en, zh = en + " is given one of #2 colours, not all of which need be used. ", zh + "（颜色不必全部用到）。"
        if self.quotas:
            names, hanzi = zip(*_COLOURS[: len(self.quotas)], strict=True)
            opening = "The colours include {}" if names[1:] else "One of the colours is {}"
            places, unit = ("beads", "颗") if self.rows == 1 else ("squares", "格")
            shares = [f"exactly #3 {places} must be black"]
            shares += [f"exactly #{slot} {name}" for slot, name in enumerate(names[1:], 4)]
            en += f"{opening.format(listed([*names]))}; {listed(shares)}. "
            zh += f"这些颜色中有{'、'.join(hanzi)}，要求"
            zh += "，".join(f"恰有 #{slot} {unit}染{name}" for slot, name in enumerate(hanzi, 3)) + "。"
        moves = (
            ("rotations and reflections", "旋转或翻转")
            if self.reflections
            else ("rotations in its plane", "平面内的旋转")
        )
        if self.orbits:
            en += f"Into how many orbits do the colourings fall under the figure's group of {moves[0]}?"
            zh += f"图形经{moves[1]}与自身重合的变换构成一个群，求染色方案在该群作用下的轨道数。"
        else:
            en += f"How many colourings of the figure are there, up to {moves[0]}?"
            zh += f"经{moves[1]}能重合的染色方案视为同一种，问共有多少种不同的方案？"
        size = self.columns if self.rows == 1 else tex(r"#1 \times #2", self.rows, self.columns)
        return say(lang, en, zh, size, self.colours, *self.quotas)

    @property
    def total(self) -> int:
        return sum(kind.many * self.count(kind) for kind in self.classes)

    def answer(self) -> Answer:
        return Exact(self.total // self.order)

    def described(self, kind: Symmetries) -> tuple[str, str]:
        """With #1 for its name, #2 for how many, #3 and #4 for its cycles, and #5 for its fixed places."""
        noun, en, zh = "rotation", "of order #3", " #3 阶旋转"
        if kind.axis:
            noun, en, zh = "reflection", f"in an axis {_AXES[kind.axis][0]}", f"以{_AXES[kind.axis][1]}为轴的翻转"
        if kind.many > 1:
            en, zh = f"There are #2 {noun}s {en}, such as #1. Each has", f"共有 #2 个{zh}，如 #1，每个都有"
        else:
            en, zh = f"The only {noun} {en} is #1. It has", f"唯一的{zh}是 #1，它有"
        en += " #4 cycle" + "s" * (self.cycles(kind) > 1) + " of length #3"
        en += (" and #5 fixed point" + "s" * (kind.still > 1)) * bool(kind.still)
        return en, zh + " #4 个长为 #3 的轮换" + "和 #5 个不动点" * bool(kind.still)

    def solve(self, work: Working) -> int:
        work.step(
            "The group has order #1. Let #2 be its least non-trivial rotation, and #3 the number of colourings that #4 "
            "fixes. A colouring is fixed when it is constant on each cycle of #4."
            + " So for each named colour, choose cycles and fixed points that cover the required number of places, "
            "and give the rest any of the other colours." * bool(self.quotas),
            "所用对称群的阶为 #1。记其中转角最小的非恒等旋转为 #2，在 #4 作用下不变的染色方案数为 #3。"
            "方案不变当且仅当它在 #4 的每个轮换上同色。"
            + "计数时先为每种指定的颜色选出若干轮换和不动点，使位置总数恰合要求，再给其余部分染其他颜色。"
            * bool(self.quotas),
            *(f"|G| = {self.order}", "r", "f(g)", "g"),
        )
        terms, total = [], 0
        for kind in self.classes:
            formula, count = self.formula(kind), self.count(kind)
            # A slip that left a remainder in the average would give itself away.
            count = count and work.computed(count, mistake=count + self.order // gcd(self.order, kind.many))
            fixed = " = ".join([f"f({kind.name})", *[formula] * (not formula.isdecimal()), str(count)])
            if kind.length == 1:
                work.step("The identity fixes every colouring: #1.", "恒等变换保持所有方案不变：#1。", fixed)
            else:
                (en, zh), facts = self.described(kind), (kind.name, kind.many, kind.length, self.cycles(kind))
                work.step(en + ", so #6.", zh + "，故 #6。", *facts, kind.still, fixed)
            terms.append(times(kind.many, count) if kind.many > 1 and count else count)
            total += kind.many * count
        orbits = work.computed(total // self.order)
        average = tex(r"N = \frac{#1}{#2} = #3", plus(*terms), self.order, orbits)
        work.step("By Burnside's lemma, the number of orbits is #1.", "由伯恩赛德引理，轨道数为 #1。", average)
        return orbits

    def traps(self) -> dict[str, Answer]:
        colourings = self.count(_IDENTITY)
        return {
            "divides by the order of the group": Exact(colourings // self.order),
            "uses the wrong group": replace(self, reflections=not self.reflections).answer(),
            "does not average over the group": Exact(self.total),
            "ignores the symmetry": Exact(colourings),
        }

    def plain(self) -> Self:
        return replace(self, orbits=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, orbits=not self.orbits)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, colours=self.colours + (-1 if self.colours > max(2, len(self.quotas) + 1) else 1))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, reflections=not self.reflections)
