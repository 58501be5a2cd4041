"""Augmented rows are checked from their text, by solving the question that they print."""

import re
from collections import Counter

import pytest

import unrote
from tests.families.audit import Page
from tests.families.audit.numbers import same
from tests.families.audit.page import formulas
from tests.families.audit.typography import faults
from unrote.datasets.augmentations import AUGMENTATIONS


def value(formula, **letters):
    return Page("", "").value(formula, **letters)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("kind", AUGMENTATIONS)
def test_the_solution_reaches_the_gold(written, kind, lang):
    rows = written("maths", 60, augment={kind: 1}, lang=lang)
    assert len({row["id"] for row in rows}) == 60
    for row in rows:
        assert row["augmentation"] == kind
        assert unrote.verify(row["gold"], row["solution"], row["prompt"]), row
        assert not list(faults(row["prompt"], lang)), row["prompt"]


def test_just_one_number_answers_an_inverse_question(written):
    for row in written("definite-integral", 6, augment={"inverse": 1}):
        letter, _, integral, given, _ = formulas(row["prompt"])
        fitting = [k for k in range(2, 32) if same(value(integral, **{letter: k}), value(given))]
        assert fitting == [int(row["gold"])]


def test_a_chain_feeds_the_first_answer_into_the_second(written):
    for row in written("definite-integral", 10, augment={"chain": 1}):
        first, letter, second = formulas(row["prompt"])
        assert same(value(second, **{letter: value(first)}), value(row["gold"]))


def test_just_one_option_is_right_and_it_may_be_anywhere(written):
    rows = written("definite-integral", 60, augment={"choice": 1})
    for row in rows:
        integral, *options = formulas(row["prompt"])
        right = value(integral)
        assert [same(right, value(option)) for option in options] == [letter == row["gold"] for letter in "ABCD"]
    assert min(Counter(row["gold"] for row in rows)[letter] for letter in "ABCD") > 6


def test_the_step_to_be_found_is_the_first_false_one(written):
    for row in written("substitution", 12, augment={"find-error": 1}):
        page = Page("", "")
        page.define("u")
        assert page.first_false(re.findall(r"Step \d+\. (.*)", row["prompt"]))[0] + 1 == int(row["gold"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"augment": {"inverse": 1}}, "No family in substitution can make inverse rows"),
        ({"augment": {"choise": 1}}, "Did you mean 'choice'"),
        ({"augment": {"choice": 0.7, "find-error": 0.7}}, "add up to at most 1"),
        ({"augment": {"choice": 0.5}, "format": "steps"}, "cannot do with choice rows"),
    ],
)
def test_what_cannot_be_made_is_refused(written, options, message):
    with pytest.raises(unrote.UnroteError, match=message):
        written("substitution", 5, **options)
