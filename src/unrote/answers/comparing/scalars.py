"""Comparing single values: numbers, quantities and expressions."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from unrote.answers.comparing.context import Context
from unrote.answers.comparing.evaluate import Undefined, Value, close, evaluate, inexact, is_exact, is_real, order
from unrote.answers.comparing.probes import values
from unrote.answers.patterns import pattern
from unrote.answers.reading.tree import (
    Node,
    Num,
    Op,
    Quantity,
    Sym,
    difference,
    has_op,
    is_op,
    substitute,
    variables,
    walk,
)
from unrote.answers.reading.units import DEGREE, ONE, RADIAN, Unit, read_unit

_ASKS_TO_ROUND = pattern(r"(?i)\bround|nearest|decimal place|significant|approximat|estimat|保留|精确到|近似")
_ASKS_EXACT = pattern(
    r"\bexact (?:value|answer|form)|\b(?:find|give|compute) (?:the exact\b|[^.]{1,60} exactly[.,])",
    "fraction|radical form|simplest|in terms of|精确(?:值|形式)|最简|分数",
    ignore_case=True,
)
_ASKS_IN_LETTERS = pattern(r"in terms of|表示")
_ASKS_UNIT = pattern(
    r"\bin ([A-Za-z/^\d]+)\)?(?:[.?,]|$)", r"[Hh]ow many ([a-z]+) (?!per|an? )", r"多少([一-鿿/]{1,5})[？?]"
)
_ON_THE_RESPONSE = pattern(r"(?i)answer:|答案：|\\boxed|####|step[- ]by[- ]step|逐步")
_MATHEMATICAL = pattern(r"[\d?？=]")
_ASKS_PERCENT = pattern(r"(?i)percent|百分之[几多]|百分[比数率]")
_ASKS_BASE = pattern(r"(?i)\bbase\b|binary|octal|hexadecimal|进制")
_ASKS_SCALED = pattern(r"(?i)(?:many|in) (?:thousand|million|billion|dozen)|[几少_)）\s][百千万亿]")
_ASKS_ANTIDERIVATIVE = pattern(
    r"(?i)antiderivative|indefinite|(?:\\int|∫)(?!\s*(?:_|\^|\\limits|[a-z]{2}))|不定积分|原函数"
)
_LOGARITHMS = ("ln", "log")
_ARBITRARY = pattern(r"[CcK](?:_\w+)?")


def same_value(gold: Node, answer: Node, context: Context) -> bool:
    if isinstance(gold, Num) and isinstance(answer, Num):
        return _same_number(gold, answer, context)
    if isinstance(gold, Quantity) or isinstance(answer, Quantity):
        return _same_quantity(gold, answer, context)
    scaled = (is_op(gold, "scale") or is_op(answer, "scale")) and context.asks(_ASKS_SCALED)
    if _same_expression(gold, answer, context) or (
        scaled and _same_expression(_unscaled(gold), _unscaled(answer), context)
    ):
        return True
    if not (has_op(gold, "log") or has_op(answer, "log")):
        return False
    context.log_base_ten = True
    try:
        return _same_expression(gold, answer, context)
    finally:
        context.log_base_ten = False


def _same_number(gold: Num, answer: Num, context: Context) -> bool:
    if gold.base == answer.base:
        return gold.value == answer.value or _near(gold, answer, gold.value, answer.value, context)
    if 10 in (gold.base, answer.base) and gold.base != 10 and gold.text.lower() == answer.text.lower():
        return (gold.value < 0) == (answer.value < 0)
    return gold.value == answer.value and not (gold.base != 10 and context.asks(_ASKS_BASE))


def _unscaled(node: Node) -> Node:
    return node.args[0] if isinstance(node, Op) and node.name == "scale" else node


def _same_expression(gold: Node, answer: Node, context: Context) -> bool:
    if gold == answer:
        return True
    ours, theirs = variables(gold), variables(answer)
    if ours or theirs:
        return (
            identical(gold, answer, context)
            or _same_antiderivative(gold, answer, context)
            or _renamed(gold, answer, ours, theirs, context)
        )
    try:
        a, b = evaluate(gold, {}, context), evaluate(answer, {}, context)
    except Undefined:
        return False
    return close(a, b) or _near(gold, answer, a, b, context)


def identical(a: Node, b: Node, context: Context) -> bool:
    agreed = False
    for x, y in values((a, b), context):
        if not close(x, y):
            return False
        agreed = True
    return agreed


def _near(
    gold: Node, answer: Node, a: Value, b: Value, context: Context, scales: tuple[Value, Value] | None = None
) -> bool:
    """The rule for rounded answers. `scales` are the sizes of the two units, where there are units."""
    if context.tolerance and close(a, b, context.tolerance):
        context.note = f"within the tolerance of {context.tolerance:g}"
        return True
    measured = scales is not None
    golden = gold if isinstance(gold, Num) and _is_rounded(gold, measured) else None
    given = answer if isinstance(answer, Num) and _is_rounded(answer, measured) else None
    if context.digits is None or not (golden or given) or not (is_real(a) and is_real(b)):
        return False
    gap = abs(a - b) if is_exact(a) and is_exact(b) else abs(inexact(a) - inexact(b))

    def rounds_to(written: Num, scale: Value, places: Fraction = Fraction(1, 2)) -> bool:
        # A float printed in full is noise beyond its fifteenth digit.
        reach = written.last_place * scale * places * 10 ** max(written.digits - 15, 0)
        return bool(gap <= (reach if is_exact(gap) else inexact(reach)))

    ours, theirs = scales or (1, 1)
    # Against an exact form, a gold's digits may have been cut off instead of rounded.
    cut = not isinstance(answer, Num) or not answer.text
    places = Fraction(99, 100) if cut and order(abs(a), abs(b)) < 0 else Fraction(1, 2)
    near = bool(golden and rounds_to(golden, ours, places) and _may_be_rounded(golden, measured, context))
    if not near and given and given.digits >= context.digits and rounds_to(given, theirs):
        # A count has no nearby values, and a question may say how exact the answer must be.
        counted = not golden and is_exact(a) and a.denominator == 1
        near = not counted and not context.asks(_ASKS_TO_ROUND if golden else _ASKS_EXACT)
    if near:
        context.note = "to the digits shown"
    return near


def _may_be_rounded(gold: Num, measured: bool, context: Context) -> bool:
    """A gold may show one digit fewer if it is a measurement, and any number if the question says to round."""
    shown = gold.exponent is not None or (measured and "." in gold.text)
    return gold.digits + shown >= (context.digits or 0) or (gold.digits > 0 and context.asks(_ASKS_TO_ROUND))


def _is_rounded(node: Num, measured: bool) -> bool:
    """Whether it is written in a way that could stand for a nearby value."""
    return node.base == 10 and bool(node.text) and (measured or "." in node.text or node.exponent is not None)


def _same_quantity(gold: Node, answer: Node, context: Context) -> bool:
    if isinstance(gold, Quantity) and isinstance(answer, Quantity):
        if gold.unit.dimension == answer.unit.dimension:
            return _converted(gold.value, gold.unit, answer.value, answer.unit, context)
        return bool(gold.as_product and answer.as_product and identical(gold.as_product, answer.as_product, context))
    quantity, bare = (gold, answer) if isinstance(gold, Quantity) else (answer, gold)
    assert isinstance(quantity, Quantity)

    def matches(reading: Node) -> bool:
        return same_value(*((reading, bare) if quantity is gold else (bare, reading)), context)

    def matches_in(unit: Unit) -> bool:
        pair = (quantity.value, quantity.unit, bare, unit)
        return _converted(*pair, context) if quantity is gold else _converted(*pair[2:], *pair[:2], context)

    if quantity.doubtful or (quantity.as_product and (variables(bare) or context.asks(_ASKS_IN_LETTERS))):
        return quantity.as_product is not None and matches(quantity.as_product)
    if not quantity.unit.dimension:
        # 25% may be written 25, but 0.25% is not 0.25: that is how the slip of a factor of 100 looks.
        small = isinstance(quantity.value, Num) and -1 < quantity.value.value < 1
        return ((not small or context.asks(_ASKS_PERCENT)) and matches(quantity.value)) or matches_in(ONE)
    if quantity is answer and (asked := _unit_asked_for(context.question, quantity.unit)):
        return matches_in(asked)
    in_radians = quantity.unit is DEGREE and Sym("pi") in walk(bare)
    if not in_radians and matches_in(quantity.unit):
        return True
    return quantity.unit.dimension == DEGREE.dimension and matches_in(RADIAN)


def _unit_asked_for(question: str, like: Unit) -> Unit | None:
    """The unit of this kind in which the question's last sentence wants its answer."""
    if like.dimension == DEGREE.dimension:
        return None
    for sentence in _closing_sentences(question):
        for found in _ASKS_UNIT.finditer(sentence):
            unit = read_unit(found[1] or found[2] or found[3])
            if unit and unit.dimension == like.dimension:
                return unit
    return None


