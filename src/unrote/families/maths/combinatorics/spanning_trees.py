"""Kirchhoff's matrix-tree theorem."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise
from math import comb, prod
from random import Random
from typing import Self

from unrote.algebra import Matrix, plus, say, tex, times
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.notation import equations

_NAMES = "ABCDEF"


def unit_in(matrix: Matrix) -> tuple[int, int] | None:
    """The place of an entry 1 or -1 whose column has something to clear, but as little as may be."""
    columns = matrix.transposed().rows
    places = [(i, j) for j, column in enumerate(columns) for i, entry in enumerate(column) if abs(entry) == 1]
    worthwhile = [(i, j) for i, j in places if columns[j].count(0) < len(columns) - 1]
    return max(worthwhile, key=lambda place: columns[place[1]].count(0), default=None)


def eliminated(matrix: Matrix, i: int, j: int) -> Matrix:
    """The minor that is left when the unit at that place has cleared its column."""
    pivot = matrix.rows[i]
    rows = ([a - row[j] * pivot[j] * b for a, b in zip(row, pivot, strict=True)] for row in matrix.rows)
    return Matrix(rows).minor(i, j)


@dataclass(frozen=True)
class SpanningTrees(WorkedFamily):
    """The number of spanning trees of a multigraph, as a cofactor of its Laplacian."""

    size: int
    edges: tuple[tuple[int, int], ...]
    as_matrix: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        size = level + 3
        # A cycle through all the vertices keeps the graph connected, and free of bridges.
        cycle = rng.sample(range(size), size)
        edges = [(min(pair), max(pair)) for pair in pairwise([*cycle, cycle[0]])]
        edges += rng.sample(list(combinations(range(size), 2)) * (3 if level == 1 else 1), rng.randint(3, 6))
        return cls(size, tuple(sorted(edges)))

    @cached_property
    def adjacency(self) -> Matrix:
        """Without loops."""
        vertices = range(self.size)
        return Matrix((self.edges.count((min(i, j), max(i, j))) * (i != j) for j in vertices) for i in vertices)

    @cached_property
    def degrees(self) -> tuple[int, ...]:
        return tuple(map(sum, self.adjacency.rows))

    @cached_property
    def laplacian(self) -> Matrix:
        return Matrix.diagonal(self.degrees) - self.adjacency

    @property
    def root(self) -> int:
        """Deleting the busiest vertex leaves the most zeros."""
        return self.degrees.index(max(self.degrees))

    def prompt(self, lang: Lang) -> str:
        vertices = list(_NAMES[: self.size])
        if self.as_matrix:
            en = "A multigraph on the vertices #1 has adjacency matrix #2, whose entries count the edges between them."
            zh, edges = "设多重图的顶点依次为 #1，邻接矩阵为 #2，其元素是相应两顶点间的边数。", str(self.adjacency)
        else:
            en = "A multigraph has vertices #1 and edges #2, where a repeated pair denotes parallel edges."
            zh = "设多重图的顶点为 #1，边为 #2（重复列出的是平行边）。"
            edges = ", ".join(_NAMES[i] + _NAMES[j] for i, j in self.edges)
        en += " How many spanning trees does it have? Trees with different sets of edges count as different."
        return say(lang, en, zh + "求它的生成树的棵数（边集不同即视为不同）。", vertices, edges)

    def answer(self) -> Answer:
        return Exact(self.laplacian.minor(self.root, self.root).det())

    def solve(self, work: Working) -> int:
        if any(i == j for i, j in self.edges):
            work.step("A loop lies in no tree, so we delete it.", "自环不属于任何生成树，故先将其删去。")
        work.step(
            "The Laplacian, which is the diagonal matrix of degrees less the adjacency matrix, is #1.",
            "用度数对角矩阵减去邻接矩阵，得拉普拉斯矩阵 #1。",
            tex("L = #1", self.laplacian),
        )
        matrix, sign = self.laplacian.minor(self.root, self.root), 1
        work.step(
            "By the matrix-tree theorem, the number #1 of spanning trees is any cofactor of #2. "
            "Deleting the row and column of #3 gives #4.",
            "由矩阵树定理，生成树的棵数 #1 等于 #2 的任一代数余子式。删去 #3 所在的行和列，得 #4。",
            *(r"\tau", "L", _NAMES[self.root], r"\tau = " + matrix.written("vmatrix")),
        )
        while len(matrix.rows) > 3 and (place := unit_in(matrix)):
            i, j = place
            sign *= (-1) ** (i + j) * matrix[place]
            matrix = eliminated(matrix, i, j)
            work.step(
                "Use row #1 to clear the rest of column #2, and expand along that column: #3.",
                "用第 #1 行消去第 #2 列的其余元素，再按该列展开：#3。",
                *(i + 1, j + 1, r"\tau = " + "-" * (sign < 0) + matrix.written("vmatrix")),
            )
        entries = [(j, entry) for j, entry in enumerate(matrix.rows[0]) if entry]
        minors = [work.computed(matrix.minor(0, j).det()) for j, _ in entries]
        shown = (matrix.minor(0, j).written("vmatrix") for j, _ in entries)
        work.step(
            "For the non-zero entries of the first row, the minors are #1.",
            "第一行各非零元素的余子式为 #1。",
            equations(shown, minors),
        )
        terms = [(sign * (-1) ** j * entry, minor) for (j, entry), minor in zip(entries, minors, strict=True)]
        count: int = work.computed(sum(a * b for a, b in terms))
        if count <= 0:
            raise ArithmeticError("a connected graph has a spanning tree")
        expansion = tex(r"\tau = #1 = #2", plus(*(times(*each) for each in terms)), count)
        work.step("Expanding along that row, #1.", "按第一行展开，得 #1。", expansion)
        return count

    def traps(self) -> dict[str, Answer]:
        simple = replace(self, edges=tuple(sorted(set(self.edges))))
        signless = Matrix.diagonal(self.degrees) + self.adjacency
        return {
            "counts parallel edges once": simple.answer(),
            "adds the adjacency matrix": Exact(signless.minor(self.root, self.root).det()),
            "multiplies the diagonal entries": Exact(prod(self.degrees) // max(self.degrees)),
            "counts every choice of enough edges": Exact(comb(len(self.edges), self.size - 1)),
        }

    def plain(self) -> Self:
        return replace(self, as_matrix=False) if self.as_matrix else self

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, edges=tuple((i, j) for i, j in self.edges if i != j), as_matrix=not self.as_matrix)

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        vertex = rng.randrange(self.size)
        return replace(self, edges=tuple(sorted([*self.edges, (vertex, vertex)])), as_matrix=False)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, edges=tuple(sorted([*self.edges, rng.choice(self.edges)])))
