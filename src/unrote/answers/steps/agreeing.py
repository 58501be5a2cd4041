"""Whether two expressions agree, and how alike they are if they do not."""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from unrote.answers.comparing.context import Context
from unrote.answers.comparing.evaluate import Undefined, Value, close, hashed, inexact, is_exact, is_real, mp
from unrote.answers.comparing.probes import points
from unrote.answers.reading.tree import Matrix, Node, Num, Op, Sym, difference, has_op, variables, walk
from unrote.answers.steps.building import derivative, replaced
from unrote.answers.steps.matrices import reduced, shaped_like
from unrote.answers.steps.numerics import ACCURACY, ANALYTIC, Floats, Function, compiled, root_near, value_of

Pair = tuple[Node, Node]

_MOST_PROBES = 7
_FACTOR = Sym("?")
_STARTS = (0.7 + 0.3j, -2.3 + 0.4j, 5.1 - 0.6j, -4.6 + 0.1j, -9.2 - 1.1j, 23 + 2j)


def entries(left: Node, right: Node, context: Context) -> list[Pair]:
    """The pairs of scalars that must be equal for the sides to be. Antiderivatives are equal if their slopes are."""
    for side in (left, right):
        if isinstance(side, Matrix):
            return list(zip(shaped_like(side, left, context).args, shaped_like(side, right, context).args, strict=True))
    for part in (*walk(left), *walk(right)):
        if isinstance(part, Op) and part.name == "antiderivative" and isinstance(variable := part.args[0], Sym):
            return [(derivative(left, variable.name, context), derivative(right, variable.name, context))]
    return [(left, right)]


def samples(pair: Pair, context: Context) -> Iterator[tuple[Value, Value]]:
    """The values of both sides at the checker's probes, where both have one."""
    parts = [*walk(pair[0]), *walk(pair[1])]
    may_be_complex = Sym("i") in parts
    for point in islice(points(parts), _MOST_PROBES):
        try:
            a, b = (value_of(side, point, context) for side in pair)
        except Undefined:
            continue
        finite = all(is_exact(value) or mp().isfinite(value) for value in (a, b))
        if finite and (may_be_complex or (is_real(a) and is_real(b))):
            yield a, b


def rough_samples(pair: Pair, context: Context) -> Iterator[tuple[Floats, complex, complex]]:
    """The same in floating point, and none if it has an operation that is only known exactly."""
    with suppress(Undefined):
        left, right = (compiled(side, context) for side in pair)
        for point in islice(points([*walk(pair[0]), *walk(pair[1])]), _MOST_PROBES):
            at = {name: complex(value) for name, value in point.items()}
            with suppress(Undefined):
                yield at, left(at), right(at)


def agree(pair: Pair, context: Context) -> bool:
    """Whether the sides are equal at every probe, or at none. Raises `Undefined` if neither."""
    if pair[0] == pair[1]:
        return True
    if isinstance(pair[0], Num) and isinstance(pair[1], Num):
        return False
    if variables(pair[1]):  # Most identities are right, and floating point shows that sooner.
        rough = [abs(a - b) < 1e-11 * abs(a) for _, a, b in islice(rough_samples(pair, context), 2)]
        if rough == [True, True]:
            return True
    tolerance = 10 * ACCURACY * any(has_op(side, *ANALYTIC) for side in pair)
    # Approximate terms that cancel leave a little, which no relative error covers.
    verdicts = {
        close(a, b, tolerance) or (not (a and b) and abs(inexact(a or b)) < tolerance**2)
        for a, b in islice(samples(pair, context), 2)
    }
    if len(verdicts) != 1:
        raise Undefined
    return verdicts.pop()


def rounds_to(value: Value, shown: Num) -> bool:
    """Whether it gives the numeral when it is rounded or cut off."""
    if not is_real(value) or not shown.text:
        return False
    gap = value - shown.value if is_exact(value) else inexact(value) - inexact(shown.value)
    place = shown.last_place * 10 ** max(shown.digits - 14, 0)
    places = abs(gap) / (place if is_exact(gap) else inexact(place))
    return bool(places <= 0.5 or (places < 1 and (gap > 0) == (value > 0)))


