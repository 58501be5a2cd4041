"""Suites: named selections of problems. A family's name selects a study of that family alone."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from unrote.benchmarks import aiw
from unrote.core.errors import UnroteError, require_positive, unknown
from unrote.core.family import Family
from unrote.core.problem import Problem
from unrote.families import all_families
from unrote.suites import generated
from unrote.suites.selection import Choices, Selection

SUITES = {
    "aiw": "The Alice in Wonderland study on fresh problems: every variation, style and perturbation.",
    "aiw-paper": "The study's own prompts, by id. By default, the twelve of its Figure 1.",
}

_AIW = (
    "siblings",
    "sibling-total",
    "shared-siblings",
    "children-by-gender",
    "friends",
    "extended-family",
    "cousins",
    "colleague-circles",
    "parametric-siblings",
)
_STUDY_TRIALS = 10
_PAPER_TRIALS = 30


def select(names: Sequence[str], choices: Choices, limit: int | None = None) -> Selection:
    require_positive(limit=limit)
    if not names:
        raise UnroteError("Name a suite or a family. `unrote list` shows them.")
    selection, used = Selection([], _STUDY_TRIALS), set()
    if "aiw-paper" in names:
        used |= {"ids", "data"}
    if families := _families([name for name in names if name != "aiw-paper"]):
        used |= generated.CHOICES
    choices.refuse_unused(used, " and ".join(names))
    if "aiw-paper" in names:
        problems, left_out = aiw.problems(choices.ids, choices.data)
        selection = Selection(problems, _PAPER_TRIALS, left_out)
    if families:
        selection.problems += generated.study(families, choices)
    selection.problems = selection.problems[:limit]
    selection.notes += aiw.notes(selection.problems)
    return selection


def sample(name: str, n: int, choices: Choices) -> Iterator[Problem]:
    if n < 0:
        raise UnroteError(f"The number of problems cannot be {n}.")
    if name == "aiw-paper":
        raise UnroteError("aiw-paper is a fixed set of prompts. Generate from the suite aiw instead.")
    return islice(generated.samples(_families([name]), choices.seed, choices.lang or "en", choices.level), n)


def _families(names: Sequence[str]) -> list[type[Family]]:
    known = all_families()
    members = [member for name in names for member in (_AIW if name == "aiw" else [name])]
    for member in members:
        if member not in known and Path(member).suffix:
            raise UnroteError(f"{member} is a file, and `run` takes suites and families. `unrote grade` takes files.")
        if member not in known:
            raise unknown("suite or family", member, [*SUITES, *known])
    return [known[member] for member in dict.fromkeys(members)]
