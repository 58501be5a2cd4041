"""Piecewise polynomials and sequences: their operations by other routes, and their notations as models write them."""

from fractions import Fraction
from random import Random

import pytest
import sympy

from unrote import verify
from unrote.answers.claims import Claim
from unrote.answers.structures.analysis import functions, sequences, sturm
from unrote.answers.structures.analysis.function_notation import PiecewisePolynomials
from unrote.answers.structures.analysis.piecewise import Piecewise
from unrote.answers.structures.analysis.sequence_notation import Sequences
from unrote.answers.structures.polynomials import Polynomial, X
from unrote.answers.witnesses import given, names

FUNCTIONS, SEQUENCES = PiecewisePolynomials(-2, 2), Sequences()
GRID = [Fraction(k, 12) for k in range(-24, 25)]


def verdict(notation, wanted, written):
    name = "f" if notation is FUNCTIONS else "a"
    condition = names(name)[0] == given(notation, notation.read(wanted))
    return verify(Claim.of(False, {name: notation}, {"it is the one": condition}).gold, f"Answer: false; {written}")


def factored(rng, count):
    """Its roots are integers, so its signs show on the grid."""
    polynomial = Polynomial([rng.choice((-2, 0, 1, 1, 3))])
    for _ in range(rng.randint(0, count)):
        polynomial *= X - rng.randint(-2, 2)
    return polynomial


def test_roots_agree_with_sympy():
    rng, low, high = Random(0), Fraction(-2), Fraction(3, 2)
    for _ in range(12):
        p = Polynomial([1])
        for _ in range(3):
            p *= rng.choice((rng.randint(1, 3) * X - rng.randint(-4, 4), X**2 - rng.randint(-1, 4))) ** rng.randint(
                1, 2
            )
        roots = sympy.Poly(p.coefficients[::-1], sympy.Symbol("x")).real_roots(multiple=False)
        inside = {root: times for root, times in roots if low < root < high}
        assert sturm.root_count(p, low, high) == len(inside)
        assert sturm.rational_roots(p, low, high) == [root for root in inside if root.is_Rational]
        assert sturm.root_count(sturm.odd_part(p), low, high) == sum(times % 2 for times in inside.values())


@pytest.mark.slow
def test_functions_agree_with_their_values_on_a_grid():
    rng, step = Random(1), Fraction(1, 10**9)
    for _ in range(40):
        left, right = factored(rng, 2), factored(rng, 2)
        f = Piecewise.of((-2, 0, 2), (left(-2), rng.choice((left(0), right(0), 1)), right(2)), (left, right))
        values = [f(x) for x in sorted([*GRID, -step, step])]
        below, above = (f(0) - f(-step)) / step, (f(step) - f(0)) / step
        assert functions.is_nonnegative(f) == (min(values) >= 0)
        assert functions.has_zero(f) == (0 in values)
        assert functions.is_increasing(f) == (values == sorted(values))
        assert functions.is_decreasing(f) == (values == sorted(values, reverse=True))
        assert functions.is_continuous(f) == (abs(below) + abs(above) < 100)
        assert functions.is_differentiable_except(f, ()) == (abs(below - above) < 1e-6 and abs(below) < 100)
        assert functions.is_differentiable_except(f, (0,))
        assert all(abs(f)(x) == abs(f(x)) for x in GRID[::5])
        # Simpson's rule, which is exact for cubics.
        assert functions.moment(f, 1) == (-2 * left(-2) - 4 * left(-1) + 4 * right(1) + 2 * right(2)) / 3
        assert FUNCTIONS.read(FUNCTIONS.write(f)) == f


@pytest.mark.parametrize(
    ("text", "slope", "attained"),
    [("|x|", 0, False), ("|x|", 1, True), ("x|x|", 0, True), ("x^2", 4, False), ("x^3", 6, True)],
)
def test_a_slope_counts_only_inside_and_where_there_is_a_derivative(text, slope, attained):
    assert functions.attains_slope(FUNCTIONS.read(text), slope) == attained


@pytest.mark.parametrize(
    ("text", "limit", "bounded", "summable", "nonnegative"),
    [
        ("0", 0, True, True, True),
        ("1/n", 0, True, False, True),
        ("n^(-101/100)", 0, True, True, True),
        ("(-1)^n", None, True, False, False),
        ("(-1)^n/sqrt(n)", 0, True, True, False),
        ("(-1)^n/(sqrt(n) + (-1)^n)", 0, True, False, False),
        ("(-1)^n/(n^(2/3) + (-1)^n)", 0, True, True, False),
        ("(-1)^(n(n+1)/2)/(n + 1)^(1/3)", 0, True, True, False),
        ("sqrt(n + 1) - sqrt(n)", 0, True, False, True),
        ("sqrt(n + 2) - 2sqrt(n + 1) + sqrt(n)", 0, True, True, False),
        ("sqrt(n^2 + n) - n", Fraction(1, 2), True, False, True),
        ("n^9/2^n", 0, True, True, True),
        ("(3^n + n)/(3^(n+1) - 2^n)", Fraction(1, 3), True, False, True),
        ("(101/100)^n - n^9", None, False, False, True),
        ("1/n^(1/2) - 1000/n^(51/100)", 0, True, False, True),
        ("[1/k if n = 2k, -1/k if n = 2k - 1]", 0, True, True, False),
        ("[2/n if 3 | n, -1/n otherwise]", 0, True, True, False),
        ("[1/n if 3 | n, -1/n otherwise]", 0, True, False, False),
    ],
)
def test_textbook_sequences(text, limit, bounded, summable, nonnegative):
    a = SEQUENCES.read(text)
    assert sequences.limit(a) == limit
    assert sequences.converges(a) == (limit is not None)
    assert sequences.is_bounded(a) == bounded
    assert sequences.series_converges(a) == summable
    assert sequences.is_eventually_nonnegative(a) == nonnegative
    assert SEQUENCES.read(SEQUENCES.write(a)) == a


