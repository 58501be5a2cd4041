from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from scipy import stats

import unrote
from tests.reports.scripted import below, stored, sums, variations
from unrote._api.runs import compare
from unrote.reports.published import read_published
from unrote.reports.scatter import spread

MODELS = {"x/a": below(8), "x/b": below(3)}
VARIED = variations(4) + variations(2, "riddle")


def figures(panel):
    return {p["label"]: (p["score"]["value"], p["robustness"]["value"], p["worst_variation"]) for p in panel["points"]}


def published(text):
    Path("scores.csv").write_text(text, "utf-8")
    return Path("scores.csv")


@pytest.mark.parametrize("parts", [[sums(10) + VARIED], [sums(10), VARIED]], ids=["one run", "two runs"])
def test_a_point_for_each_model(parts):
    runs = [stored(f"run{n}", problems, MODELS) for n, problems in enumerate(parts)]
    [panel] = compare(runs, "page.html")["robustness"]
    assert figures(panel) == {"a": (0.8, 1, 1), "b": (0.3, 4 / 6, 0.5)}
    score = panel["points"][0]["score"]
    assert (score["low"], score["high"]) == pytest.approx(stats.binomtest(8, 10).proportion_ci())
    assert "Score and robustness" in Path("page.html").read_text("utf-8")


def test_each_benchmark_has_a_panel_and_a_row():
    run = stored("run", sums(10, family="algebra") + sums(20, "other", family="algebra") + VARIED, MODELS)
    assert [(p["benchmark"], figures(p)["a"][0]) for p in run.summary()["robustness"]] == [
        ("sums", 0.8),
        ("other", 0.4),
    ]
    assert "<td>benchmark: other</td>" in run.report().read_text("utf-8")


def test_only_common_problems_count():
    runs = [
        stored("a", sums(20) + variations(6), {"a": below(5)}),
        stored("b", sums(15) + variations(4), {"b": below(3)}),
    ]
    runs.append(stored("c", sums(15) + variations(4, "riddle"), {"c": below(3)}))
    [panel] = compare(runs)["robustness"]
    assert figures(panel) == {"a": (5 / 15, 1, 1), "b": (0.2, 0.5, 0)}
    assert (panel["benchmark_prompts"], panel["varied_prompts"], panel["left_out"]) == (15, 4, 7)
    assert panel["warnings"][0].endswith(": c.")


def test_without_variations_the_benchmarks_edits_serve():
    edited = [
        replace(p, id=f"{p.id}-{edit}", prompt=f"{edit} {p.prompt}", perturbation=edit, original_id=p.id)
        for p in sums(10)
        for edit in ("mild", "harsh")
    ]
    limits = {None: 9, "mild": 8, "harsh": 2}
    run = stored(
        "run", sums(10) + edited, {"a": lambda problem, trial: int(problem.gold) < limits[problem.perturbation]}
    )
    [panel] = run.summary()["robustness"]
    assert (panel["varied"], figures(panel)) == ("perturbations", {"a": (0.9, 0.5, 0.2)})


def test_an_untagged_file_is_one_benchmark_whatever_its_subjects():
    problems = sums(5, "algebra", tags={}) + sums(5, "geometry", tags={})
    [panel] = stored("run", problems + VARIED, MODELS, suite=["exam.csv", "puzzle"]).summary()["robustness"]
    assert (panel["benchmark"], panel["benchmark_prompts"]) == ("exam", 10)


def test_runs_of_one_model_with_other_settings_are_not_pooled():
    runs = [
        stored(f"{t}-{len(p)}", p, {"m": below(n)}, temperature=t)
        for t, n in ((0, 8), (1, 3))
        for p in (sums(10), VARIED)
    ]
    [panel] = compare(runs)["robustness"]
    assert figures(panel) == {"m (temperature 0)": (0.8, 1, 1), "m (temperature 1)": (0.3, 4 / 6, 0.5)}


def test_published_scores_are_drawn_as_reported():
    table = published("Model,Benchmark,Score\nA,MMLU,88.7\nx/b,mmlu,50%\ny/b,MMLU,20\nnobody,ARC,5\n")
    report = compare(stored("run", VARIED, MODELS), "page.html", scores=table)
    [panel] = report["robustness"]
    assert [p["score"] for p in panel["points"]] == [{"value": v, "low": None, "high": None} for v in (0.887, 0.5)]
    assert "scores on ARC are not plotted" in report["notes"][0]
    assert "MMLU, as published" in Path("page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("cells", "shares"),
    [(["0.85", "1", "0"], [0.85, 1, 0]), (["85", "0.5%", "0", ""], [0.85, 0.005, 0]), (["85,5"], [0.855])],
)
def test_scores_are_percentages_or_shares(cells, shares):
    table = published("model;benchmark;score\n" + "".join(f"m{n};b;{cell}\n" for n, cell in enumerate(cells)))
    assert [row.score for row in read_published(table)] == shares


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ("a,b,85\nc,b,0.9", "line 3: the score 0.9 may mean 0.9% or 90%"),
        ("a,b,1", "may mean 1% or 100%"),
        ("a,b,120", "neither a percentage"),
        ("a,b,-3", "neither a percentage"),
        ("a,b,50\nA,B,60", "already has another score"),
        (",b,50", "needs both"),
        ("a,b,", "has no scores"),
    ],
)
def test_a_doubtful_score_is_refused(rows, complaint):
    with pytest.raises(unrote.UnroteError, match=complaint):
        read_published(published(f"model,benchmark,score\n{rows}\n"))


def test_a_missing_column_is_named():
    with pytest.raises(unrote.UnroteError, match=r"Call one 'score'\.$"):
        read_published(published("model,benchmark,points\na,b,5\n"))


@pytest.mark.parametrize("rates", [[0.0] * 10, [1.0] * 10, [0.9, 0.5, 0.5, 0.49, 0.0]])
def test_labels_keep_apart_and_inside_the_plot(rates):
    levels = spread(rates, 0.1)
    assert min(upper - lower for upper, lower in pairwise([1.05, *levels, -0.05])) >= 0.1 - 1e-9