def _closing_sentences(question: str) -> Iterator[str]:
    """The last sentence, and the last one before each closing instruction on how to write the response."""
    while question := question.rstrip(" .\n"):
        sentence = question[-200:].rpartition(". ")[2]
        yield sentence
        above, _, line = question.rpartition("\n")
        if above and _is_instruction(line):
            question = above
        elif _is_instruction(sentence):
            question = question.removesuffix(sentence)
        else:
            return


def _is_instruction(text: str) -> bool:
    return bool(_ON_THE_RESPONSE.search(text)) and not _MATHEMATICAL.search(text)


def _converted(gold: Node, gold_unit: Unit, answer: Node, answer_unit: Unit, context: Context) -> bool:
    if gold_unit is answer_unit:
        if same_value(gold, answer, context):
            return True
        if isinstance(gold, Num) and isinstance(answer, Num):
            return _near(gold, answer, gold.value, answer.value, context, (1, 1))
    sides = [
        Op("+", (Op("*", (node, Num(unit.factor))), Num(unit.offset)))
        for node, unit in ((gold, gold_unit), (answer, answer_unit))
    ]
    if variables(gold) or variables(answer):
        return identical(sides[0], sides[1], context)
    try:
        a, b = (evaluate(side, {}, context) for side in sides)
    except Undefined:
        return False
    if close(a, b):
        context.note = "after converting units"
        return True
    return _near(gold, answer, a, b, context, (gold_unit.factor, answer_unit.factor))


