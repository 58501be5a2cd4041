"""The contract of every family of mathematics or proofs. `bench/families.py` runs it on many more samples."""

import re
from collections import Counter
from random import Random

import pytest

from tests.families.audit.contract import PERTURBATIONS, audit, variety
from unrote import verify
from unrote.core.family import WorkedFamily, perturbations_of
from unrote.families import all_families

WORKED = [pytest.param(each, id=name) for name, each in all_families().items() if issubclass(each, WorkedFamily)]


@pytest.mark.slow
@pytest.mark.parametrize("family", WORKED)
def test_answers_steps_traps_and_slips_pass_an_independent_check(family):
    counts = sum((audit(family, index) for index in range(9)), Counter())
    assert min(counts["slips"], counts["edits"]) >= 7
    assert counts["traps"] >= 12


@pytest.mark.parametrize("family", WORKED)
def test_some_edits_keep_the_answer_and_some_change_it(family):
    edits = perturbations_of(family).values()
    assert all(edit.name in PERTURBATIONS[edit.relation] for edit in edits)
    assert {edit.relation == "preserved" for edit in edits} == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("family", WORKED)
def test_levels_grow_and_a_constant_guess_earns_little(family):
    _, (_, share), by_level, lengths = variety(family, 600)
    assert family.levels >= 3
    assert lengths == sorted(lengths)
    assert share < 0.1
    assert max(by_level) < 0.18


@pytest.mark.parametrize("family", WORKED)
def test_a_formula_copied_from_the_question_earns_nothing(family):
    original = family.sample(rng := Random(0), 2)
    for form in filter(None, [original, *(each.apply(original, rng) for each in perturbations_of(family).values())]):
        gold = form.answer().gold
        for question in map(form.prompt, ("en", "zh")):
            for formula in set(re.findall(r"\$+([^$]+)\$", question)) - {gold}:
                assert not verify(gold, rf"\boxed{{{formula}}}", question).correct
