"""From a gold and a response to a verdict."""

from unrote.answers.choices import Choice, chosen_letter, chosen_value, gold_letters
from unrote.answers.comparing.context import Context
from unrote.answers.comparing.qualifiers import contradicts, restrictions
from unrote.answers.comparing.shapes import equivalent
from unrote.answers.comparing.words import canonical, is_known_phrase, is_long, same_words, yes_or_no
from unrote.answers.finding.boxes import every_box
from unrote.answers.finding.found import Found, is_prose, read_statement
from unrote.answers.finding.prose import DENIED
from unrote.answers.finding.search import find_answer
from unrote.answers.gold import BadGold, Gold, is_sound, read_gold, unwrapped
from unrote.answers.patterns import pattern
from unrote.answers.reading.spelling import squeezed
from unrote.answers.reading.tree import Group, Num, Op, Quantity, TooHard
from unrote.core.verdict import Status, Verdict

DIGITS = 3

_ASKS_FOR_WORK = pattern(
    r"\b(?:simplif|evaluat|comput|calculat|expand|factor|rationali[sz]|what is|value of)",
    "计算|化简|分解|展开|的值",
    ignore_case=True,
)
_OFFERS_CANDIDATES = pattern("which|largest|smallest|greatest|哪", ignore_case=True)
_PART_BEFORE, _PART_AFTER = tuple("-+*/^_{(0123456789"), tuple("-+*/^_})(\\0123456789")
_CLOSERS = pattern(r"\$|\\[)\]]")
_ONLY_A_VALUE = pattern(r"[^\d$\\]+(?:\bis|\bare|[是为:：])\s*[^A-Za-z]*(?:\$[^$]+\$)?(?: ?\w+){0,2}[.。]?")


def verify(
    gold: str,
    response: str,
    question: str | None = None,
    *,
    digits: int | None = DIGITS,
    tolerance: float = 0.0,
) -> Verdict:
    """Grades a response against the gold.

    The question, if given, lets options be answered by letter or by value, and exposes a response that
    only repeats it. A rounded decimal is right if it has at least `digits` significant digits; with
    `digits=None` none is. A number within the relative `tolerance` of the gold is right as well.
    """
    if tolerance or digits != DIGITS:
        check_rule(digits, tolerance)
    question = question if isinstance(question, str) else ""
    text = unwrapped(gold if isinstance(gold, str) else "" if gold is None else str(gold))
    found = find_answer(response if isinstance(response, str) else "" if response is None else str(response), question)
    said = "" if found.withheld else found.statement
    # Most verdicts need no parsing: the answer is the gold's own text, or both are whole numbers.
    if (said == text or _spaced_alike(said, text)) and is_sound(text):
        return _decided(True, said, text)
    if not tolerance and said.isdecimal() and text.isdecimal() and len(said) + len(text) < 200:
        return _decided(int(said) == int(text), said, text)
    context = Context(question, digits, tolerance)
    try:
        right, answer = _compared(text, found, context)
    except BadGold as fault:
        return Verdict(Status.ERROR, 0.0, None, f"The gold cannot be read: {fault}.")
    except (TooHard, RecursionError, OverflowError) as limit:
        cause = limit if isinstance(limit, TooHard) else "it is too large"
        return Verdict(Status.UNDECIDED, 0.0, found.reading.formula, f"The answer cannot be checked: {cause}.")
    if answer is None:
        return Verdict(Status.UNPARSED, 0.0, None, f"The response has no answer to grade: {found.reading.problem}.")
    if context.objection:
        return Verdict(Status.WRONG, 0.0, answer, context.objection)
    return _decided(right, answer, text, context.note)


def _spaced_alike(said: str, gold: str) -> bool:
    """Whether they differ only by spaces before commands, where a space never matters."""
    return "\\" in said and said.replace(" \\", "\\") == gold.replace(" \\", "\\")


def _decided(right: bool, answer: str, gold: str, note: str = "") -> Verdict:
    if right:
        return Verdict(Status.CORRECT, 1.0, answer, f"The answer matches the gold{note and ', '}{note}.")
    return Verdict(Status.WRONG, 0.0, answer, f"The answer is {answer[:120]}, but the gold is {gold[:120]}.")


