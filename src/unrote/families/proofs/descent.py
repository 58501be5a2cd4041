"""Proof by infinite descent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import gcd
from random import Random
from typing import Self

from unrote.algebra import (
    Expr,
    Scalar,
    expand,
    group,
    plus,
    say,
    symbol,
    tex,
)
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import Theorem, WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.proofs.lean import in_lean

_GIVEN, _SHIFTED, _SMALLER = ([symbol(letter) for letter in each] for each in ("xyz", "XYZ", "uvw"))


@dataclass(frozen=True)
class Descent(WorkedFamily):
    """An equation has one integer solution, since any other would lead to ever smaller ones."""

    prime: int
    degree: int
    coefficients: tuple[int, ...]
    centre: tuple[int, ...]

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        p = rng.choice(((2, 3, 5, 7), (2, 3), (3, 5, 7))[level - 1])
        a, b, c = (rng.choice([unit for unit in range(1, 6) if unit % p]) for _ in range(3))
        coefficients = ((a, -p * b), (a, p * b * nonzero(rng, 1), -p * p * c), (a, b, -p * c))[level - 1]
        if gcd(*coefficients) > 1 or (level == 3 and pow(-a * b, p // 2, p) == 1):
            return cls.sample(rng, level)
        centre = tuple(nonzero(rng, (12, 3, 6)[level - 1]) for _ in coefficients)
        return cls(p, 3 if level == 2 else 2, coefficients, centre)

    def form(self, values: Sequence[Scalar]) -> Expr:
        return Expr.total(
            c * Expr.of(value) ** self.degree for c, value in zip(self.coefficients, values, strict=False)
        )

    @cached_property
    def left(self) -> Expr:
        return self.form([letter - shift for letter, shift in zip(_GIVEN, self.centre, strict=False)])

    @property
    def stages(self) -> list[list[int]]:
        """The places of the unknowns that the prime is shown to divide, in turn."""
        together = self.coefficients[1] % self.prime
        return [[0, 1], [2]] if together else [[place] for place in range(len(self.centre))]

    def prompt(self, lang: Lang) -> str:
        return say(
            lang,
            "Prove by infinite descent that the equation #1 has exactly one solution #2 in integers, and find it.",
            "用无穷递降法证明方程 #1 恰有一组整数解 #2，并求出这组解。",
            tex("#1 = 0", self.left),
            tuple(_GIVEN[: len(self.centre)]),
        )

    def answer(self) -> Answer:
        return Exact(self.centre)

    def solve(self, work: Working) -> tuple[int, ...]:
        p, size, centre = self.prime, len(self.centre), work.computed(self.centre)
        shifts = [letter - shift for letter, shift in zip(_GIVEN, centre, strict=False)]
        en, zh = ("squares", "配方") if self.degree == 2 else ("cubes", "配立方")
        work.step(
            f"Completing the {en} gives #1.",
            f"{zh}得 #1。",
            tex(
                "#1 = #2",
                self.left,
                plus(*(c * group(each) ** self.degree for c, each in zip(self.coefficients, shifts, strict=True))),
            ),
        )
        values, smaller = _SHIFTED[:size], _SMALLER[:size]
        work.step(
            "With #1 the equation becomes #2, which has the zero solution. Suppose that it has another integer "
            "solution, and choose one for which the positive integer #3 is least.",
            "令 #1，方程化为 #2，它有零解。假设它还有非零整数解，取其中使正整数 #3 最小的一组。",
            r",\ ".join(f"{new} = {old}" for new, old in zip(values, shifts, strict=True)),
            tex("#1 = 0", self.form(values)),
            plus(*(f"|{each}|" for each in values)),
        )
        for divided, stage in enumerate(self.stages):
            reduced = Expr.total(self.coefficients[i] // p**divided * values[i] ** self.degree for i in stage)
            congruence = tex(r"#1 \equiv 0 \pmod{#2}", reduced, p)
            if stage[1:]:
                work.step(
                    "Modulo #1 the non-zero squares are #2. So if #3 and #4 are not multiples of #1, then #5 has its "
                    "residue in #6 and #7 has its residue in #8. These sets are disjoint.",
                    "模 #1 的非零平方剩余为 #2。故当 #3，#4 不是 #1 的倍数时，#5 的余数属于 #6，#7 的余数属于 #8，二者不相交。",
                    p,
                    squares := {root * root % p for root in range(1, p)},
                    *values[:2],
                    self.coefficients[0] * values[0] ** 2,
                    {self.coefficients[0] * square % p for square in squares},
                    -self.coefficients[1] * values[1] ** 2,
                    {-self.coefficients[1] * square % p for square in squares},
                )
            values = [p * smaller[i] if i in stage else value for i, value in enumerate(values)]
            whole = self.form(values) / p ** (divided + 1)
            work.step(
                "The equation gives #1. As #2 is prime, this forces #3 with #4 in #5. Substituting and dividing by #2 gives #6.",
                "由方程得 #1。因 #2 是素数，必有 #3，其中 #4 属于 #5。代入并除以 #2，得 #6。",
                congruence,
                p,
                r",\ ".join(f"{_SHIFTED[i]} = {values[i]}" for i in stage),
                [smaller[i] for i in stage],
                r"\mathbb{Z}",
                tex("#1 = 0", whole),
            )
        work.step(
            "So #1 is a non-zero solution too, and its sum of absolute values is #2 times the least one, which is "
            "impossible. Only the zero solution remains, and it gives #3.",
            "于是 #1 也是非零解，而其绝对值之和是原来的 #2，与最小性矛盾。故只有零解，即 #3。",
            tuple(smaller),
            Fraction(1, p),
            tex("#1 = #2", tuple(_GIVEN[:size]), centre),
        )
        return centre

    def formal(self) -> Theorem:
        p, size = self.prime, len(self.centre)
        given, values, smaller = (each[:size] for each in (_GIVEN, _SHIFTED, _SMALLER))
        names, new = " ".join(map(str, values)), " ".join(map(str, smaller))
        lines = [
            f"have descent : ∀ (n : Nat) ({names} : Int), {plus(*(f'{each}.natAbs' for each in values))} ≤ n →",
            f"    {in_lean(self.form(values))} = 0 → {' ∧ '.join(f'{each} = 0' for each in values)} := by",
            "  intro n\n    induction n with\n    | zero => intros; omega",
            f"  | succ n ih =>\n      intro {names} size h",
        ]
        for divided, stage in enumerate(self.stages):
            reduced = Expr.total(self.coefficients[i] // p**divided * values[i] ** self.degree for i in stage)
            values = [p * smaller[i] if i in stage else value for i, value in enumerate(values)]
            rest = (
                expand(self.form([_SHIFTED[i] if i in stage else value for i, value in enumerate(values)])) / p**divided
                - reduced
            )
            lines.append(f"    have multiple : {in_lean(reduced)} = {p} * ({in_lean(-rest / p)}) := by grind")
            lines.append(f"    have divides : {' ∧ '.join(f'{p} ∣ {_SHIFTED[i]}' for i in stage)} := by")
            for i in stage:
                letter = _SHIFTED[i]
                lines.append(f"      have r{letter} := residue {letter}")
            lines.append(
                "      "
                + " <;> ".join([*(f"rcases r{_SHIFTED[i]} with {' | '.join('_' * p)}" for i in stage), "omega"])
            )
            pattern = ", ".join(f"⟨{smaller[i]}, rfl⟩" for i in stage)
            lines.append(f"    obtain {f'⟨{pattern}⟩' if stage[1:] else pattern} := divides\n      clear multiple")
        cases = " ∨ ".join(f"(t % {p} = {r} ∧ t ^ {self.degree} % {p} = {r**self.degree % p})" for r in range(p))
        residues = " ∨ ".join(f"t % {p} = {r}" for r in range(p))
        shifts = " ".join(f"({letter - shift})" for letter, shift in zip(given, self.centre, strict=True))
        solution = " ∧ ".join(f"{letter} = {shift}" for letter, shift in zip(given, self.centre, strict=True))
        lines = [
            f"have residue (t : Int) : {cases} := by",
            f"  have : {residues} := by omega",
            f"  rcases this with {' | '.join('h' * p)} <;> simp [Int.pow_succ, Int.mul_emod, h]",
            *lines,
            f"    have := ih {new} (by clear h ih residue; omega) (by clear ih residue size; grind)",
            "    clear h ih residue size\n      omega",
            "constructor",
            f"· intro h\n    have := descent _ {shifts} (Nat.le_refl _) (by clear descent residue; grind)",
            "  clear h descent residue\n    omega",
            f"· rintro ⟨{', '.join(['rfl'] * size)}⟩\n    decide",
        ]
        return Theorem(
            f"theorem only_solution ({' '.join(map(str, given))} : Int) :\n    {in_lean(self.left)} = 0 ↔ {solution}",
            "\n  ".join(["by", *lines]),
        )

    def traps(self) -> dict[str, Answer]:
        return {
            "reverses the signs of the shifts": Exact(tuple(-each for each in self.centre)),
            "does not shift back": Exact((0,) * len(self.centre)),
            "does not divide by the degree in completing the power": Exact(
                tuple(self.degree * each for each in self.centre)
            ),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        """The last coefficient matters only through the power of the prime in it."""
        unit = rng.choice([each for each in (2, 3, 4) if each % self.prime])
        return replace(self, coefficients=(*self.coefficients[:-1], unit * self.coefficients[-1]))

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, centre=(nonzero(rng, 4), *self.centre[1:]))
