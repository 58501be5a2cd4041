"""How objects are written, and the parts that every notation is read from: lists, numbers and formulas."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial, reduce
from typing import Any, ClassVar

from unrote.answers.patterns import pattern
from unrote.answers.reading.parser import parse
from unrote.answers.reading.tree import Node, Num, Op, Quantity, Sym, TooHard, Unreadable
from unrote.answers.witnesses.steps import spend
from unrote.core.problem import Lang

OPENING, CLOSING = "([{⟨", ")]}⟩"

_MOST_BITS = 400
_HIGHEST_POWER = 1000
_SMALL = pattern(r"-?[0-9]{1,30}(?:/[1-9][0-9]{0,29})?")
_NO_NUMBER = pattern(r"[-+]?\s*(?:nan|inf|infinity|\\infty|∞)", ignore_case=True)
_SEPARATOR_OR_BRACKET = pattern(r"[][(){}⟨⟩,;]")


class Invalid(Exception):
    """The text can be read, but is not an object of the kind that was asked for. The message goes on from its name."""


class Notation(ABC):
    """A frozen dataclass that says what kind of object is wanted. Its name and fields are stored in golds."""

    kinds: ClassVar[list[type["Notation"]]] = []

    def __init_subclass__(cls) -> None:
        Notation.kinds.append(cls)

    @abstractmethod
    def rule(self, lang: Lang) -> str:
        """What follows "Write A as" or "A 写成", with an example and any limit on size."""

    @abstractmethod
    def read(self, text: str) -> Any:
        """Raises `Unreadable`, `Invalid` or `TooHard`. LaTeX's lists, sets and matrices have been made plain."""

    @abstractmethod
    def write(self, value: Any) -> str:
        """The same text for equal objects, since distinct ones are counted by it."""


def items(text: str) -> list[str]:
    """The members of a list, in any brackets or in none."""
    text = text.strip()
    if text[:1] + text[-1:] == "<>":
        text = f"[{text[1:-1]}]"
    parts, enclosed = _split(text)
    if enclosed:
        parts, _ = _split(text[1:-1])
    if parts and not parts[-1]:
        parts.pop()
    if not all(parts):
        raise Unreadable("a list has an empty place")
    return parts


def _split(text: str) -> tuple[list[str], bool]:
    """At the commas outside all brackets, and whether one pair of brackets holds it all."""
    spend(len(text))
    parts, depth, start, first_closed = [], 0, 0, 0
    for mark in _SEPARATOR_OR_BRACKET.finditer(text):
        depth += (mark[0] in OPENING) - (mark[0] in CLOSING)
        if depth < 0:
            break
        if not depth and mark[0] in ",;":
            parts.append(text[start : mark.start()].strip())
            start = mark.end()
        elif not depth:
            first_closed = first_closed or mark.end()
    if depth:
        raise Unreadable("its brackets do not match")
    return [*parts, text[start:].strip()], bool(text) and text[0] in OPENING and first_closed == len(text)


def listed(members: Iterable[object], brackets: str = "[]") -> str:
    return f"{brackets[0]}{', '.join(map(str, members))}{brackets[1]}"


def written(value: object) -> str:
    """A number, or tuples of them to any depth, as lists in square brackets."""
    return listed(map(written, value)) if isinstance(value, tuple | list) else str(value)


def rational(text: str) -> Fraction:
    """A decimal means exactly what it says."""
    spend(10)
    number: Fraction = Fraction(text) if _SMALL.fullmatch(text := text.strip()) else valued(text, {})
    return number


def integer(text: str) -> int:
    if (number := rational(text)).denominator != 1:
        raise Invalid(f"has {number} where an integer is needed")
    return number.numerator


def valued(text: str, letters: Mapping[str, Any], functions: Mapping[str, Callable[..., Any]] = {}) -> Any:
    """A formula's value, by the arithmetic of what its letters stand for. Without a letter it is a `Fraction`.

    `functions` are by the parser's names, such as "abs", "root" and "sin". One called "^" takes over powers.
    """
    if _NO_NUMBER.fullmatch(text.strip()):
        raise Invalid(f"has {text.strip()}, which is not a number")
    spend(20 * len(text))

    def value(node: Node) -> Any:
        match node:
            case Num():
                return _bounded(Fraction(node.value))
            case Sym(name) if name in letters:
                return letters[name]
            case Quantity(as_product=product) if product:
                return value(product)
            case Op("abs", (_, _, *_)) | Op("root", (_, _, _, *_)):  # A root has its index as well.
                raise Unreadable("a root or an absolute value is taken of one number, not of a list")
            case Op(name, arguments) if name in functions or name in _ARITHMETIC:
                return _bounded((functions.get(name) or _ARITHMETIC[name])(*map(value, arguments)))
        raise Unreadable(f"{text.strip()[:40]} is not in the notation")

    try:
        return value(parse(text.strip()))
    except ZeroDivisionError:
        raise Invalid("divides by zero") from None


def power(base: Any, exponent: Any) -> Any:
    if not isinstance(exponent, int | Fraction) or exponent.denominator != 1:
        raise Unreadable("an exponent must be an integer")
    if abs(exponent.numerator) > _HIGHEST_POWER:
        raise TooHard(f"an exponent is above {_HIGHEST_POWER}")
    if isinstance(base, int) and exponent < 0:
        base = Fraction(base)
    return _bounded(base ** int(exponent))


def _bounded(value: Any) -> Any:
    if isinstance(value, int | Fraction) and (abs(value.numerator) | value.denominator).bit_length() > _MOST_BITS:
        raise TooHard("a number has more than 120 digits")
    return value


def _folded(combine: Callable[[Any, Any], Any], *values: Any) -> Any:
    return reduce(lambda left, right: _bounded(combine(left, right)), values)


_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": partial(_folded, operator.add),
    "*": partial(_folded, operator.mul),
    "neg": operator.neg,
    "inv": lambda value: power(value, -1),
    "^": power,
}
