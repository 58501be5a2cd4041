"""A suite that a user wrote down in a TOML file."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from pydantic import Field, PositiveInt, model_validator

from unrote.benchmarks.decimals import Mark
from unrote.core.errors import UnroteError
from unrote.core.problem import Lang
from unrote.suites.selection import Choices
from unrote.suites.sources import Sources, is_path, is_toml, resolve
from unrote.suites.toml import Several, Table, validated


class Problems(Table):
    source: str = Field(min_length=1)
    limit: PositiveInt | None = None
    seed: int = 0
    lang: Lang | None = None
    level: PositiveInt | None = None
    variations: PositiveInt | None = None
    style: Several = []
    perturbation: Several = []
    ids: str | int | list[int] | None = None
    data: str | None = None
    columns: dict[str, str] = {}
    decimal: Mark | None = None
    subset: str | None = None
    split: str | None = None
    key: str | None = None
    renderer: str | None = None

    def choices(self, folder: Path) -> Choices:
        ids = self.ids if isinstance(self.ids, list) else [] if self.ids is None else [self.ids]
        return Choices(
            **self.model_dump(include={"seed", "lang", "level", "variations", "decimal", "subset", "split"}),
            renderer=self.renderer,
            styles=tuple(dict.fromkeys(self.style)),
            perturbations=tuple(dict.fromkeys(self.perturbation)),
            ids=",".join(map(str, ids)) or None,
            data=None if self.data is None else folder / Path(self.data).expanduser(),
            key=None if self.key is None else folder / Path(self.key).expanduser(),
            columns=tuple(self.columns.items()),
        )


class _File(Table):
    trials: PositiveInt | None = None
    strategy: Several = []
    turns: PositiveInt | None = None
    problems: list[Problems] = Field(min_length=1)

    @model_validator(mode="after")
    def _turns_are_used(self) -> Self:
        if self.turns and "reconsider" not in self.strategy:
            raise ValueError('turns applies only to strategy = "reconsider"')
        return self


@dataclass(frozen=True)
class Entry:
    place: str
    """The file and table, for messages."""
    sources: Sources
    choices: Choices
    limit: int | None

    def under(self, choices: Choices, limit: int | None) -> Self:
        return replace(self, choices=self.choices.overridden_by(choices), limit=limit or self.limit)


@dataclass
class Suite:
    trials: int | None
    strategies: tuple[str, ...]
    turns: int | None
    entries: list[Entry] = field(default_factory=list)


def read_suite(path: Path, within: Sequence[Path] = ()) -> Suite:
    """A suite that it includes gives only its problems."""
    if path.resolve() in within:
        raise UnroteError(f"{path} includes itself.")
    file = validated(path, _File, Problems)
    suite = Suite(file.trials, tuple(dict.fromkeys(file.strategy)), file.turns)
    for number, table in enumerate(file.problems, 1):
        place, choices, name = f"{path}, [[problems]] {number}", table.choices(path.parent), table.source
        if is_path(name, path.parent):
            name = str(path.parent.absolute() / Path(name).expanduser())
        try:
            if is_toml(name):
                entries = read_suite(Path(name), [*within, path.resolve()]).entries
            else:
                entries = [Entry(place, resolve([name]), Choices(), None)]
            choices.refuse_unused([entry.sources for entry in entries], table.source)
        except UnroteError as error:
            raise UnroteError(f"{place}: {error}") from None
        suite.entries += [entry.under(choices, table.limit) for entry in entries]
    return suite
