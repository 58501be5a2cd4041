import re
from fractions import Fraction

from mpmath import mp

from tests.families.audit import oracle
from unrote.families.maths.school.column_addition import ColumnAddition
from unrote.families.maths.school.fraction_sum import FractionSum
from unrote.families.maths.school.linear_equation import LinearEquation
from unrote.families.maths.school.percentages import Percentages
from unrote.families.maths.school.polynomial_equation import PolynomialEquation


@oracle(PolynomialEquation)
def polynomial_equation(problem, page):
    """All the complex roots of the printed polynomial, numerically."""
    printed = page.stated[0].removesuffix(" = 0")
    page.let("p", printed, of="x")
    terms = re.findall(r"([-+]?)(?=[\dx])(\d*)(x?)(?:\^\{(\d)\})?", printed.replace(" ", ""))
    by_power = {int(power or len(letter)): int(sign + (size or "1")) for sign, size, letter, power in terms}
    with mp.workdps(25):
        roots = mp.polyroots([by_power.get(n, 0) for n in range(max(by_power), -1, -1)], maxsteps=200, extraprec=40)
        real = sorted(mp.re(root) for root in roots if abs(mp.im(root)) < 1e-15)
        if len(roots) == 4:
            first, second = (root for root in roots if abs(root - mp.nint(mp.re(root))) > 1e-15)
            page.let(r"\Delta", mp.re((first - second) ** 2))
    for place, root in enumerate(real, 1):
        page.let(f"x_{place}", root)
    return set(real)


@oracle(LinearEquation)
def linear_equation(problem, page):
    """Where the line through two values of the difference of the sides meets the axis."""
    left, right = page.stated[0].split(" = ")
    at_0, at_1 = (page.value(left, x=n) - page.value(right, x=n) for n in (0, 1))
    page.let("x", root := Fraction(at_0, at_0 - at_1))
    return root


@oracle(ColumnAddition)
def column_addition(problem, page):
    return page.value(page.stated[0])


@oracle(FractionSum)
def fraction_sum(problem, page):
    return page.value(page.stated[0])


@oracle(Percentages)
def percentages(problem, page):
    """Follows the printed story in hundredths, from each whole price in turn if the first is asked for."""
    given = int(re.search(r"costs \$(\d+)\$", page.prompt)[1])
    changes = [(way, int(size)) for way, size in re.findall(r"(rises|falls) by \$(\d+)", page.prompt)]
    scale = 100 ** len(changes)

    def final(price):
        for way, size in changes:
            price = 100 * price + (price * size if way == "rises" else -price * size)
        return price

    if "at first" in page.prompt:
        return next(price for price in range(1, 20_000) if final(price) == given * scale)
    return Fraction(final(given), scale)
