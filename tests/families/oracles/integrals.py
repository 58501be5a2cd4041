import sympy

from tests.families.audit import oracle
from tests.families.audit.symbolic import as_sympy
from unrote.families.maths.calculus.definite_integral import DefiniteIntegral
from unrote.families.maths.calculus.substitution import Substitution


@oracle(Substitution)
def substitution(problem, page):
    """The gold's numerical derivative must be the printed integrand."""
    page.define("u")
    return rf"\int {page.stated[0]} \,dx" if problem.worded else page.stated[0]


@oracle(DefiniteIntegral)
def definite_integral(problem, page):
    """Numerical quadrature. F is the antiderivative that SymPy finds."""
    letter = sympy.Symbol(str(problem.letter), positive=True)
    page.let("F", sympy.integrate(as_sympy(problem.integrand), letter), of=str(letter))
    return page.value(page.stated[0])
