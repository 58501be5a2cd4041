"""Lifting a simple root of a polynomial from a prime to its powers."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, diff, polynomial, say, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

x = symbol("x")
_PRIMES = ((5, 7, 11, 13), (3, 5, 7), (3, 5))


@dataclass(frozen=True)
class HenselLifting(WorkedFamily):
    """A root of a polynomial modulo a prime power, found one digit at a time."""

    coefficients: tuple[int, ...]
    """From the constant term up."""
    p: int
    power: int
    root: int
    """A simple root modulo p."""
    p_adic: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        p = rng.choice(_PRIMES[level - 1])
        while True:
            lower = (nonzero(rng, 30), *(nonzero(rng, 9) for _ in range(min(level, 2))))
            if (problem := cls((*lower, 1), p, level + 1, rng.randrange(1, p))).is_tidy():
                return problem

    def at(self, r: int) -> int:
        return sum(a * int(r**k) for k, a in enumerate(self.coefficients))

    @property
    def slope(self) -> int:
        return sum(k * a * int(self.root ** (k - 1)) for k, a in enumerate(self.coefficients) if k)

    @cached_property
    def f(self) -> Expr:
        return polynomial(self.coefficients, x)

    def lifted(self, inverse: int) -> int:
        """Newton's iteration, with this for the inverse of the derivative."""
        r = self.root
        for k in range(1, self.power):
            r += -(self.at(r) // self.p**k) * inverse % self.p * self.p**k
        return r

    def is_tidy(self) -> bool:
        """The root is simple, every lift moves it, and it is no integer root in disguise."""
        if self.at(self.root) % self.p or self.slope % self.p == 0 or not self.coefficients[0]:
            return False
        r = self.lifted(pow(self.slope, -1, self.p))
        moves = all(r // self.p**k % self.p for k in range(1, self.power))
        return moves and self.at(r) != 0 != self.at(r - self.p**self.power)

    def prompt(self, lang: Lang) -> str:
        modulus, start = f"{self.p}^{{{self.power}}}", tex(r"\equiv #1 \pmod{#2}", self.root, self.p)
        given = f"f(x) = {self.f}", "r", rf"0 \le r < {modulus}"
        if self.p_adic:
            return say(
                lang,
                "The polynomial #1 has exactly one root #4 in the #5-adic integers with #6. "
                "Find the integer #2 with #3 and #7.",
                "多项式 #1 在 #5 进整数环中恰有一个根 #4 满足 #6。求整数 #2，使得 #3 且 #7。",
                *(*given, r"\alpha", self.p, rf"\alpha {start}", rf"r \equiv \alpha \pmod{{{modulus}}}"),
            )
        return say(
            lang,
            "Let #1. Find the integer #2 with #3 such that #4 and #5.",
            "设 #1。求整数 #2，使得 #3，#4，且 #5。",
            *(*given, f"r {start}", rf"f(r) \equiv 0 \pmod{{{modulus}}}"),
        )

    def answer(self) -> Answer:
        return Exact(self.lifted(pow(self.slope, -1, self.p)))

    def solve(self, work: Working) -> int:
        p, r = self.p, self.root
        if self.p_adic:
            en = "Reducing #1 modulo #2 gives a root of #3 modulo #2, which lifts the given residue modulo #4."
            zh = "将 #1 模 #2 约化，得到 #3 模 #2 的一个根，它是所给模 #4 剩余的提升。"
            work.step(en, zh, r"\alpha", f"{p}^{{{self.power}}}", "f", p)
        slope = work.computed(self.slope)
        work.step(
            "Here #1. At #2 we have #3, while #4 is not divisible by #5. "
            "So by Hensel's lemma, this root lifts uniquely to a root modulo each power of #5.",
            "求导得 #1。在 #2 处，#3，而 #4 不被 #5 整除。由亨泽尔引理，此根可唯一地提升为模 #5 的任意次幂的根。",
            *(f"f'(x) = {diff(self.f, x)}", f"r_{{1}} = {r}", rf"f({r}) \equiv 0 \pmod{{{p}}}"),
            *(rf"f'({r}) = {slope}", p),
        )
        work.step(
            "If #1 is its lift modulo #2, the next is #3 with #5. By Taylor's formula, and since #6, we need #4.",
            "设它提升为模 #2 的根 #1，则再次提升所得的根可写成 #3，其中 #5。由泰勒公式及 #6，应有 #4。",
            *("r_{k}", f"{p}^{{k}}", f"r_{{k+1}} = r_{{k}} + {p}^{{k}}t_{{k}}"),
            tex(r"\frac{f(r_{k})}{#1^{k}} + #2 \equiv 0 \pmod{#1}", p, slope % p * symbol("t_{k}")),
            *(rf"0 \le t_{{k}} < {p}", rf"f'(r_{{k}}) \equiv {slope % p} \pmod{{{p}}}"),
        )
        for k in range(1, self.power):
            t, place = symbol(f"t_{{{k}}}"), p**k
            if self.at(r) % place:
                raise ArithmeticError("what was lifted is no root")
            quotient = work.computed(self.at(r) // place)
            digit = work.computed(-quotient * pow(slope, -1, p) % p, mistake=quotient * pow(slope, -1, p) % p)
            work.step(
                "From #1 we get #2. So #3, and #4.",
                "由 #1，得 #2，故 #3，#4。",
                tex(r"f(#1) = #2 = #3 \cdot #4", r, quotient * place, quotient, place),
                tex(r"#1 + #2 \equiv 0 \pmod{#3}", quotient, slope % p * t, p),
                f"{t} = {digit}",
                tex(r"r_{#1} = #2 + #3 \cdot #4 = #5", k + 1, r, digit, place, r + digit * place),
            )
            r += digit * place
        return r

    def traps(self) -> dict[str, Answer]:
        inverse = pow(self.slope, -1, self.p)
        return {
            "loses the sign of the correction": Exact(self.lifted(-inverse)),
            "multiplies by the derivative instead of its inverse": Exact(self.lifted(self.slope)),
            "stops one lift early": Exact(self.lifted(inverse) % self.p ** (self.power - 1)),
            "leaves out the derivative": Exact(self.lifted(1)),
        }

    def plain(self) -> Self:
        return replace(self, p_adic=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, p_adic=not self.p_adic)

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        return self.with_constant_moved(nonzero(rng, 2) * self.p**self.power)

    @changes
    def one_number(self, rng: Random) -> Self:
        return self.with_constant_moved(nonzero(rng, 8) * self.p)

    def with_constant_moved(self, by: int) -> Self:
        edited = replace(self, coefficients=(self.coefficients[0] + by, *self.coefficients[1:]))
        return edited if edited.is_tidy() else self
