"""A family's parameters in SymPy's terms."""

from fractions import Fraction

import sympy

from unrote.algebra import Expr, Matrix
from unrote.algebra.terms import Kind

_FUNCTIONS = {"ln": sympy.log, "abs": sympy.Abs, "arctan": sympy.atan, "arcsin": sympy.asin}


def as_sympy(value):
    """Letters become positive symbols."""
    if isinstance(value, Matrix):
        return sympy.Matrix([[as_sympy(entry) for entry in row] for row in value.rows])
    terms = Expr.of(value).terms.items()
    return sympy.Add(*(sympy.Mul(_number(n), *(_atom(a) ** _number(p) for a, p in factors)) for factors, n in terms))


def _number(value):
    return sympy.Rational(*Fraction(value).as_integer_ratio())


def _atom(atom):
    if atom.kind is Kind.SYMBOL:
        return sympy.Symbol(atom.name.lstrip("\\"), positive=True)
    if atom.inner is None:
        return {Kind.PI: sympy.pi, Kind.IMAGINARY: sympy.I}.get(atom.kind) or sympy.sqrt(int(atom.name))
    inner = as_sympy(atom.inner)
    if atom.kind is Kind.EXPONENTIAL:
        return (sympy.E if atom.name == "e" else _number(atom.name)) ** inner
    return (_FUNCTIONS.get(atom.name) or getattr(sympy, atom.name))(inner) if atom.name else inner
