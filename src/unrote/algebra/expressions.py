"""Expressions in one normal form, a sum of unlike terms, so that `==` means something.

Products are multiplied out, and `group` keeps a factor in its brackets. Letters stand for positive numbers
where that matters, so the root of x squared is x.
"""

import cmath
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import floor, prod
from random import Random

from unrote.algebra.integers import factorise
from unrote.algebra.terms import Atom, Kind, Monomial, Rational, simplest
from unrote.algebra.writing import written
from unrote.core.working import miscomputed

_NUMERIC = {"sin": cmath.sin, "cos": cmath.cos, "tan": cmath.tan, "ln": cmath.log, "abs": abs}
_NUMERIC |= {"arctan": cmath.atan, "arcsin": cmath.asin}


class Expr:
    __slots__ = ("_hash", "_text", "terms")

    def __init__(self, terms: dict[Monomial, Rational]) -> None:
        self.terms = terms
        self._text: str | None = None
        self._hash: int | None = None

    @staticmethod
    def of(value: "Scalar") -> "Expr":
        if type(value) is Expr:
            return value
        if type(value) is not int and not isinstance(value, int | Fraction):
            raise TypeError(f"{value!r} is not exact. For a fraction, use ratio(1, 2), since 1 / 2 is a float.")
        return Expr({(): simplest(value)} if value else {})

    @staticmethod
    def total(values: Iterable["Scalar"]) -> "Expr":
        terms: dict[Monomial, Rational] = {}
        for value in values:
            for monomial, number in Expr.of(value).terms.items():
                _add(terms, monomial, number)
        return Expr(terms)

    def __add__(self, other: "Scalar") -> "Expr":
        terms = self.terms.copy()
        for monomial, number in Expr.of(other).terms.items():
            _add(terms, monomial, number)
        return Expr(terms)

    def __radd__(self, other: Rational) -> "Expr":
        return Expr.of(other) + self

    def __neg__(self) -> "Expr":
        return Expr({monomial: -number for monomial, number in self.terms.items()})

    def __sub__(self, other: "Scalar") -> "Expr":
        return self + -other

    def __rsub__(self, other: Rational) -> "Expr":
        return other + -self

    def __mul__(self, other: "Scalar") -> "Expr":
        if type(other) is int or type(other) is Fraction:
            other = simplest(other)
            return Expr({m: simplest(_times(n, other)) for m, n in self.terms.items()} if other else {})
        if not isinstance(other, Expr):
            return NotImplemented
        terms: dict[Monomial, Rational] = {}
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                extra, monomial = _product(left + right) if left and right else (1, left or right)
                _add(terms, monomial, _times(_times(a, b), extra))
        return Expr(terms)

    __rmul__ = __mul__

    def __truediv__(self, other: "Scalar") -> "Expr":
        return self * (other**-1 if isinstance(other, Expr) else Fraction(1, other))

    def __rtruediv__(self, other: Rational) -> "Expr":
        return self**-1 * other

    def __pow__(self, power: "Scalar") -> "Expr":
        exponent = power if type(power) is int else simplest(Expr.of(power).rational)
        if len(self.terms) == 1:
            [(monomial, number)] = self.terms.items()
            if type(exponent) is int and exponent == 1:
                return self
            if type(exponent) is int:
                extra, monomial = _product(tuple((atom, n * exponent) for atom, n in monomial))
                raised = number**exponent if exponent >= 0 or number == 1 else Fraction(number) ** exponent
                return Expr({monomial: simplest(extra * (1 if number == 1 else raised))})
            if not monomial:
                return _root(Fraction(number), Fraction(exponent))
            if number == 1 and _root_splits(monomial):
                extra, monomial = _product(tuple((atom, n * exponent) for atom, n in monomial))
                return Expr({monomial: extra})
        elif not self.terms:
            return self if exponent > 0 else Expr.of(Fraction(0) ** floor(exponent))
        elif type(exponent) is int and exponent >= 0:
            return prod([self] * exponent, start=Expr.of(1))
        elif type(exponent) is int and (conjugate := self._conjugate()):
            return (conjugate / (self * conjugate)) ** -exponent
        return Expr({((Atom(Kind.GROUP, "", self), exponent),): 1})

    def _conjugate(self) -> "Expr | None":
        """For a number made of i and square roots, a factor that rids it of one of them."""
        atoms = [atom for monomial in self.terms for atom, _ in monomial]
        if any(atom.kind not in (Kind.SURD, Kind.IMAGINARY) for atom in atoms):
            return None
        if _I in atoms:
            return self.real - self.imag * I
        prime = max(factorise(int(atoms[0].name)))
        return Expr({m: -n if m and int(m[0][0].name) % prime == 0 else n for m, n in self.terms.items()})

    @property
    def real(self) -> "Expr":
        """The terms without i. Letters count as real."""
        if any(atom.inner is not None and _holds_i(atom.inner) for monomial in self.terms for atom, _ in monomial):
            raise ValueError(f"{self} has i inside brackets or a function, so it cannot be split into parts.")
        return Expr({monomial: n for monomial, n in self.terms.items() if (_I, 1) not in monomial})

    @property
    def imag(self) -> "Expr":
        return (self - self.real) * -I

    @property
    def is_number(self) -> bool:
        """Whether it has no letter in it."""
        atoms = (atom for monomial in self.terms for atom, _ in monomial)
        return all(atom.kind is not Kind.SYMBOL and (atom.inner is None or atom.inner.is_number) for atom in atoms)

    @property
    def rational(self) -> Fraction:
        if any(self.terms):
            raise ValueError(f"{self} is not a rational number.")
        return Fraction(self.terms.get((), 0))

    def coefficient(self, letter: "Expr", power: Rational = 1) -> "Expr":
        [((atom, _),)] = letter.terms
        kept = ((m, n) for m, n in self.terms.items() if dict(m).get(atom, 0) == power)
        return Expr({tuple(factor for factor in monomial if factor[0] != atom): n for monomial, n in kept})

    def degree(self, letter: "Expr") -> int:
        """Of a polynomial that is multiplied out. That of zero is -1."""
        [((atom, _),)] = letter.terms
        return int(max((dict(monomial).get(atom, 0) for monomial in self.terms), default=-1))

    def miscomputed(self, rng: Random) -> "Expr":
        monomial, number = rng.choice(list(self.terms.items()) or [((), 0)])
        wrong = -number if len(self.terms) > 1 and rng.random() < 0.5 else miscomputed(number, rng)
        return Expr(self.terms | {monomial: simplest(wrong)})

    def __complex__(self) -> complex:
        return sum((n * prod(_value(atom) ** float(p) for atom, p in m) for m, n in self.terms.items()), 0j)

    def __float__(self) -> float:
        if abs((value := complex(self)).imag) > 1e-9 * abs(value):
            raise TypeError(f"{self} is not real.")
        return value.real

    def __lt__(self, other: "Scalar") -> bool:
        return float(self - other) < 0

    def __gt__(self, other: "Scalar") -> bool:
        return float(self - other) > 0

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expr | int | Fraction) and self.terms == Expr.of(other).terms

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(self.terms.items()) if any(self.terms) else self.terms.get((), 0))
        return self._hash

    def __reduce__(self) -> tuple[type["Expr"], tuple[dict[Monomial, Rational]]]:
        return Expr, (self.terms,)  # Without the hash, which differs between processes.

    def __str__(self) -> str:
        if self._text is None:
            self._text = written(self.terms)
        return self._text

    __repr__ = __str__

    def ascending(self) -> str:
        """Written from the lowest power up, as a series is."""
        return written(self.terms, ascending=True)


