"""`unrote.generate`."""

from unrote import suites
from unrote.core.problem import Lang, Problem
from unrote.suites.selection import Choices


def generate(name: str, n: int, seed: int = 0, *, lang: Lang = "en", level: int | None = None) -> list[Problem]:
    """`n` problems of a family, or of a suite's families in turn, with their answers and solutions."""
    return list(suites.sample(name, n, Choices(seed=seed, lang=lang, level=level)))
