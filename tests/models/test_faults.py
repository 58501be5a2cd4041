"""Each fault has one class, whichever provider meets it, and no SDK retries on its own."""

import threading
import time

import pytest

from tests.models.protocols import ask, error
from tests.server import Raw, free_port
from unrote import UnroteError
from unrote.core.model import OutOfQuota, RequestFailed, Throttled, TryAgain, Unreachable


def google_quota(name):
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": name}]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "34s"},
    ]
    return error(429, "You exceeded your current quota, please check your plan and billing details.", details=details)


FAULTS = {
    "429": (error(429, "Rate limit reached on tokens per min (TPM): Limit 30000, Used 30000"), Throttled),
    "503": (Raw(503, "<html>"), Throttled),
    "529": (error(529, "Overloaded", type="overloaded_error"), Throttled),
    "a minute's quota": (google_quota("GenerateRequestsPerMinutePerProjectPerModel"), Throttled),
    "500": (error(500, "Oops"), TryAgain),
    "408": (Raw(408), TryAgain),
    "409": (Raw(409), TryAgain),
    "dropped": (Raw(None), TryAgain),
    "cut short": (Raw(200, "{", {"Content-Length": 99}), TryAgain),
    "not JSON": (Raw(200, "<html>"), TryAgain),
    "empty": (Raw(200, {}), TryAgain),
    "a list": (Raw(200, [1]), TryAgain),
    "too large for a minute": (error(429, "Request too large for x on tokens per min (TPM): Limit 9"), RequestFailed),
    "overflow": (error(400, "prompt is too long: 300000 tokens > 200000 maximum"), RequestFailed),
    "overflow as a 500": (error(500, "the request exceeds the available context size"), RequestFailed),
    "moderated": (error(403, "x requires moderation", metadata={"flagged_input": "3 per day"}), RequestFailed),
    "Azure's filter": (error(400, "The response was filtered", code="content_filter"), RequestFailed),
    "401": (error(401, "No"), UnroteError),
    "Google's bad key": (error(400, "API key not valid. Please pass a valid API key."), UnroteError),
    "402": (error(402, "Insufficient credits"), OutOfQuota),
    "OpenAI's credit": (error(429, "You exceeded your current quota", code="insufficient_quota"), OutOfQuota),
    "Anthropic's credit": (error(400, "Your credit balance is too low to access the Anthropic API."), OutOfQuota),
    "own spend limit": (error(400, "You have reached your specified API usage limits."), OutOfQuota),
    "tier's spend limit": (error(429, "No", details={"error_code": "enforced_spend_limit_reached"}), OutOfQuota),
    "a day's quota": (google_quota("GenerateRequestsPerDayPerProjectPerModel"), OutOfQuota),
    "unknown model": (error(404, "model: scripted"), UnroteError),
}


@pytest.mark.parametrize(("reply", "kind"), FAULTS.values(), ids=FAULTS)
def test_the_class_of_a_fault(server, provider, reply, kind):
    server.reply = lambda body: reply
    with pytest.raises(kind) as caught:
        ask(server, provider)
    assert (caught.type, len(server.requests)) == (kind, 1)


@pytest.mark.parametrize(
    ("reply", "seconds"),
    [
        (error(429, "Wait", {"Retry-After": "7"}), 7),
        (error(429, "Wait", {"Retry-After": "2", "retry-after-ms": "1500"}), 1.5),
        (error(429, "Wait", {"Retry-After": "nan"}), None),
        (google_quota("GenerateRequestsPerMinutePerProjectPerModel"), 34),
    ],
)
def test_the_pause_that_a_server_asks_for(server, provider, reply, seconds):
    server.reply = lambda body: reply
    with pytest.raises(Throttled) as caught:
        ask(server, provider)
    assert caught.value.after == seconds


@pytest.fixture
def far_from_greenwich():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "PST8")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize("date", ["Thu, 01 Jan 1970 00:01:00 GMT", "Thu Jan  1 00:01:00 1970"])
def test_a_pause_may_be_a_date(server, monkeypatch, far_from_greenwich, date):
    monkeypatch.setattr("unrote.models.faults.time", lambda: 0)
    server.reply = lambda body: error(429, "Wait", {"Retry-After": date})
    with pytest.raises(Throttled) as caught:
        ask(server, "openai")
    assert caught.value.after == 60


def test_a_stalled_request_names_the_flag(server, provider):
    over = threading.Event()
    server.reply = lambda body: over.wait(60) and Raw(None)
    with pytest.raises(TryAgain, match=r"timed out after 0.2 s.*--timeout"):
        ask(server, provider, timeout=0.2)
    over.set()


def test_a_closed_port_is_unreachable(server, provider):
    with pytest.raises(Unreachable, match=r"Cannot reach http://127.0.0.1"):
        ask(server, provider, base_url=f"http://127.0.0.1:{free_port()}")
