"""Matching what was found against the gold, in the way that suits the gold's kind."""

from unrote.answers.choices import Match, chosen_letter, chosen_value, gold_letters
from unrote.answers.comparing.arrays import is_vector
from unrote.answers.comparing.context import Context
from unrote.answers.comparing.coordinates import as_tuple
from unrote.answers.comparing.evaluate import SERIES
from unrote.answers.comparing.qualifiers import contradicts, restrictions
from unrote.answers.comparing.shapes import equivalent
from unrote.answers.comparing.words import canonical, is_known_phrase, is_long, same_words, yes_or_no
from unrote.answers.finding.found import Found, Reading, is_prose, read_statement
from unrote.answers.finding.parts import formulas, in_parts
from unrote.answers.finding.prose import DENIED
from unrote.answers.gold import Gold, read_gold
from unrote.answers.patterns import pattern
from unrote.answers.reading.spelling import squeezed
from unrote.answers.reading.tree import (
    Group,
    Node,
    Num,
    Op,
    Quantity,
    Relation,
    Sym,
    TooHard,
    has_op,
    substitute,
    variables,
)

_ASKS_FOR_WORK = pattern(
    r"\b(?:simplif|evaluat|comput|calculat|expand|factor|rationali[sz]|what is|value of|lowest terms)",
    "计算|化[简成为]|分解|展开|的值",
    ignore_case=True,
)
_OFFERS_CANDIDATES = pattern("which|largest|smallest|greatest|哪", ignore_case=True)
_PART_BEFORE, _PART_AFTER = tuple("-+*/^_{(0123456789"), tuple("-+*/^_})(\\0123456789")
_CLOSERS = pattern(r"\$|\\[)\]]")
_ONLY_A_VALUE = pattern(r"[^\d$\\]+(?:\bis|\bare|[是为:：])\s*[^A-Za-z]*(?:\$[^$]+\$)?(?: ?\w+){0,2}[.。]?")


def match(text: str, found: Found, context: Context) -> Match:
    """Raises `BadGold` or `TooHard`."""
    letters = gold_letters(text)
    if letters and (choice := chosen_letter(letters, found, context)):
        return choice
    gold = read_gold(text)
    if choice := chosen_value(gold, found, context):
        return choice
    if gold.node is None:
        return _in_words(gold, found, context) if gold.in_words else _letter_for_letter(gold, found)
    reading = _with_unit(found) if isinstance(gold.node, Quantity) else found.reading
    if reading.node is None:
        return _without_formula(gold, found)
    ours, theirs = _has_series(gold.text, gold.node), _has_series(found.statement, reading.node)
    if theirs and not ours:
        raise TooHard("it leaves a sum or product to be worked out")
    if equivalent(gold.node, reading.node, context):
        context.objection = _objection(gold, found, context)
        return Match(not context.objection, reading.formula)
    if ours:
        raise TooHard("sums that differ term by term may still be equal")
    if isinstance(gold.node, Group) and gold.node.bare:
        for listed in in_parts(found, len(gold.node.args)):
            if (whole := read_statement(listed)).node:
                return Match(equivalent(gold.node, whole.node, context), whole.formula)
    if (joined := _put_together(gold.node, found, context)) and equivalent(gold.node, joined, context):
        return Match(True, found.statement)
    return Match(False, reading.formula)


