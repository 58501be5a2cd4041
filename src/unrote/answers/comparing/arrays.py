"""Vectors and matrices that are given as multiples, as sums or by their diagonal, written out entry by entry."""

from dataclasses import replace
from typing import TypeGuard

from unrote.answers.comparing.context import Context
from unrote.answers.reading.tree import Group, Matrix, Node, Num, Op


def is_vector(node: Node) -> TypeGuard[Group | Matrix]:
    if isinstance(node, Matrix):
        return node.width in (1, len(node.args))
    return isinstance(node, Group) and node.kind == "()"


def written_out(node: Node) -> Node:
    """Takes factors into the entries, and adds arrays of one shape."""
    if not isinstance(node, Op) or node.name not in ("*", "neg", "+"):
        return node
    parts = [written_out(arg) for arg in node.args]
    arrays = [part for part in parts if isinstance(part, Matrix | Group)]
    if node.name != "+" and len(arrays) == 1:
        scale = tuple(part for part in parts if part is not arrays[0]) or (Num(-1),)
        return replace(arrays[0], args=tuple(Op("*", (*scale, entry)) for entry in arrays[0].args))
    shapes = {_shape(part) for part in parts}
    if node.name == "+" and len(shapes) == 1 and None not in shapes:
        return replace(arrays[0], args=tuple(Op("+", terms) for terms in zip(*(a.args for a in arrays), strict=True)))
    return node


def _shape(node: Node) -> tuple[int, int] | None:
    if isinstance(node, Matrix):
        return node.width, len(node.args)
    return (1, len(node.args)) if is_vector(node) else None


def without_diag(node: Node, other: Node, context: Context) -> Node:
    """`diag(1, 3)` is the tuple beside a tuple, and otherwise the full matrix."""
    if not isinstance(node, Op) or node.name != "diag":
        return node
    if isinstance(other, Group) and other.kind == "()":
        return Group("()", node.args)
    size = len(node.args)
    context.spend(size * size)
    return Matrix(size, tuple(entry if i == j else Num(0) for i, entry in enumerate(node.args) for j in range(size)))
