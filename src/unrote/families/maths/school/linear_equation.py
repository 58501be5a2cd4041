"""Linear equations in one unknown."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from unrote.algebra import Expr, Scalar, group, plus, ratio, say, symbol, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

x = symbol("x")


@dataclass(frozen=True)
class LinearEquation(WorkedFamily):
    """An equation of the first degree, with the unknown on one side, on both, or in brackets."""

    unknown = "d"

    a: int
    b: int
    c: int
    d: Scalar
    """The equation is ax + b = cx + d."""
    bracketed: bool = False
    """Then it is a(x + b) = cx + d."""
    swapped: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        while True:
            a, b, root = rng.randint(2, 9), nonzero(rng, 9 if level == 3 else 20), nonzero(rng, 15)
            c = 0 if level == 1 else nonzero(rng, 9)
            d = (a - c) * root + (a * b if level == 3 else b)
            if abs(a - c) > 1 and 0 < abs(d) < 150:
                return cls(a, b, c, d, bracketed=level == 3)

    @cached_property
    def constant(self) -> int:
        return self.a * self.b if self.bracketed else self.b

    def equation(self, left: Expr) -> str:
        sides = str(left), plus(self.c * x, self.d)
        return " = ".join(sides[::-1] if self.swapped else sides)

    def prompt(self, lang: Lang) -> str:
        left = self.a * group(x + self.b) if self.bracketed else self.a * x + self.b
        return say(lang, "Solve #1 for #2.", "解关于 #2 的方程 #1。", self.equation(left), x)

    def answer(self) -> Answer:
        return Exact(ratio(self.d - self.constant, self.a - self.c))

    def solve(self, work: Working) -> Expr:
        constant, slope = self.constant, self.a - self.c
        if self.bracketed:
            constant = work.computed(constant, mistake=self.b)
            work.step("Expand the brackets: #1.", "去括号，得 #1。", self.equation(self.a * x + constant))
        if self.c:
            moved = f"{plus(self.a * x, -self.c * x)} = {plus(self.d, -constant)}"
            work.step("Take the unknown to one side and the constants to the other: #1.", "移项，得 #1。", moved)
        right = work.computed(self.d - constant, mistake=self.d + constant)
        if self.c:
            work.step("Collect like terms: #1.", "合并同类项，得 #1。", tex("#1 = #2", slope * x, right))
        else:
            sides = dict.fromkeys((str(slope * x), plus(self.d, -constant), str(right)))
            work.step("Take the constant to the other side: #1.", "移项，得 #1。", " = ".join(sides))
        root = work.computed(ratio(right, slope))
        work.step("Divide both sides by #1: #2.", "两边同除以 #1，得 #2。", slope, tex("x = #1", root))
        return root

    def traps(self) -> dict[str, Answer]:
        slope = self.a - self.c
        wrong = {"expands only the first term": ratio(self.d - self.b, slope)} if self.bracketed else {}
        wrong["moves the constant without changing its sign"] = ratio(self.d + self.constant, slope)
        if self.c and self.a + self.c:
            wrong["moves the term in x without changing its sign"] = ratio(self.d - self.constant, self.a + self.c)
        wrong["forgets to divide"] = Expr.of(self.d - self.constant)
        wrong["subtracts the coefficient"] = Expr.of(self.d - self.constant - slope)
        return {mistake: Exact(root) for mistake, root in wrong.items()}

    def plain(self) -> Self:
        return replace(self, swapped=False) if self.swapped else self

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, swapped=not self.swapped)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, d=self.d + (self.a - self.c) * nonzero(rng, 3) or self.d)
