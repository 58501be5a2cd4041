import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from math import prod

import numpy as np
from mpmath import mp

from tests.families.audit import oracle
from tests.families.audit.latex import compiled, tokens
from tests.families.audit.numbers import same
from unrote.families.maths.probability.bayes_rule import BayesRule
from unrote.families.maths.probability.density_moments import DensityMoments
from unrote.families.maths.probability.indicator_expectation import IndicatorExpectation
from unrote.families.maths.probability.least_squares import LeastSquares
from unrote.families.maths.probability.maximum_likelihood import MaximumLikelihood
from unrote.families.maths.probability.stationary_distribution import StationaryDistribution


@oracle(BayesRule)
def bayes_rule(problem, page):
    """Lists the whole sample space."""
    priors, rates = ([Fraction(each) for each in re.findall(r"[\d.]+", page.stated[i])] for i in (1, 2))
    *observed, asked = map(int, page.stated[3:])
    if len(observed) == 1:
        observed.append(0 if "none of" in page.prompt else observed[0])
    trials, hits = observed or (1, not re.search("not ripe|misses|tails", page.prompt))
    space = {
        (cause, outcome): prior / 100 * prod(rate if hit else 1 - rate for hit in outcome)
        for cause, (prior, rate) in enumerate(zip(priors, rates, strict=True), start=1)
        for outcome in product((0, 1), repeat=trials)
    }
    assert sum(space.values()) == 1
    evidence = sum(p for (_, outcome), p in space.items() if sum(outcome) == hits)
    posteriors = {}
    for i in range(1, len(priors) + 1):
        prior = sum(p for (cause, _), p in space.items() if cause == i)
        joint = sum(p for (cause, outcome), p in space.items() if cause == i and sum(outcome) == hits)
        posteriors[i] = joint / evidence
        page.let(f"P(A_{i})", prior)
        page.let(rf"P(B \mid A_{i})", joint / prior)
        page.let(rf"P(A_{i} \mid B)", posteriors[i])
    page.let("P(B)", evidence)
    return posteriors[asked]


@oracle(DensityMoments)
def density_moments(problem, page):
    """Gaussian quadrature of the printed density, with the variance taken from its definition."""
    xs, masses = [], []
    for shape, low, high in re.findall(r"(-?c[^ ,a][^,]*),[ &\\]+(\S+) \\le x < (-?\d+)", page.stated[1]):
        for node, weight in zip(*np.polynomial.legendre.leggauss(4), strict=True):
            radius = (int(high) - int(low)) / 2
            xs.append(int(low) + radius * (1 + node))
            masses.append(radius * weight * float(page.value(shape, c=1, x=xs[-1])))
    assert min(masses) > 0
    linear = re.fullmatch(r"Y = (.*)|.*?\((.*)\)", page.stated[-1])
    linear = linear[1] or linear[2]
    for name in ("X", "X^{2}", linear):
        values = np.array([float(page.value(name, X=each)) for each in xs])
        mean = np.average(values, weights=masses)
        page.let(f"E({name})", round(mean, 13))
        page.let(rf"\operatorname{{Var}}({name})", np.average((values - mean) ** 2, weights=masses))
    page.let("c", 1 / sum(masses))
    return page.value((r"\operatorname{Var}" if re.search("Var|variance", page.prompt) else "E") + f"({linear})")


@oracle(StationaryDistribution)
def stationary_distribution(problem, page):
    """Runs the lazy chain for a very long time, from every state."""
    page.define("P")
    matrix = page.value("P").astype(float)
    assert np.allclose(matrix.sum(axis=1), 1) and min(*np.diag(matrix, 1), *np.diag(matrix, -1)) > 0
    limit = np.linalg.matrix_power((matrix + np.eye(len(matrix))) / 2, 4096)
    assert np.allclose(limit, limit[0])
    distribution = (limit[0] / limit[0].sum()).tolist()
    page.let(r"\pi", distribution)
    page.let(r"\pi_", lambda i: distribution[i - 1])
    return distribution


