"""Permutations of 1, ..., n, composed from right to left."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from unrote.algebra import Matrix


@dataclass(frozen=True)
class Permutation:
    images: tuple[int, ...]

    @staticmethod
    def drawn(rng: Random, n: int) -> "Permutation":
        """Never the identity. Short cycles are far likelier than in a uniform draw, so that cycle types vary."""
        points, images = rng.sample(range(1, n + 1), n), dict[int, int]()
        while points:
            length = rng.randint(1 if images else 2, rng.randint(3, n))
            cycle, points = points[:length], points[length:]
            images.update(zip(cycle, cycle[1:] + cycle[:1], strict=True))
        return Permutation(tuple(images[point] for point in sorted(images)))

    def __mul__(self, first: "Permutation") -> "Permutation":
        return Permutation(tuple(self.images[point - 1] for point in first.images))

    def __pow__(self, exponent: int) -> "Permutation":
        images = {point: cycle[(i + exponent) % len(cycle)] for cycle in self.cycles for i, point in enumerate(cycle)}
        return Permutation(tuple(images[point] for point in sorted(images)))

    @cached_property
    def cycles(self) -> list[list[int]]:
        """With the fixed points."""
        cycles, left = [], dict(enumerate(self.images, 1))
        while left:
            cycle = [min(left)]
            while (image := left.pop(cycle[-1])) != cycle[0]:
                cycle.append(image)
            cycles.append(cycle)
        return cycles

    @property
    def lengths(self) -> list[int]:
        return sorted(map(len, self.cycles))

    @property
    def table(self) -> str:
        """Two-line notation, as an array because `pmatrix` holds only ten columns."""
        rows = Matrix([range(1, len(self.images) + 1), self.images]).written("array")
        return "\\left(" + rows.replace("{array}", f"{{array}}{{{'c' * len(self.images)}}}", 1) + "\\right)"

    def __str__(self) -> str:
        return "".join("(" + "\\ ".join(map(str, cycle)) + ")" for cycle in self.cycles if cycle[1:])
