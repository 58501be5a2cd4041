"""The power of a prime in a factorial."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from unrote.algebra import plus, say, tex
from unrote.algebra.integers import factored, factorise, primes
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.notation import floor_of

_BASES = [m for m in range(12, 401) if len(f := factorise(m)) == 2 and max(f) <= 7 and max(f.values()) > 1]


def quotients(n: int, p: int) -> list[int]:
    """The terms of Legendre's formula that are not zero."""
    return [n // p, *quotients(n // p, p)] if n >= p else []


def legendre(work: Working, n: int, p: int) -> int:
    terms = work.computed(quotients(n, p))
    floors = plus(*(floor_of(n, p**k) for k in range(1, len(terms) + 1)))
    sides = dict.fromkeys([f"v_{{{p}}}({n}!)", floors, plus(*terms), str(total := work.computed(sum(terms)))])
    work.step("By Legendre's formula, #1.", "由勒让德公式，#1。", " = ".join(sides))
    return total


@dataclass(frozen=True)
class LegendreFormula(WorkedFamily):
    """The highest power of a number that divides a factorial, a quotient of two, or a binomial coefficient."""

    base: int
    n: int
    below: tuple[int, ...] = ()
    """The numbers whose factorials divide that of n: two for a binomial coefficient."""
    as_zeros: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        if level == 1:
            p = rng.choice(primes(2, 13))
            return cls(p, rng.randint(max(p * p, 50), min(p**8, 2000)))
        n = rng.randint(100, 999)
        return cls(rng.choice(_BASES), n, (rng.randint(25, n // 2),) if level == 3 else ())

    @property
    def number(self) -> str:
        forms = ("#1!", r"\frac{#1!}{#2!}", r"\binom{#1}{#2}")
        return tex(forms[len(self.below)], self.n, *self.below)

    def valuation(self, p: int, terms: int | None = None) -> int:
        return sum(quotients(self.n, p)[:terms]) - sum(sum(quotients(k, p)[:terms]) for k in self.below)

    def prompt(self, lang: Lang) -> str:
        if self.as_zeros:
            en, zh = (
                "When #1 is written in base #2, how many zeros does it end in?",
                "将 #1 写成 #2 进制数，末尾有多少个连续的零？",
            )
            return say(lang, en, zh, self.number, self.base)
        en, zh = "Find the largest integer #1 such that #2 divides #3.", "求使 #2 整除 #3 的最大整数 #1。"
        return say(lang, en, zh, "k", f"{self.base}^{{k}}", self.number)

    def answer(self) -> Answer:
        return Exact(min(self.valuation(p) // a for p, a in factorise(self.base).items()))

    def solve(self, work: Working) -> int:
        if self.as_zeros:
            en = "The number of zeros is the largest #1 such that #2 divides #3."
            work.step(en, "末尾零的个数就是使 #2 整除 #3 的最大整数 #1。", "k", f"{self.base}^{{k}}", self.number)
        work.step(
            "Write #1 for the exponent of the prime #2 in #3.",
            "记 #1 为素数 #2 在 #3 的标准分解式中的指数。",
            "v_{p}(m)",
            "p",
            "m",
        )
        if self.below[1:]:
            quotient = tex(r"#1 = \frac{#2!}{#3! \cdot #4!}", self.number, self.n, *self.below)
            work.step("In factorials, #1.", "用阶乘表示，#1。", quotient)
        factors, valuations = factorise(self.base), {}
        for p in factors:
            top, *rest = (legendre(work, k, p) for k in (self.n, *self.below))
            valuations[p] = top
            if rest:
                valuations[p] = work.computed(top - sum(rest))
                difference = " - ".join(map(str, (top, *rest)))
                exponent = tex(r"v_{#1}\left(#2\right) = #3 = #4", p, self.number, difference, valuations[p])
                work.step("Subtracting, #1.", "相减，得 #1。", exponent)
        if self.base in factors:
            return valuations[self.base]
        k = work.computed(min(valuations[p] // a for p, a in factors.items()), mistake=min(valuations.values()))
        bounds = [floor_of(valuations[p], a) if a > 1 else valuations[p] for p, a in factors.items()]
        work.step(
            "Since #1, we need #2 and #3. The largest such integer is #4.",
            "由于 #1，应有 #2 且 #3，满足条件的最大整数为 #4。",
            f"{self.base} = {factored(self.base)}",
            *(rf"{a if a > 1 else ''}k \le {valuations[p]}" for p, a in factors.items()),
            tex(r"k = \min\left(#1\right) = #2", bounds, k),
        )
        return k

    def traps(self) -> dict[str, Answer]:
        factors = factorise(self.base).items()
        return {
            "counts only the multiples of each prime": Exact(min(self.valuation(p, 1) // a for p, a in factors)),
            "ignores the exponents in the base": Exact(min(self.valuation(p) for p, _ in factors)),
            "applies the formula to a composite base": Exact(self.valuation(self.base)),
            "stops at the squares": Exact(min(self.valuation(p, 2) // a for p, a in factors)),
            "takes the greater bound": Exact(max(self.valuation(p) // a for p, a in factors)),
            "sums the series without rounding down": Exact(
                min((self.n - sum(self.below)) // (p - 1) // a for p, a in factors)
            ),
        }

    def plain(self) -> Self:
        return replace(self, as_zeros=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_zeros=not self.as_zeros)

    @changes
    def one_number(self, rng: Random) -> Self:
        more = rng.randint(5, 40)
        return replace(self, n=self.n + more, below=(*self.below[:1], *(k + more for k in self.below[1:])))

    @changes
    def other_condition(self, rng: Random) -> Self:
        """The binomial coefficient, in which nearly every factor cancels."""
        k = rng.randint(20, self.n // 2)
        edited = replace(self, below=(k, self.n - k))
        return self if edited.answer() == Exact(0) else edited
