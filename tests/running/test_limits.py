"""Each limit that the manual states for a provider, from both sides. No pause is waited out."""

import asyncio
import threading
from collections import Counter
from contextlib import aclosing
from itertools import count
from pathlib import Path

import pytest

import unrote
from tests.models.protocols import PROVIDERS, address, ask, error, openai_reply, request, says
from tests.server import Raw, free_port
from unrote import UnroteError
from unrote.core.clip import Clip, Shown
from unrote.core.model import Access, ClipFailed, Message, OutOfQuota, Request, RequestFailed, Throttled, TryAgain
from unrote.models import _served, open_model
from unrote.running import gate, retries
from unrote.running.gate import Gate

PAUSES = {name: getattr(retries, name) for name in ("_FIRST_PAUSE", "_LONGEST_PAUSE")}
each_provider = pytest.mark.parametrize("provider", PROVIDERS)


@pytest.fixture(autouse=True)
def pauses(isolated, monkeypatch):
    """Those that a real run would have made."""
    made, pause = [], retries._pause
    for name, seconds in PAUSES.items():
        monkeypatch.setattr(retries, name, seconds)
    monkeypatch.setattr(retries, "_pause", lambda *failure: made.append(pause(*failure)) or 0)
    return made


def statuses(run):
    return Counter(row["status"] for row in run.rows())


def after_failing(server, times, fault, provider="openai"):
    """The status of one trial whose first requests get the fault."""
    server.reply = lambda body: fault if len(server.requests) <= times else says(provider, body, "Answer: 99")
    [row] = server.run(model=f"{provider}/m", base_url=address(server, provider), limit=1, trials=1).rows()
    return row["status"]


@each_provider
@pytest.mark.parametrize(("failures", "status"), [(11, "wrong"), (12, "error")])
def test_twelve_tries(server, provider, failures, status):
    assert (after_failing(server, failures, Raw(500), provider), len(server.requests)) == (status, 12)


def test_pauses_double_up_to_ten_seconds(server, pauses):
    after_failing(server, 12, Raw(500))
    plain = [0.25, 0.5, 1, 2, 4, 8, 10, 10, 10, 10, 10]
    assert all(0.9 <= pause / each <= 1.3 for pause, each in zip(pauses, plain, strict=True))


@each_provider
def test_a_retry_after_of_ten_minutes_is_waited_out(server, provider, pauses):
    assert after_failing(server, 1, error(429, "Wait", {"Retry-After": "600"}), provider) == "wrong"
    assert 600 <= pauses[0] <= 660


@each_provider
def test_a_longer_retry_after_stops_the_run(server, provider):
    with pytest.raises(OutOfQuota, match="a wait of 0:10:01"):
        after_failing(server, 1, error(429, "Wait", {"Retry-After": "601"}), provider)
    assert len(server.requests) == 1


@pytest.mark.parametrize("after", ["0", "-5", "soon", "Thu, 01 Jan 1970 00:00:00 GMT", f"1 Jan {10**20} 00:00 GMT"])
def test_no_retry_after_shortens_the_pause(server, pauses, after):
    assert after_failing(server, 1, error(429, "Wait", {"Retry-After": after})) == "wrong"
    assert pauses[0] == pytest.approx(0.275, abs=0.05)


@pytest.mark.parametrize(("seconds", "tries"), [(1500, 3), (1501, 2), (3001, 1)])
def test_fifty_minutes_in_tries(server, monkeypatch, seconds, tries):
    monkeypatch.setattr(retries, "monotonic", lambda: seconds * len(server.requests))
    assert (after_failing(server, 12, Raw(500)), len(server.requests)) == ("error", tries)


@pytest.mark.parametrize(("refusal", "tries", "status"), [(429, 21, "wrong"), (529, 21, "wrong"), (500, 12, "error")])
def test_a_refusal_beside_another_request_uses_no_try(server, refusal, tries, status):
    numbers, over = count(), threading.Event()

    def reply(body):
        if (number := next(numbers)) == tries:
            over.set()
        return Raw(refusal) if 0 < number <= 20 else over.wait(60) and "Answer: 99"

    server.reply = reply
    assert statuses(server.run(limit=1, trials=2, concurrency=32)) == Counter(["wrong", status])
    assert len(server.requests) == 1 + tries


@each_provider
@pytest.mark.parametrize(
    ("kind", "codes"),
    [
        (TryAgain, [408, 409, 500, 502, 504, 599]),
        (Throttled, [429, 503, 529]),
        (RequestFailed, [400, 406, 410, 413, 422, 428, 431, 499]),
        (OutOfQuota, [402]),
        (UnroteError, [301, 401, 403, 404, 405, 407]),
    ],
)
def test_what_each_status_means(server, provider, kind, codes):
    async def faults():
        async with aclosing(open_model(f"{provider}/m", Access(base_url=address(server, provider)))) as model:
            return await asyncio.gather(*(model.complete(request()) for _ in codes), return_exceptions=True)

    waiting = list(codes)
    server.reply = lambda body: error(waiting.pop(), "No")
    assert [type(fault) for fault in asyncio.run(faults())] == [kind] * len(codes)


