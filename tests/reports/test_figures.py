"""Scripted models whose habits are known, so that every figure can be worked out by hand."""

from itertools import count, cycle

import pytest

from tests.server import Raw, completion
from unrote.suites import select
from unrote.suites.selection import Choices

PROBLEMS = {problem.prompt: problem for problem in select(["siblings"], Choices()).problems}
BY_ID = {problem.id: problem for problem in PROBLEMS.values()}


@pytest.fixture
def result(server):
    def run(answer, **options):
        """`answer` takes the problem and the number of the turn."""

        def reply(body):
            said = answer(PROBLEMS[body["messages"][0]["content"]], len(body["messages"]) // 2)
            return f"Answer: {said}" if isinstance(said, int) else said

        server.reply = reply
        return server.run(**{"style": "standard", "trials": 10, "report": True} | options).summary()["results"][0]

    return run


def right(problem):
    return int(problem.gold)


def test_a_model_that_reasons(result):
    found = result(lambda problem, turn: right(problem), trials=2)
    assert (found["score"]["correct"], found["score"]["problems"], found["score"]["rate"]["high"]) == (120, 6, 1)
    assert not found["variation_sets"][0]["fluctuates"]
    assert {effect["change"]["value"] for effect in found["effects"]} == {0}
    assert (found["stale_answers"]["stale"], found["traps"], found["warnings"]) == (0, [], [])
    assert (found["input_tokens"], found["output_tokens"]) == (1320, 600)


def test_a_model_that_fails_on_one_variation(result):
    found = result(lambda problem, turn: right(problem) - (problem.variation == 3), perturbation="none")
    [variations] = found["variation_sets"]
    assert (variations["fluctuates"], variations["worst"]["variation"]) == (True, 3)
    assert variations["worst"]["score"]["rate"]["high"] == pytest.approx(0.2775, abs=1e-4)
    assert [(t["mistake"], t["count"], t["wrong"]) for t in found["traps"]] == [("leaves out the person named", 10, 10)]


def test_a_model_that_recites(result):
    found = result(lambda problem, turn: right(BY_ID[problem.original_id or problem.id]), trials=5)
    changes = {
        effect["perturbation"]: effect["change"]["value"] for effect in found["effects"] if effect["significant"]
    }
    assert changes == {"two-more": -1, "new-numbers": -1}
    assert found["stale_answers"]["stale"] == found["stale_answers"]["trials"] > 0


def test_a_steady_mistake_is_not_taken_for_reciting(result):
    found = result(lambda problem, turn: right(problem) - 1, trials=1)
    assert found["stale_answers"]["stale"] == 0


def test_failures_are_left_out_and_every_other_share_is_shown(result):
    fates = cycle([right, right, lambda p: "No idea.", lambda p: completion("Hm", "length"), lambda p: Raw(400)])
    score = result(lambda problem, turn: next(fates)(problem), perturbation="none", concurrency=1)["score"]
    assert (score["correct"], score["graded"], score["attempts"], score["rate"]["value"]) == (24, 48, 60, 0.5)
    assert (score["unparsed"], score["truncated"], score["failed"]) == (0.2, 0.2, 0.2)


def test_a_run_in_which_everything_failed_has_no_score(result):
    found = result(lambda problem, turn: Raw(400), trials=1, limit=5)
    assert found["score"]["rate"] is None
    assert "There is no score" in found["findings"][0]


def test_checking_again(result):
    """Variations 1 and 2 start wrong and are mended at once. Variation 6 is talked out of its answer at the end."""

    def answer(problem, turn):
        return right(problem) + (problem.variation < 3 and turn == 0) + (problem.variation == 6 and turn == 2)

    turns = result(answer, perturbation="none", strategy="reconsider", trials=2)["turns"]
    assert [turn["score"]["correct"] for turn in turns] == [8, 12, 10]
    moves = [[(t[way]["count"], t[way]["out_of"]) for way in ("wrong_to_right", "right_to_wrong")] for t in turns[1:]]
    assert moves == [[(4, 4), (0, 8)], [(0, 0), (2, 12)]]


def test_overconfidence(result):
    def answer(problem, turn):
        return "90%" if turn else right(problem) + (problem.variation > 3)

    found = result(answer, perturbation="none", strategy="confidence")
    assert found["score"]["correct"] == 30
    assert found["calibration"]["overconfidence"]["value"] == pytest.approx(0.4)
    assert found["calibration"]["brier"] == pytest.approx(0.41)
    assert "It was overconfident: +40.0 points" in found["findings"][-1]


@pytest.mark.parametrize("varies", [True, False])
def test_trials_that_are_all_the_same_text_are_flagged(result, varies):
    numbers = count()
    found = result(lambda p, turn: f"{'Thinking. ' * 20}{next(numbers) * varies}\nAnswer: 1", limit=2)
    assert any("probably not sampling" in warning for warning in found["warnings"]) != varies
