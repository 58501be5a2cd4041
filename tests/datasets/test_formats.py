"""Each format has what its trainer needs, and `datasets` reads it."""

from pathlib import Path

import pytest

import unrote
from tests.families.audit import prepared
from unrote.datasets.formats import FORMATS
from unrote.families import all_families
from unrote.integrations import compute_score, trl_reward
from unrote.suites.generated import drawn_at


def test_the_plain_rows_are_those_of_generate(written):
    rows = written(["substitution", "siblings"], 20, seed=3, lang="zh")
    problems = [each for name in ("substitution", "siblings") for each in unrote.generate(name, 20, 3, lang="zh")]
    fields = ("id", "base_id", "family", "version", "level", "lang", "prompt", "gold", "solution")
    assert [[row[name] for name in fields] for row in rows] == [[getattr(p, name) for name in fields] for p in problems]


def test_sft_asks_as_a_run_does(written):
    for row in written("calculus", 20, format="sft"):
        user, assistant = row["messages"]
        assert (user["role"], assistant["role"]) == ("user", "assistant")
        assert user["content"].endswith('starts "Answer:" and gives your answer.')
        assert unrote.verify(row["gold"], assistant["content"], user["content"])


@pytest.mark.parametrize("source", ["maths", "aiw"])
def test_the_chosen_solution_is_right_and_the_rejected_one_wrong(written, source):
    for row in written(source, 100, format="preference"):
        statuses = [unrote.verify(row["gold"], row[side][0]["content"]).status for side in ("chosen", "rejected")]
        assert statuses == ["correct", "wrong"]


def test_step_labels_agree_with_the_audit(written):
    rows = written("substitution", 30, format="steps")
    assert 8 < sum(all(row["labels"]) for row in rows) < 22
    for index, row in enumerate(rows):
        false = prepared(drawn_at(all_families()["substitution"], 0, index, "en", None).family).first_false(
            row["completions"]
        )
        right = false[0] if false else len(row["completions"])
        assert row["labels"] == [place < right for place in range(len(row["completions"]))]
        assert row["first_error"] == (right if false else -1)


def test_the_rewards_take_the_rows_as_they_are(written):
    solutions = [row["solution"] for row in written("maths", 30)]
    rows = written("maths", 30, format="trl")
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    assert trl_reward()(prompts=columns.pop("prompt"), completions=solutions, **columns) == [1.0] * 30
    for row, solution in zip(written("maths", 30, format="verl"), solutions, strict=True):
        assert compute_score(row["data_source"], solution, row["reward_model"]["ground_truth"], row["extra_info"]) == 1


@pytest.mark.slow
@pytest.mark.parametrize("parquet", [False, True])
@pytest.mark.parametrize("shape", FORMATS)
def test_datasets_loads_the_folder_and_each_file(written, shape, parquet, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    options = {"format": shape, "splits": {"test": 0.3}, "lang": "zh"}
    rows = written("calculus", 40, **options)
    sizes = unrote.write_dataset("calculus", 40, "set", parquet=parquet, quiet=True, **options)
    loaded = datasets.load_dataset(str(Path("set").absolute()), cache_dir="cache")
    assert loaded.num_rows == sizes
    assert loaded["train"].to_list() == rows
    kind, file = ("parquet", "set/train.parquet") if parquet else ("json", "set/train.jsonl")
    assert datasets.load_dataset(kind, data_files=file, cache_dir="cache")["train"].to_list() == rows


def test_a_problem_file_can_be_run(written, server):
    rows = written("maths", 12, lang="zh")
    server.reply = lambda body: next(
        r["solution"] for r in rows if body["messages"][0]["content"].startswith(r["prompt"])
    )
    asked = list(server.run("rows.jsonl").rows())
    assert [(r["base_id"], r["level"], r["status"]) for r in asked] == [
        (r["base_id"], r["level"], "correct") for r in rows
    ]
