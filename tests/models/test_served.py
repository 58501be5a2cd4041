"""What all three providers do alike: record what was sent, and adapt to what a model rejects."""

import subprocess
import sys
import threading

import pytest

from tests.models.protocols import KEY, KEY_VARIABLES, address, ask, ask_in_waves, error, request, says, settings_of
from unrote import UnroteError
from unrote.core.model import Access, Message, Request, RequestFailed, Settings
from unrote.models import is_served, open_model, preview_request

LIMIT = {"openai": "max_tokens", "anthropic": "max_tokens", "google": "maxOutputTokens"}


def rejecting(provider, *names, words="Unsupported parameter: '{}' is not supported with this model.", **reply):
    def answer(body):
        sent = [name for name in names if name in settings_of(body)]
        return error(400, words.format(sent[0])) if sent else says(provider, body, **reply)

    return answer


def test_a_completion_records_usage_the_snapshot_and_what_was_sent(server, provider):
    completion = ask(server, provider, request(temperature=0, max_tokens=50))
    assert (completion.text, completion.truncated) == ("Answer: 7", False)
    assert (completion.input_tokens, completion.output_tokens) == (11, 5)
    sent = {"temperature": 0, LIMIT[provider]: 50}
    assert completion.sent == sent | {"server": address(server, provider), "model": "scripted-0101"}
    assert sent.items() <= settings_of(server.requests[0]).items()


def test_the_token_limit_truncates(server, provider):
    server.reply = lambda body: says(provider, body, at_limit=True)
    assert ask(server, provider).truncated


def test_a_whole_run_asks_each_trial_afresh_with_no_seed(server, provider):
    run = server.run(model=f"{provider}/scripted", base_url=address(server, provider), limit=1, trials=3)
    assert [row["answer"] for row in run.rows()] == ["7"] * 3
    assert len(server.requests) == 3
    assert not any("seed" in settings_of(body) for body in server.requests)


def test_rejected_settings_are_dropped_once_and_for_all(server, provider):
    names = ("temperature", "top_p", "topP", "stop", "stop_sequences", "stopSequences")
    server.reply = rejecting(provider, *names, text="Answer: 7\nProblem: 8", at_limit=True)
    asked = request(top_p=0.9, max_tokens=50, stop=("\nProblem",))
    first, second = ask_in_waves(server, provider, [[asked], [asked]])
    assert first == second
    assert (first.text, first.truncated, first.sent["omitted"]) == ("Answer: 7", False, ["temperature", "top_p"])
    assert set(first.sent) == {LIMIT[provider], "server", "model", "omitted"}
    assert len(server.requests) == 5


def test_every_request_in_flight_adapts(server, provider):
    together, answer = threading.Barrier(64), rejecting(provider, "temperature")

    def reply(body):
        if "temperature" in settings_of(body):
            together.wait(60)
        return answer(body)

    server.reply = reply
    completions = ask_in_waves(server, provider, [[request()] * 64, [request()]])
    assert [completion.sent["omitted"] for completion in completions] == [["temperature"]] * 65
    assert len(server.requests) == 2 * 64 + 1


@pytest.mark.parametrize(
    "words",
    [
        "Unsupported value: 'temperature' does not support 0.2 with this model. Only the default (1) is supported.",
        "`temperature` is deprecated for this model.",
        "`temperature` may only be set to 1 when thinking is enabled.",
        "temperature is not supported in API version 2026-10-21",
        "Unrecognized request argument supplied: temperature",
        "Unsupported parameter: temperature, so use top_p",
    ],
)
def test_the_wordings_of_a_rejection(server, words):
    server.reply = rejecting("openai", "temperature", words=words)
    assert ask(server, "openai", request(temperature=0.2, top_p=0.9)).sent["omitted"] == ["temperature"]


@pytest.mark.parametrize(("temperature", "omitted"), [(1.0, "temperature"), (0.5, "top_p")])
def test_of_two_settings_that_clash_a_default_one_goes(server, temperature, omitted):
    clash = error(400, "`temperature` and `top_p` cannot both be specified for this model. Please use only one.")
    server.reply = lambda body: clash if {"temperature", "top_p"} <= set(body) else says("anthropic", body)
    assert ask(server, "anthropic", request(temperature=temperature, top_p=0.9)).sent["omitted"] == [omitted]


@pytest.mark.parametrize(
    "words",
    [
        "temperature: range: 0..1",
        "Invalid 'temperature': decimal above maximum value. Expected a value <= 2, but got 3 instead.",
        "'max_tokens' is not allowed to be 50: this model's maximum context length is 60 tokens.",
        "max_tokens is too large: 50. This model supports at most 40 completion tokens.",
        "Unsupported parameter: 'effort' is not supported with this model.",
    ],
)
def test_a_bad_value_an_overflow_or_a_param_changes_nothing(server, provider, words):
    server.reply = lambda body: error(400, words)
    with pytest.raises(RequestFailed, match="answered 400"):
        ask(server, provider, request(temperature=3, max_tokens=50, param={"effort": "low"}))
    assert len(server.requests) == 1


