"""Comparing answers by their shape: lists, sets, tuples, matrices, ratios and named values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from unrote.answers.comparing.arrays import is_vector, without_diag, written_out
from unrote.answers.comparing.context import Context
from unrote.answers.comparing.coordinates import as_tuple
from unrote.answers.comparing.regions import is_region, same_region
from unrote.answers.comparing.relations import same_relation, solves
from unrote.answers.comparing.scalars import identical, same_value
from unrote.answers.patterns import pattern
from unrote.answers.reading.numbers import literal, scientific
from unrote.answers.reading.tree import (
    Group,
    Matrix,
    Node,
    Num,
    Op,
    Quantity,
    Relation,
    Sym,
    TooHard,
    difference,
    has_op,
    is_op,
    negated,
    quotient,
    substitute,
    variables,
    walk,
)

_MOST_SIGNS = 4
_ASKS_POWER = pattern(r"units? of \$?\s*10\^(?:\{(-?\d\d?)\}|(-?\d\d?))")
_ASKS_RATIO = pattern(r"\b(?:ratio|odds|scale|proportion)|比", ignore_case=True)
_AXES = ("x", "y", "z")


def equivalent(gold: Node, answer: Node, context: Context) -> bool:
    """Raises `TooHard` if it cannot be decided within the limits."""
    if isinstance(gold, Num) and isinstance(answer, Num) and answer.exponent is None:
        return same_value(gold, answer, context)
    match answer:  # A measurement with its uncertainty is its central value.
        case Op("+", (Num() as centre, Op("±", (Num() | Quantity() as error,)))) if (
            "." in centre.text and not isinstance(gold, Group) and not has_op(gold, "±")
        ):
            answer = replace(error, value=centre, as_product=None) if isinstance(error, Quantity) else centre
    if isinstance(gold, Num) and (scale := _ASKS_POWER.search(context.question)):
        scaled = scientific(gold, int(scale[1] or scale[2]))
        if gold.exponent is None and _same(scaled, answer, context):
            return True
    if is_vector(gold) and not is_region(gold) and not any(isinstance(entry, Relation) for entry in gold.args):
        answer = as_tuple(answer, context.question) or answer
    return gold == answer or _same(_both_signs(gold), _both_signs(answer), context)


def _same(gold: Node, answer: Node, context: Context) -> bool:
    context.spend(5)
    if gold == answer:
        return True
    regional = is_region(gold) or is_region(answer)
    if regional and same_region(_unnamed_set(gold), _unnamed_set(answer), context):
        return True
    if _is_list(gold) or _is_list(answer):
        return _same_list(gold, answer, context)
    if isinstance(gold, Relation) or isinstance(answer, Relation):
        return _same_statement(gold, answer, context)
    gold, answer = written_out(gold), written_out(answer)
    gold, answer = without_diag(gold, answer, context), without_diag(answer, gold, context)
    if isinstance(gold, Group | Matrix) or isinstance(answer, Group | Matrix):
        return _same_array(gold, answer, context)
    if is_op(gold, ":") or is_op(answer, ":"):
        return _same_ratio(gold, answer, context)
    if isinstance(gold, Op) and gold.name in ("∪", "such that", "mod") and is_op(answer, gold.name):
        assert isinstance(answer, Op)
        return (_any_order if gold.name == "∪" else _in_order)(gold.args, answer.args, context)
    return same_value(_residue(gold), _residue(answer), context)


def _unnamed_set(node: Node) -> Node:
    """`S = (0, 1]` is the interval."""
    match node:
        case Relation(("=",), (Sym(), members)) if isinstance(members, Group) or is_region(members):
            return members
    return node


def _residue(node: Node) -> Node:
    """`2 (mod 3)` names a residue, but `n mod 3` is a function of n."""
    match node:
        case Op("mod", (Relation(("=",), (_, value)), _)):
            return value
        case Op("mod", (value, modulus)) if variables(modulus) or not variables(value):
            return value
    return node


def _is_list(node: Node) -> bool:
    return isinstance(node, Group) and (node.bare or node.kind == "{}")


def _in_order(golds: Sequence[Node], answers: Sequence[Node], context: Context) -> bool:
    return len(golds) == len(answers) and all(_same(a, b, context) for a, b in zip(golds, answers, strict=True))


def _any_order(golds: Sequence[Node], answers: Sequence[Node], context: Context) -> bool:
    if len(golds) != len(answers):
        return False
    left = list(answers)
    for gold in golds:
        exact = (index for index, answer in enumerate(left) if answer == gold)
        equal = (index for index, answer in enumerate(left) if _same(gold, answer, context))
        if (found := next(exact, None)) is None and (found := next(equal, None)) is None:
            return False
        del left[found]
    return True


def _same_list(gold: Node, answer: Node, context: Context) -> bool:
    if not (isinstance(gold, Group) and _is_list(gold)):
        return isinstance(answer, Group) and _listed_out(gold, answer, context)
    match answer:
        case Relation(signs, (*_, Group() as values)) if (
            _assigned(answer) or signs == ("∈",) or (signs == ("=",) and values.kind == "{}")
        ):
            return _same(gold, values, context)
        case Relation(("=",), (Sym(), Num(text=text) as values)) if "," in text:  # x = 40,103
            return _same(gold, values, context)
        case Group("()" | "[]", items) if gold.kind in (",", ";", "and") and _in_order(gold.args, items, context):
            return True
    golds: Sequence[Node] = gold.args
    answers = _items(answer)
    if gold.kind == "or" and len(answers) == 1:  # perhaps one value in several forms
        return all(_same(form, answers[0], context) for form in golds)
    if gold.kind == ";":
        return _in_order(golds, answers, context)
    if gold.kind == "{}" or (isinstance(answer, Group) and answer.kind == "{}"):
        golds, answers = _distinct(golds, context), _distinct(answers, context)
    names = [_name(item) for item in golds]
    if None not in names and len(set(names)) == len(names) and set(names) == {_name(item) for item in answers}:
        by_name = {_name(item): item for item in answers}
        return len(answers) == len(golds) and _in_order(golds, [by_name[name] for name in names], context)
    # Bare values for `a = 1, b = 2` come in that order. Roots such as r_1 and r_2 have none.
    stems = {name.partition("_")[0] for name in names if name}
    if gold.kind in (",", "and") and len(stems) == len(golds) and not any(map(_name, answers)):
        return _in_order(golds, answers, context)
    return _any_order(golds, answers, context)


def _listed_out(gold: Node, answer: Group, context: Context) -> bool:
    """Where the answer is a list and the gold is one thing."""
    together = answer.bare and answer.kind != "or"
    match gold:
        case Group(args=entries) | Matrix(args=entries) if together and _in_order(
            entries, _by_axis(answer.args), context
        ):
            return True
        case Relation(args=(*_, Group() as value)) if _assigned(gold):
            return _same(value, answer, context)
        case Relation(signs, ranked) if set(signs) in ({"<"}, {">"}) and answer.kind == ",":
            return all(isinstance(each, Sym) for each in ranked) and ranked == answer.args
        case Num(text=text) if "," in text:
            return _any_order(_items(gold), answer.args, context)
    first, *others = answer.args or [answer]
    if answer.kind == "," and not is_region(first) and all(map(is_region, others)):
        return _same(gold, first, context)  # with the conditions under which it holds
    return bool(answer.args) and _one_value(gold, answer.args, context)


def _one_value(gold: Node, forms: Sequence[Node], context: Context) -> bool:
    """Whether these are the gold said several times over, as "1/2 or 0.5" and "20 m/s or 72 km/h" are."""
    if all(isinstance(form, Quantity) for form in forms) and not isinstance(gold, Quantity):
        return all(_same(forms[0], form, context) for form in forms) and any(_same(gold, f, context) for f in forms)
    return all(_same(gold, form, context) for form in forms)


def _items(node: Node) -> Sequence[Node]:
    if isinstance(node, Num) and "," in node.text:  # 100,200 may be one number or two
        first, *rest = map(literal, node.text.split(","))
        return [negated(first) if node.value < 0 else first, *rest]
    return node.args if isinstance(node, Group) and _is_list(node) else [node]


def _distinct(items: Sequence[Node], context: Context) -> list[Node]:
    context.spend(len(items) ** 2 // 8)
    return [item for index, item in enumerate(items) if item not in items[:index]]


def _by_axis(items: Sequence[Node]) -> Sequence[Node]:
    """`y = 2, x = 1` is the point (1, 2)."""
    names = [_name(item) or "" for item in items]
    return [items[names.index(axis)] for axis in sorted(names)] if sorted(names) == list(_AXES[: len(names)]) else items


def _name(node: Node) -> str | None:
    """The name that an item is given. Roots called x_1 and x_2 may come in either order, so both are x."""
    match node:
        case Relation(("=" | "≈", *_), (Sym(name), *_)):
            return name[0] if name[:2] in ("x_", "y_", "z_") or name.startswith("lambda_") else name
    return None


def _assigned(relation: Relation) -> bool:
    """Whether it only gives a value a name, as `x = 5`, `f(x) = 2x` and `(a, b) = (1, 2)` do."""
    if not set(relation.signs) <= {"=", "≈"}:
        return False
    name = relation.args[0]
    if isinstance(name, Sym):
        return bool(variables(name)) and name.name not in variables(relation.args[-1])
    return (isinstance(name, Op) and name.name.startswith("call ")) or (
        isinstance(name, Group) and bool(variables(name))
    )


def _said(relation: Relation, context: Context) -> list[Node]:
    """The forms of the value that a chain of equalities ends in. `1/3 ≈ 0.33` has two, and `1 = 2` none."""
    *_, before, last = relation.args
    measured = isinstance(before, Quantity) and isinstance(last, Quantity)
    if variables(before) or not (relation.signs[-1] == "≈" or measured or type(before) is type(last) is Num):
        return [last]
    loose = replace(context, tolerance=0.05 if relation.signs[-1] == "≈" or measured else 0.0, digits=1)
    agrees = _same(before, last, loose)
    context.spend(context.steps - loose.steps)
    return [before, last] if agrees else [] if isinstance(before, Num) else [last]


def _same_statement(gold: Node, answer: Node, context: Context) -> bool:
    context.general_solution |= isinstance(gold, Relation)
    if isinstance(gold, Relation) and isinstance(answer, Relation):
        if _assigned(gold) and _assigned(answer) and _same_definition(gold, answer, context):
            return True
        if _assigned(gold) and _assigned(answer) and gold.args[0] == answer.args[0]:
            return False
        return same_relation(gold, answer, context) or (
            not variables(gold) and _gives(gold, answer, context, gold_first=True)
        )
    if isinstance(gold, Relation):
        if _assigned(gold) or not variables(gold):
            return _gives(gold, answer, context, gold_first=True)
        # The gold relates two variables, and the answer gives one of them in terms of the other.
        unknowns = sorted(variables(gold) - variables(answer))
        solved = Relation(("=",), (Sym(unknowns[0]), answer)) if len(unknowns) == 1 else None
        return gold.signs == ("=",) and solved is not None and unknowns != ["x"] and solves(solved, gold, context)
    assert isinstance(answer, Relation)
    if answer.signs == ("∈",):
        return isinstance(gold, Group) and _same(gold, answer.args[1], context)
    if answer.signs == ("=",) and answer.args[1] == Num(0) and not _assigned(answer) and variables(answer):
        return bool(variables(gold)) and same_value(gold, answer.args[0], context)
    return _gives(answer, gold, context, gold_first=False)


def _gives(chain: Relation, value: Node, context: Context, *, gold_first: bool) -> bool:
    if not set(chain.signs) <= {"=", "≈"}:
        return False
    forms = _said(chain, context)
    if not gold_first and chain.signs[-1] == "≈" and _is_closed_form(value) and _is_closed_form(chain.args[-2]):
        forms = forms[:-1]  # A decimal does not make up for a wrong exact value.
    return any(_same(*((form, value) if gold_first else (value, form)), context) for form in forms)


def _is_closed_form(node: Node) -> bool:
    """Whether it is worked out from whole numbers and constants alone, as a fraction or a surd is."""
    parts = walk(node)
    operators = [part.name for part in parts if isinstance(part, Op)]
    measured = any(isinstance(part, Quantity) or (isinstance(part, Num) and "." in part.text) for part in parts)
    return bool(operators) and not (measured or variables(node) or any(op.startswith("call ") for op in operators))


def _same_definition(gold: Relation, answer: Relation, context: Context) -> bool:
    ours, theirs = gold.args[0], answer.args[0]
    if isinstance(ours, Sym) and isinstance(theirs, Sym) and ours != theirs and {ours.name, theirs.name} <= set(_AXES):
        return False
    renaming: dict[str, Node] = {}
    if isinstance(ours, Op) and isinstance(theirs, Op) and len(ours.args) == len(theirs.args):
        for mine, other in zip(ours.args, theirs.args, strict=True):
            if isinstance(mine, Sym) and isinstance(other, Sym):
                renaming |= {mine.name: other, other.name: mine} if mine.name not in renaming else {other.name: mine}
            elif mine != other:
                return False
    pairs = product(_said(gold, context), _said(answer, context))
    return any(_same(a, substitute(b, renaming), context) for a, b in pairs)


def _same_array(gold: Node, answer: Node, context: Context) -> bool:
    if not (isinstance(gold, Group | Matrix) and isinstance(answer, Group | Matrix)):
        array, other = (gold, answer) if isinstance(gold, Group | Matrix) else (answer, gold)
        assert isinstance(array, Group | Matrix)
        if not any(name.startswith("\\vec") for name in variables(other)) or len(array.args) > 3:
            return False
        terms = (Op("*", (entry, Sym(f"\\vec {axis}"))) for entry, axis in zip(array.args, "ijk", strict=False))
        return identical(Op("+", tuple(terms)), other, context)
    if isinstance(gold, Matrix) and isinstance(answer, Matrix):
        fits = gold.width == answer.width
    elif isinstance(gold, Group) and isinstance(answer, Group):
        # With two items the brackets matter, for they may be the ends of an interval.
        fits = gold.kind == answer.kind or len(gold.args) != 2 or "⟨⟩" in (gold.kind, answer.kind)
    else:
        matrix, group = (gold, answer) if isinstance(gold, Matrix) else (answer, gold)
        assert isinstance(matrix, Matrix)
        if all(isinstance(row, Group) and len(row.args) == matrix.width for row in group.args):
            cells = tuple(cell for row in group.args if isinstance(row, Group) for cell in row.args)
            return _in_order(matrix.args, cells, context)
        fits = matrix.width in (1, len(matrix.args))
    return fits and _in_order(gold.args, answer.args, context)


def _same_ratio(gold: Node, answer: Node, context: Context) -> bool:
    ours, theirs = (node.args if isinstance(node, Op) and node.name == ":" else (node,) for node in (gold, answer))
    if len(ours) != len(theirs):
        if sorted((len(ours), len(theirs))) != [1, 2]:
            return False
        a, b = (quotient(*terms) if len(terms) == 2 else terms[0] for terms in (ours, theirs))
        return same_value(a, b, context)
    if _in_order(ours, theirs, context):
        return True
    if any(isinstance(term, Quantity) or term == Num(0) for term in (*ours, *theirs)):
        return False  # a time of day
    if _is_clock_time(ours) and _is_clock_time(theirs) and not context.asks(_ASKS_RATIO):
        return False
    crossed = (difference(Op("*", (a, theirs[0])), Op("*", (b, ours[0]))) for a, b in zip(ours, theirs, strict=True))
    return all(identical(gap, Num(0), context) for gap in crossed)


def _is_clock_time(terms: Sequence[Node]) -> bool:
    match terms:
        case Num(int(hours)), Num(int(minutes), text):
            return hours <= 24 and minutes < 60 and len(text) == 2
    return False


def _both_signs(node: Node) -> Node:
    """Writes out what ± stands for. Several are independent, unless a ∓ ties them together."""
    if not has_op(node, "±", "∓"):
        return node
    if isinstance(node, Group) and _is_list(node):
        if node.kind == ";":
            return replace(node, args=tuple(map(_both_signs, node.args)))
        return replace(node, args=tuple(each for item in node.args for each in _choices(item)))
    return Group(",", tuple(_choices(node)))


def _choices(node: Node) -> Iterator[Node]:
    signs = [part for part in walk(node) if is_op(part, "±", "∓")]
    if len(signs) > _MOST_SIGNS:
        raise TooHard(f"it has more than {_MOST_SIGNS} ± signs")
    tied = any(is_op(sign, "∓") for sign in signs)
    for upper in product((True, False), repeat=1 if tied else len(signs)):
        yield _chosen(node, {id(sign): upper[0 if tied else index] for index, sign in enumerate(signs)})


def _chosen(node: Node, upper: dict[int, bool]) -> Node:
    if isinstance(node, Num | Sym):
        return node
    if isinstance(node, Quantity):
        return replace(node, value=_chosen(node.value, upper))
    args = tuple(_chosen(arg, upper) for arg in node.args)
    if id(node) in upper:
        return args[0] if upper[id(node)] == is_op(node, "±") else negated(args[0])
    return replace(node, args=args)
