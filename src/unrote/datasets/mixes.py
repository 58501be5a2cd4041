"""A mix that a user wrote down in a TOML file."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, NonNegativeFloat

from unrote.benchmarks.decimals import Mark
from unrote.core.problem import Lang
from unrote.suites.toml import Several, Table, validated


def _weighted(value: Any) -> Any:
    """One choice, a list of equally likely ones, or a table of weights."""
    weights = (
        value if isinstance(value, dict) else dict.fromkeys(map(str, value if isinstance(value, list) else [value]), 1)
    )
    if not any(weights.values()):
        raise ValueError("give at least one, with a weight above 0")
    return weights


Languages = Annotated[dict[Lang, NonNegativeFloat], BeforeValidator(_weighted)]
Levels = Annotated[dict[Annotated[str, Field(pattern=r"^[1-9]\d?$")], NonNegativeFloat], BeforeValidator(_weighted)]


class Ingredient(Table):
    source: str = Field(min_length=1)
    weight: NonNegativeFloat = 1
    languages: Languages | None = None
    levels: Levels | None = None
    columns: dict[str, str] = {}
    decimal: Mark | None = None
    subset: str | None = None
    split: str | None = None


class Mix(Table):
    format: str | None = None
    languages: Languages | None = None
    levels: Levels | None = None
    augment: dict[str, NonNegativeFloat] = {}
    splits: dict[str, float] = {}
    hold_out: Several = []
    exclude: Several = []
    problems: list[Ingredient] = Field(min_length=1)


def read_mix(path: Path) -> Mix:
    return validated(path, Mix, Ingredient)
