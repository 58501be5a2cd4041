import re
from fractions import Fraction
from functools import cache, reduce
from itertools import accumulate, pairwise, product
from math import gcd
from random import Random

import numpy as np
import sympy
from mpmath import mp

from tests.families.audit import oracle
from unrote.families.proofs.contradiction import Contradiction
from unrote.families.proofs.contrapositive import Contrapositive
from unrote.families.proofs.descent import Descent
from unrote.families.proofs.double_counting import DoubleCounting
from unrote.families.proofs.epsilon_delta import EpsilonDelta
from unrote.families.proofs.epsilon_n import EpsilonN
from unrote.families.proofs.homomorphism_check import HomomorphismCheck
from unrote.families.proofs.induction import Induction
from unrote.families.proofs.inequality import Inequality
from unrote.families.proofs.invariant import Invariant
from unrote.families.proofs.pigeonhole import Pigeonhole
from unrote.families.proofs.strong_induction import StrongInduction
from unrote.families.proofs.subgroup_check import SubgroupCheck


def integers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


def right_side(formula):
    return formula.partition(" = ")[2]


def holds_at(page, formula, **values):
    """Whether a chain of relations holds at one point, whatever the page's ranges."""
    sides = re.split(r" (=|<|>|\\le|\\ge) ", formula)
    with mp.workdps(50):
        gaps = [b - a for a, b in pairwise(page.value(side, **values) for side in sides[::2])]
    signs = {"=": {0}, "<": {1}, ">": {-1}, r"\le": {0, 1}, r"\ge": {0, -1}}
    return all((gap > 1e-30) - (gap < -1e-30) in signs[mark] for gap, mark in zip(gaps, sides[1::2], strict=True))


@oracle(Induction)
def induction(problem, page):
    """Adds the printed terms one at a time."""
    term = page.stated[1].partition(" + ")[2] if problem.recursive else page.stated[0].rpartition("^{n} ")[2]
    sums = [0, *accumulate(page.value(term, j=j) for j in range(1, 8))]
    page.let("S_", lambda n: sums[n])
    page.for_all(n=range(1, 6), k=range(1, 6))
    page.assume("n = 1", "n = k", r"n = k \+ 1")
    page.claim(r"(S_\{0\} = .*)", lambda sums: all(holds_at(page, each) for each in sums.split(r",\ ")))
    return page.holds(f"S_{{n}} = {page.gold}")


@oracle(StrongInduction)
def strong_induction(problem, page):
    """Plays the game, splitting at random."""
    page.define("f")
    rng, score = Random(0), right_side(page.stated[2])

    @cache
    def total(n):
        a = rng.randint(1, n - 1) if n > 1 else 0
        return a and page.value(score, a=a, b=n - a) + total(a) + total(n - a)

    page.let("T", lambda n: total(n))
    page.for_all(n=range(1, 7))
    page.let("a", 5)
    page.let("b", 8)
    page.assume("n = 1", r"n \\ge 2", r"a \+ b = n")
    return total(int(page.stated[3]))


@oracle(Contradiction)
def contradiction(problem, page):
    """Raises the lowest number that has room, again and again. The last row too small stands for the supposition."""
    size, top = integers(page.stated[0])[-1], page.stated[-1].count("x")
    total = int(mp.nint(page.value(page.stated[1]) * (size if "mean" in page.prompt else 1)))
    gap = int(page.stated[2]) if "differ" in page.prompt else 1
    history = [[1 + gap * place for place in range(size)]]
    while sum(row := history[-1]) < total:
        low = next(i for i in range(size) if i == size - 1 or row[i + 1] - row[i] > gap)
        history.append([each + (i == low) for i, each in enumerate(row)])
    best = sum(row[-top:])
    supposed = [each for each in history if sum(each[-top:]) < best][-1]
    page.let("x_", lambda j: supposed[j - 1])
    page.let("M", best)
    page.claim(r"x_[^=\\]* (?:=|\\ge) (\d+)", lambda value: int(value) == best)
    return best


