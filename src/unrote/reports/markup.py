"""A model's Markdown and LaTeX as safe HTML. Mathematics becomes MathML, which needs no script or font file."""

import re
from functools import cache, lru_cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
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
# A line that starts with a letter opens no block, and without these marks nothing happens inside one.
_PROSE = re.compile(r"[^\W\d_][^\n\r\0|]*(?<!\s)")
_INLINE_MARKS = re.compile(r"[\\`]|\$.*\$|\*.*\*|_.*_", re.DOTALL)
_NOTICE = 100


def shortened(text: str, source: str = "`unrote export`") -> str:
    if len(text) <= LONGEST + _NOTICE:
        return text
    gap = f"\n\n[{len(text) - LONGEST:,} characters are left out here. {source} has them.]\n\n"
    return text[: LONGEST // 2] + gap + text[-LONGEST // 2 :]


def with_code(sentence: str) -> Markup:
    """One of unrote's own sentences, in which only backticks are markup."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(sentence)))


def rendered(text: str, *, whole: bool = False) -> Markup:
    """Plain paragraphs at the start skip the parser, which is most of a report's work."""
    html, rest = list[str](), text if whole else shortened(text)
    while rest:
        paragraph, _, after = rest.partition("\n\n")
        if _INLINE_MARKS.search(paragraph) or not all(map(_PROSE.fullmatch, paragraph.split("\n"))):
            return Markup("".join([*html, _parsed(rest)]))
        html.append("<p>" + escapeHtml(paragraph).replace("\n", "<br />\n") + "</p>\n")
        rest = after
    return Markup("".join(html))


@lru_cache(maxsize=256)
def _parsed(text: str) -> str:
    return str(_markdown().render(text))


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


@lru_cache(maxsize=4096)
def _mathml(latex: str, *, block: bool) -> str | None:
    import nh3
    from latex2mathml.converter import convert

    latex = latex.replace("<", r"\lt ").replace(">", r"\gt ").replace("{aligned}", "{align*}")
    try:
        mathml = convert(latex, display="block" if block else "inline")
    except Exception:  # The converter has no base class for the errors that bad LaTeX causes.
        return None
    return nh3.clean(mathml, tags=_MATHML, attributes=_ATTRIBUTES)
