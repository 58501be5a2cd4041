"""The subgroup test."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import gcd
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, say, symbol, tex, times
from unrote.algebra.integers import primes
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.typeset import bracketed
from unrote.core.working import Working

a, b, c, d = map(symbol, "abcd")


def _exponents(prime: int) -> list[int]:
    """Those for which the roots of unity in the field are a proper subgroup, and not the trivial one."""
    return [k for k in range(2, 61) if 1 < gcd(k, prime - 1) < prime - 1]


@dataclass(frozen=True)
class SubgroupCheck(WorkedFamily):
    """Show that a set of residues or matrices is a subgroup, and find its index."""

    prime: int
    exponent: int
    slope: int
    free: int
    """How many entries of a matrix vary freely: 1 or 2. With 0, the elements are residues."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        p = rng.choice(primes(13, 300) if level == 1 else primes(7, 61 if level == 2 else 43))
        return cls(p, rng.choice(_exponents(p)), rng.randint(2, p - 1) * (level > 1), level - 1)

    def matrix(self, top: Scalar, bottom: Scalar) -> str:
        corner = self.slope * (Expr.of(top) - bottom)
        return tex(r"\begin{pmatrix} #1 & #2 \\ 0 & #3 \end{pmatrix}", top, corner, bottom)

    @property
    def order(self) -> int:
        p = self.prime
        return (p - 1, p * (p - 1), (p * p - 1) * (p * p - p))[self.free]

    @property
    def size(self) -> int:
        return gcd(self.exponent, self.prime - 1) * (self.prime - 1 if self.free == 2 else 1)

    def prompt(self, lang: Lang) -> str:
        field = tex(r"\mathbb{F}_{#1}", self.prime)
        en, zh = (
            ("the multiplicative group of the field #1", "域 #1 的乘法群"),
            (
                "the multiplicative group of the invertible matrices of the form #3 over the field #1",
                "域 #1 上形如 #3 的可逆矩阵构成的乘法群",
            ),
            ("the group of all invertible #4 matrices over the field #1", "域 #1 上全体 #4 可逆矩阵构成的群"),
        )[self.free]
        element = (r"a \in G", self.matrix(a, 1), self.matrix(a, b))[self.free]
        among = ("", rf"a \in {field},\ ", rf"a, b \in {field},\ ")[self.free]
        condition = tex("#1^{#2} = 1", a * b if self.free == 2 else a, self.exponent)
        return say(
            lang,
            f"Let #5 be {en}. Prove that #2 is a subgroup of #5, and find its index.",
            f"设 #5 是{zh}。证明 #2 是 #5 的子群，并求其指数。",
            field,
            "H = " + bracketed(f"{element} : {among}{condition}", r"\{", r"\}"),
            r"\begin{pmatrix} x & y \\ 0 & 1 \end{pmatrix}",
            r"2 \times 2",
            "G",
        )

    def answer(self) -> Answer:
        return Exact(self.order // self.size)

    def solve(self, work: Working) -> Fraction:
        p, k = self.prime, self.exponent
        if self.free:
            lower = (b, d) if self.free == 2 else (Expr.of(1), Expr.of(1))
            work.step(
                "The determinant #1 of a member of #2 is a root of unity, hence not zero, so #2 lies in #3. "
                "Taking #4 shows that #2 contains the identity.",
                "#2 中矩阵的行列式 #1 是单位根，因而非零，故 #2 含于 #3。取 #4，可知 #2 含有单位元。",
                a * lower[0],
                "H",
                "G",
                "a = b = 1" if self.free == 2 else "a = 1",
            )
            work.step(
                "The product of two members of #1 has the same form: #2.",
                "#1 中两个矩阵之积仍具有同样的形式：#2。",
                "H",
                f"{self.matrix(a, lower[0])} {self.matrix(c, lower[1])} = {self.matrix(a * c, lower[0] * lower[1])}",
            )
        else:
            work.step(
                "Since #1, the set #2 contains the identity. Let #3 and #4 belong to #2.",
                "因 #1，#2 含有单位元。任取 #2 中的元素 #3，#4。",
                tex("1^{#1} = 1", k),
                "H",
                a,
                c,
            )
        work.step(
            "As #1, the product belongs to #2. A non-empty subset of a finite group that is closed under "
            "multiplication is a subgroup, so #2 is a subgroup of #3.",
            "由 #1，乘积仍属于 #2。有限群中对乘法封闭的非空子集是子群，故 #2 是 #3 的子群。",
            tex(
                r"(ac \cdot bd)^{#1} = (ab)^{#1}(cd)^{#1} = 1" if self.free == 2 else "(ac)^{#1} = a^{#1}c^{#1} = 1", k
            ),
            "H",
            "G",
        )
        size = work.computed(gcd(k, p - 1))
        work.step(
            "The non-zero elements of the field form a cyclic group of order #1, "
            "so the number of solutions of #2 is #3.",
            "域的非零元构成 #1 阶循环群，故方程 #2 的解的个数为 #3。",
            p - 1,
            tex("t^{#1} = 1", k),
            ("|H| = " if self.free < 2 else "") + tex(r"\gcd(#1, #2) = #3", k, p - 1, size),
        )
        if self.free == 2:
            work.step(
                "Each solution #1 and each non-zero #2 determine #3 through #4, so #5.",
                "每个解 #1 与每个非零的 #2 通过 #4 唯一确定 #3，故 #5。",
                "t",
                a,
                b,
                "ab = t",
                tex("|H| = #1 = #2", times(size, p - 1), size := size * (p - 1)),
            )
        order = work.computed(self.order) if self.free else self.order
        if self.free:
            en, zh, factors = (
                ("the non-zero entry #2 and then #3", "非零元 #2 和元素 #3", times(p - 1, p)),
                (
                    "a non-zero column and then one independent of it",
                    "非零的第一列和与之线性无关的第二列",
                    tex("(#1^{2} - 1)(#1^{2} - #1)", p),
                ),
            )[self.free - 1]
            work.step(
                f"Choosing {en} gives #1.", f"依次选取{zh}，得 #1。", tex("|G| = #1 = #2", factors, order), "x", "y"
            )
        index = Fraction(order, size)
        if index.denominator > 1:
            raise ValueError("The order of a subgroup divides that of the group.")
        work.step(
            "By Lagrange's theorem, #1.",
            "由拉格朗日定理，#1。",
            tex(r"[G : H] = \frac{|G|}{|H|} = \frac{#1}{#2} = #3", order, size, index := work.computed(index)),
        )
        return index

    def traps(self) -> dict[str, Answer]:
        roots = gcd(self.exponent, self.prime - 1)
        return {
            "gives the order of the subgroup": Exact(self.size),
            "counts as many roots as the degree": Exact(Fraction(self.order * roots, self.size * self.exponent)),
            "finds only the root 1": Exact(self.order * roots // self.size),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        if self.free:
            return replace(self, slope=rng.randint(2, self.prime - 1))
        return replace(self, exponent=self.exponent + self.prime - 1)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, exponent=rng.choice(_exponents(self.prime)))
