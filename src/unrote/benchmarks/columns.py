"""Finding the columns that a reader wants, under whatever names a table gives them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from unrote.core.errors import UnroteError


@dataclass(frozen=True)
class Columns:
    """What a reader wants: for each role, the names that its column goes by, the likeliest first."""

    names: Mapping[str, Sequence[str]]
    required: Sequence[str]
    chosen: Mapping[str, str] = field(default_factory=dict)
    """Names given by the user, which must exist."""

    def find(self, header: Iterable[object]) -> dict[str, str]:
        present = {_simplified(name): str(name) for name in reversed(list(header)) if name is not None}
        found = {role: present[key] for role, name in self.chosen.items() if (key := _simplified(name)) in present}
        for role, names in self.names.items():
            free = (present[key] for key in map(_simplified, names) if key in present)
            if role not in self.chosen and (name := next((n for n in free if n not in found.values()), None)):
                found[role] = name
        return found

    def missing(self, header: Iterable[object]) -> list[str]:
        found = self.find(header)
        return [role for role in dict.fromkeys((*self.required, *self.chosen)) if role not in found]

    def require(self, source: object, header: Sequence[object]) -> None:
        if not (missing := self.missing(header)):
            return
        role = missing[0]
        names = ", ".join(str(name)[:30] for name in header[:20] if name is not None)
        if role in self.chosen:
            raise UnroteError(f"{source} has no column '{self.chosen[role]}'. Its columns are: {names}.")
        raise UnroteError(
            f"{source} has no column for the {role}. Its columns are: {names}. "
            f"Call one '{self.names[role][0]}', or say which it is with --column {role}=NAME."
        )


def _simplified(name: object) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", str(name))).casefold()