def test_a_server_that_was_never_there_gets_four_tries(server, pauses):
    with pytest.raises(UnroteError, match="Cannot reach"):
        server.run(limit=1, trials=1, base_url=f"http://127.0.0.1:{free_port()}/v1")
    assert len(pauses) == 3


def test_a_server_that_goes_away_gets_twelve(server, pauses):
    def reply(body):
        server.shutdown()
        server.socket.close()
        return "Answer: 99"

    server.reply = reply
    with pytest.raises(UnroteError, match="Cannot reach"):
        server.run(limit=2, trials=1, concurrency=1)
    assert (len(pauses), statuses(unrote.Run("run"))) == (11, {"wrong": 1})


def test_twenty_prompts_that_fail_before_any_answer(server):
    options = {"trials": 2, "limit": 21, "concurrency": 1}
    server.reply = lambda body: Raw(400) if len(server.requests) <= 2 * 19 else "Answer: 999"
    assert statuses(server.run("aiw", **options)) == {"error": 38, "wrong": 4}
    server.reply = lambda body: Raw(400)
    with pytest.raises(UnroteError, match="on 20 different prompts"):
        server.run("aiw", out="other", **options)
    assert statuses(unrote.Run("other")) == {"error": 39}


def test_twenty_prompts_in_a_row_that_run_out_of_tries(server, monkeypatch):
    monkeypatch.setattr(retries, "_TRIES", 1)
    options = {"trials": 1, "limit": 41, "concurrency": 1}
    server.reply = lambda body: "Answer: 999" if len(server.requests) % 20 == 1 else Raw(500)
    assert statuses(server.run("aiw", **options)) == {"wrong": 3, "error": 38}
    server.reply = lambda body: "Answer: 999" if len(server.requests) == 42 else Raw(500)
    with pytest.raises(UnroteError, match="has stopped answering"):
        server.run("aiw", out="other", **options)
    assert statuses(unrote.Run("other")) == {"wrong": 1, "error": 20}


def test_a_refusal_takes_a_place_eight_answers_give_it_back_and_five_seconds_double_them(monkeypatch):
    async def widths():
        timers, door = [], Gate(16)
        monkeypatch.setattr(asyncio.get_running_loop(), "call_later", lambda *timer: timers.append(timer))
        steps = (door.throttled, 13), (door.answered, 7), (door.answered, 1), *[(lambda: timers[-1][1](), 1)] * 2
        for step, times in steps:
            for _ in range(times):
                step()
            found.append(door.width)
        return {seconds for seconds, _ in timers}

    found = []
    assert (asyncio.run(widths()), found) == ({5}, [3, 3, 4, 8, 16])


@pytest.fixture
def waits(monkeypatch):
    """What the gate sleeps for, on a clock that only that moves."""
    slept = []

    class Clock:
        Lock, Event, get_running_loop = asyncio.Lock, asyncio.Event, asyncio.get_running_loop

        @staticmethod
        async def sleep(seconds):
            await asyncio.sleep(0.005)
            slept.append(seconds)

    monkeypatch.setattr(gate, "asyncio", Clock)
    monkeypatch.setattr(gate, "monotonic", lambda: sum(slept))
    return slept


def test_requests_a_minute_cover_a_model_that_scores_its_own_steps(server, waits):
    server.reply = lambda body: f"Step {len(server.requests)}.\nAnswer: 3"
    server.run(limit=3, trials=1, strategy="best-of-n", samples=2, scorer="judge/openai/scripted", rpm=6)
    assert waits == [0] + [10] * (len(server.requests) - 1)


def test_a_spent_quota_does_not_wait_for_the_turns_of_requests_that_are_not_sent(server, waits):
    server.reply = lambda body: Raw(402)
    with pytest.raises(OutOfQuota):
        server.run(rpm=1)
    assert sum(waits) <= 60 * len(server.requests)


def test_an_ordinary_function_that_scores_its_own_steps_is_called_once_at_a_time():
    Path("mine.py").write_text(
        "import threading, time\n"
        "alone = threading.Lock()\n"
        "def ask(messages, seed):\n"
        "    assert alone.acquire(blocking=False)\n"
        "    time.sleep(0.005)\n"
        "    alone.release()\n"
        "    return f'Answer: {seed}'\n"
    )
    model = "python/mine.py:ask"
    options = {"strategy": "best-of-n", "samples": 4, "scorer": f"judge/{model}", "quiet": True, "report": False}
    assert statuses(unrote.run("siblings", model, limit=1, trials=1, **options)) == {"wrong": 1}


