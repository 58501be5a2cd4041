import cmath
import math
import re

import numpy as np
from mpmath import mp

from tests.families.audit import oracle
from tests.families.audit.numbers import determinant
from tests.families.oracles.series import function_of
from unrote.families.maths.complex_analysis.contour_integral import ContourIntegral
from unrote.families.maths.complex_analysis.harmonic_conjugate import HarmonicConjugate
from unrote.families.maths.complex_analysis.laurent_coefficient import LaurentCoefficient
from unrote.families.maths.complex_analysis.mobius_map import MobiusMap
from unrote.families.maths.complex_analysis.real_integral_by_residues import RealIntegralByResidues
from unrote.families.maths.complex_analysis.residue import Residue


def number(formula):
    return function_of(formula, "")()


def around(function, centre, radius):
    """The integral round a circle over 2 pi i, by the trapezium rule in floating point."""
    steps = [radius * cmath.exp(2j * math.pi * k / 500) for k in range(500)]
    return mp.chop(mp.mpc(sum(function(complex(centre) + step) * step for step in steps) / 500), 1e-12)


def residue(function, point):
    """The same rule on a circle so small that four points are enough."""
    with mp.workdps(80):
        steps = [unit * mp.mpf(10) ** -10 for unit in (1, mp.j, -1, -mp.j)]
        return mp.chop(sum(function(point + step) * step for step in steps) / 4, 1e-18)


def with_residues(page, function):
    page.variable("z")
    page.let("f", lambda z: function(z))
    page.let(r"\operatorname{Res}", lambda f, a: residue(function, a))


@oracle(Residue)
def residue_at_a_pole(problem, page):
    given, point = page.stated[-2:]
    with_residues(page, function := function_of(given, "z"))
    page.define("g")
    return residue(function, number(point))


@oracle(ContourIntegral)
def contour_integral(problem, page):
    """Integrates along the printed circle."""
    function = function_of(page.stated[0].removeprefix(r"\oint_{C}").removesuffix(r"\,dz"), "z")
    offset, radius = re.fullmatch(r"\|(.*)\| = (\d+)", page.stated[2]).groups()
    turn = 2j * math.pi * (1 if "anticlockwise" in page.prompt else -1)
    value = turn * around(function, -function_of(offset, "z")(0), int(radius))
    with_residues(page, function)
    page.let(r"\oint_{C} f(z) \,dz", value)
    return value


@oracle(RealIntegralByResidues)
def real_integral_by_residues(problem, page):
    """The trapezium rule on the real line, which is exponentially accurate for these integrands."""
    low, integrand, letter = re.fullmatch(r"I = \\int_\{(.*?)\}\^\{\\infty\} (.*) \\,d(\w)", page.stated[0]).groups()
    wave = re.search(r"\\cos(?: \w|\((\d)\w\))", integrand)
    rational = function_of(integrand.replace(wave[0], "") if wave else integrand, letter)
    frequency = int(wave[1] or 1) if wave else 0
    if frequency:
        # A gentle taper cancels the oscillating tail.
        points = [(k + 0.5) / 8 for k in range(1200)]
        half = math.fsum(rational(x) * math.cos(frequency * x) * math.erfc((x - 75) / 12) / 16 for x in points)
    else:
        points = [math.tan((k + 0.5) * math.pi / 400) for k in range(200)]
        half = math.fsum(rational(x) * (1 + x * x) * math.pi / 400 for x in points)
    assert rational(-0.3) == rational(0.3)
    half = mp.chop(half, 1e-14)
    with_residues(page, lambda z: rational(z) * mp.expj(frequency * z))
    page.for_all(z=[0.3 + 0.4j])
    page.let(rf"\int_{{-\infty}}^{{\infty}} f({letter}) \,d{letter}", 2 * half)
    page.let("I", value := half if low == "0" else 2 * half)
    return value


