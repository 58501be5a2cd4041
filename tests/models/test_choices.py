"""The many ways in which servers write a reply in the OpenAI protocol."""

import pytest

from tests.models.protocols import ask, ask_in_waves, error, openai_reply, request
from tests.server import Raw, completion
from unrote import UnroteError
from unrote.core.model import OutOfQuota, RequestFailed, Throttled, TryAgain

PARTS = [
    {"type": "thinking", "thinking": [{"type": "text", "text": "Hm"}]},
    {"type": "text", "text": "Answer"},
    {"type": "text", "text": ": 7"},
]


@pytest.mark.parametrize(
    ("reply", "text", "reasoning"),
    [
        (openai_reply("7", reasoning_content="Hm"), "7", "Hm"),
        (openai_reply("7", reasoning="Hm", reasoning_details=[{"type": "reasoning.text", "text": "Hm"}]), "7", "Hm"),
        (openai_reply("7", reasoning_details=[{"type": "reasoning.summary", "summary": "Hm"}]), "7", "Hm"),
        (openai_reply(None, "length", reasoning_content="Answer: 7"), "", "Answer: 7"),
        (openai_reply("Answer: 7", refusal="No."), "No.", "Answer: 7"),
        (completion(PARTS), "Answer: 7", "Hm"),
        (completion([{"type": "refusal", "refusal": "No."}]), "No.", ""),
    ],
)
def test_only_the_answer_is_text(server, reply, text, reasoning):
    server.reply = lambda body: reply
    answer = ask(server, "openai")
    assert (answer.text, answer.reasoning, len(server.requests)) == (text, reasoning, 1)


def test_reasoning_that_is_counted_only_in_the_total_is_output(server):
    server.reply = lambda body: openai_reply("7", usage={"total_tokens": 116})
    assert ask(server, "openai").output_tokens == 105


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (error(200, "Provider returned error", code=429), Throttled),
        (error(200, "Insufficient credits", code=402), OutOfQuota),
        (error(200, "This model's maximum context length is 9 tokens"), RequestFailed),
        (Raw(200, {"error": "Oops"}), TryAgain),
        (Raw(200, {"object": "error", "message": "Bad", "code": 400}), RequestFailed),
        (Raw(200, {"choices": [{"message": {"content": "7"}, "error": {"code": 502, "message": "Down"}}]}), TryAgain),
        (completion("Answer: 7", "error"), TryAgain),
        (completion("Answer: 7", "abort"), TryAgain),
        (openai_reply("Answer: 7", "content_filter"), RequestFailed),
    ],
)
def test_an_error_inside_a_200_is_no_answer(server, reply, kind):
    server.reply = lambda body: reply
    with pytest.raises(kind) as caught:
        ask(server, "openai")
    assert caught.type is kind


def test_a_rejection_that_openrouter_passes_on_is_understood(server):
    raw = '{"error": {"message": "Unsupported parameter: \'temperature\'"}}'
    passed_on = error(400, "Provider returned error", metadata={"raw": raw})
    server.reply = lambda body: passed_on if "temperature" in body else "7"
    assert ask(server, "openai").sent["omitted"] == ["temperature"]


def overlong(tokens=900, reasoning=0):
    usage = {"completion_tokens": tokens, "completion_tokens_details": {"reasoning_tokens": reasoning}}
    return openai_reply("Far too long", usage=usage)


@pytest.mark.parametrize(
    "reply",
    [error(400, "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens'."), overlong()],
    ids=["rejected", "ignored"],
)
def test_the_limit_changes_its_name(server, reply):
    server.reply = lambda body: reply if "max_tokens" in body else "7"
    for answer in ask_in_waves(server, "openai", [[request(max_tokens=50)]] * 2):
        assert (answer.text, answer.sent["max_completion_tokens"]) == ("7", 50)
        assert not {"max_tokens", "omitted"} & set(answer.sent)
    assert len(server.requests) == 3


def test_a_server_that_ignores_every_limit_stops_the_run(server):
    server.reply = lambda body: overlong()
    with pytest.raises(UnroteError, match="ignores the token limit"):
        ask(server, "openai", request(max_tokens=50))


def test_reasoning_may_lie_outside_the_limit(server):
    server.reply = lambda body: overlong(reasoning=860)
    assert ask(server, "openai", request(max_tokens=50)).output_tokens == 900
