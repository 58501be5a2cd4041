"""What every family promises."""

import subprocess
import sys
from dataclasses import dataclass, replace
from random import Random

import pytest

import unrote
from unrote.core.answer import Exact
from unrote.core.family import Family, changes, perturbations_of, preserves
from unrote.core.seeds import digest
from unrote.families import all_families, area_of

COMMON_SENSE = [name for name, family in all_families().items() if area_of(family) == "commonsense"]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("name", COMMON_SENSE)
def test_the_solution_is_accepted_and_the_traps_are_not(name, lang):
    problems = unrote.generate(name, 60, lang=lang)
    assert {problem.level for problem in problems} == {1, 2, 3}
    assert len({problem.id for problem in problems}) == 60
    for problem in problems:
        assert unrote.verify(problem.gold, problem.solution, problem.prompt).correct
        assert not unrote.verify(problem.gold, problem.prompt, problem.prompt).correct
        for trap in problem.traps.values():
            assert unrote.verify(problem.gold, f"Answer: {trap}").status == "wrong"


@pytest.mark.parametrize("name", COMMON_SENSE)
def test_every_perturbation_changes_the_text_and_does_what_it_declares(name):
    family, rng = all_families()[name], Random(0)
    for perturbation in perturbations_of(family).values():
        for level in (1, 2, 3):
            original = family.sample(rng, level)
            edited = perturbation.apply(original, rng)
            assert all(edited.prompt(lang) != original.prompt(lang) for lang in ("en", "zh"))
            assert (edited.answer() == original.answer()) == (perturbation.relation == "preserved")


def test_generation_does_not_depend_on_the_process():
    program = "import unrote; print([(p.id, p.prompt) for p in unrote.generate('aiw', 27, seed=3)])"
    line = [sys.executable, "-X", "utf8", "-c", program]
    outputs = {subprocess.check_output(line, env={"PYTHONHASHSEED": seed}, encoding="utf-8") for seed in "12"}
    assert outputs == {f"{[(p.id, p.prompt) for p in unrote.generate('aiw', 27, seed=3)]}\n"}


def test_neighbouring_seeds_share_no_stream():
    first, second = ({p.prompt for p in unrote.generate("cousins", 50, seed=seed, level=3)} for seed in (1, 2))
    assert len(first) == 50
    assert not first & second


def test_problems_with_the_same_numbers_share_a_base():
    by_base = {}
    for problem in unrote.generate("siblings", 200, level=1):
        by_base.setdefault(problem.base_id, set()).add(problem.gold)
    assert len(by_base) <= 30
    assert all(len(golds) == 1 for golds in by_base.values())


@dataclass(frozen=True)
class Faulty(Family):
    n: int

    @classmethod
    def sample(cls, rng, level):
        return cls(1)

    def prompt(self, lang):
        return f"Say {self.n}."

    def answer(self):
        return Exact(self.n)

    @preserves
    def lies(self, rng):
        return replace(self, n=2)

    @changes
    def idles(self, rng):
        return self


def test_a_false_relation_is_caught_and_an_idle_edit_is_skipped():
    edits = perturbations_of(Faulty)
    with pytest.raises(AssertionError, match="lies turned the answer"):
        edits["lies"].apply(Faulty(1), Random(0))
    assert edits["idles"].apply(Faulty(1), Random(0)) is None


RELEASED = {
    "colleague-circles": [1, "211d0cc73f"],
    "sibling-total": [1, "e7f579551a"],
    "shared-siblings": [1, "8b85480098"],
    "children-by-gender": [1, "75238e8e13"],
    "cousins": [1, "5363e3c33c"],
    "extended-family": [1, "5144323e7e"],
    "friends": [1, "91bd7b3bcb"],
    "parametric-siblings": [1, "1a4d9c7fff"],
    "siblings": [1, "c7f5750dcc"],
}


@pytest.mark.parametrize("name", COMMON_SENSE)
def test_a_change_to_what_a_family_generates_raises_its_version(name):
    problems = [problem for lang in ("en", "zh") for problem in unrote.generate(name, 30, lang=lang)]
    content = digest([(p.id, p.base_id, p.prompt, p.gold, p.solution) for p in problems])
    assert [all_families()[name].version, content[:10]] == RELEASED[name]
