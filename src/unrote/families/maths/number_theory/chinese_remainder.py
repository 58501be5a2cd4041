"""Simultaneous congruences, by successive substitution."""

from dataclasses import dataclass, replace
from itertools import accumulate, combinations
from math import gcd, lcm, prod
from random import Random
from typing import Self

from unrote.algebra import plus, say, symbol, tex
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working


def congruence(*sides: object, modulus: int) -> str:
    return r" \equiv ".join(dict.fromkeys(map(str, sides))) + rf" \pmod{{{modulus}}}"


@dataclass(frozen=True)
class ChineseRemainder(WorkedFamily):
    """The least solution of a system of congruences, whose moduli in the end are not coprime."""

    least: int
    moduli: tuple[int, ...]
    """Largest first, which keeps the inverses small."""
    worded: bool = False
    negative: bool = False
    """Whether the greatest negative solution is asked for instead."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        pool = (range(5, 26), range(3, 18), range(6, 46))[level - 1]
        while True:
            moduli = sorted(rng.sample(pool, min(level + 1, 3)), reverse=True)
            shared = sum(gcd(*pair) > 1 for pair in combinations(moduli, 2))
            if shared < 2 if level == 3 else shared:
                continue
            periods, x = list(accumulate(moduli, lcm)), rng.randrange(lcm(*moduli))
            # Each congruence after the first has to move the solution, and needs an inverse.
            if all(x % m for m in moduli) and all(
                x % lcm(period, m) > period and lcm(period, m) > 2 * period and period % m != gcd(period, m)
                for period, m in zip(periods, moduli[1:], strict=False)
            ):
                return cls(x, tuple(moduli))

    def prompt(self, lang: Lang) -> str:
        en, zh = ("greatest negative", "最大负整数") if self.negative else ("least positive", "最小正整数")
        residues = [self.least % m for m in self.moduli]
        if self.worded:
            return say(
                lang,
                f"Find the {en} integer #1 that is congruent to #2 modulo #3 respectively.",
                f"整数 #1 模 #3 的最小非负剩余依次为 #2，求满足条件的{zh} #1。",
                *("x", residues, list(self.moduli)),
            )
        rows = r" \\ ".join(congruence("x", a, modulus=m) for a, m in zip(residues, self.moduli, strict=True))
        system = rf"\begin{{cases}} {rows} \end{{cases}}"
        return say(
            lang, f"Find the {en} integer #1 that satisfies #2.", f"求满足同余方程组 #2 的{zh} #1。", "x", system
        )

    def answer(self) -> Answer:
        return Exact(self.least - self.negative * lcm(*self.moduli))

    def solve(self, work: Working) -> int:
        x, period = self.least % self.moduli[0], self.moduli[0]
        first = tex("x = #1", plus(x, period * symbol("t_{1}")))
        work.step(
            "By the first condition, #1 for some integer #2.", "由第一个条件，可设 #1，其中 #2 为整数。", first, "t_{1}"
        )
        for k, m in enumerate(self.moduli[1:], 1):
            t, following, d = symbol(f"t_{{{k}}}"), symbol(f"t_{{{k + 1}}}"), gcd(period, m)
            a, b = period % m, (self.least - x) % m
            work.step(
                "The next condition becomes #1, that is, #2.",
                "代入下一个条件，得 #1，即 #2。",
                congruence(plus(x, period * t), self.least % m, modulus=m),
                congruence(a * t, b, modulus=m),
            )
            if b % d:
                raise ArithmeticError("the congruences are not compatible")
            a, b, n = a // d, b // d, m // d
            if d > 1:
                work.step(
                    "Here #1, which divides #2. Dividing through by #4 gives #3.",
                    "这里 #1，它整除 #2，故有解。两边及模同除以 #4，得 #3。",
                    *(tex(r"\gcd(#1, #2) = #3", a * d, m, d), b * d, congruence(a * t, b, modulus=n), d),
                )
            inverse = pow(a, -1, n)
            value = work.computed(inverse * b % n, mistake=a * b % n)
            work.step(
                "Since #1, we get #2.",
                "由 #1，得 #2。",
                congruence(tex(r"#1 \cdot #2", a, inverse), 1, modulus=n),
                congruence(t, tex(r"#1 \cdot #2", inverse, b), value, modulus=n),
            )
            x, period = work.computed(x + period * value), period * n
            work.step(
                "Writing #1 for some integer #2, we have #3.",
                "设 #1，其中 #2 为整数，则 #3。",
                *(f"{t} = {plus(value, n * following)}", following, f"x = {plus(x, period * following)}"),
            )
        if self.negative:
            en, zh = (
                "These are all the solutions, and the greatest negative one is #1.",
                "这就是全部解，其中最大的负整数为 #1。",
            )
            work.step(en, zh, f"{x} - {period} = {x - period}")
            return x - period
        work.step(
            "These are all the solutions, and the least positive one is #1.", "这就是全部解，其中最小的正整数为 #1。", x
        )
        return x

    def traps(self) -> dict[str, Answer]:
        period, product = lcm(*self.moduli), prod(self.moduli)
        terms = [self.least % m * (product // m) for m in self.moduli]
        shorter, step = lcm(*self.moduli[:-1]), -period if self.negative else period
        return {
            "leaves the inverses out of the formula": Exact(sum(terms) % product - self.negative * product),
            "ignores the last congruence": Exact(self.least % shorter - self.negative * shorter),
            "does not reduce the solution": Exact(self.least % step + step),
            "gives the remainders the wrong sign": Exact(-self.least % step),
        }

    def plain(self) -> Self:
        return replace(self, worded=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, worded=not self.worded)

    @changes
    def one_number(self, rng: Random) -> Self:
        """Only the last residue moves."""
        period = lcm(*self.moduli[:-1])
        x = rng.randrange(self.least % period + period, lcm(*self.moduli), period)
        return replace(self, least=x) if x % self.moduli[-1] else self

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, negative=not self.negative)