@oracle(Contrapositive)
def contrapositive(problem, page):
    """The greatest common divisor of all the residues that satisfy the hypothesis."""
    parts = re.fullmatch(r"(\d+) \\mid (.*)|(.*) \\equiv 0 \\pmod\{(\d+)\}", page.stated[2])
    modulus, multiple = int(parts[1] or parts[4]), parts[2] or parts[3]
    factor, exponent = page.value(multiple, n=1), integers(multiple)[-1]
    candidates = sympy.divisors(modulus)  # Whether n satisfies it depends only on gcd(n, modulus).
    best = gcd(*(n for n in candidates if factor * n**exponent % modulus == 0))
    page.let("d", best)
    page.let("v_", lambda p, m: sympy.multiplicity(p, m))

    def case(formula, p):
        return all(
            holds_at(page, formula, n=n)
            for n in candidates
            if gcd(n, best) % int(p) ** sympy.multiplicity(int(p), best)
        )

    page.claim(r"(v_\{(\d+)\}\(\d*n\^.*)", case)
    page.claim(r"v_\{(\d+)\}\(n\) \S+ (\d+)", lambda p, most: sympy.multiplicity(int(p), best) == int(most) + 1)
    page.assume(r"\d+ \\nmid \d*n.*", r"n = \d+")
    return best


@oracle(EpsilonDelta)
def epsilon_delta(problem, page):
    """Walks out from the point on each side, and bisects where the error first reaches the tolerance."""
    page.define("f", "g")
    point, limit = (page.value(each) for each in re.search(r"to (.*)\} f\(x\) = (.*)", page.stated[1]).groups())
    tolerance, function = page.value(page.stated[4].partition(" < ")[2]), right_side(page.stated[0])
    assert page.holds(page.stated[1])

    def reach(side):
        def excess(t):
            return abs(page.value(function, x=point + side * t) - limit) - tolerance

        high = next((t for t in (mp.mpf(1.1) ** n / 101 for n in range(0, 80, 2)) if excess(t) >= 0), None)
        if high is None:
            return mp.inf
        return mp.findroot(excess, (high / 1.21 if high > 0.01 else 0, high), solver="anderson")

    with mp.workdps(50):
        best = min(reach(1), reach(-1))
        page.let("s", best)
        page.let("t", f"|x - ({point})|")
        page.for_all(x=[point + share * min(best, 0.5) for share in (-0.99, -0.4, 0.3, 0.99)])
    chosen = {}

    def choose(formula):
        chosen["delta"] = formula
        return True

    def works(formula):
        """Just inside the chosen δ, for a large ε and a small one."""
        deltas = {epsilon: page.value(chosen["delta"], varepsilon=epsilon) for epsilon in (100, 0.01)}
        return all(
            holds_at(page, formula, x=point + side * delta, varepsilon=epsilon)
            for epsilon, delta in deltas.items()
            for side in (-0.999, 0.999)
        )

    page.claim(r"\\delta = (.*)", choose)
    page.claim(r"(.* < \\varepsilon)", works)
    page.assume(r"0 < t < \\delta")
    return best


@oracle(EpsilonN)
def epsilon_n(problem, page):
    """Looks for the last term that is too far from the limit."""
    page.define("a_", "h")
    assert page.holds(page.stated[1])
    limit, precision = page.value(right_side(page.stated[1])), integers(page.stated[3])[-1]
    top, bottom = (
        np.polyfit(range(3), [page.value(each, n=n) for n in range(3)], 2).round().astype(int)
        for each in re.fullmatch(r"a_\{n\} = \\frac\{(.*)\}\{([^{}]*(?:\{2\}[^{}]*)?)\}", page.stated[0]).groups()
    )
    n = np.arange(1, 50_000)
    least = int(n[precision * abs(np.polyval(top - limit * bottom, n)) >= np.polyval(bottom, n)].max()) + 1
    page.let("N", least)
    page.define("r")
    page.for_all(n=(1, 2, 30), m=(0, 1, 7))
    chosen = {}

    def choose(bound):
        chosen["K"] = int(page.value(bound, varepsilon=0.01)) + 1
        return True

    page.claim("K > (.*)", choose)
    page.claim(r"(.* < \\varepsilon)", lambda chain: holds_at(page, chain, n=chosen["K"], varepsilon=0.01, **chosen))
    page.claim(r"n \\ge (\d+)", lambda first: int(first) in (1, least))
    page.claim(r"n = (\d+)", lambda last: int(last) == least - 1)
    page.assume(r"n \\ge K")
    return least


