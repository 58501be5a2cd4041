"""Simpson's rule, in exact arithmetic."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, cos, expand, group, over, pi, plus, say, sin, subs, symbol, tex, times
from unrote.algebra.integers import nonzero
from unrote.algebra.operations import combination
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.notation import equations

x = symbol("x")


@dataclass(frozen=True)
class SimpsonsRule(WorkedFamily):
    """The exact value of Simpson's approximation to an integral, on two, four or six subintervals."""

    unknown = "constant"

    term: Expr
    constant: Scalar
    factor: Expr
    """The integrand is (term + constant) times this."""
    low: int
    width: int
    """Of one subinterval."""
    count: int
    by_width: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        low, width = rng.randint(-3, 3), rng.randint(1, 2)
        if level == 1:
            low = rng.randint(-2 * width, 1)
            term, factor = rng.randint(1, 9) * x, over(1, x**2 + rng.randint(1, 6))
        elif level == 2:
            term, factor = rng.randint(1, 5) * x ** rng.randint(1, 2), over(1, x - low + width * rng.randint(1, 2))
        else:
            low = width * rng.randint(-2, 1)
            term, factor = (
                rng.randint(1, 5) * x ** rng.randint(1, 3 - width),
                rng.choice((sin, cos))(pi * x / (6 * width)),
            )
        problem = cls(term, nonzero(rng, 12), factor, low, width, 2 * level)
        # The numerator must not be a multiple of the denominator.
        cancels = level == 2 and not subs(term + problem.constant, {x: -subs(expand(1 / factor), {x: 0})})
        return cls.sample(rng, level) if cancels else problem

    @cached_property
    def integrand(self) -> Expr:
        return group(self.term + self.constant) * self.factor

    @cached_property
    def nodes(self) -> list[int]:
        return [self.low + k * self.width for k in range(self.count + 1)]

    @cached_property
    def values(self) -> list[Expr]:
        return [expand(subs(self.integrand, {x: node})) for node in self.nodes]

    def weighted(self, odd: int, even: int) -> Expr:
        return combination([1, *[odd, even] * (self.count // 2 - 1), odd, 1], self.values)

    def prompt(self, lang: Lang) -> str:
        integral = tex(r"\int_{#1}^{#2} #3 \,dx", self.low, self.nodes[-1], self.integrand)
        en, zh = ("The composite Simpson's", "复化辛普森") if self.count > 2 else ("Simpson's", "辛普森")
        if self.by_width:
            return say(
                lang,
                f"{en} rule is applied to #1, with a distance of #2 between consecutive points at which the "
                "integrand is evaluated. Find the exact value of the approximation.",
                f"用{zh}公式近似计算 #1，相邻两个求值节点的距离为 #2。求所得近似值（保留精确形式）。",
                *(integral, self.width),
            )
        return say(
            lang,
            f"{en} rule is applied to #1, with #2 equal subintervals (#3 points in all). "
            "Find the exact value of the approximation.",
            f"将积分区间 #2 等分（共取 #3 个节点），用{zh}公式近似计算 #1。求所得近似值（保留精确形式）。",
            *(integral, self.count, self.count + 1),
        )

    def answer(self) -> Answer:
        return Exact(self.weighted(4, 2) * self.width / 3)

    def solve(self, work: Working) -> Expr:
        work.step(
            "Let #1. The step is #2, and the nodes, numbered from zero, are #3.",
            "记 #1。步长为 #2，节点（从零开始编号）依次为 #3。",
            tex("f(x) = #1", self.integrand),
            tex(r"h = \frac{#1 - #2}{#3} = #4", self.nodes[-1], self.low, self.count, self.width),
            self.nodes,
        )
        values = work.computed(self.values)
        names = [f"f({node})" for node in self.nodes]
        table = equations(names, values)
        work.step("The values there are #1.", "各节点处的函数值为 #1。", table)
        parts = [
            (1, slice(None, None, self.count), "The endpoints give #1.", "两端点处的函数值之和为 #1。"),
            (4, slice(1, None, 2), "The odd-numbered nodes give #1.", "奇数号节点处的函数值之和为 #1。"),
            (2, slice(2, -1, 2), "The even-numbered interior nodes give #1.", "偶数号内节点处的函数值之和为 #1。"),
        ]
        symbolic, numeric, total = [], [], Expr.of(0)
        for weight, places, en, zh in parts[: 1 + min(self.count // 2, 2)]:
            name, part = plus(*names[places]), Expr.total(values[places])
            if len(names[places]) > 1:
                part = work.computed(part)
                work.step(en, zh, tex("#1 = #2", name, part))
            symbolic.append(name if weight == 1 else f"{weight}[{name}]" if " + " in name else f"{weight}{name}")
            numeric.append(part if weight == 1 else times(weight, part))
            total += weight * part
        result = work.computed(total * self.width / 3)
        work.step(
            "Simpson's rule gives #1.",
            "由辛普森公式，所求近似值为 #1。",
            tex(r"\frac{h}{3}(#1) = \frac{#2}{3}#3 = #4", plus(*symbolic), self.width, (plus(*numeric),), result),
        )
        return result

    def traps(self) -> dict[str, Answer]:
        return {
            "swaps the weights 4 and 2": Exact(self.weighted(2, 4) * self.width / 3),
            "uses the trapezium rule": Exact(self.weighted(2, 2) * self.width / 2),
            "divides the step by 6": Exact(self.weighted(4, 2) * self.width / 6),
        }

    def plain(self) -> Self:
        return replace(self, by_width=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, by_width=not self.by_width)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, constant=nonzero(rng, 12))

    @changes
    def other_condition(self, rng: Random) -> Self:
        """Another number of subintervals of the same interval."""
        if self.count > 2:
            return replace(self, width=self.width * self.count // 2, count=2)
        return replace(self, width=1, count=4) if self.width == 2 else self
