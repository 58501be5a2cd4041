"""Generators of problems with known answers. A family is found by being in one of these folders."""

import inspect
import pkgutil
from functools import cache
from importlib import import_module

from unrote.core.family import Family, name_of


@cache
def all_families() -> dict[str, type[Family]]:
    found = {}
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        for member in vars(import_module(module.name)).values():
            if _is_family(member) and member.__module__ == module.name:
                found[name_of(member)] = member
    return found


def area_of(family: type[Family]) -> str:
    return family.__module__.split(".")[2]


def _is_family(member: object) -> bool:
    return isinstance(member, type) and issubclass(member, Family) and not inspect.isabstract(member)
