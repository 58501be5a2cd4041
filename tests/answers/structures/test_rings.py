"""The operations against brute force, and the notations on what a model writes."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from unrote import verify
from unrote.algebra import Matrix
from unrote.answers.claims import Claim
from unrote.answers.structures.polynomials import Polynomial, X, is_monic_integral
from unrote.answers.structures.rings.coefficients import divides_lower_coefficients, root_count
from unrote.answers.structures.rings.ideals import Ideal, contains, principal_ideal
from unrote.answers.structures.rings.lattices import hermite
from unrote.answers.structures.rings.matrices import is_eigenvector_modulo, is_nilpotent_modulo, vanishes_modulo
from unrote.answers.structures.rings.notation import Ideals, QuadraticIntegers, ResidueMatrices
from unrote.answers.witnesses import names

IDEALS, NUMBERS, MATRICES = Ideals((9, 0, 1)), QuadraticIntegers(-5), ResidueMatrices(2, 12)


def closure(vectors, n):
    """The subgroup of (Z/n)^2 that they generate."""
    members = {(0, 0)}
    for u, v in vectors:
        members = {((a + k * u) % n, (b + k * v) % n) for a, b in members for k in range(n)}
    return members


@pytest.mark.parametrize("seed", range(40))
def test_ideals_agree_with_sets_of_residues(seed):
    rng = Random(seed)
    n, c, b = rng.choice((4, 6, 8, 9)), rng.choice((0, 4, 9, -1)), rng.choice((0, 0, 2, 3))
    ring, ring_elements = (c, b, 1), list(product(range(n), repeat=2))

    def times(u, v):
        return (u[0] * v[0] - c * u[1] * v[1]) % n, (u[0] * v[1] + u[1] * v[0] - b * u[1] * v[1]) % n

    def members(ideal):
        return {each for each in ring_elements if contains(ideal, Polynomial(each))}

    generators = [rng.choice(ring_elements) for _ in "IJ"]
    i, j = (principal_ideal(ring, Polynomial(each)) + principal_ideal(ring, n) for each in generators)
    left, right = ({times(each, r) for r in ring_elements} for each in generators)
    assert (members(i), members(j)) == (left, right)
    assert members(i & j) == left & right
    assert members(i + j) == closure(left | right, n)
    assert members(i * j + principal_ideal(ring, n)) == {times(u, v) for u in left for v in right}
    assert (i == j) == (left == right)
    assert i**3 == i * i * i
    assert Ideals(ring).read(Ideals(ring).write(i)) == i


def test_ideals_of_lower_rank():
    ring = (-1, 0, 1)
    i, j = principal_ideal(ring, X - 1), principal_ideal(ring, X + 1)
    assert i & j == i * j == principal_ideal(ring, 0)
    assert i + j == Ideal.generated(ring, [2, X + 1])
    assert contains(i, X**5 - 1)
    assert not contains(i, 2)


@pytest.mark.parametrize("seed", range(30))
def test_the_hermite_form_depends_only_on_the_span(seed):
    rng = Random(seed)
    rows = Matrix([rng.randint(-9, 9) for _ in range(4)] for _ in range(rng.randint(2, 6)))
    basis = hermite(rows.rows)
    assert hermite((Matrix.unimodular(rng, len(rows.rows), 12) @ rows).rows) == basis
    if len(rows.rows) == len(basis) == 4:
        assert Matrix(basis).det() == abs(rows.det())


def test_matrices_agree_with_the_definitions():
    rng, nilpotent = Random(0), 0
    for _ in range(150):
        n, size = rng.choice((2, 4, 6, 12, 16, 27)), range(rng.randint(1, 3))
        matrix = power = Matrix([rng.choice((0, 0, 1, 2, 3, 6)) for _ in size] for _ in size)
        for _ in range(15):
            power @= matrix
        assert (
            is_nilpotent_modulo(matrix, n) == vanishes_modulo(power, n) == all(e % n == 0 for e in sum(power.rows, ()))
        )
        nilpotent += is_nilpotent_modulo(matrix, n)
        vector = (1, *(rng.randrange(3) for _ in size[1:]))
        image = matrix.times(vector)
        parallel = all((image[i] - image[0] * vector[i]) % n == 0 for i in size)
        assert is_eigenvector_modulo(matrix, vector, n) == parallel
    assert nilpotent > 10


def test_coefficients():
    rng = Random(0)
    for _ in range(60):
        f, n = Polynomial(rng.randint(-30, 30) for _ in range(rng.randint(0, 4))), rng.randint(2, 30)
        assert root_count(f, n) == sum(f(t) % n == 0 for t in range(n))
    assert is_monic_integral(X * X - 3)
    assert not any(map(is_monic_integral, (Polynomial(), -X, 2 * X, X + Fraction(1, 2))))
    assert divides_lower_coefficients(4, X**3 + 8 * X - 4)
    assert not divides_lower_coefficients(4, X**3 + 2 * X - 4)


def verdict(notation, text):
    (z,) = names("z")
    return verify(Claim.of(False, {"z": notation}, {"anything": z == z}).gold, f"Answer: false; z = {text}")


@pytest.mark.parametrize(
    ("notation", "canonical", "texts"),
    [
        (
            IDEALS,
            "(9, x + 3)",
            [
                "(x+3, 9)",
                "（9，x − 6）",
                r"\langle 9,\ x+3 \rangle",
                r"\left(\bar{9}, \overline{x} + \bar 3\right)",
                "[9, x + 3, x^2]",
                r"\{9, x+3\}",
                "<9, x+3>",
                "9, x + 3",
                "(9,\n x + 3)",
                "9R + (x+3)R",
                "(9) + (x + 3)",
                "(9, x+3)R",
                "(9, g + 3) = (9, x + 3)",
                "((x+3)(x+1), 9).",
            ],
        ),
        (IDEALS, "(9, 3x)", ["(3, x)^2", "(3, x)(3, x)", "3(3, x)", r"(3, x) \cdot (x, 3)"]),
        (IDEALS, "(3)", ["3", "3R", "(-3)", "(9, 3)"]),
        (IDEALS, "(1)", ["R", "(2, 3)"]),
        (IDEALS, "(0)", ["0", r"\{0\}", "(x^2 + 9)"]),
        (
            NUMBERS,
            "1 - 2*sqrt(-5)",
            [
                "1 - 2sqrt(-5)",
                r"1-2\sqrt{-5}",
                r"-2\sqrt{-5}+1",
                "1 + (-2)*sqrt(-5)",
                "1 − 2√−5",
                "1 - 2√(-5)",
                r"1 - 2i\sqrt{5}",
                r"1 - 2\sqrt5\,\mathrm{i}",
                "1 - 2*sqrt(5)*i",
                r"(1 - \sqrt{-5})^2 + 5",
                r"\pm(1 - 2\sqrt{-5})",
            ],
        ),
        (
            MATRICES,
            "[[1, 10], [0, 3]]",
            [
                "[[13, -2], [12, 3]]",
                "[[1，-2]，\n[0，3]]",
                r"\begin{pmatrix} 1 & -2 \\ 0 & 3 \end{pmatrix} \pmod{12}",
                r"\begin{bmatrix} \bar{1} & \overline{10} \\ \bar 0 & \bar 3 \end{bmatrix}",
            ],
        ),
    ],
)
def test_natural_forms(notation, canonical, texts):
    for text in (canonical, *texts):
        assert verdict(notation, text).answer == f"false; z = {canonical}", text


@pytest.mark.parametrize(
    ("notation", "status", "texts"),
    [
        (IDEALS, "wrong", ["(NaN, 3)", "()", "(x/2)", "(x^13)", "(10^12)", str(tuple(range(13))), "(1/0)"]),
        (IDEALS, "unparsed", ["(3, y)", "(3, 1/x)", "(3,, x)", "(3, x", "x + (3)", "(3) - (x)", "(3, x)^0", "R/(3)"]),
        (NUMBERS, "wrong", ["NaN", "(1 + sqrt(-5))/2", "10^12"]),
        (NUMBERS, "unparsed", ["sqrt(5)", "1 + sqrt(-6)", "1 + i", "1 + x", "1/sqrt(-5)", r"1 \pm \sqrt{-5}"]),
        (NUMBERS, "unparsed", ["1 + sqrt(-1,5)", "cbrt(-5, 2)"]),
        (MATRICES, "wrong", ["[]", "[[1, 2], [3]]", "[[1/2, 0], [0, 0]]", "[[NaN, 0], [0, 0]]", "[[1]]"]),
        (IDEALS, "undecided", ["((x + 1)^1000)", "(999999999999, 999999999999x)^1000 (999999999999x)^1000" * 9]),
    ],
)
def test_refused(notation, status, texts):
    for text in texts:
        found = verdict(notation, text)
        assert found.status == status, (text, found)
        assert "checker failed" not in found.reason


def test_the_largest_ideals_are_decided():
    rng = Random(0)
    generators = (Polynomial(rng.randrange(10**12) for _ in range(13)).written() for _ in range(12))
    assert verdict(Ideals((-131, 18, 15, 6, 1)), f"({', '.join(generators)})").correct
