"""The OpenAI protocol, and its faults, against a scripted server."""

from pathlib import Path

import pytest

import unrote
from tests.server import Raw, completion


def one(server, **options):
    [row] = server.run(limit=1, trials=1, **options).rows()
    return row


def test_each_trial_is_a_request_of_its_own_with_no_seed(server):
    server.run(limit=1, trials=3, max_tokens=50)
    assert server.paths == ["/v1/chat/completions"] * 3
    assert all(set(body) == {"model", "messages", "temperature", "max_tokens"} for body in server.requests)


def test_completion_style_uses_the_completions_route(server):
    server.reply = lambda body: " 4 sisters"
    assert one(server, style="completion")["answer"] == "4"
    assert server.paths == ["/v1/completions"]
    assert server.requests[0]["prompt"].endswith("\nAnswer:")


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (completion("Answer: 1", finish="length"), "truncated"),
        (completion(None, finish="length", reasoning_content="Answer: 1"), "truncated"),
        (completion(None, reasoning="Answer: 1"), "unparsed"),
        (completion(None, refusal="I can't help with that."), "unparsed"),
        (completion("Answer: 99 \ud83d"), "wrong"),
    ],
)
def test_outcomes_are_stored_and_not_retried(server, reply, status):
    server.reply = lambda body: reply
    assert (one(server)["status"], len(server.requests)) == (status, 1)


def test_passing_faults_are_retried_visibly(server, capsys):
    faults = [Raw(429, "slow down", {"Retry-After": "0"}), Raw(500), Raw(None), Raw(200, "<html>"), Raw(200, {})]
    server.reply = lambda body: faults.pop() if faults else "Answer: 99"
    assert one(server, quiet=False)["status"] == "wrong"
    progress = capsys.readouterr().err
    assert "Retrying" in progress
    assert "left  5 retries  0 failed" in progress


def test_a_failed_request_is_an_error_that_the_next_run_mends(server):
    server.reply = lambda body: Raw(500, {"error": {"message": "out of memory"}})
    row = one(server)
    assert (row["status"], row["score"], row["response"]) == ("error", None, None)
    assert "out of memory" in row["reason"]
    server.reply = lambda body: "Answer: 99"
    assert one(server)["status"] == "wrong"


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Raw(429, {"error": {"message": "Pay up", "code": "insufficient_quota"}}), "no credit left"),
        (Raw(400, {"error": {"message": "x is not a valid model ID"}}), "Check the model's name"),
        (Raw(400, {"error": {"message": "top_p is not supported"}}), "Every request has failed.*top_p"),
    ],
)
def test_a_fault_of_every_request_stops_the_run_early(server, reply, message):
    server.reply = lambda body: reply
    with pytest.raises(unrote.UnroteError, match=message):
        server.run("aiw", trials=1, concurrency=1)
    assert len(server.requests) <= 20


def test_a_missing_key_is_named_before_anything_is_sent():
    with pytest.raises(unrote.UnroteError, match="Set OPENAI_API_KEY"):
        unrote.run("siblings", "openai/gpt-4o", quiet=True)


def test_a_refused_key_stops_the_run_and_is_not_repeated(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret-123456")
    server.reply = lambda body: Raw(401, {"error": {"message": "Bad key sk-secret-123456"}})
    with pytest.raises(unrote.UnroteError, match=r"Bad key \[key\].*Check OPENAI_API_KEY"):
        server.run(concurrency=1)
    assert [headers["Authorization"] for headers in server.headers] == ["Bearer sk-secret-123456"]


def test_no_file_holds_the_key(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret-123456")
    replies = ["Answer: 1", Raw(400, "You sent sk-secret-123456")]
    server.reply = lambda body: replies.pop()
    server.run(limit=1, trials=2, report=True)
    assert not any(b"secret" in path.read_bytes() for path in Path("run").iterdir())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "gpt-4o"}, "does not name a model"),
        ({"base_url": "localhost:8000"}, "must be an address such as"),
        ({"model": "hf/x"}, "--base-url applies to a served model"),
        ({"strategy": "vot"}, "no strategy called 'vot'"),
        ({"strategy": "reconsider", "style": "completion"}, "strategy must be 'once'"),
        ({"turns": 2}, "--turns applies only"),
        ({"trials": 0}, "trials must be above 0"),
        ({"concurrency": 0}, "concurrency must be above 0"),
        ({"top_p": 1.5}, "top-p must be at most 1"),
        ({"temperature": -1}, "temperature must be 0 or more"),
    ],
)
def test_bad_settings_are_named(server, options, message):
    with pytest.raises(unrote.UnroteError, match=message):
        server.run(**options)
    assert not server.requests
