"""Names in any script, of which OpenCV's and Matplotlib's own fonts have only a few."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from unrote.measuring.opencv import Array


@lru_cache(64)
def font_for(text: str) -> Path:
    """The usual font, or an installed one if only that has every character."""
    usual = str(font_manager.findfont("DejaVu Sans"))
    for file in chain([usual], _installed()):
        with suppress(OSError, RuntimeError):
            if all(map(font_manager.get_font(file).get_char_index, map(ord, text))):
                return Path(file)
    return Path(usual)


def _installed() -> Iterator[str]:
    """Plain sans-serif fonts first. Matplotlib never renews its stored list, so newer fonts are looked for last."""
    listed = sorted(font_manager.fontManager.ttflist, key=lambda each: ("Sans" not in each.name, each.weight != 400))
    yield from dict.fromkeys(each.fname for each in listed if "Last Resort" not in each.name)
    unlisted = set(font_manager.findSystemFonts()) - {each.fname for each in listed}
    yield from sorted(file for file in unlisted if "LastResort" not in file)


@lru_cache(64)
def label(text: str, size: int, ink: tuple[int, int, int]) -> Array:
    """On black, in one line."""
    text = " ".join(text.split())
    font = ImageFont.truetype(font_for(text), size)
    left, top, right, bottom = font.getbbox(text)
    picture = Image.new("RGB", (int(right - left) + 6, int(bottom - top) + 6))
    ImageDraw.Draw(picture).text((3 - left, 3 - top), text, ink, font)
    return np.asarray(picture)
