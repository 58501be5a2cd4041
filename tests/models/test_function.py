"""A Python function as a model."""

import asyncio
import threading
from functools import partial
from pathlib import Path

import pytest

import unrote


def run(model, **options):
    return unrote.run("siblings", model, **{"limit": 2, "trials": 2, "quiet": True, "report": False} | options)


def echo(messages):
    return f"{len(messages)} {messages[-1]['role']}\nAnswer: 99"


async def patient(messages):
    await asyncio.sleep(0)
    return echo(messages)


class Client:
    async def __call__(self, messages):
        return echo(messages)


@pytest.mark.parametrize(
    ("model", "name"),
    [
        (echo, "echo"),
        (patient, "patient"),
        (Client(), "Client"),
        (partial(echo), "echo"),
        (lambda m: patient(m), "lambda"),
    ],
)
def test_any_kind_of_callable_gets_the_conversation(model, name):
    rows = run(model, strategy="reconsider").rows()
    assert {(row["model"], row["response"]) for row in rows} == {(f"python/{name}", "5 user\nAnswer: 99")}


def test_it_is_given_the_settings_that_it_names_and_the_rest_are_reported():
    given = []

    def model(messages, seed, temperature, top_p, max_tokens=7, effort=None):
        given.append((seed, (temperature, top_p, max_tokens, effort)))
        return {"text": "Answer: 1", "truncated": True, "output_tokens": 3}

    [result] = run(model, temperature=0.5, param={"effort": "low"}).summary()["results"]
    assert len({seed for seed, _ in given}) == 4
    assert {settings for _, settings in given} == {(0.5, None, 7, "low")}
    assert (result["score"]["truncated"], result["output_tokens"], result["warnings"]) == (1, 12, [])
    assert run(echo, max_tokens=9).summary()["runs"][0]["omitted"] == {"python/echo": ["max_tokens", "temperature"]}


def test_an_exception_is_an_error_and_not_a_wrong_answer(monkeypatch):
    monkeypatch.setenv("MY_API_KEY", "sk-secret-123456")
    faults = [ConnectionError(), TimeoutError(), KeyError("sk-secret-123456")]

    def model(messages):
        if faults:
            raise faults.pop()
        return "Answer: 99"

    rows = list(run(model).rows())
    assert [row["status"] for row in rows] == ["error", "wrong", "wrong", "wrong"]
    assert "python/model raised KeyError (test_function.py, line" in rows[0]["reason"]
    assert "secret" not in rows[0]["reason"]


@pytest.mark.parametrize("said", [None, 7, {"txt": "7"}, {"text": 7}, {"text": "7", "tokens": 1}])
def test_what_is_not_text_stops_the_run(said):
    with pytest.raises(unrote.UnroteError, match="It must return a string"):
        run(lambda messages: said)


def test_concurrency_uses_threads():
    together = threading.Barrier(40, timeout=60)
    rows = run(lambda messages: f"Answer: {together.wait()}", trials=20, concurrency=40).rows()
    assert len({row["answer"] for row in rows}) == 40


def test_another_function_of_the_same_name_gets_no_stale_answers():
    first, second = (run(lambda messages, n=n: f"Answer: {n}") for n in (98, 99))
    assert [{row["answer"] for row in each.rows()} for each in (first, second)] == [{"98"}, {"99"}]
    with pytest.raises(unrote.UnroteError, match="Two functions would both be called python/lambda"):
        run([lambda messages: "1", lambda messages: "2"])


def test_the_command_takes_a_function_from_a_file(command):
    Path("mine.py").write_text("def ask(messages):\n    return 'Answer: 99'\n")
    line = ["run", "siblings", "--limit", 1, "--trials", 1, "--model"]
    assert command(*line, "python/mine.py:ask", "--out", "run").returncode == 0
    assert [row["answer"] for row in unrote.Run("run").rows()] == ["99"]
    assert "no function called 'aks'" in command(*line, "python/mine.py:aks").stderr
    assert "python/FILE.py:FUNCTION" in command(*line, "python/mine.py").stderr


def test_a_continued_text_is_cut_where_any_other_model_s_is():
    said = {"text": " 99\n\nQuestion: And 4 + 5?\nAnswer: 9", "truncated": True}
    rows = run(lambda messages: said, style="completion").rows()
    assert {(row["response"], row["status"]) for row in rows} == {(" 99", "wrong")}


def test_a_notebook_refuses_the_sampling_that_a_run_does():
    with pytest.raises(unrote.UnroteError, match="top-p must be at most 1"):
        unrote.explore("cap-set-3", echo, top_p=7)
