"""Seeded random expressions, with SymPy as the oracle, and random text."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from random import Random

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from unrote import Status, verify

x, y = sympy.symbols("x y", real=True)


def boxed(text):
    return rf"\boxed{{{text}}}"


def rational(rng):
    return sympy.Rational(rng.choice([n for n in range(-12, 13) if n]), rng.randint(1, 6))


def polynomial(rng):
    return sum(rational(rng) * x ** rng.randint(0, 3) * y ** rng.randint(0, 1) for _ in range(2)) + x**4


def expression(rng):
    p, q, a = polynomial(rng), polynomial(rng), rng.randint(2, 7)
    return rng.choice(
        [
            p * q,
            p / (q**2 + 1) + rational(rng),
            (p + sympy.sqrt(a)) ** 2,
            sympy.sin(a * x) * sympy.cos(x + y) + p,
            sympy.exp(a * x / 7 + 1) * p,
            sympy.log(a * (x**2 + 1)) * rational(rng),
            1 / (sympy.sqrt(a) + rng.randint(3, 9)) + sympy.pi * rational(rng),
            (rational(rng) + rational(rng) * sympy.I) ** 3,
            sympy.Abs(x - a) * y + sympy.atan(x / a),
        ]
    )


REWRITES = (sympy.expand, sympy.together, sympy.expand_trig, sympy.radsimp)
PRINTERS = (
    sympy.latex,
    lambda e: sympy.latex(e, mul_symbol="dot", fold_short_frac=False),
    lambda e: str(e).replace("I", "i").replace("E", "e"),
)


@pytest.mark.parametrize("seed", range(120))
def test_rewrites_are_accepted_and_small_changes_are_not(seed):
    rng = Random(seed)
    original = expression(rng)
    gold, show = sympy.latex(original), rng.choice(PRINTERS)
    rewritten = rng.choice(REWRITES)(original)
    assert verify(gold, boxed(show(rewritten))).correct, (gold, show(rewritten))

    number = rng.choice(sorted(rewritten.atoms(sympy.Rational)))
    for mutant in (
        rewritten.xreplace({number: number + 1}),
        -rewritten,
        rewritten + sympy.Rational(1, 10**9),
        rewritten.xreplace({x: -x}),
    ):
        gaps = [
            (mutant - original).evalf(30, subs={x: at, y: at / 3 + 1}) for at in map(sympy.Rational, ("0.7", "-1.3"))
        ]
        if all(gap.is_finite for gap in gaps) and any(abs(gap) > 1e-20 for gap in gaps):
            assert not verify(gold, boxed(show(mutant))).correct, (gold, show(mutant))


@pytest.mark.parametrize("seed", range(40))
def test_equations_up_to_rearrangement(seed):
    rng = Random(seed)
    left, moved, factor = polynomial(rng) + y, polynomial(rng), rational(rng)
    gold, ours = f"{sympy.latex(left)} = 0", sympy.expand(factor * left + moved)
    assert verify(gold, boxed(f"{sympy.latex(moved)} = {sympy.latex(ours)}")).correct
    assert not verify(gold, boxed(f"{sympy.latex(moved + 1)} = {sympy.latex(ours)}")).correct


@pytest.mark.parametrize("seed", range(60))
def test_sets_of_reals_agree_with_sympy(seed):
    rng = Random(seed)

    def intervals():
        ends = (sorted(rng.sample(range(4), 2)) for _ in range(2))
        return [sympy.Interval(low, high, rng.random() < 0.5, rng.random() < 0.5) for low, high in ends]

    gold, other = intervals(), intervals()
    for answer in (gold[::-1], other):
        sides = (("<" if i.left_open else "≤", "<" if i.right_open else "≤") for i in answer)
        said = " or ".join(f"{i.start} {a} t {b} {i.end}" for i, (a, b) in zip(answer, sides, strict=True))
        verdict = verify(sympy.latex(sympy.Union(*gold)), boxed(said))
        assert verdict.correct == (sympy.Union(*gold) == sympy.Union(*answer)), (gold, said)


@given(st.fractions(-1000, 1000, max_denominator=500), st.fractions(-1000, 1000, max_denominator=500))
def test_rationals_are_compared_exactly(a, b):
    assert verify(sympy.latex(sympy.Rational(a)), f"The answer is {b}.").correct == (a == b)
    assert verify(str(a), boxed(rf"\dfrac{{{a.numerator * 3}}}{{{a.denominator * 3}}}")).correct
    assert not verify(str(a), boxed(a + Fraction(1, 10**70))).correct


PIECES = r"""
0 1 7 0.5 1,000 . , ; : + - * / ^ _ ! % ' " ( ) [ ] { } \{ \} | = < \le \approx \pm \in \cup \frac \sqrt
\binom \sin \log \max \infty \pi e i x n f( A \text{ \mathbb{R} ° cm or and not for is Answer: \boxed{ $ \(
\[ \begin{pmatrix} \end{pmatrix} \begin{cases} \end{cases} & \\ \bar \emptyset 万 或 三 分之 答案 ² ① √ ∠ million
twenty ** ... <answer> </answer> "answer": ####
"""
SOUP = st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=14).map("".join)


@settings(max_examples=600)
@given(
    SOUP | st.sampled_from(["7", "x+1", "(1,2]", "B", "yes", "5 km", "y=2x"]),
    SOUP | SOUP.map(boxed) | st.text(),
    st.none() | SOUP,
)
def test_any_text_gets_a_verdict_with_a_reason(gold, response, question):
    verdict = verify(gold, response, question)
    assert verdict.reason.endswith(".")
    assert verdict.score == (verdict.status is Status.CORRECT)
    assert verdict == verify(gold, response, question)


def test_threads_give_the_same_verdicts():
    pairs = [
        (sympy.latex(e), boxed(sympy.latex(sympy.expand(e) + seed % 2)))
        for seed in range(60)
        for e in [expression(Random(seed))]
    ]
    with ThreadPoolExecutor(8) as pool:
        assert [verdict.correct for verdict in pool.map(lambda pair: verify(*pair), pairs)] == [True, False] * 30
