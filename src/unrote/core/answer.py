"""What counts as right."""

from dataclasses import dataclass
from typing import Protocol


class Answer(Protocol):
    @property
    def gold(self) -> str:
        """The string that `verify` needs in order to grade a response."""


@dataclass(frozen=True)
class Exact:
    """A number, or an expression in LaTeX. Any equal form is right."""

    value: int | str

    @property
    def gold(self) -> str:
        return str(self.value)