@pytest.mark.parametrize(("concurrency", "most"), [(None, 16), (3, 3)])
def test_requests_in_flight(server, concurrency, most):
    together, answered, in_flight = threading.Barrier(most), [], []

    def reply(body):
        in_flight.append(len(server.requests) - len(answered))
        together.wait(60)
        answered.append(body)
        return "Answer: 99"

    server.reply = reply
    server.run(limit=2, trials=most, concurrency=concurrency)
    assert max(in_flight) == most


@each_provider
def test_the_time_out_covers_a_reply_that_trickles(server, provider, monkeypatch):
    over = threading.Event()

    def trickle(handler, reply):
        handler.send_response(200)
        handler.end_headers()
        while not over.wait(0.02):
            handler.wfile.write(b" ")

    monkeypatch.setattr(server.RequestHandlerClass, "answer", trickle)
    with pytest.raises(TryAgain, match=r"timed out after 0\.2 s"):
        ask(server, provider, request(temperature=0), timeout=0.2)
    over.set()


@pytest.mark.parametrize(("budget", "requests"), [(1, 1), (16, 1), (17, 2), (160, 10), (161, 11)])
def test_a_budget_is_reached_and_no_more(server, budget, requests):
    """The server counts 16 tokens for each request."""
    server.run(token_budget=budget)
    assert len(server.requests) == requests


@pytest.mark.parametrize(("written", "limits"), [(66, ["max_tokens"]), (67, ["max_tokens", "max_completion_tokens"])])
def test_a_server_may_pass_the_token_limit_by_sixteen(server, written, limits):
    server.reply = lambda body: openai_reply("7", usage={"completion_tokens": written if "max_tokens" in body else 50})
    ask(server, "openai", request(max_tokens=50))
    assert [name for body in server.requests for name in body if name.startswith("max")] == limits


def test_a_server_that_ignores_both_limits_stops_the_run(server):
    server.reply = lambda body: openai_reply("7", usage={"completion_tokens": 67})
    with pytest.raises(UnroteError, match="ignores the token limit"):
        server.run(max_tokens=50, concurrency=1)
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("key", "in_text", "in_error"),
    [
        ("zqx", False, False),
        ("zqxj", False, True),
        ("zqxjkv1", False, True),
        ("zqxjkvw1", True, True),
        ("z" * 15, False, True),
        ("z" * 16, True, True),
    ],
)
def test_how_long_a_secret_must_be_to_be_taken_out(server, monkeypatch, key, in_text, in_error):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    server.reply = lambda body: key
    assert ask(server, "openai").text == ("[key]" if in_text else key)
    server.reply = lambda body: error(400, key)
    with pytest.raises(RequestFailed) as caught:
        ask(server, "openai")
    assert ("[key]" in str(caught.value)) is in_error


def showing(frames=1, side=854, size=3, mp4=None):
    clip, times = Clip(id="a", name="a.mp4", path=""), tuple(map(float, range(frames)))
    shown = Shown(mode="frames", width=480, height=side, times=times, jpegs=(bytes(size),) * frames, mp4=mp4)
    return Request((Message("user", "How many?", clip),), shown={clip: shown})


@pytest.mark.parametrize(
    ("provider", "within", "beyond"),
    [
        ("openai", {"frames": 500}, {"frames": 501}),
        ("anthropic", {"frames": 600}, {"frames": 601}),
        ("google", {"frames": 3600}, {"frames": 3601}),
        ("anthropic", {"frames": 21, "side": 2000}, {"frames": 21, "side": 2001}),
        ("anthropic", {"frames": 20, "side": 2001}, {"frames": 21, "side": 2001}),
    ],
)
def test_the_frames_of_a_request(server, provider, within, beyond):
    async def send():
        async with aclosing(open_model(f"{provider}/m", Access(base_url=address(server, provider)))) as model:
            model.limits = _served(provider, "m", Access()).limits  # That model is never opened.
            await model.complete(showing(**within))
            await model.complete(showing(**beyond))

    server.reply = lambda body: says(provider, body)
    with pytest.raises(ClipFailed, match=r"a\.mp4 gives"):
        asyncio.run(send())
    assert len(server.requests) == 1


@pytest.mark.parametrize(("provider", "megabytes"), [("openai", 50), ("anthropic", 32), ("google", 100)])
def test_the_bytes_of_a_request_are_counted_in_base64(provider, megabytes):
    limits, most = _served(provider, "m", Access()).limits, megabytes * 750_000
    limits.check(showing(size=most), "it")
    limits.check(showing(mp4=bytes(most)), "it")
    for beyond in (showing(size=most + 1), showing(mp4=bytes(most + 1))):
        with pytest.raises(ClipFailed, match=f"it takes {megabytes} MB"):
            limits.check(beyond, "it")
