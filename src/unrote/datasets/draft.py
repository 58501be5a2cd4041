"""The rows written so far, kept so that a stopped command goes on where it was."""

import json
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from unrote.core.files import cannot_write, replacing
from unrote.datasets.draws import Made
from unrote.store.folder import locked

_FINGERPRINTS = "fingerprints"


@dataclass
class Progress:
    part: int = 0
    place: int = 0
    """The next draw of that part."""
    kept: int = 0
    """Rows of that part."""
    by_stream: dict[str, int] = field(default_factory=dict)
    barren: int = 0
    """Draws since the last new row."""
    repeating: bool = False
    dropped: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


class Draft:
    def __init__(self, folder: Path, identity: str, files: dict[str, BinaryIO]) -> None:
        self.folder, self._identity, self._files = folder, identity, files
        if not (saved := self._saved()):
            (folder / "saved.json").unlink(missing_ok=True)
        for name, file in files.items():
            file.truncate(saved.get("sizes", {}).get(name, 0))
        self.progress = Progress(**saved.get("progress", {}))
        self.counts = Counter[tuple[Any, ...]]({tuple(kind): count for kind, count in saved.get("counts", ())})
        """Rows by split and kind."""
        self.seen = set(array("q", (folder / _FINGERPRINTS).read_bytes()))

    def _saved(self) -> dict[str, Any]:
        """Nothing, if it is of another recipe, or if a power cut has left less on the disk than it records."""
        try:
            saved: dict[str, Any] = json.loads((self.folder / "saved.json").read_bytes())
            whole = all((self.folder / name).stat().st_size >= size for name, size in saved["sizes"].items())
            return saved if whole and saved["identity"] == self._identity else {}
        except (OSError, ValueError, KeyError):
            return {}

    def add(self, row: Made) -> None:
        self._files[row.split].write(row.line)
        self._files[_FINGERPRINTS].write(array("q", [row.fingerprint]))
        self.seen.add(row.fingerprint)
        self.counts[row.split, *row.kind] += 1
        self.progress.kept += 1

    def save(self) -> None:
        for file in self._files.values():
            file.flush()
        sizes = {name: (self.folder / name).stat().st_size for name in self._files}
        saved = {"identity": self._identity, "sizes": sizes, "progress": asdict(self.progress)}
        with replacing(self.folder / "saved.json") as path:
            path.write_text(json.dumps(saved | {"counts": list(self.counts.items())}), "utf-8")


@contextmanager
def drafting(folder: Path, identity: str, splits: Sequence[str]) -> Iterator[Draft]:
    try:
        with locked(folder), ExitStack() as stack:
            files = {name: stack.enter_context((folder / name).open("ab")) for name in (*splits, _FINGERPRINTS)}
            yield Draft(folder, identity, dict(files))
    except OSError as error:
        raise cannot_write(folder, error) from error
