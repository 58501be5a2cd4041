"""Reading a text file, or a pipe, in whatever encoding it was saved."""

import codecs
import io
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

from unrote.core.errors import UnroteError

_BLOCK = 2**20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """A file that can be read more than once, which for a pipe is a copy."""
    try:
        with path.open("rb") as file:
            if file.seekable():
                yield file
                return
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(file, copy)
                copy.seek(0)
                yield copy
    except OSError as error:
        raise UnroteError(f"Cannot read {path}: {error.strerror or error}.") from None


class Text:
    """Each reading starts at the top.

    Joined files carry a byte-order mark at the start of each part, and old Windows tools add a mark at the end.
    Both are left out.
    """

    def __init__(self, path: Path, file: IO[bytes]) -> None:
        self._file = io.TextIOWrapper(file, _encoding(path, file), newline="")

    def lines(self) -> Iterator[str]:
        self._file.seek(0)
        return (line.lstrip("\ufeff").rstrip("\x1a") for line in self._file)

    def blocks(self) -> Iterator[str]:
        self._file.seek(0)
        while block := self._file.read(_BLOCK) + self._file.readline(_BLOCK):
            yield block.replace("\n\ufeff", "\n").lstrip("\ufeff").rstrip("\x1a")


def read_text(path: Path) -> str:
    with opened(path) as file:
        return "".join(Text(path, file).blocks())


def _encoding(path: Path, file: IO[bytes]) -> str:
    top = file.read(200)
    marked = next((name for mark, name in _MARKS if top.startswith(mark)), None)
    even, odd = top[::2].count(0), top[1::2].count(0)
    if marked is None and abs(odd - even) > 4:  # UTF-16 with no mark has a zero byte beside each ASCII one.
        marked = "utf-16-le" if odd > even else "utf-16-be"
    if (line := _undecodable_line(file, marked or "utf-8")) is None:
        return marked or "utf-8"
    telling = (block for block in _blocks(file) if not block.isascii())
    guessed = None if marked else _legacy(b"".join(islice(telling, 2)))
    if guessed is None or (line := _undecodable_line(file, guessed)):
        raise UnroteError(f"{path}, line {line}: this is not readable text. Save it as UTF-8.")
    return guessed


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    """Whole lines, so that no character is cut in two."""
    file.seek(0)
    while block := file.read(_BLOCK) + file.readline():
        yield block


def _undecodable_line(file: IO[bytes], encoding: str) -> int | None:
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    file.seek(0)
    try:
        while block := file.read(_BLOCK):
            decoder.decode(block)
            line += block.count(b"\n")
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        return line + error.object.count(b"\n", 0, error.start)
    return None


def _legacy(content: bytes) -> str | None:
    """Chinese or Western Windows text if that reads plausibly, or else the detector's best guess."""
    lenient = content.decode(errors="replace")
    if len(re.findall(r"[^\0-\x7f\ufffd]", lenient)) > 4 * lenient.count("\ufffd"):
        return None  # It is UTF-8 with a damaged spot, and any other reading would garble the rest.
    for encoding in ("gb18030", "cp1252"):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        foreign = "".join(re.findall(r"[^\0-\x7f]", text))
        if encoding == "gb18030" and len(foreign.encode("gb2312", "ignore")) >= 1.8 * len(foreign):
            return encoding
        if encoding == "cp1252" and not re.search(r"[^\0-\x7f]{4}", text):
            return encoding
    from charset_normalizer import from_bytes

    best = from_bytes(content).best()
    return None if best is None else best.encoding