def _put_together(gold: Node, found: Found, context: Context) -> Node | None:
    """The answer that a statement spreads over several formulas."""
    unknowns = variables(gold)
    if not (is_vector(gold) or unknowns) or len(parts := formulas(found)) < 2:
        return None
    if is_vector(gold) and (named := as_tuple(Group(",", tuple(parts)), context.question, only_as_asked=True)):
        return named
    # A formula, and then what its abbreviations stand for: "y = 1/E, where E = e^x".
    first, *others = parts
    abbreviations = variables(first.args[-1] if isinstance(first, Relation) else first) - unknowns
    meanings: dict[str, Node] = {}
    for other in others:
        match other:
            case Relation(("=",), (Sym(name), meaning)) if name in abbreviations and name not in meanings:
                meanings[name] = meaning
            case _:
                return None
    context.spend(len(found.statement) ** 2 // 100)
    return substitute(first, meanings) if unknowns else None


def _has_series(text: str, node: Node) -> bool:
    """In its value, that is, rather than in what the value is said to be."""
    written = "\\sum" in text or "\\prod" in text
    return written and has_op(node.args[-1] if isinstance(node, Relation) else node, *SERIES)


def _with_unit(found: Found) -> Reading:
    """Takes in a unit that was written after the box."""
    bare, after = found.reading, _CLOSERS.sub("", found.after).partition(".")[0].strip()
    if not after or isinstance(bare.node, Quantity):
        return bare
    measured = read_statement(f"{found.statement} {after}")
    return measured if isinstance(measured.node, Quantity) and measured.node.value == bare.node else bare


def _objection(gold: Gold, found: Found, context: Context) -> str:
    """Why an answer of the right value is wrong all the same, if it is."""
    reading = found.reading
    if isinstance(reading.node, Op) and gold.node != reading.node and _repeats(reading.formula or "", context):
        return "The answer only repeats the question."
    if (" " in gold.text or not gold.text.isascii()) and contradicts(gold.text, found.statement):
        return "The answer has the right size, but the opposite direction."
    counted = isinstance(gold.node, Num | Quantity | Op) or (
        is_prose(found.statement) and "\\text" not in found.statement
    )
    if not counted and restrictions(gold.text) != restrictions(found.statement):
        return "The answer and the gold put different conditions on the value."
    return ""


def _without_formula(gold: Gold, found: Found) -> Match:
    """Some values can be given in words: "no solution", "infinitely many"."""
    if found.reading.too_hard:
        raise TooHard(found.reading.problem)
    if found.withheld or not 0 < len(found.statement) < 200:
        return Match(False, None)
    right = not isinstance(gold.node, Num) and same_words(gold.text, found.statement)
    return Match(right, found.statement if right or is_known_phrase(found.statement) else None)


def _letter_for_letter(gold: Gold, found: Found) -> Match:
    said = found.reading.formula
    if said and squeezed(gold.text) not in (squeezed(said), squeezed(found.statement[:2000])):
        raise TooHard("the gold uses notation that can only be matched letter for letter")
    return Match(bool(said), said)


def _in_words(gold: Gold, found: Found, context: Context) -> Match:
    said, wanted = found.statement[:2000].strip(), canonical(gold.text)
    if wanted in ("yes", "no"):
        stated = yes_or_no(said) or (said != found.body and yes_or_no(found.body[:40], opening=True)) or None
        return Match(stated == wanted, stated)
    if said and canonical(said) == wanted and found.reading.problem != DENIED:
        return Match(True, said)
    reading = found.reading
    if not said or reading.withheld:
        return Match(False, None)
    if same_words(gold.text, said):
        return Match(True, said)
    if reading.node and _ONLY_A_VALUE.fullmatch(gold.text[:300]) and (value := read_statement(gold.text).node):
        return Match(equivalent(value, reading.node, context), reading.formula)
    if is_long(gold.text) and (reading.node is None or is_long(said)):
        raise TooHard("it is in words, and a rule cannot tell whether they mean what the gold's do")
    return Match(False, reading.formula if reading.node else said)


def _repeats(formula: str, context: Context) -> bool:
    """`Simplify (x^2-1)/(x-1)` is not answered by that same expression, equal though it is."""
    if not context.asks(_ASKS_FOR_WORK) or context.asks(_OFFERS_CANDIDATES):
        return False
    before, repeated, after = squeezed(context.question).partition(squeezed(formula))
    return bool(repeated) and not before.endswith(_PART_BEFORE) and not after.startswith(_PART_AFTER)
