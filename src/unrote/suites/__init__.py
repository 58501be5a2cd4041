"""Suites: selections of problems. A family's name selects a study of that family, and a path a user's own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from unrote.benchmarks.graded import AGREEMENT
from unrote.benchmarks.rows import longer_id
from unrote.core.errors import UnroteError, require_positive
from unrote.core.family import Family
from unrote.core.problem import Lang, Problem
from unrote.core.spool import Spool
from unrote.families.kinematics.filmed import Filmed
from unrote.suites import generated
from unrote.suites.selection import Choices, Selection
from unrote.suites.sources import QUICK, is_composite, resolve


def select(names: Sequence[str], choices: Choices, limit: int | None = None, *, sees: bool = False) -> Selection:
    """`sees` says that the model takes video, which only `quick` asks."""
    require_positive(limit=limit)
    if not names:
        raise UnroteError("Name a suite, a family or a file. `unrote list` shows them.")
    files = [name for name in names if is_composite(name)]
    named = resolve(name for name in names if name not in files)
    suites, notes = [], list[str]()
    if files:
        from unrote.suites.quick import NO_VIDEO, quick_suite
        from unrote.suites.written import read_suite

        suites = [quick_suite(with_video=sees) if n == QUICK else read_suite(Path(n).expanduser()) for n in files]
        notes += [NO_VIDEO] * (QUICK in files and not sees)
    entries = [entry.under(choices, limit) for suite in suites for entry in suite.entries]
    sources = [named, *(entry.sources for entry in entries)]
    choices.refuse_unused(sources, " and ".join(names))
    of_a_judge = any(AGREEMENT in each.argued.names for each in sources)
    if of_a_judge and len({*names} - {*files}) + len(entries) > 1:
        raise UnroteError(f"{AGREEMENT} asks at temperature 0, as a judge is asked, so run it on its own.")
    parts = named.parts(choices, limit, notes)
    for entry in entries:
        try:
            parts += entry.sources.parts(entry.choices, entry.limit, notes)
        except UnroteError as error:
            raise UnroteError(f"{entry.place}: {error}") from None
    return Selection(
        problems=parts[0] if len(parts) == 1 else Spool(_joined(parts)),
        trials=next((suite.trials for suite in suites if suite.trials), max(each.trials for each in sources)),
        temperature=0.0 if of_a_judge or all(each.are_clips for each in sources) else 1.0,
        notes=notes,
        strategies=next((suite.strategies for suite in suites if suite.strategies), ()),
        turns=next((suite.turns for suite in suites if suite.strategies), None),
    )


def sample(name: str, n: int, choices: Choices) -> Iterator[Problem]:
    """A suite's families take turns."""
    if n < 0:
        raise UnroteError(f"The number of problems cannot be {n}.")
    if name == "aiw-paper":
        raise UnroteError("aiw-paper is a fixed set of prompts. Generate from the suite aiw instead.")
    if not (families := resolve([name]).families):
        raise UnroteError(
            f"Problems are generated from a family, a Python file or a suite of families, not from {name}."
        )
    places = (divmod(place, len(families)) for place in range(n))
    lang = choices.lang or "en"
    return (_sampled(families[turn], index, lang, choices) for index, turn in places)


def _sampled(family: type[Family], index: int, lang: Lang, choices: Choices) -> Problem:
    if issubclass(family, Filmed):
        return generated.filmed_at(family, choices.seed, index, lang, choices.level, generated.Filming())
    return generated.drawn_at(family, choices.seed, index, lang, choices.level).problem()


def _joined(parts: Sequence[Sequence[Problem]]) -> Iterator[Problem]:
    """A problem that two parts share is asked once. Another problem with an earlier one's id gets a suffix."""
    earlier: dict[str, int] = {}
    for part in parts:
        renamed = {each.id: longer_id(each) for each in part if earlier.get(each.id, hash(each)) != hash(each)}
        if renamed:  # A perturbation belongs to its own original, even if it reads like another's.
            renamed |= {each.id: longer_id(each) for each in part if each.original_id in renamed}
        for each in part:
            problem = each
            if each.id in renamed:
                original = each.original_id and renamed.get(each.original_id, each.original_id)
                problem = replace(each, id=renamed[each.id], original_id=original)
            if problem.id not in earlier:
                earlier[problem.id] = hash(problem)
                yield problem
