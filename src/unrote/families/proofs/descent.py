"""Proof by infinite descent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import gcd
from random import Random
from typing import NamedTuple, Self

from unrote.algebra import (
    Expr,
    Scalar,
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

_OPENINGS = (
    (
        "This equation gives #2. As #1 is prime and does not divide the coefficient,",
        "由此方程得 #2，而 #1 是素数且不整除左边的系数，故",
    ),
    ("In the same way #2, so", "同理，由 #2 得"),
    ("Finally #2, so", "最后，由 #2 得"),
)
"""For the stages that deal with a single unknown, in turn."""

_PROOF = """by
  have residue (t : Int) : {powers} := by
    have : {residues} := by omega
    rcases this with {cases} <;> simp [Int.pow_succ, Int.mul_emod, h]
  have descent : ∀ (n : Nat) ({names} : Int), {size} ≤ n → {form} = 0 → {zero} := by
    intro n
    induction n with
    | zero => intro {names} size _; simpa [and_assoc] using size
    | succ n ih =>
      intro {names} size h
{stages}      have less : {smaller_size} ≤ n := by
        clear h ih residue
        simp only [Int.natAbs_mul, Int.reduceAbs] at size
        generalize {sizes} at size ⊢
        omega
      simp [ih {smaller} less (by clear ih residue size less; grind)]
  constructor
  · intro h
    have := descent _ {shifts} (Nat.le_refl _) (by clear descent residue; grind)
    clear h descent residue
    omega
  · rintro ⟨{each_rfl}⟩
    decide"""
_STAGE = """\
      obtain {pattern} : {divides} := by
        have : {reduced} = {prime} * ({rest}) := by clear ih residue size; grind
        {residues}
        clear h ih residue size
        omega
"""


class Stage(NamedTuple):
    places: list[int]
    """Of the unknowns that the prime is shown to divide."""
    reduced: Expr
    """Their terms, which are all that is left modulo the prime."""
    before: Expr
    after: Expr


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
        centre = tuple(nonzero(rng, (12, 3, 9)[level - 1]) for _ in coefficients)
        return cls(p, 3 if level == 2 else 2, coefficients, centre)

    def form(self, values: Sequence[Scalar]) -> Expr:
        return Expr.total(
            c * Expr.of(value) ** self.degree for c, value in zip(self.coefficients, values, strict=False)
        )

    @cached_property
    def left(self) -> Expr:
        return self.form([letter - shift for letter, shift in zip(_GIVEN, self.centre, strict=False)])

    def stages(self) -> Iterator[Stage]:
        p, values = self.prime, _SHIFTED
        groups = [[0, 1], [2]] if self.coefficients[1] % p else [[place] for place in range(len(self.centre))]
        for divided, places in enumerate(groups):
            reduced = self.form([value if place in places else 0 for place, value in enumerate(values)]) / p**divided
            before = self.form(values) / p**divided
            values = [p * _SMALLER[place] if place in places else value for place, value in enumerate(values)]
            yield Stage(places, reduced, before, self.form(values) / p ** (divided + 1))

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
        p, size, centre = self.prime, len(self.centre), tuple(map(work.computed, self.centre))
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
        openings = iter(_OPENINGS)
        for places, reduced, _, after in self.stages():
            congruence = tex(r"#1 \equiv 0 \pmod{#2}", reduced, p)
            multiples = r",\ ".join(f"{values[place]} = {p * smaller[place]}" for place in places)
            if places[1:]:
                self.compare_residues(work)
                en, zh = "The equation gives #2, so", "由方程得 #2，故"
            else:
                en, zh = next(openings)
            work.step(
                f"{en} #3 with #4. Substituting and dividing by #1 gives #5.",
                f"{zh} #3，其中 #4。代入并除以 #1，得 #5。",
                p,
                congruence,
                multiples,
                tex(r"#1 \in \mathbb{Z}", [smaller[place] for place in places]),
                tex("#1 = 0", after),
            )
        work.step(
            "So #1 is a non-zero solution too, and the sum of its absolute values is #2 of that for the chosen "
            "solution, contrary to minimality. Only the zero solution remains, and it gives #3.",
            "于是 #1 也是非零解，而其绝对值之和是原来的 #2，与最小性矛盾。故只有零解，即 #3。",
            tuple(smaller),
            Fraction(1, p),
            tex("#1 = #2", tuple(_GIVEN[:size]), centre),
        )
        return centre

    def compare_residues(self, work: Working) -> None:
        p, (a, b, _), (x, y, _) = self.prime, self.coefficients, _SHIFTED
        work.step(
            "Run through the residues modulo #1. Unless #1 divides #2, the residue of #3 lies in #4; unless it "
            "divides #5, that of #6 lies in #7. These sets are disjoint and omit zero, so #3 and #6 are congruent "
            "only if #1 divides both #2 and #5.",
            "逐一考察模 #1 的余数：若 #1 不整除 #2，则 #3 的余数属于 #4；若 #1 不整除 #5，则 #6 的余数属于 #7。"
            "这两个集合不相交且都不含零，故仅当 #2，#5 都是 #1 的倍数时，#3 与 #6 才同余。",
            p,
            x,
            a * x**2,
            {a * root**2 % p for root in range(1, p)},
            y,
            -b * y**2,
            {-b * root**2 % p for root in range(1, p)},
        )

    def formal(self) -> Theorem:
        p, size = self.prime, len(self.centre)
        given, values = list(zip("xyz", self.centre, strict=False)), "XYZ"[:size]
        powers = (f"t ^ {self.degree} % {p} = {each}" for each in sorted({r**self.degree % p for r in range(1, p)}))
        stages = (
            _STAGE.format(
                pattern=("⟨{}⟩" if places[1:] else "{}").format(", ".join(f"⟨{_SMALLER[i]}, rfl⟩" for i in places)),
                divides=" ∧ ".join(f"{p} ∣ {values[i]}" for i in places),
                reduced=in_lean(reduced),
                prime=p,
                rest=in_lean((reduced - before) / p),
                residues="; ".join(f"have := residue {values[i]}" for i in places),
            )
            for places, reduced, before, _ in self.stages()
        )
        return Theorem(
            f"theorem only_solution ({' '.join('xyz'[:size])} : Int) :\n"
            f"    {in_lean(self.left)} = 0 ↔ {' ∧ '.join(f'{letter} = {shift}' for letter, shift in given)}",
            _PROOF.format(
                powers=" ∨ ".join([f"(t % {p} = 0 ∧ t ^ {self.degree} % {p} = 0)", *powers]),
                residues=" ∨ ".join(f"t % {p} = {r}" for r in range(p)),
                cases=" | ".join("h" * p),
                names=" ".join(values),
                size=plus(*(f"{each}.natAbs" for each in values)),
                form=in_lean(self.form(_SHIFTED)),
                zero=" ∧ ".join(f"{each} = 0" for each in values),
                stages="".join(stages),
                smaller=" ".join("uvw"[:size]),
                smaller_size=plus(*(f"{each}.natAbs" for each in "uvw"[:size])),
                sizes=", ".join(f"{each}.natAbs = {each}'" for each in "uvw"[:size]),
                shifts=" ".join(f"({plus(letter, -shift)})" for letter, shift in given),
                each_rfl=", ".join(["rfl"] * size),
            ),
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
