"""The rule step scorer. A mark is + for credit, - for a false relation, and . where it abstains."""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import unrote
from tests.answers.hostile import HOSTILE
from unrote.answers.steps import check_steps, steps_of
from unrote.core.seeds import rng_from
from unrote.datasets.slips import flawed
from unrote.families import all_families


def marks(question, *steps):
    return "".join({True: "+", False: "-", None: "."}[each.holds] for each in check_steps(question, steps))


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("What is 17 times 23?", "So 17 * 23 = 391.", "So 17 * 23 = 381."),
        ("求 17 与 23 的积。", "所以 $17\\times 23=391$。", "所以 $17\\times 23=381$。"),
        ("Add 1/6 and 1/4.", r"$\frac16 + \frac14 = \frac{5}{12}$", r"$\frac16 + \frac14 = \frac{2}{10}$"),
        ("Pens cost $3 and she buys 14.", "She pays 14 x $3 = $42.", "She pays 14 x $3 = $45."),
        ("What is 15% of 80?", r"$0.15 \times 80 = 12$", r"$0.15 \times 80 = 14$"),
        ("Expand $(x+3)^2$.", "$(x+3)^2 = x^2+6x+9$", "$(x+3)^2 = x^2+9$"),
        ("Let $f(x) = x^3 e^x$.", "$f'(x) = (x^3+3x^2)e^x$", "$f'(x) = 3x^2e^x$"),
        (r"Find $\int_0^2 x^3\,dx$.", r"$\int_0^2 x^3\,dx = 4$", r"$\int_0^2 x^3\,dx = 8$"),
        (r"Find $\sum_{k=1}^{10} k^2$.", r"$\sum_{k=1}^{10} k^2 = 385$", r"$\sum_{k=1}^{10} k^2 = 355$"),
        ("Solve $3x + 4 = 19$.", "$3x = 15$", "$3x = 23$"),
        ("Solve $3x + 4 = 19$.", "Hence $x = 5$.", "Hence $x = 6$."),
        ("Find $2^9$ modulo 11.", r"$2^9 \equiv 6 \pmod{11}$", r"$2^9 \equiv 4 \pmod{11}$"),
        ("Study $e^{3x}$.", r"$e^{3x} = 1 + 3x + \frac92 x^2 + O(x^3)$", "$e^{3x} = 1 + 3x + 9x^2 + O(x^3)$"),
        (r"Study $\sin 5x$.", r"$\sin 5x = 5x + o(x^2)$", r"$\sin 5x = 5x + o(x^3)$"),
        ("Solve $y' = 2xy^2$.", r"$-\frac1y = x^2 + C$", r"$\frac1y = x^2 + C$"),
        ("Find the gcd of 84 and 36.", r"$\gcd(84, 36) = 12$", r"$\gcd(84, 36) = 6$"),
        (r"Let $A = \begin{pmatrix}2&3\\4&7\end{pmatrix}$.", r"$\det A = 2$", r"$\det A = 26$"),
        ("Divide 22 by 7.", r"$22/7 \approx 3.14$", r"$22/7 \approx 4.14$"),
    ],
)
def test_a_true_relation_earns_and_a_false_one_is_flagged(question, right, wrong):
    assert (marks(question, right), marks(question, wrong)) == ("+", "-")


@pytest.mark.parametrize(
    "step",
    [
        "",
        "Let me think about this carefully.",
        "$17 = 17$",
        "$1 + 1 = 2$",
        "$17 + 0 = 17$",
        r"$17 \times 1 = 17$",
        "$17 + 23 = 23 + 17$",
        "$x = x$",
        "$500 + 600 = 1100$",
        "Let $n = 17$.",
        "Answer: 391",
    ],
)
def test_an_empty_trivial_or_irrelevant_step_earns_nothing(step):
    assert marks("What is 17 times 23?", step) == "."


def test_an_empty_subscript_is_no_subscript():
    assert marks("Solve $3x + 4 = 19$.", "$x_{} = 6$") == "-"
    assert marks("Solve $x^2 = 1$.", r"$x_{} = -1,\ x_{2} = 1$") == "+"


@pytest.mark.parametrize("step", ["So _= 2 and _B = 40.", "$_= 2$, $_B = 40$"])
def test_a_stray_underscore_defines_no_sequence(step):
    assert marks("Solve $8B = 40$.", step, "So $B = 5$.") == ".+"


def test_saying_it_again_earns_nothing():
    assert marks("What is 17 times 23?", "17 * 23 = 391", "17 * 23 = 391", r"$391 = 23 \cdot 17$") == "+.."


@pytest.mark.parametrize(
    ("question", "steps"),
    [
        ("Solve $x^2 = 4$.", ["Suppose $x = 3$.", "Then $3^2 = 4$, which is false."]),
        ("解方程 $x^2 = 4$。", ["若 $x = 3$，则 $3^2 = 4$，矛盾。"]),
        ("Solve $x^2 - 5x + 6 = 0$.", ["Case 1: $x = 2$.", "Case 2: $x = 3$."]),
        ("How many minutes are in 2 hours?", ["2 hours = 120 minutes"]),
        ("Divide 10 by 3.", ["10 / 3 = 3.33"]),
        ("Add 2, 3 and 4.", ["2 + 3 = 5 + 4 = 9"]),
        (r"Work in $\mathbb{Z}_7$.", ["$5 + 4 = 2$"]),
        ("Estimate it.", ["$x^3 + x = x^3 + O(x^2)$", "$n^2 + n = n^2 + O(n)$"]),
        (r"Let $f(x) = \sum_{n=0}^{\infty} x^n$.", [r"$2f(\frac13) - 3 = 0$"]),
        ("A circle.", ["Its equation is $x^2 + y^2 = 25$."]),
    ],
)
def test_suppositions_and_loose_writing_are_not_errors(question, steps):
    assert "-" not in marks(question, *steps)


