"""Regular expressions that are compiled when first used, since compiling them all would double the start-up."""

import re
from typing import cast


class _Lazy:
    def __init__(self, source: str) -> None:
        self._source = source

    def __getattr__(self, name: str) -> object:
        member = self.__dict__[name] = getattr(re.compile(self._source), name)
        return member


def pattern(*alternatives: str, ignore_case: bool = False) -> re.Pattern[str]:
    return cast("re.Pattern[str]", _Lazy("(?i)" * ignore_case + "|".join(alternatives)))
