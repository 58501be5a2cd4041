"""Percentage changes in a price."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import lcm, prod
from random import Random
from typing import Self

from unrote.algebra import say, tex
from unrote.algebra.integers import nonzero
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working

_GOODS = (
    ("coat", "一件外套"),
    ("bicycle", "一辆自行车"),
    ("desk", "一张书桌"),
    ("watch", "一块手表"),
    ("lamp", "一盏台灯"),
)


@dataclass(frozen=True)
class Percentages(WorkedFamily):
    """A price after one or two percentage changes, or before them."""

    price: int
    percents: tuple[int, ...]
    backwards: bool = False
    """Whether the given price is the last one."""
    goods: int = 0

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        goods = rng.randrange(len(_GOODS))
        percents = (nonzero(rng, 60, 2),) if level == 1 else (5 * nonzero(rng, 10), 5 * nonzero(rng, 10))
        factors = [Fraction(100 + percent, 100) for percent in percents]
        if prod(factors) == 1:
            return cls.sample(rng, level)
        # Every price along the way is whole.
        unit = lcm(5, factors[0].denominator, prod(factors).denominator)
        price = unit * rng.randint(1 + 20 // unit, 2000 // unit)
        return cls(int(price * prod(factors)) if level == 3 else price, percents, level == 3, goods)

    def applied(self, *percents: int) -> Fraction:
        factor = prod((Fraction(100 + percent, 100) for percent in percents), start=Fraction(1))
        return self.price / factor if self.backwards else self.price * factor

    @cached_property
    def story(self) -> tuple[str, str]:
        slots = list(enumerate(self.percents, 2))
        en = " and then ".join(f"{'rises' if percent > 0 else 'falls'} by #{slot}" for slot, percent in slots)
        zh = "，再".join(f"{'涨价' if percent > 0 else '降价'} #{slot}" for slot, percent in slots)
        return en, "先" * (len(slots) > 1) + zh

    def prompt(self, lang: Lang) -> str:
        (name, chinese), (en, zh) = _GOODS[self.goods], self.story
        if self.backwards:
            en = f"The price of a {name} {en}. It now costs #1 yuan. How many yuan did it cost at first?"
            zh = f"{chinese}{zh}，现价 #1 元。原价是多少元？"
        else:
            en = f"A {name} costs #1 yuan. Its price {en}. How many yuan does it cost now?"
            zh = f"{chinese}原价 #1 元，{zh}。现价是多少元？"
        return say(lang, en, zh, self.price, *(rf"{abs(percent)}\%" for percent in self.percents))

    def answer(self) -> Answer:
        return Exact(self.applied(*self.percents))

    def solve(self, work: Working) -> Fraction:
        price = Fraction(self.price)
        if len(self.percents) == 1:
            [percent] = self.percents
            en, zh, sign = ("rise", "涨价", "+") if percent > 0 else ("fall", "降价", "-")
            change = work.computed(price * abs(percent) / 100)
            share = tex(r"#1 \times \frac{#2}{100} = #3", price, abs(percent), change)
            work.step(f"The {en} is #1 yuan.", f"{zh} #1 元。", share)
            new = work.computed(price + change if percent > 0 else price - change)
            work.step("The new price is #1 yuan.", "现价为 #1 元。", tex(f"#1 {sign} #2 = #3", price, change, new))
            return new
        if self.backwards:
            work.step("Undo the changes, starting with the last.", "从现价出发，逐步倒推。")
        for place in (1, 0) if self.backwards else (0, 1):
            percent, en, zh = self.percents[place], ("first", "second")[place], "一二"[place]
            factor = Fraction(100 + percent, 100)
            written = rf"\left(1 {'+' if percent > 0 else '-'} \frac{{{abs(percent)}}}{{100}}\right)"
            if self.backwards:
                new = work.computed(price / factor, mistake=price * (2 - factor))
                equation = tex(r"#1 \div #2 = #3", price, written, new)
                work.step(f"Before the {en} change it cost #1 yuan.", f"第{zh}次调价前为 #1 元。", equation)
            else:
                new = work.computed(price * factor, mistake=price * (2 - factor))
                equation = tex(r"#1 \times #2 = #3", price, written, new)
                work.step(f"After the {en} change it costs #1 yuan.", f"第{zh}次调价后为 #1 元。", equation)
            price = new
        return price

    def traps(self) -> dict[str, Answer]:
        opposite = [-percent for percent in self.percents]
        if len(self.percents) == 1:
            return {
                "gives the change": Exact(abs(self.applied(*self.percents) - self.price)),
                "changes the price the wrong way": Exact(self.applied(*opposite)),
                "takes the percentage as yuan": Exact(self.price + self.percents[0]),
            }
        wrong = {"applies the opposite changes": replace(self, backwards=False).applied(*opposite)}
        if sum(self.percents) > -100:
            wrong["adds the percentages"] = self.applied(sum(self.percents))
        wrong["stops after one change"] = self.applied(self.percents[self.backwards])
        likeliest = sorted(wrong, key=lambda mistake: "opposite" in mistake and not self.backwards)
        return {mistake: Exact(wrong[mistake]) for mistake in likeliest}

    def plain(self) -> Self:
        return replace(self, goods=0)

    @preserves
    def renamed(self, rng: Random) -> Self:
        return replace(self, goods=rng.randrange(len(_GOODS)))

    @transforms(lambda price: 2 * price)
    def scaled(self, rng: Random) -> Self:
        return replace(self, price=2 * self.price)

    @changes
    def other_condition(self, rng: Random) -> Self:
        """A rise becomes a fall or the reverse, if the prices stay whole."""
        edited = replace(self, percents=(*self.percents[:-1], -self.percents[-1]))
        prices = edited.applied(*edited.percents), edited.applied(edited.percents[-self.backwards])
        return edited if all(price.denominator == 1 for price in prices) else self
