"""The value of an expression at a point: exact while it stays rational, and to 60 digits after that."""

import math
import threading
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise, permutations
from typing import Any
from zlib import crc32

from unrote.answers.comparing.context import Context
from unrote.answers.reading.tree import Group, Matrix, Node, Num, Op, Quantity, Relation, Sym, TooHard, difference
from unrote.answers.reading.units import DEGREE

Value = Any
"""An int or Fraction, which is exact, or a real or complex mpmath number, which is not."""
Point = Mapping[str, Value]

NEGLIGIBLE = 1e-45
"""A relative difference this small between inexact values is rounding error."""
_NEGLIGIBLE_BITS = 150
ORDERS = {"<": (-1,), "≤": (-1, 0), "=": (0,), "≥": (0, 1), ">": (1,), "≠": (-1, 1)}
"""The results of `order` under which each sign holds."""
SERIES = ("\\sum", "\\prod")

_DIGITS = 60
_MOST_BITS = 50_000
_LARGEST_ARGUMENT = 10**12
_PERIODIC = ("sin", "cos", "tan", "cot", "sec", "csc")

_local = threading.local()


class Undefined(Exception):
    """The expression has no value at this point, or is not the kind of thing that has one."""


def is_exact(value: Value) -> bool:
    return type(value) is int or type(value) is Fraction  # isinstance is slow on an abstract base class


def mp() -> Any:
    """A context for each thread, since mpmath changes a context's precision while it works."""
    if not hasattr(_local, "context"):
        from mpmath import MPContext

        _local.context = MPContext()
        _local.context.dps = _DIGITS
    return _local.context


def inexact(value: Value) -> Value:
    if type(value) is Fraction:
        return mp().mpf(value.numerator) / value.denominator
    return mp().mpf(value) if isinstance(value, int) else value


def is_real(value: Value) -> bool:
    return is_exact(value) or not value.imag


def close(a: Value, b: Value, tolerance: float = 0.0) -> bool:
    if is_exact(a) and is_exact(b):
        return a == b or (tolerance > 0 and abs(a - b) <= abs(a) * Fraction(str(tolerance)))
    a, b = inexact(a), inexact(b)
    return bool(a == b or (mp().isfinite(a) and abs(a - b) <= abs(a) * max(tolerance, NEGLIGIBLE)))


def order(a: Value, b: Value) -> int:
    if not (is_real(a) and is_real(b)):
        raise Undefined
    if is_exact(a) and is_exact(b):
        return int(a > b) - int(a < b)
    return 0 if close(a, b) else 1 if inexact(a).real > inexact(b).real else -1


