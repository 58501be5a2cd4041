"""Values as LaTeX, and formulas and sentences with values set into them."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from unrote.core.problem import Lang

_SETS = (frozenset, set)
_SLOT = re.compile(r"#(\d+)")
_SIGN_BEFORE = re.compile(r"(?:\+|\\pm)\s*$")
_FACTOR_BEFORE = re.compile(r"(?:-|\\cdot|\\times|\\div|/|\\int(?:[_^]\{(?:[^{}]|\{[^{}]*\})*\})*)\s*$")
_FACTOR_AFTER = re.compile(r"\s*(?:\\cdot\b|\\times|\\div|/|\\,)")
_TERM_SIGN = re.compile(r" [-+] ")
_ATOM = re.compile(r"(?:\d+(?:\.\d+)?|[A-Za-z]|\\[A-Za-z]+)(?:_\{\w+\})?|\\begin.*")
_TALL = re.compile(r"\\frac|\\begin|\\int|\\sum|\\binom")


def typeset(value: object) -> str:
    """A tuple is a point or vector, and a frozenset a set in increasing order. Any other value writes itself."""
    if type(value) is Fraction:
        top, bottom = value.numerator, value.denominator
        return str(top) if bottom == 1 else f"{'-' * (top < 0)}\\frac{{{abs(top)}}}{{{bottom}}}"
    if isinstance(value, tuple):
        return bracketed(", ".join(map(typeset, value)))
    if isinstance(value, list):
        return ", ".join(map(typeset, value))
    if isinstance(value, _SETS):
        try:
            members = sorted(value)
        except TypeError:
            members = sorted(value, key=typeset)
        return bracketed(typeset(members), "\\{", "\\}") if members else "\\emptyset"
    return str(value)


def bracketed(text: str, left: str = "(", right: str = ")") -> str:
    return f"\\left{left}{text}\\right{right}" if _TALL.search(text) else f"{left}{text}{right}"


def is_sum(text: str) -> bool:
    """Whether it has a plus or a minus outside all brackets."""
    for sign in _TERM_SIGN.finditer(text):
        count = text[: sign.start()].count
        if count("{") == count("}") and count("(") == count(")") and count("|") % 2 == 0:
            return True
    return False


def tex(formula: str, *values: object) -> str:
    """Sets the values into #1, #2 and so on, in brackets where the operation beside them calls for that.

    `tex("#1 - #2^{2}", 3, -4)` is `3 - (-4)^{2}`.
    """
    slots, tail = _slots(formula)
    pieces: list[str] = []
    for before, index, as_base, no_sum, no_sign in slots:
        text = typeset(values[index])
        if (no_sign and text[0] == "-") or (no_sum and is_sum(text)) or (as_base and not _ATOM.fullmatch(text)):
            text = bracketed(text)
        pieces += before, text
    return "".join(pieces) + tail


def plus(*terms: object) -> str:
    """A sum that is written out and not worked out, as in `3 - 4 + x`. Zeros are left out."""
    texts = [text for text in map(typeset, terms) if text != "0"] or ["0"]
    return texts[0] + "".join(f" - {text[1:]}" if text[0] == "-" else f" + {text}" for text in texts[1:])


def times(*factors: object) -> str:
    """A product that is written out and not worked out, as in `3 \\cdot (-4)`."""
    return tex(" \\cdot ".join(f"#{place + 1}" for place in range(len(factors))), *factors)


def say(lang: Lang, en: str, zh: str, *formulas: object) -> str:
    """The sentence in that language, with the formulas between dollars at #1, #2 and so on."""
    slots, tail = _slots(zh if lang == "zh" else en)
    return "".join([f"{slot.before}${typeset(formulas[slot.place])}$" for slot in slots]) + tail


class _Slot(NamedTuple):
    before: str
    place: int
    as_base: bool
    no_sum: bool
    no_sign: bool


@lru_cache(maxsize=4096)
def _slots(template: str) -> tuple[list[_Slot], str]:
    slots, end = [], 0
    for found in _SLOT.finditer(template):
        before, after = template[: found.start()], template[found.end() :]
        factor = _FACTOR_BEFORE.search(before)
        no_sign = bool(_SIGN_BEFORE.search(before) or factor)
        no_sum = bool(factor or _FACTOR_AFTER.match(after))
        slots.append(_Slot(before[end:], int(found[1]) - 1, after.startswith(("^", "!")), no_sum, no_sign))
        end = found.end()
    return slots, template[end:]
