import pytest

from unrote import UnroteError
from unrote.suites import select
from unrote.suites.selection import Choices
from unrote.suites.styles import STYLES


def problems(*names, limit=None, **choices):
    return select(names, Choices(**choices), limit).problems


def test_the_aiw_suite_has_every_family_style_and_perturbation():
    suite = problems("aiw")
    assert len({problem.id for problem in suite}) == len(suite) == 9 * 6 * (3 + 9)
    assert len({problem.base_id for problem in suite}) == 9 * 6
    assert {problem.style for problem in suite} == {"standard", "thinking", "restricted"}
    assert {problem.perturbation for problem in suite} - {None} == {
        *("other-numbers", "other-names", "other-gender", "reordered", "reworded"),
        *("irrelevant-clause", "flattery", "two-more", "new-numbers"),
    }


def test_any_prefix_holds_the_original_of_each_perturbed_problem():
    seen = {}
    for problem in problems("aiw"):
        seen[problem.id] = problem
        if problem.perturbation:
            original = seen[problem.original_id]
            assert (original.base_id, original.style) == (problem.base_id, problem.style)
            assert (original.gold == problem.gold) == (problem.relation == "preserved")


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_style_holds_the_same_problem(lang):
    styled = problems("siblings", styles=STYLES, variations=1, perturbations=("none",), lang=lang)
    text = styled[0].prompt.partition("\n")[0]
    assert len({problem.prompt for problem in styled}) == 7
    assert all(text in problem.prompt for problem in styled)
    assert next(p for p in styled if p.style == "completion").prompt.endswith(("Answer:", "答案："))


def test_solved_examples_never_give_the_answer_away():
    for problem in problems("aiw", styles=("examples",), variations=2):
        shown = [line.removeprefix("Answer: ") for line in problem.prompt.splitlines() if line.startswith("Answer: ")]
        assert len(shown) == 3
        assert problem.gold not in shown


def test_limit_counts_prompts():
    assert [problem.variation for problem in problems("aiw", limit=4)] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("name", "choices", "message"),
    [
        ("sibling", {}, "Did you mean 'siblings'"),
        ("aiw", {"styles": ("terse",)}, "no prompt style called 'terse'"),
        ("aiw", {"perturbations": ("rude",)}, "no perturbation called 'rude'"),
        ("aiw", {"lang": "fr"}, "no language called 'fr'"),
        ("aiw", {"level": 4}, "has levels 1 to 3"),
        ("siblings", {"variations": 500}, "has about 30 different problems"),
        ("aiw", {"ids": "55"}, "--ids does not apply to aiw"),
        ("aiw-paper", {"lang": "zh"}, "--lang does not apply to aiw-paper"),
        ("aiw", {"limit": 0}, "limit must be above 0"),
    ],
)
def test_a_bad_choice_is_named(name, choices, message):
    with pytest.raises(UnroteError, match=message):
        problems(name, **choices)
