"""Dijkstra's algorithm."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Self

from unrote.algebra import say, tex
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working

_NAMES = "ABCDEFG"

Edge = tuple[str, str, int]


@dataclass(frozen=True)
class ShortestPath(WorkedFamily):
    """The distances from one vertex of a weighted graph, by Dijkstra's algorithm."""

    size: int
    edges: tuple[Edge, ...]
    directed: bool

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        size, directed = level + 4, level == 3
        while True:
            # The distances come first. One edge into each vertex attains its distance, and the others are too long.
            order = ["A", *rng.sample(_NAMES[1:size], size - 1)]
            distances = [0, *sorted(rng.sample(range(1, 3 * size + 1), size - 1))]
            tree = [(rng.randrange(max(j - 2, 0), j), j) for j in range(1, size)]
            spare = rng.sample([pair for pair in combinations(range(size), 2) if pair not in tree], 2 * level + 1)
            edges = [(order[i], order[j], distances[j] - distances[i]) for i, j in tree]
            for i, j in spare:
                if directed and rng.random() < 0.3:
                    edges.append((order[j], order[i], rng.randint(1, 5)))
                else:
                    edges.append((order[i], order[j], distances[j] - distances[i] + rng.randint(1, 4)))
            problem = cls(size, tuple(sorted(edges)), directed)
            if problem.search(keep=lambda old, new: old) != problem.distances:
                return problem

    @cached_property
    def neighbours(self) -> dict[str, list[tuple[str, int]]]:
        arcs = sorted([*self.edges, *((v, u, w) for u, v, w in self.edges if not self.directed)])
        return {name: [(v, w) for u, v, w in arcs if u == name] for name in _NAMES[: self.size]}

    def search(self, keep: Callable[[int, int], int] = min, *, add: bool = True) -> tuple[int, ...]:
        """Dijkstra's algorithm, or with other arguments a mistaken version of it."""
        labels, settled = {"A": 0}, dict[str, int]()
        while labels:
            u = min(labels, key=labels.__getitem__)
            settled[u] = labels.pop(u)
            for v, w in self.neighbours[u]:
                if v not in settled:
                    new = settled[u] * add + w
                    labels[v] = keep(labels.get(v, new), new)
        return tuple(settled[v] for v in _NAMES[1 : self.size])

    @cached_property
    def distances(self) -> tuple[int, ...]:
        return self.search()

    @property
    def asked(self) -> str:
        return "(" + ", ".join(f"d({v})" for v in _NAMES[1 : self.size]) + ")"

    def prompt(self, lang: Lang) -> str:
        if self.directed:
            edges = [rf"{u} \to {v}: {w}" for u, v, w in self.edges]
            en, zh = "A directed graph has these arcs, with their lengths: #1.", "设有向图的各条弧及其长度为 #1。"
        else:
            edges = sorted(f"{min(u, v)}{max(u, v)}: {w}" for u, v, w in self.edges)
            en, zh = "An undirected graph has these edges, with their lengths: #1.", "设无向图的各条边及其长度为 #1。"
        en += " Let #2 be the length of a shortest path from #3 to #4. Find #5."
        zh += "记从 #3 到 #4 的最短路径的长度为 #2，求 #5。"
        return say(lang, en, zh, ",\\ ".join(edges), "d(v)", "A", "v", self.asked)

    def answer(self) -> Answer:
        return Exact(self.distances)

    def solve(self, work: Working) -> tuple[int, ...]:
        work.step(
            "The lengths are positive, so Dijkstra's algorithm applies. The label #1 is the least length of a "
            "path to #2 that passes only through the first #3 vertices settled. "
            "The least label of an unsettled vertex is final.",
            "各边长度均为正，可用迪杰斯特拉算法。"
            "以标号 #1 表示从起点到 #2、中途只经过前 #3 个已确定顶点的路径的最小长度。"
            "未确定的顶点中，标号最小者的标号即为其距离。",
            *(r"\ell_{k}(v)", "v", "k"),
        )
        labels, settled = {"A": 0}, dict[str, int]()
        while labels:
            u = min(sorted(labels), key=labels.__getitem__)
            settled[u] = labels.pop(u)
            updates = []
            for v, w in self.neighbours[u]:
                if v not in settled:
                    old, new = labels.get(v), settled[u] + w
                    labels[v] = work.computed(min(old or new, new), mistake=old)
                    sums = [rf"\min({old}, {settled[u]} + {w})" if old else f"{settled[u]} + {w}"] * (u != "A")
                    updates.append(" = ".join([rf"\ell_{{{len(settled)}}}({v})", *sums, str(labels[v])]))
            en, zh = (
                ("First settle the source: #1.", "首先确定起点，#1。")
                if u == "A"
                else ("The least label gives #1.", "取最小标号，得 #1。")
            )
            if updates:
                en, zh = en + " Update the labels from there: #2.", zh + "由此更新标号：#2。"
            work.step(en, zh, tex("d(#1) = #2", u, settled[u]), ",\\ ".join(updates))
        distances = tuple(settled[v] for v in _NAMES[1 : self.size])
        work.step("Hence #1.", "故 #1。", tex("#1 = #2", self.asked, distances))
        return distances

    def traps(self) -> dict[str, Answer]:
        return {
            "never improves a label": Exact(self.search(keep=lambda old, new: old)),
            "always overwrites a label": Exact(self.search(keep=lambda old, new: new)),
            "labels by the last edge alone, as in Prim's algorithm": Exact(self.search(add=False)),
            "ignores the directions": replace(self, directed=False).answer(),
        }

    def lengthened(self, edge: Edge, extra: int) -> Self:
        return replace(self, edges=tuple((u, v, w + extra * ((u, v, w) == edge)) for u, v, w in self.edges))

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        distance = dict(zip(_NAMES, (0, *self.distances), strict=False))
        unused = [(u, v, w) for u, v, w in self.edges if abs(distance[v] - distance[u]) != w]
        return self.lengthened(rng.choice(unused), rng.randint(1, 4)) if unused else self

    @transforms(lambda distances: tuple(2 * each for each in distances))
    def scaled(self, rng: Random) -> Self:
        return replace(self, edges=tuple((u, v, 2 * w) for u, v, w in self.edges))

    @changes
    def one_number(self, rng: Random) -> Self:
        return self.lengthened(rng.choice(self.edges), rng.randint(1, 4))
