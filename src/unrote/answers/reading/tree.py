"""The tree that an answer is parsed into."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from unrote.answers.reading.units import Unit


class Unreadable(Exception):
    """The text is not mathematics that the parser knows."""


class TooHard(Exception):
    """Deciding would pass a limit on size or steps."""


@dataclass(slots=True)
class Num:
    value: int | Fraction
    text: str = ""
    """As it was written, without its sign or exponent."""
    exponent: int | None = None
    """The power of ten, in scientific notation."""
    base: int = 10

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Num) and self.value == other.value

    @property
    def digits(self) -> int:
        """How many significant digits it shows."""
        return len(self.text.replace(".", "").replace(",", "").lstrip("0"))

    @property
    def last_place(self) -> Fraction:
        return Fraction(10) ** ((self.exponent or 0) - len(self.text.partition(".")[2]))


@dataclass(slots=True)
class Sym:
    name: str


@dataclass(slots=True)
class Op:
    """An operator or function. Differences are sums with `neg`, and quotients are products with `inv`."""

    name: str
    args: tuple["Node", ...]


@dataclass(slots=True)
class Quantity:
    value: "Node"
    unit: Unit
    as_product: "Node | None" = None
    """The other reading, where the unit's letters could be variables."""
    doubtful: bool = False
    """`2m` is a length only beside another length."""


@dataclass(slots=True)
class Relation:
    """A chain such as `1 < x <= 3`."""

    signs: tuple[str, ...]
    args: tuple["Node", ...]


@dataclass(slots=True)
class Group:
    """Items in brackets such as `(]` or `{}`, or with none and joined by `,` `;` `and` or `or`."""

    kind: str
    args: tuple["Node", ...]

    @property
    def bare(self) -> bool:
        return self.kind in (",", ";", "and", "or")


@dataclass(slots=True)
class Matrix:
    width: int
    args: tuple["Node", ...]


Node = Num | Sym | Op | Quantity | Relation | Group | Matrix
_LEAVES = (Num, Sym)

BOUND = "#"
"""Repeated, the name of the index of a sum."""
CONSTANTS = frozenset({"pi", "e", "i", "inf", BOUND, BOUND * 2, BOUND * 3})
"""The names that are not variables."""
REALS = Sym("\\R")
EMPTY = Group("{}", ())


def walk(node: Node) -> list[Node]:
    """The node and all that it holds."""
    parts = [node]
    for part in parts:
        if isinstance(part, Quantity):
            parts.append(part.value)
        elif not isinstance(part, _LEAVES):
            parts += part.args
    return parts


def variables(node: Node) -> set[str]:
    if isinstance(node, Num):
        return set()
    if isinstance(node, Sym):
        return {node.name} - CONSTANTS
    return {part.name for part in walk(node) if isinstance(part, Sym)} - CONSTANTS


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    if isinstance(node, Sym):
        return values.get(node.name, node)
    if isinstance(node, Num):
        return node
    if isinstance(node, Quantity):
        return replace(node, value=substitute(node.value, values))
    return replace(node, args=tuple(substitute(arg, values) for arg in node.args))


def negated(node: Node) -> Node:
    if isinstance(node, Num):
        return Num(-node.value, node.text, node.exponent, node.base)
    if isinstance(node, Quantity):
        return Quantity(negated(node.value), node.unit, node.as_product and negated(node.as_product), node.doubtful)
    return Op("neg", (node,))


def difference(left: Node, right: Node) -> Node:
    return Op("+", (left, negated(right)))


def quotient(top: Node, bottom: Node) -> Node:
    return Op("*", (top, Op("inv", (bottom,))))


def has_op(node: Node, *names: str) -> bool:
    return not isinstance(node, _LEAVES) and any(type(part) is Op and part.name in names for part in walk(node))


def is_op(node: Node, *names: str) -> bool:
    return isinstance(node, Op) and node.name in names
