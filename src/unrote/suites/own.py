"""A user's own families, from a Python file or from an installed package."""

import inspect
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from random import Random
from types import ModuleType
from typing import NamedTuple

from unrote.core.errors import UnroteError, unknown
from unrote.core.family import Family, name_of
from unrote.core.usercode import imported
from unrote.families import defined_in
from unrote.suites.faults import blaming, checked

FAMILY_FILE = re.compile(r"(.+\.py)(?::([\w-]+))?")

_GROUP = "unrote.families"


class PlugIns(NamedTuple):
    families: dict[str, type[Family]]
    faults: list[str]
    """Why any were left out."""


def from_file(path: Path, name: str | None) -> list[type[Family]]:
    """The families that the file defines, or the one that it has under this name."""
    module = imported(path)
    classes = defined_in(module)
    if name and classes:
        known = [name_of(each) for each in classes]
        if not (classes := [each for each in classes if name in (each.__name__, name_of(each))]):
            raise unknown(f"family in {path}", name, known)
    return _usable(classes, path)


def plug_ins(taken: Collection[str]) -> PlugIns:
    """Each entry point is a family, or a module of them. A name that is taken stays with its first owner."""
    from importlib.metadata import entry_points

    found = PlugIns({}, [])
    for entry in sorted(entry_points(group=_GROUP), key=lambda entry: (entry.name, entry.value)):
        left_out = f"The plug-in {entry.name} ({entry.value}) was left out:"
        try:
            loaded = entry.load()
            families = _usable(defined_in(loaded) if isinstance(loaded, ModuleType) else [loaded], entry.value)
        except (Exception, SystemExit) as error:
            kind = "" if isinstance(error, UnroteError) else f"{type(error).__name__}: "
            found.faults.append(f"{left_out} {kind}{str(error).rstrip('.')}.")
            continue
        for family in families:
            if (name := name_of(family)) in taken or found.families.setdefault(name, family) is not family:
                found.faults.append(f"{left_out} the name '{name}' is taken. Rename the class.")
    return found


def _usable(members: Iterable[object], source: object) -> list[type[Family]]:
    classes = [each for each in members if isinstance(each, type) and issubclass(each, Family)]
    if not classes:
        raise UnroteError(f"{source} defines no subclass of unrote.Family.")
    families = []
    for family in classes:
        if not inspect.isabstract(family):
            families.append(_repeatable(family))
        elif not family.__subclasses__() or len(classes) == 1:
            lacking = " or ".join(f"{method}()" for method in sorted(family.__abstractmethods__))
            raise UnroteError(f"{source}: {family.__name__} does not define {lacking}.")
    return families


def _repeatable(family: type[Family]) -> type[Family]:
    """A family that draws from another source than `rng` would give other problems when its run is resumed."""
    with blaming(family, family.sample):
        for seed in range(5):
            first, second = (checked(family, family.sample(Random(seed), 1), "en") for _ in range(2))
            if first.prompt("en") != second.prompt("en"):
                raise ValueError("the same seed gave two different problems. Draw only from the rng of sample()")
    return family
