"""What one comparison knows besides the two answers, and how much work it may still do."""

import re
from dataclasses import dataclass

from unrote.answers.reading.tree import TooHard

STEPS = 50_000
"""A step is about a microsecond or two of work."""


@dataclass(slots=True)
class Context:
    question: str
    digits: int | None
    tolerance: float
    log_base_ten: bool = False
    general_solution: bool = False
    """The gold defines a function, so an arbitrary constant in it is part of the answer."""
    steps: int = STEPS
    note: str = ""
    """The allowance that made the answers match, for the verdict's reason."""
    objection: str = ""
    """Why an answer of the right value is wrong all the same."""

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooHard("comparing it takes too many steps")

    def asks(self, pattern: re.Pattern[str]) -> bool:
        return pattern.search(self.question) is not None
