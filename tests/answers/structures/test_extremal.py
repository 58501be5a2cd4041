"""The checkers of cap sets, Ramsey colourings and kissing configurations, against their definitions."""

from fractions import Fraction
from itertools import combinations, product
from random import Random

import mpmath
import pytest

from tests.exploring import known
from tests.exploring.known import listing, points, vectors
from unrote.answers.structures.extremal.caps import TernaryPoints, line_in
from unrote.answers.structures.extremal.colourings import Colourings, clique_in, complement
from unrote.answers.structures.extremal.spheres import Directions, close_pair, independent_beyond
from unrote.answers.structures.extremal.surds import inverse, number, read_surd, sign, surd, times
from unrote.exploring.checking import check
from unrote.exploring.problems import SCORED

slow = pytest.mark.slow


def checked(name, text):
    return check(SCORED[name], text)


@pytest.mark.parametrize(
    ("n", "cap", "size"),
    [
        (2, lambda: list(product((0, 1), repeat=2)), 4),
        (3, known.paraboloid, 9),
        (4, known.pellegrino, 20),
        pytest.param(5, known.hill_section, 45, marks=slow),
        pytest.param(6, known.hill, 112, marks=slow),
    ],
)
def test_a_largest_cap_passes_and_takes_no_further_point(n, cap, size):
    name, cap = f"cap-set-{n}", cap()
    assert checked(name, points(cap)).score == size == SCORED[name].record.lower
    for point in product(range(3), repeat=n):
        near = checked(name, points([*cap, point]))
        assert near.status == "invalid"
        assert "".join(map(str, point)) in near.feedback


def test_lines_agree_with_brute_force():
    rng, seen = Random(0), set()
    for _ in range(300):
        n = rng.randint(1, 4)
        chosen = rng.sample(list(product(range(3), repeat=n)), rng.randint(1, 2 * n + 1))
        lines = [set(t) for t in combinations(chosen, 3) if all(sum(c) % 3 == 0 for c in zip(*t, strict=True))]
        found = line_in(TernaryPoints(n).read(vectors(chosen)))
        assert {tuple(map(int, point)) for point in found} in lines if found else not lines
        seen.add(bool(found))
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("s", "t", "order", "power"), [(3, 3, 5, 2), (3, 5, 13, 3), pytest.param(4, 4, 17, 2, marks=slow)]
)
def test_a_critical_colouring_passes_and_no_edge_can_change(s, t, order, power):
    name, red = f"ramsey-{s}-{t}", set(known.residues(order, power))
    assert checked(name, f"graph({order}, {sorted(red)})").score == order == SCORED[name].record.lower
    for edge in combinations(range(order), 2):
        assert checked(name, f"graph({order}, {sorted(red ^ {edge})})").status == "invalid"
    assert checked(name, f"graph({order + 1}, {sorted(red)})").status == "invalid"


def test_the_colours_are_not_interchangeable():
    assert checked("ramsey-5-3", "circulant(13, [1, 5])").feedback.startswith("No 3 vertices may have only blue")
    assert checked("ramsey-5-3", "circulant(13, [2, 3, 4, 6])").score == 13


@slow
def test_the_paley_colouring_of_order_101():
    red = set(known.residues(101, 2))
    assert checked("ramsey-6-6", f"graph(101, {sorted(red)})").score == 101 == SCORED["ramsey-6-6"].record.lower
    place = Random(0).sample(range(101), 101)
    assert checked("ramsey-6-6", f"graph(101, {[(place[i], place[j]) for i, j in red]})").score == 101


