"""What follows a value: a unit, or words that only say what was counted."""

import re
from collections.abc import Callable

from unrote.answers.reading.cursor import Cursor
from unrote.answers.reading.tree import Node, Num, Op, Quantity, Sym, Unreadable, variables
from unrote.answers.reading.units import read_unit

_ENDS_ITEM = frozenset(
    (
        ",",
        ";",
        "and",
        "or",
        "end",
        "=",
        "≈",
        "<",
        "≤",
        ">",
        "≥",
        "+",
        "±",
        ":",
        "]",
        "\\}",
        "⟩",
        "&",
        "\\\\",
        "if",
    )
)
_MOST_TOKENS = 24
_MOST_WORDS = 4

# Words that change a value, doubt it, or begin a clause. They are never a mere label.
_NOT_A_LABEL = re.compile(
    r"\b(?:not?|is|are|was|has|have|times|plus|minus|over|than|more|less|fewer|least|most|maybe|perhaps|possibly"
    r"|squared|cubed|factorial|root|to|half|halves|thirds?|quarters?|fourths?|fifths?|but|wrong|incorrect)\b"
    r"|[不非是为到至吗]|以[上下内]|可能|左右|分之|[多余]$"
)


def read_suffix(cursor: Cursor, value: Node, product: Callable[[], Node]) -> Node | None:
    """The value with its unit, or without its label. None, with the cursor unmoved, if neither follows."""
    first = cursor.index
    token = cursor.token
    if token.text in ("pi", "e", "i") or (token.kind == "function" and token.text not in ("min", "sec")):
        return None
    symbolic = not isinstance(value, Num) and bool(variables(value))
    if symbolic and token.kind != "word":
        return None
    last = _end_of_item(cursor)
    source = cursor.source(first, last).strip()
    unit = None if last == first else read_unit(source)
    if unit is None:
        return _without_label(cursor, value, last, source)

    letters = None
    if all(each.kind in ("name", "^", "number", "{", "}") for each in cursor.tokens[first:last]):
        letters = Op("*", (value, _as_letters(cursor, first, last)))
    glued = not cursor.text[token.start - 1].isspace()
    doubtful = letters is not None and glued and sum(t.kind == "name" for t in cursor.tokens[first:last]) == 1
    cursor.seek(last)
    quantity = Quantity(value, unit, letters, doubtful)
    if cursor.kind != "number" or doubtful:
        return quantity
    # 2 hours 30 minutes
    cursor.descend()
    rest = product()
    if not isinstance(rest, Quantity) or rest.unit.dimension != unit.dimension:
        raise Unreadable("two numbers stand side by side")
    return Quantity(Op("+", (value, Op("*", (rest.value, Num(rest.unit.factor / unit.factor))))), unit)


def _end_of_item(cursor: Cursor) -> int:
    depth = 0
    for index in range(cursor.index, min(len(cursor.tokens), cursor.index + _MOST_TOKENS)):
        kind = cursor.tokens[index].kind
        raised = cursor.tokens[index - 1].kind == "^" or (
            cursor.tokens[index - 1].kind in ("-", "{", "(") and "^" in cursor.source(max(index - 3, 0), index)
        )
        depth += (kind in ("(", "{")) - (kind in (")", "}"))
        if kind == "end" or depth < 0 or (depth == 0 and kind in _ENDS_ITEM):
            return index
        if kind in ("-", "number") and not raised:
            return index if depth == 0 and (kind == "-" or cursor.tokens[index - 1].kind not in "*/") else cursor.index
    return cursor.index


def _as_letters(cursor: Cursor, first: int, last: int) -> Node:
    factors: list[Node] = []
    for token in cursor.tokens[first:last]:
        if token.kind == "name":
            factors.append(Sym(token.text))
        elif token.kind == "number" and token.text.isdecimal():
            factors[-1] = Op("^", (factors[-1], Num(int(token.text))))
    return Op("*", tuple(factors))


def _without_label(cursor: Cursor, value: Node, last: int, source: str) -> Node | None:
    words = cursor.tokens[cursor.index : last]
    if cursor.kind != "word" or not 0 < len(words) <= _MOST_WORDS or len(source) > 40:
        return None
    if any(token.kind not in ("word", "/", "^", "number") for token in words) or _NOT_A_LABEL.search(source.lower()):
        return None
    if not source.isascii() and len(source) > 6:
        return None
    # "5 km north" keeps its unit.
    unit = read_unit(words[0].text) if len(words) > 1 and words[1].kind == "word" and words[0].text != "in" else None
    cursor.seek(last)
    return Quantity(value, unit) if unit else value
