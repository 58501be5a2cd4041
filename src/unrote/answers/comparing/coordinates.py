"""Named values as the coordinates of a tuple: asked for (K, H), `H = 2, K = 1` is (1, 2)."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from unrote.answers.comparing.arrays import is_vector, written_out
from unrote.answers.patterns import pattern
from unrote.answers.reading.parser import parse
from unrote.answers.reading.tree import Group, Node, Num, Op, Relation, Sym, TooHard, Unreadable

_TUPLE = pattern(r"\(\s*[A-Za-z\\α-ω](?:[^()$=]|\([^()$=]{1,9}\)){2,150}+\)")
_DOTS = pattern(r"(?:\\[lc]?dots|…|\.\.\.)\s*,|\\right(?=\)$)")
_MOST_TUPLES = 6
_AXES = ("x", "y", "z")


class _Name(NamedTuple):
    """`x_2` has the stem x and the mark 2, and `d(B)` the stem d and the mark B."""

    stem: str
    mark: str


def as_tuple(answer: Node, question: str, *, only_as_asked: bool = False) -> Group | None:
    """The values in the order in which the question names them, or else in that of their subscripts or axes."""
    pairs = list(_pairs(answer))
    names = [name for name, _ in pairs if name]
    if not 1 < len(pairs) == len(set(names)):
        return None
    asked = _asked({name.stem for name in names}, question)
    if only_as_asked and not asked:
        return None
    values = dict(pairs)
    return Group("()", tuple(values[name] for name in _ordered(names, asked)))


def _pairs(node: Node) -> Iterator[tuple[_Name | None, Node]]:
    match node:
        case Group("," | ";" | "and" | "()", items):
            for item in items:
                yield from _pairs(item)
        case Relation(signs, (left, *forms)) if set(signs) <= {"=", "≈"}:
            if not is_vector(left):
                yield _name(left), node
                return
            tuples = [written_out(form) for form in forms]
            rows = [each.args for each in tuples if is_vector(each) and len(each.args) == len(left.args)]
            if len(rows) < len(forms):
                yield None, node
                return
            for column in zip(left.args, *rows, strict=True):
                yield _name(column[0]), Relation(signs, column)
        case _:
            yield None, node


def _name(node: Node) -> _Name | None:
    match node:
        case Sym(name):
            stem, _, mark = name.partition("_")
            return _Name(stem, mark)
        case Op("*", (Sym(name), Sym(mark) | Num(text=mark))):
            return _name(Sym(name if "_" in name else f"{name}_{mark}"))
        case Op(call, (argument,)) if call.startswith("call "):
            return _name(Op("*", (Sym(call.removeprefix("call ")), argument)))
    return None


def _asked(stems: set[str], question: str) -> list[_Name]:
    """The last tuple in the question that is made of names with these stems."""
    written = (text for text in reversed(_TUPLE.findall(question)) if "," in text)
    for text in islice(written, _MOST_TUPLES):
        try:
            node = parse(_DOTS.sub("", text))
        except (Unreadable, TooHard):
            continue
        names = [name for name in map(_name, node.args) if name] if is_vector(node) else []
        if is_vector(node) and len(names) == len(node.args) and {name.stem for name in names} == stems:
            return names
    return []


def _ordered(names: Sequence[_Name], asked: Sequence[_Name]) -> list[_Name]:
    if set(asked) == set(names):
        return list(dict.fromkeys(asked))
    stems = [name.stem for name in asked or names]
    if not asked and set(stems) <= set(_AXES) and len(set(stems)) == len(names):
        stems.sort()
    if asked or len(set(stems)) == len(names) or (len(set(stems)) == 1 and all(n.mark.isdecimal() for n in names)):
        return sorted(names, key=lambda name: (stems.index(name.stem), len(name.mark), name.mark))
    return list(names)
