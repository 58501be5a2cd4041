"""Sets of real numbers, however they are written: intervals, unions, inequalities or set-builder forms."""

from collections.abc import Callable, Iterator
from functools import cmp_to_key
from itertools import islice, pairwise
from typing import NamedTuple

from unrote.answers.comparing.context import Context
from unrote.answers.comparing.evaluate import ORDERS, Point, Undefined, Value, evaluate, order
from unrote.answers.comparing.probes import points
from unrote.answers.comparing.scalars import same_value
from unrote.answers.reading.tree import REALS, Group, Node, Op, Relation, Sym, is_op, negated, variables, walk

_INTERVALS = ("()", "(]", "[)", "[]")
_FLIPPED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤", "=": "=", "≠": "≠"}
_INFINITE = (Sym("inf"), negated(Sym("inf")))


class _Region(NamedTuple):
    """The places where membership may change, and a test of any place.

    A place is a value and a side: just below it (-1), the value itself (0), or just above it (1).
    """

    ends: list[tuple[Value, Node]]
    contains: Callable[[Value, int], bool]


def is_region(node: Node) -> bool:
    """Whether it can only be a set of numbers. `(1, 2)` could be a point, so it is not."""
    if isinstance(node, Relation):
        return bool(set(node.signs) - {"=", "≈"})
    if isinstance(node, Group):
        return node.kind in ("(]", "[)") or any(
            part in _INFINITE or (node.bare and is_region(part)) for part in node.args
        )
    return node == REALS or is_op(node, "∪", "∩", "\\setminus", "such that")


def same_region(gold: Node, answer: Node, context: Context) -> bool:
    subjects = [_subject(gold), _subject(answer)]
    if None not in subjects and subjects[0] != subjects[1]:
        return False
    parameters = [part for node in (gold, answer) for part in walk(node) if isinstance(part, Sym)]
    try:
        for point in islice(points(parameters), 4):
            ours, theirs = (list(_outline(_Reader(point, context).region(node))) for node in (gold, answer))
            if len(ours) != len(theirs):
                return False
            for (a, x, shape), (b, y, other) in zip(ours, theirs, strict=True):
                if shape != other or not (order(a, b) == 0 or same_value(x, y, context)):
                    return False
    except Undefined:
        return False
    return True


def _subject(node: Node) -> str | None:
    """The variable that an inequality is about. A set-builder's is its own business."""
    if isinstance(node, Group) and node.bare:
        return _subject(node.args[0])
    if not isinstance(node, Relation):
        return None
    candidates = node.args[1:2] if len(node.args) == 3 else node.args
    for side in candidates:
        inner = side.args[0] if isinstance(side, Op) and side.name == "abs" else side
        if isinstance(inner, Sym) and variables(inner):
            return inner.name
    return None


def _outline(region: _Region) -> Iterator[tuple[Value, Node, tuple[bool, ...]]]:
    """Each end at which membership really changes, with the membership below, at and above it."""
    ends = sorted(region.ends, key=lambda end: cmp_to_key(order)(end[0]))
    distinct = ends[:1] + [end for before, end in pairwise(ends) if order(before[0], end[0])]
    changes = False
    for value, node in distinct:
        shape = tuple(region.contains(value, side) for side in (-1, 0, 1))
        if len(set(shape)) > 1:
            changes = True
            yield value, node, shape
    if not changes:
        yield 0, REALS, (region.contains(0, 0),)


class _Reader(NamedTuple):
    point: Point
    context: Context

    def region(self, node: Node, subject: str | None = None) -> _Region:
        subject = subject or _subject(node)
        match node:
            case Sym("\\R" | "R"):
                return _Region([], lambda value, side: True)
            case Op("such that", (Sym(name), condition)):
                return self.region(condition, name)
            case Op("∪", parts) | Group("or", parts):
                return _joined(any, [self.region(part, subject) for part in parts])
            case Op("∩", parts):
                return _joined(all, [self.region(part) for part in parts])
            case Op("\\setminus", (whole, *parts)) | Op("+", (whole, Op("neg", parts))):
                return _joined(all, [self.region(whole), *(_complement(self.region(part)) for part in parts)])
            case Group("{}", members):
                return _joined(any, [self.ray("=", member) for member in members])
            case Group(kind, (low, high)) if kind in _INTERVALS:
                if order(self.value(low), self.value(high)) > 0 and not variables(node):
                    raise Undefined
                rays = (
                    self.ray(">" if kind[0] == "(" else "≥", low),
                    self.ray("<" if kind[1] == ")" else "≤", high),
                )
                return _joined(all, list(rays))
            case Group("and" | "," | ";", parts):
                return self.listed([self.region(part, subject) for part in parts], node)
            case Relation(("∈",), (Sym(name), members)) if name == subject:
                return self.region(members)
            case Relation(signs, args) if subject:
                links = zip(signs, pairwise(args), strict=True)
                return _joined(all, [self.solved(sign, left, right, subject) for sign, (left, right) in links])
        raise Undefined

    def listed(self, parts: list[_Region], node: Group) -> _Region:
        """Conditions in a list hold together. Intervals in a list, or conditions that cannot, are a union."""
        together = _joined(all, parts)
        impossible = [shape for _, _, shape in _outline(together)] == [(False,)]
        apart = not isinstance(node.args[0], Relation) or (impossible and node.kind != "and")
        return _joined(any, parts) if apart else together

    def solved(self, sign: str, left: Node, right: Node, subject: str) -> _Region:
        if sign not in _FLIPPED:
            raise Undefined
        if subject in variables(right):
            sign, left, right = _FLIPPED[sign], right, left
        if subject in variables(right):
            raise Undefined
        if left == Sym(subject):
            return self.ray(sign, right)
        if left == Op("abs", (Sym(subject),)):
            halves = [self.ray(sign, right), self.ray(_FLIPPED[sign], negated(right))]
            return _joined(all if sign in ("<", "≤", "≠") else any, halves)
        raise Undefined

    def value(self, node: Node) -> Value:
        return evaluate(node, self.point, self.context)

    def ray(self, sign: str, bound: Node) -> _Region:
        end = self.value(bound)

        def contains(value: Value, side: int) -> bool:
            self.context.spend(6)
            return (order(value, end) or side) in ORDERS[sign]

        return _Region([] if bound in _INFINITE else [(end, bound)], contains)


def _joined(combine: Callable[[Iterator[bool]], bool], parts: list[_Region]) -> _Region:
    ends = [end for part in parts for end in part.ends]
    return _Region(ends, lambda value, side: combine(part.contains(value, side) for part in parts))


def _complement(region: _Region) -> _Region:
    return _Region(region.ends, lambda value, side: not region.contains(value, side))
