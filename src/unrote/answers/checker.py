"""From a gold and a response to a verdict."""

import re

from unrote.answers.comparing.context import Context
from unrote.answers.comparing.options import letters_of, options_of, picked
from unrote.answers.comparing.shapes import equivalent
from unrote.answers.comparing.words import canonical, is_known_phrase, same_words, verdict_of
from unrote.answers.finding import Found, boxes, find_answer, read_statement
from unrote.answers.gold import BadGold, Gold, read_gold
from unrote.answers.reading.spelling import TEXT, respell
from unrote.answers.reading.tree import Group, Num, Op, TooHard
from unrote.core.verdict import Status, Verdict

DIGITS = 3

_SHORT = 6
"""Words. Longer answers in words that differ may still mean the same, which no rule can tell."""
_ASKS_FOR_WORK = re.compile(
    r"(?i)\b(?:simplif|evaluat|comput|calculat|expand|factor|rationali[sz]|what is|value of)|计算|化简|分解|展开|求.{0,30}的值"
)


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
        _check_rule(digits, tolerance)
    try:
        wanted = read_gold(gold if isinstance(gold, str) else "" if gold is None else str(gold))
    except BadGold as fault:
        return Verdict(Status.ERROR, 0.0, None, f"The gold cannot be read: {fault}.")
    found = find_answer(response if isinstance(response, str) else str(response or ""), question or "")
    try:
        return _graded(wanted, found, Context(question or "", digits, tolerance))
    except (TooHard, RecursionError, OverflowError) as limit:
        cause = limit if isinstance(limit, TooHard) else "it is too large"
        return Verdict(Status.UNDECIDED, 0.0, found.formula, f"The answer cannot be checked: {cause}.")


def same_answer(gold: str, answer: str) -> bool:
    """Whether an answer that has already been extracted is this one."""
    return verify(gold, f"\\boxed{{{answer}}}").correct


def _check_rule(digits: int | None, tolerance: float) -> None:
    if (digits is not None and digits < 1) or not 0 <= tolerance < 1:
        raise ValueError(
            f"digits must be None or at least 1, and tolerance from 0 to below 1, not {digits} and {tolerance}."
        )


def _graded(gold: Gold, found: Found, context: Context) -> Verdict:
    if isinstance(gold.node, Num) and isinstance(found.node, Num):
        return _decided(equivalent(gold.node, found.node, context), gold, found.formula, context)
    if (verdict := _as_choice(gold, found, context)) is not None:
        return verdict
    if gold.node is None:
        return _in_words(gold, found, context)
    if found.node is None:
        return _without_value(gold, found, context)
    right = equivalent(gold.node, found.node, context)
    if right and gold.node != found.node and _repeats_question(found, context):
        return Verdict(Status.WRONG, 0.0, found.formula, "The answer only repeats the question.")
    if not right and isinstance(gold.node, Group) and gold.node.bare and "box" in found.body:
        parts = boxes.every_box(found.body)
        whole = read_statement(", ".join(parts)) if len(parts) == len(gold.node.args) else found
        if whole is not found and whole.node:
            return _decided(equivalent(gold.node, whole.node, context), gold, whole.formula, context)
    return _decided(right, gold, found.formula, context)


def _decided(right: bool, gold: Gold, answer: str | None, context: Context) -> Verdict:
    if right:
        note = f", {context.note}" if context.note else ""
        return Verdict(Status.CORRECT, 1.0, answer, f"The answer matches the gold{note}.")
    return Verdict(
        Status.WRONG, 0.0, answer, f"The answer is {(answer or '')[:120]}, but the gold is {gold.text[:120]}."
    )


def _unanswered(found: Found) -> Verdict:
    return Verdict(Status.UNPARSED, 0.0, None, f"The response has no answer to grade: {found.problem}.")


def _without_value(gold: Gold, found: Found, context: Context) -> Verdict:
    if found.too_hard:
        raise TooHard(found.problem)
    if found.statement and not found.withheld and len(found.statement) < 200:
        if same_words(gold.text, found.statement, ""):
            return _decided(True, gold, found.statement, context)
        if is_known_phrase(found.statement):
            return _decided(False, gold, found.statement, context)
    return _unanswered(found)


