import re
from itertools import pairwise

import numpy as np
from mpmath import mp

from tests.families.audit import oracle
from tests.families.audit.latex import VARIABLE, compiled, tokens
from unrote.families.maths.calculus.by_parts import ByParts
from unrote.families.maths.calculus.double_integral import DoubleIntegral
from unrote.families.maths.calculus.exponential_limit import ExponentialLimit
from unrote.families.maths.calculus.greens_theorem import GreensTheorem
from unrote.families.maths.calculus.line_integral import LineIntegral
from unrote.families.maths.calculus.partial_fractions import PartialFractions
from unrote.families.maths.calculus.taylor_limit import TaylorLimit

NODES, WEIGHTS = np.polynomial.legendre.leggauss(30)
BRACED = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"


def function(formula, letters):
    body = compiled(tokens(formula), {VARIABLE: "x"})
    return lambda *values: body(dict(zip(letters, map(mp.mpmathify, values), strict=False)))


def gauss(integrand, low, high):
    middle, half = float(low + high) / 2, float(high - low) / 2
    return half * sum(w * float(integrand(middle + half * node)) for node, w in zip(NODES, WEIGHTS, strict=True))


def work_done(field, curve, start, end):
    """The velocity is by a complex step."""

    def power(t):
        point = [complex(each) for each in curve(complex(t, 1e-20))]
        return sum(f(*(each.real for each in point)) * v.imag * 1e20 for f, v in zip(field, point, strict=True))

    return gauss(power, start, end)


def straight(a, b):
    return lambda t: [p + t * (q - p) for p, q in zip(a, b, strict=True)]


def components(integral):
    terms = re.findall(r"(.*?)d[xyz]", integral.partition("_{L} ")[2])
    return [function(term + " 1", "xyz") for term in terms]


def named(page, name, value):
    page.let(name, value := 0 if abs(value) < 1e-9 else value)
    return value


@oracle(ByParts)
def by_parts(problem, page):
    """The gold's numerical derivative must be the printed integrand."""
    page.define("u", "v", "u_1", "v_1")
    return rf"\int {page.stated[0]} \,dx" if problem.worded else page.stated[0]


@oracle(PartialFractions)
def partial_fractions(problem, page):
    """As for any antiderivative. A, B and D are fitted to the printed integrand at points between the poles."""
    integrand, a, b, height = function(page.stated[0][5:-5], "x"), problem.a, problem.b, problem.height
    count = len(problem.constants)

    def fractions(x):
        square = (x - b) ** 2 + height**2
        return [1 / (x - a), x / square if height else 1 / (x - b), 1 / square][:count]

    with mp.workdps(40):
        points = [mp.mpf(n) + 0.5 for n in range(count)]
        fitted = mp.lu_solve([*map(fractions, points)], [*map(integrand, points)])
    for letter, value in zip("ABD", fitted, strict=False):
        page.let(letter, value)
    page.assume(r"x = -?\d+")
    return page.stated[0]


@oracle(TaylorLimit)
def taylor_limit(problem, page):
    """The printed quotient, very near 0 and to 300 digits."""
    return page.value(r"\lim_{x \to 0} " * problem.worded + page.stated[0])


@oracle(ExponentialLimit)
def exponential_limit(problem, page):
    """The printed power, very near the limit. Logarithms are compared, since the value may be tiny."""
    page.define("u", "v")
    page.for_all(x=[1e-3 if problem.order else 50.0])
    approach, power = re.fullmatch(r"(\\lim_\{.*?\}) (.*)", page.stated[0]).groups()
    return page.holds(rf"{approach} \ln({power}) = \ln({page.gold})")


@oracle(DoubleIntegral)
def double_integral(problem, page):
    """Quadrature over the printed region, in the printed order."""
    page.assume(r".* \\le [xy] \\le .*", r"x = -?\d+")
    integral, bounds = page.stated[0], page.stated[2:]
    if iterated := re.fullmatch(rf"I = \\int_{BRACED}\^{BRACED} \\int_{BRACED}\^{BRACED} (.*) \\,dx \\,dy", integral):
        *limits, integrand = iterated.groups()
        letters = "yx"
    else:
        integrand, letters = re.fullmatch(r"I = \\iint_\{D\} (.*) \\,dx \\,dy", integral)[1], "xy"
        if r"\le" in bounds[0]:
            (low, outer, high), (bottom, inner, top) = (each.split(r" \le ") for each in bounds)
            limits, letters = [low, high, bottom, top], outer + inner
        else:
            sides = [each[4:] for each in bounds]
            meetings = [str(n) for n in range(-9, 10) if page.value(f"{sides[0]} - ({sides[1]})", x=n) == 0]
            limits = [*meetings, *sides[2:], *sides[:2]]
    low, high, bottom, top, f = (function(each, letters) for each in (*limits, integrand))

    def strip(s):
        """The outer variable goes as a square, which smooths a square root at its lower limit."""
        u = low() + (high() - low()) * s**2
        return 2 * s * (high() - low()) * gauss(lambda v: f(u, v), bottom(u), top(u))

    # A sine of a high power turns quickly near the upper limit.
    return named(page, "I", gauss(strip, 0, 0.8) + gauss(strip, 0.8, 1))


@oracle(LineIntegral)
def line_integral(problem, page):
    """Quadrature along the printed path."""
    page.variable("t")
    page.define(*"xyz")
    if problem.as_work:
        field = [function(each, "xyz") for each in page.stated[1].partition(" = ")[2][1:-1].split(", ")]
    else:
        field = components(page.stated[0])
    if "segment" in page.prompt:
        curve, ends = straight(*map(page.value, page.stated[2:])), (0, 1)
    else:
        curve = function(re.sub(r"[xyz] = ", "", page.stated[2]), "t")
        ends = [page.value(each[4:]) for each in page.stated[3:]]
    return named(page, "I", work_done(field, curve, *ends))


@oracle(GreensTheorem)
def greens_theorem(problem, page):
    """Quadrature along the printed path, with no use of the theorem."""
    page.define("P", "Q")
    page.assume("y = 0")
    field, path, closing = components(page.stated[0]), page.stated[2:], 0
    sense = 1 if "anticlockwise" in page.prompt else -1
    if "rectangle" in page.prompt:
        a, b = (int(each.split()[-1]) for each in path)
        corners = [(0, 0), (a, 0), (a, b), (0, b), (0, 0)]
        anticlockwise = sum(work_done(field, straight(*side), 0, 1) for side in pairwise(corners))
    else:
        radius, halves = int(re.search(r"(?:= |sqrt\{)(\d+)", path[0])[1]) ** 0.5, 1 if path[1:] else 2
        anticlockwise = sum(
            work_done(field, lambda t: (radius * np.cos(t), radius * np.sin(t)), n * np.pi, (n + 1) * np.pi)
            for n in range(halves)
        )
        if path[1:]:
            sense = page.value(path[1])[0] / radius
            closing = named(page, "J", work_done(field, straight((-radius, 0), (radius, 0)), 0, 1))
    curl = r"\frac{\partial Q}{\partial x} - \frac{\partial P}{\partial y}"
    named(page, rf"\iint_{{D}} ({curl}) \,dx \,dy", anticlockwise + closing)
    return named(page, "I", sense * anticlockwise)