@oracle(Pigeonhole)
def pigeonhole(problem, page):
    """Takes each number in turn unless it completes the pattern, which is best on disjoint pairs and chains."""
    last = int(page.stated[2]) - 1 if "less than" in page.prompt else integers(page.stated[2])[-1]
    given, kept = int(page.stated[-1]), set()
    terms = int(page.stated[3]) if "progression" in page.prompt else 2
    for x in range(1, last + 1):
        others = {given - x} if "sum" in page.prompt else {x - given * back for back in range(1, terms)}
        kept |= set() if others <= kept else {x}
    page.let("k", len(kept) + 1)
    page.claim(
        r"(\d+) \\mid (\\lceil.*)",
        lambda terms, block: all((page.value(block, x=x) % int(terms) == 0) != (x in kept) for x in range(1, last + 1)),
    )
    return len(kept) + 1


@oracle(Invariant)
def invariant(problem, page):
    """Makes the moves, in two different orders."""
    numbers = integers(page.stated[0])
    ends = [reduce(lambda a, b: page.value(page.stated[3], a=a, b=b), each) for each in (numbers, numbers[::-1])]
    assert abs(ends[0] - ends[1]) < 1e-30
    page.let("y", ends[0])
    page.let("c", page.stated[3])
    page.define("w", "I")
    return ends[0]


@oracle(Descent)
def descent(problem, page):
    """Searches a box. Each equation of the descent must be the first, under the substitutions made so far."""
    left, letters = page.stated[0].removesuffix(" = 0"), re.findall("[xyz]", page.stated[1])
    box, zero = np.arange(-13, 14), dict.fromkeys(letters, 0)
    constant = page.value(left, **zero)
    sections = ([page.value(left, **zero | {letter: n}) - constant for n in range(4)] for letter in letters)
    apart = (np.polyval(np.polyfit(range(4), values, 3).round(), box) for values in sections)
    [found] = np.argwhere(reduce(np.add.outer, apart) + constant == 0) + box[0]
    solution, so_far = dict(zip(letters, map(int, found), strict=True)), {}
    point = {"X": 210, "Y": 420, "Z": 1050}
    at_point = page.value(left, **{letter: point[letter.upper()] + shift for letter, shift in solution.items()})

    def shifts(formula):
        so_far["divisor"] = 1
        return all(page.value(right_side(each), **solution) == 0 for each in formula.split(r",\ "))

    def substitutions(formula):
        for old, new in re.findall(r"([XYZ]) = \d+([uvw])", formula):
            point[new] = point[old] // so_far["prime"]
        so_far["divisor"] *= so_far["prime"]
        return set(integers(formula)) == {so_far["prime"]}

    def equation(side):
        so_far["equation"] = side
        return page.value(side, **point) * so_far["divisor"] == at_point

    def forces(side, prime):
        """It is the last equation modulo the prime, and has only the zero solution."""
        used, p = sorted(set(re.findall("[XYZ]", side))), int(prime)
        so_far["prime"], others = p, dict.fromkeys("XYZuvw", 1)
        cases = [dict(zip(used, each, strict=True)) for each in product(range(p), repeat=len(used))]
        follows = all(page.value(f"{so_far['equation']} - ({side})", **others | case) % p == 0 for case in cases[:3])
        return follows and all(page.value(side, **case) % p for case in cases[1:])

    page.claim(r"(X = x.*)", shifts)
    page.claim(r"([XYZ] = \d+[uvw].*)", substitutions)
    page.claim(r"([^=]*) = 0", equation)
    page.claim(r"(.*) \\equiv 0 \\pmod\{(\d+)\}", forces)
    page.claim(r"(.*\^.* = .*\).*)", lambda identity: holds_at(page, identity, x=101, y=1009, z=10007))
    page.either(**{letter: [value] for letter, value in solution.items()})
    return tuple(solution.values())


