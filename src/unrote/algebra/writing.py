"""An expression in LaTeX, as a textbook would set it."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from unrote.algebra.terms import Atom, Kind, Monomial, Rational
from unrote.core.typeset import bracketed, typeset

_PLAIN = re.compile(r"\d+|[A-Za-z]|\\[a-z]+")
_NUMBER_IN_BRACKETS = re.compile(r"\(-\d+\)|\\left\(-?\\frac\{\d+\}\{\d+\}\\right")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")


class _Shape(NamedTuple):
    """A monomial's factors as text, by where they go around the coefficient."""

    constant: str
    variable: str
    below: str
    only_group: str | None
    """The one factor above the line without its brackets, if that is all there is."""
    only_group_below: str | None
    degree: Rational
    imaginary: bool


def written(terms: dict[Monomial, Rational], *, ascending: bool = False) -> str:
    """A polynomial by falling degree, the real part first, and otherwise in the order in which terms were added."""
    shaped = [(_shape(monomial), number) for monomial, number in terms.items()]
    if len(shaped) > 1:
        sign = 1 if ascending else -1
        atoms = {atom for monomial in terms for atom, _ in monomial if atom.kind >= Kind.SYMBOL}
        in_order = len(atoms) == 1 or all(atom.kind is Kind.SYMBOL for atom in atoms)
        shaped.sort(key=lambda term: (sign * term[0].degree * in_order, term[0].imaginary))
        (first, lead), (second, last) = shaped[0], shaped[-1]
        if (
            len(shaped) == 2
            and lead.numerator < 0 < last.numerator
            and not ascending
            and first.imaginary == second.imaginary
        ):
            shaped.reverse()
    text = "".join([_signed(shape, *number.as_integer_ratio()) for shape, number in shaped])
    return "0" if not text else text[3:] if text[1] == "+" else "-" + text[3:]


def _signed(shape: _Shape, top: int, bottom: int) -> str:
    return " - " + _term(shape, -top, bottom) if top < 0 else " + " + _term(shape, top, bottom)


def _term(shape: _Shape, top: int, bottom: int) -> str:
    constant, variable, below, only_group, only_group_below, _, _ = shape
    if below:
        above = only_group if top == 1 and only_group else _beside(top, _joined(constant, variable))
        under = only_group_below if bottom == 1 and only_group_below else _beside(bottom, below)
        return f"\\frac{{{above}}}{{{under}}}"
    if bottom == 1:
        return _beside(top, _joined(constant, variable))
    dot = " \\cdot " if variable[:1].isdigit() or _NUMBER_IN_BRACKETS.match(variable) else ""
    return f"\\frac{{{_beside(top, constant)}}}{{{bottom}}}{dot}{variable}"


def _beside(number: int, factors: str) -> str:
    return str(number) if not factors else factors if number == 1 else _joined(str(number), factors)


def _joined(left: str, right: str) -> str:
    if not left or not right:
        return left or right
    if right[0].isdigit() or (left[-1].isdigit() and _NUMBER_IN_BRACKETS.match(right)):
        return f"{left} \\cdot {right}"
    return f"{left} {right}" if right[0].isalpha() and _ENDS_IN_COMMAND.search(left) else left + right


@lru_cache(maxsize=4096)
def _shape(monomial: Monomial) -> _Shape:
    constant = variable = below = ""
    degree: Rational = 0
    for atom, power in monomial:
        if atom.kind in (Kind.SYMBOL, Kind.GROUP):
            degree += power
        if power < 0:
            below = _joined(below, _factor(atom, -power))
        elif atom.kind < Kind.IMAGINARY:
            constant = _joined(constant, _factor(atom, power))
        else:
            variable = _joined(variable, _factor(atom, power))
    imaginary = any(atom.kind is Kind.IMAGINARY for atom, _ in monomial)
    alone = (_only_group([factor for factor in monomial if factor[1] * side > 0]) for side in (1, -1))
    return _Shape(constant, variable, below, next(alone), next(alone), degree, imaginary)


def _only_group(factors: list[tuple[Atom, Rational]]) -> str | None:
    alone = len(factors) == 1 and factors[0][0].kind is Kind.GROUP and abs(factors[0][1]) == 1
    return str(factors[0][0].inner) if alone else None


def _factor(atom: Atom, power: Rational) -> str:
    inner = str(atom.inner)
    if atom.kind is Kind.SURD:
        return f"\\sqrt{{{atom.name}}}"
    if atom.kind is Kind.EXPONENTIAL:
        base = atom.name if atom.name.isalnum() else bracketed(typeset(Fraction(atom.name)))
        return base if inner == "1" else f"{base}^{{{_slashed(inner)}}}"
    if atom.name in ("sin", "cos", "tan") and type(power) is int and power > 1:
        return f"\\{atom.name}^{{{power}}}{_argument(inner)}"
    bare = _function(atom.name, inner) if atom.kind is Kind.FUNCTION else atom.name or inner
    if power.numerator == 1 and power.denominator > 1:
        return f"\\sqrt{'' if power.denominator == 2 else f'[{power.denominator}]'}{{{bare}}}"
    if power == 1:
        return bracketed(bare) if atom.kind is Kind.GROUP else bare
    plain = atom.kind < Kind.GROUP or atom.name == "abs" or bare.isdecimal()
    return f"{bare if plain else bracketed(bare)}^{{{power}}}"


def _function(name: str, inner: str) -> str:
    return bracketed(inner, "|", "|") if name == "abs" else f"\\{name}{_argument(inner)}"


def _argument(inner: str) -> str:
    if _PLAIN.fullmatch(inner):
        return f" {inner}"
    barred = inner.endswith("|") and inner.startswith(("|", "\\left|")) and inner.count("|") == 2
    return inner if barred else bracketed(inner)


def _slashed(exponent: str) -> str:
    """A built-up fraction is too small to read in an exponent, so a single one is written as in x/2."""
    found = re.fullmatch(r"(-?)\\frac\{([^{}]*)\}\{(\d+)\}((?:[a-z](?:\^\{\d\})?)*)", exponent)
    if found is None:
        return exponent
    sign, top, bottom, letters = found.groups()
    return f"{sign}{letters if top == '1' and letters else _joined(top, letters)}/{bottom}"
