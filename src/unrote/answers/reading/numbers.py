"""Number literals: decimal, scientific, recurring, mixed, and in other bases."""

import re
from fractions import Fraction

from unrote.answers.patterns import pattern
from unrote.answers.reading.cursor import Cursor
from unrote.answers.reading.tree import Node, Num, Op, TooHard, Unreadable

_LARGEST_EXPONENT = 5000

_RECURRING = pattern(r"\s*(?:\\bar\s*(?:\{(\d+)\}|(\d))|\\dot\s*\{?(\d)\}?(?:(\d*)\\dot\s*\{?(\d)\}?)?|\((\d+)\))")
_MIXED = pattern(
    r"\s*\\frac\s*(?:\{\s*(\d+)\s*\}|(\d))\s*(?:\{\s*(\d+)\s*\}|(\d))|\s+(\d+)/(\d+)(?![\d.^])"
    r"|\(\((\d+)\)/\((\d+)\)\)"  # as Math23K writes them
)
_ELLIPSIS = pattern(r"\s*(?:\.\.\.|…)(?!\s*[-+*,\d])")
_BASE = pattern(r"([0-9][0-9A-Fa-f]*(?:\.[0-9]+)?)\s*_\s*(?:\{\s*\(?(\d\d?)\)?\s*\}|(\d\d?))")


def literal(text: str) -> Num:
    if text.isdecimal():
        return Num(int(text), text)
    if text[:2].lower() in ("0x", "0b"):
        return Num(int(text, 0), text[2:], base=16 if text[1] in "xX" else 2)
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, decimals = mantissa.replace(",", "").replace(" ", "").partition(".")
    value = Fraction(int(whole + decimals), 10 ** len(decimals)) if decimals else int(whole)
    number = Num(value, mantissa.replace(" ", "").rstrip("."))
    return scientific(number, int(exponent)) if exponent else number


def scientific(mantissa: Num, exponent: int) -> Num:
    if abs(exponent) > _LARGEST_EXPONENT:
        raise TooHard("a power of ten is too large")
    return Num(mantissa.value * Fraction(10) ** exponent, mantissa.text, exponent)


def read_number(cursor: Cursor, *, mixed: bool) -> Node:
    start = cursor.token.start
    if "_" in cursor.text and (based := _BASE.match(cursor.text, start)):
        _move_past(cursor, based.end())
        return _in_base(based[1], int(based[2] or based[3]))
    text = cursor.take().text
    number, end = literal(text), start + len(text)
    if cursor.kind == "end":
        return number
    if "." in text and (recurring := _RECURRING.match(cursor.text, end)):
        period = "".join(filter(None, recurring.groups()))
        if recurring[6] is None or recurring.end() == len(cursor.text):
            _move_past(cursor, recurring.end())
            return Num(number.value + number.last_place * Fraction(int(period), 10 ** len(period) - 1))
    if "." in text and (dots := _ELLIPSIS.match(cursor.text, end)):
        _move_past(cursor, dots.end())
        return _continued(number)
    if mixed and text.isdecimal() and (fraction := _MIXED.match(cursor.text, end)):
        top, bottom = map(int, filter(None, fraction.groups()))
        if top < bottom:
            _move_past(cursor, fraction.end())
            return Num(number.value + Fraction(top, bottom))
    return number


def multiplied(factors: list[Node]) -> Node:
    """The product. `1.5 × 10^3` stays one number, so that its digits can be counted."""
    match factors:
        case [only]:
            return only
        case [Num(exponent=None) as mantissa, Op("^", (Num(10), Num(int(power))))] if mantissa.text:
            if abs(power) <= _LARGEST_EXPONENT:
                return scientific(mantissa, power)
    return Op("*", tuple(factors))


def _continued(number: Num) -> Num:
    """`0.1666...` recurs. `3.14159...` is as good as its digits."""
    found = re.search(r"(\d{1,6}?)\1{2,}$|(\d{2,6}?)\2$", number.text.partition(".")[2][-24:])
    if not found:
        return number
    period = found[1] or found[2]
    return Num(number.value + number.last_place * Fraction(int(period), 10 ** len(period) - 1))


def _in_base(digits: str, base: int) -> Num:
    whole, _, fraction = digits.partition(".")
    try:
        return Num(Fraction(int(whole + fraction, base), base ** len(fraction)), digits, base=base)
    except (ValueError, ZeroDivisionError):
        raise Unreadable(f"{digits} is not a number in base {base}") from None


def _move_past(cursor: Cursor, offset: int) -> None:
    while cursor.kind != "end" and cursor.token.start < offset:
        cursor.take()
