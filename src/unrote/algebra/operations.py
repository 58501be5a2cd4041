"""Substitution, differentiation, and the arithmetic of polynomials."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import cast

from unrote.algebra.expressions import Expr, Scalar, group, of_atom
from unrote.algebra.functions import absolute, arcsin, arctan, cos, exp, ln, power, sin, sqrt, tan
from unrote.algebra.terms import Atom, Kind, Monomial, Rational, simplest

_FUNCTIONS = {"sin": sin, "cos": cos, "tan": tan, "ln": ln, "abs": absolute, "arctan": arctan, "arcsin": arcsin}
_DERIVATIVES: dict[str, Callable[[Expr], Expr]] = {
    "sin": cos,
    "cos": lambda u: -sin(u),
    "tan": lambda u: cos(u) ** -2,
    "ln": lambda u: 1 / u,
    "abs": lambda u: absolute(u) / u,
    "arctan": lambda u: 1 / (1 + u**2),
    "arcsin": lambda u: 1 / sqrt(1 - u**2),
}


@dataclass(frozen=True)
class Indefinite:
    """An antiderivative with its arbitrary constant."""

    function: Expr

    def __str__(self) -> str:
        return f"{self.function} + C"


def polynomial(coefficients: Sequence[Scalar], letter: Expr) -> Expr:
    """From the constant term up."""
    if not _is_letter(letter) or any(type(each) is Expr for each in coefficients):
        return Expr.total(letter**n * number for n, number in enumerate(coefficients) if number)
    atom, numbers = _atom_of(letter), cast(Sequence[Rational], coefficients)
    return Expr({((atom, n),) if n else (): simplest(number) for n, number in enumerate(numbers) if number})


def combination(amounts: Sequence[Scalar], terms: Sequence[Scalar]) -> Expr:
    """Over the length of the shorter, so that `combination((2, 3), (x, y, z))` is 2x + 3y."""
    return Expr.total(amount * term for amount, term in zip(amounts, terms, strict=False))


def subs(value: Scalar, replacements: Mapping[Expr, Scalar]) -> Expr:
    """Replaces letters, all at once. To keep a sum from being multiplied out, pass it as a `group`."""
    new = {_atom_of(letter): Expr.of(each) for letter, each in replacements.items()}
    number = _as_number(value := Expr.of(value), new)
    return _rebuilt(value, new, keep_groups=True) if number is None else Expr.of(number)


def _as_number(value: Expr, new: dict[Atom, Expr]) -> Rational | None:
    """The common case of powers at rational points, in integers, since each `Fraction` costs a gcd."""
    top, bottom = 0, 1
    for monomial, number in value.terms.items():
        p, q = number.as_integer_ratio()
        for atom, n in monomial:
            if atom not in new or any(point := new[atom].terms):
                return None
            if type(n) is not int:
                point, n = (new[atom] ** n).terms, 1
                if any(point):
                    return None
            a, b = point.get((), 0).as_integer_ratio()
            p, q = (p * a**n, q * b**n) if n > 0 else (p * b**-n, q * a**-n)
        top, bottom = top * q + p * bottom, bottom * q
    return top if bottom == 1 else Fraction(top, bottom)


def expand(value: Scalar) -> Expr:
    """Multiplies out the groups."""
    return _rebuilt(Expr.of(value), {}, keep_groups=False)


def _rebuilt(value: Expr, new: dict[Atom, Expr], *, keep_groups: bool) -> Expr:
    def factor(atom: Atom) -> Expr:
        if atom.inner is None:
            return new[atom] if atom in new else of_atom(atom)
        inner = _rebuilt(atom.inner, new, keep_groups=keep_groups)
        if atom.kind is Kind.GROUP:
            is_number = all(each.kind < Kind.SYMBOL for monomial in inner.terms for each, _ in monomial)
            return group(inner) if keep_groups and not is_number else inner
        if len(inner.terms) == 1 and keep_groups and (alone := _lone_group(inner)):
            inner = alone
        if atom.kind is Kind.EXPONENTIAL:
            return exp(inner) if atom.name == "e" else power(Fraction(atom.name), inner)
        return _FUNCTIONS[atom.name](inner)

    terms = value.terms.items()
    return Expr.total(prod((factor(atom) ** n for atom, n in monomial), start=number) for monomial, number in terms)


def _lone_group(value: Expr) -> Expr | None:
    """A function's own brackets make those of its argument needless."""
    [(monomial, number)] = value.terms.items()
    alone = number == 1 and len(monomial) == 1 and monomial[0][1] == 1 and monomial[0][0].kind is Kind.GROUP
    return monomial[0][0].inner if alone else None


def diff(value: Scalar, letter: Expr, times: int = 1) -> Expr:
    value = Expr.of(value)
    for _ in range(times):
        value = Expr.total([_term_derivative(monomial, letter) * number for monomial, number in value.terms.items()])
    return value


@lru_cache(maxsize=4096)
def _term_derivative(monomial: Monomial, letter: Expr) -> Expr:
    variable = _atom_of(letter)
    return Expr.total(
        Expr({_lowered(monomial, place): n}) * inner
        for place, (atom, n) in enumerate(monomial)
        if (inner := 1 if atom == variable else _derivative(atom, letter))
    )


def _lowered(monomial: Monomial, place: int) -> Monomial:
    atom, n = monomial[place]
    return (*monomial[:place], *[(atom, n - 1)] * (n != 1), *monomial[place + 1 :])


def _derivative(atom: Atom, letter: Expr) -> Scalar:
    if atom.inner is None or not (inner := diff(atom.inner, letter)):
        return 0
    if atom.kind is Kind.EXPONENTIAL:
        return inner * of_atom(atom) * (1 if atom.name == "e" else ln(Fraction(atom.name)))
    return inner if atom.kind is Kind.GROUP else inner * _DERIVATIVES[atom.name](atom.inner)


def antiderivative(value: Scalar, letter: Expr) -> Expr:
    """Of a sum of powers of the letter."""
    terms = Expr.of(value).terms.items()
    return Expr.total([_term_antiderivative(monomial, letter) * number for monomial, number in terms])


@lru_cache(maxsize=1024)
def _term_antiderivative(monomial: Monomial, letter: Expr) -> Expr:
    term = Expr({monomial: 1})
    if any(atom.inner and diff(atom.inner, letter) for atom, _ in monomial):
        raise ValueError(f"{term} is not a power of {letter}.")
    n = dict(monomial).get(_atom_of(letter), 0) + 1
    return term * letter / n if n else term * letter * ln(absolute(letter))


def between(value: Scalar, letter: Expr, low: Scalar, high: Scalar) -> Expr:
    """The value at `high` less the value at `low`."""
    return subs(value, {letter: high}) - subs(value, {letter: low})


def divide(dividend: Scalar, divisor: Scalar, letter: Expr) -> tuple[Expr, Expr]:
    """The quotient and remainder of two polynomials."""
    quotient, remainder, divisor = Expr.of(0), expand(dividend), expand(divisor)
    degree = divisor.degree(letter)
    while (excess := remainder.degree(letter) - degree) >= 0:
        term = remainder.coefficient(letter, degree + excess) / divisor.coefficient(letter, degree) * letter**excess
        quotient, remainder = quotient + term, remainder - term * divisor
    return quotient, remainder


def _is_letter(value: Expr) -> bool:
    match list(value.terms.items()):
        case [(((atom, 1),), 1)]:
            return atom.kind is Kind.SYMBOL
    return False


def _atom_of(letter: Expr) -> Atom:
    [((atom, _),)] = letter.terms
    return atom