Scalar = Expr | int | Fraction


def of_atom(atom: Atom) -> Expr:
    return Expr({((atom, 1),): 1})


def symbol(name: str) -> Expr:
    """A letter, in LaTeX."""
    return of_atom(Atom(Kind.SYMBOL, name))


def ratio(top: Scalar, bottom: Scalar) -> Expr:
    return Expr.of(top) / bottom


def group(value: Scalar) -> Expr:
    """A sum that stays in its brackets when it is multiplied or raised."""
    value = Expr.of(value)
    return of_atom(Atom(Kind.GROUP, "", value)) if len(value.terms) > 1 else value


def over(top: Scalar, bottom: Scalar) -> Expr:
    """One fraction, where `/` would divide term by term."""
    return group(top) / group(bottom)


_I = Atom(Kind.IMAGINARY, "i")
I = of_atom(_I)  # noqa: E741
pi = of_atom(Atom(Kind.PI, "\\pi"))


def _times(a: Rational, b: Rational) -> Rational:
    """Most factors are 1, and a `Fraction` is slow to find that out."""
    return b if type(a) is int and a == 1 else a if type(b) is int and b == 1 else a * b


def _add(terms: dict[Monomial, Rational], monomial: Monomial, number: Rational) -> None:
    if monomial in terms and not (number := terms[monomial] + number):
        del terms[monomial]
    else:
        terms[monomial] = simplest(number)


