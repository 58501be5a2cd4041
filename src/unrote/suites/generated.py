"""Turning families into problems: a study of variations and perturbations, or a stream of samples."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from unrote.core.errors import UnroteError
from unrote.core.family import Family, Perturbation, name_of, perturbations_of
from unrote.core.problem import Lang, Problem
from unrote.core.seeds import digest, rng_from
from unrote.core.spool import Spool
from unrote.suites.faults import blaming, checked
from unrote.suites.selection import Choices
from unrote.suites.styles import EXAMPLES, chosen_styles, styled, worked

CHOICES = {"lang", "level", "variations", "style", "perturbation"}

_STYLES = ("standard", "thinking", "restricted")
_VARIATIONS = 6
_EXAMPLES = 3
_PATIENCE = 1000
"""Draws in a row that give nothing new before a family counts as exhausted."""


def study(families: Sequence[type[Family]], choices: Choices) -> Iterator[Problem]:
    """Every variation in every style, then its perturbations in the first style.

    In that order, any prefix holds the original of each perturbed problem in it.
    """
    lang, level = choices.lang or "en", choices.level or 1
    styles = chosen_styles(choices.styles, _STYLES)
    originals, perturbed = {style: Spool[Problem]() for style in styles}, Spool[Problem]()
    for family in families:
        for number, base in enumerate(_variations(family, level, choices), 1):
            edits = list(_edits(base, choices))
            shown = _examples([base, *(edited for _, edited in edits)], lang) if EXAMPLES in styles else []
            told = {}
            for style in styles:
                name = f"{name_of(family)}-{number}-{style}"
                problem = _problem(base, name, level, lang, styled(base.prompt(lang), style, lang, shown))
                told[style] = replace(problem, style=style, variation=number)
                originals[style].append(told[style])
            original = told[styles[0]]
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
    for problems in (*originals.values(), perturbed):
        yield from problems


def sample_at(family: type[Family], seed: int, index: int, lang: Lang, level: int | None) -> Problem:
    """One of an endless stream, at any level unless one is given."""
    _check_level(family, level)
    rng = rng_from(name_of(family), family.version, seed, index)
    level = level or rng.randint(1, family.levels)
    drawn = _draw(family, rng, level, lang)
    name = f"{name_of(family)}-{digest(family.version, seed, index, level, lang)[:16]}"
    return _problem(drawn, name, level, lang, drawn.prompt(lang))


def _draw(family: type[Family], rng: Random, level: int, lang: Lang) -> Family:
    with blaming(family, family.sample):
        return checked(family, family.sample(rng, level), lang)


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


def _variations(family: type[Family], level: int, choices: Choices) -> Iterator[Family]:
    """Different problems in the plain telling, so that only their numbers differ."""
    _check_level(family, level)
    wanted, lang = choices.variations or _VARIATIONS, choices.lang or "en"
    found: set[int] = set()
    index = last_new = 0
    while len(found) < wanted:
        if index - last_new > _PATIENCE:
            raise UnroteError(
                f"{name_of(family)} has about {len(found)} different problems at level {level}, "
                f"not {wanted}. Ask for fewer --variations or another --level."
            )
        drawn = _draw(family, rng_from(name_of(family), family.version, choices.seed, index), level, lang)
        plain = checked(family, drawn.plain(), lang)
        if (fingerprint := hash(plain.prompt("en"))) not in found:
            found.add(fingerprint)
            last_new = index
            yield plain
        index += 1


def _edits(base: Family, choices: Choices) -> Iterator[tuple[Perturbation, Family]]:
    family, chosen = type(base), choices.perturbations
    for name, edit in perturbations_of(family).items():
        if not chosen or name in chosen or "all" in chosen:
            with blaming(family, edit.edit):
                edited = edit.apply(base, rng_from(base.prompt("en"), choices.seed, name))
            if edited:
                yield edit, checked(family, edited, choices.lang or "en")


def _examples(asked: Sequence[Family], lang: Lang) -> list[Family]:
    """Solved problems of the same family whose answers, if copied, would be wrong for all of `asked`."""
    family, golds = type(asked[0]), {each.answer().gold for each in asked}
    rng = rng_from(asked[0].prompt("en"), EXAMPLES)
    draws = (_draw(family, rng, rng.randint(1, family.levels), lang) for _ in range(_PATIENCE))
    return list(islice((each for each in draws if each.answer().gold not in golds), _EXAMPLES))
