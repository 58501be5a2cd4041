"""What counts as right."""

from dataclasses import dataclass
from typing import Any, Protocol

from unrote.core.typeset import typeset


class Answer(Protocol):
    @property
    def gold(self) -> str:
        """The string that `verify` needs in order to grade a response."""


@dataclass(frozen=True)
class Exact:
    """A number, LaTeX, or anything that `typeset` writes as LaTeX. Any equal form is right."""

    value: Any

    @property
    def gold(self) -> str:
        return typeset(self.value)