def arrangements(own, others, circle):
    """Over all placings of one kind among the rest: their number, its adjacent pairs, and its lone members."""
    n = own + others

    @cache
    def onwards(own, others, tail, head):
        if not own and not others:
            a, b, c, d = *tail, *(head if circle else (0, 0))
            return np.array([1, b & c, ((a, b, c) == (0, 1, 0)) + (circle and (b, c, d) == (0, 1, 0))])
        total, placed = np.zeros(3, dtype=int), n - own - others
        for new in [1] * (own > 0) + [0] * (others > 0):
            rest = onwards(own - new, others - 1 + new, (tail[1], new), (*head, new)[:2])
            alone = (*tail, new) == (0, 1, 0) and not (circle and placed == 1)
            total += rest + rest[0] * np.array([0, tail[1] & new, alone])
        return total

    return onwards(own, others, (0, 0), ()).tolist()


@oracle(IndicatorExpectation)
def indicator_expectation(problem, page):
    """Totals the score over all arrangements, by dynamic programming."""
    counts, circle = [int(each) for each in page.stated[1:-1]], "circle" in page.prompt
    n, tallies = sum(counts), [arrangements(own, sum(counts) - own, circle) for own in counts]
    alike, alone = (sum(Fraction(each[i], each[0]) for each in tallies) for i in (1, 2))
    expected = alone if "no neighbour" in page.prompt else alike if "same" in page.prompt else n - (not circle) - alike
    objects = [kind for kind, count in enumerate(counts) for _ in range(count)]
    widths = [2] if "pair" in page.prompt else [3] if circle else [2, 3]
    for letter, width in zip("pq", widths, strict=False):
        repeats = Counter(first in rest for first, *rest in permutations(objects, width))
        page.let(letter, Fraction(repeats["same" in page.prompt], repeats.total()))
    page.let("n", n)
    page.let("E(X)", expected)
    return int(page.stated[-1]) * expected


@oracle(MaximumLikelihood)
def maximum_likelihood(problem, page):
    """Searches the whole range for the greatest value of the printed likelihood."""
    cells, counts = page.stated[1].split(", "), [int(each) for each in page.stated[4].split(",")]
    limit = page.value(page.stated[2].rpartition("<")[2])
    assert sum(counts) == int(page.stated[3]) and page.holds(" + ".join(cells) + " = 1")
    assert min(page.value(page.stated[1], theta=limit * 0.999)) > 0
    formula = "".join(f"({cell})^{{{n}}}" for cell, n in zip(cells, counts, strict=True))
    likelihood = compiled(tokens(formula), {})
    page.let("L", formula, of=r"\theta")
    page.let(r"\ell", r"\ln(L(\theta))", of=r"\theta")

    def at(theta):
        return likelihood({r"\theta": mp.mpf(theta)})

    def stationary(theta):
        return abs(mp.diff(at, theta)) < 1e-20 * abs(at(theta))

    with mp.workdps(50):
        low, high = mp.mpf(0), mp.mpf(limit)
        for _ in range(48):
            middle = (low + high) / 2
            low, high = (middle, high) if at(middle + 1e-20) > at(middle) else (low, middle)
        assert all(at(low) >= at(limit * mp.mpf(k) / 20) * (1 - 1e-12) for k in range(1, 20))
    points = [limit * mp.mpf(k) / 7 for k in (2, 5)]

    def proportional(kernel):
        return same(*(mp.log(at(each) / page.value(kernel, theta=each)) + 1 for each in points))

    page.claim(r"L\(\\theta\) \\propto (.*)", proportional)
    page.claim(r"\\theta_\{2\} = (.*)", lambda root: stationary(page.value(root)) and not 0 < page.value(root) < limit)
    page.let(r"\theta_1", low)
    page.let(r"\hat{\theta}", low)
    # A likelihood is so small that any two would pass for equal, so its logarithm is compared.
    page.claim(r"L\(\\theta\) = (.*)", lambda printed: page.holds(rf"\ell(\theta) = \ln({printed})"))
    page.for_all(theta=points)
    return low


@oracle(LeastSquares)
def least_squares(problem, page):
    """NumPy's solver, which uses the singular values and no normal equations."""
    terms, points = page.stated[0].removeprefix("y = ").split(" + "), page.value(page.stated[1])
    design = np.array([[int(page.value(term, a=1, b=1, c=1, x=x)) for term in terms] for x in points[:, 0]])
    coefficients = np.linalg.lstsq(design, points[:, 1].astype(float))[0]
    for letter, value in zip("abc", coefficients, strict=False):
        page.let(letter, Fraction(value).limit_denominator(100_000))
    page.let("X", design)
    page.let("Y", points[:, 1])
    page.define("y")
    return "y"
