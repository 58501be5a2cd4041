"""Cycle types, centralisers and conjugacy classes in the symmetric group."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from math import factorial, lcm, prod
from random import Random
from typing import Self

from unrote.algebra import say, tex
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.abstract_algebra.permutations import Permutation


def centraliser_order(lengths: list[int]) -> int:
    return prod(length**count * factorial(count) for length, count in Counter(lengths).items())


@dataclass(frozen=True)
class ConjugacyClass(WorkedFamily):
    """The number of conjugates of a permutation, a product or a power, from its cycle type."""

    factors: tuple[Permutation, ...]
    exponent: int = 1
    commuting: bool = False
    """Whether the centraliser is asked for instead."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            n, exponent = rng.randint(6 + (level > 1), 11), rng.randint(14, 99) if level == 3 else 1
            product, tau = Permutation.drawn(rng, n), Permutation.drawn(rng, n)
            factors = (product,) if level == 1 else (product * tau**-1, tau)
            before, after = product.lengths, (product**exponent).lengths
            if after[1:] and after.count(1) <= 4 and (before != after) == (level == 3) and product != tau:
                return cls(factors, exponent)

    @property
    def n(self) -> int:
        return len(self.factors[0].images)

    @cached_property
    def product(self) -> Permutation:
        return reduce(Permutation.__mul__, self.factors)

    @property
    def name(self) -> str:
        product = r"\sigma\tau" if self.factors[1:] else r"\sigma"
        return product if self.exponent == 1 else tex("#1^{#2}", product, self.exponent)

    def prompt(self, lang: Lang) -> str:
        group = tex("S_{#1}", self.n)
        if self.factors[1:]:
            en = "In the symmetric group #1, let #2 and #3. Products are composed from right to left. "
            zh = "在对称群 #1 中，设 #2，#3，置换的乘积按从右到左的次序复合。"
            given = [tex(r"\sigma = #1", self.factors[0]), tex(r"\tau = #1", self.factors[1])]
        else:
            en, zh = "In the symmetric group #1, let #2. ", "在对称群 #1 中，设 #2。"
            given = [tex(r"\sigma = #1", self.product.table)]
        if self.commuting:
            asked = "How many elements of #1 commute with #2?", "求 #1 中与 #2 可交换的元素的个数。"
        else:
            asked = "Find the size of the conjugacy class of #2 in #1.", "求 #2 在 #1 中的共轭类所含元素的个数。"
        return say(lang, en, zh, group, *given) + say(lang, *asked, group, self.name)

    def counted(self, centraliser: int) -> Exact:
        return Exact(centraliser if self.commuting else factorial(self.n) // centraliser)

    def answer(self) -> Answer:
        return self.counted(centraliser_order((self.product**self.exponent).lengths))

    def solve(self, work: Working) -> int:
        element, product = self.product**self.exponent, r"\sigma\tau" if self.factors[1:] else r"\sigma"
        if self.factors[1:]:
            table = f"{product} = {self.product.table}"
            work.step("Applying #1 and then #2 gives #3.", "先作用 #1，再作用 #2，得 #3。", r"\tau", r"\sigma", table)
        work.step(
            "As a product of disjoint cycles, #1.", "分解为不相交轮换之积，得 #1。", f"{product} = {self.product}"
        )
        if self.exponent > 1:
            work.step(
                "Disjoint cycles commute, so raise each in turn, reducing the exponent modulo its length: #1.",
                "不相交的轮换可交换，故可分别乘方，并将指数对各轮换的长度取余，得 #1。",
                f"{self.name} = {element}",
            )
        counts = Counter(element.lengths)
        work.step(
            "Let #1 be the number of cycles of length #2 in #3, counting fixed points. The non-zero ones are #4.",
            "记 #3 中长为 #2 的轮换（包括不动点）的个数为 #1，其中非零的有 #4。",
            "m_{k}",
            "k",
            self.name,
            ",\\ ".join(tex("m_{#1} = #2", *each) for each in counts.items()),
        )
        right = centraliser_order(element.lengths)
        order = work.computed(right, mistake=prod(element.lengths))
        shown = [str(k) if m == 1 else f"{m}!" if k == 1 else rf"{k}^{{{m}}} \cdot {m}!" for k, m in counts.items()]
        work.step(
            "An element of the centraliser #1 may rotate each cycle and permute those of equal length, so #2.",
            "中心化子 #1 的元素可以旋转每个轮换，并置换等长的轮换，故 #2。",
            "C",
            tex(r"|C| = \prod_{k=1}^{#1} k^{m_{k}} m_{k}! = #2 = #3", self.n, r" \cdot ".join(shown), order),
        )
        if self.commuting:
            return order
        if factorial(self.n) % order:
            raise ArithmeticError("the order of a subgroup divides that of the group")
        size = work.computed(factorial(self.n) // order)
        work.step(
            "By the orbit–stabiliser theorem, the size of the class is #1.",
            "由轨道–稳定子定理，该共轭类的元素个数为 #1。",
            tex(r"\frac{#1!}{|C|} = \frac{#2}{#3} = #4", self.n, factorial(self.n), order, size),
        )
        return size

    def traps(self) -> dict[str, Answer]:
        lengths = (self.product**self.exponent).lengths
        order = centraliser_order(lengths)
        return {
            "forgets that cycles of equal length can be permuted": self.counted(prod(lengths)),
            "ignores the fixed points": self.counted(centraliser_order([k for k in lengths if k > 1])),
            "assumes that a power keeps the cycle type": self.counted(centraliser_order(self.product.lengths)),
            "takes the centraliser to be the powers of the element": self.counted(lcm(*lengths)),
            "confuses the class with the centraliser": self.counted(factorial(self.n) // order),
            "leaves the cycles unrotated": self.counted(order // prod(lengths)),
        }

    @preserves
    def renamed(self, rng: Random) -> Self:
        labels = Permutation.drawn(rng, self.n)
        return replace(self, factors=tuple(labels * each * labels**-1 for each in self.factors))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, commuting=not self.commuting)
