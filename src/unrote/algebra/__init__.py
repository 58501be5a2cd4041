"""Exact arithmetic that writes itself as a textbook would. It does what worked solutions need, and quickly."""

from unrote.algebra.expressions import Expr, I, Scalar, group, over, pi, ratio, symbol
from unrote.algebra.functions import absolute, arcsin, arctan, cos, e, exp, ln, power, sin, sqrt, tan
from unrote.algebra.matrices import Matrix
from unrote.algebra.operations import Indefinite, antiderivative, between, diff, divide, expand, polynomial, subs
from unrote.core.typeset import plus, say, tex, times, typeset

__all__ = [
    "Expr",
    "I",
    "Indefinite",
    "Matrix",
    "Scalar",
    "absolute",
    "antiderivative",
    "arcsin",
    "arctan",
    "between",
    "cos",
    "diff",
    "divide",
    "e",
    "exp",
    "expand",
    "group",
    "ln",
    "over",
    "pi",
    "plus",
    "polynomial",
    "power",
    "ratio",
    "say",
    "sin",
    "sqrt",
    "subs",
    "symbol",
    "tan",
    "tex",
    "times",
    "typeset",
]