@oracle(LaurentCoefficient)
def laurent_coefficient(problem, page):
    """Cauchy's formula for the coefficient, on a circle in the printed region."""
    _, given, region, name = page.stated
    function, index = function_of(given, "z"), int(name[3:-1])
    before, offset, after = region.split("|")
    centre, bounds = -function_of(offset, "z")(0), [int(each) for each in re.findall(r"\d+", before + after)]
    radius = math.sqrt(math.prod(bounds)) if before else bounds[0] * (1.5 if ">" in after else 0.5)
    value = around(lambda z: function(z) / (z - centre) ** (index + 1), centre, radius)

    def expands(fraction, sign, start, term):
        letter = "w" if centre else "z"
        each = function_of(term, ("n", letter))
        with mp.workdps(15):
            total = mp.fsum(each(n, mp.mpf(radius)) for n in range(int(start), 130))
        return abs(function_of(fraction, letter)(radius) - (-total if sign else total)) < 1e-4

    page.claim(r"(.*) = (-?)\\sum_\{n=(\d)\}\^\{\\infty\} (.*)", expands)
    page.define("f", "w")
    page.for_all(z=[centre + radius * cmath.exp(0.7j)])
    page.let(name, value)
    return value


@oracle(HarmonicConjugate)
def harmonic_conjugate(problem, page):
    """The holomorphic function is 2u(z/2, z/2i) plus a constant, which needs no calculus."""
    u = function_of(next(each for each in page.stated if each.startswith("u(")), "xy")
    a, b, value = map(int, re.search(r"v\((-?\d+), (-?\d+)\) = (-?\d+)", page.prompt).groups())

    def conjugate(x, y):
        return mp.im(2 * u(mp.mpc(x, y) / 2, mp.mpc(y, -x) / 2))

    with mp.workdps(50):
        constant = value - conjugate(a, b)
    page.define("u")
    page.let("v", lambda x, y: conjugate(x, y) + constant)
    page.let(r"\varphi", lambda x: conjugate(x, 0) + constant)
    page.let("C", constant)
    return "v(x, y)"


@oracle(MobiusMap)
def mobius_map(problem, page):
    """Solves a linear system for the coefficients, or composes the standard maps onto the unit disc."""
    printed = re.findall(r"\$T\(([^$]*)\) = ([^$]*)\$", page.prompt)
    with mp.workdps(50):
        pairs = [(mp.mpc(number(z)), number(w)) for z, w in printed]
        if len(pairs) == 3:
            rows = [[0, 0, z, 1] if w == mp.inf else [z, 1, -w * z, -w] for z, w in pairs]
            rows = np.array(rows, dtype=object)
            a, b, c, d = ((-1) ** j * determinant(np.delete(rows, j, axis=1)) for j in range(4))
            w2 = pairs[1][1]
        else:
            offset, radius = re.fullmatch(r"\|(.*)\| < (\d+)", page.stated[1]).groups()
            centre, radius = -function_of(offset, "w")(0), int(radius)
            (z1, w1), (z3, w3) = ((z, mp.mpc(w - centre) / radius) for z, w in pairs)
            assert z1.imag > 0 and abs(w1) < 1 and z3.imag == 0 and abs(abs(w3) - 1) < 1e-30
            turn = (w3 - w1) / (1 - mp.conj(w1) * w3) * (z3 - mp.conj(z1)) / (z3 - z1)
            factors = [[radius, centre], [0, 1]], [[turn, w1], [turn * mp.conj(w1), 1]], [[1, -z1], [1, -mp.conj(z1)]]
            (a, b), (c, d) = math.prod(map(mp.matrix, factors)).tolist()
            w2 = (a * mp.conj(z1) + b) / (c * mp.conj(z1) + d)
        w1, far = pairs[0][1], a / c
    page.let("T", lambda z: (a * z + b) / (c * z + d))
    page.let("k", far - w1 if w2 == mp.inf else (far - w1) / (far - w2))
    return page.value(page.stated[-1])
