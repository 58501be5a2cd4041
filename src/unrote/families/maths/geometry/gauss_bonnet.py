"""Areas by the Gauss–Bonnet theorem."""

from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, pi, plus, say, symbol, tex, times
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

_DEGREES = (30, 45, 60, 90, 120, 135, 150)
_CURVATURES = [Fraction(-1, 2), *map(Fraction, (-1, -2, -3, -4))]
# Each is below the root of -K, so the curve runs parallel to a closed geodesic and the surface exists.
_BENDS = [Fraction(1, 2), Fraction(1, 3), Fraction(2, 3), Fraction(1, 4)]


@dataclass(frozen=True)
class GaussBonnet(WorkedFamily):
    """The area of a surface of constant negative curvature, from its topology and its boundary."""

    unknown = "genus"

    curvature: Fraction
    angles: tuple[Expr, ...]
    """Inside the boundary polygon. Each is below pi, so Lambert quadrilaterals on a closed geodesic realise them."""
    genus: Scalar = 0
    geodesics: int = 0
    """How many boundary curves are closed geodesics."""
    bend: Fraction = Fraction(0)
    length: int = 0
    """The geodesic curvature of one more boundary curve, if there is one, and its length in units of pi."""
    by_exterior: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        degrees: list[int] = []
        while sum(180 - each for each in degrees) <= 360:
            degrees = sorted(rng.choices(_DEGREES, k=rng.randint(3, 5)))
        problem = cls(rng.choice(_CURVATURES), tuple(pi * Fraction(each, 180) for each in degrees))
        if level > 1:
            problem = replace(problem, genus=rng.randint(1, 6), geodesics=rng.randint(2, 5))
        return replace(problem, bend=rng.choice(_BENDS), length=rng.randint(2, 9)) if level == 3 else problem

    @property
    def circles(self) -> int:
        return 1 + self.geodesics + bool(self.length)

    @property
    def exterior(self) -> list[Expr]:
        return [pi - angle for angle in self.angles]

    def prompt(self, lang: Lang) -> str:
        if self.genus == 0:
            en, zh = "A surface #1 is homeomorphic to a closed disc and has", "曲面 #1 同胚于闭圆盘，"
        else:
            en, zh = (
                "A compact connected orientable surface #1 of genus #2 has",
                "设 #1 是亏格为 #2 的紧致连通可定向曲面，",
            )
        # The metric is abstract: nothing says that the surface fits in Euclidean space.
        en += " a Riemannian metric of constant Gaussian curvature #3. "
        zh += "其上给定了黎曼度量，高斯曲率为常数 #3。"
        kind, kind_zh = ("exterior", "外角") if self.by_exterior else ("interior", "内角")
        if self.geodesics:
            en += "Its boundary has #4 components, of which #5 are closed geodesics "
            en += f"and one is a geodesic polygon with {kind} angles #6. "
            zh += f"它的边界有 #4 个连通分支，其中 #5 个是闭测地线，一个是{kind_zh}依次为 #6 的测地多边形。"
        else:
            en += f"Its boundary is a geodesic polygon with {kind} angles #6. "
            zh += f"它的边界是{kind_zh}依次为 #6 的测地多边形。"
        if self.length:
            en += "The remaining one is smooth, with length #7 "
            en += "and constant geodesic curvature #8 with respect to the inward normal. "
            zh += "余下一个是长为 #7 的光滑闭曲线，它关于内法向的测地曲率为常数 #8。"
        return say(
            lang,
            en + "Find the area of #1.",
            zh + "求 #1 的面积。",
            *("S", self.genus, tex("K = #1", self.curvature), self.circles, self.geodesics),
            self.exterior if self.by_exterior else list(self.angles),
            *(self.length * pi, tex("k_{g} = #1", self.bend)),
        )

    def area(self, euler: Scalar, turning: Expr) -> Expr:
        return (2 * pi * euler - turning - self.bend * self.length * pi) / self.curvature

    def answer(self) -> Answer:
        return Exact(self.area(2 - 2 * self.genus - self.circles, Expr.total(self.exterior)))

    def solve(self, work: Working) -> Expr:
        work.step(
            "For constant curvature the Gauss–Bonnet theorem reads #1, where #2 is the area and #3 the sum of the "
            "exterior angles.",
            "曲率为常数时，高斯–博内公式为 #1，其中 #2 是面积，#3 是外角之和。",
            *(r"KA + \int_{\partial S} k_{g} \,ds + \theta = 2\pi\chi(S)", "A", r"\theta"),
        )
        euler = Expr.of(2 - 2 * self.genus - self.circles)
        euler = work.computed(euler, mistake=euler + self.circles)
        if self.genus == 0:
            work.step("A disc has #1.", "圆盘的欧拉示性数为 #1。", tex(r"\chi(S) = #1", euler))
        else:
            formula = tex(r"\chi(S) = 2 - 2 \cdot #1 - #2 = #3", self.genus, self.circles, euler)
            work.step("The genus and the number of boundary curves give #1.", "由亏格与边界分支数得 #1。", formula)
        turning = work.computed(Expr.total(self.exterior), mistake=Expr.total(self.angles))
        terms = plus(*self.exterior) if self.by_exterior else tex("#1 - #2", len(self.angles) * pi, plus(*self.angles))
        work.step("The exterior angles add up to #1.", "外角之和为 #1。", tex(r"\theta = #1 = #2", terms, turning))
        bending, integral = self.bend * self.length * pi, r"\int_{\partial S} k_{g} \,ds"
        if self.length:
            bending = work.computed(bending, mistake=-bending)
            work.step(
                "Geodesics have no geodesic curvature, so only one boundary curve contributes: #1.",
                "测地线的测地曲率为零，只有一条边界曲线对积分有贡献，故 #1。",
                tex("#1 = #2 = #3", integral, times(self.bend, self.length * pi), bending),
            )
        else:
            work.step("The boundary is made of geodesics, so #1.", "边界由测地线组成，故 #1。", f"{integral} = 0")
        area = work.computed((2 * pi * euler - turning - bending) / self.curvature)
        equation = tex("#1 = #2", plus(self.curvature * symbol("A"), bending, turning), 2 * pi * euler)
        work.step("Hence #1, and #2.", "代入得 #1，解得 #2。", equation, tex("A = #1", area))
        return area

    def traps(self) -> dict[str, Answer]:
        euler, turning = 2 - 2 * self.genus - self.circles, Expr.total(self.exterior)
        return {
            "confuses interior and exterior angles": Exact(self.area(euler, Expr.total(self.angles))),
            "leaves the boundary out of the characteristic": Exact(self.area(euler + self.circles, turning)),
            "multiplies by the curvature": Exact(self.area(euler, turning) * self.curvature**2),
            "ignores the corners": Exact(self.area(euler, Expr.of(0))),
        }

    def plain(self) -> Self:
        return replace(self, by_exterior=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, by_exterior=not self.by_exterior)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, curvature=rng.choice(_CURVATURES))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, genus=self.genus + 1)
