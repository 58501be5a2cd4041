"""Knowing what a run will cost, and capping it. The scripted server counts 16 tokens for each request."""

import json
from itertools import count
from pathlib import Path

import pytest

import unrote
from tests.server import Raw


@pytest.mark.parametrize("max_tokens", [None, 5])
def test_a_budget_is_passed_by_one_response_at_most(server, max_tokens):
    run = server.run(limit=10, trials=5, token_budget=200, concurrency=32, max_tokens=max_tokens)
    assert len(server.requests) == len(list(run.rows())) == 13
    assert not run.summary()["runs"][0]["finished"]


def test_a_budget_counts_what_earlier_commands_used(server):
    sent = [(server.run(limit=10, trials=5, token_budget=n), len(server.requests))[1] for n in (80, 80, 160, None)]
    assert sent == [5, 5, 10, 50]
    [result] = unrote.Run("run").summary()["results"]
    assert (result["input_tokens"], result["output_tokens"], result["warnings"]) == (550, 250, [])


def test_a_conversation_cut_by_the_budget_goes_on_from_its_last_turn(server):
    options = {"limit": 4, "trials": 1, "strategy": "reconsider"}
    assert not [row for row in server.run(token_budget=64, **options).rows() if row["status"] == "error"]
    assert len(server.requests) == 4
    assert len(list(server.run(**options).rows())) == 4
    assert len(server.requests) == 12


def test_a_budget_holds_where_the_server_counts_nothing(server):
    server.reply = lambda body: Raw(200, {"choices": [{"message": {"content": "word " * 1000}}]})
    server.run(limit=10, trials=5, token_budget=2500)
    assert len(server.requests) == 3


def test_failed_requests_give_back_what_they_held(server):
    numbers = count()
    server.reply = lambda body: Raw(400) if next(numbers) < 3 else "Answer: 1"
    server.run(limit=10, trials=5, token_budget=32)
    assert len(server.requests) == 5


def test_the_command_says_how_to_go_on(server, command):
    served = ["--model", "openai/a", "--model", "openai/b", "--base-url", server.url]
    done = command("run", "siblings", *served, "--limit", 2, "--trials", 1, "--token-budget", 32)
    assert done.returncode == 0
    assert "token budget of 32, with 2 attempts to go" in done.stderr
    assert "unfinished" in done.stdout


def test_a_dry_run_shows_what_the_run_then_sends(server):
    options = {"limit": 3, "trials": 4, "strategy": ["once", "reconsider"], "max_tokens": 50, "concurrency": 1}
    [model] = server.run(dry_run=True, **options)["models"]
    assert (server.requests, list(Path().iterdir())) == ([], [])
    server.run(**options)
    assert (model["attempts"], model["requests"], model["most_output_tokens"]) == (24, len(server.requests), 2400)
    assert model["examples"][0]["body"] == server.requests[0]
    [more] = server.run(dry_run=True, **options | {"trials": 5})["models"]
    assert (more["stored"], more["requests"], more["input_tokens"]) == (24, 12, model["input_tokens"] // 4)
    with pytest.raises(unrote.UnroteError, match="seed was 0 and is now 1"):
        server.run(dry_run=True, seed=1, **options)


def test_a_dry_run_needs_no_key_and_shows_none(server, command, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret-123456")
    for provider in ("openai", "anthropic", "google"):
        line = ["run", "siblings", "--model", f"{provider}/m", "--base-url", server.url, "--dry-run"]
        shown = command(*line, "--limit", 2, "--header", "X-Key: secret-too").stdout
        assert "20 requests for 20 attempts" in shown
        assert "How many" in shown
        assert "secret" not in shown
    assert json.loads(command(*line, "--json").stdout)["trials"] == 10
    assert not server.requests


@pytest.mark.slow
@pytest.mark.parametrize("name", ["gsm8k_test.jsonl", "math500_test.jsonl"])
def test_the_estimate_is_near_a_real_tokenizer_s_count(shared, name):
    from transformers import AutoTokenizer

    from unrote.suites import select
    from unrote.suites.selection import Choices

    tokenizer, path = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct"), shared / "sets" / name
    counted = sum(len(tokenizer.encode(problem.prompt)) + 4 for problem in select([str(path)], Choices()).problems)
    assert unrote.run(path, dry_run=True)["models"][0]["input_tokens"] == pytest.approx(counted, rel=0.15)


def test_a_discarded_reply_counts_against_the_budget(server):
    def reply(body):
        usage = {"prompt_tokens": 10, "completion_tokens": body.get("max_completion_tokens", 5000)}
        return Raw(200, {"choices": [{"message": {"content": "Answer: 1"}}], "usage": usage})

    server.reply = reply
    for _ in range(2):
        server.run(max_tokens=100, token_budget=3000)
    assert len(server.requests) == 2


def test_a_mistyped_second_model_does_not_cost_the_first_twice(server):
    server.reply = lambda body: Raw(404) if body["model"] == "typo" else "Answer: 1"
    with pytest.raises(unrote.UnroteError, match="Check the model's name"):
        server.run(model=["openai/a", "openai/typo"], limit=2, trials=2)
    run = server.run(model=["openai/a", "openai/b"], limit=2, trials=2)
    assert [result["model"] for result in run.summary()["results"]] == ["openai/a", "openai/b"]
    assert sum(body["model"] == "a" for body in server.requests) == 4
    with pytest.raises(unrote.UnroteError, match="model was"):
        server.run(model=["openai/a", "openai/c"], limit=2, trials=2)
    with pytest.raises(unrote.UnroteError, match="no such file"):
        server.run(model=["openai/d", "python/absent.py:f"], out="other")
    with pytest.raises(unrote.UnroteError, match="Send a key with --header"):
        server.run(param={"api_key": "sk-secret"}, out="other")
