"""From names, mixes and flags to a recipe, refusing what could not be made."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from unrote.core.errors import UnroteError, unknown
from unrote.core.family import Family, name_of
from unrote.core.problem import LANGS, Lang
from unrote.core.seeds import digest
from unrote.datasets.augmentations import AUGMENTATIONS
from unrote.datasets.formats import FORMATS
from unrote.datasets.recipe import Part, Recipe, Stream
from unrote.families import area_of
from unrote.families.kinematics.filmed import BACKGROUNDS, Filmed
from unrote.suites.generated import Filming, check_level
from unrote.suites.own import FAMILY_FILE
from unrote.suites.selection import Choices
from unrote.suites.shots import RENDERER
from unrote.suites.sources import is_path, is_toml, resolve

if TYPE_CHECKING:
    from unrote.datasets.mixes import Ingredient, Mix


@dataclass(frozen=True, kw_only=True)
class Flags:
    """Each overrides what a mix says. An empty one leaves the matter to the mix."""

    seed: int = 0
    lang: Lang | None = None
    level: int | None = None
    format: str | None = None
    augment: Mapping[str, float] = field(default_factory=dict)
    splits: Mapping[str, float] = field(default_factory=dict)
    hold_out: Sequence[str] = ()
    exclude: Sequence[str] = ()
    data: Path | None = None
    renderer: str | None = None
    backgrounds: Sequence[str] = ()


def compose(names: Sequence[str], rows: int, flags: Flags, given: "Mix | None" = None) -> Recipe:
    """A mix that is given stands for the file that is named."""
    if not names:
        raise UnroteError("Name a family, a suite or a mix. `unrote list` shows them.")
    if flags.lang is not None and flags.lang not in LANGS:
        raise unknown("language", flags.lang, LANGS)
    mixes = {name: given or _read(name) for name in names if given or is_toml(name)}
    shape = flags.format or _agreed(mixes, "format") or "problems"
    if shape not in FORMATS:
        raise unknown("format", shape, FORMATS)
    parts = tuple(Part(name, _streams(name, mixes.get(name), flags, shape)) for name in names)
    held = [*flags.hold_out, *(each for mix in mixes.values() for each in mix.hold_out)]
    levels = {name: re.fullmatch(r"level[=: -]?(\d+)", name) for name in held}
    excluded = (_beside(name, each) for name, mix in mixes.items() for each in mix.exclude)
    return Recipe(
        parts=parts,
        rows=rows,
        seed=flags.seed,
        format=shape,
        splits=dict(flags.splits or _agreed(mixes, "splits") or {}),
        held_families=frozenset(each for name, level in levels.items() if not level for each in _held(name, parts)),
        held_levels=frozenset(int(level[1]) for level in levels.values() if level),
        exclude=tuple(dict.fromkeys((*flags.exclude, *excluded))),
        data=flags.data,
        filming=_filming(parts, flags),
    )


def _filming(parts: Sequence[Part], flags: Flags) -> Filming | None:
    if not any(issubclass(each, Filmed) for part in parts for stream in part.streams for each in families_of(stream)):
        if flags.renderer or flags.backgrounds:
            raise UnroteError("--renderer and --background apply only to the families of kinematics.")
        return None
    for name in flags.backgrounds:
        if name not in BACKGROUNDS:
            raise unknown("background", name, BACKGROUNDS)
    return Filming(flags.renderer or RENDERER, tuple(each for each in BACKGROUNDS if each in flags.backgrounds))


def _read(name: str) -> "Mix":
    from unrote.datasets.mixes import read_mix

    return read_mix(Path(name).expanduser())


def _agreed(mixes: Mapping[str, "Mix"], setting: str) -> Any:
    given = [value for mix in mixes.values() if (value := getattr(mix, setting))]
    if any(value != given[0] for value in given):
        raise UnroteError(f"The mixes differ in their {setting}, and a data set has only one.")
    return given[0] if given else None


def _beside(mix: str, name: str) -> str:
    """A path in a mix is relative to the mix. Workers need it whole."""
    folder = Path(mix).expanduser().parent
    return str(folder.absolute() / Path(name).expanduser()) if is_path(name, folder) else name


def _held(name: str, parts: Sequence[Part]) -> list[str]:
    present = {name_of(each) for part in parts for stream in part.streams for each in families_of(stream)}
    if name in present or (found := resolve([name]).families):
        return [name] if name in present else [name_of(each) for each in found]
    raise UnroteError(f"--hold-out takes a family, a suite of families or level=N. To keep {name} out, use --exclude.")


def families_of(stream: Stream) -> list[type[Family]]:
    families = [] if stream.reading else resolve([stream.source]).families
    return [each for each in families if not stream.augmentation or AUGMENTATIONS[stream.augmentation].suits(each)]


def is_common_sense(stream: Stream) -> bool:
    return all(area_of(family) == "commonsense" for family in families_of(stream))


def _streams(name: str, mix: "Mix | None", flags: Flags, shape: str) -> tuple[Stream, ...]:
    streams = list(_of_mix(name, mix, flags)) if mix else [_stream(_beside(".", name), None, None, flags)]
    if not streams:
        raise UnroteError(f"Every weight in {name} is 0.")
    shares = {kind: share for kind, share in (flags.augment or (mix.augment if mix else {})).items() if share}
    for kind, share in shares.items():
        if kind not in AUGMENTATIONS:
            raise unknown("augmentation", kind, AUGMENTATIONS)
        if FORMATS[shape].needs_slip and not AUGMENTATIONS[kind].has_steps:
            raise UnroteError(f"The {shape} format plants an error in a solution, which it cannot do with {kind} rows.")
        if not share > 0 or sum(shares.values()) > 1 + 1e-9:
            raise UnroteError("The shares of the augmentations must be positive, and add up to at most 1.")
    weighted = _scaled(streams, 1 - sum(shares.values()))
    for kind, share in shares.items():
        if not (able := list(filter(families_of, (replace(each, augmentation=kind) for each in streams)))):
            raise UnroteError(f"No family in {name} can make {kind} rows. The gallery shows which can.")
        weighted += _scaled(able, share)
    return tuple(weighted)


def _scaled(streams: Sequence[Stream], share: float) -> list[Stream]:
    total = sum(each.weight for each in streams)
    return [replace(each, weight=share * each.weight / total) for each in streams if share > 1e-9]


def _of_mix(name: str, mix: "Mix", flags: Flags) -> Iterator[Stream]:
    for number, ingredient in enumerate(mix.problems, 1):
        try:
            if ingredient.weight:
                yield _stream(_beside(name, ingredient.source), ingredient, mix, flags)
        except UnroteError as error:
            raise UnroteError(f"{name}, [[problems]] {number}: {error}") from None


def _stream(source: str, ingredient: "Ingredient | None", mix: "Mix | None", flags: Flags) -> Stream:
    if is_toml(source):
        raise UnroteError("A mix cannot include another. Name both on the command line.")
    found, weight = resolve([source]), ingredient.weight if ingredient else 1.0
    if found.paper or found.benchmarks or found.argued.names or found.films.names:
        raise UnroteError(f"{source} is a fixed set of test problems. Generate from a family or a suite such as aiw.")
    reading = Choices()
    if ingredient:
        given = ingredient.model_dump(include={"decimal", "subset", "split"})
        reading = Choices(columns=tuple(ingredient.columns.items()), **given)
        reading.refuse_unused([found], ingredient.source)
    if found.tables:
        if (ingredient.languages or ingredient.levels) if ingredient else (flags.lang or flags.level):
            raise UnroteError("A language or level can be chosen for generated problems, not for a file's.")
        return Stream(source=source, weight=weight, reading=reading)
    languages: Mapping[Lang, float] = (ingredient and ingredient.languages) or (mix and mix.languages) or {"en": 1}
    chosen: Mapping[str, float] = (ingredient and ingredient.levels) or (mix and mix.levels) or {}
    levels = {flags.level: 1.0} if flags.level is not None else {int(level): w for level, w in chosen.items()}
    for family in found.families:
        for level in levels:
            check_level(family, level)
    return Stream(
        source=source,
        weight=weight,
        languages=((flags.lang, 1.0),) if flags.lang else tuple(languages.items()),
        levels=tuple(levels.items()),
        edition=digest(_code_of(source), [(name_of(family), family.version) for family in found.families]),
    )


def _code_of(source: str) -> str:
    """A user's family may be edited without a change of version."""
    file = FAMILY_FILE.fullmatch(source)
    return Path(file[1]).read_text("utf-8", errors="replace") if file else ""