def test_the_token_limit_is_never_dropped(server, provider):
    names = {"max_tokens", "max_completion_tokens", "maxOutputTokens"}
    server.reply = rejecting(provider, *names)
    with pytest.raises(RequestFailed, match="Unsupported parameter"):
        ask(server, provider, request(max_tokens=50))
    assert all(names & set(settings_of(body)) for body in server.requests)


def test_stop_strings_do_not_fire_inside_reasoning(server, provider):
    def reply(body):
        text = "<think>Hm.\nProblem: is it 6?</think>Answer: 7\nProblem: 8"
        stops = any(name.startswith("stop") for name in settings_of(body))
        return says(provider, body, text.partition("\nProblem")[0] if stops else text)

    server.reply = reply
    completions = ask_in_waves(server, provider, [[request(stop=("\nProblem",))]] * 2)
    assert [each.text for each in completions] == ["<think>Hm.\nProblem: is it 6?</think>Answer: 7"] * 2
    assert len(server.requests) == 3


def test_param_is_sent_and_recorded(server, provider):
    completion = ask(server, provider, request(param={"effort": {"level": "low"}}))
    assert settings_of(server.requests[0])["effort"] == completion.sent["effort"] == {"level": "low"}


@pytest.mark.parametrize(
    ("name", "reason"),
    [("n", "--trials"), ("seed", "same text"), ("topP", "--top-p"), ("max_completion_tokens", "--max-tokens")],
)
def test_a_param_that_would_break_the_run_is_refused(server, provider, name, reason):
    with pytest.raises(UnroteError, match=f"cannot set '{name}'.*{reason}"):
        ask(server, provider, request(param={name: 2}))
    assert not server.requests


@pytest.mark.parametrize("name", ["anthropic", "google"])
def test_completion_style_needs_a_model_that_continues_text(server, name):
    with pytest.raises(UnroteError, match="--style completion"):
        ask(server, name, request(chat=False))


@pytest.mark.parametrize("limit", [None, 50])
def test_the_preview_is_the_first_request(server, provider, limit):
    turns = [("system", "Be brief."), ("user", "How many?"), ("assistant", "6"), ("user", "Sure?")]
    asked = Request(tuple(Message(*turn) for turn in turns), Settings(0.5, 0.9, limit, {"top_k": 3}), stop=("END",))
    base_url = f"{address(server, provider)}?api-version=1"
    preview = preview_request(f"{provider}/scripted", Access(base_url=base_url), asked)
    assert not server.requests
    ask(server, provider, asked, base_url=base_url)
    assert preview == {"url": server.url.removesuffix("/v1") + server.paths[0], "body": server.requests[0]}


def test_a_preview_needs_no_key_but_opening_does(provider):
    assert preview_request(f"{provider}/x", Access(), request())["url"].startswith("https://")
    with pytest.raises(UnroteError, match=r"needs a key. Set \w+_API_KEY"):
        open_model(f"{provider}/x", Access())


def test_a_preview_holds_no_secret(server, provider, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLES[provider], KEY)
    access = Access(base_url=f"{server.url}?code=secret", headers={"X-Team": "secret"})
    assert "secret" not in str(preview_request(f"{provider}/x", access, request(param={"user": KEY})))


def test_which_models_are_served():
    assert [is_served(f"{name}/x") for name in ("hf", "openai", "anthropic", "google")] == [False, True, True, True]


def test_a_local_preview_imports_no_heavy_library():
    script = """
import sys
from unrote.core.model import Access, Message, Request
from unrote.models import preview_request
preview = preview_request("hf/x", Access(), Request((Message("user", "Hi"),)))
print(preview["url"], preview["body"]["model"], {"torch", "aiohttp", "anthropic", "google.genai"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "None x set()\n"


@pytest.mark.parametrize(("name", "library"), [("anthropic", "anthropic"), ("google", "google.genai")])
def test_a_missing_sdk_names_its_extra(monkeypatch, name, library):
    monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, f"unrote.models.{name}", raising=False)
    with pytest.raises(UnroteError, match=f"needs the '{name}' extra"):
        open_model(f"{name}/x", Access())


@pytest.mark.parametrize("name", ["anthropic", "google"])
@pytest.mark.parametrize("strategy", ["reconsider", "revise"])
def test_a_reply_with_no_text_does_not_fail_the_next_turn(server, name, strategy):
    """Thinking may use up the token limit. These providers refuse a conversation with a blank turn."""

    def reply(body):
        turns = body.get("messages") or body["contents"]
        if not all((turn["content"] if "content" in turn else turn["parts"][0]["text"]).strip() for turn in turns):
            return error(400, "all messages must have non-empty content")
        return says(name, body, "Answer: 99") if turns[1:] else says(name, body, "", at_limit=True)

    server.reply = reply
    run = server.run(model=f"{name}/scripted", base_url=address(server, name), strategy=strategy, limit=1, trials=1)
    assert [row["status"] for row in run.rows()] == ["wrong"]