def _in_words(gold: Gold, found: Found, context: Context) -> Verdict:
    said = found.statement.strip()[:2000]
    if not gold.in_words:
        if found.formula and _squeezed(found.formula) == _squeezed(gold.text):
            return _decided(True, gold, found.formula, context)
        if found.formula is None:
            return _unanswered(found)
        raise TooHard("the gold uses notation that can only be matched letter for letter")
    if said and canonical(said) == canonical(gold.text):
        return _decided(True, gold, said, context)
    if canonical(gold.text) in ("yes", "no"):
        stated = verdict_of(said) or verdict_of(found.body[:40])
        return _decided(stated == canonical(gold.text), gold, stated, context) if stated else _unanswered(found)
    if not said or found.withheld:
        return _unanswered(found)
    if same_words(gold.text, said, ""):
        return _decided(True, gold, said, context)
    if found.node is not None and (inner := read_statement(gold.text)).node and _is_about_value(gold.text):
        return _decided(equivalent(inner.node, found.node, context), gold, found.formula, context)
    if found.node is None and max(len(gold.text.split()), len(re.findall("[一-鿿]", gold.text)) // 2) > _SHORT:
        raise TooHard("it is in words, and a rule cannot tell whether they mean what the gold's do")
    return _decided(False, gold, found.formula or said, context)


def _is_about_value(gold: str) -> bool:
    """Whether a gold in words is a sentence that only states a value, as "The area is 12." does."""
    return (
        re.fullmatch(r"[^\d$\\]+(?:\bis|\bare|[是为:：])\s*[^A-Za-z]*(?:\$[^$]+\$)?(?: ?\w+){0,2}[.。]?", gold)
        is not None
    )


def _squeezed(text: str) -> str:
    return re.sub(rf"[\s{TEXT}]", "", re.sub(r"([_^])\s*\{(\w)\}", r"\1\2", respell(text)))


def _repeats_question(found: Found, context: Context) -> bool:
    """`Simplify (x^2-1)/(x-1)` is not answered by that same expression, equal though it is."""
    if not isinstance(found.node, Op) or not found.formula or not context.asks(_ASKS_FOR_WORK):
        return False
    question, answer = _squeezed(context.question[:2000]), _squeezed(found.formula)
    before, repeated, after = question.partition(answer)
    part_of_more = re.search(r"[-+*/^_{(\d]$", before) or re.match(r"[-+*/^_})\d(\\]", after)
    return bool(repeated) and not part_of_more and not re.search(r"(?i)which|largest|smallest|哪", question)


def _as_choice(gold: Gold, found: Found, context: Context) -> Verdict | None:
    """The verdict where the gold or the answer is an option's letter, and None where neither is."""
    wanted = letters_of(gold.text) if not isinstance(gold.node, Num) else None
    said = found.statement.strip()[:600]
    if wanted is None:
        pick = (
            picked(said)
            if context.question and re.match(r"(?i)\W*(?:\\\w+\{)?\W*(?:option |choice )?[A-J]\b", said)
            else None
        )
        options = options_of(context.question) if pick else {}
        if pick is None or pick[0] not in options:
            return None
        return _decided(_is_option(gold.text, options[pick[0]], context), gold, pick[0], context)
    pick = None if found.withheld else picked(said)
    if pick and not pick[1] and len(wanted) == 1:
        return _decided(pick[0] == wanted, gold, pick[0], context)
    options = options_of(context.question)
    if len(wanted) > 1 and not set(wanted) <= set(options) and not re.fullmatch("[A-D]+", wanted):
        return None
    if pick:
        others = (value for letter, value in options.items() if letter != pick[0])
        torn = pick[0] == wanted and pick[1] and not _is_option(options.get(wanted, pick[1]), pick[1], context)
        if torn and any(_is_option(value, pick[1], context) for value in others):
            return Verdict(Status.WRONG, 0.0, said, "The answer gives one option's letter and another's value.")
        if len(wanted) > 1 and not options and gold.in_words:
            return None
        return _decided(pick[0] == wanted, gold, pick[0], context)
    if wanted not in options or not said:
        return None
    if _is_option(options[wanted], said, context, found):
        context.note = f"being the value of option {wanted}"
        return _decided(True, gold, found.formula or said, context)
    return _unanswered(found) if found.withheld else _decided(False, gold, found.formula or said, context)


def _is_option(option: str, answer: str, context: Context, found: Found | None = None) -> bool:
    try:
        value = read_gold(option)
    except BadGold:
        return False
    found = found or read_statement(answer)
    if value.node is not None and found.node is not None:
        return equivalent(value.node, found.node, context)
    return canonical(option) == canonical(answer) or (not found.withheld and same_words(option, answer, ""))
