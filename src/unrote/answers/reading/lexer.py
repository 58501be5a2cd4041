"""Splitting respelled text into tokens, and telling words from products of letters."""

from dataclasses import dataclass

from unrote.answers.patterns import pattern
from unrote.answers.reading.numerals import SCALES
from unrote.answers.reading.spelling import GREEK, TEXT


@dataclass(slots=True)
class Token:
    kind: str
    """`number`, `name`, `function`, `word`, `scale`, `end`, or for punctuation and commands the text itself."""
    text: str
    start: int


_TRIGONOMETRY = ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth", "sech", "csch")
_OTHERS = "ln lg log exp sqrt cbrt abs floor ceil min max gcd lcm sgn Re Im factorial parity diag"
FUNCTIONS = {name: name for name in (*_TRIGONOMETRY, *_OTHERS.split())}
FUNCTIONS |= {prefix + name: f"a{name}" for name in _TRIGONOMETRY for prefix in ("arc", "ar")}
FUNCTIONS |= {f"a{name}": f"a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")}
FUNCTIONS |= {"Abs": "abs", "ceiling": "ceil", "sign": "sgn", "binomial": "binom"}

_NAMES = {name: name for name in (*GREEK.values(), "hbar")}
_NAMES |= dict.fromkeys(("inf", "infty", "infinity", "Infinity", "oo", "∞", "无穷", "无穷大", "正无穷"), "inf")
_NAMES |= {"Pi": "pi"}
_PUNCTUATION = frozenset(("{", "}", "+", "-", "*", "/", "^", "=", ",", "\\frac"))
_SETS = ("\\R", "\\Z", "\\N", "\\Q", "\\C")
_JOINERS = {
    "and": "and",
    "or": "or",
    "和": "and",
    "与": "and",
    "及": "and",
    "且": "and",
    "或": "or",
    "或者": "or",
}
_JOINERS |= {
    "mod": "mod",
    "if": "if",
    "when": "if",
    "for": "if",
    "otherwise": "otherwise",
    "else": "otherwise",
}
_JOINERS |= {"若": "if", "当": "if", "其他": "otherwise", "其它": "otherwise", "根号": "\\sqrt"}
_SHORT_WORDS = "is of to in at no it be by as an on so we he my me do up not any box dot few hot".split()

_TOKEN = pattern(
    r"\s*(?:(0[xX][0-9a-fA-F]+|0[bB][01]+|(?:[0-9]+(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(\x02?[A-Za-z]+)|(\\(?:begin|end)\{[A-Za-z*]+\}|\\[A-Za-z]+|\\.)"
    r"|(或者?|[和与及且]|根号|[千百]?万亿?|亿|[千百](?![^\0-\u2fff个人元只名次本件])"
    r"|(?:(?![或和与及且])[^\0-\u2fff])+)|(\S))"
)
_GROUPED = pattern(
    r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9]|,[0-9])(?:\.[0-9]+)?|[1-9][0-9]{0,2}(?: [0-9]{3})+(?![0-9/])(?:\.[0-9]+)?"
)
_EMBEDDED = pattern("(?:arc)?(?:sin|cos|tan)h?|cot|sec|csc|sqrt|log|ln|exp|pi")
_MORE_PROSE = pattern(r"'[a-z]| (?!(?:and|or|for|if|sin|cos|tan|log|ln|exp|sqrt|pi|mod)\b)[a-z]{2,}\b(?![\^_(])")
_VOWELS = frozenset("aeiouyAEIOU")
_BESIDE_OPERATOR = pattern(r"[-+*/^_{}]")


def tokens(text: str) -> list[Token]:
    found: list[Token] = []
    position = depth = 0
    while match := _TOKEN.match(text, position):
        group = match.lastindex or 0
        start, position, piece = match.start(group), match.end(), match[group]
        if group == 1:
            if text[position : position + 1] in (",", " ") and (grouped := _grouped(text, start, depth)):
                piece, position = grouped, start + len(grouped)
            found.append(Token("number", piece, start))
        elif piece in _PUNCTUATION:
            found.append(Token(piece, piece, start))
        elif group == 2:
            found += _letters(piece, text, start)
        elif group == 4:
            found.append(_known(piece, start) or Token("word", piece, start))
        else:
            depth += (piece in ("(", "[", "\\{", "⟨")) - (piece in (")", "]", "\\}", "⟩"))
            known = _known(piece.lstrip("\\"), start) if len(piece) > 2 or piece == "∞" else None
            found.append(known or Token("name" if piece in _SETS else piece, piece, start))
    found.append(Token("end", "", len(text)))
    return found


def _grouped(text: str, start: int, depth: int) -> str | None:
    """A number with thousands separators. In `2,3,100` and `(1,200)` the commas separate items instead."""
    listed = text[max(start - 2, 0) : start].rstrip(",").isdigit() and text[start - 1] == ","
    found = None if listed or (depth and ", " not in text) else _GROUPED.match(text, start)
    return found and found[0]


def _known(word: str, start: int) -> Token | None:
    if word in FUNCTIONS:
        return Token("function", FUNCTIONS[word], start)
    if word in _NAMES:
        return Token("name", _NAMES[word], start)
    if word in _JOINERS:
        return Token(_JOINERS[word], word, start)
    return Token("scale", word, start) if word in SCALES else None


def _letters(piece: str, text: str, start: int) -> list[Token]:
    letters = piece.lstrip(TEXT)
    if len(letters) == 1:
        return [Token("name", letters, start)]
    if known := _known(letters, start):
        return [known]
    if piece[0] == TEXT or _is_word(letters, text, start):
        return [Token("word", letters, start)]
    found, index = [], 0
    while index < len(letters):
        embedded = _EMBEDDED.match(letters, index)
        part = embedded[0] if embedded else letters[index]
        found.append(_known(part, start + index) or Token("name", part, start + index))
        index += len(part)
    return found


def _is_word(letters: str, text: str, start: int) -> bool:
    """`cats` is a word. `abc`, `mgh`, `nRT`, `sinx` and the `by` of `ax + by` are not."""
    end = start + len(letters)
    if _EMBEDDED.fullmatch(letters[:-1]) and letters[-1] in "xyzABC":
        return False
    if len(letters) < 5:
        before, after = text[max(start - 2, 0) : start].rstrip()[-1:], text[end : end + 2].lstrip()[:1]
        if _BESIDE_OPERATOR.search(before + after) or text[start - 1 : start].isdigit():
            return False
        if letters.lower() in _SHORT_WORDS or _MORE_PROSE.match(text, end):
            return True
        if len(letters) == 2 or list(letters) == sorted(letters) or set(letters) <= set("abcxyz"):
            return False
    return letters[1:].islower() and not _VOWELS.isdisjoint(letters)
