"""Linear congruences, by the extended Euclidean algorithm."""

from dataclasses import dataclass, replace
from math import gcd
from random import Random
from typing import Self

from unrote.algebra import plus, say, tex, times
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working


def divisions(a: int, b: int) -> list[tuple[int, int, int, int]]:
    """Euclid's algorithm, as far as the last remainder that is not zero: dividend, quotient, divisor, remainder."""
    return [(a, a // b, b, a % b), *divisions(b, a % b)] if a % b else []


def multiple(k: int, n: int) -> str:
    return str(k * n) if abs(k) == 1 else times(k, n)


@dataclass(frozen=True)
class LinearCongruence(WorkedFamily):
    """Solve ax ≡ b by Bézout's identity: an inverse at first, and in the end several solutions."""

    a: int
    b: int
    modulus: int
    as_divisibility: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        d = rng.randint(2, 5) if level == 3 else 1
        while True:
            m = rng.randint(23, 200)
            a, b = rng.randint(7, m - 3), 1 if level == 1 else rng.randint(2, min(m - 1, 60))
            if gcd(a, m) == 1 and len(divisions(m, a)) in (level + 1, level + 2) and b % a:
                return cls(d * a, d * b, d * m)

    def prompt(self, lang: Lang) -> str:
        within = tex(r"0 \le x < #1", self.modulus)
        if gcd(self.a, self.modulus) == 1:
            en, zh = "Find the integer #1 with #2 such that #3.", "求整数 #1，使得 #2 且 #3。"
        else:
            en, zh = "List all the integers #1 with #2 such that #3.", "列出满足 #2 且 #3 的所有整数 #1。"
        if self.as_divisibility:
            return say(lang, en, zh, "x", within, tex(r"#1 \mid (#2x - #3)", self.modulus, self.a, self.b))
        return say(lang, en, zh, "x", within, tex(r"#1x \equiv #2 \pmod{#3}", self.a, self.b, self.modulus))

    def solutions(self, x: int) -> int | frozenset[int]:
        """All those that go with this one."""
        period = self.modulus // gcd(self.a, self.modulus)
        return x % period if period == self.modulus else frozenset(range(x % period, self.modulus, period))

    def answer(self) -> Answer:
        d = gcd(self.a, self.modulus)
        return Exact(self.solutions(self.b // d * pow(self.a // d, -1, self.modulus // d)))

    def solve(self, work: Working) -> int | frozenset[int]:
        rows, d = divisions(self.modulus, self.a), gcd(self.a, self.modulus)
        work.step(
            "The Euclidean algorithm gives #1, so #2.",
            "辗转相除，得 #1，故 #2。",
            ",\\ ".join(tex(r"#1 = #2 \cdot #3 + #4", *row) for row in rows),
            tex(r"\gcd(#1, #2) = #3", self.a, self.modulus, d),
        )
        u, v, combinations = 0, 1, []
        for dividend, quotient, divisor, _ in reversed(rows):
            u, v = v, work.computed(u - quotient * v)
            combinations.append(plus(multiple(u, dividend), multiple(v, divisor)))
        work.step("Substituting back, #1.", "逐步回代，得 #1。", " = ".join([str(d), *combinations]))
        a, b, m = self.a // d, self.b // d, self.modulus // d
        if d > 1:
            work.step(
                "As #1, there are #2 solutions. Dividing through by #2, the congruence becomes #3.",
                "因为 #1，同余式恰有 #2 个解。两边及模同除以 #2，得 #3。",
                *(tex(r"#1 \mid #2", d, self.b), d, tex(r"#1x \equiv #2 \pmod{#3}", a, b, m)),
            )
        x = work.computed(v * b % m, mistake=-v * b % m)
        chain = dict.fromkeys([times(v, b) if b > 1 else str(v), str(v * b), str(x)])
        work.step(
            "The identity above shows that #1, so #2.",
            "由回代所得的等式知 #1，故 #2。",
            tex(r"#1 \cdot #2 \equiv 1 \pmod{#3}", a, v, m),
            tex(r"x \equiv #1 \pmod{#2}", r" \equiv ".join(chain), m),
        )
        if d > 1:
            en, zh = (
                "Adding multiples of #1 gives the solutions in the range: #2.",
                "依次加上 #1，得所给范围内的全部解 #2。",
            )
            work.step(en, zh, m, self.solutions(x))
        return self.solutions(x)

    def traps(self) -> dict[str, Answer]:
        d = gcd(self.a, self.modulus)
        a, b, m = self.a // d, self.b // d, self.modulus // d
        inverse = pow(a, -1, m)
        return {
            "gives only the least solution": Exact(b * inverse % m),
            "loses the sign of Bézout's coefficient": Exact(self.solutions(-b * inverse)),
            "takes the coefficient of the modulus": Exact(self.solutions(b * ((1 - a * inverse) // m))),
            "stops at the inverse": Exact(self.solutions(inverse)),
            "multiplies by the coefficient instead of its inverse": Exact(self.solutions(a * b)),
        }

    def plain(self) -> Self:
        return replace(self, as_divisibility=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_divisibility=not self.as_divisibility)

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        return replace(self, b=self.b + self.modulus)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, b=self.b + gcd(self.a, self.modulus) * rng.randint(1, 5))

    @changes
    def other_condition(self, rng: Random) -> Self:
        """A common factor gives more solutions."""
        return replace(self, a=2 * self.a, b=2 * self.b, modulus=2 * self.modulus)
