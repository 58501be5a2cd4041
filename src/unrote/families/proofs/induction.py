"""Proof by induction."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from math import factorial, prod
from random import Random
from typing import Self

from unrote.algebra import Expr, group, plus, polynomial, say, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import Theorem, WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.proofs.lean import in_lean

n, k, j = symbol("n"), symbol("k"), symbol("j")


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
        return self.total(j) - self.total(j - 1)

    def prompt(self, lang: Lang) -> str:
        if self.recursive:
            given = tex("S_{0} = 0"), tex("S_{j} = S_{j-1} + #1", group(self.term))
            opening = say(lang, "Let #1, and #2 for #3. ", "设 #1，且 #2（#3）。", *given, r"j \ge 1")
        else:
            opening = say(lang, "Let #1. ", "设 #1。", tex(r"S_{n} = \sum_{j=1}^{n} #1", group(self.term)))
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
        degree = len(self.closed)
        terms = [int(subs(self.term, {j: place}).rational) for place in range(1, degree + 1)]
        row = [0, *work.computed(list(accumulate(terms)))]
        work.step(
            "The terms have degree #1, so we look for a polynomial of degree #2. The first sums are #3.",
            "通项是 #1 次多项式，故猜想和式是 #2 次多项式。先算出 #3。",
            degree - 1,
            degree,
            r",\ ".join(tex("S_{#1} = #2", *each) for each in enumerate(row)),
        )
        newton, claim = [], Expr.of(0)
        for order in range(1, degree + 1):
            row = [after - before for before, after in pairwise(row)]
            newton.append(row[0] * (symbol(tex(r"\binom{n}{#1}", order)) if order > 1 else n))
            claim += prod((n - each for each in range(order)), start=Expr.of(row[0])) / factorial(order)
        claim = work.computed(claim)
        work.step(
            "Newton's forward difference formula for these values suggests #1. We prove this by induction on #2.",
            "对这些值应用牛顿前向差分公式，猜想 #1。下面对 #2 用数学归纳法证明。",
            tex("S_{n} = #1 = #2", plus(*newton), claim),
            n,
        )
        first = tex("S_{1} = #1", subs(claim, {n: 1}))
        work.step("For #1 the formula gives #2, which is right.", "当 #1 时，公式给出 #2，结论成立。", "n = 1", first)
        work.step(
            "Suppose that it holds for #1, where #2; that is, #3.",
            "假设当 #1（#2）时结论成立，即 #3。",
            "n = k",
            r"k \ge 1",
            tex("S_{k} = #1", hypothesis := subs(claim, {n: k})),
        )
        following = subs(self.term, {j: k + 1})
        work.step(
            "Adding the next term gives #1.",
            "加上下一项，得 #1。",
            tex("S_{k+1} = S_{k} + #1 = #2", group(following), hypothesis + following),
        )
        work.step(
            "This is the formula for #1, since #2.",
            "而 #2，故当 #1 时结论也成立。",
            "n = k + 1",
            tex("#1 = #2", subs(claim, {n: group(k + 1)}), hypothesis + following),
        )
        en, zh = (", and it gives #2 as well", "，且公式也给出 #2") if self.recursive else ("", "")
        work.step(
            f"By induction, the formula holds for every #1{en}.",
            f"由数学归纳法，结论对一切 #1 成立{zh}。",
            r"n \ge 1",
            "S_{0} = 0",
        )
        return claim

    def formal(self) -> Theorem:
        term, total = (in_lean(each, n="(n : Int)") for each in (subs(self.term, {j: n + 1}), self.total(n)))
        return Theorem(
            f"def S : Nat → Int\n  | 0 => 0\n  | n + 1 => S n + ({term})\n\n"
            f"theorem closed_form (n : Nat) : S n = {total}",
            "by\n  induction n with\n  | zero => rfl\n  | succ n ih =>\n    rw [S, ih]\n    grind",
        )

    def traps(self) -> dict[str, Answer]:
        return {
            "stops one term early": Exact(self.total(n - 1)),
            "goes one term too far": Exact(self.total(n + 1)),
            "multiplies the last term by n": Exact(n * subs(self.term, {j: n})),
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
