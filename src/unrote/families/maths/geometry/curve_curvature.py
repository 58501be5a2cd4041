"""The curvature and torsion of a space curve."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random
from typing import Self

from unrote.algebra import Expr, cos, diff, exp, ratio, say, sin, sqrt, subs, symbol, tex
from unrote.algebra.integers import nonzero, square_free_part
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.linear_algebra.vectors import Vector, cross, dot, drawn
from unrote.families.maths.notation import equations

t = symbol("t")
KAPPA, TAU = r"\kappa", r"\tau"

_WHOLE_SPEEDS = [(1, 2, 2), (1, 2, 2), (0, 3, 4), (2, 3, 6)]
_TRANSCENDENTAL = [sin(t), cos(t), sin(2 * t), cos(2 * t), exp(t), exp(-t), t * exp(t), t * cos(t), t * sin(t)]


@dataclass(frozen=True)
class CurveCurvature(WorkedFamily):
    """The curvature or torsion at a point of a space curve that is not parametrised by arc length."""

    curve: Vector
    time: int
    asked: tuple[str, ...]

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        time = rng.choice((-1, 1)) if level < 3 else 0
        while True:
            shapes = rng.sample(_TRANSCENDENTAL, 3) if level == 3 else rng.sample([t**2, t**3, t ** (2 * level)], 3)
            sizes = drawn(rng, 3, 2 if level == 2 else 3, zeros=False)
            slopes, *higher = (
                tuple(size * each for size, each in zip(sizes, values, strict=True))
                for values in zip(*(_derivatives(shape, time) for shape in shapes), strict=True)
            )
            velocity = tuple(each * rng.choice((-1, 1)) for each in rng.sample(rng.choice(_WHOLE_SPEEDS), 3))
            binormal = cross(velocity, higher[0])
            square = dot(binormal, binormal)
            if dot(binormal, higher[1]) and square < 1500 and square_free_part(square) < 70:
                parts = zip(sizes, shapes, velocity, slopes, strict=True)
                curve = tuple(size * shape + (wanted - slope) * t for size, shape, wanted, slope in parts)
                return cls(curve, time, [(KAPPA,), (TAU,), (KAPPA, TAU)][level - 1])

    @cached_property
    def jet(self) -> list[Vector]:
        """The first three derivatives at the point."""
        return list(zip(*(_derivatives(each, self.time) for each in self.curve), strict=True))

    def prompt(self, lang: Lang) -> str:
        en, zh = {
            (KAPPA,): ("Find the curvature #3 of the curve #1 at #2.", "求曲线 #1 在 #2 处的曲率 #3。"),
            (TAU,): ("Find the torsion #4 of the curve #1 at #2.", "求曲线 #1 在 #2 处的挠率 #4。"),
            (KAPPA, TAU): (
                "Find the curvature #3 and the torsion #4 of the curve #1 at #2. Give #5.",
                "求曲线 #1 在 #2 处的曲率 #3 与挠率 #4，写出 #5。",
            ),
        }[self.asked]
        if TAU in self.asked:
            en, zh = (
                en + " The sign of the torsion is fixed by Frenet's formula #6.",
                zh + "挠率的符号由弗雷内公式 #6 确定。",
            )
        curve, frenet = tex(r"\mathbf{r}(t) = #1", self.curve), r"\frac{d\mathbf{B}}{ds} = -\tau\mathbf{N}"
        return say(lang, en, zh, curve, tex("t = #1", self.time), KAPPA, TAU, (KAPPA, TAU), frenet)

    def chosen(self, curvature: Expr, torsion: Expr) -> Expr | tuple[Expr, Expr]:
        return (curvature, torsion) if self.asked[1:] else curvature if KAPPA in self.asked else torsion

    @cached_property
    def measures(self) -> tuple[Expr, Expr, int]:
        """The speed, the area spanned by two derivatives, and the signed volume spanned by three."""
        binormal = cross(*self.jet[:2])
        return sqrt(dot(self.jet[0], self.jet[0])), sqrt(dot(binormal, binormal)), dot(binormal, self.jet[2])

    def answer(self) -> Answer:
        speed, area, volume = self.measures
        return Exact(self.chosen(area / speed**3, volume / area**2))

    def solve(self, work: Working) -> Expr | tuple[Expr, Expr]:
        names = [r"\mathbf{r}" + "'" * order for order in range(1, 4 if TAU in self.asked else 3)]
        general = (tex("#1(t) = #2", name, tuple(diff(x, t, k) for x in self.curve)) for k, name in enumerate(names, 1))
        work.step("Differentiating gives #1.", "逐次求导，得 #1。", r",\ ".join(general))
        jet = [work.computed(each) for each in self.jet[: len(names)]]
        values = equations(names, jet)
        work.step("At #1 these are #2.", "在 #1 处，#2。", tex("t = #1", self.time), values)
        binormal, product = work.computed(cross(*jet[:2])), r"\mathbf{r}' \times \mathbf{r}''"
        square = dot(binormal, binormal)
        work.step(
            "Then #1, which is not zero, and #2.",
            "于是 #1，它是非零向量，且 #2。",
            tex("#1 = #2", product, binormal),
            tex("|#1|^{2} = #2", product, square),
        )
        curvature = torsion = Expr.of(0)
        if KAPPA in self.asked:
            speed = sqrt(dot(jet[0], jet[0]))
            curvature = work.computed(sqrt(square) / speed**3, mistake=sqrt(square) / speed**2)
            work.step(
                "Since #1, the curvature is #2.",
                "又 #1，故曲率为 #2。",
                tex(r"|\mathbf{r}'| = #1", speed),
                tex(r"\kappa = \frac{|#1|}{|\mathbf{r}'|^{3}} = #2", product, curvature),
            )
        if TAU in self.asked:
            volume, triple = work.computed(dot(binormal, jet[2])), rf"({product}) \cdot \mathbf{{r}}'''"
            work.step("The triple product is #1.", "混合积为 #1。", tex("#1 = #2", triple, volume))
            torsion = ratio(volume, square)
            formula = tex(r"\tau = \frac{#1}{|#2|^{2}} = #3", triple, product, torsion)
            work.step("So the torsion is #1.", "故挠率为 #1。", formula)
        return self.chosen(curvature, torsion)

    def traps(self) -> dict[str, Answer]:
        speed, area, volume = self.measures
        acceleration = sqrt(square := dot(self.jet[1], self.jet[1]))
        return {
            "divides by too low a power": Exact(self.chosen(area / speed**2, volume / area)),
            "treats the parameter as arc length": Exact(self.chosen(acceleration, ratio(volume, square))),
            "leaves out the denominator": Exact(self.chosen(area, Expr.of(volume))),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        """A translation."""
        return replace(self, curve=tuple(each + nonzero(rng, 5) for each in self.curve))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, asked=(TAU,) if KAPPA in self.asked else (KAPPA,))


@lru_cache(maxsize=1024)
def _derivatives(function: Expr, time: int) -> tuple[int, ...]:
    return tuple(int(subs(diff(function, t, order), {t: time}).rational) for order in (1, 2, 3))
