"""The load that a run puts on a server: how many requests at once, how often, and after what pause."""

import asyncio
import threading
import time
from collections import Counter
from itertools import count

import pytest

import unrote
from tests.server import Raw
from unrote.running.gate import Gate


def statuses(run):
    return Counter(row["status"] for row in run.rows())


class Crowded:
    """Serves `places` requests at once, and turns away the rest."""

    def __init__(self, places):
        self.places, self.busy, self.refused, self.served = places, 0, 0, []
        self.lock = threading.Lock()

    def __call__(self, body):
        with self.lock:
            if self.busy >= self.places:
                self.refused += 1
                return Raw(429)
            self.busy += 1
            self.served.append(self.busy)
        time.sleep(0.02)
        with self.lock:
            self.busy -= 1
        return "Answer: 99"


def test_a_full_server_is_asked_less_and_no_trial_fails(server):
    server.reply = crowded = Crowded(3)
    assert statuses(server.run(limit=10, trials=20, concurrency=24)) == {"wrong": 200}
    assert crowded.refused < 70


def test_the_concurrency_comes_back_after_a_long_run_of_refusals(server, monkeypatch):
    monkeypatch.setattr("unrote.running.gate._CALM_SECONDS", 0.05)
    crowded, numbers = Crowded(99), count()
    server.reply = lambda body: Raw(429) if next(numbers) < 30 else crowded(body)
    assert statuses(server.run(limit=10, trials=12, concurrency=8)) == {"wrong": 120}
    assert crowded.served[0] == 1
    assert 6 <= max(crowded.served) <= 8


def test_answers_widen_the_gate_and_so_does_calm(monkeypatch):
    monkeypatch.setattr("unrote.running.gate._CALM_SECONDS", 0.001)

    async def widths():
        gate = Gate(16)
        for _ in range(1000):
            gate.throttled()
        narrowest = gate.width
        for _ in range(16):
            gate.answered()
        answered = gate.width
        for _ in range(10):
            await asyncio.sleep(0.002)
        return narrowest, answered, gate.width

    assert asyncio.run(widths()) == (1, 3, 16)


def test_requests_a_minute_count_retries_too(server):
    """A lower bound on the time taken, which no load on the machine can break."""
    numbers = count()
    server.reply = lambda body: Raw(500) if next(numbers) < 6 else "Answer: 99"
    start = time.monotonic()
    server.run(limit=5, trials=1, rpm=1200)
    assert len(server.requests) == 11
    assert time.monotonic() - start >= 10 * 60 / 1200


def test_retry_after_is_waited_out(server):
    arrivals = []

    def reply(body):
        arrivals.append(time.monotonic())
        return "Answer: 99" if arrivals[1:] else Raw(429, "", {"Retry-After": "0.4"})

    server.reply = reply
    server.run(limit=1, trials=1)
    assert arrivals[1] - arrivals[0] >= 0.4


def test_a_wait_of_hours_stops_the_run(server):
    server.reply = lambda body: Raw(429, "", {"Retry-After": "7200"})
    with pytest.raises(unrote.UnroteError, match="asks for a wait of 2:00:00"):
        server.run(limit=1, trials=1)
    assert len(server.requests) == 1


def test_a_server_that_only_refuses_does_not_hold_the_run_for_ever(server):
    server.reply = lambda body: Raw(429)
    assert statuses(server.run(limit=2, trials=2)) == {"error": 4}


def test_a_stalled_request_is_given_up_and_sent_again(server, capsys):
    numbers, release = count(), threading.Event()
    server.reply = lambda body: "Answer: 99" if next(numbers) or release.wait(60) else ""
    assert statuses(server.run(limit=1, trials=1, timeout=0.5, quiet=False)) == {"wrong": 1}
    release.set()
    assert "--timeout" in capsys.readouterr().err


def test_slow_failures_are_not_tried_a_dozen_times(server, monkeypatch):
    monkeypatch.setattr("unrote.running.retries._PATIENCE", 0.3)
    release = threading.Event()
    server.reply = lambda body: release.wait(60) and "late"
    [row] = server.run(limit=1, trials=1, timeout=0.2).rows()
    release.set()
    assert row["status"] == "error"
    assert len(server.requests) <= 2