def row_equivalent(pair: Pair, context: Context) -> bool:
    point: dict[str, Node] = {name: Num(Fraction(hashed(name), 10007)) for name in variables(Op("=", pair))}
    left, right = (replaced(side, point, context) for side in pair)
    if not (isinstance(left, Matrix) and isinstance(right, Matrix)) or left.width != right.width:
        raise Undefined
    return reduced(left, context)[0] == reduced(right, context)[0]


def near_miss(pair: Pair, context: Context) -> bool:
    """Whether it would be an identity with one number or term changed, which an equation to solve seldom would."""
    positive = (each for each in rough_samples(pair, context) if all(x.real > 0 for x in each[0].values()))
    probes = [(at, a - b) for at, a, b in islice(positive, 3)]
    if len(probes) < 3 or not all(gap for _, gap in probes):
        return False
    if all(abs(gap - probes[0][1]) < 1e-9 * abs(gap) for _, gap in probes):
        return True
    return any(_mends(compiled(variant, context), probes) for variant in _with_one_factor(difference(*pair)))


def _mends(gap: Function, probes: list[tuple[Floats, complex]]) -> bool:
    """Whether one value of the unknown factor closes the gap at every probe."""
    for start in (1, 0.2):
        factor = root_near(lambda k: gap(probes[0][0] | {_FACTOR.name: k}), start, 24)
        with suppress(Undefined):
            closed = (abs(gap(at | {_FACTOR.name: factor or 0})) < 1e-7 * abs(before) for at, before in probes)
            if factor and abs(factor) > 1e-6 and all(closed):
                return True
    return False


def _with_one_factor(node: Node) -> Iterator[Node]:
    """The expression with an unknown factor on each of its terms and numbers in turn."""
    if not isinstance(node, Op):
        return
    for place in reversed(range(len(node.args))):
        arg = node.args[place]
        scaled = [Op("*", (_FACTOR, arg))] if node.name == "+" or (isinstance(arg, Num) and node.name != "*") else []
        for variant in (*scaled, *_with_one_factor(arg)):
            yield Op(node.name, (*node.args[:place], variant, *node.args[place + 1 :]))


def degrees(pair: Pair, name: str, context: Context) -> list[int]:
    """The power of the letter that each side grows like. Raises `Undefined` if there is none."""
    functions = [compiled(side, context) for side in pair]
    sizes = [(abs(function({name: 1e6})), abs(function({name: 1e7}))) for function in functions]
    if not all(map(all, sizes)):
        raise Undefined
    return [round(math.log10(far) - math.log10(near)) for near, far in sizes]


def proportional(first: Pair, second: Pair, context: Context) -> bool:
    """Whether one equation is a multiple of the other."""
    gaps = (difference(*first), difference(*second))
    ratios = [a / b for _, a, b in islice(rough_samples(gaps, context), 3) if a and b]
    return len(ratios) == 3 and all(abs(ratio - ratios[0]) < 1e-9 * abs(ratio) for ratio in ratios)


def share_a_root(first: Pair, second: Pair, name: str, context: Context) -> bool:
    """Whether two equations in one letter have a solution in common. Raises `Undefined` if neither shows one."""
    tried = [_meets(second, root, name, context) for root in _roots(first, name, context)]
    if not any(tried):
        tried += [_meets(first, root, name, context) for root in _roots(second, name, context)]
    if not tried:
        raise Undefined
    return any(tried)


def _roots(equation: Pair, name: str, context: Context) -> list[complex]:
    gap = compiled(difference(*equation), context)
    return [root for start in _STARTS if (root := root_near(lambda x: gap({name: x}), start, 60)) is not None]


def _meets(equation: Pair, root: complex, name: str, context: Context) -> bool:
    a, b = (compiled(side, context)({name: root}) for side in equation)
    return abs(a - b) < 1e-5 * (1 + abs(a))
