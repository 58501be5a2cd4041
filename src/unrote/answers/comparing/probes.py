"""The fixed points at which expressions with variables are compared."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from unrote.answers.comparing.context import Context
from unrote.answers.comparing.evaluate import SERIES, Point, Undefined, Value, evaluate, hashed, is_real
from unrote.answers.reading.tree import CONSTANTS, Node, Num, Op, Sym, variables, walk

# Each probe is a size and a sign. Small, large and negative values reach different domains.
_PROBES: tuple[tuple[Value, int], ...] = (
    (1, 1),
    (6, 1),
    (1, -1),
    (3, 1),
    (6, -1),
    (40, 1),
    (Fraction(1, 8), 1),
    (40, -1),
    (2, 1),
    (1, 1),
)
_EARLY = (Fraction(1, 32), 1)
"""Where a term that decays as fast as e^{-400t} still shows."""
_MOST_PARITIES = 3
_ENOUGH = 5
_ENOUGH_IF_SMOOTH = 3
_SMOOTH = frozenset({"+", "*", "neg", "inv", "exp"})
_KINKED = frozenset({"abs", "min", "max", "sgn", "cases", "floor", "ceil"})
_COUNTING = frozenset({"factorial", "!!", "binom", "gcd", "lcm", "mod", "parity", "call Gamma"})
_INTEGER_LETTERS = frozenset("nmkNMK")


def points(parts: Sequence[Node]) -> Iterator[Point]:
    """Values for the letters among `parts`, which are all the nodes of the expressions to be compared.

    Letters stand for whole numbers where they are counted with, and in a formula of several letters,
    such as a physicist's, for positive numbers. Otherwise they take either sign.
    """
    names = sorted({part.name for part in parts if isinstance(part, Sym)} - CONSTANTS)
    if not names:
        yield {}
        return
    operators = [part for part in parts if isinstance(part, Op)]
    kinked = any(op.name in _KINKED for op in operators)
    whole = {name for op in operators for name in _whole_numbers(op)}
    signed = kinked or set(names) <= set("xyz") or (len(names) == 1 and names[0] not in _INTEGER_LETTERS)
    decays = not signed and any(op.name == "exp" or (op.name == "^" and op.args[0] == Sym("e")) for op in operators)
    probed = []
    for index, (size, sign) in enumerate((_EARLY,) * decays + _PROBES, start=-decays):
        point: dict[str, Value] = {}
        for place, name in enumerate(names):
            noise = hashed(f"{name} {index}") * 2654435761 >> 16
            if name in whole:
                point[name] = 2 + (index + noise % 4 * 2) % 8 + 10 * ((place + index) % len(names))
            else:
                flips = signed and sign < 0 and (len(names) == 1 or (place + index // 2) % 2 == 0 or index > 5)
                point[name] = size * Fraction(1500 + noise % 8000, -10007 if flips else 10007)
        probed.append(point)
        yield point
    # So far the whole numbers are all odd or all even. Each takes its turn to be the largest, now with mixed parities.
    if alternating := _alternating(operators):
        for start, steps in product(probed[: len(names)], list(product((0, 1), repeat=len(alternating)))[1:]):
            yield start | {name: start[name] + step for name, step in zip(alternating, steps, strict=True)}
    # The bars in ln|x| only widen its domain: where they would turn, it is undefined.
    barred = [op.args[0] for op in operators if op.name in ("ln", "log")]
    if not any(op.name in _KINKED and not (op.name == "abs" and op in barred) for op in operators):
        return
    # Near each number that appears, and for whole numbers its multiples, is where such functions turn.
    corners = sorted({abs(Fraction(part.value)) for part in (Num(0), *parts) if isinstance(part, Num)})[-8:]
    grows = any(op.name in _COUNTING or (op.name == "^" and variables(op.args[1])) for op in operators)
    for name in names[:2]:
        for corner in corners:
            if name not in whole:
                near = [side * corner + Fraction(step, 64) for side in (1, -1) for step in (-1, 0, 1)]
            else:
                near = [] if grows else [Fraction(times * int(corner) + step) for times in (1, 7) for step in (0, 1)]
            yield from (point | {name: value} for value in near if value > 0 or name not in whole)


def values(nodes: Sequence[Node], context: Context) -> Iterator[list[Value]]:
    """The nodes' values at the points where all are real or, if there are none, where all are defined."""
    parts = [part for node in nodes for part in walk(node)]
    operators = [part for part in parts if isinstance(part, Op)]
    imaginary = any(isinstance(part, Sym) and part.name == "i" for part in parts)
    thorough = any(op.name in _KINKED for op in operators) or _alternating(operators)
    enough = _ENOUGH_IF_SMOOTH if all(map(_is_smooth, operators)) else _ENOUGH
    spare, found = [], 0
    for point in points(parts):
        try:
            row = [evaluate(node, point, context) for node in nodes]
        except Undefined:
            continue
        if imaginary or all(map(is_real, row)):
            yield row
            found += 1
            if found >= enough and not thorough:
                return
        else:
            spare.append(row)
    if found < 2:
        yield from spare


def _is_smooth(op: Op) -> bool:
    """Whether it has no branches or periods, so that agreeing at a few random points means agreeing everywhere."""
    if op.name == "^":
        return op.args[0] == Sym("e") or (isinstance(op.args[1], Num) and type(op.args[1].value) is int)
    return op.name in _SMOOTH or not variables(op)


def _alternating(operators: Sequence[Op]) -> list[str]:
    """The letters whose parity may decide a sign, as in (-1)^k, if there are several whole numbers."""
    if len({name for op in operators for name in _whole_numbers(op)}) < 2:
        return []
    signs = (op for op in operators if op.name in ("sin", "cos") or (op.name == "^" and _has_minus(op.args[0])))
    return sorted({name for op in signs for name in _whole_numbers(op)})[:_MOST_PARITIES]


def _has_minus(node: Node) -> bool:
    return any(isinstance(part, Num) and part.value < 0 for part in walk(node))


def _whole_numbers(op: Op) -> set[str]:
    if op.name in SERIES:
        return variables(op.args[1]) | variables(op.args[2])
    if op.name in _COUNTING:
        return variables(op)
    if op.name == "^" and not variables(op.args[0]) and op.args[0] != Sym("e"):
        return variables(op.args[1]) if _has_minus(op.args[0]) else variables(op.args[1]) & _INTEGER_LETTERS
    if op.name in ("floor", "ceil") or (op.name in ("sin", "cos") and Sym("pi") in walk(op)):
        return variables(op) & _INTEGER_LETTERS
    return set()
