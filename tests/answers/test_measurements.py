"""Reading an estimate, and scoring it. The responses in estimates.jsonl are model-written and model-labelled."""

import json
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import unrote
from tests.answers.hostile import HOSTILE, filled
from unrote.answers.measurements import Measurement, stated_value, value_of
from unrote.answers.rewards import Reward
from unrote.benchmarks.rows import gold_fault
from unrote.video.wording import Wording

QUESTION = Wording("length of the boat = 3.62 m", "", "What is the width of the pier?").text
ESTIMATES = [json.loads(line) for line in Path(__file__).with_name("estimates.jsonl").read_text("utf-8").splitlines()]
TWO_METRES = Measurement(2.0, "m").gold


def test_each_estimate_is_read_as_labelled():
    read = {
        (each["response"], each["unit"]): stated_value(each["response"], QUESTION, each["unit"]) for each in ESTIMATES
    }
    assert read == pytest.approx({(each["response"], each["unit"]): each["value"] for each in ESTIMATES})


def test_any_number_comes_through_any_wording_unchanged():
    rng = Random(0)
    frames = "{} {}", "Answer: {}{}", "[{}] [{}]", "At t = 1.5 s it is roughly {} {}.", "\\boxed{{{}\\ \\text{{{}}}}}"
    for _ in range(300):
        value, unit = float(f"{10 ** rng.uniform(-7, 9):.{rng.randint(1, 6)}g}"), rng.choice(["m", "cm/s", "m/s^2"])
        response = rng.choice(frames).format(value * rng.choice([1, -1]), unit)
        assert stated_value(response, QUESTION, unit) == value, response


def test_an_echo_of_the_question_is_no_answer():
    assert stated_value(QUESTION, QUESTION, "m") is None
    assert stated_value(f"{QUESTION}\n\n1.5 m", QUESTION, "m") == 1.5


def test_the_score_is_the_share_of_thresholds_that_the_error_is_below():
    allowed = [Fraction(n, 10) for n in range(1, 10)] + [Fraction(1, 20)]
    for centimetres in range(1, 450, 2):  # An odd number is never on a threshold.
        error = abs(Fraction(centimetres - 200, 200))
        verdict = unrote.verify(TWO_METRES, f"{centimetres} cm")
        assert verdict.score == sum(error < each for each in allowed) / 10
        assert verdict.correct == (190 < centimetres < 210)
        assert value_of(verdict.answer) == centimetres / 100


@pytest.mark.parametrize("response", ["0", "0.0 m", "nan", "1e400", "3 kg", "2 m or 5 m", "1/0", "x m"])
def test_zero_and_what_is_no_length_are_invalid(response):
    verdict = unrote.verify(TWO_METRES, response)
    assert (verdict.status, verdict.score, verdict.answer) == ("unparsed", 0, None)


@pytest.mark.parametrize(
    "fields",
    [
        *(f'"value":{value},"unit":"m"' for value in ("0", "-1", "true", "false", "NaN", "1e999", '"2"', "9" * 400)),
        '"value":2,"unit":"cubits"',
        '"value":2,"unit":null',
        '"value":2',
    ],
)
def test_a_bad_gold_is_the_golds_fault(fields):
    gold = f'{{"kind":"measurement",{fields}}}'
    assert "measurement" in gold_fault(gold)
    assert unrote.verify(gold, "2 m").status == "error"


def test_the_reward_is_the_mra_and_is_masked_where_the_truth_is_withheld():
    assert [Reward().score(TWO_METRES, each).total for each in ("2 m", "2.5 m", "no idea")] == [1, 0.7, 0]
    withheld = Measurement(None, "m").gold
    assert gold_fault(withheld) is None
    assert [Reward().score(withheld, each) for each in ("2 m", "no idea")] == [None, None]


@pytest.mark.slow
def test_no_response_makes_it_raise():
    for response in (*HOSTILE.values(), *map(filled, ("1-", "[1", "1 m ", "at 1 s ", "cannot ", '{"a":1,', "1,"))):
        assert unrote.verify(TWO_METRES, response).status in ("unparsed", "wrong", "correct")


@pytest.mark.parametrize(
    ("response", "unit", "value"),
    [
        ("Answer: 2.5 m ± 0.1 m", "m", 2.5),
        ("It is about 2.5 m +/- 5 cm.", "cm", 250),
        ("Answer: 9.7 m/s^2 ± 0.2 m/s^2", "m/s^2", 9.7),
        ("答案：2.5米±0.1米", "m", 2.5),
    ],
)
def test_an_uncertainty_may_have_a_unit_of_its_own(response, unit, value):
    assert stated_value(response, QUESTION, unit) == value
