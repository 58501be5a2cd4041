"""Checking a homomorphism, and the first isomorphism theorem."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import gcd, prod
from operator import mul
from random import Random
from typing import Self

from unrote.algebra import (
    Scalar,
    group,
    plus,
    say,
    symbol,
    tex,
    times,
)
from unrote.core.answer import Answer, Exact
from unrote.core.family import Theorem, WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

_FIRST, _SECOND = ([symbol(letter) for letter in each] for each in ("xyz", "uvw"))


@dataclass(frozen=True)
class HomomorphismCheck(WorkedFamily):
    """Show that a map on residues is a well-defined homomorphism, and count its kernel."""

    orders: tuple[int, ...]
    coefficients: tuple[int, ...]
    modulus: int

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            modulus = rng.choice([each for each in range(12, 97, 2) if each % 3 == 0 or each % 4 == 0 or each % 5 == 0])
            most = (240, 36, 15)[level - 1]
            fitting = [order for order in range(4, most + 1) if gcd(order, modulus) > 2]
            orders = tuple(rng.choice(fitting) for _ in range(level))
            coefficients = tuple(modulus // (g := gcd(order, modulus)) * rng.randint(1, g - 1) for order in orders)
            drawn = cls(orders, coefficients, modulus)
            if drawn.kernel > 1 and gcd(modulus, *coefficients) > 1:
                return drawn

    def form(self, values: Sequence[Scalar]) -> str:
        return plus(*(c * group(value) for c, value in zip(self.coefficients, values, strict=False)))

    @property
    def kernel(self) -> int:
        return prod(self.orders) * gcd(self.modulus, *self.coefficients) // self.modulus

    def at(self, values: Sequence[Scalar]) -> str:
        return tex(r"\varphi(#1)", list(values[: len(self.orders)]))

    def prompt(self, lang: Lang) -> str:
        domain = r" \times ".join(tex(r"\mathbb{Z}_{#1}", order) for order in self.orders)
        return say(
            lang,
            "Write #1 for the additive group of integers modulo #2. Prove that #3 gives a well-defined homomorphism "
            "#4, and find the order of its kernel.",
            "记 #1 为模 #2 的剩余类加群。证明 #3 给出良定义的群同态 #4，并求其核的阶。",
            r"\mathbb{Z}_{n}",
            "n",
            f"{self.at(_FIRST)} = {self.form(_FIRST)}",
            rf"\varphi \colon {domain} \to \mathbb{{Z}}_{{{self.modulus}}}",
        )

    def answer(self) -> Answer:
        return Exact(self.kernel)

    def solve(self, work: Working) -> Fraction:
        n = self.modulus
        for letter, order, c in zip(_FIRST, self.orders, self.coefficients, strict=False):
            work.step(
                "Changing #1 by a multiple of #2 changes the value by a multiple of #3.",
                "#1 改变 #2 的整数倍时，函数值的改变量是 #3 的整数倍。",
                letter,
                order,
                tex(r"#1 = #2", times(c, order), c * order),
            )
        work.step(
            "Since #1, the value modulo #2 does not depend on the representatives, so #3 is well defined.",
            "由于 #1，函数值模 #2 与代表元的选取无关，故 #3 是良定义的。",
            r",\ ".join(
                tex(r"#1 \mid #2", n, change) for change in dict.fromkeys(map(mul, self.coefficients, self.orders))
            ),
            n,
            r"\varphi",
        )
        sums = [first + second for first, second in zip(_FIRST, _SECOND, strict=True)]
        work.step(
            "It is a homomorphism, because #1.",
            "又 #1，故它是群同态。",
            f"{self.at(sums)} = {self.form(sums)} = {self.at(_FIRST)} + {self.at(_SECOND)}",
        )
        generator = work.computed(gcd(n, *self.coefficients))
        work.step(
            "By Bézout's identity, the image consists of the multiples of #1.",
            "由裴蜀定理，同态像恰由 #1 的倍数组成。",
            tex(r"\gcd(#1) = #2", [*self.coefficients, n], generator),
        )
        image = work.computed(Fraction(n, generator))
        work.step(
            "Hence #1.", "因此 #1。", tex(r"|\operatorname{im} \varphi| = \frac{#1}{#2} = #3", n, generator, image)
        )
        kernel = work.computed(prod(self.orders) / image)
        if image.denominator > 1 or kernel.denominator > 1:
            raise ValueError("The order of a group is an integer.")
        work.step(
            "By the first isomorphism theorem, #1.",
            "由同态基本定理，#1。",
            tex(r"|\ker \varphi| = \frac{#1}{#2} = #3", times(*self.orders), image, kernel),
        )
        return kernel

    def formal(self) -> Theorem:
        n, size = self.modulus, len(self.orders)
        first, second = "xyz"[:size], "uvw"[:size]
        value = plus(*(f"{c} * {letter}" for c, letter in zip(self.coefficients, first, strict=True)))
        letters, others = " ".join(first), " ".join(second)
        reduced = " ".join(f"({letter} % {order})" for letter, order in zip(first, self.orders, strict=True))
        sums = " ".join(f"({one} + {other})" for one, other in zip(first, second, strict=True))
        loops = "".join(
            f"(List.range {order}).flatMap fun {letter} => " for letter, order in zip(first, self.orders, strict=True)
        )
        return Theorem(
            f"def φ ({letters} : Nat) : Nat := ({value}) % {n}\n\ntheorem homomorphism :\n"
            f"    (∀ {letters}, φ {reduced} = φ {letters}) ∧\n"
            f"    (∀ {letters} {others}, φ {sums} = (φ {letters} + φ {others}) % {n}) ∧\n"
            f"    ({loops}[φ {letters}]).count 0 = {self.kernel}",
            "by\n  refine ⟨?_, ?_, by decide +kernel⟩\n"
            "  · intros\n    unfold φ\n    omega\n"
            "  · intros\n    unfold φ\n    rw [← Nat.add_mod]\n    congr 1\n    omega",
        )

    def traps(self) -> dict[str, Answer]:
        generator = gcd(self.modulus, *self.coefficients)
        return {
            "gives the order of the image": Exact(self.modulus // generator),
            "gives the generator of the image": Exact(generator),
            "takes the map to be onto": Exact(Fraction(prod(self.orders), self.modulus)),
        }

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, coefficients=(self.coefficients[0] + self.modulus, *self.coefficients[1:]))

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, orders=(self.orders[0] * rng.randint(2, 3), *self.orders[1:]))
