"""What linear equations share: characteristic roots, the solutions that they give, and initial conditions."""

from collections.abc import Sequence
from math import prod

from unrote.algebra import Expr, Matrix, Scalar, cos, diff, exp, group, plus, sin, subs, symbol, tex
from unrote.algebra.operations import combination
from unrote.core.working import Working
from unrote.families.maths.notation import equations

x, r = symbol("x"), symbol("r")

DERIVATIVES = [symbol("y" + "'" * order) for order in range(4)]
CONSTANTS = [symbol(f"C_{{{place}}}") for place in (1, 2, 3)]


def conditions(start: int, values: Sequence[object]) -> str:
    return equations([f"{name}({start})" for name in DERIVATIVES], values)


def factorised(roots: Sequence[Expr], letter: Expr) -> Expr:
    """The monic polynomial with these roots, in real factors."""
    linear = [group(letter - root) for root in roots if not root.imag]
    quadratic = [group((letter - root.real) ** 2 + root.imag**2) for root in roots if root.imag > 0]
    return prod(linear + quadratic, start=Expr.of(1))


def listed(roots: Sequence[Expr]) -> list[str]:
    """Each root once, and conjugates together."""
    pairs = [rf"{root.real or ''} \pm {root - root.real}".strip() for root in roots if root.imag > 0]
    return [str(root) for root in dict.fromkeys(roots) if not root.imag] + pairs


def fundamental(roots: Sequence[Expr], t: Expr) -> list[Expr]:
    """The real solutions in t of the equation with constant coefficients that has these characteristic roots."""
    waves = (sin(-root.imag * t) if root.imag < 0 else cos(root.imag * t) for root in roots)
    return [t ** roots[:k].count(roots[k]) * exp(roots[k].real * t) * wave for k, wave in enumerate(waves)]


def initial_values(function: Scalar, start: int, order: int) -> tuple[Expr, ...]:
    derivatives = [Expr.of(function)]
    while len(derivatives) < order:
        derivatives.append(diff(derivatives[-1], x))
    return tuple(subs(each, {x: start}) for each in derivatives)


def constants_for(basis: Sequence[Expr], particular: Scalar, start: int, values: Sequence[Scalar]) -> tuple[Expr, ...]:
    wronskian = Matrix(initial_values(each, start, len(basis)) for each in basis).transposed()
    known = initial_values(particular, start, len(basis))
    return wronskian.inverse().times([value - part for value, part in zip(values, known, strict=True)])


def fitted(basis: Sequence[Expr], particular: Scalar, start: int, values: Sequence[Scalar]) -> Expr:
    return combination(constants_for(basis, particular, start, values), basis) + particular


def fit(work: Working, basis: Sequence[Expr], particular: Scalar, start: int, values: Sequence[Scalar]) -> Expr:
    """The steps from the general solution to the one that has these initial values."""
    order, terms = len(basis), [constant * each for constant, each in zip(CONSTANTS, basis, strict=False)]
    general = [plus(*(diff(term, x, times) for term in (*terms, particular))) for times in range(order)]
    work.step("The general solution is #1.", "故方程的通解为 #1。", tex("y = #1", general[0]))
    work.step("Differentiating gives #1.", "求导得 #1。", equations(DERIVATIVES[1:], general[1:]))
    system = equations(initial_values(Expr.total(terms) + particular, start, order), values)
    work.step("The initial conditions become #1.", "代入初始条件，得 #1。", system)
    constants = work.computed(constants_for(basis, particular, start, values))
    solution = combination(constants, basis) + particular
    work.step(
        "Hence #1, and #2.", "解得 #1，故所求的解为 #2。", equations(CONSTANTS, constants), tex("y = #1", solution)
    )
    return solution
