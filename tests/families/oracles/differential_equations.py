"""Each problem has one solution, so the gold is right if it satisfies the printed equation and conditions."""

import re

import numpy as np
from mpmath import mp

from tests.families.audit import oracle
from tests.families.audit.page import formulas, precisely
from unrote.families.maths.differential_equations.euler_equation import EulerEquation
from unrote.families.maths.differential_equations.heat_equation import HeatEquation
from unrote.families.maths.differential_equations.integrating_factor import IntegratingFactor
from unrote.families.maths.differential_equations.linear_ode_system import LinearOdeSystem
from unrote.families.maths.differential_equations.separable_equation import SeparableEquation
from unrote.families.maths.differential_equations.undetermined_coefficients import UndeterminedCoefficients


def first(problem, pattern):
    return next(each for each in formulas(problem.solution("en")) if re.search(pattern, each))


@precisely
def fit(page, equation, letters, variable="x", near=1):
    """Constants mean the values at which the equation that introduces them holds. It is linear in them."""
    page.let(r"\mathrm{residual}", "{} - ({})".format(*equation.split(" = ")))

    def residuals(**values):
        values = dict.fromkeys(letters, 0) | values
        points = ({variable: near + mp.mpf(k + 1) / 997} for k in range(len(letters)))
        return np.ravel([page.value(r"\mathrm{residual}", **values, **point) for point in points])

    base = residuals()
    columns = mp.matrix([list(base - residuals(**{letter: 1})) for letter in letters])
    for letter, value in zip(letters, mp.lu_solve(columns.T, mp.matrix(list(base))), strict=True):
        page.let(letter, value)


@precisely
def characteristic_roots(page, equation, order, trial, at):
    """The exponents at which the trial function solves the homogeneous part of the printed equation."""
    operator = "{} - ({})".format(*equation.split(" = "))
    page.let("y", "0", of="x")
    forcing = page.value(operator, x=at)
    page.let("y", trial, of="x")
    exponents = range(order + 1)
    values = [page.value(operator, x=at, r=r) - forcing for r in exponents]
    coefficients = mp.lu_solve(mp.matrix([[r**k for k in reversed(exponents)] for r in exponents]), values)
    # The roots are Gaussian integers, and rounding mends a double one.
    return [complex(round(root.real), round(root.imag)) for root in np.roots([float(each) for each in coefficients])]


def satisfies(page, *relations):
    page.let("y", page.gold, of="x")
    return all(map(page.holds, relations))


@oracle(SeparableEquation)
def separable_equation(problem, page):
    equation, condition = page.stated[:2]
    if problem.as_curve:
        start, value = re.sub(r"^(\\left)?\(|(\\right)?\)$", "", page.stated[0]).split(", ")
        equation, condition = f"y' = {page.stated[2]}", f"y({start}) = {value}"
    page.for_all(x=[problem.start + 0.0731])
    right = satisfies(page, equation, condition)
    fit(page, first(problem, r"\+ C$|= Ce"), ["C"], near=problem.start)
    return right


@oracle(IntegratingFactor)
def integrating_factor(problem, page):
    right = satisfies(page, *page.stated[:2])
    fit(page, first(problem, r"\+ C$"), ["C"])
    return right


@oracle(UndeterminedCoefficients)
def undetermined_coefficients(problem, page):
    page.either(r=characteristic_roots(page, page.stated[0], 2, "e^{rx}", at=0))
    right = satisfies(page, *page.stated)
    trial = first(problem, r"^y_\{p\} = ").partition(" = ")[2]
    page.let("y_{p}", trial, of="x")
    fit(page, page.stated[0].replace("y", "y_{p}"), [letter for letter in "AB" if letter in trial])
    fit(page, first(problem, "^y = C"), ["C_1", "C_2"])
    return right


@oracle(EulerEquation)
def euler_equation(problem, page):
    equation, _, conditions = page.stated
    order = conditions.count("=")
    page.either(r=characteristic_roots(page, equation, order, "x^{r}", at=1))
    right = satisfies(page, equation, conditions)
    fit(page, first(problem, "^y = .*C"), ["C_1", "C_2", "C_3"][:order])
    return right


@oracle(LinearOdeSystem)
def linear_ode_system(problem, page):
    system, conditions, _ = page.stated
    components = re.sub(r"^(\\left)?\(|(\\right)?\)$", "", page.gold).split(", ")
    page.variable("t")
    for letter, component in zip("xyz", components, strict=False):
        page.let(letter, component, of="t")
    page.let("I", np.eye(len(components), dtype=int))
    page.let(r"\mathbf{0}", 0)
    page.define("A", r"\mathbf{v}", *(rf"\mathbf{{v}}_{place}" for place in (1, 2, 3)))
    fit(page, first(problem, r"C_\{1\}"), ["C_1", "C_2", "C_3"][: len(components)], "t")
    return page.holds(system) and page.holds(conditions)


@oracle(HeatEquation)
def heat_equation(problem, page):
    _, equation, interval, _, *conditions = page.stated
    length, diffusivity = interval.rpartition("< ")[2], re.search(r"= (\d*)u", equation)[1] or 1
    page.let("u", page.gold, of="x t")
    page.let(r"\lambda", rf"(n\pi/({length}))^{{2}}")
    page.let("X", (r"\cos" if "u_{x}" in conditions[0] else r"\sin") + r"(\sqrt{\lambda}x)", of="x")
    page.let("T", rf"e^{{-{diffusivity}\lambda t}}", of="t")
    page.let("w", "u(x, 1000)", of="x")
    page.for_all(n=[1, 2], t=[2**-6])
    return all(map(page.holds, [equation, *conditions]))
