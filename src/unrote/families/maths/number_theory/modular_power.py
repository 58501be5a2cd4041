"""Large powers and towers modulo n, by Euler's theorem and repeated squaring."""

from dataclasses import dataclass, replace
from math import gcd, prod
from random import Random
from typing import Self

from unrote.algebra import plus, say, tex, times
from unrote.algebra.integers import factored, primes, totient
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working


def has_work(base: int, exponent: int, n: int) -> bool:
    """Euler's theorem applies, and leaves a power that is not trivial, and whose squares do not repeat."""
    left = exponent % totient(n)
    squares = [pow(base, 2**k, n) for k in range(left.bit_length())]
    distinct = len({1, *squares}) > len(squares)
    return gcd(base, n) == 1 and left > 2 and distinct and pow(base, left, n) not in (1, base)


def euler(work: Working, base: int, n: int) -> int:
    """Finds a power of the base that is 1 modulo n, and returns its exponent."""
    phi = totient(n)
    unit = tex(r"#1^{#2} \equiv 1 \pmod{#3}", base, phi, n)
    if phi == n - 1:
        en = "As #1 is prime and #2, Fermat's little theorem gives #3."
        work.step(en, "因为 #1 是素数且 #2，由费马小定理得 #3。", n, tex(r"#1 \nmid #2", n, base), unit)
    else:
        work.step(
            "From #1 we have #2. As #3, Euler's theorem gives #4.",
            "由 #1 得 #2。又 #3，由欧拉定理得 #4。",
            *(f"{n} = {factored(n)}", rf"\varphi({n}) = {phi}", rf"\gcd({base}, {n}) = 1", unit),
        )
    return phi


def reduced_exponent(work: Working, base: int, exponent: int, period: int, n: int) -> int:
    left = work.computed(exponent % period)
    work.step(
        "Since #1, it follows that #2.",
        "由于 #1，故 #2。",
        tex(r"#1 = #2 \cdot #3 + #4", exponent, exponent // period, period, left),
        tex(r"#1^{#2} \equiv #1^{#3} \pmod{#4}", base, exponent, left, n),
    )
    return left


def square_and_multiply(work: Working, base: int, exponent: int, n: int) -> int:
    if exponent < 3:
        raise ArithmeticError("there is nothing to square")
    squares = {1: base}
    while 2 * (k := max(squares)) <= exponent:
        squares[2 * k] = work.computed(squares[k] ** 2 % n)
    listed = ",\\ ".join(tex(r"#1^{#2} \equiv #3 \pmod{#4}", base, k, squares[k], n) for k in squares if k > 1)
    work.step("By repeated squaring, #1.", "反复平方，得 #1。", listed)
    bits = [k for k in reversed(squares) if exponent & k]
    if bits == [exponent]:
        return squares[exponent]
    value = work.computed(prod(squares[k] for k in bits) % n)
    work.step(
        "As #1, we get #2.",
        "由 #1，得 #2。",
        f"{exponent} = {plus(*bits)}",
        tex(r"#1^{#2} \equiv #3 \equiv #4 \pmod{#5}", base, exponent, times(*(squares[k] for k in bits)), value, n),
    )
    return value


@dataclass(frozen=True)
class ModularPower(WorkedFamily):
    """The remainder of a large power or a tower, by the theorems of Fermat and Euler."""

    base: int
    exponent: int
    modulus: int
    top: int | None = None
    """In a tower, the exponent of the exponent."""
    as_congruence: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            n = rng.choice(primes(17, 71)) if level == 1 else rng.randint(21, 150)
            exponent, top = (
                (rng.randint(3, 19), rng.randint(100, 999)) if level == 3 else (rng.randint(200, 2999), None)
            )
            problem = cls(rng.randint(2, min(n - 2, 40)), exponent, n, top)
            if (level != 2 or totient(n) < n - 1) and problem.is_tidy():
                return problem

    @property
    def left(self) -> int:
        """What Euler's theorem leaves of the exponent."""
        return pow(self.exponent, self.top or 1, totient(self.modulus))

    def is_tidy(self) -> bool:
        phi = totient(self.modulus)
        inner = not self.top or (self.exponent < phi and has_work(self.exponent, self.top, phi))
        return inner and has_work(self.base, self.left, self.modulus)

    @property
    def written_exponent(self) -> str:
        return f"{self.exponent}^{{{self.top}}}" if self.top else str(self.exponent)

    def prompt(self, lang: Lang) -> str:
        power = f"{self.base}^{{{self.written_exponent}}}"
        if self.as_congruence:
            en, zh = "Find the least non-negative integer #1 such that #2.", "求满足 #2 的最小非负整数 #1。"
            return say(lang, en, zh, "r", tex(r"#1 \equiv r \pmod{#2}", power, self.modulus))
        return say(
            lang, "Find the remainder when #1 is divided by #2.", "求 #1 除以 #2 所得的余数。", power, self.modulus
        )

    def answer(self) -> Answer:
        return Exact(pow(self.base, self.left, self.modulus))

    def solve(self, work: Working) -> int:
        period = euler(work, self.base, self.modulus)
        if self.top:
            en, zh = "It is therefore enough to find the exponent #1 modulo #2.", "因此只需求指数 #1 模 #2 的余数。"
            work.step(en, zh, self.written_exponent, period)
            inner = reduced_exponent(work, self.exponent, self.top, euler(work, self.exponent, period), period)
            left = square_and_multiply(work, self.exponent, inner, period)
            work.step(
                "Going back to the tower, #1.",
                "回到原式，得 #1。",
                tex(r"#1^{#2} \equiv #1^{#3} \pmod{#4}", self.base, self.written_exponent, left, self.modulus),
            )
        else:
            left = reduced_exponent(work, self.base, self.exponent, period, self.modulus)
        return square_and_multiply(work, self.base, left, self.modulus)

    def traps(self) -> dict[str, Answer]:
        a, e, n, top = self.base, self.exponent, self.modulus, self.top or 1
        return {
            "reduces the exponent by the modulus": Exact(pow(a, pow(e, top, n), n)),
            "uses Fermat's theorem for a composite modulus": Exact(pow(a, pow(e, top, n - 1), n)),
            "works the tower from the bottom": Exact(pow(a, e * top, n)),
            "stops at the reduced exponent": Exact(self.left),
            "leaves a factor out after squaring": Exact(pow(a, self.left & (self.left - 1), n)),
        }

    def plain(self) -> Self:
        return replace(self, as_congruence=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_congruence=not self.as_congruence)

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        if self.top:
            return replace(self, top=self.top + rng.randint(1, 9) * totient(totient(self.modulus)))
        return replace(self, exponent=self.exponent + rng.randint(1, 9) * totient(self.modulus))

    @changes
    def one_number(self, rng: Random) -> Self:
        edited = replace(self, base=rng.randint(2, min(self.modulus - 2, 40)))
        return edited if edited.is_tidy() else self
