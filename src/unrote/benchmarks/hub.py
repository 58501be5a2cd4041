"""Hugging Face data sets, on the hub or in a folder."""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from unrote.benchmarks.cells import Record, labelled
from unrote.benchmarks.columns import Columns
from unrote.benchmarks.tables import Table
from unrote.core.errors import UnroteError, missing_extra

_PREFIX = re.compile(r"hf:(?://)?(?:datasets/)?|(?:https?://)?(?:www\.)?(?:huggingface|hf)\.co/datasets/")
_ADDRESS = re.compile(
    r"(?P<repository>[\w.-]+/[\w.-]+)(?:(?:@|/tree/)(?P<revision>[^?#]+?))?"
    r"(?:/viewer(?:/(?P<subset>[^/?#]+)(?:/(?P<split>[^/?#]+))?)?)?/?(?:[?#].*)?"
)
_MEDIA = re.compile(r"\b(?:Image|Audio|Video|Pdf)\(")


def is_on_hub(name: str) -> bool:
    return _PREFIX.match(name) is not None


def is_data_set(name: str) -> bool:
    return is_on_hub(name) or Path(name).expanduser().is_dir()


def data_set_name(name: str) -> str:
    if is_on_hub(name):
        return _address(name)["repository"].partition("/")[2]
    return Path(name).expanduser().resolve().name


def read_data_set(name: str, subset: str | None, split: str | None, columns: Columns, notes: list[str]) -> Table:
    try:
        datasets = import_module("datasets")
    except ImportError:
        raise missing_extra("datasets", f"Reading the data set {name}") from None

    folder = Path(name).expanduser()
    try:
        if is_on_hub(name):
            address = _address(name)
            subset, split = subset or address["subset"], split or address["split"]
            loaded = datasets.load_dataset(address["repository"], subset, revision=address["revision"])
        elif (folder / "state.json").is_file() or (folder / "dataset_dict.json").is_file():
            if subset:
                raise UnroteError(f"{name} was saved with save_to_disk, so it has no subsets.")
            loaded = datasets.load_from_disk(str(folder))
        else:
            # Streamed, since the cache would be a second copy, and would outlive an edit of the files.
            loaded = datasets.load_dataset(str(folder.resolve()), subset, streaming=True)
        splits = loaded if isinstance(loaded, dict) else {str(loaded.split or "train"): loaded}
        split = _chosen_split(name, list(splits), split)
        notes.append(f"The problems of {data_set_name(name)} are its {split} split{f' of {subset}' if subset else ''}.")
        return Table(f"{name} ({split})", _records(splits[split], notes), columns)
    except UnroteError:
        raise
    except Exception as error:  # datasets raises its own kinds, and those of the hub, pandas and Arrow
        cause = str(error.__cause__ or error).partition("Example of usage")[0]
        fix = " Choose one with --subset." if "config" in cause.lower() else ""
        raise UnroteError(f"Cannot load the data set {name}: {' '.join(cause.split()).rstrip('.')}.{fix}") from None


def _address(name: str) -> re.Match[str]:
    if address := _ADDRESS.fullmatch(_PREFIX.sub("", name, count=1)):
        return address
    raise UnroteError(f"'{name}' is not the name of a data set. Write hf://OWNER/NAME or hf://OWNER/NAME@REVISION.")


def _chosen_split(name: str, splits: list[str], chosen: str | None) -> str:
    split = chosen or (splits[0] if len(splits) == 1 else "test")
    if split not in splits:
        raise UnroteError(f"{name} has no split called '{split}'. Choose one with --split: {', '.join(splits)}.")
    return split


def _records(rows: Any, notes: list[str]) -> Iterator[Record]:
    features = rows.features or {}
    if media := [name for name, feature in features.items() if _MEDIA.search(repr(feature))]:
        notes.append(f"Only text is sent, so the model did not see these columns: {', '.join(media)}.")
        rows = rows.remove_columns(media)
    classes = {name: feature.names for name, feature in features.items() if hasattr(feature, "names")}
    for number, record in enumerate(rows, 1):
        yield f"row {number}", record | {name: labelled(record[name], names) for name, names in classes.items()}
