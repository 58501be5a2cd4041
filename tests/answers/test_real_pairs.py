"""Real golds and solutions. The labelled pairs are scored in bench/answers.py."""

import json

import pytest

from unrote import verify


def rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def test_edge_cases(shared):
    cases = rows(shared / "answers" / "edge_cases.jsonl")
    assert [case["id"] for case in cases if verify(case["gold"], case["response"]).correct != case["correct"]] == []


@pytest.mark.parametrize("name", ["gsm8k_test", "math500_test", "cmath_test", "gaokao_math_cloze_test"])
def test_every_gold_is_readable_and_rejects_another_number(shared, name):
    statuses = {verify(row["answer"], "Answer: 987654321").status for row in rows(shared / "sets" / f"{name}.jsonl")}
    assert statuses == {"wrong"}


def test_math500s_own_solutions_are_accepted(shared):
    problems = rows(shared / "sets" / "math500_test.jsonl")
    assert [p["unique_id"] for p in problems if not verify(p["answer"], p["solution"], p["problem"]).correct] == []