@oracle(DoubleCounting)
def double_counting(problem, page):
    """Adds the printed sum. The flags' places are enumerated."""
    page.define("S")
    flags, (red, blue) = problem.flags, map(int, re.findall(r"(\d+)\^\{(?:k|n-k)\}", page.stated[1]))

    @cache
    def ways(places, n):
        spots = ((set(each[: flags[0]]), set(each[flags[0] :])) for each in product(range(n), repeat=sum(flags)))
        fitting = (red ** len(r) * blue ** len(b) for r, b in spots if not r & b and len(r | b) == places)
        return sum(fitting) * (red + blue) ** (n - places)

    for places in range(1, 5):
        page.let(f"N_{places}", lambda n, places=places: ways(places, n), of="n")
    page.for_all(n=range(4, 7))
    return page.holds(f"S = {page.gold}")


@oracle(Inequality)
def inequality(problem, page):
    """The greatest generalised eigenvalue of the two printed forms."""
    parts = re.fullmatch(r"\\frac\{\((.*)\)\^\{2\}\}\{(.*)\} \\le C|\((.*)\)\^\{2\} \\le C\((.*)\)", page.stated[1])
    linear, quadratic, letters = parts[1] or parts[3], parts[2] or parts[4], page.stated[2].split(", ")

    def matrix(form):
        def at(vector):
            return page.value(form, **dict(zip(letters, map(int, vector), strict=True)))

        basis = np.eye(len(letters))
        return np.array([[(at(u + v) - at(u - v)) / 4 for u in basis] for v in basis])

    assert min(np.linalg.eigvalsh(matrix(quadratic))) > 0
    best = max(np.linalg.eigvals(np.linalg.solve(matrix(quadratic), matrix(f"({linear})^{{2}}"))).real)
    page.let("L", linear)
    page.let("Q", quadratic)
    page.let("C", float(best))

    def attained(point):
        at = dict(zip(letters, page.value(point), strict=True))
        return page.value(linear, **at) == page.value(quadratic, **at) == round(best)

    page.claim(r"\(x, y.*\) = (.*)", attained)
    return float(best)


@oracle(SubgroupCheck)
def subgroup_check(problem, page):
    """Lists the members, multiplies some of them, and counts the invertible matrices."""
    p = int(re.search(r"mathbb\{F\}_\{(\d+)", page.prompt)[1])
    subset = next(each for each in page.stated if each.startswith("H = "))
    k, two = integers(subset)[-2], "ab" in subset
    slope = int(found[1]) if (found := re.search(r"& (\d+)a", subset)) else 0
    pairs = [(a, b) for a, b in product(range(p), range(p) if two else [1]) if pow(a * b, k, p) == 1]
    members = {(a, slope * (a - b) % p, b) for a, b in pairs}
    for (a, b, c), (x, y, z) in product(sorted(members)[-3:], members):
        assert (a * x % p, (a * y + b * z) % p, c * z % p) in members
    products = np.bincount((np.outer(range(p), range(p)) % p).ravel())
    order = p**4 - int(products @ products) if two else (p - 1) * (p if slope else 1)
    page.let("|G|", order)
    page.let("|H|", len(members))
    page.let("[G : H]", order // len(members))
    page.claim(r"(\(ac.*) = 1", lambda identity: holds_at(page, identity, a=2, b=3, c=5, d=7))
    page.assume("a = (?:b = )?1", r"t\^\{\d+\} = 1", "ab = t")
    return Fraction(order, len(members))


@oracle(HomomorphismCheck)
def homomorphism_check(problem, page):
    """Evaluates the printed map on every element."""
    *orders, modulus = integers(page.stated[3])
    letters, form = "xyz"[: len(orders)], right_side(page.stated[2])
    slopes = [page.value(form, **dict.fromkeys(letters, 0) | {letter: 1}) for letter in letters]
    assert all(slope * order % modulus == 0 for slope, order in zip(slopes, orders, strict=True))
    values = (
        reduce(np.add.outer, (slope * np.arange(order) for slope, order in zip(slopes, orders, strict=True))) % modulus
    )
    page.let(r"\varphi", form, of=" ".join(letters))
    page.let(r"|\operatorname{im} \varphi|", len(np.unique(values)))
    page.let(r"|\ker \varphi|", kernel := int(np.sum(values == 0)))
    return kernel
