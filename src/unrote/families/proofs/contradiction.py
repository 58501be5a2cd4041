"""Proof by contradiction."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import comb
from random import Random
from typing import Self

from unrote.algebra import plus, say, symbol, tex, times
from unrote.core.answer import Answer, Exact
from unrote.core.family import Theorem, WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working


@dataclass(frozen=True)
class Contradiction(WorkedFamily):
    """If the largest of some spaced integers were too small, they could not reach their sum."""

    size: int
    total: int
    top: int
    """How many of the largest are added."""
    gap: int
    by_mean: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        size = rng.randint(6, 10)
        top, gap = 1 if level == 1 else rng.randint(2, 4), rng.randint(2, 5) if level == 3 else 1
        return cls(size, gap * comb(size, 2) + rng.randint(2 * size, 600), top, gap)

    def packed(self, least: int, spare: int) -> list[int]:
        """As close together as is allowed, with one more for each of the last `spare`."""
        return [least + self.gap * place + (place >= self.size - spare) for place in range(self.size)]

    @cached_property
    def closest(self) -> list[int]:
        return self.packed(*divmod(self.total - self.gap * comb(self.size, 2), self.size))

    @cached_property
    def largest(self) -> str:
        return plus(*(tex("x_{#1}", place + 1) for place in range(self.size - self.top, self.size)))

    def prompt(self, lang: Lang) -> str:
        en, zh = ("mean #2", "平均数为 #2") if self.by_mean else ("sum #2", "和为 #2")
        if self.gap > 1:
            en, zh = f"{en}, and any two of them differ by at least #3", f"{zh}，且任意两数至少相差 #3"
        return say(
            lang,
            f"The positive integers #1 have {en}. Find the greatest integer #4 such that #5 must hold, "
            "and prove the inequality by contradiction.",
            f"设正整数 #1 的{zh}。求使 #5 恒成立的最大整数 #4，并用反证法证明该不等式。",
            tex(r"x_{1} < x_{2} < \cdots < x_{#1}", self.size),
            Fraction(self.total, self.size) if self.by_mean else self.total,
            self.gap,
            "M",
            rf"{self.largest} \ge M",
        )

    def answer(self) -> Answer:
        return Exact(sum(self.closest[-self.top :]))

    def solve(self, work: Working) -> int:
        rest = self.size - self.top
        if self.by_mean:
            summed = tex("#1 = #2", times(self.size, Fraction(self.total, self.size)), self.total)
            work.step("The sum of the numbers is #1.", "各数之和为 #1。", summed)
        example = self.packed(work.computed(self.closest[0]), (self.total - self.gap * comb(self.size, 2)) % self.size)
        work.step(
            "Choosing the numbers as close together as possible gives the example #1.",
            "让各数尽量接近，得到一组满足条件的数：#1。",
            tex("#1 = #2", plus(*example), self.total),
        )
        bound = sum(example[rest:])
        if self.top > 1:
            bound = work.computed(bound)
        work.step(
            "In this example #1, so no greater value of #2 will do.",
            "此例中 #1，故 #2 不能取更大的值。",
            tex("#1 = #2", self.largest, bound),
            "M",
        )
        work.step(
            "Suppose, for a contradiction, that some numbers satisfy the conditions and have #1.",
            "反设存在满足条件的一组数，使得 #1。",
            tex(r"#1 \le #2", self.largest, bound - 1),
        )
        pivot, spread = symbol(tex("x_{#1}", rest + 1)), self.gap * comb(self.top, 2)
        most = (bound - 1 - spread) // self.top
        if self.top > 1:
            work.step(
                "Each number exceeds the one before by at least #1, so #2. As #3 is an integer, #4.",
                "每个数至少比前一个数大 #1，故 #2。又 #3 是整数，所以 #4。",
                self.gap,
                tex(r"#1 \le #2 \le #3", self.top * pivot + spread, self.largest, bound - 1),
                pivot,
                tex(r"#1 \le #2", pivot, most),
            )
        below = [most - self.gap * place for place in range(rest, 0, -1)]
        work.step(
            "Going down from #1, the numbers fall by at least #2 at each step, so #3.",
            "从 #1 往前，各数依次至少减小 #2，故 #3。",
            pivot,
            self.gap,
            tex(r"\sum_{j=1}^{#1} x_{j} \le #2 = #3", rest, plus(*below), sum(below)),
        )
        work.step(
            "Then #1, which contradicts the hypothesis. Hence #2 always holds, and #3.",
            "于是 #1，与题设矛盾。故 #2 恒成立，#3。",
            tex(
                r"\sum_{j=1}^{#1} x_{j} \le #2 + #3 = #4 < #5",
                self.size,
                sum(below),
                bound - 1,
                sum(below) + bound - 1,
                self.total,
            ),
            tex(r"#1 \ge #2", self.largest, bound),
            tex("M = #1", bound),
        )
        return bound

    def formal(self) -> Theorem:
        names = [f"x{place + 1}" for place in range(self.size)]
        listed, spaced = " ".join(names), (f"{low} + {self.gap} ≤ {high}" for low, high in pairwise(names))
        given = " → ".join(["0 < x1", *spaced, f"{plus(*names)} = {self.total}"])
        example = " ".join([*map(str, self.closest), *["(by decide)"] * (self.size + 1)])
        most = (sum(self.closest[-self.top :]) - 1 - self.gap * comb(self.top, 2)) // self.top
        return Theorem(
            f"theorem greatest_bound (M : Int) :\n    (∀ {listed} : Int, {given} →\n"
            f"      M ≤ {plus(*names[-self.top :])}) ↔ M ≤ {self.answer().gold}",
            f"by\n  constructor\n  · intro h\n    have := h {example}\n    omega\n"
            f"  · intro _ {listed}\n    intros\n    apply Decidable.byContradiction\n    intro small\n"
            f"    have : {names[-self.top]} ≤ {most} := by omega\n    omega",
        )

    def traps(self) -> dict[str, Answer]:
        bound = sum(self.closest[-self.top :])
        return {
            "uses only the mean": Exact(-(-self.top * self.total // self.size)),
            "gives the value that was refuted": Exact(bound - 1),
            "finds the greatest possible value": Exact(self.total - sum(self.packed(1, 0)[: -self.top])),
        }

    def plain(self) -> Self:
        return replace(self, by_mean=False)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, by_mean=not self.by_mean)

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, total=self.total + rng.randint(1, 30))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, top=self.top % 4 + 1)