def test_cliques_agree_with_brute_force():
    rng, seen = Random(1), set()
    for trial in range(300):
        order, size = rng.randint(2, 9), rng.randint(3, 5)
        pairs = list(combinations(range(order), 2))
        if trial % 2:
            distances = [d for d in range(1, order) if rng.random() < 0.35]
            red = [(i, j) for i, j in pairs if j - i in distances or order - (j - i) in distances]
            graph = Colourings().read(f"circulant({order}, {distances})")
        else:
            red = [pair for pair in pairs if rng.random() < 0.5]
            graph = Colourings().read(f"graph({order}, {red})")
        assert Colourings().read(Colourings().write(graph)) == graph
        for colour, edges in ((graph, set(red)), (complement(graph), set(pairs) - set(red))):
            every = [c for c in combinations(range(order), size) if edges.issuperset(combinations(c, 2))]
            found = clique_in(colour, size)
            assert found in every if found else not every
            seen.add(bool(found))
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("n", "build", "size"),
    [
        (2, known.a2, 6),
        (3, lambda: known.d_roots(3), 12),
        (4, lambda: known.d_roots(4), 24),
        (5, lambda: known.d_roots(5), 40),
        pytest.param(6, known.e6, 72, marks=slow),
        pytest.param(7, known.e7, 126, marks=slow),
        pytest.param(8, known.e8, 240, marks=slow),
        pytest.param(9, known.p9a, 306, marks=slow),
    ],
)
def test_a_record_kissing_configuration_passes_and_its_near_misses_do_not(n, build, size):
    name, (first, second, *rest) = f"kissing-{n}", build()
    assert checked(name, vectors([first, second, *rest])).score == size == SCORED[name].record.lower
    touching = next(v for v in rest if 2 * dot(first, v) == dot(v, v))
    nudged = [a + Fraction(b, 10**40) for a, b in zip(first, touching, strict=True)]
    between = [a + b for a, b in zip(first, touching, strict=True)]
    for near in ([nudged, second, *rest], [first, second, *rest, between], [first, [3 * a for a in first], *rest]):
        assert "60 degrees" in checked(name, vectors(near)).feedback
    lifted = [(*first, 1), *((*v, 0) for v in (second, *rest))]
    assert f"these {n + 1} are linearly independent" in checked(name, vectors(lifted)).feedback


def dot(x, y):
    return sum(a * b for a, b in zip(x, y, strict=True))


@pytest.mark.parametrize(
    ("n", "text", "score"),
    [
        (2, "{(±1, 0), (±1/2, ±sqrt(3)/2)}", 6),
        (2, r"{±(2, 0), (\pm 1, \pm\sqrt{3})}", 6),
        (2, "{(±2, 0), (±1, ±3^(1/2))}", 6),
        (2, "{(±1, 0), (±1/√3, ±1)}", 6),
        (2, "{(±1, 0), (±0.5, ±0.8660254037844386)}", None),
        (2, "{(±1, 0), (±0.5, ±0.8660254037844387)}", None),
        (2, "{(±sqrt(2), 0, 0), (±1, ±sqrt(2), 0)}", None),
        (3, "cyclic(0, ±1, ±(1+√5)/2)", 12),
        (3, "{perms(0, ±1, ±(1+√5)/2)}", None),
        (3, "{perms(1, -1, 0, 0)}", 12),
        (4, "{perms(±1, 0, 0, 0)} ∪ {(±1, ±1, ±1, ±1)}", 24),
        (4, "{even(±1, ±1, ±1, ±1), odd(perms(±1, 0, 0, 0))}", 12),
        (5, "{perms((±1, ±1, 0, 0, 0)), }", 40),
        (6, "{perms(1, -1, 0, 0, 0, 0, 0)}", 42),
        pytest.param(8, f"{{perms(±1, ±1{', 0' * 6}), even({', '.join(['±1/2'] * 8)})}}", 240, marks=slow),
    ],
)
def test_square_roots_and_shorthands(n, text, score):
    finding = checked(f"kissing-{n}", text)
    assert (finding.status, finding.score) == ("valid" if score else "invalid", score)


def value(x):
    return sum(mpmath.sqrt(radicand) * c.numerator / c.denominator for radicand, c in x.terms)


