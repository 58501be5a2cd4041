"""Families of problems, and the edits whose effect on the answer they declare."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from unrote.core.answer import Answer, Exact
from unrote.core.problem import Lang, Relation
from unrote.core.working import Working

Edit = TypeVar("Edit", bound=Callable[..., Any])

_DRAWS = 100


class Family(ABC):
    """A frozen dataclass whose fields are the parameters of one problem."""

    version: ClassVar[int] = 1
    """Raised whenever the same seed would give a different problem."""
    levels: ClassVar[int] = 3

    @classmethod
    @abstractmethod
    def sample(cls, rng: Random, level: int) -> Self: ...

    @abstractmethod
    def prompt(self, lang: Lang) -> str: ...

    @abstractmethod
    def answer(self) -> Answer: ...

    def solution(self, lang: Lang) -> str | None:
        """The working, without the closing line that states the answer."""
        return None

    def traps(self) -> dict[str, Answer]:
        """Tempting wrong answers, the likeliest first."""
        return {}

    def plain(self) -> Self:
        """The same problem with its incidental choices (names, wording, order) at their defaults."""
        return self


class Theorem(NamedTuple):
    """In Lean 4, needing no library."""

    statement: str
    """Any definitions, and then the theorem up to its `:=`."""
    proof: str


class WorkedFamily(Family):
    """A family that works its solution out step by step, so that the steps can be labelled and a slip planted."""

    unknown: ClassVar[str | None] = None
    """A field that may hold any integer from 2 to 99, or a letter, and in which the answer is linear.

    Inverse questions ask for it, and chains fill it with the answer to another problem.
    """

    @abstractmethod
    def solve(self, work: Working) -> object:
        """Writes the steps, and returns the value that they arrive at."""

    def solution(self, lang: Lang) -> str:
        self.solve(work := Working(lang))
        return "\n".join(work.steps)

    def formal(self) -> Theorem | None:
        return None


@cache
def name_of(cls: type) -> str:
    """`ColleagueCircles` is called `colleague-circles`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower()


def summary_of(documented: object) -> str:
    return (documented.__doc__ or "").strip().partition("\n")[0]


@dataclass(frozen=True)
class Perturbation:
    name: str
    relation: Relation
    edit: Callable[[Any, Random], Family]
    transform: Callable[[Any], Any] | None = None

    def apply(self, original: Family, rng: Random) -> Family | None:
        """The edited problem, or None where the edit has no effect on this one.

        The edited problem is solved afresh, so a broken relation exposes a fault in the family.
        """
        before = original.answer()
        for _ in range(_DRAWS):
            edited = self.edit(original, rng)
            if not isinstance(edited, Family):
                raise TypeError(f"{self.name} must return the edited problem, not {edited!r}")
            after = edited.answer()
            if edited == original or (self.relation == "changed" and after == before):
                continue
            if self.relation != "changed" and after != self._expected(before):
                raise AssertionError(f"{self.name} turned the answer of {original} into {after.gold}")
            return edited
        return None

    def _expected(self, before: Answer) -> Answer:
        if self.transform is None:
            return before
        return Exact(self.transform(before.value)) if isinstance(before, Exact) else self.transform(before)


def _declare(relation: Relation, transform: Callable[[Any], Any] | None = None) -> Callable[[Edit], Edit]:
    def mark(edit: Edit) -> Edit:
        name = edit.__name__.replace("_", "-")
        edit.__dict__["perturbation"] = Perturbation(name, relation, edit, transform)
        return edit

    return mark


def preserves(edit: Edit) -> Edit:
    """Marks a method as an edit that keeps the answer."""
    return _declare("preserved")(edit)


def changes(edit: Edit) -> Edit:
    """Marks a method as an edit that changes the answer. Draws that happen to keep it are repeated."""
    return _declare("changed")(edit)


def transforms(function: Callable[[Any], Any]) -> Callable[[Edit], Edit]:
    """Marks a method as an edit that applies `function` to the answer's value."""
    return _declare("transformed", function)


@cache
def perturbations_of(family: type[Family]) -> dict[str, Perturbation]:
    members = {name: member for cls in reversed(family.__mro__) for name, member in vars(cls).items()}
    marked = (getattr(member, "perturbation", None) for member in members.values())
    return {each.name: each for each in marked if isinstance(each, Perturbation)}
