"""Fourier coefficients."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import (
    Expr,
    Indefinite,
    Scalar,
    between,
    cos,
    diff,
    expand,
    group,
    pi,
    polynomial,
    say,
    sin,
    symbol,
    tex,
)
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

x = symbol("x")

_HALVES = ((-pi, Expr.of(0)), (Expr.of(0), pi))


@dataclass(frozen=True)
class FourierCoefficient(WorkedFamily):
    """One Fourier coefficient of a piecewise polynomial, by integration by parts."""

    unknown = "slope"

    left: Expr
    right: Expr
    slope: Scalar
    """On the right half, the function is right + slope * x."""
    index: int
    sine: bool

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        left = polynomial([rng.randint(-5, 5), nonzero(rng, 6) * (level > 1)], x)
        right = polynomial([rng.randint(-5, 5), 0, nonzero(rng, 4) * (level == 3)], x)
        while left.coefficient(x) in (slope := nonzero(rng, 6), -slope):
            pass
        # A linear piece adds nothing to a cosine coefficient of even index.
        sine = rng.random() < 0.6
        return cls(left, right, slope, rng.randint(2, 7) if sine else rng.choice((3, 5, 7)), sine)

    @cached_property
    def pieces(self) -> tuple[Expr, Expr]:
        return self.left, self.right + self.slope * x

    @cached_property
    def wave(self) -> Expr:
        return (sin if self.sine else cos)(self.index * x)

    @cached_property
    def name(self) -> str:
        return f"{'b' if self.sine else 'a'}_{{{self.index}}}"

    def by_parts(self, piece: Expr) -> list[Expr]:
        """The terms of an antiderivative of piece * wave, one for each integration."""
        terms, wave = [], -self.wave
        while piece:
            wave = diff(wave, x) / self.index**2  # Minus its antiderivative, so the signs alternate.
            terms.append(group(piece) * wave)
            piece = diff(piece, x)
        return terms

    @cached_property
    def integrals(self) -> list[Expr]:
        halves = zip(self.pieces, _HALVES, strict=True)
        return [expand(between(Expr.total(self.by_parts(piece)), x, *ends)) for piece, ends in halves]

    def prompt(self, lang: Lang) -> str:
        return say(
            lang,
            "The function #1 has period #2, with #3 for #4 and #5 for #6. Find the coefficient #7 in its Fourier "
            "series #8.",
            "设 #1 是以 #2 为周期的函数，当 #4 时 #3，当 #6 时 #5。求其傅里叶级数 #8 中的系数 #7。",
            "f",
            2 * pi,
            tex("f(x) = #1", self.pieces[0]),
            r"-\pi \le x < 0",
            tex("f(x) = #1", self.pieces[1]),
            r"0 \le x < \pi",
            self.name,
            r"\frac{a_{0}}{2} + \sum_{n=1}^{\infty} (a_{n}\cos nx + b_{n}\sin nx)",
        )

    def answer(self) -> Answer:
        return Exact(Expr.total(self.integrals) / pi)

    def solve(self, work: Working) -> Expr:
        work.step(
            "By the Euler–Fourier formula, #1, where #2 and #3 are the integrals over #4 and #5.",
            "由傅里叶系数公式，#1，其中 #2，#3 分别为 #4 与 #5 上的积分。",
            tex(r"#1 = \frac{1}{\pi}\int_{-\pi}^{\pi} f(x)#2 \,dx = \frac{I_{1} + I_{2}}{\pi}", self.name, self.wave),
            *("I_{1}", "I_{2}", r"[-\pi, 0]", r"[0, \pi]"),
        )
        values = [self._integrate(work, place) for place in range(2)]
        result = work.computed(Expr.total(values) / pi, mistake=Expr.total(values) / (2 * pi))
        work.step(
            "Adding and dividing by #1 gives #2.", "相加并除以 #1，得 #2。", pi, tex("#1 = #2", self.name, result)
        )
        return result

    def _integrate(self, work: Working, place: int) -> Expr:
        piece, name = self.pieces[place], f"I_{{{place + 1}}}"
        if not piece:
            work.step("The function vanishes on the first half, so #1.", "函数在前半段上为零，故 #1。", f"{name} = 0")
            return piece
        terms = self.by_parts(piece)
        primitive = work.computed(Expr.total(terms))
        sides: list[object] = [tex(r"\int #1 \,dx", group(piece) * self.wave), Indefinite(primitive)]
        if terms[1:]:
            other = (cos if self.sine else sin)(self.index * x)
            rest = tex(r"\frac{1}{#1}\int #2 \,dx", self.index, group(diff(piece, x)) * other)
            sides.insert(1, f"{terms[0]} {'+' if self.sine else '-'} {rest}")
        en, zh = (("directly", "直接积分"), ("by parts", "分部积分"), ("by parts twice", "两次分部积分"))[
            len(terms) - 1
        ]
        work.step(f"Integrating {en} gives #1.", f"{zh}，得 #1。", " = ".join(map(str, sides)))
        value = work.computed(expand(between(primitive, x, *_HALVES[place])))
        work.step(
            "Between the limits #1 and #2, this gives #3.",
            "代入下限 #1 与上限 #2，得 #3。",
            *_HALVES[place],
            tex("#1 = #2", name, value),
        )
        return value

    def traps(self) -> dict[str, Answer]:
        left, right = self.integrals
        return {
            "divides by the whole period": Exact((left + right) / (2 * pi)),
            "doubles the right half, as for a half-range series": Exact(2 * right / pi),
            "forgets to divide by pi": Exact(left + right),
            "gets the sign of the antiderivative wrong": Exact(-(left + right) / pi),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        """A constant changes only the mean."""
        rise = nonzero(rng, 5)
        return replace(self, left=self.left + rise, right=self.right + rise)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, index=self.index + 2)

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, sine=not self.sine)
