import re
from collections import Counter
from functools import cache
from itertools import combinations
from math import factorial, gcd, lcm

import numpy as np
import sympy
from mpmath import mp
from sympy.combinatorics import Permutation
from sympy.matrices.normalforms import invariant_factors

from tests.families.audit import oracle
from unrote.families.maths.abstract_algebra.conjugacy_class import ConjugacyClass
from unrote.families.maths.abstract_algebra.elements_of_order import ElementsOfOrder
from unrote.families.maths.abstract_algebra.finite_field_inverse import FiniteFieldInverse
from unrote.families.maths.abstract_algebra.minimal_polynomial import MinimalPolynomial
from unrote.families.maths.abstract_algebra.smith_form import SmithForm
from unrote.families.maths.abstract_algebra.symmetric_polynomials import SymmetricPolynomials


def integers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


def commuting_with(images):
    """Counts the maps g with g(s(i)) = s(g(i)), by trying each image for one point and following the consequences."""

    @cache
    def count(points, targets):
        if not points:
            return 1
        total = 0
        for target in targets:
            g, point = {}, min(points)
            while point not in g:
                g[point], point, target = target, images[point], images[target]
            if g[point] == target and len(set(g.values())) == len(g):
                total += count(points - set(g), targets - set(g.values()))
        return total

    return count(frozenset(images), frozenset(images))


@oracle(ConjugacyClass)
def conjugacy_class(problem, page):
    """SymPy multiplies the printed permutations, and the centraliser is counted by search."""
    [n] = integers(page.stated[0])

    def read(text):
        if "array" in text:
            return Permutation([each - 1 for each in integers(text)[n:]])
        return Permutation([[each - 1 for each in integers(cycle)] for cycle in text.split(")(")], size=n)

    def named(name):
        # SymPy composes from left to right.
        product = given[r"\tau"] * given[r"\sigma"] if "tau" in name else given[r"\sigma"]
        return product ** (integers(name) or [1])[0]

    given = {each.split(" = ")[0]: read(each.split(" = ")[1]) for each in page.stated if " = " in each}
    element = named(next(each for each in page.stated if "sigma" in each and "=" not in each))
    order = commuting_with(element.array_form)
    page.claim(r"(\(?\\sigma[^=]*) = (.*)", lambda name, text: named(name) == read(text))
    page.let("m_", lambda k: element.cycle_structure.get(k, 0))
    page.let("|C|", order)
    return order if "commute" in page.prompt else factorial(n) // order


def orders_in_product(cyclic):
    orders = Counter([1])
    for size in cyclic:
        here, before, orders = Counter(size // gcd(size, k) for k in range(size)), orders, Counter()
        for a, many in before.items():
            for b, more in here.items():
                orders[lcm(a, b)] += many * more
    return orders


@oracle(ElementsOfOrder)
def elements_of_order(problem, page):
    """Tallies the order of every element. Units are raised to powers, with no appeal to their structure."""
    order = int(page.stated[-1])
    if "units" in page.prompt:
        n = integers(page.stated[1])[0]
        assert page.holds(page.stated[1])
        units = powers = np.flatnonzero(np.gcd(np.arange(n), n) == 1)
        orders = Counter()
        for k in range(1, order + 1):
            done = powers == 1
            orders[k], units = int(done.sum()), units[~done]
            powers = powers[~done] * units % n
        sizes = [int(sympy.totient(p**a)) for p, a in sorted(sympy.factorint(n).items())]
        page.claim(r"G \\cong (.*)", lambda text: integers(text) == sizes)
    else:
        orders = orders_in_product(integers(page.stated[0]))
    page.let("N", lambda k: sum(count for each, count in orders.items() if k % each == 0))
    page.let(r"\varphi", lambda k: sympy.totient(k))
    return orders[order] // (int(sympy.totient(order)) if "subgroups" in page.prompt else 1)


@oracle(SmithForm)
def smith_form(problem, page):
    """SymPy's invariant factors. The printed row operations are carried out again."""

    def invariants(text):
        return [abs(int(d)) for d in invariant_factors(sympy.Matrix(page.value(text).tolist()), domain=sympy.ZZ)]

    def is_block(name, text):
        page.let(name, text)
        return invariants(text) == factors["ABC".index(name) :]

    def is_reduction(name, moves, result):
        rows = page.value(name).copy()
        for target, sign, multiple, source in re.findall(r"r_\{(\d)\} ([-+]) (\d*)r_\{(\d)\}", moves):
            rows[int(target) - 1] += int(sign + (multiple or "1")) * rows[int(source) - 1]
        return (rows == page.value(result)).all()

    page.define("A")
    factors = invariants("A")
    page.let("d_", lambda k: factors[k - 1])
    page.claim(r"([BC]) = (.*)", is_block)
    page.claim(r"(\w) \\xrightarrow\{(.*?)\} (\\begin.*)", is_reduction)
    return factors


@oracle(FiniteFieldInverse)
def finite_field_inverse(problem, page):
    """The gold must be reduced, and its product with g must be 1 in SymPy's ring of polynomials."""
    [p] = integers(page.stated[1])
    ring, x = sympy.ring("x", sympy.GF(p))
    page.let("x", x)
    page.define("f", "g")
    f, g, inverse = (ring(page.value(each)) for each in ("f", "g", page.gold))
    assert f.is_irreducible

    def congruent(chain):
        return len({str(ring(page.value(side)) % f) for side in chain.split(r"\equiv")}) == 1

    page.claim(r"(.*) \\pmod\{f\}", congruent)
    reduced = "-" not in page.gold and max(integers(re.sub(r"\^\{\d\}", "", page.gold)), default=1) < p
    return reduced and inverse.degree() < f.degree() and g * inverse % f == 1


@oracle(MinimalPolynomial)
def minimal_polynomial(problem, page):
    """The shortest integer relation among the powers of the printed number, by PSLQ."""
    page.define(r"\alpha", r"\beta", r"\theta")
    with mp.workdps(50):
        found = mp.findpoly(page.value(r"\alpha"), 4, maxcoeff=10**6, tol=mp.mpf(10) ** -38, maxsteps=10**4)
    f = sympy.Poly(found, sympy.Symbol("x")).monic()
    assert f.is_irreducible
    page.let("f", f.as_expr(), of="x")
    return "f(x)"


@oracle(SymmetricPolynomials)
def symmetric_polynomials(problem, page):
    """Traces of the powers of the companion matrix, and sums of its principal minors."""
    _, x = sympy.ring("x", sympy.ZZ)
    _, *lower = map(int, page.value(page.stated[1].rpartition("= ")[2], x=x).to_dense())
    companion = np.eye(len(lower), k=-1, dtype=int)
    companion[0] = [-each for each in lower]

    def principal_minors(k):
        chosen = combinations(range(len(lower)), k)
        return round(sum(np.linalg.det(companion[np.ix_(each, each)]) for each in chosen))

    page.let("p_", lambda k: np.trace(np.linalg.matrix_power(companion, k)))
    page.let("e_", principal_minors)
    return page.value(f"p_{{{integers(page.stated[-1])[-1]}}}")
