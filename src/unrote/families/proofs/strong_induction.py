"""Proof by strong induction."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, expand, group, say, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import Theorem, WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.proofs.lean import in_lean

a, b, k, n = map(symbol, "abkn")

_SCORES = (a * b, a * b * group(a + b), a * b * group(2 * a**2 + 3 * a * b + 2 * b**2))
_TOTALS = ((n**2 - n) / 2, (n**3 - n) / 3, (n**4 - n) / 2)


@dataclass(frozen=True)
class StrongInduction(WorkedFamily):
    """However a pile is split down to single stones, the total score is the same."""

    unknown = "bonus"

    weights: tuple[int, ...]
    bonus: Scalar
    stones: int
    until_stuck: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        weights = (*(nonzero(rng, 9) for _ in range(level - 1)), rng.randint(1, (12, 6, 3)[level - 1]))
        return cls(weights, rng.randint(1, 20), rng.randint(6, (50, 24, 12)[level - 1]))

    @cached_property
    def score(self) -> Expr:
        return Expr.total([*map(Expr.__mul__, _SCORES, self.weights)][::-1]) + self.bonus

    @cached_property
    def total(self) -> Expr:
        return Expr.total(map(Expr.__mul__, _TOTALS, self.weights)) + (n - 1) * self.bonus

    def prompt(self, lang: Lang) -> str:
        en, zh = (
            "A move splits a pile of stones into two non-empty piles, of #1 and #2 stones, and scores #3 points. ",
            "每次操作将一堆石子分成非空的两堆，若两堆分别有 #1 颗和 #2 颗，则得 #3 分。",
        )
        if self.until_stuck:
            en += "Starting from one pile, moves are made until no move is possible. "
            zh += "从一堆石子开始，直到无法继续操作为止。"
        else:
            en += "Starting from one pile, moves are made until every pile has a single stone. "
            zh += "从一堆石子开始，操作到每堆只剩一颗为止。"
        return say(
            lang,
            f"{en}Prove by strong induction that the total score depends only on the size of the first pile, "
            "and find it for a pile of #4 stones.",
            f"{zh}用第二数学归纳法证明总得分只与最初的石子数有关，并求最初有 #4 颗石子时的总得分。",
            a,
            b,
            tex("f(a, b) = #1", self.score),
            self.stones,
        )

    def answer(self) -> Answer:
        return Exact(subs(self.total, {n: self.stones}))

    def solve(self, work: Working) -> Expr:
        total = work.computed(self.total)
        work.step(
            "Splitting off one stone at a time from a pile of #1 stones scores #2.",
            "若从 #1 颗石子中每次分出一颗，则总得分为 #2。",
            n,
            tex(r"T(n) = \sum_{k=1}^{n-1} #1 = #2", group(expand(subs(self.score, {a: k, b: 1}))), total),
        )
        work.step(
            "We prove that every way of splitting scores #1. For #2 there is no move, and #3.",
            "下证任何分法的总得分都是 #1。当 #2 时无需操作，而 #3，结论成立。",
            "T(n)",
            "n = 1",
            "T(1) = 0",
        )
        work.step(
            "Let #1, and suppose that the claim holds for every pile of fewer than #2 stones. The first move leaves "
            "piles of #3 and #4 stones, where #5, so both are smaller. Each later move splits a part of just one of "
            "them, so by the hypothesis the later moves score #6 in all.",
            "设 #1，并假设石子数小于 #2 时结论均成立。第一次操作分出 #3 颗和 #4 颗两堆，其中 #5，故两堆都少于 #2 颗。"
            "此后每次操作只涉及其中一堆的石子，由归纳假设，此后共得 #6 分。",
            r"n \ge 2",
            n,
            a,
            b,
            "a + b = n",
            "T(a) + T(b)",
        )
        work.step(
            "Expanding gives #1, so the total is #2. By strong induction, the claim holds for every #3.",
            "展开得 #1，故总得分为 #2。由第二数学归纳法，结论对一切 #3 成立。",
            tex("T(a + b) - T(a) - T(b) = #1 = f(a, b)", expand(self.score)),
            "f(a, b) + T(a) + T(b) = T(a + b)",
            r"n \ge 1",
        )
        value = work.computed(subs(total, {n: self.stones}))
        work.step("In particular, #1.", "特别地，#1。", tex("T(#1) = #2", self.stones, value))
        return value

    def formal(self) -> Theorem:
        return Theorem(
            "/-- `Scores n s`: a pile of `n` stones can be split into single stones for a total of `s`. -/\n"
            "inductive Scores : Int → Int → Prop\n  | single : Scores 1 0\n"
            "  | split {a b s t : Int} : Scores a s → Scores b t →\n"
            f"      Scores (a + b) (s + t + ({in_lean(self.score)}))\n\n"
            "theorem total_score :\n    (∀ n s t, Scores n s → Scores n t → s = t) ∧ "
            f"∀ s, Scores {self.stones} s ↔ s = {self.answer().gold}",
            f"by\n  have closed : ∀ n s, Scores n s → 6 * s = {in_lean(6 * self.total)} := by\n"
            "    intro n s h\n    induction h with\n    | single => decide\n    | split _ _ left right => grind\n"
            "  have playable : ∀ k : Nat, ∃ s, Scores (k + 1) s := by\n    intro k\n    induction k with\n"
            "    | zero => exact ⟨0, .single⟩\n    | succ k ih => exact ih.elim fun _ h => ⟨_, h.split .single⟩\n"
            "  constructor\n  · intro n s t hs ht\n    have := closed n s hs\n    have := closed n t ht\n    omega\n"
            f"  · intro s\n    have ⟨t, ht⟩ : ∃ t, Scores {self.stones} t := playable {self.stones - 1}\n"
            "    have := closed _ t ht\n    constructor\n    · intro hs\n      have := closed _ s hs\n      omega\n"
            "    · intro _\n      rwa [show s = t by omega]",
        )

    def traps(self) -> dict[str, Answer]:
        return {
            "counts one move for each stone": Exact(subs(self.total, {n: self.stones}) + self.bonus),
            "sums one term too many": Exact(subs(self.total, {n: self.stones + 1})),
            "scores only the first move": Exact(subs(self.score, {a: self.stones - 1, b: 1})),
        }

    def plain(self) -> Self:
        return replace(self, until_stuck=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, until_stuck=not self.until_stuck)

    @transforms(lambda total: 2 * total)
    def scaled(self, rng: Random) -> Self:
        return replace(self, weights=tuple(2 * each for each in self.weights), bonus=2 * self.bonus)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, bonus=rng.randint(1, 20))
