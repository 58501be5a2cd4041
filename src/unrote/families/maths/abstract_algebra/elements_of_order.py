"""Counting the elements of a given order in a finite abelian group."""

from dataclasses import dataclass, replace
from math import gcd, lcm, prod
from random import Random
from typing import Self

from unrote.algebra import say, tex, times
from unrote.algebra.integers import factored, factorise, primes, totient
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

_PRIME_POWERS = (4, 8, 9, 16, 25, 27, 32, 49, 81)
_ORDERS = (_PRIME_POWERS, (6, 10, 12, 14, 15, 18, 20, 21, 24, 28, 35, 36, 40, 45, 50, 63, 75))
_MODULI = (9, 25, 27, 49, 81, 121, *primes(5, 127))


def direct_product(sizes: tuple[int, ...]) -> str:
    return r" \times ".join(rf"\mathbb{{Z}}_{{{size}}}" for size in sizes)


@dataclass(frozen=True)
class ElementsOfOrder(WorkedFamily):
    """How many elements of a product of cyclic groups, or of a group of units, have a given order."""

    sizes: tuple[int, ...]
    order: int
    modulus: int | None = None
    """Given if the group is presented as the units modulo this odd number."""
    subgroups: bool = False
    """Whether cyclic subgroups are counted instead."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while level == 3:
            moduli = sorted(rng.sample(_MODULI, 3), key=lambda each: min(factorise(each)))
            if lcm(*moduli) == prod(moduli) < 200_000:
                sizes = tuple(map(totient, moduli))
                if orders := [order for order in _ORDERS[1] if lcm(*sizes) % order == 0]:
                    return cls(sizes, rng.choice(orders), prod(moduli))
        order = rng.choice(_ORDERS[level - 1])
        divisors = [k for k in range(2, order + 1) if order % k == 0]
        while True:
            parts = [rng.choice(divisors) for _ in range(rng.randint(level + 1, 4))]
            if lcm(*parts) == order and gcd(*parts) > 1:
                return cls(tuple(sorted(k * rng.randint(1, max(3, 100 // k)) for k in parts)), order)

    def killed_by(self, k: int) -> int:
        return prod(gcd(k, size) for size in self.sizes)

    def prompt(self, lang: Lang) -> str:
        if self.modulus:
            en, zh = "Let #1 be the multiplicative group of units modulo #2. ", "设 #1 为模 #2 的既约剩余类乘法群。"
            opening = say(lang, en, zh, "G", f"{self.modulus} = {factored(self.modulus)}")
        else:
            en, zh = "Let #1, where #2 is the cyclic group of order #3. ", "设 #1，其中 #2 表示 #3 阶循环群。"
            opening = say(lang, en, zh, f"G = {direct_product(self.sizes)}", r"\mathbb{Z}_{n}", "n")
        if self.subgroups:
            en, zh = "How many cyclic subgroups of #1 have order #2?", "求 #1 的 #2 阶循环子群的个数。"
        else:
            en, zh = "How many elements of #1 have order #2?", "求 #1 中 #2 阶元素的个数。"
        return opening + say(lang, en, zh, "G", self.order)

    def counted(self, elements: int) -> Exact:
        return Exact(elements // totient(self.order) if self.subgroups else elements)

    def answer(self) -> Answer:
        powers = factorise(self.order).items()
        return self.counted(prod(self.killed_by(p**a) - self.killed_by(p ** (a - 1)) for p, a in powers))

    def solve(self, work: Working) -> int:
        if self.modulus:
            work.step(
                "The units modulo a power #1 of an odd prime form a cyclic group of order #2. "
                "So by the Chinese remainder theorem, #3.",
                "模奇素数幂 #1 的既约剩余类群是 #2 阶循环群，故由中国剩余定理，#3。",
                *("p^{a}", "p^{a-1}(p - 1)"),
                rf"G \cong {direct_product(self.sizes)}",
            )
        work.step(
            "Let #1 count the elements whose order divides #2. A cyclic group of order #3 has #4 of them, "
            "and the counts multiply over direct factors.",
            "记 #1 为阶整除 #2 的元素的个数。#3 阶循环群中这样的元素有 #4 个，而直积中的个数等于各因子中个数之积。",
            *("N(k)", "k", "n", r"\gcd(k, n)"),
        )
        counts = []
        for p, a in factorise(self.order).items():
            upper, lower = work.computed(self.killed_by(p**a)), self.killed_by(p ** (a - 1))
            gcds = {k: times(*(gcd(k, size) for size in self.sizes)) for k in (p**a, p ** (a - 1))}
            counts.append(work.computed(upper - lower, mistake=upper))
            work.step(
                "Since #1 and #2, the number of elements of order #3 is #4.",
                "由 #1，#2，知 #3 阶元素的个数为 #4。",
                tex("N(#1) = #2 = #3", p**a, gcds[p**a], upper),
                tex("N(#1) = #2 = #3", p ** (a - 1), gcds[p ** (a - 1)], lower) if a > 1 else "N(1) = 1",
                p**a,
                tex("#1 - #2 = #3", upper, lower, counts[-1]),
            )
        total = prod(counts)
        if counts[1:]:
            total = work.computed(total, mistake=sum(counts))
            work.step(
                "A finite abelian group is the direct product of its Sylow subgroups, so an element of order #1 "
                "amounts to one element of each of these two orders. This gives #2 elements.",
                "有限交换群是其西罗子群的直积，故 #1 阶元素与上述两种阶的元素组成的元素对一一对应，共有 #2 个。",
                self.order,
                f"{times(*counts)} = {total}",
            )
        if not self.subgroups:
            return total
        if total % (generators := totient(self.order)):
            raise ArithmeticError("the subgroups share out the elements equally")
        work.step(
            "Each cyclic subgroup of this order has #1 generators, so the number of subgroups is #2.",
            "每个这样的循环子群恰有 #1 个生成元，故所求子群的个数为 #2。",
            tex(r"\varphi(#1) = #2", self.order, generators),
            tex(r"\frac{#1}{#2} = #3", total, generators, total // generators),
        )
        return total // generators

    def traps(self) -> dict[str, Answer]:
        return {
            "counts every element whose order divides the given one": self.counted(self.killed_by(self.order)),
            "leaves out only the identity": self.counted(self.killed_by(self.order) - 1),
            "treats the group as cyclic": self.counted(totient(self.order)),
            "wants the largest order in every factor": self.counted(
                prod(totient(gcd(self.order, size)) for size in self.sizes)
            ),
        }

    @preserves
    def restated(self, rng: Random) -> Self:
        """An isomorphic group: two cyclic factors may be exchanged for those of their gcd and lcm."""
        first, second, *rest = rng.sample(self.sizes, len(self.sizes))
        sizes = (size for size in (gcd(first, second), lcm(first, second), *rest) if size > 1)
        return replace(self, sizes=tuple(sorted(sizes)), modulus=None)

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, subgroups=not self.subgroups)
