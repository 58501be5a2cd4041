"""A model's Markdown and LaTeX as safe HTML. Mathematics becomes MathML, which needs no script or font file."""

import re
from functools import cache, lru_cache
from html import escape

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

LONGEST = 16_000
"""Characters shown of one message. The middle of a longer one is left out."""

_MATH = re.compile(
    r"\$\$(?P<display>[^$]{1,1500})\$\$|\\\[(?P<bracketed>(?s:.){1,1500}?)\\\]|\\\((?P<inline>.{1,600}?)\\\)"
    r"|\$(?P<dollars>(?! )(?:[^$`\n\\]|\\.){1,600}(?<! ))\$(?!\d)"
    r"|(?P<boxed>\\boxed\{(?:[^{}]|\{[^{}]{0,99}\}){1,200}\})"
)
_MATHML = {
    *(
        "math",
        "mrow",
        "mi",
        "mn",
        "mo",
        "mtext",
        "mspace",
        "mstyle",
        "mpadded",
        "mphantom",
        "menclose",
        "mfrac",
    ),
    *("msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
_ATTRIBUTES = {
    "*": {
        "display",
        "displaystyle",
        "mathvariant",
        "stretchy",
        "fence",
        "form",
        "accent",
        "linethickness",
        "width",
    }
}


def rendered(text: str) -> Markup:
    if len(text) > LONGEST:
        gap = f"\n\n[{len(text) - LONGEST:,} characters are left out here. `unrote export` has them.]\n\n"
        text = text[: LONGEST // 2] + gap + text[-LONGEST // 2 :]
    return _rendered(text)


@lru_cache(maxsize=256)
def _rendered(text: str) -> Markup:
    return Markup(_markdown().render(text))


@cache
def _markdown() -> MarkdownIt:
    """Raw HTML, links and images stay text, so that a response can neither run nor fetch anything."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
    parser.disable(["link", "image", "autolink", "reference", "code", "lheading", "entity"])
    parser.inline.ruler.before("escape", "math", _math)
    return parser


def _math(state: StateInline, silent: bool) -> bool:
    found = _MATH.match(state.src, state.pos, state.posMax)
    if found is None or found.lastgroup is None:
        return False
    if not silent:
        mathml = _mathml(found[found.lastgroup], block=found.lastgroup in ("display", "bracketed"))
        state.push("html_inline", "", 0).content = mathml or f"<code>{escape(found[0])}</code>"
    state.pos = found.end()
    return True


def _mathml(latex: str, *, block: bool) -> str | None:
    latex = latex.replace("<", r"\lt ").replace(">", r"\gt ").replace("{aligned}", "{align*}")
    try:
        mathml = convert(latex, display="block" if block else "inline")
    except Exception:  # The converter has no base class for the errors that bad LaTeX causes.
        return None
    return nh3.clean(mathml, tags=_MATHML, attributes=_ATTRIBUTES)
