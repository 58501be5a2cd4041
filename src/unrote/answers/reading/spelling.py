"""One spelling for the many ways of typing the same mathematics: LaTeX, Unicode, full-width, plain text."""

import re
import unicodedata

from unrote.answers.patterns import pattern

TEXT = "\x02"
"""Put before each word that LaTeX marks as text, so that it is never read as a product of letters."""

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi "
    "omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
GREEK = dict(zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", _GREEK_NAMES.split(), strict=True))

_BEFORE_NFKC = str.maketrans(
    {
        "ℝ": "\\R ",
        "ℤ": "\\Z ",
        "ℕ": "\\N ",
        "ℚ": "\\Q ",
        "ℂ": "\\C ",
        "º": "°",
        "˚": "°",
        "″": "''",
        "ℏ": "\\hbar ",
    }
)
_AFTER_NFKC = str.maketrans(
    {letter: f"\\{name} " for letter, name in GREEK.items()}
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("×·⋅∙∗•", "*")
    | dict.fromkeys("\u200b\u200c\u200d\u2061\u2062\ufeff∴", "")
    | {"÷": "/", "∕": "/", "⁄": "/", "∶": ":", "⩽": "≤", "≦": "≤", "⩾": "≥", "≧": "≥", "、": ",", "。": "."}
    | {
        "√": "\\sqrt ",
        "∛": "\\sqrt[3]",
        "∜": "\\sqrt[4]",
        "′": "'",
        "’": "'",
        "∣": "|",
        "Ø": "∅",
        "∖": "\\setminus ",
        "≡": "\\equiv ",
    }
    | {"【": "[", "】": "]", "〈": "⟨", "〉": "⟩", "“": '"', "”": '"'}
)
_RAISED = pattern("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿˣʸᵗᵏⁱᵀ]+|[₀-₉₊₋ₙₖ]+|[¼-¾⅐-⅞]|[①-⑨]+")

_SAME = {
    "": "left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr middle displaystyle textstyle "
    "large Large LARGE huge Huge limits rm bf it mathstrut hline therefore ! ( ) [ ]",
    " ": "quad qquad , ; : > enspace thinspace",
    "\\frac ": "dfrac tfrac cfrac nicefrac sfrac",
    "\\binom ": "dbinom tbinom",
    "*": "cdot times ast cdotp",
    "/": "div",
    "≤": "le leq leqslant leqq",
    "≥": "ge geq geqslant geqq",
    "<": "lt",
    ">": "gt",
    "≠": "ne neq",
    "≈": "approx sim simeq approxeq doteq",
    "±": "pm",
    "∓": "mp",
    "∞": "infty",
    "∈": "in",
    "∪": "cup",
    "∩": "cap",
    "∅": "emptyset varnothing",
    "\\setminus ": "backslash smallsetminus",
    "|": "mid vert lvert rvert |",
    "⟨": "langle",
    "⟩": "rangle",
    "⌊": "lfloor",
    "⌋": "rfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    "\\{": "lbrace",
    "\\}": "rbrace",
    ":": "colon",
    "∀": "forall",
    "∃": "exists",
    "⊥": "perp bot",
    "∥": "parallel",
    "∠": "angle",
    "△": "triangle",
    "°": "degree textdegree",
    "%": "% percent",
    "'": "prime",
    "€": "euro",
    "£": "pounds",
    "¥": "yen",
    "…": "ldots cdots dots",
    " or ": "lor vee",
    " and ": "land wedge",
    "\\epsilon ": "varepsilon",
    "\\phi ": "varphi",
    "\\theta ": "vartheta",
    "\\bar ": "overline",
    "\\vec ": "overrightarrow",
    "l": "ell",
}
_COMMANDS = {f"\\{name}": spelling for spelling, names in _SAME.items() for name in names.split()}
_COMMANDS |= {"\\ ": " ", "\\\n": " "}
_COMMAND = pattern(r"\\(?:left|right)\s*\.|\\(?:[a-zA-Z]+|[\s\S])")

_WRAPPED = pattern(
    r"\\(text(?:bf|it|rm|sf|tt|normal|circled)?|mbox|emph|math(?:rm|bf|it|sf|bb)|boldsymbol|bm|operatorname"
    r"|boxed|fbox|underline|hspace|phantom|tag|mathring|si|unit|ce)\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}"
)
_UNBRACED = pattern(r"(\\math(?:bb|rm|bf|sf)) ([A-Za-z])")
_STYLING = pattern(r"(?<=\\\\)\[[\d.]+(?:pt|em|ex|mm)\]", r"\\(?:text)?color\{[#\w!]{1,30}\}")
"""The space between rows, and colours."""
_DERIVATIVE = pattern(r"^\s*\\d?frac\{d ?([a-z])\}\{d ?[xt]\}(?=\s*=)")
_ONLY_FRACTIONS = pattern(r"(?:[^\\,=]|\\(?:frac|sqrt|pi)\b)*+")
"""Nothing in such a text needs rewriting."""
_NESTING = 4
_WORD = pattern(r"(?<![\\A-Za-z\x02])[A-Za-z]+")
_DEGREE = pattern(r"(?:\{\s*\}\s*)?\^\s*(?:\{\s*(?:\\circ|°|o)\s*\}|\\(?:text)?circ|°)")
_SEPARATOR = pattern(r"(?<=\d)(?:,\\!\s*|\{,\}|\\,)(?=\d{3}(?!\d))")
_ORDINAL = pattern(r"(?<=\d)\s*\^?\{?\s*\x02?(?:st|nd|rd|th)\b\s*\}?")
_LAYOUT = pattern(r"\\(?:begin|end)\{(?:aligned|align|equation|gather|gathered)\*?\}")

# What a JSON or Python string makes of a backslash that was not doubled.
_MANGLED = pattern(r"\x0c|\x08|\x07|\t(?=ext|imes|heta|an\b|frac)|\r(?=ight|floor|ceil|ho\b)")
_UNMANGLED = {"\x0c": "\\f", "\x08": "\\b", "\x07": "\\a", "\t": "\\t", "\r": "\\r"}

_PLAIN = pattern(r"(?:np|math|numpy)\.(?=[a-z])|<=|>=|!=|==|\+/-|\*\*|~|<su[pb]>|</su[pb]>")
_PLAIN_SPELLING = {"<=": "≤", ">=": "≥", "!=": "≠", "==": "=", "+/-": "±", "**": "^", "~": " "}
_PLAIN_SPELLING |= {"<sup>": "^{", "<sub>": "_{", "</sup>": "}", "</sub>": "}"}
_BRACED_SCRIPT = pattern(r"([_^])\{(\w)\}")
_CROSS = pattern(r"(?<=\d) ?[xX] ?(?=10\^)|(?<=\d) x (?=[\d.]++(?!\^))")
_BOLD = pattern(r"(?<![A-Za-z\d)}])\*\*(?=\S)([^*]+)\*\*|`+")


def unmangled(text: str) -> str:
    return text if text.isprintable() else _MANGLED.sub(lambda found: _UNMANGLED[found[0]], text)


def respell(text: str) -> str:
    text = unmangled(text)
    if not text.isascii():
        text = _RAISED.sub(_lowered, text.translate(_BEFORE_NFKC))
        text = unicodedata.normalize("NFKC", text).translate(_AFTER_NFKC)
    if "**" in text or "`" in text:
        text = _BOLD.sub(r"\1", text).strip("*")
        text = re.sub(r"(?<=\w)\*\*(?= [a-z]{3}|[.,])", "", text)
    if "$" in text:
        text = _without_dollars(text)
    if "\\" in text or "{,}" in text:
        text = _without_layout(text)
    if "^" in text:
        text = _DEGREE.sub("°", text)
    if "x" in text or "X" in text:
        text = _CROSS.sub("*", text)
    if "th" in text or "st" in text or "nd" in text or "rd" in text:
        text = _ORDINAL.sub(" ", text)
    text = _PLAIN.sub(lambda found: _PLAIN_SPELLING.get(found[0], ""), text)
    text = " ".join(text.split())
    return text if text.endswith(("..", ".m.")) else text.rstrip(".,; \n")


def unmarked(text: str) -> str:
    """Respelled for reading as words, which have no use for the mark that the lexer needs."""
    return respell(text).replace(TEXT, "")


def squeezed(text: str) -> str:
    """For comparing letter for letter."""
    text = "".join(unmarked(text).split())
    return _BRACED_SCRIPT.sub(r"\1\2", text) if "{" in text else text


def _lowered(found: re.Match[str]) -> str:
    first, plain = found[0][0], unicodedata.normalize("NFKC", found[0])
    if "①" <= first <= "⑨":
        return " " + ", ".join(plain)
    if "⁄" in plain:
        return "\\frac{{{}}}{{{}}}".format(*plain.split("⁄"))
    return f"{'_' if '₀' <= first <= 'ₙ' else '^'}{{{plain}}}"


def _without_dollars(text: str) -> str:
    """Dollars in pairs enclose mathematics. One on its own before a figure is money."""
    text = text.replace("\\$", "\x03")
    if text.count("$") == 1:
        text = re.sub(r"\$(?=\s*[-\d.])|(?<=\d)\$", "\x03", text)
    return text.replace("$", " ").replace("\x03", "$")


def _without_layout(text: str) -> str:
    if _ONLY_FRACTIONS.fullmatch(text):
        return text
    text = _UNBRACED.sub(r"\1{\2}", _SEPARATOR.sub("", text))
    if "\\begin{" in text and _LAYOUT.search(text):
        text = _LAYOUT.sub("", text).replace("&", "").replace("\\\\", ",")
    text = _DERIVATIVE.sub(r"\1'", _STYLING.sub("", text))
    text = text.replace("}\\textcircled", "},\\textcircled")
    for _ in range(_NESTING * ("{" in text)):
        text, unwrapped = _WRAPPED.subn(_unwrapped, text)
        if not unwrapped:
            break
    return _COMMAND.sub(_command, text)


def _command(found: re.Match[str]) -> str:
    return "" if found[0].endswith(".") else _COMMANDS.get(found[0], found[0])


def _unwrapped(found: re.Match[str]) -> str:
    command, inside = found.groups()
    if command in ("hspace", "phantom", "tag"):
        return " "
    if command == "mathring":
        return "Å"
    if command == "mathbb" or (command == "mathbf" and inside in ("R", "Z", "N")):
        return f"\\{inside.strip()} "
    if command in ("mathbf", "boldsymbol", "bm") and inside in ("i", "j", "k"):
        return f"\\vec {inside}"
    if command.startswith(("text", "mbox", "mathrm")):
        inside = _WORD.sub(rf"{TEXT}\g<0>", inside)
    return f" {inside}"