def test_only_the_step_that_makes_an_error_is_blamed():
    checked = check_steps("Find 17 * 23 + 9.", [r"$a = 17 \cdot 23 = 381$", "$a + 9 = 390$"])
    assert [each.holds is False for each in checked] == [True, False]
    assert "381" in checked[0].formula


@pytest.mark.parametrize(
    ("question", "before", "right", "wrong"),
    [
        ("Solve $y' = 2xy^2$, $y(1) = 2$.", r"$-\frac1y = x^2 + C$", r"So $C = -\frac32$.", r"So $C = \frac32$."),
        ("Let $f(x) = x^3 - 12x$.", "$f'(x) = 3x^2 - 12$", "It vanishes at $x = 2$.", "It vanishes at $x = 4$."),
        (
            r"Find $\int_1^2 6x^2\,dx$.",
            "",
            "An antiderivative is $F(x) = 2x^3$.",
            "An antiderivative is $F(x) = 3x^3$.",
        ),
        (
            "Find the area.",
            r"$\int 6x^2\,dx = 2x^3 + C$",
            "Evaluating from $1$ to $2$ gives $I = 14$.",
            "Evaluating from $1$ to $2$ gives $I = 16$.",
        ),
        ("Let $a_1 = 3$ and $a_{n+2} = a_{n+1} + 2a_n$.", "Let $a_2 = 4$.", "So $a_3 = 10$.", "So $a_3 = 11$."),
        (
            r"Where does $\sum_{n=1}^{\infty} \frac{x^n}{n 3^n}$ converge?",
            "",
            r"With $a_n$ the general term, we have $\lim_{n \to \infty} |a_{n+1} / a_n| = |x| / 3$.",
            r"With $a_n$ the general term, we have $\lim_{n \to \infty} |a_{n+1} / a_n| = 3|x|$.",
        ),
        (
            "Where?",
            "",
            "So $|2x - 1| < 5$, and an endpoint is $x = 3$.",
            "So $|2x - 1| < 5$, and an endpoint is $x = 2$.",
        ),
        ("Count them.", "$c(S_n) = 2 - 2n$", "So $c(S_7) = -12$.", "So $c(S_7) = 12$."),
    ],
)
def test_a_value_must_fit_what_was_said_before(question, before, right, wrong):
    assert "-" not in marks(question, before, right)
    assert marks(question, before, wrong)[1] == "-"


@pytest.mark.parametrize("seed", range(40))
def test_arithmetic_agrees_with_fractions(seed):
    rng = Random(seed)
    a, b, c, d = rng.sample(range(11, 99), 4)
    value = Fraction(a, b) + c * d
    question, left = f"Use {a}, {b}, {c} and {d}.", rf"\frac{{{a}}}{{{b}}} + {c} \cdot {d}"
    steps = (rf"${left} = \frac{{{value.numerator + off}}}{{{value.denominator}}}$" for off in (0, 1))
    assert [marks(question, step) for step in steps] == ["+", "-"]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_no_generated_solution_is_flagged(lang):
    for problem in unrote.generate("maths", 1, lang=lang, seed=5):
        assert "-" not in marks(problem.prompt, *problem.solution.splitlines()), problem.solution


@pytest.mark.parametrize(
    "name", ["column-addition", "taylor-limit", "definite-integral", "by-parts", "polynomial-equation"]
)
def test_a_planted_error_is_found_and_later_steps_change_no_earlier_mark(name):
    for index in range(6):
        rng, lang = rng_from(name, index), ("en", "zh")[index % 2]
        problem = all_families()[name].sample(rng, 1)
        slip = flawed(problem, lang, rng)
        whole = marks(problem.prompt(lang), *slip.steps)
        assert whole.find("-") == slip.first_error, slip.steps
        assert all(marks(problem.prompt(lang), *slip.steps[:count]) == whole[:count] for count in range(len(whole)))


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_step_earns_nothing_and_breaks_nothing(name):
    assert marks("What is 17 times 23?", f"$x = {HOSTILE[name]}$") in ".-"


PIECES = [
    *"$ $$ \\[ \\] = = x y f(x) 2 17 0 1.5 + - / ^ _ { } ( ) , ' ! % < \\frac \\sqrt \\int \\sum \\lim \\det".split(),
    *["\\pmod", "\\equiv", "\\approx", "\\begin{pmatrix}", "\\end{pmatrix}", "&", "\\\\", "dx", " ", "\n", "设", "so"],
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_is_split_without_loss_and_gets_a_mark_a_step(text):
    steps = steps_of(text)
    assert "".join("".join(steps).split()) == "".join(text.split())
    assert len(marks("Let $f(x) = 2x$.", *steps)) == len(steps)


def test_a_display_stays_with_the_line_that_leads_to_it():
    assert steps_of("We have:\n\\[\n1 + 2\n= 3\n\\]\n\nDone.\n") == ["We have:\n\\[\n1 + 2\n= 3\n\\]", "Done."]
    assert steps_of("\\[ never closed\nNext.") == ["\\[ never closed", "Next."]
