"""A response with its LaTeX, Markdown and full-width signs taken off, so that one notation reads them all."""

import re

from unrote.answers.finding.blocks import uncoloured
from unrote.answers.patterns import pattern

EDGE = "\x01"
"""Where a formula or a span of code began or ended."""

_SIGNS = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("−–—", "-")
    | dict.fromkeys("~\t\r\xa0\u3000\u2009\u202f", " ")
    | dict.fromkeys("$`", EDGE)
    | {"、": ",", "【": "[", "】": "]", "〈": "⟨", "〉": "⟩", "∅": "{}", "≔": "=", "\u200b": ""}
)
_COMMAND = pattern(r"\\(?:[A-Za-z]+|.)")
_COMMANDS = {
    **dict.fromkeys("left right big Big bigl bigr Bigl Bigr bigg Bigg displaystyle hline !".split(), ""),
    **dict.fromkeys(("quad", "qquad", ",", ";", ":", " "), " "),
    **dict.fromkeys("()[]", EDGE),
    **dict.fromkeys(("emptyset", "varnothing"), "{}"),
    "{": "{",
    "}": "}",
    "lbrace": "{",
    "rbrace": "}",
    "langle": "⟨",
    "rangle": "⟩",
    "coloneqq": "=",
    "_": "_",
}
_WRAPPER = pattern(
    r"\\\\|\\[{}]|\\(?:boxed|fbox|text(?:bf|it|tt|rm)?|math(?:bf|it|rm|tt|cal|scr)|boldsymbol)\s*\{|[{}]"
)
_CELLS = r"((?:[^\\]|\\(?!begin|end)){0,20000}+)"
_MATRIX = pattern(
    rf"\\begin\{{[pbB](?:small)?matrix\}}{_CELLS}\\end\{{\w+\}}",
    rf"[(\[]\s*\\begin\{{(?:array\}}\{{[^{{}}]{{0,40}}|(?:small)?matrix)\}}{_CELLS}\\end\{{\w+\}}\s*[)\]]",
    rf"\\begin\{{(?:array\}}\{{[^{{}}]{{0,40}}|(?:small)?matrix)\}}{_CELLS}\\end\{{\w+\}}",
)
_CASES = pattern(
    rf"\\begin\{{d?cases\}}{_CELLS}\\end\{{d?cases\}}",
    rf"\{{\s*\\begin\{{array\}}\{{[^{{}}]{{0,40}}\}}{_CELLS}\\end\{{array\}}\s*\.",
)
_ROW_END = pattern(r"\\\\(?:\[[\d.]{1,5}[a-z]{2}\])?")
_IF = pattern(r"^(?:if|for|when|on|若|当)\s*|\s*时$")
_LAYOUT = pattern(r"\\(?:begin|end)\{(?:align|gather|equation)[a-z]{0,3}\*?\}")
# Two stars between operands are a power.
_MARKDOWN = pattern(
    r"(?m)(?<![\w)])\*\*|\*\*(?![\w(-])|^ {0,12}(?:[-*•>]|#{1,6}) (?=\D)|^\+ (?=\W{0,3}\w\W{1,4}=)|&(?= ?=)"
)
_KEY = pattern(r'"(\w{1,3})"\s{0,3}:')
_FENCE = pattern(r"(?m)(?<=```)[a-z]{1,12}$")
_CONSTRUCTOR = pattern(r"(?:\b(?:np|numpy|sp|sympy)\.)?\b(?:array|Matrix)\((\[[^()]{0,20000}+)\)")
_NAMED_ROW = pattern(rf"(?m)^\|[ {EDGE}]{{0,9}}([A-Za-z])[ {EDGE}]{{0,40}}\|([^|\n]++)\| *$")
_NUMBER = r"-?\d++(?:[./]\d++)?+"
_GRID = pattern(
    rf"(?m)(?<==)[\s{EDGE}]*+((?:\|.{{0,500}}+$\n? *+){{2,}}+|(?:{_NUMBER}(?: ++{_NUMBER})++ *+$\n? *+){{2,}}+)"
)


def plain(text: str) -> str:
    text = _unwrapped(_FENCE.sub("", uncoloured(text)).translate(_SIGNS))
    text = _COMMAND.sub(lambda command: _COMMANDS.get(command[0][1:], command[0]), text)
    text = _MATRIX.sub(_as_rows, _CASES.sub(_as_pieces, text))
    text = _MARKDOWN.sub("", _ROW_END.sub("\n", _LAYOUT.sub(EDGE, text)))
    text = _NAMED_ROW.sub(r"\1 = \2", _GRID.sub(_grid_as_rows, _CONSTRUCTOR.sub(r"\1", text)))
    return _KEY.sub(r"\1 =", text).replace('"', "").replace("&", " ")


def _unwrapped(text: str) -> str:
    """Without the commands that only choose a font or draw a box, and without their braces."""
    dropped: list[bool] = []

    def kept(mark: re.Match[str]) -> str:
        if mark[0] == "}":
            return "" if dropped and dropped.pop() else "}"
        if mark[0] not in ("\\\\", "\\{", "\\}"):
            dropped.append(mark[0] != "{")
            return "{" if mark[0] == "{" else ""
        return mark[0]

    return _WRAPPER.sub(kept, text)


def _rows(found: re.Match[str]) -> list[list[str]]:
    rows = _ROW_END.split(found[found.lastindex or 0])
    return [[cell.strip() for cell in row.split("&")] for row in rows if row.strip()]


def _as_rows(matrix: re.Match[str]) -> str:
    return "[" + ", ".join(f"[{', '.join(row)}]" for row in _rows(matrix)) + "]"


def _grid_as_rows(grid: re.Match[str]) -> str:
    """A Markdown table, or lines of numbers."""
    lines = (line.strip() for line in grid[1].replace(EDGE, "").splitlines() if line.strip("|-: "))
    rows = (line.removeprefix("|").removesuffix("|").split("|" if "|" in line else None) for line in lines)
    return " [" + ", ".join(f"[{', '.join(map(str.strip, row))}]" for row in rows) + "]\n"


def _as_pieces(cases: re.Match[str]) -> str:
    pieces = (" if ".join(_IF.sub("", cell.strip(" ,;.。")) for cell in row if cell) for row in _rows(cases))
    return f"[{', '.join(pieces)}]"
