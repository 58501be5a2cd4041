"""The reader of solutions accepts what is true, and above all refuses what is false."""

import pytest
from sympy import fibonacci

from tests.families.audit import Page
from tests.families.audit.latex import Unreadable

# Each is true with its first ending, and false with its second.
CLAIMS = [
    (r"3 \cdot (-2)^{2} - \frac{1}{2} =", r"\frac{23}{2}", r"\frac{25}{2}"),
    (r"(x + 1)^{2} =", r"x^{2} + 2x + 1", r"x^{2} + 1"),
    (r"\sin^{2} x + \cos^{2} x + \sin 2x =", r"1 + 2\sin x\cos x", r"1 + \sin x\cos x"),
    (r"\int 2x\cos(x^{2} + 1) \,dx = \int \cos u \,du =", r"\sin u + C", r"-\sin u + C"),
    (r"\int \frac{dx}{x - 3} =", r"\ln|x - 3| + C", r"\ln|x + 3| + C"),
    (r"du =", r"2x \,dx", r"x \,dx"),
    (r"\int_{1}^{2} u^{2} \,du = \left[\frac{1}{3}u^{3}\right]_{1}^{2} =", r"\frac{7}{3}", "3"),
    (r"\int_{0}^{1} \int_{0}^{x} (x + y) \,dy \,dx =", r"\frac{1}{2}", r"\frac{1}{3}"),
    (r"\int_{-\infty}^{\infty} \frac{1}{x^{2} + 4} \,dx =", r"\frac{\pi}{2}", r"\pi"),
    (r"\lim_{x \to 0} \frac{\sin x - x}{x^{3}} =", r"-\frac{1}{6}", r"\frac{1}{6}"),
    (r"\lim_{n \to \infty} \left(1 + \frac{2}{n}\right)^{n} =", "e^{2}", "e"),
    (r"\lim_{x \to 0^{+}} \frac{|x|}{x} =", "1", "-1"),
    (r"\sum_{n=1}^{\infty} \frac{1}{n(n + 1)} + \sum_{k=0}^{3} \binom{3}{k} =", "9", "8"),
    (r"\sin x =", r"x - \frac{1}{6}x^{3} + O(x^{5})", r"x - \frac{1}{3}x^{3} + O(x^{5})"),
    (r"f'(2) + f(1) + \frac{d}{dx}(x^{2}) - 2x =", "13", "12"),
    (r"g_x(1, 2) + g_{xy}(1, 2) + \frac{\partial g}{\partial y} - x^{2} =", "6", "5"),
    (r"a_{10} + a_3 + P(A \mid B) =", r"\frac{115}{2}", "57"),
    (r"3^{1000000} + 2^{-1} \equiv", r"1 \pmod{7}", r"2 \pmod{7}"),
    (r"5 \not\equiv", r"1 \pmod{3}", r"2 \pmod{3}"),
    (r"\det A = \begin{vmatrix} 1 & 2 \\ 3 & 4 \end{vmatrix} =", "-2", "2"),
    (r"A^{-1}A^{T}(1, 0) =", r"\left(0, \frac{1}{2}\right)", "(0, 1)"),
    (r"(1, 0, 0) \times (0, 1, 0) \cdot (0, 0, 2) + |3 + 4i| + \|(3, 4)\| =", "12", "11"),
    (r"t^{2} - 5t + 6 = 0,\quad t =", "3", "4"),
    (r"t =", r"\frac{5 \pm 1}{2}", r"\frac{5 \pm 3}{2}"),
    (r"2^{m} \ge", "m + 1", "m^{2}"),
    (r"\sqrt{2} \approx", "1.414", "1.415"),
    (r"\{1, 2\} =", r"\{2, 1\}", r"\{1, 2, 3\}"),
    (r"\sqrt[3]{-8} + \lfloor 7/2 \rfloor + \gcd(12, 18) + 3! =", "13", "17"),
]


@pytest.fixture
def page():
    page = Page(r"$u = x^{2} + 1$, $f(x) = x^{3}$, $A = \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}$", "1")
    page.define("u", "f", "A")
    page.let("g", "x^{2}y", of="x y")
    page.let("a_", lambda n: fibonacci(n))
    page.let(r"P(A \mid B)", 0.5)
    page.either(t=[2, 3])
    page.for_all(m=range(6))
    return page


@pytest.mark.parametrize(("start", "true", "false"), CLAIMS)
def test_a_claim(page, start, true, false):
    assert page.first_false([f"So ${start} {true}$.", f"So ${start} {false}$."]) == (1, f"{start} {false}")


@pytest.mark.parametrize("formula", [r"1 + \cdots + n = 3", r"G \cong H", r"\oint f = 0"])
def test_what_cannot_be_read_does_not_pass(page, formula):
    with pytest.raises(Unreadable):
        page.holds(formula)
