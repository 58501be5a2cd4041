"""Proof by counting in two ways."""

from dataclasses import dataclass, replace
from itertools import product
from math import gcd, prod
from random import Random
from typing import Self

from unrote.algebra import Expr, group, plus, power, say, symbol, tex, times
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working

n, k = symbol("n"), symbol("k")

_PARTITIONS = ({0: 1}, {1: 1}, {1: 1, 2: 1}, {1: 1, 2: 3, 3: 1})
"""The ways to divide up to three flags into a given number of groups."""
_FLAGS = (((1, 0), (0, 1), (1, 1)), ((2, 0), (0, 2), (2, 1), (1, 2)), ((3, 0), (0, 3), (3, 1), (1, 3)))


def falling(length: int) -> Expr:
    return prod((group(n - place) for place in range(length)), start=Expr.of(1))


@dataclass(frozen=True)
class DoubleCounting(WorkedFamily):
    """A binomial sum counts words with flagged places, and so does its closed form."""

    red: int
    blue: int
    flags: tuple[int, int]
    """How many go on red letters, and how many on blue ones."""

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        red, blue = rng.sample(range(2, (61, 33, 16)[level - 1]), 2)
        return cls(red, blue, rng.choice(_FLAGS[level - 1]))

    @property
    def weight(self) -> Expr:
        return k ** self.flags[0] * group(n - k) ** self.flags[1]

    @property
    def summand(self) -> str:
        return tex(r"#1\binom{n}{k} \cdot #2^{k} \cdot #3^{n-k}", self.weight, self.red, self.blue)

    @property
    def cases(self) -> list[tuple[int, int, int]]:
        """The red places flagged, the blue places flagged, and the ways to group the flags for them."""
        on_red, on_blue = (_PARTITIONS[each].items() for each in self.flags)
        return [(r, b, ways * more) for (r, ways), (b, more) in product(on_red, on_blue)]

    def closed(self, counts: dict[int, int]) -> str:
        """From the coefficient for each number of flagged places."""
        letters, fewest, most = self.red + self.blue, min(counts), max(counts)
        rest = Expr.total(
            prod(
                (n - place for place in range(fewest, places)), start=Expr.of(coefficient * letters ** (most - places))
            )
            for places, coefficient in counts.items()
        )
        common = gcd(*map(int, rest.terms.values()))
        last = group(rest / common) if most > fewest else ""
        return times(f"{common * falling(fewest)}{last}", power(letters, n - most))

    @property
    def counts(self) -> dict[int, int]:
        return {r + b: ways * self.red**r * self.blue**b for r, b, ways in self.cases}

    def prompt(self, lang: Lang) -> str:
        return say(
            lang,
            "Let #1 be an integer. Find a closed form for #2, and prove it by counting one set in two ways.",
            "设整数 #1。求 #2 的封闭形式，并用算两次的方法证明。",
            tex(r"n \ge #1", sum(self.flags)),
            rf"S = \sum_{{k=0}}^{{n}} {self.summand}",
        )

    def answer(self) -> Answer:
        return Exact(self.closed(self.counts))

    def solve(self, work: Working) -> str:
        used = [(flags - 1, colour) for colour, flags in enumerate(self.flags) if flags]
        en = " and ".join(
            ("one flag at a {} position", "two flags at {} positions", "three flags at {} positions")[more].format(
                ("red", "blue")[colour]
            )
            for more, colour in used
        )
        zh = "，".join(f"在{'红蓝'[colour]}色位置上插{'一两三'[more]}面旗" for more, colour in used)
        if max(self.flags) > 1:
            en, zh = (
                f"{en}, where the flags are distinct and may share a position",
                f"{zh}（旗各不相同，同一位置可插多面）",
            )
        work.step(
            "Take an alphabet of #1 red and #2 blue letters, and give each position in a word the colour of its "
            f"letter. We count the ways to write a word of length #3 and put {en}.",
            "取 #1 个红色字母和 #2 个蓝色字母，规定字符串中每个位置的颜色即该处字母的颜色。"
            f"用这些字母写一个长为 #3 的字符串，再{zh}，下面计算这样做的方法数。",
            self.red,
            self.blue,
            n,
        )
        work.step(
            "First choose the word. There are #1 words with exactly #2 red positions, and each can be "
            "flagged in #3 ways. Summing over #2 gives #4.",
            "先写字符串，再插旗。恰有 #2 个红色位置的字符串有 #1 个，每个有 #3 种插法。对 #2 求和，总数为 #4。",
            tex(r"\binom{n}{k} \cdot #1^{k} \cdot #2^{n-k}", self.red, self.blue),
            k,
            n - k if self.flags == (0, 1) else self.weight,
            "S",
        )
        en, zh = "", ""
        if all(self.flags):
            en = " A flag meant for a red position cannot share it with one meant for a blue position."
            zh = "注意应插在红色位置的旗与应插在蓝色位置的旗不能插在同一处。"
        work.step(
            "Now place the flags first, then choose a letter of the right colour for each flagged position, and then "
            f"fill the other positions, with #1 choices for each.{en}",
            f"另一方面，可以先插旗，再为每个插旗的位置选一个相应颜色的字母，最后填其余位置，每个位置有 #1 种选法。{zh}",
            tex("#1 + #2 = #3", self.red, self.blue, self.red + self.blue),
        )
        counts = {}
        for r, b, ways in self.cases:
            counts[r + b] = coefficient = work.computed(ways * self.red**r * self.blue**b)
            letters = [
                tex("#1^{#2}", base, each) if each > 1 else base
                for base, each in ((self.red, r), (self.blue, b))
                if each
            ]
            others = power(self.red + self.blue, n - r - b)
            work.step(
                "With flags at exactly #1 of the positions, the number of ways is #2."
                + " The first factor counts the choices of the two flags that share a position." * (ways > 1),
                "恰有 #1 个位置插旗的方法数为 #2" + "，其中第一个因子是选出同位置的两面旗的方法数" * (ways > 1) + "。",
                r + b,
                f"N_{{{r + b}}} = "
                + times(*[ways] * (ways > 1), falling(r + b), *letters, others)
                + f" = {times(coefficient * falling(r + b), others)}",
            )
        closed = self.closed(counts)
        work.step(
            "The two counts agree, so #1.",
            "两种计数的结果相等，故 #1。",
            f"S = {plus(*(f'N_{{{places}}}' for places in counts))} = {closed}",
        )
        return closed

    def traps(self) -> dict[str, Answer]:
        places = sum(self.flags)
        return {
            "puts the flags in different places": Exact(self.closed({places: self.counts[places]})),
            "forgets to choose the flagged letters": Exact(self.closed({r + b: ways for r, b, ways in self.cases})),
            "swaps the colours": replace(self, red=self.blue, blue=self.red).answer(),
            "ignores the weight": Exact(power(self.red + self.blue, n)),
        }

    @preserves
    def restated(self, rng: Random) -> Self:
        """With n - k for k."""
        return replace(self, red=self.blue, blue=self.red, flags=self.flags[::-1])

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, red=max(self.red, self.blue) + rng.randint(1, 3))
