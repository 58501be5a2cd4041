"""The law of total probability, and Bayes' rule."""

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import comb
from random import Random
from typing import NamedTuple, Self

from unrote.algebra import plus, say, tex, times
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves
from unrote.core.problem import Lang
from unrote.core.working import Working


class Setting(NamedTuple):
    """In one language. The priors go at #2, the rates at #3, the trials at #4 and the cause asked for at #6."""

    opening: str
    once: tuple[str, str]
    """After a failure, and after a success."""
    repeated: str
    successes: tuple[str, str, str]
    """What fills the gap in `repeated`, for none, some and all."""
    cause: str


_QUESTION = " Find the probability that {}, as a fraction.", "求{}的概率（用分数表示）。"
_HOW_MANY = "none", "exactly #5", "all"
_SETTINGS = [
    (
        Setting(
            "Suppliers #1 deliver #2 of a shop's crates of peaches, and each of their peaches is ripe with probability "
            "#3, respectively. A crate is chosen at random. ",
            ("A random peach from it is not ripe.", "A random peach from it is ripe."),
            "Given the supplier, peaches ripen independently. A customer tries #4 and finds {} of them ripe.",
            _HOW_MANY,
            "the crate came from supplier #6",
        ),
        Setting(
            "某店的整箱桃子来自 #1 号供应商，所占比例依次为 #2，各供应商的桃子成熟的概率依次为 #3。现任取一箱，",
            ("从中任取一个，发现尚未成熟。", "从中任取一个，发现已经成熟。"),
            "从中抽查 #4 个（供应商给定时，各个桃子是否成熟相互独立），发现{}。",
            ("都未成熟", "恰有 #5 个成熟", "全都成熟"),
            "这箱桃子来自 #6 号供应商",
        ),
    ),
    (
        Setting(
            "Archers of grades #1 make up #2 of a club, and hit the target with probabilities #3, respectively. "
            "An archer is chosen at random. ",
            ("She shoots once and misses.", "She shoots once and hits."),
            "Given her grade, her shots are independent. She takes #4 shots and hits with {} of them.",
            _HOW_MANY,
            "she is of grade #6",
        ),
        Setting(
            "某射箭队中 #1 级射手所占的比例依次为 #2，各级射手的命中率依次为 #3。现任选一名射手，",
            ("射箭一次，结果没有命中。", "射箭一次，结果命中。"),
            "独立地射箭 #4 次，结果{}。",
            ("均未命中", "恰好命中 #5 次", "全部命中"),
            "该射手是 #6 级射手",
        ),
    ),
    (
        Setting(
            "Coins of types #1 make up #2 of those in a bag, and land heads with probabilities #3, respectively. "
            "A coin is drawn at random. ",
            ("It is tossed once and lands tails.", "It is tossed once and lands heads."),
            "This coin is tossed #4 times independently, and lands heads on {} of the tosses.",
            _HOW_MANY,
            "the coin is of type #6",
        ),
        Setting(
            "袋中第 #1 类硬币所占的比例依次为 #2，各类硬币掷出正面的概率依次为 #3。现任取一枚，",
            ("抛掷一次，出现反面。", "抛掷一次，出现正面。"),
            "独立地抛掷 #4 次，结果{}。",
            ("全是反面", "恰好出现 #5 次正面", "全是正面"),
            "这枚硬币属于第 #6 类",
        ),
    ),
]


def decimal(value: Fraction) -> str:
    return f"{Decimal(value.numerator) / value.denominator:f}"


