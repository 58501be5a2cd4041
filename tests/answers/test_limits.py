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
        ("(" * 40 + "1" + ")" * 40, "(" * 41 + "1" + ")" * 41, "1", "nested too deeply, past 40"),
        (r"\frac{1}{" * 20 + "1" + "}" * 20, r"\frac{1}{" * 21 + "1" + "}" * 21, "1", "nested too deeply"),
        (r"\pm1\pm2\pm4\pm8", r"\pm1\pm2\pm4\pm8\pm16", ",".join(map(str, range(-15, 16, 2))), "more than 4 ± signs"),
        ("2^{49999}/2^{49998}", "2^{50000}/2^{49999}", "2", "too large"),
        (r"\sin^2(10^{12})+\cos^2(10^{12})", r"\sin^2(10^{12}+1)+\cos^2(10^{12}+1)", "1", "argument of sin"),
        ("e^{10^{12}}/e^{10^{12}-1}", "e^{10^{12}+1}/e^{10^{12}}", "e", "power in it is too large"),
        ("4000!/3999!", "4001!/4000!-1", "4000", "factorial in it is too large"),
    ],
)
def test_past_a_limit_the_verdict_is_undecided_and_says_why(within, past, gold, limit):
    assert verify(gold, boxed(within)).correct
    verdict = verify(gold, boxed(past))
    assert (verdict.status, verdict.score) == ("undecided", 0)
    assert limit in verdict.reason


def test_comparing_stops_after_its_steps():
    assert verify("3999!", boxed("4000!/4000")).correct
    verdict = verify("3999!", boxed("(" + "+".join(["4000!"] * 300) + ")/1200000"))
    assert verdict.status == "undecided"
    assert "too many steps" in verdict.reason


def test_an_answer_is_found_at_either_end_of_a_long_response():
    filler = "We carry on with the same steps as before. " * 50_000
    assert verify("42", rf"It is \boxed{{42}}. {filler}").correct
    assert verify("42", f"{filler}So the total is 42.").correct


@pytest.mark.parametrize("name", ["x_\ud83d", "f_\ud83d(x)"], ids=["variable", "function"])
def test_half_a_surrogate_pair_in_a_name_is_only_another_name(name):
    assert verify("x + 1", boxed(f"{name} + 1")).status == "wrong"
    assert verify("x + 1", boxed(f"x + 1 + {name} - {name}")).correct


def test_every_lazy_pattern_compiles():
    modules = (import_module(each.name) for each in pkgutil.walk_packages(unrote.answers.__path__, "unrote.answers."))
    patterns = [value for module in modules for value in vars(module).values() if isinstance(value, _Lazy)]
    assert len(patterns) > 50
    assert all(each.pattern for each in patterns)