def same_answer(gold: str, answer: str) -> bool:
    """Whether an answer that has already been extracted is this one."""
    return verify(gold, f"\\boxed{{{answer}}}").correct


def check_rule(digits: int | None, tolerance: float) -> None:
    if digits is not None and digits < 1:
        raise ValueError(f"digits must be at least 1, or None for exact answers only, not {digits}.")
    if not 0 <= tolerance < 1:
        raise ValueError(f"tolerance is relative, so it must be at least 0 and below 1, not {tolerance}.")


def _compared(text: str, found: Found, context: Context) -> Choice:
    if (
        not text[-1:].isdigit()
        and (letters := gold_letters(text))
        and (choice := chosen_letter(letters, found, context))
    ):
        return choice
    gold = read_gold(text)
    if choice := chosen_value(gold, found, context):
        return choice
    if gold.node is None:
        return _in_words(gold, found, context) if gold.in_words else _letter_for_letter(gold, found)
    reading = found.reading
    if reading.node is None:
        return _without_formula(gold, found)
    if isinstance(gold.node, Quantity) and not isinstance(reading.node, Quantity) and found.after:
        measured = read_statement(f"{found.statement} {_CLOSERS.sub('', found.after).partition('.')[0]}")
        reading = measured if isinstance(measured.node, Quantity) and measured.node.value == reading.node else reading
    if reading.node and equivalent(gold.node, reading.node, context):
        context.objection = _objection(gold, found, context)
        return Choice(not context.objection, reading.formula)
    if isinstance(gold.node, Group) and gold.node.bare and "\\boxed" in found.body:
        # A question of several parts, each answered in a box of its own.
        parts = every_box(found.body)
        if len(parts) == len(gold.node.args) and (whole := read_statement(", ".join(parts))).node:
            return Choice(equivalent(gold.node, whole.node, context), whole.formula)
    return Choice(False, reading.formula)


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


def _without_formula(gold: Gold, found: Found) -> Choice:
    """Some values can be given in words: "no solution", "infinitely many"."""
    if found.reading.too_hard:
        raise TooHard(found.reading.problem)
    if found.withheld or not 0 < len(found.statement) < 200:
        return Choice(False, None)
    right = not isinstance(gold.node, Num) and same_words(gold.text, found.statement)
    return Choice(right, found.statement if right or is_known_phrase(found.statement) else None)


def _letter_for_letter(gold: Gold, found: Found) -> Choice:
    said = found.reading.formula
    if said and squeezed(gold.text) not in (squeezed(said), squeezed(found.statement[:2000])):
        raise TooHard("the gold uses notation that can only be matched letter for letter")
    return Choice(bool(said), said)


def _in_words(gold: Gold, found: Found, context: Context) -> Choice:
    said, wanted = found.statement[:2000].strip(), canonical(gold.text)
    if wanted in ("yes", "no"):
        stated = yes_or_no(said) or (said != found.body and yes_or_no(found.body[:40], opening=True)) or None
        return Choice(stated == wanted, stated)
    if said and canonical(said) == wanted and found.reading.problem != DENIED:
        return Choice(True, said)
    reading = found.reading
    if not said or reading.withheld:
        return Choice(False, None)
    if same_words(gold.text, said):
        return Choice(True, said)
    if reading.node and _ONLY_A_VALUE.fullmatch(gold.text[:300]) and (value := read_statement(gold.text).node):
        return Choice(equivalent(value, reading.node, context), reading.formula)
    if is_long(gold.text) and (reading.node is None or is_long(said)):
        raise TooHard("it is in words, and a rule cannot tell whether they mean what the gold's do")
    return Choice(False, reading.formula if reading.node else said)


def _repeats(formula: str, context: Context) -> bool:
    """`Simplify (x^2-1)/(x-1)` is not answered by that same expression, equal though it is."""
    if not context.asks(_ASKS_FOR_WORK) or context.asks(_OFFERS_CANDIDATES):
        return False
    before, repeated, after = squeezed(context.question[:2000]).partition(squeezed(formula))
    return bool(repeated) and not before.endswith(_PART_BEFORE) and not after.startswith(_PART_AFTER)
