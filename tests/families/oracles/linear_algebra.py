import re
from itertools import permutations, product
from math import prod

import numpy as np
import sympy
from mpmath import mp
from sympy.combinatorics import Permutation
from sympy.utilities.iterables import ordered_partitions

from tests.families.audit import oracle
from tests.families.audit.numbers import same
from unrote.families.maths.linear_algebra.determinant import Determinant
from unrote.families.maths.linear_algebra.eigenvalues import Eigenvalues
from unrote.families.maths.linear_algebra.gaussian_elimination import GaussianElimination
from unrote.families.maths.linear_algebra.jordan_form import JordanForm
from unrote.families.maths.linear_algebra.matrix_power import MatrixPower
from unrote.families.maths.linear_algebra.orthogonal_projection import OrthogonalProjection

t = sympy.Symbol("t")


def rank(matrix):
    return int(np.linalg.matrix_rank(np.array(matrix, dtype=float)))


def same_row_space(first, second):
    return rank(first) == rank(second) == rank(np.vstack([first, second]))


def printed_matrix(page):
    matrix = page.value(page.stated[0].removeprefix("A = "))
    page.let("A", matrix)
    page.let("I", np.eye(len(matrix), dtype=int))
    return matrix


def at(coefficients, x):
    """A polynomial's value at a number or a matrix."""
    if isinstance(x, np.ndarray):
        return sum(c * np.linalg.matrix_power(x, k) for k, c in enumerate(reversed(coefficients)))
    return sum(c * x**k for k, c in enumerate(reversed(coefficients)))


def characteristic(page, matrix):
    coefficients = [int(each) for each in sympy.Matrix(matrix).charpoly().all_coeffs()]
    page.let("p", lambda x: at(coefficients, x))
    page.let("s", coefficients[2])
    return sympy.Poly(coefficients, t)


@oracle(Determinant)
def determinant(problem, page):
    """Leibniz's sum over permutations."""
    printed_matrix(page)
    matrix = page.value(page.stated[1].removeprefix(r"\det"))
    orders = permutations(range(len(matrix)))
    return sum(Permutation(order).signature() * prod(matrix[i, j] for i, j in enumerate(order)) for order in orders)


@oracle(GaussianElimination)
def gaussian_elimination(problem, page):
    """Reads the coefficients off the printed system, and solves it numerically with k as one more unknown."""
    system = next(each for each in page.stated if r"\begin" in each)
    names = page.stated[-1].strip("()").replace("{", "").replace("}", "").split(", ")
    equations = re.sub(r"\\\w+\{cases\}", "", system).split("\\\\") if "cases" in system else [system]
    residuals = ["{} - ({})".format(*each.split(" = ")) for each in equations]

    def residual(point):
        return np.ravel([page.value(each, **dict(zip(names, point, strict=True))) for each in residuals])

    right = -residual([0] * len(names))
    left = np.array([residual(unit) + right for unit in np.eye(len(names), dtype=int)]).T
    solution = list(mp.lu_solve(mp.matrix(left.tolist()), mp.matrix(right.tolist())))
    solution = [round(each) for each in solution]
    assert list(left @ solution) == list(right)
    whole = np.column_stack([left, right])

    def as_system(body):
        """With k moved to the left."""
        base, unit = (page.value(rf"\begin{{pmatrix}}{body}\end{{pmatrix}}", k=k) for k in (0, 1))
        return np.column_stack([base[:, :-1], *[(base - unit)[:, -1]] * ("k" in names), base[:, -1]])

    augmented = r"\\left\(\\begin\{array\}\{c+\|c\}(.*)\\end\{array\}\\right\)"
    page.claim("B = " + augmented, lambda body: same(as_system(body), whole))
    page.claim(r"B \\sim " + augmented, lambda body: same_row_space(as_system(body), whole))
    page.either(**{name: [value] for name, value in zip(names, solution, strict=True)})
    return solution


@oracle(Eigenvalues)
def eigenvalues(problem, page):
    """The QR algorithm."""
    matrix = printed_matrix(page)
    characteristic(page, matrix)
    with mp.workdps(30):
        values = mp.eig(mp.matrix(matrix.tolist()), right=False)
        reciprocals = {1 / each for each in values}
    # Not `either`, under which a wrong factorisation would pass at the root that it has right.
    page.claim(r"\\lambda = (.*)", lambda root: any(same(page.value(root), each) for each in values))
    page.let(r"\sigma(A)", set(values))
    page.let(r"\sigma(A^{-1})", reciprocals)
    return reciprocals if "A^{-1}" in page.prompt else set(values)


@oracle(MatrixPower)
def matrix_power(problem, page):
    """Multiplies the matrix by itself. The remainders come from SymPy's long division."""
    matrix = printed_matrix(page)
    modulus = characteristic(page, matrix)
    remainders = {n: [int(each) for each in sympy.Poly(t**n).rem(modulus).all_coeffs()] for n in (3, 4)}
    page.let("R", lambda x, n: at(remainders[n], x))
    page.let("r", "R(x, n)", of="x")
    page.let("O", 0)
    page.let("X_", lambda n: matrix if n == 1 else matrix @ page.value("X_{n}", n=n - 1))
    page.define("M_1", "M_2", "M_3")
    page.for_all(n=(3, 4))
    return all(same(page.value(page.gold, n=n), np.linalg.matrix_power(matrix, n)) for n in (1, 2, 5))


@oracle(OrthogonalProjection)
def orthogonal_projection(problem, page):
    """Least squares, with no orthogonal basis."""
    page.define("v", *(f"a_{i}" for i in range(1, 5)))
    spanning = [page.value(f"a_{i}") for i in re.findall(r"a_\{(\d)\}", page.prompt)]

    def projected(vector, onto):
        columns = np.array(onto, dtype=float).T
        found = columns @ np.linalg.lstsq(columns, np.array(vector, dtype=float), rcond=1e-9)[0]
        return found.round(11)

    residuals = [each - projected(each, spanning[:i]) if i else each for i, each in enumerate(spanning)]
    for i, residual in enumerate(filter(any, residuals), 1):
        page.let(f"u_{i}", residual)
    page.let("p", projected(page.value("v"), spanning))
    return page.value("v - p" if r"\perp" in page.prompt else "p")


@oracle(JordanForm)
def jordan_form(problem, page):
    """Tries every Jordan matrix. A and B are similar if AX = XA, AX = XB and BX = XB have equally many solutions."""
    matrix = printed_matrix(page)
    assert page.holds(page.stated[1])
    spectrum, identity = sorted(characteristic(page, matrix).ground_roots().items()), np.eye(len(matrix))

    def constraints(a, b):
        return rank(np.kron(a, identity) - np.kron(identity, b.T))

    def candidate(partitions):
        ones = [int(place > 0) for sizes in partitions for size in sorted(sizes)[::-1] for place in range(size)][1:]
        diagonal = [int(value) for value, count in spectrum for _ in range(count)]
        return np.diag(diagonal) + np.diag(ones, 1 if "above" in page.prompt else -1)

    candidates = map(candidate, product(*([*map(tuple, ordered_partitions(count))] for _, count in spectrum)))
    [form] = [b for b in candidates if constraints(matrix, matrix) == constraints(matrix, b) == constraints(b, b)]
    page.let(r"\operatorname{rank}", rank, of="M")
    page.let("J", form)
    page.claim(
        r"((.*) = .*) \\sim (.*)",
        lambda equation, name, reduced: page.holds(equation) and same_row_space(page.value(name), page.value(reduced)),
    )
    return form
