"""Congruences between integers, and between polynomials over the integers modulo a number."""

from contextlib import suppress
from itertools import zip_longest

from unrote.answers.comparing.context import Context
from unrote.answers.comparing.evaluate import Point, Undefined, evaluate, hashed, is_exact
from unrote.answers.reading.tree import Node, Num, Op, Sym, variables

_TRIALS = 8
_HIGHEST_POWER = 64


def vanishes(node: Node, modulus: int, context: Context) -> bool:
    """Whether it is a multiple of the modulus whatever integers its letters are."""
    names = variables(node)
    trials = range(_TRIALS if names else 1)
    points = ({name: hashed(f"{name}{trial}") % 1009 for name in names} for trial in trials)
    return all(_residue(node, point, modulus, context) == 0 for point in points)


def _residue(node: Node, point: Point, modulus: int, context: Context) -> int:
    context.spend(4)
    match node:
        case Op("+" | "*" | "neg" as name, args):
            residues = tuple(Num(_residue(arg, point, modulus, context)) for arg in args)
            return int(evaluate(Op(name, residues), {}, context)) % modulus
        case Op("^", (base, Num(int(power)))) if power >= 0:
            context.spend(power.bit_length())
            return pow(_residue(base, point, modulus, context), power, modulus)
    value = evaluate(node, point, context)
    with suppress(ValueError):
        if is_exact(value):
            return int(value.numerator * pow(value.denominator, -1, modulus) % modulus)
    raise Undefined


def divides(divisor: Node, node: Node, modulus: int, context: Context) -> bool:
    """Whether one polynomial divides another in the same letter."""
    if len(variables(divisor) | variables(node)) != 1:
        raise Undefined
    by, rest = (_coefficients(each, modulus, context) for each in (divisor, node))
    if not by or by[-1] != 1:
        raise Undefined
    context.spend(len(by) * len(rest))
    while len(rest) >= len(by):
        shifted = [0] * (len(rest) - len(by)) + by
        rest = _reduced([a - rest[-1] * b for a, b in zip(rest, shifted, strict=True)], modulus)
    return not rest


def _coefficients(node: Node, modulus: int, context: Context) -> list[int]:
    """From the constant term up."""
    match node:
        case _ if not variables(node):
            return _reduced([_residue(node, {}, modulus, context)], modulus)
        case Sym():
            return [0, 1]
        case Op("+", terms):
            columns = zip_longest(*(_coefficients(term, modulus, context) for term in terms), fillvalue=0)
            return _reduced(list(map(sum, columns)), modulus)
        case Op("neg", (inside,)):
            return _coefficients(Op("*", (Num(-1), inside)), modulus, context)
        case Op("^", (base, Num(int(power)))) if 0 < power <= _HIGHEST_POWER:
            return _coefficients(Op("*", (base,) * power), modulus, context)
        case Op("*", factors):
            product = [1]
            for factor in (_coefficients(each, modulus, context) for each in factors):
                context.spend(5 + len(product) * len(factor))
                rows = ([0] * shift + [a * b for b in product] for shift, a in enumerate(factor))
                product = _reduced(list(map(sum, zip_longest(*rows, fillvalue=0))), modulus)
            return product
    raise Undefined


def _reduced(coefficients: list[int], modulus: int) -> list[int]:
    reduced = [each % modulus for each in coefficients]
    while reduced and not reduced[-1]:
        reduced.pop()
    return reduced
