"""Integer matrices with a chosen spectrum, and their characteristic polynomials."""

from collections.abc import Iterable, Sequence
from math import prod
from random import Random

from unrote.algebra import Expr, Matrix, Scalar, group, plus, subs, symbol, tex
from unrote.core.working import Working

lam = symbol(r"\lambda")
A, IDENTITY = symbol("A"), symbol("I")


def jordan_matrix(blocks: Sequence[tuple[int, int]]) -> Matrix:
    """From the eigenvalue and the size of each block, with the ones above the diagonal."""
    places = [(value, place) for value, size in blocks for place in range(size)]
    return Matrix(
        [value if i == j else int(j == i + 1 and place > 0) for j, (value, place) in enumerate(places)]
        for i in range(len(places))
    )


def disguised(matrix: Matrix, rng: Random, most: int = 9) -> Matrix:
    """A similar matrix that is too full to show its structure. The given one must not be scalar."""
    size, rows, moves = len(matrix.rows), [list(row) for row in matrix.rows], 0
    while moves < 3 * size or sum(row.count(0) for row in rows) > size * (size - 2) // 2:
        (i, j), sign, moves = rng.sample(range(size), 2), rng.choice((-1, 1)), moves + 1
        moved = [row.copy() for row in rows]
        moved[i] = [a + sign * b for a, b in zip(rows[i], rows[j], strict=True)]
        for row in moved:
            row[j] -= sign * row[i]
        # The bound gives way slowly, since some matrices have no small disguise.
        if max(max(map(max, moved)), -min(map(min, moved))) <= most + moves // (6 * size):
            rows = moved
    return Matrix(rows)


def linear_factors(roots: Iterable[int], letter: Expr = lam, unit: Scalar = 1) -> Expr:
    return prod((group(letter - root * unit) for root in roots), start=Expr.of(1))


def integer_roots(characteristic: Expr) -> list[int]:
    """Of a monic polynomial with a constant term, which they must divide. The smallest in size come first."""
    constant = abs(int(characteristic.coefficient(lam, 0).rational))
    divisors = (sign * n for n in range(1, constant + 1) if constant % n == 0 for sign in (1, -1))
    return [root for root in divisors if not subs(characteristic, {lam: root})]


def characteristic_polynomial(work: Working, matrix: Matrix) -> Expr:
    """Writes the steps for a matrix A of size 2 or 3."""
    trace, det = work.computed(matrix.trace()), work.computed(matrix.det())
    invariants = tex(r"\operatorname{tr} A = #1", trace), tex(r"\det A = #1", det)
    if len(matrix.rows) == 2:
        work.step("The trace and determinant are #1 and #2.", "矩阵的迹与行列式分别为 #1，#2。", *invariants)
        formula, found = r"\lambda^{2} - (\operatorname{tr} A)\lambda + \det A", lam**2 - trace * lam + det
    else:
        minors = [matrix.minor(i, i) for i in (2, 1, 0)]
        middle = sum(minor.det() for minor in minors)
        work.step(
            "We have #1 and #2, and the principal minors of order two add up to #3.",
            "计算得 #1，#2，二阶主子式之和为 #3。",
            *invariants,
            tex("s = #1 = #2", plus(*(minor.written("vmatrix") for minor in minors)), middle),
        )
        formula = r"\lambda^{3} - (\operatorname{tr} A)\lambda^{2} + s\lambda - \det A"
        found = lam**3 - trace * lam**2 + middle * lam - det
    work.step(
        "So the characteristic polynomial is #1.",
        "故特征多项式为 #1。",
        tex(r"p(\lambda) = \det(\lambda I - A) = #1 = #2", formula, found),
    )
    return Expr.of(found)
