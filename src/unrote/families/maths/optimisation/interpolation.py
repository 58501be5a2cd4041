"""Polynomial interpolation by divided differences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, diff, expand, group, plus, polynomial, ratio, say, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

x = symbol("x")

_ORDERS = {1: ("first", "一"), 2: ("second", "二"), 3: ("third", "三"), 4: ("fourth", "四")}


@dataclass(frozen=True)
class Interpolation(WorkedFamily):
    """The polynomial with given values, and at the top level given slopes too, from Newton's divided differences."""

    unknown = "last"

    nodes: tuple[int, ...]
    """In increasing order. Where one is repeated, its second datum is the slope."""
    earlier: tuple[Scalar, ...]
    last: Scalar

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        nodes = rng.sample(range(-2, 3) if level == 3 else range(-3, 5), 4 if level == 2 else 3)
        nodes += nodes[:2] if level == 3 else []
        coefficients = [*(nonzero(rng, 6) for _ in nodes[1:]), nonzero(rng, 5 - level)]
        return cls.through(polynomial(coefficients, x), sorted(nodes))

    @classmethod
    def through(cls, function: Expr, nodes: Sequence[int]) -> Self:
        *earlier, last = (subs(diff(function, x, nodes[:i].count(node)), {x: node}) for i, node in enumerate(nodes))
        return cls(tuple(nodes), tuple(earlier), last)

    @property
    def data(self) -> list[Scalar]:
        return [*self.earlier, self.last]

    @property
    def values(self) -> list[Scalar]:
        return [self.data[self.nodes.index(node)] for node in self.nodes]

    def differences(self, column: list[Scalar]) -> list[Scalar]:
        """The next column of the table."""
        order = len(self.nodes) - len(column) + 1
        gaps = enumerate(high - low for low, high in zip(self.nodes, self.nodes[order:], strict=False))
        return [ratio(column[i + 1] - column[i], gap) if gap else self.data[i + 1] for i, gap in gaps]

    def table(self) -> list[list[Scalar]]:
        columns = [self.values]
        while len(columns[-1]) > 1:
            columns.append(self.differences(columns[-1]))
        return columns

    def newton(self, coefficients: Sequence[Scalar]) -> list[Expr]:
        """The terms of Newton's form."""
        return [prod((group(x - a) for a in self.nodes[:k]), start=group(c)) for k, c in enumerate(coefficients)]

    def interpolant(self, coefficients: Sequence[Scalar]) -> Expr:
        return expand(Expr.total(self.newton(coefficients)))

    def prompt(self, lang: Lang) -> str:
        names = ("p'" if node in self.nodes[:i] else "p" for i, node in enumerate(self.nodes))
        conditions = (tex("#1(#2) = #3", *each) for each in zip(names, self.nodes, self.data, strict=True))
        return say(
            lang,
            "Find the polynomial #1 of degree at most #2 such that #3.",
            "求次数不超过 #2 的多项式 #1，使得 #3。",
            *("p(x)", len(self.nodes) - 1, ",\\ ".join(conditions)),
        )

    def answer(self) -> Answer:
        return Exact(self.interpolant([column[0] for column in self.table()]))

    def solve(self, work: Working) -> Expr:
        if len(set(self.nodes)) < len(self.nodes):
            work.step(
                "Count each node with a given slope twice, so that the nodes are #1. At a repeated node, the first "
                "divided difference is the slope.",
                "将给定导数值的节点视为二重节点，则节点依次为 #1。重节点处的一阶差商等于该点的导数值。",
                list(self.nodes),
            )
        column = self.values
        leading = [column[0]]
        for order in range(1, len(self.nodes)):
            before, column = column, work.computed(self.differences(column))
            leading.append(column[0])
            entries = [self.entry(self.nodes[i : i + order + 1], before[i : i + 2], c) for i, c in enumerate(column)]
            en, zh = _ORDERS[order]
            noun = "differences are" if len(column) > 1 else "difference is"
            work.step(f"The {en} divided {noun} #1.", f"{zh}阶差商为 #1。", ",\\ ".join(entries))
        terms, result = self.newton(leading), self.interpolant(leading)
        work.step(
            "The interpolating polynomial is unique, and Newton's formula gives #1.",
            "插值多项式存在且唯一，由牛顿插值公式，#1。",
            tex("p(x) = #1", plus(*terms)),
        )
        work.step("Multiplying out gives #1.", "展开得 #1。", tex("p(x) = #1", result))
        return result

    def entry(self, nodes: tuple[int, ...], pair: list[Scalar], value: Scalar) -> str:
        if nodes[0] == nodes[-1]:
            return tex("p[#1] = p'(#2) = #3", list(nodes), nodes[0], value)
        return tex(r"p[#1] = \frac{#3 - #2}{#5 - #4} = #6", list(nodes), *pair, nodes[0], nodes[-1], value)

    def traps(self) -> dict[str, Answer]:
        table = self.table()
        leading = [column[0] for column in table]
        return {
            "takes the differences for the coefficients of powers": Exact(polynomial(leading, x)),
            "reads the wrong edge of the table": Exact(self.interpolant([column[-1] for column in table])),
            "leaves out the last condition": Exact(self.interpolant(leading[:-1])),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        """One node gives way to another point of the same polynomial."""
        old = rng.choice(self.nodes)
        new = rng.choice([node for node in (0, 1, -1, 2, -2, 3, -3) if node not in self.nodes][:2])
        function = self.interpolant([column[0] for column in self.table()])
        return self.through(function, sorted(new if node == old else node for node in self.nodes))

    @changes
    def one_number(self, rng: Random) -> Self:
        # A multiple of this keeps the coefficients whole.
        unit = prod(self.nodes[-1] - node for node in self.nodes if node != self.nodes[-1])
        return replace(self, last=self.last + nonzero(rng, 2) * unit)
