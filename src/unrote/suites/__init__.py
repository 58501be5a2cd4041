"""Suites: named selections of problems. A family's name selects a study of that family, and a path a user's table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from unrote.benchmarks import aiw
from unrote.benchmarks.rows import read_problems
from unrote.core.errors import UnroteError, require_positive, unknown
from unrote.core.family import Family
from unrote.core.problem import Problem
from unrote.families import all_families
from unrote.suites import generated
from unrote.suites.selection import Choices, Selection
from unrote.suites.styles import chosen_styles, styled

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
_FILE_CHOICES = {"style", "column", "decimal"}
_FILE_STYLES = ("standard", "thinking", "restricted", "completion", "bare")
_STUDY_TRIALS = 10
_PAPER_TRIALS = 30


def select(names: Sequence[str], choices: Choices, limit: int | None = None) -> Selection:
    require_positive(limit=limit)
    if not names:
        raise UnroteError("Name a suite, a family or a file. `unrote list` shows them.")
    files = [name for name in names if _is_file(name)]
    families = _families([name for name in names if name != "aiw-paper" and name not in files])
    sources = (("aiw-paper" in names, {"ids", "data"}), (families, generated.CHOICES), (files, _FILE_CHOICES))
    choices.refuse_unused({flag for present, flags in sources if present for flag in flags}, " and ".join(names))
    selection = Selection([], _STUDY_TRIALS if families else 1)
    if "aiw-paper" in names:
        problems, left_out = aiw.problems(choices.ids, choices.data)
        selection = Selection(problems, _PAPER_TRIALS, left_out)
    if files:
        selection.problems += _from_files(files, choices, selection.notes)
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


def _is_file(name: str) -> bool:
    """No suite or family has a dot or a slash in its name."""
    return any(mark in name for mark in "./\\")


def _from_files(names: Sequence[str], choices: Choices, notes: list[str]) -> list[Problem]:
    styles = chosen_styles(choices.styles, ["standard"], _FILE_STYLES)
    rows = read_problems([Path(name).expanduser() for name in names], dict(choices.columns), choices.decimal, notes)
    return [
        replace(
            row,
            id=f"{row.id}-{style}" if styles[1:] else row.id,
            style=style,
            prompt=styled(row.prompt, style, row.lang),
        )
        for row in rows
        for style in styles
    ]


def _families(names: Sequence[str]) -> list[type[Family]]:
    known = all_families()
    members = [member for name in names for member in (_AIW if name == "aiw" else [name])]
    for member in members:
        if member not in known:
            raise unknown("suite or family", member, [*SUITES, *known])
    return [known[member] for member in dict.fromkeys(members)]