def test_surds_agree_with_floating_point_of_high_precision():
    rng = Random(2)
    with mpmath.workdps(80):
        for _ in range(100):
            radicands = rng.sample([2, 3, 5, 6, 10, 15, 7, 143], rng.randint(1, 3))
            x = surd((r, Fraction(rng.randint(1, 9) * rng.choice((-1, 1)), rng.randint(1, 4))) for r in radicands)
            tiny = surd([*x.terms, (1, -Fraction(int(mpmath.nint(value(x) * 10**20)), 10**20))])
            assert (sign(x), sign(tiny)) == (mpmath.sign(value(x)), mpmath.sign(value(tiny)))
            assert abs(value(times(x, tiny)) - value(x) * value(tiny)) < 1e-70
            assert times(x, inverse(x)) == number(1)
            assert read_surd(str(tiny)) == tiny
    assert not read_surd("sqrt(12) - 2*sqrt(3) + sqrt(0) + sqrt(289/2) - 17/sqrt(2) + 1e-3 - 0.001")


def test_angles_and_ranks_agree_with_floating_point_of_high_precision():
    rng, seen = Random(3), set()
    entries = ["0", "0", "1", "-1", "2", "1/2", "sqrt(3)", "-sqrt(3)", "sqrt(2)", "1-sqrt(2)"]
    with mpmath.workdps(50):
        for _ in range(120):
            width = rng.randint(2, 3)
            rows = {tuple(rng.choices(entries, k=width)) for _ in range(3)} - {("0",) * width}
            given = Directions(2).read(vectors(rows))
            real = {vector: [value(x) for x in vector] for vector in given}
            close = [
                (a, b)
                for (a, x), (b, y) in combinations(real.items(), 2)
                if 2 * dot(x, y) - mpmath.sqrt(dot(x, x) * dot(y, y)) > 1e-40
            ]
            found = close_pair(given)
            assert found in close if found else not close
            spans = width == len(real) == 3 and abs(triple(*real.values())) > 1e-40
            assert bool(independent_beyond(given, 2)) == spans
            seen.add((bool(found), spans))
    assert len(seen) == 4


@pytest.mark.parametrize("scale", ["1", "(sqrt(2)-1)^100", "(sqrt(6)-sqrt(5))^30"])
@pytest.mark.parametrize("digits", [1, 7, 8, 9, 15])
def test_an_angle_near_60_degrees_is_decided_even_where_terms_cancel(scale, digits):
    for nudge, status in (("+1", "valid"), ("+0", "valid"), ("-1", "invalid")):
        text = f"{{({scale}, 0), ({scale}, {scale}*(sqrt(3){nudge}/10^{digits}))}}"
        assert checked("kissing-2", text).status == status


def test_nine_blue_cliques_of_nine_are_within_the_limit_on_work():
    assert checked("ramsey-10-10", f"circulant(81, {[d for d in range(41) if d % 9]})").score == 81


def test_shorthands_that_stand_for_nothing_are_paid_for(monkeypatch):
    monkeypatch.setattr("unrote.exploring.checking.MOST_STEPS", 100_000)
    assert checked("kissing-12", listing([f"odd(even{listing(['±1'] * 12, '()')})"] * 20)).status == "undecided"


def triple(x, y, z):
    return sum(x[i] * (y[i - 2] * z[i - 1] - y[i - 1] * z[i - 2]) for i in range(3))


