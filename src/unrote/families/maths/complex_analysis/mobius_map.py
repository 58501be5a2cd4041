"""Möbius transformations."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, plus, say, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.complex_analysis.poles import gaussian, z


@cache
def divisors(number: int) -> list[complex]:
    """Its small ones among the Gaussian integers."""
    pairs = [(a, b) for a in range(-4, 5) for b in range(-4, 5) if a or b]
    return [complex(a, b) for a, b in pairs if number * a % (a * a + b * b) == 0 == number * b % (a * a + b * b)]


@dataclass(frozen=True)
class MobiusMap(WorkedFamily):
    """The image of a fourth point under the Möbius transformation that three points, or symmetry, determine."""

    pole: complex
    strength: complex
    far: complex
    """The map is far + strength / (z - pole)."""
    points: tuple[complex, ...]
    """The three that determine it, and the one whose image is wanted."""
    onto_disc: bool = False
    """Whether the second point is left to be found as the reflection of the first."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        if level == 1:
            size, pole = rng.choice((4, 6, 12)), complex(rng.randint(-4, 4))
            first, third, wanted = (pole + d for d in rng.sample([d for d in divisors(size) if not d.imag], 3))
            return cls(pole, size * nonzero(rng, 1), rng.randint(-9, 9), (first, pole, third, wanted))
        size, unit = rng.choice((2, 4) if level == 2 else (4, 8, 10)), rng.choice((1, -1, 1j, -1j))
        offsets, far = divisors(size), complex(rng.randint(-3, 3), rng.randint(-3, 3))
        if level == 2:
            pole = complex(rng.randint(-1, 1), rng.randint(-1, 1))
            return cls(pole, size * unit, far, tuple(pole + d for d in rng.sample(offsets, 4)))
        # With the pole one unit below it, the real axis goes to a circle whose diameter is the size.
        pole = rng.randint(-2, 2) - 1j
        first = rng.choice([d for d in offsets if d.imag > 1 and d.conjugate() + 2j in offsets])
        given = first, first.conjugate() + 2j, rng.choice([d for d in offsets if d.imag == 1])
        wanted = rng.choice([d for d in offsets if d not in given])
        return cls(pole, size * unit, far - size * unit / 2j, tuple(pole + d for d in (*given, wanted)), True)

    def image(self, point: complex) -> Expr:
        return gaussian(self.far + self.strength / (point - self.pole))

    def condition(self, point: complex) -> str:
        return tex("T(#1) = #2", gaussian(point), r"\infty" if point == self.pole else self.image(point))

    @cached_property
    def disc(self) -> tuple[Expr, int]:
        """The centre and radius of the image of the upper half-plane."""
        return self.image(self.pole.conjugate()), round(abs(self.strength) / 2)

    def prompt(self, lang: Lang) -> str:
        wanted = tex("T(#1)", gaussian(self.points[3]))
        if not self.onto_disc:
            en = "The Möbius transformation #1 satisfies #2, #3 and #4. Find #5."
            zh = "设分式线性变换 #1 满足 #2，#3，#4，求 #5。"
            return say(lang, en, zh, "T", *map(self.condition, self.points[:3]), wanted)
        return say(
            lang,
            "The Möbius transformation #1 maps the upper half-plane onto the disc #2, with #3 and #4. Find #5.",
            "设分式线性变换 #1 将上半平面映成圆盘 #2，且 #3，#4，求 #5。",
            "T",
            tex("|#1| < #2", symbol("w") - self.disc[0], self.disc[1]),
            *map(self.condition, self.points[:3:2]),
            wanted,
        )

    def answer(self) -> Answer:
        return Exact(self.image(self.points[3]))

    def solve(self, work: Working) -> Expr:
        z1, z2, z3, wanted = map(gaussian, self.points)
        w1, w3 = self.image(self.points[0]), self.image(self.points[2])
        w2 = None if self.points[1] == self.pole else self._second_image(work)

        def left(value: object) -> str:
            return plus(value, -w1) if w2 is None else tex(r"\frac{#1}{#2}", plus(value, -w1), plus(value, -w2))

        work.step(
            "As a function of #3, the expression #4 is a Möbius transformation with its zero at #5 and its pole at #6. "
            "So #1 for some constant #2.",
            "#4 是关于 #3 的分式线性变换，以 #5 为零点、#6 为极点，故可设 #1，其中 #2 为待定常数。",
            tex(r"#1 = k \cdot \frac{#2}{#3}", left("T(z)"), z - z1, z - z2),
            *("k", z, left("T(z)"), z1, z2),
        )
        known, right = w3 - w1 if w2 is None else (w3 - w1) / (w3 - w2), (z3 - z1) / (z3 - z2)
        factor = work.computed(known / right)
        work.step(
            "Using #1 gives #2, so #3.",
            "代入 #1，得 #2，故 #3。",
            *(self.condition(self.points[2]), tex(r"#1 = k \cdot #2", known, right), tex("k = #1", factor)),
        )
        quotient, name = work.computed(factor * (wanted - z1) / (wanted - z2)), tex("T(#1)", wanted)
        work.step(
            "At #1 the relation becomes #2.",
            "在点 #1 处，上述关系式成为 #2。",
            wanted,
            tex("#1 = #2", left(name), quotient),
        )
        value = work.computed(w1 + quotient if w2 is None else (w1 - quotient * w2) / (1 - quotient))
        work.step("Solving gives #1.", "解得 #1。", tex("#1 = #2", name, value))
        return value

    def _second_image(self, work: Working) -> Expr:
        image = self.image(self.points[1])
        if self.onto_disc:
            (centre, radius), image = self.disc, work.computed(image)
            offset = self.image(self.points[0]) - centre
            reflected = plus(centre, tex(r"\frac{#1^{2}}{\overline{#2}}", radius, offset))
            work.step(
                "Points that are symmetric in the real axis go to points that are symmetric in the circle, so #1.",
                "由保对称性，关于实轴对称的点映为关于圆周对称的点，故 #1。",
                tex("T(#1) = #2 = #3", gaussian(self.points[1]), reflected, image),
            )
        return image

    def traps(self) -> dict[str, Answer]:
        z1, z2, z3, wanted = map(gaussian, self.points)
        w1, w3, value = (self.image(self.points[place]) for place in (0, 2, 3))
        ratio = (wanted - z1) * (z3 - z2) / ((wanted - z2) * (z3 - z1))
        return {
            "stops at the cross-ratio": Exact(ratio),
            "interpolates linearly": Exact(w1 + (w3 - w1) * (wanted - z1) / (z3 - z1)),
            "forgets to add back the first image": Exact(value - w1),
            "gets the sign wrong in solving": Exact(-value),
        }

    def _spare_points(self, *, real: bool) -> list[complex]:
        points = (self.pole + d for d in divisors(round(abs(self.strength))))
        return [point for point in points if point not in self.points and not (real and point.imag)]

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        """Another value of the same map is given."""
        spare = self._spare_points(real=self.onto_disc or self.pole in self.points) or [self.points[2]]
        return replace(self, points=(*self.points[:2], rng.choice(spare), self.points[3]))

    @transforms(lambda value: value + 1)
    def shifted(self, rng: Random) -> Self:
        return replace(self, far=self.far + 1)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, points=(*self.points[:3], rng.choice(self._spare_points(real=self.pole in self.points))))
