"""The look that the plots share, and their way into the page as SVG images in data addresses."""

import base64
import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from unrote.stats.intervals import Estimate

WIDTH = 9.6
INK = "#22272e"
# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c", "#f0e442")
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "unrote",
    "text.parse_math": False,
    "font.size": 10,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9aa1a9",
    "axes.axisbelow": True,
    "grid.color": "#e8eaed",
    "legend.frameon": False,
}


@contextmanager
def drawing() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser draws the text, in its own fonts.
        yield


def address(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None, "Type": None, "Format": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()


def whiskers(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [[max(e.value - e.low, 0) for e in estimates], [max(e.high - e.value, 0) for e in estimates]]


def marks() -> Iterator[tuple[str, str]]:
    """Colours and marker shapes. When the colours run out, the shape changes. Yellow is too faint for a line."""
    return cycle([(colour, shape) for shape in "osD^v" for colour in COLOURS[:-1]])


def wrapped(label: str, width: int) -> str:
    """In two lines at most. The middle of a longer name goes, since names mostly differ at their ends."""
    label = "".join(character if character.isprintable() else " " for character in label)
    if len(lines := textwrap.wrap(label, width)) <= 2:
        return "\n".join(lines)
    return f"{label[:width]}\n{label[width:] if len(label) <= 2 * width else '…' + label[1 - width :]}"
