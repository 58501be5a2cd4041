"""Checks a problem from its printed text, with none of the code that made it.

A family's oracle is a function marked `@oracle(Family)`, in a module of `tests/families/oracles`. It gets the
problem and a `Page`, tells the page what the names in the solution mean, and returns the answer, found by another
route than the family's. Then every relation printed in the solution is evaluated.
"""

import pkgutil
from functools import cache
from importlib import import_module

from tests.families.audit.page import Page

_ORACLES = {}


def oracle(family):
    return lambda function: _ORACLES.setdefault(family, function)


@cache
def oracles():
    package = import_module("tests.families.oracles")
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    return _ORACLES


def prepared(problem):
    """The page, once the oracle has found the gold to be right."""
    page = Page(problem.prompt("en"), problem.answer().gold)
    found = oracles()[type(problem)](problem, page)
    assert page.is_gold(found), f"{page.prompt}\nThe gold is {page.gold}, but the oracle finds {found}."
    return page