@pytest.mark.parametrize(
    ("name", "text", "status", "words"),
    [
        ("cap-set-2", "{}", "invalid", "is empty"),
        ("cap-set-2", "{02, (0, -1)}", "invalid", "02 twice"),
        ("cap-set-2", "{00, 1}", "invalid", "2 coordinates"),
        ("cap-set-2", "{00, 03}", "invalid", "not 0, 1 or 2"),
        ("cap-set-2", "{(0, nan)}", "invalid", "not a number"),
        ("cap-set-2", "{(0, 1/2)}", "invalid", "an integer"),
        ("cap-set-2", "{00, 01, ...}", "unparsed", "in full"),
        ("cap-set-2", "{x, y}", "unparsed", "not a point"),
        ("cap-set-8", points(product(range(3), repeat=8))[:12000] + "0}", "invalid", "more than 1000"),
        ("ramsey-3-3", "circulant(0, [])", "invalid", "from 1 to 300"),
        ("ramsey-3-3", "circulant(10^9, [1])", "invalid", "from 1 to 300"),
        ("ramsey-3-3", "circulant(5, [0, 1])", "invalid", "distance 0"),
        ("ramsey-3-3", "circulant(inf, [1])", "invalid", "not a number"),
        ("ramsey-3-3", "graph(3, [(1, 1)])", "invalid", "does not join"),
        ("ramsey-3-3", "graph(3, [(1, 3)])", "invalid", "vertices 0 to 2"),
        ("ramsey-3-3", "graph(3, [(0, 1), (1, 0)])", "invalid", "twice"),
        ("ramsey-3-3", "[01, 00]", "invalid", "not symmetric"),
        ("ramsey-3-3", "[11, 10]", "invalid", "diagonal"),
        ("ramsey-3-3", "[[0, 2], [2, 0]]", "invalid", "not 0 or 1"),
        ("ramsey-3-3", "[010, 100]", "invalid", "not a square"),
        ("ramsey-3-3", "the pentagon", "unparsed", "circulant"),
        ("kissing-2", "{(1, 0), (0, sqrt(4) - 2)}", "invalid", "zero vector"),
        ("kissing-2", "{(1, 0), (2/2, 0)}", "invalid", "twice"),
        ("kissing-2", "{(1, NaN)}", "invalid", "not a number"),
        ("kissing-2", "{(1, 1/(sqrt(8) - 2*sqrt(2)))}", "invalid", "divides by zero"),
        ("kissing-2", "{(1, sqrt(-3))}", "invalid", "negative"),
        ("kissing-2", "{(1, 0), (0, 1, 0)}", "invalid", "unequally many"),
        ("kissing-3", "{(1, 0)}", "invalid", "fewer than 3"),
        ("kissing-2", "{(1, (10^59)^59)}", "invalid", "60 digits"),
        ("kissing-2", "{(1, 2^(10^9))}", "undecided", "exponent"),
        ("kissing-2", "{(1, sqrt(17))}", "undecided", "above 13"),
        ("kissing-2", "{(1, sqrt(2 + sqrt(2)))}", "unparsed", "another square root"),
        ("kissing-2", "{(1, sqrt(2, 3))}", "unparsed", "one number"),
        ("kissing-2", "{(1, cos(pi/7))}", "unparsed", "not in the notation"),
        ("kissing-2", "{(1, ±1±sqrt(2))}", "unparsed", "more than one ±"),
        ("kissing-12", listing([listing(["±1"] * 24, "()")]), "invalid", "more than 1500"),
        pytest.param("kissing-12", f"perms{tuple(range(12))}", "invalid", "more than 1500", marks=slow),
    ],
    ids=lambda each: each[:30],
)
def test_what_is_refused(name, text, status, words):
    finding = checked(name, text)
    assert (finding.status, finding.score) == (status, None)
    assert words in finding.feedback


@pytest.mark.parametrize(
    ("name", "written", "most"),
    [
        ("cap-set-8", lambda n: points(list(product(range(3), repeat=8))[:n]), 1000),
        ("ramsey-3-3", lambda n: f"circulant({n}, [1])", 300),
        ("kissing-2", lambda n: listing(f"(1, {k})" for k in range(n)), 1500),
        ("kissing-2", lambda n: listing([listing(["1"] * n, "()")]), 24),
        ("kissing-2", lambda n: f"{{(1, {'9' * n})}}", 60),
    ],
    ids=["points", "vertices", "vectors", "coordinates", "digits"],
)
def test_an_object_is_examined_up_to_its_limit_and_refused_past_it(name, written, most):
    within, past = checked(name, written(most)), checked(name, written(most + 1))
    assert within.status in ("valid", "invalid")
    assert str(most) not in within.feedback
    assert past.status == "invalid"
    assert str(most) in past.feedback
