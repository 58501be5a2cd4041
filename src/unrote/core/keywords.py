"""Keywords as people give them: one name or several, a path or a string."""

import os
from collections.abc import Sequence

StrPath = str | os.PathLike[str]
Names = str | Sequence[str]


def several(names: StrPath | Sequence[StrPath]) -> tuple[str, ...]:
    given = [names] if isinstance(names, str | os.PathLike) else names
    return tuple(dict.fromkeys(os.fspath(name) for name in given))
