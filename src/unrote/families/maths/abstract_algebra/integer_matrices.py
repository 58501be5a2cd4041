"""Invariant factors of a small integer matrix, where some entry divides all the others until two rows are left."""

from itertools import chain, combinations
from math import gcd

from unrote.algebra import Matrix


def content(matrix: Matrix) -> int:
    return gcd(*chain(*matrix.rows))


def pivot(matrix: Matrix) -> tuple[int, int]:
    """The place of the first entry that divides all the others. Raises ValueError if there is none."""
    return divmod([abs(entry) for entry in chain(*matrix.rows)].index(content(matrix)), len(matrix.rows))


def cleared(matrix: Matrix, i: int, j: int) -> Matrix:
    """With column j cleared by row i."""
    multiples = Matrix.column(0 if k == i else row[j] // matrix[i, j] for k, row in enumerate(matrix.rows))
    return matrix - multiples @ Matrix([matrix.rows[i]])


def minors(matrix: Matrix) -> list[int]:
    """Those of order 2, in a matrix of two rows."""
    return [a * d - b * c for (a, c), (b, d) in combinations(zip(*matrix.rows, strict=True), 2)]


def invariant_factors(matrix: Matrix) -> tuple[int, ...]:
    if len(matrix.rows) == 2:
        return content(matrix), gcd(*minors(matrix)) // content(matrix)
    place = pivot(matrix)
    return content(matrix), *invariant_factors(cleared(matrix, *place).minor(*place))