@lru_cache(maxsize=4096)
def _product(factors: Monomial) -> tuple[Rational, Monomial]:
    """The rational number that comes out of these factors, and what is left of them."""
    powers: dict[Atom, Rational] = {}
    exponents: dict[str, Expr] = {}
    under_root = Fraction(1)
    for atom, power in factors:
        if atom.kind is Kind.SURD:
            under_root *= Fraction(atom.name) ** int(power)
        elif atom.kind is Kind.EXPONENTIAL and atom.inner is not None:
            exponents[atom.name] = exponents.get(atom.name, 0) + atom.inner * power
        else:
            powers[atom] = powers.get(atom, 0) + power
    number, surd = _square_root(under_root) if under_root != 1 else (1, 1)
    if surd > 1:
        powers[Atom(Kind.SURD, str(surd))] = 1
    if _I in powers:
        number, powers[_I] = number * (-1 if powers[_I] % 4 > 1 else 1), powers[_I] % 2
    for base, exponent in exponents.items():
        if base != "e" and not any(exponent.terms) and exponent.rational.denominator == 1:
            number *= Fraction(base) ** int(exponent.rational)
        elif exponent:
            powers[Atom(Kind.EXPONENTIAL, base, exponent)] = 1
    kept = [(atom, simplest(power)) for atom, power in powers.items() if power]
    return simplest(number), tuple(sorted(kept, key=lambda factor: factor[0].order()) if kept[1:] else kept)


def _holds_i(value: Expr) -> bool:
    atoms = (atom for monomial in value.terms for atom, _ in monomial)
    return any(atom == _I if atom.inner is None else _holds_i(atom.inner) for atom in atoms)


def _root_splits(monomial: Monomial) -> bool:
    """Whether a root may be taken of each factor. That of (x - 3)^2 may not, since x - 3 can be negative."""
    if any(atom.kind < Kind.SYMBOL or atom.name.startswith("-") for atom, _ in monomial):
        return False
    signed = [n for atom, n in monomial if atom.kind in (Kind.GROUP, Kind.FUNCTION)]
    return len(signed) < 2 and all(n.numerator % 2 for n in signed)


def _square_root(number: Fraction) -> tuple[Rational, int]:
    """As a rational number times the root of a square-free integer."""
    factors = factorise(number.numerator * number.denominator).items()
    outside = Fraction(prod(prime ** (count // 2) for prime, count in factors), number.denominator)
    return simplest(outside), prod(prime for prime, count in factors if count % 2)


@lru_cache(maxsize=1024)
def _root(number: Fraction, exponent: Fraction) -> Expr:
    index = exponent.denominator
    if number < 0:
        if index % 2 == 0 and index > 2:
            raise ValueError(f"{number} has no real root of index {index}.")
        return (I if index == 2 else Expr.of(-1)) ** exponent.numerator * _root(-number, exponent)
    if index == 2:
        outside, surd = _square_root(number)
        return (outside * (of_atom(Atom(Kind.SURD, str(surd))) if surd > 1 else Expr.of(1))) ** exponent.numerator
    whole = Fraction(round(number.numerator ** (1 / index)), round(number.denominator ** (1 / index)))
    if whole**index == number:
        return Expr.of(whole**exponent.numerator)
    return Expr({((Atom(Kind.GROUP, "", Expr.of(number)), exponent),): 1})


def _value(atom: Atom) -> complex:
    if atom.kind is Kind.SYMBOL:
        raise TypeError(f"{atom.name} is not a number.")
    if atom.inner is None:
        return cmath.pi if atom.kind is Kind.PI else 1j if atom.kind is Kind.IMAGINARY else int(atom.name) ** 0.5
    if atom.kind is Kind.EXPONENTIAL:
        return complex(cmath.e if atom.name == "e" else Fraction(atom.name)) ** complex(atom.inner)
    return complex(_NUMERIC[atom.name](complex(atom.inner)) if atom.name else atom.inner)  # type: ignore[operator]