def evaluate(node: Node, point: Point, context: Context) -> Value:
    if isinstance(node, Num):
        if node.exponent:
            context.spend((node.exponent // 200) ** 2)
        return node.value
    context.spend(2)
    if isinstance(node, Sym):
        return point[node.name] if node.name in point else _constant(node.name)
    if isinstance(node, Quantity):
        return _magnitude(node, point, context)
    if not isinstance(node, Op):
        raise Undefined
    if node.name == "cases":
        for value, condition in zip(node.args[::2], node.args[1::2], strict=False):
            if holds(condition, point, context):
                return evaluate(value, point, context)
        raise Undefined
    if node.name in SERIES:
        return _series(node, point, context)
    if node.name == "determinant" and isinstance(node.args[0], Matrix):
        return evaluate(_expanded(node.args[0]), point, context)
    args = [evaluate(arg, point, context) for arg in node.args]
    context.spend(6 * len(args))
    try:
        value = _apply(node.name, args, context)
    except (ZeroDivisionError, ValueError, TypeError):
        raise Undefined from None
    if is_exact(value):
        if (bits := _bits(value)) > _MOST_BITS:
            raise TooHard("a number in it is too large")
        context.spend(2 * (bits // 700) ** 2)  # for making it, and for using it
        return value.numerator if value.denominator == 1 else value
    if mp().isnan(value):
        raise Undefined
    return _tidied(value)


def holds(condition: Node, point: Point, context: Context) -> bool:
    match condition:
        case Op("otherwise"):
            return True
        case Op("parity"):
            return bool(evaluate(condition, point, context))
        case Op("mod", (Relation(("=",), (left, right)), modulus)):
            return not evaluate(Op("mod", (difference(left, right), modulus)), point, context)
        case Group("and" | "," | "or" as kind, parts):
            return (any if kind == "or" else all)(holds(part, point, context) for part in parts)
        case Relation(("∈",), (member, Group("()" | "(]" | "[)" | "[]" as ends, (low, high)))):
            signs = "<" if ends[0] == "(" else "≤", "<" if ends[1] == ")" else "≤"
            return holds(Relation(signs, (low, member, high)), point, context)
        case Relation(signs, args) if set(signs) <= set(ORDERS):
            values = pairwise(evaluate(arg, point, context) for arg in args)
            return all(order(a, b) in ORDERS[sign] for sign, (a, b) in zip(signs, values, strict=True))
    raise Undefined


def _series(node: Op, point: Point, context: Context) -> Value:
    """An infinite series is known by its first terms: the value given is their fingerprint, not its sum."""
    index, first, last, term = node.args
    assert isinstance(index, Sym)
    start = _whole(evaluate(first, point, context))
    infinite = last == Sym("inf")
    indices = range(start, start + 7 if infinite else _whole(evaluate(last, point, context)) + 1)
    context.spend(10 * max(indices.stop - start, 0))
    terms = [evaluate(term, {**point, index.name: value}, context) for value in indices]
    if infinite:
        return _arbitrary(node.name, terms)
    return _sum([0, *terms]) if node.name == "\\sum" else _product([1, *terms])


def _constant(name: str) -> Value:
    if name not in ("pi", "e", "i", "inf"):
        raise Undefined
    return +getattr(mp(), "j" if name == "i" else name)


def _magnitude(node: Quantity, point: Point, context: Context) -> Value:
    """Inside an expression, a percentage or an angle is a pure number."""
    if node.unit.dimension == DEGREE.dimension:
        return inexact(evaluate(node.value, point, context)) * inexact(node.unit.factor) * mp().pi / 180
    if not node.unit.dimension:
        return _product([evaluate(node.value, point, context), node.unit.factor])
    raise Undefined


def _bits(value: int | Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _tidied(value: Value) -> Value:
    """Drops an imaginary part that is only rounding error."""
    if hasattr(value, "_mpc_") and abs(value.imag) <= abs(value.real) * NEGLIGIBLE:
        return value.real
    return value


def _apply(name: str, args: list[Value], context: Context) -> Value:
    if name == "+":
        return _sum(args)
    if name in ("*", "scale"):
        return _product(args)
    if name in _SIMPLE:
        return _SIMPLE[name](*args)
    if not all(map(is_exact, args)) or name not in ("^", "root"):
        context.spend(60)
    if name == "^":
        return _power(*args)
    if name == "root":
        return _root(*args)
    if name in ("log", "ln", "lg"):
        base = args[1] if len(args) == 2 else 10 if name == "lg" or (name == "log" and context.log_base_ten) else None
        return _log(args[0]) if base is None else _log(args[0]) / _log(base)
    if name == "call Gamma":
        return _factorial(_sum([*args, -1]))
    if name.startswith("call "):
        return _arbitrary(name, args)
    return _transcendental(name, *args)


def _sum(terms: Sequence[Value]) -> Value:
    if all(map(is_exact, terms)):
        return sum(terms[1:], terms[0])
    terms = [inexact(term) for term in terms]
    total, size = sum(terms[1:], terms[0]), mp().mag
    return 0 if size(total) < max(map(size, terms)) - _NEGLIGIBLE_BITS else total


def _product(factors: Sequence[Value]) -> Value:
    if all(map(is_exact, factors)):
        if sum(map(_bits, factors)) > 2 * _MOST_BITS:
            raise TooHard("a number in it is too large")
        return math.prod(factors[1:], start=factors[0])
    return math.prod(map(inexact, factors[1:]), start=inexact(factors[0]))


def _power(base: Value, exponent: Value) -> Value:
    if is_exact(base) and is_exact(exponent) and exponent.denominator == 1:
        if base in (1, -1):
            return base ** (exponent % 2)
        if base and (_bits(base) - 1) * abs(exponent) > _MOST_BITS:
            raise TooHard("a power in it is too large")
        return (base if exponent >= 0 else Fraction(base)) ** int(exponent)
    if abs(exponent) > _LARGEST_ARGUMENT or (not is_exact(base) and base and abs(mp().mag(base)) > _LARGEST_ARGUMENT):
        raise TooHard("a power in it is too large")
    if type(exponent) is Fraction and exponent.denominator % 2 and is_real(base) and base < 0:
        return (-1) ** (exponent.numerator % 2) * _power(-base, exponent)  # the real cube root
    if type(exponent) is Fraction and exponent.as_integer_ratio() == (1, 2):
        if is_exact(base) and base >= 0:
            root = Fraction(math.isqrt(base.numerator), math.isqrt(base.denominator))
            if root * root == base:
                return root
        return mp().sqrt(inexact(base))
    return inexact(base) ** (exponent if isinstance(exponent, int) else inexact(exponent))


def _root(radicand: Value, degree: Value) -> Value:
    return _power(radicand, _inverse(degree))


def _inverse(value: Value) -> Value:
    return Fraction(value.denominator, value.numerator) if is_exact(value) else 1 / value


def _log(value: Value) -> Value:
    if value == 0:
        raise Undefined
    return mp().mpf(0) if not is_exact(value) and close(1, value) else mp().ln(inexact(value))


def _transcendental(name: str, argument: Value) -> Value:
    function = getattr(mp(), name, None) if name.isalpha() and name != "mod" else None
    if function is None:
        raise Undefined
    argument = inexact(argument)
    if abs(argument) > _LARGEST_ARGUMENT and not (name.startswith("a") and mp().isinf(argument)):
        raise TooHard(f"the argument of {name} is too large")
    value = function(argument)
    if name in _PERIODIC and abs(argument) > 1 and not NEGLIGIBLE < abs(value) < 1 / NEGLIGIBLE and is_real(argument):
        if abs(value) > 1:
            raise Undefined
        return 0
    return value


def _whole(value: Value) -> int:
    nearest = _floor(_sum([value, Fraction(1, 2)]))
    if not close(nearest, value):
        raise Undefined
    return nearest


def _floor(value: Value) -> int:
    if is_exact(value):
        return int(value // 1)
    if not is_real(value) or not mp().isfinite(value):
        raise Undefined
    if abs(value) > 10**30:
        raise TooHard("a number in it is too large to round")
    nearest = int(mp().nint(value))
    return nearest if close(nearest, value) else int(mp().floor(value))


def _factorial(value: Value, step: int = 1) -> Value:
    if type(value) is Fraction and value.denominator == 2 and abs(value) < 100 and step == 1:
        return mp().factorial(inexact(value))
    whole = _whole(value)
    if whole < 1 - step:
        raise Undefined
    if whole > 4000:
        raise TooHard("a factorial in it is too large")
    return math.factorial(whole) if step == 1 else math.prod(range(whole, 0, -step))


def _binomial(total: Value, chosen: Value) -> Value:
    chosen = _whole(chosen)
    if isinstance(total, int) and total >= 0:
        chosen = min(chosen, total - chosen)
    if chosen < 0:
        return 0
    if chosen > (2500 if isinstance(total, int) and 0 <= total < 2**20 else 30) or abs(total) > 10**100:
        raise TooHard("a binomial coefficient in it is too large")
    if isinstance(total, int) and total >= 0:
        return math.comb(total, chosen)
    return _product([Fraction(1, math.factorial(chosen)), *(_sum([total, -k]) for k in range(chosen))])


def _extreme(sign: int, args: Sequence[Value]) -> Value:
    best = args[0]
    for arg in args[1:]:
        best = arg if order(arg, best) == sign else best
    return best


def hashed(name: str) -> int:
    """The same in every process. A name may hold half a surrogate pair, which has no UTF-8."""
    return crc32(name.encode(errors="replace"))


def _arbitrary(name: str, args: Sequence[Value]) -> Value:
    """An unknown function takes values that depend on its name and arguments, and obey no simple law."""
    salt = hashed(name) % 997 + 2
    mixed = _sum([Fraction(salt, 101), *(_product([arg, Fraction(salt + k, 89 + k)]) for k, arg in enumerate(args))])
    return _sum([_inverse(_sum([_product([mixed, mixed]), salt])), _product([mixed, mixed, mixed])])


def _expanded(matrix: Matrix) -> Node:
    size = matrix.width
    if size * size != len(matrix.args):
        raise Undefined
    if size > 4:
        raise TooHard("a determinant in it is too large")
    terms = []
    for columns in permutations(range(size)):
        swaps = sum(a > b for index, a in enumerate(columns) for b in columns[index:])
        cells = (matrix.args[row * size + column] for row, column in enumerate(columns))
        terms.append(Op("*", (Num((-1) ** swaps), *cells)))
    return Op("+", tuple(terms))


_SIMPLE: dict[str, Callable[..., Value]] = {
    "neg": lambda value: -value,
    "inv": _inverse,
    "abs": abs,
    "sgn": lambda value: order(value, 0),
    "floor": _floor,
    "ceil": lambda value: -_floor(-value),
    "Re": lambda value: value.real,
    "Im": lambda value: value.imag,
    "min": lambda *args: _extreme(-1, args),
    "max": lambda *args: _extreme(1, args),
    "gcd": lambda *args: math.gcd(*map(_whole, args)),
    "lcm": lambda a, b, *more: math.lcm(*map(_whole, (a, b, *more[:8]))),
    "mod": lambda value, modulus: _whole(value) % _whole(modulus),
    "parity": lambda value, remainder: int(_whole(value) % 2 == remainder),
    "factorial": _factorial,
    "!!": lambda value: _factorial(value, 2),
    "binom": _binomial,
}
