"""Numerics on the printed functions, and brute force."""

import re
from itertools import combinations

import numpy as np
import sympy
from mpmath import mp

from tests.families.audit import oracle
from tests.families.audit.latex import compiled, tokens
from tests.families.audit.page import precisely
from unrote.families.maths.optimisation.interpolation import Interpolation
from unrote.families.maths.optimisation.lagrange_multipliers import LagrangeMultipliers
from unrote.families.maths.optimisation.linear_programme import LinearProgramme
from unrote.families.maths.optimisation.newtons_method import NewtonsMethod
from unrote.families.maths.optimisation.simpsons_rule import SimpsonsRule
from unrote.families.maths.optimisation.steepest_descent import SteepestDescent


def letters_of(definition):
    return re.match(r"f\((.*?)\)", definition)[1].split(", ")


def on_axes(page, formula, letters):
    """The coefficients of a linear form, or of a sum of squares."""
    origin = dict.fromkeys(letters, 0)
    return [page.value(formula, **origin | {each: 1}) - page.value(formula, **origin) for each in letters]


@oracle(LagrangeMultipliers)
def lagrange_multipliers(problem, page):
    """A change of scale makes the ellipsoid a sphere, on which the extrema lie along the projected gradient."""
    page.define("f")
    function, quadric, *plane = (each.split(" = ") for each in page.stated)
    letters = letters_of(function[0])
    slopes, weights = (np.array(on_axes(page, each, letters), float) for each in (function[1], quadric[0]))
    normal = np.array(on_axes(page, plane[0][0], letters), float) if plane else 0 * slopes
    direction, across = slopes / np.sqrt(weights), normal / np.sqrt(weights)
    tilt = direction @ across / (across @ across) if plane else 0
    direction -= tilt * across
    stretch = np.linalg.norm(direction) / np.sqrt(int(quadric[1]))
    point = np.round(direction / stretch / np.sqrt(weights), 12)
    signed = {letter: [value, -value] for letter, value in zip(letters, point, strict=True)}
    page.either(**signed, lambda_=[stretch / 2, -stretch / 2], mu=[round(tilt, 12)] * 2)
    values = [page.value("f", **dict(zip(letters, sign * point, strict=True))) for sign in (1, -1)]
    return (max if re.search("maximum|exceeds", page.prompt) else min)(values)


@oracle(LinearProgramme)
def linear_programme(problem, page):
    """Tries every vertex."""
    page.define("f", *(f"s_{place}" for place in range(1, 7)))
    letters = letters_of(page.stated[0])
    constraints = [each.split(r" \le ") for each in page.stated[2].split(",\\ ")]
    rows = np.array([on_axes(page, left, letters) for left, _ in constraints] + list(-np.eye(len(letters))), float)
    bounds = np.array([int(right) for _, right in constraints] + [0] * len(letters))
    bases = [list(each) for each in combinations(range(len(rows)), len(letters))]
    corners = [np.linalg.solve(rows[each], bounds[each]) for each in bases if abs(np.linalg.det(rows[each])) > 0.5]
    vertices = [corner for corner in corners if all(rows @ corner <= bounds + 1e-9)]
    # A bound is tried at every vertex, and an equation at arbitrary points.
    best = max(page.value("f", **dict(zip(letters, vertex, strict=True))) for vertex in vertices)
    page.claim(r"f \\le (.*)", lambda bound: best <= page.value(bound) + 1e-9)
    return best


@oracle(NewtonsMethod)
def newtons_method(problem, page):
    """Iterates with numerical derivatives."""
    system, letters = "g" in page.stated[0], "xy"[: 1 + ("g" in page.stated[0])]
    for name, definition in zip("fg", page.stated[1:-2], strict=False):
        page.let(name, definition.partition(" = ")[2], of=" ".join(letters))
    if system:
        page.let("J", r"\begin{pmatrix} f_x & f_y \\ g_x & g_y \end{pmatrix}", of="x y")
    point = np.ravel(page.value(page.stated[-2].partition(" = ")[2]))
    for index in range(1, int(re.search(r"\d", page.stated[-1])[0]) + 1):
        update = "(x, y) - J^{-1}(f, g)" if system else "x - f/f'"
        point = np.ravel(page.value(update, **dict(zip(letters, point, strict=True))))
        for letter, value in zip(letters, point, strict=True):
            page.let(f"{letter}_{index}", value)
    return point if system else point[0]


@oracle(Interpolation)
def interpolation(problem, page):
    """Solves for the coefficients. A divided difference is the top coefficient of a remainder."""
    x = sympy.Symbol("x")
    conditions = re.findall(r"p('?)\((-?\d+)\) = (-?\d+)", page.stated[2])
    powers = [sympy.Poly(x**k, x, domain="QQ") for k in range(int(page.stated[1]), -1, -1)]
    rows = [[(each.diff() if prime else each).eval(int(node)) for each in powers] for prime, node, _ in conditions]
    p = sympy.Poly(list(sympy.Matrix(rows).solve(sympy.Matrix([int(value) for *_, value in conditions]))), x)
    page.let("p", p.as_expr(), of="x")
    nodes = [int(node) for _, node, _ in conditions]
    for low, high in combinations(range(len(nodes)), 2):
        run = nodes[low : high + 1]
        page.let(f"p{run}", p.rem(sympy.prod(sympy.Poly([1, -node], x) for node in run)).nth(high - low))
    return "p(x)"


@oracle(SimpsonsRule)
@precisely
def simpsons_rule(problem, page):
    """Integrates the parabola through each three points."""
    low, high, integrand = re.fullmatch(r"\\int_\{(.*?)\}\^\{(.*?)\} (.*) \\,dx", page.stated[0]).groups()
    low, high, number = int(low), int(high), int(page.stated[1])
    step = number if "distance" in page.prompt else (high - low) // number
    page.let("f", integrand, of="x")
    page.let("h", step)
    total, offsets = 0, (0, step, 2 * step)
    for start in range(low, high, 2 * step):
        heights = [page.value("f", x=start + offset) for offset in offsets]
        parabola = mp.lu_solve(mp.matrix([[1, offset, offset**2] for offset in offsets]), heights)
        total += sum(each * (2 * step) ** (k + 1) / (k + 1) for k, each in enumerate(parabola))
    return total


@oracle(SteepestDescent)
@precisely
def steepest_descent(problem, page):
    """Takes numerical gradients, and finds each step length from three values along the line."""
    page.define("f")
    letters = letters_of(page.stated[0])
    page.let(r"\nabla f", "(" + ", ".join(f"f_{each}" for each in letters) + ")", of=" ".join(letters))
    point = page.value(page.stated[1].partition(" = ")[2])
    for k in range(int(re.search(r"\d", page.stated[2])[0])):
        along, slope = line_from(page, letters, point)
        length = (along(-1) - along(1)) / (2 * (along(-1) - 2 * along(0) + along(1)))
        point = point - slope * length
        page.let(rf"\varphi_{k}", along)
        page.let(f"t_{k}", length)
        page.let(f"P_{k + 1}", point)
    return point


def line_from(page, letters, point):
    slope = page.value(r"\nabla f", **dict(zip(letters, point, strict=True)))
    body = page.stated[0].partition(" = ")[2]
    terms = compiled(tokens(body), {})
    return lambda t: terms(dict(zip(letters, point - slope * t, strict=True))), slope
