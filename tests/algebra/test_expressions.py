"""Random expressions are built here and in SymPy at once. The values must agree, as must what is printed."""

import operator
from fractions import Fraction
from random import Random

import pytest
import sympy

from tests.families.audit import Page
from tests.families.audit.numbers import native, same
from tests.families.audit.symbolic import as_sympy
from tests.families.audit.typography import faults
from unrote import algebra
from unrote.algebra import (
    I,
    Matrix,
    absolute,
    antiderivative,
    arctan,
    cos,
    diff,
    divide,
    exp,
    expand,
    group,
    ln,
    over,
    pi,
    plus,
    power,
    ratio,
    sin,
    sqrt,
    subs,
    symbol,
    tex,
    times,
    typeset,
)

x, y, n = map(symbol, "xyn")
X, Y = sympy.symbols("x y", positive=True)
POINT = {X: sympy.Rational(5, 7), Y: sympy.Rational(4, 3)}
LEAVES = [(x, X), (x, X), (y, Y), (pi, sympy.pi), (sqrt(2), sympy.sqrt(2)), (sqrt(6), sympy.sqrt(6))]


def drawn(rng, depth):
    if depth == 0:
        number = Fraction(rng.choice([-3, -1, 1, 2, 4, 9]), rng.choice([1, 1, 2, 3]))
        return rng.choice([*LEAVES, *[(algebra.Expr.of(number), sympy.Rational(number))] * 4])
    (a, theirs), (b, other) = drawn(rng, depth - 1), drawn(rng, rng.randrange(depth))
    kind = rng.randrange(9)
    if kind < 5:
        combine = rng.choice([operator.add, operator.sub, operator.mul, *[operator.truediv] * bool(b)])
        return combine(a, b), combine(theirs, other)
    if kind == 5 and a:
        exponent = rng.choice([-2, -1, 2, 3])
        return rng.choice([a, group(a)]) ** exponent, theirs**exponent
    if kind == 6 and theirs.subs(POINT).evalf() > 1e-9:
        exponent = Fraction(rng.choice([-1, 1, 3]), rng.choice([2, 2, 3]))
        return rng.choice([(a**exponent, theirs ** sympy.Rational(exponent)), (ln(a), sympy.log(theirs))])
    ours, function = rng.choice([(sin, sympy.sin), (cos, sympy.cos), (arctan, sympy.atan), (exp, sympy.exp)])
    return (ours(b), function(other)) if abs(other.subs(POINT)) < 9 else (b, other)


@pytest.mark.parametrize("seed", range(8))
def test_values_derivatives_and_printing_agree_with_sympy(seed):
    rng, page = Random(seed), Page("", "")
    for _ in range(25):
        ours, theirs = drawn(rng, 3)
        for value, expected in ((ours, theirs), (expand(ours), theirs), (diff(ours, x), theirs.diff(X))):
            number = native(expected.subs(POINT))
            assert same(page.value(str(value), x=Fraction(5, 7), y=Fraction(4, 3)), number), (value, expected)
            assert same(native(as_sympy(value).subs(POINT)), number)
            assert not list(faults(f"${value}$", "en", statement=True))
        assert float(subs(ours, {x: Fraction(5, 7), y: Fraction(4, 3)})) == pytest.approx(float(theirs.subs(POINT)))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-(x**3) + x * 0 + ratio(2, 4) * x - 1, r"-x^{3} + \frac{1}{2}x - 1"),
        (1 - x**2, "1 - x^{2}"),
        (over(2 * x + 1, x**2 - 4), r"\frac{2x + 1}{x^{2} - 4}"),
        (ratio(3, 2) / group(x - 1) ** 2, r"\frac{3}{2(x - 1)^{2}}"),
        (sqrt(ratio(3, 8)) * pi, r"\frac{\sqrt{6}\pi}{4}"),
        (2 * pi * I / (1 + I), r"\pi + \pi i"),
        (1 / (sqrt(3) - sqrt(2)), r"\sqrt{3} + \sqrt{2}"),
        (exp(-x / 2) * exp(x) * sin(-2 * x) * x, r"-xe^{x/2}\sin(2x)"),
        (3 * power(2, n) - power(-3, n), r"3 \cdot 2^{n} - (-3)^{n}"),
        (ratio(14, 3) * power(4, n), r"\frac{14}{3} \cdot 4^{n}"),
        (ln(absolute(x - 1)) + ln(12), r"\ln|x - 1| + 2\ln 2 + \ln 3"),
        (cos(5 * pi / 6) + exp(I * pi / 2) + arctan(-1), r"-\frac{\sqrt{3}}{2} - \frac{\pi}{4} + i"),
        (antiderivative(x**-1 + 3 * sqrt(x), x), r"\ln|x| + 2x^{3/2}"),
        (divide(x**3 - 1, 2 * x + 2, x), r"\left(\frac{1}{2}x^{2} - \frac{1}{2}x + \frac{1}{2}, -2\right)"),
        (Matrix([[1, 2], [3, 4]]).inverse(), r"\begin{pmatrix} -2 & 1 \\ \frac{3}{2} & -\frac{1}{2} \end{pmatrix}"),
        (tex(r"#1 - #2^{2} \cdot #3 + #2", 3, -4, x + 1), r"3 - (-4)^{2} \cdot (x + 1) + (-4)"),
        (plus(3, 0, -x, times(-2, -5)), r"3 - x - 2 \cdot (-5)"),
        (frozenset({3, Fraction(-1, 2)}), r"\left\{-\frac{1}{2}, 3\right\}"),
    ],
)
def test_typesetting(value, text):
    assert typeset(value) == text


def test_a_float_is_refused():
    with pytest.raises(TypeError, match="not exact"):
        x + 1 / 2
    with pytest.raises(TypeError, match="not exact"):
        x ** (1 / 2)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (sqrt(group(x - 3) ** 2), 2),
        (sqrt(group(x - 3) * group(x - 9)), 4),
        (sqrt(x * cos(pi * x) ** 2), 1),
        (sqrt(power(-3, 2 * x)), 3),
    ],
)
def test_a_square_root_is_not_negative_where_a_factor_is(value, expected):
    assert subs(value, {x: 1}) == expected


@pytest.mark.parametrize("value", [exp(I), 1 / (pi + I), sqrt(1 + I), sin(exp(I * x))])
def test_parts_are_refused_where_i_is_out_of_reach(value):
    with pytest.raises(ValueError, match="cannot be split"):
        _ = value.imag


def test_a_ratio_serves_as_an_exponent_or_a_base():
    assert x ** ratio(1, 2) == sqrt(x)
    assert str(power(ratio(1, 2), n)) == r"\left(\frac{1}{2}\right)^{n}"


def test_division_looks_inside_brackets():
    assert divide(group(x + 1) ** 2, group(x + 1), x) == (x + 1, 0)
