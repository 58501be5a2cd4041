"""A solution as it is worked out step by step, rightly or with one slip that the later steps inherit."""

from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Any, TypeVar

from unrote.core.problem import Lang
from unrote.core.typeset import say

T = TypeVar("T")

_MOST_STEPS = 100


@dataclass
class Working:
    lang: Lang
    slip: tuple[int, Random] | None = None
    """Which of the computed values is to be got wrong, and the stream that decides how."""
    steps: list[str] = field(default_factory=list)
    chances: int = 0
    """How many values have been computed so far."""

    def step(self, en: str, zh: str, *formulas: object) -> None:
        """Adds one line. The formulas go at #1, #2 and so on."""
        if len(self.steps) == _MOST_STEPS:
            raise OverflowError("the solution does not end")  # A slip can derail an algorithm.
        self.steps.append(say(self.lang, en, zh, *formulas))

    def computed(self, value: T, mistake: T | None = None) -> T:
        """Marks a value that a student might get wrong: as `mistake` if that is given, or by a sign or a digit.

        Go on with what this returns, and show it in the next step.
        """
        self.chances += 1
        if self.slip is None or self.slip[0] != self.chances - 1:
            return value
        wrong: T = miscomputed(value, self.slip[1]) if mistake is None or mistake == value else mistake
        return wrong


def miscomputed(value: Any, rng: Random) -> Any:
    if isinstance(value, tuple | list):
        place = rng.randrange(len(value))
        return type(value)(miscomputed(each, rng) if i == place else each for i, each in enumerate(value))
    if not isinstance(value, int | Fraction):
        return value.miscomputed(rng)
    # A count stays positive and nothing becomes zero, so that the slip does not give itself away.
    shifts = (-1, 1, -2, 2, *(-10, 10) * (not -30 <= value <= 30))
    unit = 1 if isinstance(value, int) else Fraction(1, value.denominator)
    near = [value + shift * unit for shift in shifts]
    return rng.choice([-value, *filter(None, near)] if value < 0 else [each for each in near if each > 0])
