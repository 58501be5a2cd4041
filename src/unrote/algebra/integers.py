"""Small integers: their factors, and drawing them."""

from fractions import Fraction
from functools import cache
from math import prod
from random import Random


def factorise(n: int) -> dict[int, int]:
    """The exponent of each prime, by trial division."""
    factors: dict[int, int] = {}
    prime = 2
    while prime * prime <= n:
        while n % prime == 0:
            factors[prime] = factors.get(prime, 0) + 1
            n //= prime
        prime += 1 + (prime > 2)
    return factors | {n: 1} if n > 1 else factors


def square_free_part(n: int) -> int:
    return prod(prime for prime, count in factorise(n).items() if count % 2)


def totient(n: int) -> int:
    return prod((prime - 1) * prime ** (count - 1) for prime, count in factorise(n).items())


def factored(n: int) -> str:
    """As in `2^{3} \\cdot 5`."""
    powers = (f"{prime}^{{{count}}}" if count > 1 else str(prime) for prime, count in factorise(n).items())
    return " \\cdot ".join(powers) or "1"


@cache
def primes(low: int, high: int) -> tuple[int, ...]:
    """From `low` to `high` inclusive."""
    return tuple(n for n in range(max(low, 2), high + 1) if factorise(n) == {n: 1})


def nonzero(rng: Random, most: int, least: int = 1) -> int:
    """An integer of either sign, from `least` to `most` in size."""
    return rng.randint(least, most) * (1 if rng.random() < 0.5 else -1)


def fraction(rng: Random, most: int, largest_denominator: int) -> Fraction:
    """A rational number of either sign that is not whole."""
    while (drawn := Fraction(nonzero(rng, most), rng.randint(2, largest_denominator))).denominator == 1:
        pass
    return drawn
