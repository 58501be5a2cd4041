"""Reading a text file in whatever encoding it was saved."""

import codecs
import re
from pathlib import Path

from unrote.core.errors import UnroteError

LARGEST_FILE = 2**30

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise UnroteError(f"{path} is larger than 1 GiB. Split it into several files.")
        return path.read_bytes()
    except OSError as error:
        raise UnroteError(f"Cannot read {path}: {error.strerror}.") from None


def read_text(path: Path) -> str:
    content = read_bytes(path)
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), None)
    even, odd = content[:200:2].count(0), content[1:200:2].count(0)
    if encoding is None and abs(odd - even) > 4:  # UTF-16 with no mark has a zero byte beside each ASCII one.
        encoding = "utf-16-le" if odd > even else "utf-16-be"
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        guessed = None if encoding else _legacy(content)
        if guessed is None:
            line = content.count(b"\n", 0, error.start) + 1
            raise UnroteError(f"{path}, line {line}: this is not readable text. Save it as UTF-8.") from None
        text = guessed
    # Joined files carry a mark at the start of each part, and old Windows tools add one at the end.
    return text.replace("\n\ufeff", "\n").lstrip("\ufeff").rstrip("\x1a")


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
            return text
        if encoding == "cp1252" and not re.search(r"[^\0-\x7f]{4}", text):
            return text
    from charset_normalizer import from_bytes

    best = from_bytes(content).best()
    return None if best is None else str(best)
