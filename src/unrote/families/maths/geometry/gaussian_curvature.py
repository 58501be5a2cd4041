"""The curvature of a surface, from its fundamental forms."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import product
from random import Random
from typing import Self

from unrote.algebra import Expr, diff, ratio, say, sqrt, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.linear_algebra.vectors import Vector, cross, dot, drawn, has_whole_length
from unrote.families.maths.notation import equations

u, v = symbol("u"), symbol("v")

_MONOMIALS = [u**2, u * v, v**2, u**2 * v, u * v**2, u**3, v**3]
_PARTIALS = [rf"\mathbf{{r}}_{{{letters}}}" for letters in ("u", "v", "uu", "uv", "vv")]
_NORMAL = r"\frac{\mathbf{r}_{u} \times \mathbf{r}_{v}}{|\mathbf{r}_{u} \times \mathbf{r}_{v}|}"


@dataclass(frozen=True)
class GaussianCurvature(WorkedFamily):
    """The Gaussian curvature, and at the last level the mean curvature, at a point of a parametrised surface."""

    surface: Vector
    point: Vector
    with_mean: bool

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        point = drawn(rng, 2, 1, zeros=False)
        tangents: tuple[Vector, Vector]
        while True:
            if level == 1:
                tangents = (1, 0, nonzero(rng, 3)), (0, 1, nonzero(rng, 3))
                curved = [
                    Expr.of(0),
                    Expr.of(0),
                    Expr.total(nonzero(rng, 3) * m for m in rng.sample(_MONOMIALS, 2)),
                ]
            else:
                tangents = rng.choice(_tidy_tangents())
                cubic, quadratic = rng.sample(_MONOMIALS[3:], 3), rng.sample(_MONOMIALS[:3], 3)
                curved = [nonzero(rng, 1) * a + nonzero(rng, 2) * b for a, b in zip(cubic, quadratic, strict=True)]
            # The linear terms turn the tangent vectors into the chosen ones.
            surface = tuple(
                part + (a - _jet(part, point)[0]) * u + (b - _jet(part, point)[1]) * v
                for part, a, b in zip(curved, *tangents, strict=True)
            )
            problem = cls(surface, point, level == 3)
            _, (first, mixed, last) = problem.forms
            if first * last != mixed**2:
                return problem

    @cached_property
    def jet(self) -> list[Vector]:
        return list(zip(*(_jet(each, self.point) for each in self.surface), strict=True))

    @cached_property
    def forms(self) -> tuple[Vector, Vector]:
        return _first_form(self.jet), _second_form(self.jet, cross(*self.jet[:2]))

    def prompt(self, lang: Lang) -> str:
        en, zh = "Find the Gaussian curvature #3 of the surface #1 at #2.", "求曲面 #1 在 #2 处的高斯曲率 #3。"
        if self.with_mean:
            en = (
                "Find the Gaussian curvature #3 and the mean curvature #4 of the surface #1 at #2, and give #5. Here #4"
                " is the average of the principal curvatures, which are positive where the surface bends towards #6."
            )
            zh = (
                "求曲面 #1 在 #2 处的高斯曲率 #3 与平均曲率 #4，写出 #5。"
                "这里 #4 是两个主曲率的平均值，曲面朝 #6 一侧弯曲时主曲率为正。"
            )
        surface, point = tex(r"\mathbf{r}(u, v) = #1", self.surface), tex("(u, v) = #1", self.point)
        return say(lang, en, zh, surface, point, "K", "H", "(K, H)", r"\mathbf{r}_{u} \times \mathbf{r}_{v}")

    def curvatures(self, first: Vector, second: Vector) -> Expr | tuple[Expr, Expr]:
        gaussian, mean = _curvatures(first, second)
        return (gaussian, mean) if self.with_mean else gaussian

    def answer(self) -> Answer:
        return Exact(self.curvatures(*self.forms))

    def solve(self, work: Working) -> Expr | tuple[Expr, Expr]:
        general = list(zip(*map(_partials, self.surface), strict=True))
        work.step("The partial derivatives are #1.", "求偏导数，得 #1。", equations(_PARTIALS, general))
        jet = [*self.jet[:2], *work.computed(self.jet[2:])]
        work.step("At #1 they are #2.", "在 #1 处，#2。", tex("(u, v) = #1", self.point), equations(_PARTIALS, jet))
        first = work.computed(_first_form(jet))
        names = [
            rf"{name} = {_PARTIALS[i]} \cdot {_PARTIALS[j]}" for name, i, j in [("E", 0, 0), ("F", 0, 1), ("G", 1, 1)]
        ]
        work.step(
            "The first fundamental form has coefficients #1.", "第一基本形式的系数为 #1。", equations(names, first)
        )
        normal = work.computed(cross(*jet[:2]))
        length = sqrt(dot(normal, normal))
        work.step(
            "Since #1 is not zero, the point is regular, with unit normal #2.",
            "因 #1 是非零向量，该点是正则点，单位法向量为 #2。",
            tex(r"#1 \times #2 = #3", *_PARTIALS[:2], normal),
            tex(r"\mathbf{n} = #1 = #2", _NORMAL, tuple(each / length for each in normal)),
        )
        second = work.computed(_second_form(jet, normal))
        names = [rf"{name} = {partial} \cdot \mathbf{{n}}" for name, partial in zip("LMN", _PARTIALS[2:], strict=True)]
        work.step(
            "The second fundamental form has coefficients #1.", "第二基本形式的系数为 #1。", equations(names, second)
        )
        gaussian, mean = _curvatures(first, second)
        work.step("Hence #1.", "所以 #1。", tex(r"K = \frac{LN - M^{2}}{EG - F^{2}} = #1", gaussian))
        if self.with_mean:
            formula = tex(r"H = \frac{EN - 2FM + GL}{2(EG - F^{2})} = #1", mean)
            work.step("The mean curvature is #1.", "平均曲率为 #1。", formula)
        return self.curvatures(first, second)

    def traps(self) -> dict[str, Answer]:
        (E, F, G), (L, _, N) = first, second = self.forms
        unscaled = tuple(each * sqrt(E * G - F**2) for each in second)
        return {
            "does not normalise the normal": Exact(self.curvatures(first, unscaled)),
            "ignores the first fundamental form": Exact(self.curvatures((1, 0, 1), second)),
            "drops the mixed terms": Exact(self.curvatures((E, 0, G), (L, 0, N))),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        """A translation."""
        return replace(self, surface=tuple(each + nonzero(rng, 5) for each in self.surface))

    @transforms(lambda found: (found[0] / 4, found[1] / 2) if isinstance(found, tuple) else found / 4)
    def scaled(self, rng: Random) -> Self:
        return replace(self, surface=tuple(2 * each for each in self.surface))


@cache
def _tidy_tangents() -> list[tuple[Vector, Vector]]:
    """Pairs that are not orthogonal, and whose normal has a whole length and is not along an axis."""
    pairs = product(product(range(-2, 3), repeat=3), repeat=2)
    return [(a, b) for a, b in pairs if dot(a, b) and has_whole_length(normal := cross(a, b)) and normal.count(0) < 2]


def _partials(function: Expr) -> tuple[Expr, ...]:
    along_u, along_v = diff(function, u), diff(function, v)
    return along_u, along_v, diff(along_u, u), diff(along_u, v), diff(along_v, v)


@lru_cache(maxsize=4096)
def _jet(function: Expr, point: Vector) -> tuple[int, ...]:
    if len(function.terms) > 1:  # Term by term, since the same terms recur.
        return tuple(map(sum, zip(*(_jet(Expr({m: n}), point) for m, n in function.terms.items()), strict=True)))
    return tuple(int(subs(each, {u: point[0], v: point[1]}).rational) for each in _partials(function))


def _first_form(jet: list[Vector]) -> Vector:
    return dot(jet[0], jet[0]), dot(jet[0], jet[1]), dot(jet[1], jet[1])


def _second_form(jet: list[Vector], normal: Vector) -> Vector:
    scale = 1 / sqrt(dot(normal, normal))
    return tuple(dot(each, normal) * scale for each in jet[2:])


def _curvatures(first: Vector, second: Vector) -> tuple[Expr, Expr]:
    (E, F, G), (L, M, N) = first, second
    return ratio(L * N - M**2, E * G - F**2), ratio(E * N - 2 * F * M + G * L, 2 * (E * G - F**2))
