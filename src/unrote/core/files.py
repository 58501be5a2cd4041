"""Writing files, so that a crash or a full disk leaves the old one whole."""

import errno
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from unrote.core.errors import UnroteError


def cannot_write(path: Path, error: OSError) -> UnroteError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return UnroteError(f"Cannot write {path}: the disk is full. Free some space and try again.")
    return UnroteError(f"Cannot write {path}: {error.strerror or error}.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a temporary path, which takes the place of `path` once the block has ended well."""
    if path.exists() and not path.is_file() and not path.is_dir():
        yield path  # A pipe or a device is written to, never replaced.
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_json_lines(table: Iterable[Mapping[str, object]], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for row in table:
            file.write(json_line(row))


def json_line(row: Mapping[str, object]) -> str:
    line = json.dumps(row, ensure_ascii=False)
    # JSON allows these in a string, but many readers end the line at them.
    for mark in "\x85\u2028\u2029":
        line = line.replace(mark, f"\\u{ord(mark):04x}")
    return line + "\n"