@pytest.mark.slow
def test_leading_terms_agree_with_a_distant_term():
    rng, n = Random(2), sympy.Symbol("n")
    for _ in range(15):
        p, s = Fraction(rng.randint(-4, 4), 3), rng.randint(-2, 2)
        text = f"((n + {s})^({p}) + {rng.randint(-1, 1)}*n^({p}) + 1/n)/(n^({rng.randint(0, 3)}/2) + 2)"
        a, formula = SEQUENCES.read(text), sympy.sympify(text)
        (germ,) = sequences.weighted(sequences.shifted(a, 2) - a, Fraction(1, 2)).germs
        (_, exponent), coefficient = germ.leading()
        far = sympy.Float(10**60, 400)
        value = (formula.subs(n, far + 2) - formula.subs(n, far)) * far ** sympy.Rational(1, 2)
        assert abs(value / far**exponent - coefficient) < 1e-6


@pytest.mark.slow
def test_series_agree_with_the_sum_of_a_distant_period():
    """Every exponent is a multiple of 1/6, so a period adds up to at least c/n or to at most c/n^(7/6)."""
    rng, far, seen = Random(3), 6 * 10**120, set()
    shapes = ["(n + {s})^(-{p}/6)", "1/(n^({p}/6) + {s})", "(n + {s})^({p}/6) - n^({p}/6)", "n^({p}/6)/(n + {s})"]
    for _ in range(40):
        block = rng.choice(([1, -1], [1, -1], [2, -1, -1], [1, -1, 1]))
        shape, p = rng.choice(shapes), rng.randint(1, 6)
        formulas = [f"({c})*({shape.format(s=rng.randint(1, 2), p=p)})" for c in block]
        a = SEQUENCES.read(", ".join(f"{each} if n mod {len(block)} = {j}" for j, each in enumerate(formulas)))
        terms = [sympy.sympify(each).subs("n", sympy.Float(far + j, 400)) for j, each in enumerate(formulas)]
        seen.add(summable := bool(abs(terms[0]) < 1e-9 and abs(far * sum(terms)) < 1e-9))
        assert sequences.series_converges(a) == summable, formulas
    assert seen == {True, False}


@pytest.mark.parametrize(
    "written",
    [
        "f = [0 if x < 1, x - 1 otherwise]",
        "f = [0 if -2 <= x <= 1, x - 1 if 1 <= x <= 2]",
        "f(x) = (|x - 1| + x - 1)/2",
        r"$f(x) = \max\{0, x - 1\}$",
        r"$f(x) = \max(0, x - 1), x \in [-2, 2]$",
        r"f = [0 for x in (-\infty, 0) \cup [0, 1), 0 at x = 1, x - 1 on (1, 2]]",
        "f = [0 if x < 1 and x != 0, 0 if x = 0, 1, x - 1 if x > 1]",
        "f = [x - 1 if 3 < 3x < ∞, 0 otherwise]",
        "f = [0 if |x + 1/2| <= 1.5, x - 1 else]",
        "f = [\n  0 if x ≤ 1,\n  x − 1 if 1 < x ≤ 5\n]",
        "f = [0 若 -2≤x＜1，x-1 其他]",
        r"$$f(x)=\begin{cases} 0, & -2\le x\leq 1,\\[4pt] x-1, & \text{otherwise}.\end{cases}$$",
        r"$f(x)=\begin{cases} 0, & \text{当 } x\in[-2,\frac{1}{2}] \text{ 或 } 0<x<1 \text{ 时}"
        r"\\ x-1 & x\geqslant 1\end{cases}$",
    ],
)
def test_ways_to_write_a_function(written):
    assert (found := verdict(FUNCTIONS, "[0 if x < 1, x - 1 if x >= 1]", written)).correct, found


