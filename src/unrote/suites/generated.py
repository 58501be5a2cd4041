"""Turning families into problems: a study of variations and perturbations, or a stream of samples."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice

from unrote.core.errors import UnroteError, unknown
from unrote.core.family import Family, Perturbation, name_of, perturbations_of
from unrote.core.problem import Lang, Problem
from unrote.core.seeds import digest, rng_from
from unrote.suites.selection import Choices
from unrote.suites.styles import EXAMPLES, chosen_styles, styled, worked

CHOICES = {"lang", "level", "variations", "style", "perturbation"}

_STYLES = ("standard", "thinking", "restricted")
_VARIATIONS = 6
_EXAMPLES = 3
_PATIENCE = 1000
"""Draws in a row that give nothing new before a family counts as exhausted."""


def study(families: Sequence[type[Family]], choices: Choices) -> list[Problem]:
    """Every variation in every style, then its perturbations in the first style.

    In that order, any prefix of the list holds the original of each perturbed problem in it.
    """
    lang, level = choices.lang or "en", choices.level or 1
    styles = chosen_styles(choices.styles, _STYLES)
    wanted = _perturbation_names(families, choices.perturbations)
    originals: dict[str, list[Problem]] = {style: [] for style in styles}
    perturbed = []
    for family in families:
        for number, base in enumerate(_variations(family, level, choices), 1):
            edits = list(_edits(base, wanted, choices.seed))
            shown = _examples([base, *(edited for _, edited in edits)]) if EXAMPLES in styles else []
            for style in styles:
                name = f"{name_of(family)}-{number}-{style}"
                problem = _problem(base, name, level, lang, styled(base.prompt(lang), style, lang, shown))
                originals[style].append(replace(problem, style=style, variation=number))
            original = originals[styles[0]][-1]
            for edit, edited in edits:
                prompt = styled(edited.prompt(lang), styles[0], lang, shown)
                perturbed.append(
                    replace(
                        _problem(edited, f"{original.id}-{edit.name}", level, lang, prompt),
                        base_id=original.base_id,
                        style=original.style,
                        variation=number,
                        perturbation=edit.name,
                        relation=edit.relation,
                        original_id=original.id,
                    )
                )
    return [problem for problems in originals.values() for problem in problems] + perturbed


def samples(families: Sequence[type[Family]], seed: int, lang: Lang, level: int | None) -> Iterator[Problem]:
    """An endless stream that takes the families in turn, at every level unless one is given."""
    for index in count():
        for family in families:
            _check_level(family, level)
            rng = rng_from(name_of(family), family.version, seed, index)
            drawn_level = level or rng.randint(1, family.levels)
            drawn = family.sample(rng, drawn_level)
            name = f"{name_of(family)}-{digest(family.version, seed, index, drawn_level, lang)[:16]}"
            yield _problem(drawn, name, drawn_level, lang, drawn.prompt(lang))


def _problem(drawn: Family, name: str, level: int, lang: Lang, prompt: str) -> Problem:
    family, gold = type(drawn), drawn.answer().gold
    traps: dict[str, str] = {}
    for mistake, trap in drawn.traps().items():
        if trap.gold != gold and trap.gold not in traps.values():
            traps[mistake] = trap.gold
    return Problem(
        id=name,
        base_id=f"{name_of(family)}-{digest(drawn.plain().prompt('en'))[:16]}",
        family=name_of(family),
        version=family.version,
        level=level,
        lang=lang,
        prompt=prompt,
        gold=gold,
        solution=worked(drawn, lang),
        traps=traps,
    )


def _check_level(family: type[Family], level: int | None) -> None:
    if level is not None and not 1 <= level <= family.levels:
        raise UnroteError(f"{name_of(family)} has levels 1 to {family.levels}, not {level}.")


def _variations(family: type[Family], level: int, choices: Choices) -> list[Family]:
    """Different problems in the plain telling, so that only their numbers differ."""
    _check_level(family, level)
    wanted = choices.variations or _VARIATIONS
    found: dict[str, Family] = {}
    index = last_new = 0
    while len(found) < wanted:
        if index - last_new > _PATIENCE:
            raise UnroteError(
                f"{name_of(family)} has about {len(found)} different problems at level {level}, "
                f"not {wanted}. Ask for fewer --variations or another --level."
            )
        drawn = family.sample(rng_from(name_of(family), family.version, choices.seed, index), level).plain()
        if found.setdefault(drawn.prompt("en"), drawn) is drawn:
            last_new = index
        index += 1
    return list(found.values())


def _perturbation_names(families: Iterable[type[Family]], chosen: Sequence[str]) -> set[str]:
    known = {name for family in families for name in perturbations_of(family)}
    for name in chosen:
        if name not in known and name != "none":
            raise unknown("perturbation", name, [*known, "none"])
    return set(chosen) or known


def _edits(base: Family, wanted: set[str], seed: int) -> Iterator[tuple[Perturbation, Family]]:
    for name, edit in perturbations_of(type(base)).items():
        if name in wanted and (edited := edit.apply(base, rng_from(base.prompt("en"), seed, name))):
            yield edit, edited


def _examples(asked: Sequence[Family]) -> list[Family]:
    """Solved problems of the same family whose answers, if copied, would be wrong for all of `asked`."""
    family, golds = type(asked[0]), {each.answer().gold for each in asked}
    rng = rng_from(asked[0].prompt("en"), EXAMPLES)
    draws = (family.sample(rng, rng.randint(1, family.levels)) for _ in range(_PATIENCE))
    return list(islice((each for each in draws if each.answer().gold not in golds), _EXAMPLES))
