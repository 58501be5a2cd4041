"""What follows a value: a unit, or words that only say what was counted."""

from collections.abc import Callable
from dataclasses import replace

from unrote.answers.patterns import pattern
from unrote.answers.reading.cursor import Cursor
from unrote.answers.reading.numbers import multiplied
from unrote.answers.reading.spelling import TEXT
from unrote.answers.reading.tree import Group, Node, Num, Op, Quantity, Sym, Unreadable, variables
from unrote.answers.reading.units import read_unit

_ENDS_ITEM = {",", ";", "and", "or", "=", "≈", "<", "≤", ">", "≥", "+", "±", ":", "]", "\\}", "⟩", "&", "\\\\", "if"}
_NEVER_A_UNIT = {"pi", "e", "i", "x", "z", "theta"}
_ALSO_WORDS = (Sym("I"), Sym("A"), Sym("a"))
_MOST_TOKENS = 24
_MOST_WORDS = 4
_ARTICLE = pattern(r"\ban? \W?\w")

# Words that change a value, doubt it, or begin a clause. They are never a mere label.
_NOT_A_LABEL = pattern(
    r"\b(?:not?|is|are|was|has|have|but|wrong|incorrect|maybe|perhaps|possibly|than|more|less|fewer|least|most|to)\b",
    r"\b(?:times [a-z]|plus|minus|over|factorial|root|halves|(?:third|quarter|fourth|fifth|tenth|hundredth)s?\b)",
    r"^(?:squared|cubed)|[不非是为到至吗]|以[上下内]|可能|分之|^[多几余的半]|^个半|半$",
)


def read_suffix(cursor: Cursor, factors: list[Node], product: Callable[[], Node]) -> Node | None:
    """The product so far with its unit, or without its label. None, with the cursor unmoved, if neither follows."""
    first, token = cursor.index, cursor.token
    if (token.text in _NEVER_A_UNIT and not cursor.text.startswith("eV", token.start)) or (
        token.kind == "{" and cursor.ahead(1).kind not in ("name", "word")
    ):
        return None
    if token.kind == "function" and token.text not in ("min", "sec"):
        return None
    symbolic = any(variables(factor) for factor in reversed(factors[-8:]))
    if symbolic and (token.kind != "word" or factors[-1] in _ALSO_WORDS):
        return None
    value = multiplied(factors)
    last = _end_of_item(cursor)
    source = cursor.source(first, last).strip()
    unit = read_unit(source) if source else None
    if unit is None:
        return _without_label(cursor, value, last, source, most=2 if symbolic else _MOST_WORDS)

    letters = [] if TEXT in source else _as_letters(cursor, first, last)
    glued = not cursor.text[token.start - 1].isspace()
    # To a physicist, 3mg and \frac{1}{3} g are forces and accelerations.
    formula = "\\frac" in cursor.text[: token.start] and source in ("g", "mg", "L", "m", "l", "h", "V", "T")
    doubtful = bool(letters) and (formula or (glued and (len(letters) == 1 or source == "mg")))
    cursor.seek(last)
    quantity = Quantity(value, unit, Op("*", (*factors, *letters)) if letters else None, doubtful)
    if cursor.kind == "(" and cursor.ahead(1).kind in ("number", "≈"):  # 20 m/s (72 km/h)
        cursor.descend()
        cursor.take()
        cursor.skip("≈")
        restated = product()
        cursor.expect(")")
        return Group("or", (quantity, restated))
    if cursor.kind != "number":
        return quantity
    # 2 hours 30 minutes
    cursor.descend()
    rest = product()
    if not isinstance(rest, Quantity) or rest.unit.dimension != unit.dimension:
        raise Unreadable("two numbers stand side by side")
    return Quantity(Op("+", (value, Op("*", (rest.value, Num(rest.unit.factor / unit.factor))))), unit)


def settled(node: Node, letters: set[str] | None = None, *, nested: bool = False) -> Node:
    """Reads letters as variables, not units, inside a larger expression or where they are variables elsewhere."""
    letters = variables(node) if letters is None else letters
    if isinstance(node, Quantity):
        product = node.as_product
        return product if product and (nested or letters & variables(product)) else node
    if isinstance(node, Num | Sym):
        return node
    nested = nested or (isinstance(node, Op) and node.name not in (":", "±", "∓"))
    return replace(node, args=tuple(settled(arg, letters, nested=nested) for arg in node.args))


def _end_of_item(cursor: Cursor) -> int:
    """Where a unit that starts here would end, or this place itself if none can."""
    depth, raised = 0, False
    for index in range(cursor.index, min(len(cursor.tokens), cursor.index + _MOST_TOKENS)):
        kind = cursor.tokens[index].kind
        if kind == "(" and depth == 0 and cursor.ahead(index - cursor.index + 1).kind in ("number", "≈"):
            return index
        if kind == "-" and cursor.text[cursor.tokens[index].start - 1 : cursor.tokens[index].start + 2] in (
            "N-m",
            "n-m",
        ):
            continue
        depth += (kind in ("(", "{")) - (kind in (")", "}"))
        if kind == "end" or depth < 0 or (depth == 0 and kind in _ENDS_ITEM):
            return index
        if kind in ("-", "number") and not raised:
            return index if depth == 0 and cursor.tokens[index - 1].kind not in ("*", "/") else cursor.index
        raised = kind == "^" or (raised and kind in ("-", "{", "("))
    return cursor.index


def _as_letters(cursor: Cursor, first: int, last: int) -> list[Node]:
    """The unit's tokens as variables, powers and quotients, or nothing if they cannot be that."""
    factors: list[Node] = []
    inverted = False
    for token in cursor.tokens[first:last]:
        if token.kind == "name":
            factors.append(Op("^", (Sym(token.text), Num(-1 if inverted else 1))))
            inverted = False
        elif token.kind == "number" and token.text.isdecimal() and factors:
            factors[-1] = Op("^", (factors[-1], Num(int(token.text) * (-1 if inverted else 1))))
            inverted = False
        elif token.kind in ("/", "-"):
            inverted = True
        elif token.kind not in ("^", "{", "}", "*"):
            return []
    return factors


def _without_label(cursor: Cursor, value: Node, last: int, source: str, most: int) -> Node | None:
    words = cursor.tokens[cursor.index : last]
    if cursor.kind != "word" or not 0 < len(words) <= most or len(source) > (40 if source.isascii() else 8):
        return None
    if any(token.kind not in ("word", "/", "^", "number") for token in words) or _NOT_A_LABEL.search(source.lower()):
        return None
    # "5 km north" and "5 square feet each" keep their units, but "5 km an hour later" is no speed.
    ends = (end for end in range(last - 1, cursor.index, -1) if cursor.tokens[end].kind == "word")
    leads = (cursor.source(cursor.index, end) for end in ends if words[0].text != "in")
    unit = next(filter(None, (read_unit(lead) for lead in leads if not _ARTICLE.search(lead))), None)
    cursor.seek(last)
    return Quantity(value, unit) if unit else value
