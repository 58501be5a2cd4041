"""Vectors as tuples of exact numbers."""

from collections.abc import Sequence
from math import gcd, isqrt
from operator import mul
from random import Random
from typing import Any

Vector = tuple[Any, ...]


def dot(u: Sequence[Any], v: Sequence[Any]) -> Any:
    return sum(map(mul, u, v))


def cross(u: Vector, v: Vector) -> Vector:
    return u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]


def difference(u: Vector, v: Vector) -> Vector:
    return tuple(a - b for a, b in zip(u, v, strict=True))


def combination(weights: Sequence[Any], vectors: Sequence[Vector]) -> Vector:
    return tuple(dot(weights, entries) for entries in zip(*vectors, strict=True))


def primitive(v: Vector) -> Vector:
    """The shortest integer vector on the same line whose first non-zero entry is positive."""
    divisor = gcd(*v) * (1 if next(filter(None, v)) > 0 else -1)
    return tuple(entry // divisor for entry in v)


def has_whole_length(v: Vector) -> bool:
    square = int(dot(v, v))
    return 0 < square == isqrt(square) ** 2


def drawn(rng: Random, size: int, most: int, *, zeros: bool = True) -> Vector:
    return tuple(rng.choices([n for n in range(-most, most + 1) if n or zeros], k=size))
