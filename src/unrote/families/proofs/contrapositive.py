"""Proof by contraposition."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import gcd, prod
from random import Random
from typing import Self

from unrote.algebra import Expr, plus, say, symbol, tex, times
from unrote.algebra.integers import factored, factorise, primes
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

n = symbol("n")


@dataclass(frozen=True)
class Contrapositive(WorkedFamily):
    """What must divide n if a given number divides a multiple of a power of n?"""

    modulus: int
    factor: int
    exponent: int
    as_congruence: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            chosen = [rng.choice((2, 3)), *rng.sample(primes(5, 13 if level == 3 else 31), 1 + (level == 3))]
            modulus = prod(prime ** rng.randint(1, {2: 9, 3: 6, 5: 4}.get(prime, 3)) for prime in chosen)
            factor = 1 if level == 1 else rng.choice(chosen) * rng.randint(1, 15)
            drawn = cls(modulus, factor, rng.randint(2, 5))
            if modulus < 300_000 and drawn.is_sound():
                return drawn

    def is_sound(self) -> bool:
        """Every prime has a part to play, and neither cancelling nor taking each prime once gives the answer."""
        return min(self.needed.values()) > 0 and prod(self.needed) < self.divisor < self.cancelled

    @property
    def cancelled(self) -> int:
        """What must divide the power of n."""
        return self.modulus // gcd(self.modulus, self.factor)

    @cached_property
    def needed(self) -> dict[int, int]:
        """The least exponent in n of each prime."""
        given = factorise(self.factor)
        return {p: -((given.get(p, 0) - count) // self.exponent) for p, count in factorise(self.modulus).items()}

    @property
    def divisor(self) -> int:
        return prod(p**least for p, least in self.needed.items())

    @property
    def multiple(self) -> Expr:
        return self.factor * n**self.exponent

    def prompt(self, lang: Lang) -> str:
        return say(
            lang,
            "Find the greatest integer #1 such that, for every positive integer #2, if #3 then #4. "
            "Prove the implication by proving its contrapositive.",
            "求最大的整数 #1，使得对任意正整数 #2，若 #3，则 #4；并通过证明逆否命题来证明这一结论。",
            "d",
            n,
            tex(r"#2 \equiv 0 \pmod{#1}" if self.as_congruence else r"#1 \mid #2", self.modulus, self.multiple),
            r"d \mid n",
        )

    def answer(self) -> Answer:
        return Exact(self.divisor)

    def solve(self, work: Working) -> int:
        wanted, given = factorise(self.modulus), factorise(self.factor)
        work.step(
            "Write #1 for the exponent of the prime #2 in #3, and note that #4.",
            "记 #1 为素数 #2 在 #3 中的幂次。分解得 #4。",
            "v_{p}(m)",
            "p",
            "m",
            r",\ ".join(
                tex("#1 = #2", each, factored(each))
                for each in (self.modulus, self.factor)
                if factored(each) != str(each)
            ),
        )
        needed = {p: work.computed(least) for p, least in self.needed.items()}
        ceilings = (
            tex(r"\left\lceil \frac{#1}{#2} \right\rceil = #3", plus(wanted[p], -given.get(p, 0)), self.exponent, least)
            for p, least in needed.items()
        )
        work.step(
            "To supply these powers, the exponents of #2 in #1 should be at least #3 respectively.",
            "为凑足这些素数幂，#1 中 #2 的幂次应分别至少为 #3。",
            n,
            list(needed),
            r",\ ".join(ceilings),
        )
        divisor = work.computed(product := prod(p**least for p, least in needed.items()))
        work.step(
            "So take #1. The contrapositive says that if #2 then #3. If #2, at least one of these cases holds.",
            "故取 #1。逆否命题为：若 #2，则 #3。设 #2，则下列情形至少有一种成立。",
            tex("d = #1 = #2", factored(product), divisor),
            tex(r"#1 \nmid n", divisor),
            tex(r"#1 \nmid #2", self.modulus, self.multiple),
        )
        for p, least in needed.items():
            exponent = plus(given.get(p, 0), self.exponent * symbol(tex("v_{#1}(n)", p)))
            most, at_most = given.get(p, 0) + self.exponent * (least - 1), r"\le" if least > 1 else "="
            work.step(
                "If #1, then #2.",
                "若 #1，则 #2。",
                f"v_{{{p}}}(n) {at_most} {least - 1}",
                tex(
                    rf"v_{{#1}}(#2) = #3 {at_most} #4 < #5 = v_{{#1}}(#6)",
                    p,
                    self.multiple,
                    exponent,
                    most,
                    wanted[p],
                    self.modulus,
                ),
            )
        work.step(
            "In each case #1. This proves the contrapositive, and so the implication.",
            "每种情形下都有 #1。逆否命题得证，从而原命题成立。",
            tex(r"#1 \nmid #2", self.modulus, self.multiple),
        )
        value = self.factor * divisor**self.exponent
        raised = tex("#1^{#2}", divisor, self.exponent)
        work.step(
            "Finally, #1 satisfies the hypothesis, since #2 is a multiple of #3. So any #4 that works divides #5, "
            "and none is greater.",
            "最后，由于 #2 是 #3 的倍数，#1 满足条件，故符合要求的 #4 必整除 #5，不可能更大。",
            tex("n = #1", divisor),
            tex("#1 = #2", times(self.factor, raised) if self.factor > 1 else raised, factored(value)),
            self.modulus,
            "d",
            divisor,
        )
        return divisor

    def traps(self) -> dict[str, Answer]:
        return {
            "treats the modulus as a prime": Exact(self.cancelled),
            "takes each prime once": Exact(prod(self.needed)),
            "rounds the exponents down": Exact(
                prod(p ** (e // self.exponent) for p, e in factorise(self.cancelled).items())
            ),
            "ignores the coefficient": Exact(replace(self, factor=1).divisor),
        }

    def plain(self) -> Self:
        return replace(self, as_congruence=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_congruence=not self.as_congruence)

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        return replace(self, factor=self.factor * rng.choice([p for p in primes(2, 13) if self.modulus % p]))

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, modulus=self.modulus * min(self.needed) ** rng.randint(1, self.exponent))
