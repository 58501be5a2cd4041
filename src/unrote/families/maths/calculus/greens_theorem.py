"""Green's theorem."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, antiderivative, between, diff, exp, pi, say, sin, subs, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.calculus.layout import form
from unrote.families.maths.notation import multiple

x, y, r = map(symbol, "xyr")

# Gradients that make direct integration hard, and do no work along the x-axis.
_GRADIENTS = [(diff(f, x), diff(f, y)) for f in (exp(x) * sin(y), x * sin(y), y * exp(x), y * sin(x), y * exp(-x))]
_CURL = r"\frac{\partial Q}{\partial x} - \frac{\partial P}{\partial y}"
_OVER_REGION = rf"\iint_{{D}} \left({_CURL}\right) \,dx \,dy"


@dataclass(frozen=True)
class GreensTheorem(WorkedFamily):
    """A line integral round a rectangle or a circle, or along an arc that must first be closed."""

    unknown = "weight"

    weight: Scalar
    p: Expr
    q: Expr
    gradient: tuple[Expr, Expr]
    """The field is the gradient plus (p, q + weight * x)."""
    shape: str
    sizes: tuple[int, ...]
    """The sides, or the radius."""
    sense: int
    """1 for anticlockwise, and -1 for clockwise."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        weight, gradient, sense = rng.randint(1, 9), rng.choice(_GRADIENTS), rng.choice((1, 1, -1))
        a, b = nonzero(rng, 5), nonzero(rng, 6)
        if level == 1:
            sides = rng.randint(1, 4), rng.randint(1, 4)
            return cls(weight, a * rng.choice((x * y, y**2)), Expr.of(0), gradient, "rectangle", sides, sense)
        shape = "circle" if level == 2 else "semicircle"
        return cls(weight, b * x**2 - a * y**3, a * x**3, gradient, shape, (rng.randint(1, 3),), sense)

    @cached_property
    def field(self) -> tuple[Expr, Expr]:
        return self.gradient[0] + self.p, self.gradient[1] + self.q + self.weight * x

    @cached_property
    def curl(self) -> Expr:
        return diff(self.q, x) + self.weight - diff(self.p, y)

    @cached_property
    def angle(self) -> Expr:
        return 2 * pi if self.shape == "circle" else pi

    @cached_property
    def diameter(self) -> Expr:
        """The integral along the segment that closes the curve, from left to right."""
        if self.shape != "semicircle":
            return Expr.of(0)
        return between(antiderivative(subs(self.p, {y: 0}), x), x, -self.sizes[0], self.sizes[0])

    def prompt(self, lang: Lang) -> str:
        a, b = self.sizes[0], self.sizes[-1]
        way, turn = ("anticlockwise", "逆时针") if self.sense > 0 else ("clockwise", "顺时针")
        path: tuple[object, ...]
        if self.shape == "rectangle":
            path = rf"0 \le x \le {a}", rf"0 \le y \le {b}"
            en, zh = f"the boundary of the rectangle #3, #4, traversed once {way}", f"矩形 #3，#4 的边界，取{turn}方向"
        elif self.shape == "circle":
            path = (f"x^{{2}} + y^{{2}} = {a**2}",)
            en, zh = f"the circle #3, traversed once {way}", f"圆周 #3，取{turn}方向"
        else:
            path = rf"y = \sqrt{{{a**2} - x^{{2}}}}", (self.sense * a, 0), (-self.sense * a, 0)
            en, zh = "the semicircle #3 from #4 to #5", "上半圆周 #3 上从点 #4 到点 #5 的一段弧"
        sign = r"\int" if self.shape == "semicircle" else r"\oint"
        integral = f"I = {sign}_{{L}} {form(self.field)}"
        return say(lang, f"Evaluate #1, where #2 is {en}.", f"计算曲线积分 #1，其中 #2 是{zh}。", integral, "L", *path)

    def strips(self, curl: Expr) -> tuple[Expr, Expr]:
        """What is left to integrate, and its letter, once y or the angle is integrated out."""
        if self.shape == "rectangle":
            return between(antiderivative(curl, y), y, 0, self.sizes[1]), x
        return self.angle * _radial(curl), r

    def total(self, strips: Expr, letter: Expr) -> Expr:
        return between(antiderivative(strips, letter), letter, 0, self.sizes[0])

    def answer(self) -> Answer:
        return Exact(self.sense * (self.total(*self.strips(self.curl)) - self.diameter))

    def solve(self, work: Working) -> Expr:
        (p, q), size = self.field, self.sizes[0]
        work.step(
            "Put #1 and #2. Both are smooth on the whole plane.",
            "记 #1，#2，二者在全平面上具有一阶连续偏导数。",
            f"P = {p}",
            f"Q = {q}",
        )
        # A slip in the constant term keeps the symmetry that polar coordinates rely on.
        constant = subs(self.curl, {x: 0, y: 0})
        curl = self.curl - constant + work.computed(constant)
        difference = tex("#1 = #2 - #3 = #4", _CURL, diff(q, x), diff(p, y), curl)
        work.step("Differentiating, #1.", "求偏导数，得 #1。", difference)
        left, segment = multiple(self.sense, "I"), Expr.of(0)
        if self.shape == "semicircle":
            segment, left = work.computed(self.diameter), f"{left} + J"
            work.step(
                "Close the curve with the diameter from #1 to #2. There #3, so the integral along it is #4.",
                "补上从点 #1 到点 #2 的直径，其上 #3，故沿该直径的积分为 #4。",
                *((-size, 0), (size, 0), "y = 0"),
                tex(r"J = \int_{#1}^{#2} #3 \,dx = #4", -size, size, subs(p, {y: 0}), segment),
            )
        en, zh = ("positive", "一致") if self.sense > 0 else ("negative", "相反")
        work.step(
            f"Let #1 be the region enclosed. As #2 runs along its boundary in the {en} sense, "
            "Green's theorem gives #3.",
            f"记所围闭区域为 #1，#2 的方向与其边界的正向{zh}，由格林公式得 #3。",
            *("D", "L", f"{left} = {_OVER_REGION}"),
        )
        strips, letter = self.strips(curl)
        enclosed = work.computed(self.total(strips, letter))
        inner: tuple[object, ...]
        if self.shape == "rectangle":
            en, zh, inner = "The double integral is #1.", "化为二次积分：#1。", (self.sizes[1], curl, y)
        else:
            en, zh = "In polar coordinates, the double integral is #1.", "利用极坐标计算该二重积分：#1。"
            inner = self.angle, _radial(curl), r"\theta"
        iterated = r"\int_{0}^{#1} \int_{0}^{#2} #3 \,d#4 \,d#5 = \int_{0}^{#1} #6 \,d#5 = #7"
        work.step(en, zh, tex(iterated, size, *inner, letter, strips, enclosed))
        value = self.sense * (enclosed - segment)
        work.step("Hence #1.", "故 #1。", f"I = {value}")
        return value

    def traps(self) -> dict[str, Answer]:
        enclosed = self.total(*self.strips(self.curl))
        wrong = {"forgets the closing segment": enclosed} if self.diameter else {}
        wrong["mistakes the orientation"] = self.diameter - enclosed
        if self.shape == "rectangle":
            wrong["gives the polynomial term of P the wrong sign"] = self.total(
                *self.strips(self.curl + 2 * diff(self.p, y))
            )
            wrong["leaves out the polynomial term of P"] = self.total(*self.strips(Expr.of(self.weight)))
        else:
            on_circle = subs(self.curl, {x: self.sizes[0], y: 0})
            wrong["uses the circle's equation inside it"] = self.total(*self.strips(on_circle)) - self.diameter
            wrong["forgets the Jacobian"] = self.total(self.strips(self.curl)[0] / r, r) - self.diameter
        return {mistake: Exact(self.sense * value) for mistake, value in wrong.items()}

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        return replace(self, gradient=rng.choice(_GRADIENTS))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, sense=-self.sense)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, sizes=(rng.randint(1, 4), *self.sizes[1:]))


def _radial(curl: Expr) -> Expr:
    """A function of x^2 + y^2 in polar coordinates, times the Jacobian."""
    return subs(curl, {x: r, y: 0}) * r
