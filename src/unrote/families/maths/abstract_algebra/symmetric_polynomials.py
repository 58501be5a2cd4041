"""Power sums of the roots of a polynomial, by Newton's identities."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, polynomial, say, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

x = symbol("x")
_POWERS = {
    2: ("squares", "平方"),
    3: ("cubes", "立方"),
    4: ("fourth powers", "四次方"),
    5: ("fifth powers", "五次方"),
    6: ("sixth powers", "六次方"),
    7: ("seventh powers", "七次方"),
}


def power_sum(e: Sequence[Scalar], exponent: int, last: Callable[[int], int] = lambda k: k) -> Scalar:
    """Newton's identity for the kth sum ends in `last(k)` times the kth elementary symmetric polynomial."""
    p: list[Scalar] = []
    for k in range(1, exponent + 1):
        p.append(alternating([a * b for a, b in zip(e, [*reversed(p), last(k)], strict=False)]))
    return p[-1]


def alternating(terms: list[Scalar]) -> Scalar:
    return sum(terms[::2]) - sum(terms[1::2])


def with_signs(terms: list[str]) -> str:
    """An alternating sum, written out."""
    return terms[0] + "".join(f" {'+-'[i % 2]} {term}" for i, term in enumerate(terms[1:], 1))


@dataclass(frozen=True)
class SymmetricPolynomials(WorkedFamily):
    """The sum of a power of the roots of a polynomial, from its coefficients by Newton's identities."""

    unknown = "constant"

    middle: tuple[int, ...]
    """The coefficients between the leading 1 and the constant, by falling degree."""
    constant: Scalar
    exponent: int
    """Less than twice the degree, so that the sum is linear in the constant."""
    as_eigenvalues: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        degree, exponent = rng.choice((((3, 3),), ((3, 5), (4, 4), (4, 5)), ((4, 6), (4, 7), (5, 6)))[level - 1])
        first, most = ((9, 9), (4, 6), (3, 5))[level - 1]
        while True:
            middle = (nonzero(rng, first), *(nonzero(rng, most) for _ in range(degree - 2)))
            problem = cls(middle, nonzero(rng, 9), exponent)
            if problem.answer() != replace(problem, constant=0).answer():
                return problem

    @cached_property
    def elementary(self) -> list[Scalar]:
        return [each * (-1) ** k for k, each in enumerate((*self.middle, self.constant), 1)]

    def prompt(self, lang: Lang) -> str:
        f = polynomial([0, *reversed(self.middle), 1], x) + self.constant
        if self.as_eigenvalues:
            en = "A complex square matrix #1 has characteristic polynomial #2. Find the trace of #3."
            zh = "设复方阵 #1 的特征多项式为 #2，求 #3 的迹。"
            return say(lang, en, zh, "A", rf"\det(xI - A) = {f}", f"A^{{{self.exponent}}}")
        roots = [f"x_{{{i + 1}}}" for i in range(len(self.elementary))]
        return say(
            lang,
            "Let #1 be the complex roots of #2, listed with multiplicity. Find #3.",
            "设 #1 是多项式 #2 的全部复根（重根按重数计），求 #3。",
            *(roots, f, " + ".join(f"{root}^{{{self.exponent}}}" for root in roots)),
        )

    def answer(self) -> Answer:
        return Exact(Expr.of(power_sum(self.elementary, self.exponent)))

    def solve(self, work: Working) -> Expr:
        if self.as_eigenvalues:
            work.step(
                "By triangularising #1, the trace of #2 is the sum of the #3th powers of the polynomial's roots.",
                "将 #1 上三角化可知，#2 的迹等于特征多项式各根的 #3 次幂之和。",
                *("A", "A^{k}", "k"),
            )
        e = work.computed(self.elementary, mistake=[*self.middle, self.constant])
        work.step(
            "By Vieta's formulas, the elementary symmetric polynomials in the roots are #1.",
            "由韦达定理，各根的初等对称多项式的值为 #1。",
            ",\\ ".join(tex("e_{#1} = #2", k, each) for k, each in enumerate(e, 1)),
        )
        work.step(
            "Let #1 be the sum of the #2th powers of the roots. Starting from #3, apply Newton's identities in turn.",
            "记各根的 #2 次幂之和为 #1。从 #3 出发，逐次应用牛顿恒等式。",
            *("p_{k}", "k", tex("p_{1} = e_{1} = #1", e[0])),
        )
        p = [e[0]]
        for k in range(2, self.exponent + 1):
            pairs = list(zip(e, [*reversed(p), k], strict=False))
            names = [f"e_{{{i}}}p_{{{k - i}}}" if i < k else f"{k}e_{{{k}}}" for i in range(1, len(pairs) + 1)]
            factors = [each for i, pair in enumerate(pairs, 1) for each in (pair[::-1] if i == k else pair)]
            values = tex(with_signs([rf"#{i} \cdot #{i + 1}" for i in range(1, len(factors), 2)]), *factors)
            p.append(work.computed(alternating([a * b for a, b in pairs])))
            identity = tex("p_{#1} = #2 = #3 = #4", k, with_signs(names), values, p[-1])
            en, zh = _POWERS[k]
            if k == len(e) + 1:
                en = f"Once the exponent exceeds the degree, every term contains a power sum. The {en} add up to #1."
                work.step(en, f"幂次超过多项式的次数后，恒等式的每一项都含有幂和。{zh}和为 #1。", identity)
            else:
                work.step(f"The sum of the {en} is #1.", f"{zh}和为 #1。", identity)
        return Expr.of(p[-1])

    def traps(self) -> dict[str, Answer]:
        e, k = self.elementary, self.exponent
        return {
            "drops the signs from Vieta's formulas": Exact(Expr.of(power_sum([*self.middle, self.constant], k))),
            "leaves the factor k out of the last term": Exact(Expr.of(power_sum(e, k, lambda _: 1))),
            "ends every identity with the number of roots": Exact(
                Expr.of(power_sum(e, k, lambda j: len(e) if j > 1 else 1))
            ),
            "raises the sum of the roots to the power": Exact(Expr.of(e[0]) ** k),
        }

    def plain(self) -> Self:
        return replace(self, as_eigenvalues=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, as_eigenvalues=not self.as_eigenvalues)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, middle=(*self.middle[:-1], nonzero(rng, 6)))
