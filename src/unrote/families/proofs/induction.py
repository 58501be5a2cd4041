"""Proof by induction."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, group, polynomial, say, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import Theorem, WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.proofs.lean import lean_polynomial

n, k = symbol("n"), symbol("k")


@dataclass(frozen=True)
class Induction(WorkedFamily):
    """Find the closed form of a sum, and prove it by induction."""

    closed: tuple[int, ...]
    """Its coefficients, from that of n up."""
    recursive: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        most = (30, 12, 6)[level - 1]
        return cls((*(nonzero(rng, most) for _ in range(level)), rng.randint(1, most)))

    def total(self, at: Expr | int) -> Expr:
        return subs(polynomial((0, *self.closed), n), {n: at})

    @cached_property
    def term(self) -> Expr:
        return self.total(k) - self.total(k - 1)

    def prompt(self, lang: Lang) -> str:
        if self.recursive:
            given = tex("S_{0} = 0"), tex("S_{k} = S_{k-1} + #1", group(self.term))
            opening = say(lang, "Let #1, and #2 for #3. ", "设 #1，且 #2（#3）。", *given, r"k \ge 1")
        else:
            opening = say(lang, "Let #1. ", "设 #1。", tex(r"S_{n} = \sum_{k=1}^{n} #1", group(self.term)))
        return opening + say(
            lang,
            "Express #1 as a polynomial in #2, and prove your formula by induction.",
            "将 #1 表示为 #2 的多项式，并用数学归纳法证明。",
            "S_{n}",
            n,
        )

    def answer(self) -> Answer:
        return Exact(self.total(n))

    def solve(self, work: Working) -> Expr:
        claim = work.computed(self.total(n))
        work.step("We prove that #1 for every #2.", "下面证明：对一切 #2，#1。", tex("S_{n} = #1", claim), r"n \ge 1")
        first = tex("S_{1} = #1", subs(claim, {n: 1}))
        work.step("For #1, both sides are equal: #2.", "当 #1 时，#2，等式成立。", "n = 1", first)
        work.step(
            "Suppose that the formula holds for #1. The next term is #2.",
            "假设等式对 #1 成立。下一项为 #2。",
            n,
            tex("S_{n+1} - S_{n} = #1", following := subs(self.term, {k: n + 1})),
        )
        work.step(
            "By the hypothesis, #1.",
            "由归纳假设，#1。",
            tex("S_{n+1} = #1 + #2 = #3", group(claim), group(following), claim + following),
        )
        work.step(
            "Expanding shows that this is the formula for #1: #2.",
            "展开即知它正是 #1 的情形：#2。",
            "n + 1",
            tex("#1 = #2", subs(claim, {n: group(n + 1)}), claim + following),
        )
        work.step("By induction, the formula holds for every #1.", "由数学归纳法，等式对一切 #1 成立。", r"n \ge 1")
        return claim

    def formal(self) -> Theorem:
        term, total = lean_polynomial(subs(self.term, {k: n + 1}), n, "(n : Int)"), self.total(n)
        return Theorem(
            f"def S : Nat → Int\n  | 0 => 0\n  | n + 1 => S n + ({term})\n\n"
            f"theorem closed_form (n : Nat) : S n = {lean_polynomial(total, n, '(n : Int)')}",
            "by\n  induction n with\n  | zero => rfl\n  | succ n ih =>\n    rw [S, ih]\n    grind",
        )

    def traps(self) -> dict[str, Answer]:
        return {
            "stops one term early": Exact(self.total(n - 1)),
            "goes one term too far": Exact(self.total(n + 1)),
            "multiplies the last term by n": Exact(n * subs(self.term, {k: n})),
        }

    def plain(self) -> Self:
        return replace(self, recursive=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, recursive=not self.recursive)

    @transforms(lambda total: 2 * total)
    def scaled(self, rng: Random) -> Self:
        return replace(self, closed=tuple(2 * each for each in self.closed))

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, closed=(nonzero(rng, 9), *self.closed[1:]))
