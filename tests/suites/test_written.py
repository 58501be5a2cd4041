"""Suites in TOML files."""

from collections import Counter
from pathlib import Path

import pytest

from unrote import UnroteError
from unrote.suites import select
from unrote.suites.selection import Choices

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "suite.toml")
SIBLINGS = '[[problems]]\nsource = "siblings"\n'


def selected(text, encoding="utf-8", **choices):
    Path("suite.toml").write_text(text, encoding)
    return select(["suite.toml"], Choices(**choices))


def test_the_example():
    selection = select([EXAMPLE], Choices())
    assert Counter(each.family for each in selection.problems) == {"siblings": 3, "handshakes": 8, "quiz": 6}
    assert (selection.trials, selection.strategies, selection.turns) == (4, (), None)


def test_flags_override_each_table_that_they_apply_to():
    problems = select([EXAMPLE], Choices(lang="en", styles=("bare",), perturbations=("none",)), limit=1).problems
    assert [(each.lang, each.style) for each in problems] == [("en", "bare")] * 3
    with pytest.raises(UnroteError, match="--ids does not apply"):
        select([EXAMPLE], Choices(ids="55"))


def test_strategies_and_default_trials():
    selection = selected('strategy = ["once", "reconsider"]\nturns = 2\n' + SIBLINGS)
    assert (selection.trials, selection.strategies, selection.turns) == (10, ("once", "reconsider"), 2)


def test_sources_that_share_ids_keep_their_own_pairs():
    problems = selected(f'{SIBLINGS}{SIBLINGS}lang = "zh"\n{SIBLINGS}{SIBLINGS}lang = "zh"\n').problems
    by_id = {each.id: each for each in problems}
    assert len(by_id) == len(problems) == 2 * len(selected(SIBLINGS).problems)
    assert all(by_id[each.original_id].lang == each.lang for each in problems if each.perturbation)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_encodings_and_paths_in_an_included_suite(encoding):
    Path("题库").mkdir()
    Path("题库/试题.csv").write_text("问,答\n一加一等于几？,2\n", "utf-8")
    inner = '[[problems]]\nsource = "试题.csv"\ncolumns = { prompt = "问", gold = "答" }\n'
    Path("题库/期中.toml").write_text(inner, encoding)
    [problem] = selected('[[problems]]\nsource = "题库/期中.toml"\nstyle = "bare"\n', encoding).problems
    assert (problem.prompt, problem.gold) == ("一加一等于几？", "2")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "problems: Field required"),
        ("trials = 0\n" + SIBLINGS, "trials: Input should be greater than 0"),
        ("turns = 2\n" + SIBLINGS, "turns applies only to"),
        ('[[problems]]\nsorce = "aiw"', "1: There is no field called 'sorce'. Did you mean 'source'"),
        (SIBLINGS * 2 + 'level = "two"', "2: level: Input should be a valid integer"),
        (SIBLINGS + "level = 9", "1: siblings has levels 1 to 3"),
        (SIBLINGS + 'split = "test"', "1: --split does not apply to siblings"),
        (SIBLINGS + 'perturbation = "option-order"', "1: There is no perturbation called 'option-order'"),
        ('[[problems]]\nsource = "./suite.toml"', "includes itself"),
        ('[[problems]]\nsource = "data\\a.csv"', "not valid TOML.*line 2.*single quotes"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(UnroteError, match=rf"suite\.toml.*{message}"):
        selected(text)
