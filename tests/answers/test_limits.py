import pkgutil
from importlib import import_module

import pytest

import unrote.answers
from tests.answers.hostile import HOSTILE, boxed
from unrote import verify
from unrote.answers.patterns import _Lazy


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_response_earns_nothing(name):
    for gold in ("7", "x+1", "(1, 2]", "yes"):
        assert verify(gold, HOSTILE[name]).status in ("wrong", "unparsed", "undecided")


@pytest.mark.parametrize(
    ("within", "past", "gold", "limit"),
    [
        ("1" + "+0" * 999, "1" + "+0" * 1000, "1", "longer than 2000 characters"),
        ("(" * 38 + "1" + ")" * 38, "(" * 41 + "1" + ")" * 41, "1", "nested more than 40 deep"),
        ("2^{20000}/2^{19999}", "2^{51000}/2^{50999}", "2", "too large"),
        ("4000!/3999!", "4001!/4000!-1", "4000", "factorial in it is too large"),
    ],
)
def test_past_a_limit_the_verdict_is_undecided_and_says_why(within, past, gold, limit):
    assert verify(gold, boxed(within)).correct
    verdict = verify(gold, boxed(past))
    assert (verdict.status, verdict.score) == ("undecided", 0)
    assert limit in verdict.reason


def test_an_answer_is_found_at_either_end_of_a_long_response():
    filler = "We carry on with the same steps as before. " * 50_000
    assert verify("42", rf"It is \boxed{{42}}. {filler}").correct
    assert verify("42", f"{filler}So the total is 42.").correct


def test_every_lazy_pattern_compiles():
    modules = (import_module(each.name) for each in pkgutil.walk_packages(unrote.answers.__path__, "unrote.answers."))
    patterns = [value for module in modules for value in vars(module).values() if isinstance(value, _Lazy)]
    assert len(patterns) > 50
    assert all(each.pattern for each in patterns)