@pytest.mark.parametrize(
    "written",
    [
        "a = (-1)^n/sqrt(n)",
        r"$a_n = \dfrac{(-1)^{n}}{\sqrt{n}}$",
        r"$a_{n} = -(-1)^{n-1} n^{-0.5}, n \ge 1$",
        "a = 2(-1)**n * (4n)**(-1/2)",
        "a = [n^(-1/2) if n is even, -n^(-1/2) if n is odd]",
        "a = [7 if n = 1, 1/√n if n % 2 == 0, -1/√n otherwise]",
        "a = [n^(-1/2) if n mod 4 in {0, 2}, -n^(-1/2) if n ≡ 1, 3 (mod 4)]",
        "a = [n^(-1/2) if n mod 4 = 0 or 2, -n^(-1/2) if n = 4k + 1, 4k + 3]",
        "a = [n^(-1/2) if n mod 2 < 1, -n^(-1/2) if 1 <= n mod 4 < 2 or n mod 4 > 2]",
        "a = [(-1)^(n/2)/√n if 4 | n, -(-1)^(n/2)/√n if n mod 4 = 2, -(-1)^(n^2/4 - 1/4)/√n otherwise]",
        "a = [1/√n if n ≡ 0 (mod 4), n ≡ 2 (mod 4), -1/√n if n ≢ 0 (mod 4), n ≢ 2 (mod 4)]",
        "a = [n^(-1/2) 当 n 为偶数时，-n^(-1/2) 当 n 为奇数时]",
        r"$a_n=\begin{cases} n^{-1/2}, & n\equiv 0\pmod{2},\\ -n^{-1/2}, & 2\nmid n.\end{cases}$",
        r"$a_n=\begin{cases} n^{-1/2} & n=2k,\ k\in\mathbb{N}\\ -n^{-1/2} & n \not\equiv 0 \pmod 2\end{cases}$",
    ],
)
def test_ways_to_write_a_sequence(written):
    assert (found := verdict(SEQUENCES, "(-1)^n * n^(-1/2)", written)).correct, found


@pytest.mark.parametrize(
    ("written", "status", "reason"),
    [
        ("f = NaN", "wrong", "not a number"),
        ("f = []", "unparsed", "no formula"),
        ("f = [0 if x < 1, 1 if x > 1]", "wrong", "not defined at 1"),
        ("f = [0 if x <= 1, 1 if x >= 1]", "wrong", "two different values at 1"),
        ("f = [0 if x < 1, 1 if x < 2, 2 otherwise]", "wrong", "two different values"),
        ("f = [0 if x is rational, 1 otherwise]", "unparsed", "not a condition"),
        ("f = |x^2 - 2|", "unparsed", "not rational"),
        ("f = sin(x)", "unparsed", "not in the notation"),
        ("f = abs(x, 1)", "unparsed", "one number"),
        ("f = 1/x", "unparsed", "cannot divide"),
        ("f = x^21", "wrong", "degree above 20"),
        ("f = (x^100)^100", "undecided", "degree"),
        (f"f = [{'0 if x = 0, ' * 41}]", "wrong", "more than 40 cases"),
        ("a = NaN", "wrong", "not a number"),
        ("a = 1/(1 + (-1)^n)", "wrong", "divides by zero"),
        ("a = [1 if n is odd]", "wrong", "not defined"),
        ("a = [1 if n is odd, 2 if 3 | n, 0 otherwise]", "wrong", "two different values"),
        ("a = [1 if n mod 0 = 0, 0 otherwise]", "wrong", "period"),
        ("a = [1 if n = 0k, 0 otherwise]", "wrong", "period"),
        ("a = [1 if n mod 41 = 0, 0 otherwise]", "wrong", "period"),
        ("a = [1 if n is prime, 0 otherwise]", "unparsed", "not a condition"),
        ("a = [1 if n = 2(k + 1), 0 otherwise]", "unparsed", "not a plain condition"),
        ("a = [1 if n >= 1, n = 2k, 0 otherwise]", "unparsed", "not a plain condition"),
        ("a = [1 if n = 0 or n = 1 (mod 3), 0 otherwise]", "unparsed", "not a plain condition"),
        ("a = [1 if n ≡ 0, 2 if n ≡ 1 (mod 3), 0 otherwise]", "unparsed", "not a condition"),
        ("a = [1 if n = 2k, k in P, 0 otherwise]", "unparsed", "not a condition"),
        ("a = [1 if (2 | n or 3 | n) and 5 | n, 0 otherwise]", "unparsed", "brackets"),
        ("a = [(-1)^(n/2) if 3 | n, 0 otherwise]", "unparsed", "not an integer"),
        ("a = 1/(n ln n)", "unparsed", "not in the notation"),
        ("a = 1/sqrt(2n)", "unparsed", "not rational"),
        ("a = sqrt(-n)", "unparsed", "not rational"),
        ("a = sqrt(n^2 + 1)", "unparsed", "a root"),
        ("a = sqrt(n, 2)", "unparsed", "one number"),
        ("a = n^n", "unparsed", "exponent"),
        ("a = (-1)^(n/2)", "unparsed", "not an integer"),
        ("a = ((2^n)^1000)^1000", "undecided", "too long"),
    ],
)
def test_what_is_refused(written, status, reason):
    found = verdict(FUNCTIONS if written[0] == "f" else SEQUENCES, "0", written)
    assert (found.status, reason in found.reason) == (status, True), found
