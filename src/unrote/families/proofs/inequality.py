"""Proof of an inequality by a sum of squares."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import gcd
from random import Random
from typing import Self

from unrote.algebra import Expr, group, plus, say, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import Theorem, WorkedFamily, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.proofs.lean import in_lean

_LETTERS = [symbol(letter) for letter in "xyz"]


@dataclass(frozen=True)
class Inequality(WorkedFamily):
    """The best constant in an inequality of Cauchy and Schwarz, proved by a sum of squares."""

    weights: tuple[int, ...]
    ratios: tuple[int, ...]
    """The values of the squared quantities at which equality holds."""
    shear: tuple[int, int] = (0, 0)
    """Those quantities are x + ay, y + bz and z."""
    as_quotient: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        size, most = min(level + 1, 3), (9, 6, 4)[level - 1]
        weights = tuple(rng.randint(1, most) for _ in range(size))
        ratios = tuple(nonzero(rng, (6, 4, 3)[level - 1]) for _ in range(size))
        if gcd(*weights) > 1 or len(set(weights)) == 1:
            return cls.sample(rng, level)
        drawn = cls(weights, ratios, (nonzero(rng, 2), nonzero(rng, 2)) if level == 3 else (0, 0))
        return drawn if len(drawn.linear.terms) == size else cls.sample(rng, level)

    @cached_property
    def parts(self) -> list[Expr]:
        x, y, z = _LETTERS
        return [x + self.shear[0] * y, y + self.shear[1] * z, z][: len(self.weights)]

    @cached_property
    def linear(self) -> Expr:
        return Expr.total(w * r * part for w, r, part in zip(self.weights, self.ratios, self.parts, strict=True))

    @cached_property
    def quadratic(self) -> Expr:
        return Expr.total(w * part**2 for w, part in zip(self.weights, self.parts, strict=True))

    @property
    def constant(self) -> int:
        return sum(w * r * r for w, r in zip(self.weights, self.ratios, strict=True))

    @property
    def squares(self) -> list[tuple[int, Expr]]:
        """Lagrange's identity: each coefficient, with what is squared."""
        pairs = combinations(zip(self.weights, self.ratios, self.parts, strict=True), 2)
        return [(v * w * gcd(r, s) ** 2, (s * p - r * q) / (gcd(r, s) * s // abs(s))) for (v, r, p), (w, s, q) in pairs]

    @property
    def extremal(self) -> tuple[int, ...]:
        x, y, z = (*self.ratios, 0)[:3]
        y -= self.shear[1] * z
        return (x - self.shear[0] * y, y, z)[: len(self.weights)]

    def prompt(self, lang: Lang) -> str:
        en, zh = (", not all zero", "不全为零的") if self.as_quotient else ("", "")
        return say(
            lang,
            f"Find the least constant #1 such that #2 for all real #3{en}, and prove your answer.",
            f"求最小的常数 #1，使得 #2 对一切{zh}实数 #3 成立，并证明你的结论。",
            "C",
            tex(
                r"\frac{(#1)^{2}}{#2} \le C" if self.as_quotient else r"(#1)^{2} \le C(#2)", self.linear, self.quadratic
            ),
            _LETTERS[: len(self.weights)],
        )

    def answer(self) -> Answer:
        return Exact(self.constant)

    def solve(self, work: Working) -> Fraction:
        work.step("Put #1 and #2.", "记 #1，#2。", tex("L = #1", self.linear), tex("Q = #1", self.quadratic))
        coefficients = [w * r for w, r in zip(self.weights, self.ratios, strict=True)]
        if any(self.shear):
            coefficients = work.computed(coefficients)
            work.step(
                "Completing the squares gives #1, which is positive except at the origin. In these terms, #2.",
                "配方得 #1，它在原点以外恒为正。相应地，#2。",
                tex("Q = #1", plus(*(w * group(part) ** 2 for w, part in zip(self.weights, self.parts, strict=True)))),
                tex("L = #1", plus(*(c * group(part) for c, part in zip(coefficients, self.parts, strict=True)))),
            )
        if self.as_quotient:
            work.step(
                "As #1 is positive when the variables are not all zero, we may multiply the inequality through by it.",
                "各变量不全为零时 #1 为正，故可将不等式两边同乘 #1。",
                "Q",
            )
        pairs = list(zip(coefficients, self.weights, strict=True))
        constant = work.computed(sum((Fraction(c * c, w) for c, w in pairs), Fraction(0)))
        terms = (tex(r"\frac{#1^{2}}{#2}" if w > 1 else "#1^{2}", c, w) for c, w in pairs)
        work.step(
            "The Cauchy–Schwarz inequality suggests the constant #1.",
            "由柯西–施瓦茨不等式，应取常数 #1。",
            tex("#1 = #2", plus(*terms), constant),
        )
        difference = constant * symbol("Q") - symbol("L") ** 2
        work.step(
            "Indeed, expanding gives #1.",
            "事实上，展开得 #1。",
            tex("#1 = #2", difference, constant * self.quadratic - self.linear**2),
        )
        work.step(
            "Regrouping gives #1, so the inequality holds with #2.",
            "配方得 #1，故 #2 时不等式成立。",
            tex(r"#1 = #2 \ge 0", difference, plus(*(c * group(base) ** 2 for c, base in self.squares))),
            tex("C = #1", constant),
        )
        work.step(
            "At #1 this difference vanishes, and both #2 and #3 take the value #4. So any constant that works "
            "satisfies #5, and #4 is the least.",
            "在 #1 处该差为零，且 #2 与 #3 的值都是 #4。故符合要求的常数必满足 #5，最小值为 #4。",
            tex("#1 = #2", tuple(_LETTERS[: len(pairs)]), self.extremal),
            "L",
            "Q",
            constant,
            tex(r"#1^{2} \le #2", constant, constant * symbol("C")),
        )
        return constant

    def formal(self) -> Theorem:
        letters = " ".join(map(str, _LETTERS[: len(self.weights)]))
        linear, quadratic, best = in_lean(self.linear), in_lean(self.quadratic), self.constant
        squares = [f"({in_lean(base)})" for _, base in self.squares]
        total = plus(*(f"{c} * {square} ^ 2" for (c, _), square in zip(self.squares, squares, strict=True)))
        return Theorem(
            "open Lean.Grind in\n/-- Over any ordered commutative ring, such as the real numbers. -/\n"
            "theorem best_constant {R : Type} [CommRing R] [LE R] [LT R] [Std.LawfulOrderLT R]\n"
            "    [Std.IsLinearOrder R] [OrderedRing R] :\n"
            f"    (∀ {letters} : R, ({linear}) ^ 2 ≤ {best} * ({quadratic})) ∧\n"
            f"    ∀ C : R, (∀ {letters} : R, ({linear}) ^ 2 ≤ C * ({quadratic})) → {best} ≤ C",
            f"by\n  constructor\n  · intro {letters}\n"
            + "".join(f"    have : 0 ≤ {square} ^ 2 := OrderedRing.sq_nonneg\n" for square in squares)
            + f"    have : {best} * ({quadratic}) = ({linear}) ^ 2 + ({total}) := by grind\n    grind\n"
            f"  · intro C h\n    have := h {' '.join(f'({each})' for each in self.extremal)}\n    clear h\n    grind",
        )

    def traps(self) -> dict[str, Answer]:
        coefficients = [self.linear.coefficient(letter) for letter in _LETTERS[: len(self.weights)]]
        diagonal = [self.quadratic.coefficient(letter, 2) for letter in _LETTERS[: len(self.weights)]]
        return {
            "ignores the weights": Exact(Expr.total(c * c for c in coefficients)),
            "ignores the cross terms": Exact(
                Expr.total(c * c / w for c, w in zip(coefficients, diagonal, strict=True))
            ),
            "multiplies by the weights": Exact(
                Expr.total(c * c * w for c, w in zip(coefficients, diagonal, strict=True))
            ),
            "takes the variables equal": Exact(
                Expr.total(coefficients) ** 2 / subs(self.quadratic, dict.fromkeys(_LETTERS, 1))
            ),
        }

    def plain(self) -> Self:
        return replace(self, as_quotient=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_quotient=not self.as_quotient)

    @transforms(lambda constant: 4 * constant)
    def scaled(self, rng: Random) -> Self:
        return replace(self, ratios=tuple(2 * each for each in self.ratios))
