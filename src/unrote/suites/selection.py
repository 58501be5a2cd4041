"""What the user chose, and what that selects."""

from dataclasses import dataclass, field
from pathlib import Path

from unrote.benchmarks.decimals import Mark
from unrote.core.errors import UnroteError, require_positive, unknown
from unrote.core.problem import LANGS, Lang, Problem


@dataclass(frozen=True, kw_only=True)
class Choices:
    """An empty choice leaves the matter to the suite."""

    seed: int = 0
    lang: Lang | None = None
    level: int | None = None
    variations: int | None = None
    styles: tuple[str, ...] = ()
    perturbations: tuple[str, ...] = ()
    ids: str | None = None
    data: Path | None = None
    columns: tuple[tuple[str, str], ...] = ()
    decimal: Mark | None = None

    def __post_init__(self) -> None:
        require_positive(level=self.level, variations=self.variations)
        if self.lang is not None and self.lang not in LANGS:
            raise unknown("language", self.lang, LANGS)

    def described(self) -> dict[str, object]:
        """By flag. The path of the data is not among them: the problems that it gives are what matter."""
        return {
            "lang": self.lang,
            "level": self.level,
            "variations": self.variations,
            "style": list(self.styles) or None,
            "perturbation": sorted(self.perturbations) or None,
            "ids": self.ids,
            "column": sorted(map("=".join, self.columns)) or None,
            "decimal": self.decimal,
        }

    def refuse_unused(self, used: set[str], names: str) -> None:
        """A choice that would be ignored is a mistake, and would be reported as if it had applied."""
        for flag, value in (self.described() | {"data": self.data}).items():
            if value and flag not in used:
                raise UnroteError(f"--{flag} does not apply to {names}.")


@dataclass
class Selection:
    problems: list[Problem]
    trials: int
    """How many trials of each problem to run unless the user says otherwise."""
    notes: list[str] = field(default_factory=list)
    """What a reader of the report must be told about these problems."""
