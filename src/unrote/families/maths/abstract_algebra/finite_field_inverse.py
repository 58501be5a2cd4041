"""Inverses in a finite field, by the extended Euclidean algorithm for polynomials."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import say, tex
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.abstract_algebra.residue_polynomials import Polynomial, irreducibles

_PRIMES = ((5, 7, 11, 13), (3, 5, 5, 7, 7), (3, 5, 5))


@dataclass(frozen=True)
class FiniteFieldInverse(WorkedFamily):
    """The inverse of an element of a finite field, presented as polynomials modulo an irreducible one."""

    f: Polynomial
    g: Polynomial
    as_congruence: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        p = rng.choice(_PRIMES[level - 1])
        while True:
            g = Polynomial(p, [*(rng.randrange(p) for _ in range(level)), rng.randrange(1, p)])
            problem = cls(rng.choice(irreducibles(p, level + 1)), g)
            if g.coefficients[0] and len(problem.euclid[2]) == level:
                return problem

    @cached_property
    def euclid(self) -> tuple[int, Polynomial, list[Polynomial]]:
        """The constant c at which the algorithm stops, the t for which tg is c modulo f, and the quotients."""
        dividend, divisor, quotients = self.f, self.g, []
        earlier, t = Polynomial(self.f.p, []), Polynomial(self.f.p, [1])
        while divisor.degree > 0:
            quotient, remainder = divmod(dividend, divisor)
            dividend, divisor, earlier, t = divisor, remainder, t, earlier - quotient * t
            quotients.append(quotient)
        return divisor.coefficients[0], t, quotients

    def prompt(self, lang: Lang) -> str:
        field = rf"\mathbb{{F}}_{{{self.f.p}}}"
        given = f"f = {self.f}", field, f"g = {self.g}"
        if self.as_congruence:
            en = "The polynomial #1 is irreducible over #2. Let #3. Find #4 such that #5. "
            zh = "已知多项式 #1 在 #2 上不可约，#3。求满足 #5 的 #4，"
            opening = say(lang, en, zh, *given, rf"h \in {field}[x]", r"gh \equiv 1 \pmod{f}")
        else:
            en = "The polynomial #1 is irreducible over #2. Find the inverse of #3 in the field #4. "
            zh = "已知多项式 #1 在 #2 上不可约。求 #3 在域 #4 中的逆元，"
            opening = say(lang, en, zh, *given, f"{field}[x]/(f)")
        return opening + say(
            lang,
            "Give it as a polynomial in #1 of degree less than #2, with integer coefficients from #3 to #4.",
            "将结果写成关于 #1 的多项式，其次数小于 #2，系数取 #3 到 #4 的整数。",
            *("x", self.f.degree, 0, self.f.p - 1),
        )

    def answer(self) -> Answer:
        constant, t, _ = self.euclid
        return Exact(t * pow(constant, -1, self.f.p))

    def solve(self, work: Working) -> Polynomial:
        p = self.f.p
        work.step(
            "Apply the Euclidean algorithm to #1 and #2, with coefficients modulo #3, "
            "and write each remainder as a multiple of #2 modulo #1.",
            "对 #1 与 #2 作辗转相除（系数按模 #3 计算），并把每个余式在模 #1 下表示为 #2 的倍式。",
            *("f", "g", p),
        )
        dividend, divisor, earlier, t = self.f, self.g, Polynomial(p, []), Polynomial(p, [1])
        while divisor.degree > 0:
            quotient, remainder = divmod(dividend, divisor)
            remainder = work.computed(remainder)
            division = tex(r"#1 = #2 \cdot #3 + #4", dividend, quotient, divisor, remainder)
            work.step("Long division gives #1.", "作带余除法，得 #1。", division)
            following = work.computed(earlier - quotient * t)
            if earlier.coefficients:
                last = tex(r"#1 \cdot g", earlier) if earlier.degree else "g"
                combined = tex(r"#1 - #2 \cdot #3 \cdot g", last, quotient, t)
            else:
                combined = tex(r"-#1 \cdot g", quotient)
            congruence = tex(r"#1 \equiv #2 \equiv #3 \cdot g \pmod{f}", remainder, combined, following)
            work.step("So #1.", "于是 #1。", congruence)
            dividend, divisor, earlier, t = divisor, remainder, t, following
        if (constant := divisor.coefficients[0]) == 1:
            work.step("The inverse is therefore #1.", "故所求逆元为 #1。", t)
            return t
        scale = pow(constant, -1, p)
        inverse = work.computed(t * scale, mistake=t * constant)
        work.step(
            "Since #1, the inverse is #2.",
            "由 #1，得所求逆元为 #2。",
            tex(r"#1 \cdot #2 \equiv 1 \pmod{#3}", constant, scale, p),
            tex(r"#1 \cdot #2 = #3", scale, t, inverse),
        )
        return inverse

    def traps(self) -> dict[str, Answer]:
        (constant, t, _), p = self.euclid, self.f.p
        return {
            "does not divide by the last remainder": Exact(t),
            "loses a sign": Exact(t * -pow(constant, -1, p)),
            "multiplies by the last remainder": Exact(t * constant),
            "inverts each coefficient": Exact(Polynomial(p, (a and pow(a, -1, p) for a in self.g.coefficients))),
        }

    def plain(self) -> Self:
        return replace(self, as_congruence=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_congruence=not self.as_congruence)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, g=Polynomial(self.f.p, (rng.randrange(1, self.f.p), *self.g.coefficients[1:])))

    @changes
    def other_condition(self, rng: Random) -> Self:
        """The same field, presented by another polynomial."""
        return replace(self, f=rng.choice(irreducibles(self.f.p, self.f.degree)))
