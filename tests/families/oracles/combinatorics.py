import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb, inf

import numpy as np
from mpmath import mp

from tests.families.audit import oracle
from unrote.families.maths.combinatorics.burnside import Burnside
from unrote.families.maths.combinatorics.generating_function import GeneratingFunction
from unrote.families.maths.combinatorics.inclusion_exclusion import InclusionExclusion
from unrote.families.maths.combinatorics.linear_recurrence import LinearRecurrence
from unrote.families.maths.combinatorics.shortest_path import ShortestPath
from unrote.families.maths.combinatorics.spanning_trees import SpanningTrees


def integers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


@oracle(InclusionExclusion)
def inclusion_exclusion(problem, page):
    """Tries every integer."""
    end, divisors = int(page.stated[0]) + ("not exceeding" in page.prompt), integers(page.stated[1])
    hits = Counter(sum(n % d == 0 for d in divisors) for n in range(1, end))
    count = hits[0] if "none of" in page.prompt else hits[1] if "exactly one" in page.prompt else end - 1 - hits[0]
    page.let("S_", lambda k: sum(comb(dividing, k) * many for dividing, many in hits.items()))
    page.let("N", count)
    page.for_all(m=range(2, 5))
    return count


@oracle(GeneratingFunction)
def generating_function(problem, page):
    """Chooses the variables one at a time, and keeps a tally of their sums."""
    worded = "balls" in page.prompt
    total, conditions = integers(page.stated[0])[-1], page.stated[2 if worded else 1].split(",")
    at_most = "at most" in page.prompt or r"\le" in page.stated[0]
    bounds = [[*integers(re.sub(r"x_\{\d\}", "", each)), inf][:2] for each in conditions]
    assert len(bounds) == (int(page.stated[1]) if worded else page.stated[0].count("x_"))
    sums = [0]
    for low, high in bounds:
        sums = [s + value for s in sums for value in range(low, min(high, total - s) + 1)]
    count = len(sums) if at_most else sums.count(total)
    factors = [*bounds, *[(0, inf)] * at_most]
    page.let("G", lambda t: mp.fprod((t**low - t ** (high + 1)) / (1 - t) for low, high in factors))
    page.let("t", 0.65)
    page.let("N", count)
    return count


@oracle(LinearRecurrence)
def linear_recurrence(problem, page):
    """Iterates the printed recurrence. The constants are those that fit the terms so found."""
    terms = [page.value(each.partition("=")[2]) for each in page.stated[0].split(",")]
    order, start = len(terms), integers(page.stated[2])[0]
    page.let("a_", lambda k: terms[k])
    for n in range(start, start + 9):
        terms.append(page.value(page.stated[1].partition("=")[2], n=n))
    roots = sorted(problem.roots) + [problem.base] * bool(problem.force)
    columns = [(root, roots[:i].count(root)) for i, root in enumerate(roots)]
    fitted = np.linalg.solve([[n**k * root**n for root, k in columns] for n in range(len(roots))], terms[: len(roots)])
    for name, value in zip("ABC"[:order] + "K", fitted, strict=False):
        page.let(name, Fraction(value).limit_denominator(10_000))
    page.define("b_")
    page.for_all(n=range(8))
    return page.holds(f"a_{{n}} = {page.gold}")


def cycle_lengths(permutation):
    lengths, unseen = [], set(permutation)
    while unseen:
        place, before = min(unseen), len(unseen)
        while place in unseen:
            unseen.remove(place)
            place = permutation[place]
        lengths.append(before - len(unseen))
    return lengths


@oracle(Burnside)
def burnside(problem, page):
    """Builds the group as permutations. Where the colourings are few enough, it also sorts them all into orbits."""
    shape, colours, quotas = integers(page.stated[0]), int(page.stated[1]), [*map(int, page.stated[2:])]
    places = np.arange(np.prod(shape)).reshape(shape)
    if len(shape) == 1:
        r, mirrors = np.roll(places, 1), [np.roll(places[::-1], 1), places[::-1]]
    elif shape[0] == shape[1]:
        r, mirrors = np.rot90(places), [places[::-1], places.T]
    else:
        r, mirrors = np.rot90(places, 2), [places[::-1], places[:, ::-1]]
    r, (s, t), group = r.ravel(), map(np.ravel, mirrors), [places.ravel()]
    while (following := group[-1][r]).tolist() != group[0].tolist():
        group.append(following)
    named = {"e": group[0], "r": r, "s": s, "t": t} | {f"r^{{{k}}}": g for k, g in enumerate(group)}
    group += [g[s] for g in group if "reflections" in page.prompt]

    def fixed(permutation):
        unmet = Counter({tuple(quotas): 1})
        for length in cycle_lengths(permutation.tolist()):
            before, unmet = unmet, Counter({left: ways * (colours - len(quotas)) for left, ways in unmet.items()})
            for left, ways in before.items():
                for i in (i for i, each in enumerate(left) if each >= length):
                    unmet[(*left[:i], left[i] - length, *left[i + 1 :])] += ways
        return unmet[(0,) * len(quotas)]

    orbits = Fraction(sum(map(fixed, group)), len(group))
    if colours**places.size <= 20_000:
        every = np.indices([colours] * places.size).reshape(places.size, -1).T
        for colour, quota in enumerate(quotas):
            every = every[(every == colour).sum(axis=1) == quota]
        assert orbits == len(set(np.min([every[:, g] @ colours ** group[0] for g in group], axis=0)))
    for name, permutation in named.items():
        page.let(f"f({name})", fixed(permutation))
    page.let("|G|", len(group))
    page.let("N", orbits)
    return orbits


@oracle(SpanningTrees)
def spanning_trees(problem, page):
    """Tries every set of edges of the right size."""
    names = page.stated[0].split(", ")
    if "pmatrix" in page.stated[1]:
        matrix = page.value(page.stated[1])
        edges = [(i, j) for i, j in combinations(range(len(names)), 2) for _ in range(matrix[i, j])]
    else:
        edges = [tuple(map(names.index, each)) for each in page.stated[1].split(", ")]

    def connects(chosen):
        component = list(range(len(names)))
        for i, j in chosen:
            component = [component[i] if each == component[j] else each for each in component]
        return len(set(component)) == 1

    count = sum(map(connects, combinations(edges, len(names) - 1)))
    incidence = np.array([[(v == i) - (v == j) for i, j in edges] for v in range(len(names))])
    page.let("L", incidence @ incidence.T)
    page.let(r"\tau", count)
    return count


@oracle(ShortestPath)
def shortest_path(problem, page):
    """Lists every path from A."""
    arcs = [(u, v, int(w)) for u, v, w in re.findall(r"([A-Z])(?: \\to )?([A-Z]): (\d+)", page.stated[0])]
    arcs += [(v, u, w) for u, v, w in arcs if "undirected" in page.prompt]
    paths = [("A", 0)]
    for path, length in paths:
        paths += [(path + v, length + w) for u, v, w in arcs if u == path[-1] and v not in path]
    distance = {path[-1]: length for path, length in sorted(paths, key=lambda each: -each[1])}
    order = sorted(distance, key=lambda v: (distance[v], v))
    for k, v in product(range(1, len(order)), order):
        lengths = (length for path, length in paths if path[-1] == v and set(path[:-1]) <= set(order[:k]))
        page.let(rf"\ell_{{{k}}}({v})", min(lengths, default=inf))
        page.let(f"d({v})", distance[v])
    return page.value(page.stated[-1])