def test_a_server_that_breaks_midway_stops_the_run(server):
    numbers = count()
    server.reply = lambda body: "Answer: 99" if next(numbers) < 5 else Raw(500)
    with pytest.raises(unrote.UnroteError, match="has stopped answering"):
        server.run("aiw", trials=1, limit=100)
    assert statuses(unrote.Run("run"))["error"] < 40
    server.reply = lambda body: "Answer: 999"
    assert statuses(server.run("aiw", trials=1, limit=100)) == {"wrong": 100}


def test_prompts_that_always_fail_do_not_block_the_rest(server):
    server.reply = lambda body: "Answer: 999" if len(server.requests) == 1 else Raw(400, "too long")
    for _ in range(2):
        assert statuses(server.run("aiw", trials=1, limit=50, concurrency=1)) == {"wrong": 1, "error": 49}


def test_a_later_model_s_missing_key_is_found_before_anything_is_sent(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    with pytest.raises(unrote.UnroteError, match="ANTHROPIC_API_KEY"):
        server.run(model=["openai/a", "anthropic/b"], base_url=None)
    assert not server.requests


def test_one_address_is_not_given_two_providers_keys(server):
    with pytest.raises(unrote.UnroteError, match="one provider's key could go to another"):
        server.run(model=["openai/a", "anthropic/b"])


def test_a_rejected_setting_is_not_claimed_by_the_report(server):
    refusal = {"error": {"message": "Unsupported parameter: 'temperature'", "param": "temperature"}}
    server.reply = lambda body: Raw(400, refusal) if "temperature" in body else "Answer: 99"
    summary = server.run(limit=2, trials=2, temperature=0).summary()
    assert summary["runs"][0]["omitted"] == {"openai/scripted": ["temperature"]}
    [warning] = summary["results"][0]["warnings"]
    assert "temperature" in warning
    assert "copies" not in warning


def test_flags_for_further_fields_and_headers(server, command):
    line = [
        "run",
        "siblings",
        "--model",
        "openai/m",
        "--base-url",
        server.url,
        "--limit",
        1,
        "--trials",
        1,
        "--out",
        "r",
    ]
    extra = ["--param", "reasoning_effort=low", "--param", 'chat_template_kwargs={"enable_thinking": false}']
    assert command(*line, *extra, "--header", "X-Team: a: b").returncode == 0
    [body], [headers] = server.requests, server.headers
    assert (body["reasoning_effort"], body["chat_template_kwargs"]) == ("low", {"enable_thinking": False})
    assert headers["X-Team"] == "a: b"
    assert "param was" in command(*line, "--param", "reasoning_effort=high").stderr
    assert "not valid JSON" in command(*line, "--param", "thinking={type: enabled}").stderr
    assert "sk-secret" not in command(*line, "--header", "Bearer sk-secret").stderr


def test_a_resumed_run_also_stops_on_a_broken_server(server):
    server.run("aiw", trials=1, limit=100, token_budget=32)
    server.reply = lambda body: Raw(500)
    with pytest.raises(unrote.UnroteError, match="has stopped answering"):
        server.run("aiw", trials=1, limit=100)
    assert statuses(unrote.Run("run"))["error"] < 40


def test_answers_in_flight_are_kept_when_the_quota_runs_out(server):
    numbers, refused = count(), threading.Event()

    def reply(body):
        if next(numbers) < 7:
            refused.wait(60)
            time.sleep(0.3)
            return "Answer: 99"
        refused.set()
        return Raw(429, {"error": {"code": "insufficient_quota"}})

    server.reply = reply
    with pytest.raises(unrote.UnroteError, match="no credit left"):
        server.run(concurrency=8)
    assert statuses(unrote.Run("run")) == {"wrong": 7}


@pytest.mark.parametrize(
    "passing",
    [
        Raw(429, "20 a minute. A monthly plan has more.", {"Retry-After": "0"}),
        Raw(200, {"choices": [{"message": {"content": None}, "finish_reason": None}]}),
    ],
)
def test_a_passing_fault_is_not_taken_for_an_answer_or_an_end(server, passing):
    server.reply = lambda body: passing if len(server.requests) == 1 else "Answer: 99"
    assert statuses(server.run(limit=1, trials=1)) == {"wrong": 1}
