"""The elementary functions, which take their well-known values where they have them."""

from fractions import Fraction

from unrote.algebra.expressions import Expr, I, Scalar, of_atom, pi
from unrote.algebra.integers import factorise
from unrote.algebra.terms import Atom, Kind

_HALF = Fraction(1, 2)


def sqrt(value: Scalar) -> Expr:
    return Expr.of(value) ** _HALF


_RIGHT_ANGLE = pi / 2
_SINES = {0: Expr.of(0), 30: Expr.of(_HALF), 45: sqrt(2) / 2, 60: sqrt(3) / 2, 90: Expr.of(1)}
_ARCSINES = {sine: pi * Fraction(degrees, 180) for degrees, sine in _SINES.items()}
_ARCTANGENTS = {_SINES[d] / _SINES[90 - d]: pi * Fraction(d, 180) for d in (0, 30, 45, 60)}


def exp(value: Scalar) -> Expr:
    value = Expr.of(value)
    if (angle := value.coefficient(I)) and _known_sine(angle) is not None:
        return exp(value.coefficient(I, 0)) * (cos(angle) + I * sin(angle))
    for monomial, number in value.terms.items():
        if len(monomial) == 1 and monomial[0][1] == 1 and (atom := monomial[0][0]).name == "ln" and atom.inner:
            return atom.inner**number * exp(value - Expr({monomial: number}))
    return of_atom(Atom(Kind.EXPONENTIAL, "e", value)) if value else Expr.of(1)


e = of_atom(Atom(Kind.EXPONENTIAL, "e", Expr.of(1)))


def power(base: Scalar, exponent: Scalar) -> Expr:
    """A rational number raised to an exponent that may hold letters, as in 2^n."""
    exponent = Expr.of(exponent)
    if isinstance(base, Expr) and not any(base.terms):
        base = base.rational
    if base == 1 or not any(exponent.terms):
        return Expr.of(base) ** (1 if base == 1 else exponent.rational)
    return of_atom(Atom(Kind.EXPONENTIAL, str(base), exponent))


def ln(value: Scalar) -> Expr:
    """That of a number is written in the logarithms of primes."""
    value = Expr.of(value)
    if not any(value.terms) and not value > 0:
        raise ValueError(f"{value} has no logarithm.")
    [(monomial, number), *others] = value.terms.items()
    simple = all(atom.kind is Kind.SURD or (atom.kind, atom.name) == (Kind.EXPONENTIAL, "e") for atom, _ in monomial)
    if others or number < 0 or not simple:
        return _applied("ln", value)
    counts = factorise(number.numerator) | {prime: -n for prime, n in factorise(number.denominator).items()}
    primes = Expr.total(count * _applied("ln", Expr.of(prime)) for prime, count in counts.items())
    return primes + Expr.total(ln(int(a.name)) / 2 if a.inner is None else a.inner for a, _ in monomial)


def absolute(value: Scalar) -> Expr:
    """Of a number, even a complex one, or as in ln|x|."""
    value = Expr.of(value)
    if not value.is_number:
        return _applied("abs", value)
    return sqrt(value.real**2 + value.imag**2) if value.imag else -value if value < 0 else value


def sin(angle: Scalar) -> Expr:
    known = _known_sine(angle := Expr.of(angle))
    return _odd("sin", angle) if known is None else known


def cos(angle: Scalar) -> Expr:
    angle = Expr.of(angle)
    known = _known_sine(_RIGHT_ANGLE - angle)
    return _applied("cos", -angle if _is_negative(angle) else angle) if known is None else known


def tan(angle: Scalar) -> Expr:
    known = _known_sine(angle := Expr.of(angle))
    return _odd("tan", angle) if known is None else known / cos(angle)


def arcsin(value: Scalar) -> Expr:
    return _inverse("arcsin", Expr.of(value), _ARCSINES)


def arctan(value: Scalar) -> Expr:
    return _inverse("arctan", Expr.of(value), _ARCTANGENTS)


def _known_sine(angle: Expr) -> Expr | None:
    if not angle.terms.keys() <= pi.terms.keys():
        return None
    half_turns, degrees = divmod(sum(angle.terms.values()) * 180, 180)
    sine = _SINES.get(min(degrees, 180 - degrees))  # type: ignore[arg-type]
    return -sine if sine and half_turns % 2 else sine


def _inverse(name: str, value: Expr, known: dict[Expr, Expr]) -> Expr:
    return known[value] if value in known else -known[-value] if -value in known else _odd(name, value)


def _odd(name: str, value: Expr) -> Expr:
    return -_applied(name, -value) if _is_negative(value) else _applied(name, value)


def _is_negative(value: Expr) -> bool:
    return all(number < 0 for number in value.terms.values())


def _applied(name: str, value: Expr) -> Expr:
    return of_atom(Atom(Kind.FUNCTION, name, value))