@dataclass(frozen=True)
class BayesRule(WorkedFamily):
    """The probability of a cause, given one observation or several."""

    priors: tuple[Fraction, ...]
    rates: tuple[Fraction, ...]
    trials: int
    hits: int
    asked: int
    setting: int = 0

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        causes, grid = (2 if level == 1 else 3), (20 if level == 1 else 10)
        cuts = [0, *sorted(rng.sample(range(1, grid), causes - 1)), grid]
        priors = tuple(Fraction(b - a, grid) for a, b in pairwise(cuts))
        rates = tuple(Fraction(each, grid) for each in rng.sample(range(1, grid), causes))
        trials = rng.randint(2, 3) if level == 3 else 1
        return cls(priors, rates, trials, rng.randint(0, trials), rng.randrange(causes), rng.randrange(len(_SETTINGS)))

    @cached_property
    def likelihoods(self) -> list[Fraction]:
        return [comb(self.trials, self.hits) * p**self.hits * (1 - p) ** (self.trials - self.hits) for p in self.rates]

    @cached_property
    def joint(self) -> list[Fraction]:
        return [a * b for a, b in zip(self.priors, self.likelihoods, strict=True)]

    def observed(self, setting: Setting) -> str:
        if self.trials == 1:
            return setting.once[self.hits]
        return setting.repeated.format(setting.successes[(self.hits > 0) + (self.hits == self.trials)])

    def prompt(self, lang: Lang) -> str:
        en, zh = (
            each.opening + self.observed(each) + question.format(each.cause)
            for each, question in zip(_SETTINGS[self.setting], _QUESTION, strict=True)
        )
        labels, shares = list(range(1, len(self.priors) + 1)), [rf"{100 * each}\%" for each in self.priors]
        return say(lang, en, zh, labels, shares, list(map(decimal, self.rates)), self.trials, self.hits, self.asked + 1)

    def answer(self) -> Answer:
        return Exact(self.joint[self.asked] / sum(self.joint))

    def solve(self, work: Working) -> Fraction:
        en, zh = (each.cause for each in _SETTINGS[self.setting])
        work.step(
            f"Let #1 be the observed event, and #2 the event that {en}. The events #2 form a partition, with #3.",
            f"以 #1 表示观察到的事件，#2 表示“{zh}”。诸 #2 构成样本空间的一个划分，且 #3。",
            *("B", "A_{i}", ",\\ ".join(f"P(A_{{{i + 1}}}) = {decimal(p)}" for i, p in enumerate(self.priors))),
            *("", "", "i"),
        )
        likelihoods, shown = [], []
        for i, (rate, likelihood) in enumerate(zip(self.rates, self.likelihoods, strict=True)):
            powers = ((decimal(rate), self.hits), (decimal(1 - rate), self.trials - self.hits))
            factors = [f"{base}^{{{n}}}" if n > 1 else base for base, n in powers if n]
            choose = [tex(r"\binom{#1}{#2}", self.trials, self.hits)] * (0 < self.hits < self.trials)
            working = [times(*choose, *factors)] if self.trials > 1 else [f"1 - {decimal(rate)}"] * (not self.hits)
            likelihoods.append(work.computed(likelihood, mistake=1 - likelihood))
            shown.append(" = ".join([rf"P(B \mid A_{{{i + 1}}})", *working, decimal(likelihoods[-1])]))
        en, zh = ("By the binomial distribution", "由二项分布") if self.trials > 1 else ("From the data", "由题设")
        work.step(en + ", #1.", zh + "，#1。", ",\\ ".join(shown))
        pairs = list(zip(self.priors, likelihoods, strict=True))
        products = [times(decimal(a), decimal(b)) for a, b in pairs]
        total = work.computed(Fraction(sum(a * b for a, b in pairs)))
        evidence = tex("P(B) = #1 = #2", plus(*products), decimal(total))
        work.step("By the law of total probability, #1.", "由全概率公式，#1。", evidence)
        posterior = self.priors[self.asked] * likelihoods[self.asked] / total
        rule = r"P(A_{#1} \mid B) = \frac{P(A_{#1})P(B \mid A_{#1})}{P(B)} = \frac{#2}{#3} = #4"
        rule = tex(rule, self.asked + 1, products[self.asked], decimal(total), posterior)
        work.step("By Bayes' rule, #1.", "由贝叶斯公式，#1。", rule)
        return posterior

    def traps(self) -> dict[str, Answer]:
        return {
            "ignores the base rates": Exact(self.likelihoods[self.asked] / sum(self.likelihoods)),
            "reverses the conditioning": Exact(self.likelihoods[self.asked]),
            "gives the joint probability": Exact(self.joint[self.asked]),
            "ignores the observation": Exact(self.priors[self.asked]),
        }

    def plain(self) -> Self:
        return replace(self, setting=0)

    @preserves
    def restated(self, rng: Random) -> Self:
        return replace(self, setting=rng.randrange(len(_SETTINGS)))

    @changes
    def one_number(self, rng: Random) -> Self:
        return replace(self, rates=(Fraction(rng.randint(1, 9), 10), *self.rates[1:]))

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, hits=rng.randint(0, self.trials))
