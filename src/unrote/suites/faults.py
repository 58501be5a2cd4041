"""Checking a user's family, and saying where in the user's code a fault lies."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from unrote.benchmarks.rows import gold_fault
from unrote.core.answer import Exact
from unrote.core.errors import UnroteError
from unrote.core.family import Family
from unrote.core.problem import Lang
from unrote.core.usercode import located
from unrote.families import is_built_in


@contextmanager
def blaming(family: type[Family], method: Callable[..., Any]) -> Iterator[None]:
    """A fault in a built-in family is a bug, and keeps its traceback."""
    try:
        yield
    except UnroteError:
        raise
    except (Exception, SystemExit) as error:
        if is_built_in(family):
            raise
        raise located(error, *_place(family, method)) from error


def checked(family: type[Family], drawn: Family, lang: Lang) -> Family:
    """The same problem, once each of its methods is known to give what it should."""
    if is_built_in(family):
        return drawn
    with blaming(family, family.sample):
        if not isinstance(drawn, Family):
            raise TypeError(f"sample() must return a {family.__name__}, not {drawn!r}")
    with blaming(family, family.plain):
        if not isinstance(drawn.plain(), Family):
            raise TypeError(f"plain() must return a {family.__name__}, not {drawn.plain()!r}")
    with blaming(family, family.prompt):
        for prompt in (drawn.prompt(lang), drawn.prompt("en")):
            if not isinstance(prompt, str) or not prompt.strip():
                raise TypeError(f"prompt() must return the question as text, not {prompt!r}")
    with blaming(family, family.answer):
        if fault := gold_fault(gold := _gold(drawn.answer(), "answer() must return")):
            raise ValueError(f"answer() gave {gold!r}. {fault}")
    with blaming(family, family.solution):
        if not isinstance(solution := drawn.solution(lang), str | None):
            raise TypeError(f"solution() must return text or None, not {solution!r}")
    with blaming(family, family.traps):
        for trap in drawn.traps().values():
            _gold(trap, "each value of traps() must be")
    return drawn


def _gold(answer: object, demand: str) -> str:
    gold = getattr(answer, "gold", None)
    if not isinstance(gold, str) or (isinstance(answer, Exact) and answer.value is None):
        raise TypeError(f"{demand} an answer such as Exact(7), not {answer!r}")
    return gold


def _place(family: type[Family], method: Callable[..., Any]) -> tuple[str, int | None]:
    with suppress(AttributeError):
        code = inspect.unwrap(method).__code__
        if not method.__module__.startswith("unrote."):
            return code.co_filename, code.co_firstlineno
    return getattr(sys.modules.get(family.__module__), "__file__", None) or family.__module__, None
