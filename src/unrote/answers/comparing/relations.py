"""Equations and inequalities, up to rearrangement."""

from itertools import pairwise

from unrote.answers.comparing.context import Context
from unrote.answers.comparing.evaluate import close, is_real, order
from unrote.answers.comparing.probes import values
from unrote.answers.comparing.scalars import identical, is_arbitrary, same_value
from unrote.answers.reading.tree import (
    Node,
    Num,
    Op,
    Relation,
    Sym,
    difference,
    quotient,
    substitute,
    variables,
)

_RISING = {">": "<", "≥": "≤"}


def same_relation(gold: Relation, answer: Relation, context: Context) -> bool:
    if len(gold.signs) != len(answer.signs):
        return False
    gold, answer = _rising(gold), _rising(answer)
    if gold.signs != answer.signs:
        return False
    if all(same_value(a, b, context) for a, b in zip(gold.args, answer.args, strict=True)):
        return True
    if gold.signs == ("=",) and gold.args[1] == Sym("C") and is_arbitrary(answer.args[1]):
        return _proportional("=", gold.args[0], answer.args[0], context)  # an implicit general solution
    links = zip(gold.signs, pairwise(gold.args), pairwise(answer.args), strict=True)
    if variables(gold) and all(_proportional(sign, difference(*a), difference(*b), context) for sign, a, b in links):
        context.note = "after rearranging"
        return True
    return gold.signs == ("=",) and (solves(gold, answer, context) or solves(answer, gold, context))


def _rising(relation: Relation) -> Relation:
    if not set(relation.signs) & set(_RISING) or set(relation.signs) & set(_RISING.values()):
        return relation
    return Relation(tuple(_RISING.get(sign, sign) for sign in relation.signs[::-1]), relation.args[::-1])


def _proportional(sign: str, a: Node, b: Node, context: Context) -> bool:
    """Whether one is a constant multiple of the other, and for an inequality a positive one."""
    if sign == "∈":
        return False
    ratios = []
    for (ratio,) in values((quotient(a, b),), context):
        ratios.append(ratio)
        if ratio == 0 or not close(ratios[0], ratio):
            return False
    return len(ratios) > 1 and (sign in ("=", "≠") or (is_real(ratios[0]) and order(ratios[0], 0) > 0))


def solves(solved: Relation, equation: Relation, context: Context) -> bool:
    """Whether `y = 6/x` is the one solution for y of an equation such as `xy = 6`."""
    unknown, value = solved.args
    if not isinstance(unknown, Sym) or unknown.name in variables(value) or not variables(value):
        return False
    if variables(equation) != variables(solved):
        return False

    def at(guess: Node) -> Node:
        return substitute(difference(*equation.args), {unknown.name: guess})

    slope = difference(at(Num(1)), at(Num(0)))
    linear = identical(at(unknown), Op("+", (at(Num(0)), Op("*", (slope, unknown)))), context)
    return linear and identical(at(value), Num(0), context) and not identical(slope, Num(0), context)
