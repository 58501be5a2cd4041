"""Closing lines for problems of university mathematics, written and labelled by a model."""

import json
from pathlib import Path

import pytest

from unrote import verify

PROBLEMS = [json.loads(line) for line in Path(__file__).with_name("university.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem["gold"][:40])
def test_right_answers_pass_and_wrong_ones_do_not(problem):
    responses = problem["right"] + problem["wrong"]
    assert [each for each in responses if verify(problem["gold"], each, problem["question"])] == problem["right"]


@pytest.mark.parametrize(
    ("gold", "answer", "right"),
    [
        ("(1, 2, 3)", "x_3 = 3, x_1 = 1, x_2 = 2", True),
        ("(1, 2, 3)", "x_3 = 1, x_1 = 2, x_2 = 3", False),
        ("(1, 2)", "(y, x) = (1, 2)", False),
        ("(1, 2)", "b = 1, a = 2", True),
        (r"\begin{pmatrix} 1 & 0 \\ 0 & 3 \end{pmatrix}", r"\operatorname{diag}(1, 3)", True),
        (r"\begin{pmatrix} 1 & 0 \\ 0 & 3 \end{pmatrix}", r"\operatorname{diag}(3, 1)", False),
        (r"n \cdot 2^{n - 1}", "n2^{n-1}", True),
        (r"n^{2} \cdot 2^{n}", "n^2 2^n", True),
        ("x_2^3", "x2^3", True),
    ],
)
def test_without_a_question(gold, answer, right):
    assert verify(gold, rf"\boxed{{{answer}}}").correct == right
