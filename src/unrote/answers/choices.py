"""Grading a multiple-choice question, where either side may give an option's letter or its value."""

import re
from typing import NamedTuple

from unrote.answers.comparing.context import Context
from unrote.answers.comparing.options import Options, letters_of, may_pick, picked
from unrote.answers.comparing.shapes import equivalent
from unrote.answers.comparing.words import same_words
from unrote.answers.finding.found import Found
from unrote.answers.gold import BadGold, Gold, read_gold
from unrote.answers.reading.spelling import squeezed


class Match(NamedTuple):
    right: bool
    answer: str | None
    """None if the response gives none."""


def chosen_letter(wanted: str, found: Found, context: Context) -> Match | None:
    """Where the gold is a letter, or several. None if it turns out to be a variable or a word."""
    pick = None if found.withheld else picked(found.statement)
    if pick and len(wanted) == 1 and (pick[0] != wanted or not pick[1]):
        return Match(pick[0] == wanted, pick[0])
    options = Options(context.question)
    if pick is None and len(wanted) > 1 and found.reading.formula:
        pick = picked(found.reading.formula)
    # Without options to go by, "BAC" may be an ordering. "A, C" can only be a selection.
    separated = pick and pick[0] == wanted and not re.search("[A-J]{2}", found.statement)
    if len(wanted) > 1 and not separated and not set(wanted) <= set(options):
        return None
    if pick:
        letter, value = pick
        other = value and wanted in options and _spelled_like(value, options, wanted)
        return Match(False, found.statement) if other else Match(letter == wanted, letter)
    if wanted not in options:
        return None
    if _is_value(options[wanted], found, context) and not _spelled_like(found.statement, options, wanted):
        context.note = f"being the value of option {wanted}"
        return Match(True, wanted)
    return Match(False, None if found.withheld else found.reading.formula or found.statement or None)


def chosen_value(gold: Gold, found: Found, context: Context) -> Match | None:
    """Where the gold is a value and the response picks a letter. None if it does not."""
    pick = picked(found.statement) if may_pick(found.statement) and not found.withheld else None
    if pick is None:
        return None
    if not pick[1] and gold.text.startswith(("\\text", "(")) and (labelled := picked(gold.text)):
        return Match(pick[0] == labelled[0], pick[0])  # The gold gives both, as in "(C) 12".
    options = Options(context.question)
    return Match(_is_value(gold.text, Found(options[pick[0]]), context), pick[0]) if pick[0] in options else None


def gold_letters(gold: str) -> str | None:
    return letters_of(gold) if len(gold) < 40 and gold != gold.lower() else None


def _spelled_like(value: str, options: Options, wanted: str) -> bool:
    """Whether it is, letter for letter, an option other than the wanted one, even if they are equal in value."""
    own = options[wanted]
    if value == own or (said := squeezed(value)) == squeezed(own):
        return False
    return any(said == squeezed(option) for letter, option in options.items() if letter != wanted)


def _is_value(option: str, found: Found, context: Context) -> bool:
    if option == found.statement:
        return not found.withheld
    try:
        value = read_gold(option).node
    except BadGold:
        return False
    if value is not None and found.reading.node is not None:
        return equivalent(value, found.reading.node, context)
    return not found.withheld and same_words(option, found.statement)
