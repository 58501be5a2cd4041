"""What a grader says about one response."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    UNPARSED = "unparsed"
    """The response commits to no answer."""
    TRUNCATED = "truncated"
    """The response was cut off before it ended."""
    UNDECIDED = "undecided"
    """The grader could not tell whether the answer is right."""
    ERROR = "error"
    """The request failed, or the gold could not be read."""


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    score: float
    answer: str | None
    """The answer that the response commits to, if it has one."""
    reason: str
    grader: str = "rule"

    @property
    def correct(self) -> bool:
        return self.status is Status.CORRECT

    def __bool__(self) -> bool:
        # Without this, `if verify(gold, response):` would accept every response.
        return self.correct