def _same_antiderivative(gold: Node, answer: Node, context: Context) -> bool:
    (ours, constant), (theirs, kept) = _without_constant(gold, "C"), _without_constant(answer, "CcKk")
    if not (constant and (kept or not context.general_solution)) and not context.asks(_ASKS_ANTIDERIVATIVE):
        return False
    ours = _without_constant(ours, "cK")[0]
    names = variables(ours)
    if len(names) != 1 or names != variables(theirs) or names & {"A", "B"}:
        return False
    if any(isinstance(part, Op) and part.name in _LOGARITHMS and is_op(part.args[0], "abs") for part in walk(ours)):
        theirs = _with_bars(theirs)
    gaps: list[Value] = []
    for gap, _, _ in values((difference(ours, theirs), ours, theirs), context):
        if gaps and not close(gaps[0], gap):
            return False
        gaps.append(gap)
    if len(gaps) < 3:
        return False
    context.note = "up to a constant"
    return True


def _with_bars(node: Node) -> Node:
    """Reads ln(x - 6) as ln|x - 6|, since without the bars it may be real at too few of the points."""
    if not isinstance(node, Op):
        return node
    args = tuple(map(_with_bars, node.args))
    bare = node.name in _LOGARITHMS and not is_op(args[0], "abs")
    return Op(node.name, (Op("abs", args[:1]), *args[1:]) if bare else args)


def _without_constant(node: Node, letters: str) -> tuple[Node, bool]:
    if not isinstance(node, Op) or node.name != "+":
        return node, False
    kept = tuple(t for t in node.args if not (isinstance(t, Sym) and t.name.partition("_")[0] in letters))
    return (Op("+", kept), True) if len(kept) == len(node.args) - 1 else (node, False)


def is_arbitrary(node: Node) -> bool:
    return isinstance(node, Sym) and _ARBITRARY.fullmatch(node.name) is not None


def _renamed(gold: Node, answer: Node, ours: set[str], theirs: set[str], context: Context) -> bool:
    """A general solution may call its arbitrary constants, or the integer in `kπ`, by other letters."""
    periodic = Sym("pi") in walk(gold)
    given = set(re.findall(r"(?<![A-Za-z\\])[A-Za-z](?![A-Za-z])", context.question))

    def arbitrary(name: str) -> bool:
        return bool(_ARBITRARY.fullmatch(name) or (periodic and name in ("k", "n", "m")))

    free = sorted(name for name in ours if arbitrary(name) and name not in given & theirs)
    others = sorted(theirs - (ours - set(free)))
    if not 0 < len(free) <= 3 or len(others) != len(free) or (len(ours) == len(free) and not periodic):
        return False
    if not all(name not in given and (arbitrary(name) or name in "ABDak") for name in others):
        return False
    for names in permutations(free):
        if identical(gold, substitute(answer, dict(zip(others, map(Sym, names), strict=True))), context):
            context.note = "with other letters for its arbitrary constants"
            return True
    return False
