"""Integers, fractions and vectors, as responses write them."""

from fractions import Fraction
from random import Random

import pytest
import sympy

from unrote import verify
from unrote.answers.claims import Claim
from unrote.answers.structures.numbers import Integers, Vectors, cost
from unrote.answers.witnesses import given, names, rational

(V,) = names("v")


def status(notation, value, text):
    claim = Claim.of(False, {"v": notation}, {"v is as wanted": given(notation, value) == V})
    return verify(claim.gold, f"Answer: false; v = {text}").status


def formula(rng, depth):
    if not depth:
        return str(rng.randint(1, 12))
    left, right = formula(rng, depth - 1), formula(rng, rng.randrange(depth))
    return rng.choice((f"({left}) + {right}", f"-({left}) - {right}", f"({left})*({right})", f"({left})^2/7"))


def test_arithmetic_agrees_with_sympy():
    rng = Random(0)
    for _ in range(60):
        text = formula(rng, 3)
        expected = sympy.sympify(text)
        assert rational(text) == Fraction(expected.p, expected.q)
        assert rational(sympy.latex(expected)) == Fraction(expected.p, expected.q)


def test_vectors_are_read_as_sympy_writes_them():
    rng = Random(1)
    for size in range(1, 7):
        vector = tuple(Fraction(rng.randint(-20, 20), rng.randint(1, 4)) for _ in range(size))
        column = sympy.Matrix(vector)
        for text in (sympy.latex(column), sympy.latex(column.T), str(list(column)), Vectors(size).write(vector)):
            assert status(Vectors(size), vector, text) == "correct", text


@pytest.mark.parametrize(
    ("notation", "value", "texts"),
    [
        (Integers(4), 1024, ["1024", "$2^{10}$", r"4 \cdot 256", "１０２４。", "2048/2", "2^{10} = 1024"]),
        (Vectors(1), (Fraction(-3, 4),), ["-3/4", "−0.75", r"$-\dfrac{3}{4}$", r"\frac{-6}{8}", r"-\tfrac34"]),
        (
            Vectors(2),
            (1, Fraction(-1, 2)),
            ["（1，-1/2）", "[1, -0.5]^T", r"\left(1, -\frac12\right)^{\mathsf{T}}", r"(1, -1/2)^\top", "⟨1, -1/2⟩"],
        ),
    ],
)
def test_natural_forms(notation, value, texts):
    assert [text for text in texts if status(notation, value, text) != "correct"] == []


@pytest.mark.parametrize(
    ("notation", "value", "text", "expected"),
    [
        (Integers(3), 1, "1000", "wrong"),
        (Integers(3), 1, "3/2", "wrong"),
        (Integers(3), 1, "9^{9^9}", "undecided"),
        (Vectors(1), (Fraction(1, 3),), "0.3333333333333333", "wrong"),
        (Vectors(1), (1,), "NaN", "wrong"),
        (Vectors(1), (1,), "1/0", "wrong"),
        (Vectors(1), (1,), r"\sqrt{2}", "unparsed"),
        (Vectors(1), (1,), "", "unparsed"),
        (Vectors(2), (1, 2), "()", "wrong"),
        (Vectors(2), (1, 2), "(1, 2, 0)", "wrong"),
        (Vectors(2), (1, 2), r"(1, \infty)", "wrong"),
        (Vectors(2), (1, 2), "(1, , 2)", "unparsed"),
        (Vectors(2), (1, 2), "[[1, 2], [1, 2]]", "unparsed"),
    ],
)
def test_what_is_refused(notation, value, text, expected):
    assert status(notation, value, text) == expected


def test_long_numbers_cost_more():
    assert cost([1]) == cost([Fraction(-22, 7)]) < cost([Fraction(1, 10**1000)]) / 10
