"""Integration of rational functions."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from random import Random
from typing import NamedTuple, Self

from unrote.algebra import Expr, Indefinite, absolute, arctan, expand, group, ln, over, plus, say, symbol
from unrote.algebra.expressions import of_atom
from unrote.algebra.integers import nonzero
from unrote.algebra.terms import Atom, Kind
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.notation import multiple

x, A, B, D = map(symbol, "xABD")


class _Denominator(NamedTuple):
    """All that depends on the denominator alone. The lists are in the order of A, B and D."""

    factored: Expr
    expanded: Expr
    fractions: str
    cleared: str
    cofactors: list[Expr]
    primitives: list[Expr]


@cache
def _denominator(a: int, b: int, repeated: bool, height: int) -> _Denominator:
    first, second = group(x - a), group(x - b)
    if height:
        quadratic = (x - b) ** 2 + height**2
        # As a group, the number stays under the line instead of becoming a coefficient.
        divisor = of_atom(Atom(Kind.GROUP, "", Expr.of(height)))
        other, angle = group(quadratic), arctan(over(x - b, divisor) if height > 1 else x - b) / height
        fractions, cleared = [A / first, over(B * x + D, quadratic)], [A * other, f"(Bx + D){first}"]
        cofactors, primitives = [other, x * first, first], [ln(quadratic) / 2, angle]
    else:
        other, count = second ** (1 + repeated), 2 + repeated
        cofactors = [other, first * other / second, first][:count]
        fractions = [A / first, B / second, D / other][:count]
        cleared = [f"{letter}{each}" for letter, each in zip("ABD", cofactors, strict=False)]
        primitives = [ln(absolute(x - b)), -1 / second]
    whole, primitives = first * other, [ln(absolute(x - a)), *primitives]
    return _Denominator(whole, expand(whole), plus(*fractions), plus(*cleared), [*map(expand, cofactors)], primitives)


@dataclass(frozen=True)
class PartialFractions(WorkedFamily):
    """A rational function whose denominator has simple, repeated or irreducible quadratic factors."""

    constants: tuple[int, ...]
    """A, B and any D, in A/(x - a) + B/(x - b) + D/(x - b)^2, or A/(x - a) + (Bx + D)/((x - b)^2 + height^2)."""
    a: int
    b: int
    height: int = 0
    expanded: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            a, b = nonzero(rng, 7 if level == 1 else 4), nonzero(rng, (7, 4, 2)[level - 1])
            constants = tuple(nonzero(rng, 6) for _ in range(2 if level == 1 else 3))
            drawn = cls(constants, a, b, rng.randint(1, 3) if level == 3 else 0, expanded=level == 1)
            if drawn.is_sound():
                return drawn

    def is_sound(self) -> bool:
        """Every term of the answer is present, and the numerator is no multiple of the denominator's derivative."""
        first, second, *third = self.constants
        if self.height:
            return second * self.b + third[0] != 0
        return self.a != self.b and (bool(third) or first != second)

    @cached_property
    def below(self) -> _Denominator:
        return _denominator(self.a, self.b, len(self.constants) == 3, self.height)

    @cached_property
    def numerator(self) -> Expr:
        return Expr.total(map(Expr.__mul__, self.below.cofactors, self.constants))

    @cached_property
    def integrand(self) -> str:
        return f"\\frac{{{self.numerator}}}{{{self.below.expanded if self.expanded else self.below.factored}}}"

    def integrated(self, *constants: int) -> Indefinite:
        if self.height:
            constants = (*constants[:2], constants[1] * self.b + constants[2])
        return Indefinite(Expr.total(map(Expr.__mul__, self.below.primitives, constants)))

    def prompt(self, lang: Lang) -> str:
        return say(lang, "Find the indefinite integral #1.", "求不定积分 #1。", f"\\int {self.integrand} \\,dx")

    def answer(self) -> Answer:
        return Exact(self.integrated(*self.constants))

    def solve(self, work: Working) -> Indefinite:
        a, b, below, (first, second, *third) = self.a, self.b, self.below, self.constants
        if self.expanded:
            work.step("Factorise the denominator: #1.", "将分母因式分解：#1。", f"{below.expanded} = {below.factored}")
        if self.height:
            square = f"{below.cofactors[0]} = ({x - b})^{{2}} + {self.height**2}"
            work.step("The factor #1 has no real root.", "二次因式 #1 没有实根。", square)
        work.step(
            "The fraction is proper, so write #1.",
            "被积函数是真分式，可设 #1。",
            f"{self.integrand} = {below.fractions}",
        )
        work.step("Clearing the denominators gives #1.", "去分母，得 #1。", f"{self.numerator} = {below.cleared}")
        first = _at_root(work, a, (a - b) ** (1 + len(third)) + self.height**2, "A", first)
        if not third:
            second = _at_root(work, b, b - a, "B", second)
        else:
            leading = sum(self.constants[:2])
            if not self.height:
                third = [_at_root(work, b, b - a, "D", third[0])]
            second = work.computed(leading - first)
            work.step(
                "Comparing the coefficients of #1 gives #2, so #3.",
                "比较 #1 的系数，得 #2，故 #3。",
                *("x^{2}", f"A + B = {leading}", f"B = {second}"),
            )
        if self.height:
            third = [self.solve_quadratic(work, first, second)]
        result = self.integrated(first, second, *third)
        work.step("Integrating term by term, #1.", "逐项积分，得 #1。", f"\\int {self.integrand} \\,dx = {result}")
        return result

    def solve_quadratic(self, work: Working, first: int, second: int) -> int:
        """Finds D, and splits its fraction into the derivatives of a logarithm and an arctangent."""
        quadratic, norm = self.below.cofactors[0], self.b**2 + self.height**2
        constant = norm * self.constants[0] - self.a * self.constants[2]
        third, remainder = divmod(norm * first - constant, self.a)
        if remainder:
            raise ArithmeticError("D is not whole")  # Only after a slip.
        work.step(
            "Comparing the constant terms gives #1, so #2.",
            "比较常数项，得 #1，故 #2。",
            f"{plus(multiple(norm, A), multiple(-self.a, D))} = {constant}",
            f"D = {(third := work.computed(third))}",
        )
        half, rest = Fraction(second, 2), second * self.b + third
        slope = multiple(half, " \\cdot " * (abs(half) != 1) + f"\\frac{{{x * 2 - 2 * self.b}}}{{{quadratic}}}")
        square = f"{'-' * (rest < 0)}\\frac{{{abs(rest)}}}{{({x - self.b})^{{2}} + {self.height**2}}}"
        work.step(
            "Separate a multiple of the derivative of the quadratic: #1.",
            "在分子中凑出分母的导数：#1。",
            f"\\frac{{{x * second + third}}}{{{quadratic}}} = {plus(slope, square)}",
        )
        return third

    def traps(self) -> dict[str, Answer]:
        first, second, *third = self.constants
        (log_a, log_b, last), right = self.below.primitives, self.integrated(*self.constants).function
        wrong = {
            "swaps the constants": self.integrated(second, first, *third).function,
            "gets the sign of a root wrong": right + first * (ln(absolute(x + self.a)) - log_a),
            "gets the sign of a constant wrong": right - 2 * first * log_a,
        }
        if self.height:
            wrong = {"forgets the half before the logarithm": right + second * log_b} | wrong
        elif third:
            wrong = {"integrates the inverse square with the wrong sign": right - 2 * third[0] * last} | wrong
        return {mistake: Exact(Indefinite(function)) for mistake, function in wrong.items()}

    def plain(self) -> Self:
        usual = len(self.constants) == 2
        return self if self.expanded == usual else replace(self, expanded=usual)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, expanded=not self.expanded)

    @changes
    def one_number(self, rng: Random) -> Self:
        """Moves only the constant term of the numerator, by a step that keeps A, B and D whole."""
        gap, step = self.a - self.b, nonzero(rng, 2)
        moves = (1, -1, -gap + self.b * bool(self.height))
        edited = replace(self, constants=tuple(n + step * move for n, move in zip(self.constants, moves, strict=False)))
        return edited if all(edited.constants) and edited.is_sound() else self


def _at_root(work: Working, root: int, factor: int, letter: str, constant: int) -> int:
    found = work.computed(constant)
    if factor == 1:
        work.step("Putting #1 gives #2.", "令 #1，得 #2。", f"x = {root}", f"{letter} = {found}")
    else:
        equation = f"{multiple(factor, letter)} = {factor * constant}"
        work.step(
            "Putting #1 gives #2, so #3.", "令 #1，得 #2，故 #3。", f"x = {root}", equation, f"{letter} = {found}"
        )
    return found
