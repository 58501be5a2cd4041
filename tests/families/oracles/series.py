import re
from fractions import Fraction
from functools import cache
from itertools import pairwise

import numpy as np
from mpmath import mp

from tests.families.audit import oracle
from tests.families.audit.latex import compiled, tokens
from tests.families.audit.numbers import native
from unrote.families.maths.series.convergence_interval import ConvergenceInterval
from unrote.families.maths.series.fourier_coefficient import FourierCoefficient
from unrote.families.maths.series.power_series_sum import PowerSeriesSum
from unrote.families.maths.series.recursive_limit import RecursiveLimit
from unrote.families.maths.series.telescoping_series import TelescopingSeries
from unrote.families.maths.series.total_variation import TotalVariation


def function_of(formula, letters):
    """The right side of a printed formula, read once so that it can be evaluated many times."""
    body = compiled(tokens(formula.rpartition(" = ")[2]), {})
    return lambda *values: body(dict(zip(letters, values, strict=True)))


@oracle(TelescopingSeries)
def telescoping_series(problem, page):
    """Richardson extrapolation of the partial sums."""
    letter, start, printed = re.fullmatch(r"\\sum_\{(\w)=(\d+)\}\^\{\\infty\} (.*)", page.stated[0]).groups()
    term = function_of(printed, letter)
    page.let("a_", lambda n: term(n))
    page.define("b_")
    page.for_all(**{letter: (int(start), 7)}, N=[8])
    with mp.workdps(60):
        return mp.richardson(list(np.cumsum([term(n) for n in range(int(start), 100)])))[0]


@oracle(ConvergenceInterval)
def convergence_interval(problem, page):
    """Fits a polynomial to the ratio of two distant terms, and watches how fast the terms fall where its size is 1."""
    term, far = function_of(page.stated[0].partition("} ")[2], "nx"), 10**20

    def converges(end):
        if term(1, end) * term(2, end) < 0:
            return abs(term(far, end)) < 1e-9
        early, late = (abs(term(n, end)) * n * mp.log(n) ** 1.5 for n in (10**10, far))
        return late < early

    with mp.workdps(60):
        points = [-2.37, -0.71, 1.13, 2.91]
        ratio = np.poly1d(
            np.polyfit(points, [float(term(far + 1, mp.mpf(x)) / term(far, mp.mpf(x))) for x in points], 3)
        )
        roots = [root.real for side in (1, -1) for root in (ratio - side).r if abs(root) < 99 and not root.imag]
        low, high = (native(Fraction(root).limit_denominator(20)) for root in sorted(roots))
        brackets = "(["[converges(low)] + ")]"[converges(high)]

    def is_interval(left, ends, right):
        return left + right == brackets and page.holds(f"({ends}) = (x_1, x_2)")

    page.let("u_", lambda n, x: term(n, x))
    page.let("x_1", low)
    page.let("x_2", high)
    page.define("c_")
    page.for_all(n=(1, 2), M=[3], x=[0.37])
    page.claim(r"(\|.*\|) [<>] (\d+)", lambda size, bound: page.holds(f"{page.value(size, x=high)} = {bound}"))
    page.claim(r"x \\ne (.*)", lambda centre: page.holds(rf"\frac{{x_1 + x_2}}{{2}} = {centre}"))
    page.claim(pattern := r"(?:\\left)?([(\[])([^=]*?, [^=]*?)(?:\\right)?([)\]])", is_interval)
    return is_interval(*re.fullmatch(pattern, page.gold).groups())


@oracle(PowerSeriesSum)
def power_series_sum(problem, page):
    """Adds up the printed terms. The named sums are polylogarithms."""
    page.let("f", lambda x: 1 + mp.polylog(0, x))
    page.let("g", lambda x: mp.polylog(-1, x))
    page.let("h", lambda x: mp.polylog(-2, x))
    page.let("p", lambda x: mp.polylog(1, x) / x)
    page.for_all(x=[0.25])
    page.let("S", total := page.value(page.stated[1]))
    return total


@oracle(FourierCoefficient)
def fourier_coefficient(problem, page):
    """Gaussian quadrature on each half."""
    name = page.stated[6]
    wave, index = np.sin if name[0] == "b" else np.cos, int(name[3:-1])
    nodes, weights = _gauss()
    halves = []
    for place, (rule, centre) in enumerate(((page.stated[2], -np.pi / 2), (page.stated[4], np.pi / 2)), 1):
        piece, points = function_of(rule, "x"), centre + nodes * np.pi / 2
        integral = weights @ ([float(piece(float(x))) for x in points] * wave(index * points)) * np.pi / 2
        halves.append(float(mp.chop(integral, 1e-12)))
        page.let(f"I_{place}", halves[-1])
    total = float(mp.chop(sum(halves), 1e-12))
    page.let(name, total / np.pi)
    page.let(rf"\int_{{-\pi}}^{{\pi}} f(x)\{wave.__name__}({index}x) \,dx", total)
    page.let("I_{1} + I_{2}", total)
    return total / np.pi


@cache
def _gauss():
    return np.polynomial.legendre.leggauss(32)


@oracle(RecursiveLimit)
def recursive_limit(problem, page):
    """Runs the printed recursion, and speeds up its last stretch by the secant method."""
    following = function_of(page.stated[1].replace("a_{n}", "t"), "t")
    with mp.workdps(50):
        terms = [mp.mpf(function_of(page.stated[0], "")())]
        for _ in range(150):
            terms.append(following(terms[-1]))
        limit = mp.findroot(lambda t: following(t) - t, terms[-1])
    assert abs(limit - terms[-1]) < 0.01
    page.let("a_", lambda n: terms[n - 1])
    page.let(page.stated[-1], limit)
    page.define("f")
    page.for_all(n=range(1, 5))
    return limit


@oracle(TotalVariation)
def total_variation(problem, page):
    """Sums the changes over a fine partition, which has a point just before each of its others."""
    rules = [function_of(formula, "x") for formula in page.stated if formula.startswith("f(x) = ")]
    cut = int(page.stated[1].removeprefix("x < ")) if rules[1:] else 0
    low, high = map(int, page.stated[-1][1:-1].split(", "))
    eighths = [Fraction(k, 8) - nudge for k in range(8 * low, 8 * high + 1) for nudge in (Fraction(1, 10**20), 0)]
    values = [(rules[0] if x < cut else rules[-1])(x) for x in eighths[1:]]
    page.let("V", total := sum(abs(b - a) for a, b in pairwise(values)))
    page.define(*("pq" if rules[1:] else "f"))
    return total
