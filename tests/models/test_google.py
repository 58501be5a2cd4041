"""What is peculiar to Gemini, through its real SDK."""

import pytest

from tests.models.protocols import ask, google_reply, request
from tests.server import Raw
from unrote import UnroteError
from unrote.core.model import RequestFailed, TryAgain


def test_thoughts_are_reasoning_and_count_as_output(server):
    parts = [{"text": "Answer: 6?", "thought": True}, {"text": "Answer: 7"}]
    server.reply = lambda body: google_reply(parts, thoughtsTokenCount=100, cachedContentTokenCount=4)
    answer = ask(server, "google")
    assert (answer.text, answer.reasoning) == ("Answer: 7", "Answer: 6?")
    assert (answer.input_tokens, answer.output_tokens) == (11, 105)


def test_thinking_that_used_up_the_limit_is_an_outcome(server):
    server.reply = lambda body: google_reply(None, "MAX_TOKENS", candidatesTokenCount=None, thoughtsTokenCount=50)
    answer = ask(server, "google")
    assert (answer.text, answer.truncated, answer.output_tokens) == ("", True, 50)


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (Raw(200, {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}), RequestFailed),
        (google_reply([{"text": "Answer: 7"}], "SAFETY"), RequestFailed),
        (google_reply([{"text": "Answer: 7"}], "RECITATION"), RequestFailed),
        (google_reply([{"text": "Answer: 7"}], "OTHER"), TryAgain),
    ],
)
def test_a_blocked_response_is_not_the_models_answer(server, reply, kind):
    server.reply = lambda body: reply
    with pytest.raises(kind) as caught:
        ask(server, "google")
    assert caught.type is kind


def test_each_param_finds_its_place(server):
    server.reply = lambda body: google_reply([{"text": "7"}])
    thinking, safety = {"thinkingBudget": 0}, [{"category": "HARM_CATEGORY_HARASSMENT", "threshold": "OFF"}]
    param = {"thinking_config": thinking, "safety_settings": safety, "generationConfig": {"topK": 3}}
    ask(server, "google", request(param=param))
    assert server.requests[0]["generationConfig"] == {"temperature": 1, "thinkingConfig": thinking, "topK": 3}
    assert server.requests[0]["safetySettings"] == safety


def test_a_nested_seed_is_refused_too(server):
    with pytest.raises(UnroteError, match="cannot set 'seed'"):
        ask(server, "google", request(param={"generation_config": {"seed": 1}}))


def test_the_environment_cannot_turn_the_sdk_to_cloud_credentials(server, monkeypatch):
    monkeypatch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
    monkeypatch.setattr("google.auth.default", lambda *_, **__: pytest.fail("It looked for credentials."))
    server.reply = lambda body: google_reply([{"text": "7"}])
    ask(server, "google")
    assert server.paths == ["/v1/models/scripted:generateContent"]
