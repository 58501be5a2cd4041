"""What is peculiar to Anthropic, through its real SDK."""

import pytest

from tests.models.protocols import (
    KEY,
    anthropic_events,
    anthropic_reply,
    ask,
    ask_in_waves,
    error,
    event_stream,
    request,
)
from unrote import verify
from unrote.core.model import RequestFailed, Throttled, TryAgain

TEXT = {"type": "text", "text": "Answer: 7"}
THINKING = {"type": "thinking", "thinking": "Answer: 6?", "signature": "s"}

streamed_or_not = pytest.mark.parametrize("limit", [None, 50], ids=["streamed", "whole"])


@streamed_or_not
def test_thinking_is_reasoning_and_cached_tokens_are_input(server, limit):
    cached = {"cache_read_input_tokens": 100, "cache_creation_input_tokens": 20}
    server.reply = lambda body: anthropic_reply(body, [THINKING, TEXT], **cached)
    answer = ask(server, "anthropic", request(max_tokens=limit))
    assert (answer.text, answer.reasoning) == ("Answer: 7", "Answer: 6?")
    assert (answer.input_tokens, answer.output_tokens) == (131, 5)


@pytest.mark.parametrize(("limit", "stream"), [(21_333, False), (21_334, True)])
def test_only_a_long_request_is_streamed(server, limit, stream):
    server.reply = lambda body: anthropic_reply(body, [TEXT])
    ask(server, "anthropic", request(max_tokens=limit))
    assert server.requests[0].get("stream", False) is stream


@streamed_or_not
def test_a_refusal_is_an_outcome_with_no_answer(server, limit):
    server.reply = lambda body: anthropic_reply(body, [TEXT], "refusal")
    answer = ask(server, "anthropic", request(max_tokens=limit))
    assert verify("7", answer.text).status == "unparsed"
    assert answer.reasoning.startswith("Answer: 7")


def test_a_full_context_truncates(server):
    server.reply = lambda body: anthropic_reply(body, [THINKING], "model_context_window_exceeded")
    assert ask(server, "anthropic").truncated


def capped(body):
    words = f"max_tokens: {body['max_tokens']} > 8192, which is the maximum allowed number of output tokens for x"
    return error(400, words) if body["max_tokens"] > 8192 else anthropic_reply(body, [TEXT])


def test_the_default_limit_comes_down_to_the_models_cap(server):
    server.reply = capped
    answers = ask_in_waves(server, "anthropic", [[request()]] * 2)
    assert [body["max_tokens"] for body in server.requests] == [32_000, 8192, 8192]
    assert [answer.sent["max_tokens"] for answer in answers] == [8192, 8192]


def test_the_users_limit_is_never_lowered(server):
    server.reply = capped
    with pytest.raises(RequestFailed, match="9000 > 8192"):
        ask(server, "anthropic", request(max_tokens=9000))


def test_the_default_limit_leaves_room_for_a_thinking_budget(server):
    server.reply = lambda body: anthropic_reply(body, [TEXT])
    thinking = {"thinking": {"type": "enabled", "budget_tokens": 40_000}}
    assert ask(server, "anthropic", request(param=thinking)).sent["max_tokens"] == 72_000


@pytest.mark.parametrize(
    ("ending", "kind"),
    [([], TryAgain), ([{"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}], Throttled)],
)
def test_half_a_stream_is_no_answer(server, ending, kind):
    events = anthropic_events(anthropic_reply({}, [TEXT]).body)
    server.reply = lambda body: event_stream(events[:3] + ending)
    with pytest.raises(kind) as caught:
        ask(server, "anthropic")
    assert caught.type is kind


def test_a_token_serves_as_the_key(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", KEY)
    server.reply = lambda body: anthropic_reply(body, [TEXT])
    ask(server, "anthropic")
    assert server.headers[0]["Authorization"] == f"Bearer {KEY}"


def test_headers_from_the_environment_are_sent_once_and_kept_secret(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", f"X-Gateway: {KEY}")
    server.reply = lambda body: error(400, f"Not {KEY}")
    with pytest.raises(RequestFailed, match=r"Not \[key\]"):
        ask(server, "anthropic")
    assert server.headers[0].get_all("X-Gateway") == [KEY]
