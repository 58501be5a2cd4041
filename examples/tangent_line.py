"""A family with a worked solution: `unrote generate examples/tangent_line.py -n 5 --out tangents.jsonl`."""

from dataclasses import dataclass, replace

from unrote import Exact, WorkedFamily, changes, preserves
from unrote.algebra import Expr, diff, polynomial, say, subs, symbol, tex

x = symbol("x")


@dataclass(frozen=True)
class TangentLine(WorkedFamily):
    """Where the tangent to a polynomial's graph meets the y-axis."""

    f: Expr
    at: int

    @classmethod
    def sample(cls, rng, level):
        coefficients = [rng.choice([-1, 1]) * rng.randint(1, 9) for _ in range(level + 2)]
        return cls(polynomial(coefficients, x), rng.choice([-3, -2, 2, 3]))

    def prompt(self, lang):
        return say(
            lang,
            "Let #1. Find the #3-intercept of the tangent to its graph at #2.",
            "设 #1，求其图像在 #2 处的切线在 #3 轴上的截距。",
            tex("f(x) = #1", self.f),
            tex("x = #1", self.at),
            "y",
        )

    def answer(self):
        return Exact(subs(self.f - x * diff(self.f, x), {x: self.at}))

    def solve(self, work):
        derivative = work.computed(diff(self.f, x))
        work.step("Differentiating gives #1.", "求导得 #1。", tex("f'(x) = #1", derivative))
        height, slope = (work.computed(subs(each, {x: self.at})) for each in (self.f, derivative))
        values = tex("f(#1) = #2", self.at, height), tex("f'(#1) = #2", self.at, slope)
        work.step("At the point of contact, #1 and #2.", "在切点处，#1，#2。", *values)
        intercept = height - slope * self.at
        result = tex(r"f(#1) - #1 \cdot f'(#1) = #2", self.at, intercept)
        work.step("So the intercept is #1.", "故所求截距为 #1。", result)
        return intercept

    def traps(self):
        height, slope = (subs(each, {x: self.at}) for each in (self.f, diff(self.f, x)))
        return {"gets the sign wrong": Exact(height + slope * self.at), "gives the slope": Exact(slope)}

    @preserves
    def irrelevant_change(self, rng):
        return replace(self, f=self.f + rng.randint(1, 5) * x)  # This tilts the tangent about its intercept.

    @changes
    def one_number(self, rng):
        return replace(self, at=2 * self.at)
