import re
from functools import cache
from itertools import count
from math import floor, isqrt, lcm

import sympy
from mpmath import mp
from sympy.solvers.diophantine.diophantine import diop_DN

from tests.families.audit import oracle
from unrote.families.maths.number_theory.chinese_remainder import ChineseRemainder
from unrote.families.maths.number_theory.hensel_lifting import HenselLifting
from unrote.families.maths.number_theory.legendre_formula import LegendreFormula
from unrote.families.maths.number_theory.linear_congruence import LinearCongruence
from unrote.families.maths.number_theory.modular_power import ModularPower
from unrote.families.maths.number_theory.pell_equation import PellEquation


def integers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


@oracle(LinearCongruence)
def linear_congruence(problem, page):
    """Tries every integer in the range."""
    first, second, third = integers(page.stated[2])
    a, b, m = (second, third, first) if r"\mid" in page.stated[2] else (first, second, third)
    found = [x for x in range(*integers(page.stated[1])) if (a * x - b) % m == 0]
    page.for_all(x=found)
    return set(found) if "List all" in page.prompt else found[0] if len(found) == 1 else False


@oracle(ChineseRemainder)
def chinese_remainder(problem, page):
    """Walks away from zero until every printed condition holds."""
    numbers = integers(page.stated[1])
    residues, moduli = (numbers, integers(page.stated[2])) if page.stated[2:] else (numbers[::2], numbers[1::2])
    start = residues[0] - moduli[0] if "negative" in page.prompt else residues[0]
    candidates = count(start, moduli[0] if start > 0 else -moduli[0])
    x = next(x for x in candidates if all(x % m == a for a, m in zip(residues, moduli, strict=True)))
    page.let("x", x)
    page.let("t_", lambda k: x // lcm(*moduli[:k]))
    return x


@oracle(ModularPower)
def modular_power(problem, page):
    """Python's own modular power, with the whole exponent."""
    base, *tower, n = integers(" ".join(page.stated))
    page.let(r"\varphi", lambda m: sympy.totient(m))
    return pow(base, tower[0] ** tower[1] if tower[1:] else tower[0], n)


@oracle(HenselLifting)
def hensel_lifting(problem, page):
    """Tries every residue."""
    _, x = sympy.ring("x", sympy.ZZ)
    page.define("f")
    f = page.value("f(x)", x=x)
    start, p = integers(next(each for each in page.stated if r"\pmod" in each))
    power = integers(page.stated[-1])[-1]

    @cache
    def root(k):
        [found] = [r for r in range(start, p**k, p) if f(r) % p**k == 0]
        return found

    page.let("f'", lambda r: int(f.diff(x)(r)))
    page.claim(r"f'\(x\) = (.*)", lambda text: page.value(text, x=x) == f.diff(x))
    page.let("r_", lambda k: root(k))
    page.let("t_", lambda k: root(k + 1) // p**k)
    page.for_all(k=range(1, power))
    # The quotient is exact, and has to be formed before anything is reduced.
    page.claim(
        r"(\\frac.*) \\equiv 0 \\pmod\{(\d+)\}",
        lambda side, m: all(page.value(side, k=k) % int(m) == 0 for k in range(1, power)),
    )
    return root(power)


@oracle(LegendreFormula)
def legendre_formula(problem, page):
    """Multiplies the number out, and divides it for as long as that is possible."""
    number, base = page.stated if "zeros" in page.prompt else (page.stated[2], page.stated[1])
    page.let("v_", lambda p, m: sympy.multiplicity(p, m))
    k = sympy.multiplicity(integers(base)[0], page.value(number))
    page.let("k", k)
    return k


@oracle(PellEquation)
def pell_equation(problem, page):
    """SymPy's solver, or a search. The continued fraction is found in floating point, and then evaluated."""
    d = int(re.search(r"(\d+)y", page.prompt)[1])
    right = int(re.search(r"-?\d+$", page.stated[1].replace(" ", ""))[0])
    if abs(right) == 1:
        [(x, y)] = diop_DN(d, right)
    else:
        x, y = next((isqrt(n), y) for y in count(1) if (n := d * y * y + right) == isqrt(n) ** 2)
    with mp.workdps(80):
        complete = [mp.sqrt(d)]
        for _ in range(12):
            complete.append(1 / mp.frac(complete[-1]))
    partial = [floor(each) for each in complete]
    convergent = cache(lambda k: sympy.continued_fraction_reduce(partial[: k + 1]))
    page.let(r"\alpha_", lambda k: complete[k])
    page.let("a_", lambda k: partial[k])
    page.let("Q_", lambda k: next(n for n in count(1) if mp.frac(n * complete[k] - complete[0] + 1e-20) < 1e-15))
    page.let("p_", lambda k: convergent(k).p if k >= 0 else 1)
    page.let("q_", lambda k: convergent(k).q if k >= 0 else 0)
    page.for_all(k=(1, 2))
    [least] = (diop_DN(d, -1) or diop_DN(d, 1)) if abs(right) == 1 else [(x, y)]
    page.either(x=[least[0]], y=[least[1]])
    return (2 * x * x - 1, 2 * x * y) if "second" in page.prompt else (x, y)
