import json
from dataclasses import replace
from pathlib import Path

import pytest

import unrote
from tests.reports.scripted import below, stored, sums
from unrote._api.runs import compare


def table(ranking):
    return [(e["label"], e["rank"], e["best_rank"], e["worst_rank"]) for e in ranking["entrants"]]


def test_the_models_of_one_run_are_ranked():
    run = stored("run", sums(100), {"x/low": below(30), "x/high": below(80), "x/near": below(78)})
    [ranking] = run.summary()["rankings"]
    assert table(ranking) == [("high", 1, 1, 2), ("near", 2, 1, 2), ("low", 3, 3, 3)]
    assert [pair["difference"]["value"] for pair in ranking["pairs"]] == pytest.approx([0.02, 0.5, 0.48])
    text = " ".join(ranking["findings"])
    assert "cannot separate high from near: the lead is 2.0 points" in text
    assert f"About {ranking['pairs'][0]['more_problems']} more problems" in text
    assert "itself noisy" in text
    assert "high is ahead of low by 50.0 points" in text


def test_problems_are_matched_by_content_and_not_by_id():
    renamed = [replace(problem, id=f"sums-{39 - n}") for n, problem in enumerate(sums(40))]
    [ranking] = compare([stored("a", sums(40), {"a": below(20)}), stored("b", renamed, {"b": below(20)})])["rankings"]
    assert table(ranking) == [("a", 1, 1, 2), ("b", 1, 1, 2)]
    assert ranking["pairs"][0]["difference"]["high"] < 0.1
    assert "they scored the same" in ranking["findings"][1]
    assert "80% chance to detect a difference of" in ranking["findings"][1]


@pytest.mark.parametrize("change", [{"prompt": "Other?"}, {"gold": "-1"}, {"follow_ups": ("Sure?",)}])
def test_the_same_id_is_not_the_same_problem(change):
    other = [replace(problem, **change) for problem in sums(10)]
    report = compare([stored("a", sums(10), {"a": below(5)}), stored("b", other, {"b": below(5)})])
    assert report["rankings"] == []
    assert report["notes"][0].startswith("Not ranked")


def test_responses_without_questions_are_not_matched_by_their_golds():
    problems = [replace(problem, prompt="", gold="1") for problem in sums(10)]
    first = stored("a", problems, {"a": below(5), "b": below(0)})
    [ranking] = compare([first, stored("c", problems, {"c": below(5)})])["rankings"]
    assert (ranking["prompts"], [e["label"] for e in ranking["entrants"]]) == (10, ["a", "b"])


def test_only_problems_that_all_answered_count():
    def failing(problem, trial):
        return None if int(problem.gold) < 5 else True

    [ranking] = compare([stored("a", sums(50), {"a": below(10)}), stored("b", sums(40), {"b": failing})])["rankings"]
    assert (ranking["prompts"], ranking["left_out"]) == (35, 15)
    assert [e["rate"]["value"] for e in ranking["entrants"]] == pytest.approx([1, 5 / 35])
    assert "leaves out 15 problems" in ranking["findings"][0]


def test_more_trials_of_a_problem_do_not_give_it_more_weight():
    def uneven(problem, trial):
        return True if problem.gold == "0" else ... if trial else False

    [ranking] = stored("run", sums(4), {"a": uneven, "b": below(0)}, trials=9).summary()["rankings"]
    assert ranking["entrants"][0]["rate"]["value"] == ranking["pairs"][0]["difference"]["value"] == 0.25
    assert "unfinished for a" in ranking["warnings"][0]


def test_prompts_of_one_base_problem_count_once():
    clustered = [replace(problem, base_id=str(n % 3)) for n, problem in enumerate(sums(60))]
    [ranking] = compare([stored("a", sums(60), {"a": below(60)}), stored("b", clustered, {"b": below(0)})])["rankings"]
    assert (ranking["prompts"], ranking["problems"], ranking["pairs"][0]["separated"]) == (60, 3, False)


def test_each_set_of_problems_has_its_own_ranking():
    models = {"a": below(9), "b": below(5)}
    report = compare([stored("one", sums(20), models), stored("two", sums(10, "other"), models)])
    assert [(r["name"], [e["label"] for e in r["entrants"]]) for r in report["rankings"]] == [
        ("sums", ["a (sums)", "b (sums)"]),
        ("other", ["a (other)", "b (other)"]),
    ]


def test_a_small_or_failed_run_does_not_shrink_the_comparison_of_the_others():
    full = stored("full", sums(100), {"a": below(90), "b": below(50), "down": lambda problem, trial: None})
    report = compare([full, stored("small", sums(10), {"c": below(5)})])
    assert [(len(r["entrants"]), r["prompts"]) for r in report["rankings"]] == [(2, 100), (3, 10)]
    assert report["notes"][0].endswith(": down.")


def test_one_model_with_other_settings_is_two_entrants():
    runs = [
        stored("a", sums(10), {"x/m": below(9)}, temperature=0.0),
        stored("b", sums(10), {"x/m": below(5)}, temperature=0.7),
        stored("c", sums(10), {"x/n": below(1)}, facts={"rule": {"digits": None, "tolerance": 0.0}}),
    ]
    [ranking] = compare(runs)["rankings"]
    assert [e["label"] for e in ranking["entrants"]] == ["m (temperature 0)", "m (temperature 0.7)", "n"]
    assert "sampling settings differ (temperature: 0 or 0.7 or 1)" in ranking["warnings"][0]
    assert "grading rules differ (digits: 3 or none)" in ranking["warnings"][1]


def test_labels_always_differ():
    runs = [stored(folder, sums(3), {"x/m": below(1)}) for folder in ("a/run", "b/run", "c")]
    runs.append(stored("d", sums(3), {"y/m": below(1)}))
    labels = [result["label"] for result in compare(runs)["results"]]
    assert labels == ["x/m (run, #1)", "x/m (run, #2)", "x/m (c)", "y/m"]


def test_with_many_entrants_only_neighbours_get_sentences():
    [ranking] = stored("run", sums(20), {f"m{n}": below(n) for n in range(12)}).summary()["rankings"]
    assert len(ranking["pairs"]) == 66
    assert sum("cannot separate" in text for text in ranking["findings"]) == 11


def test_a_long_tie_gets_one_sentence():
    [ranking] = stored("run", sums(20), {"top": below(1)} | {name: below(0) for name in "abcd"}).summary()["rankings"]
    [tie] = [text for text in ranking["findings"] if "scored the same" in text]
    assert tie.startswith("The data cannot separate a, b, c and d: they scored the same.")


def test_the_terminal_the_page_and_the_json_agree(command):
    stored("a", sums(30), {"<i>a": below(30)})
    stored("b", sums(30), {"b": below(3)})
    [ranking] = json.loads(command("report", "a", "b", "--json").stdout)["rankings"]
    assert ranking["findings"][1] in command("report", "a", "b").stdout
    page = Path("report.html").read_text("utf-8")
    assert "&lt;i&gt;a is ahead of b by 90.0 points" in page
    assert "<i>a" not in page


def test_comparing_nothing_is_refused():
    with pytest.raises(unrote.UnroteError, match="Name the runs"):
        compare([])
