"""Polynomials whose coefficients are residues modulo a prime."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product, zip_longest
from random import Random

from unrote.algebra import plus


@dataclass(frozen=True, init=False)
class Polynomial:
    p: int
    coefficients: tuple[int, ...]
    """Least non-negative residues, from the constant term up to the last that is not zero."""

    def __init__(self, p: int, coefficients: Iterable[int]) -> None:
        residues = [each % p for each in coefficients]
        while residues and not residues[-1]:
            residues.pop()
        object.__setattr__(self, "p", p)
        object.__setattr__(self, "coefficients", tuple(residues))

    @property
    def degree(self) -> int:
        """That of zero is -1."""
        return len(self.coefficients) - 1

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial(self.p, (a - b for a, b in zip_longest(self.coefficients, other.coefficients, fillvalue=0)))

    def __mul__(self, other: "Polynomial | int") -> "Polynomial":
        factor = (other,) if isinstance(other, int) else other.coefficients
        sums = [0] * (self.degree + len(factor))
        for (i, a), (j, b) in product(enumerate(self.coefficients), enumerate(factor)):
            sums[i + j] += a * b
        return Polynomial(self.p, sums)

    def __divmod__(self, divisor: "Polynomial") -> tuple["Polynomial", "Polynomial"]:
        rest, quotient, inverse = list(self.coefficients), [], pow(divisor.coefficients[-1], -1, self.p)
        for shift in range(self.degree - divisor.degree, -1, -1):
            quotient.append(rest[shift + divisor.degree] * inverse % self.p)
            for place, each in enumerate(divisor.coefficients, shift):
                rest[place] -= quotient[-1] * each
        return Polynomial(self.p, reversed(quotient)), Polynomial(self.p, rest)

    def miscomputed(self, rng: Random) -> "Polynomial":
        return self - Polynomial(self.p, [0] * rng.randrange(max(self.degree, 1)) + [rng.choice((-1, 1))])

    def __str__(self) -> str:
        powers = ["", "x", *(f"x^{{{n}}}" for n in range(2, self.degree + 1))]
        terms = [f"{'' if a == 1 and x else a}{x}" for a, x in zip(self.coefficients, powers, strict=False) if a]
        return plus(*reversed(terms))


@cache
def irreducibles(p: int, degree: int) -> tuple[Polynomial, ...]:
    """The monic ones, by trial division."""
    divisors = [each for lower in range(1, degree // 2 + 1) for each in irreducibles(p, lower)]
    monic = (Polynomial(p, (*lower, 1)) for lower in product(range(p), repeat=degree))
    return tuple(f for f in monic if all(divmod(f, each)[1].coefficients for each in divisors))
