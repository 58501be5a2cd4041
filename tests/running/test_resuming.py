"""Nothing stored is lost or asked for again, however a run ends."""

import asyncio
import resource
import signal
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

import unrote
from tests.server import Raw, Server, free_port


def stored(table):
    with closing(sqlite3.connect("run/run.sqlite")) as db:
        return db.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0]


def line(server, *more):
    return ["run", "siblings", "--model", "openai/m", "--base-url", server.url, "--out", "run", "--limit", "5", *more]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_is_finished_without_asking_again(server, command, stop):
    """The stop falls in the middle of conversations, whose earlier turns must not be asked again either."""
    numbers, release = count(), threading.Event()

    def reply(body):
        if (number := next(numbers)) >= 22:
            release.wait(60)
        return f"Reply {number}.\nAnswer: 7"

    server.reply = reply
    arguments = line(server, "--trials", "4", "--strategy", "reconsider", "--concurrency", "4")
    process = subprocess.Popen(
        [sys.executable, "-m", "unrote", *arguments],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for(lambda: len(server.requests) == 22 + 4)
    assert "Another process is writing" in command(*arguments).stderr
    assert "unfinished" in command("report", "run").stdout
    process.send_signal(stop)
    errors = process.communicate(timeout=60)[1]
    release.set()
    assert stop == signal.SIGKILL or (process.returncode == 130 and "same command finishes" in errors)
    assert stored("calls") == 22

    assert command(*arguments).returncode == 0
    assert len(server.requests) == 5 * 4 * 3 + 4
    assert len({row["response"] for row in unrote.Run("run").rows()}) == stored("attempts") == 20


def test_a_finished_run_needs_no_server_and_more_trials_extend_it(server):
    server.run(limit=3, trials=2)
    server.run(limit=3, trials=2, base_url=f"http://127.0.0.1:{free_port()}/v1")
    run = server.run(limit=3, trials=5)
    assert len(server.requests) == 15
    assert [row["trial"] for row in run.rows()] == [0, 1, 2, 3, 4] * 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"trials": 1}, "trials was 2 and is now 1"),
        ({"seed": 1}, "seed was 0 and is now 1"),
        ({"model": "openai/other"}, "model was openai/scripted and is now openai/other"),
        ({"temperature": 0.5}, "temperature was 1.0 and is now 0.5"),
        ({"max_tokens": 9}, "max-tokens was not set and is now 9"),
        ({"lang": "zh"}, "lang was not set and is now zh"),
        ({"suite": "friends"}, "suite was siblings and is now friends"),
    ],
)
def test_other_settings_are_refused_by_name(server, change, message):
    before = list(server.run(limit=2, trials=2).rows())
    with pytest.raises(unrote.UnroteError, match=message):
        server.run(**{"limit": 2, "trials": 2} | change)
    assert list(unrote.Run("run").rows()) == before


def test_without_out_the_same_command_still_resumes(server):
    first, again, other = (server.run(limit=1, trials=1, out=None, seed=seed) for seed in (0, 0, 1))
    assert first.path == again.path != other.path
    assert len(server.requests) == 2


def test_a_mistyped_model_does_not_claim_the_folder(server):
    server.reply = lambda body: "Answer: 7" if body["model"] == "right" else Raw(404, {"error": {"message": "no such"}})
    with pytest.raises(unrote.UnroteError, match=r"no such.*Check the model's name \('rihgt'\)"):
        server.run(model="openai/rihgt", limit=1, trials=1)
    assert len(list(server.run(model="openai/right", limit=1, trials=1).rows())) == 1


def test_a_server_that_goes_away_stops_the_run_and_loses_nothing():
    with Server() as server:
        server.run(limit=2, trials=1)
    with pytest.raises(unrote.UnroteError, match=r"Cannot reach http://127.0.0.1:\d+/v1: Connection refused"):
        server.run(limit=2, trials=3)
    with Server() as moved:
        assert len(list(moved.run(limit=2, trials=3).rows())) == 6
    assert len(moved.requests) == 4


def test_a_full_disk_stops_the_run_and_loses_nothing(server, command):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    server.reply = lambda body: "Some working. " * 200 + "Answer: 7"
    arguments = line(server, "--trials", "20", "--concurrency", "1")
    full = command(*arguments, preexec_fn=small_disk)
    assert full.returncode == 1
    assert "the disk is full" in full.stderr
    assert "Traceback" not in full.stderr
    assert 0 < stored("calls") < 100
    assert command(*arguments).returncode == 0
    assert stored("attempts") == 100
    assert len(server.requests) <= 101


def overwrite_the_middle(content):
    return content[:8192] + b"\xff" * 20_000 + content[28_192:]


@pytest.mark.parametrize("damage", [lambda c: b"", lambda c: b"text " * 99, lambda c: c[:9000], overwrite_the_middle])
def test_a_damaged_run_is_reported_and_left_alone(server, damage):
    server.run(limit=5, trials=4)
    database = Path("run/run.sqlite")
    database.write_bytes(damaged := damage(database.read_bytes()))
    for use in (lambda: server.run(limit=5, trials=4), lambda: unrote.Run("run"), lambda: unrote.grade("run")):
        with pytest.raises(unrote.UnroteError, match=r"run\.sqlite is damaged"):
            use()
    assert database.read_bytes() == damaged


@pytest.mark.parametrize(
    ("statement", "message"),
    [("PRAGMA user_version = 99", "format 99.*Upgrade"), ("UPDATE problems SET problem = '{'", "a row cannot be read")],
)
def test_a_newer_format_and_a_garbled_row_are_explained(server, statement, message):
    server.run(limit=1, trials=1)
    with closing(sqlite3.connect("run/run.sqlite")) as db, db:
        db.execute(statement)
    with pytest.raises(unrote.UnroteError, match=message):
        unrote.Run("run").summary()


def test_grading_again_calls_no_model_and_keeps_the_old_verdicts(server):
    before = list(server.run(limit=2, trials=2).rows())
    with closing(sqlite3.connect("run/run.sqlite")) as db, db:
        db.execute("UPDATE verdicts SET status = 'undecided'")
    assert list(unrote.grade("run", report=False).rows()) == before
    assert (stored("verdicts"), len(server.requests)) == (8, 4)


def test_it_runs_inside_an_event_loop_as_in_a_notebook(server):
    async def cell():
        return server.run(limit=2, trials=2)

    assert len(list(asyncio.run(cell()).rows())) == 4


def test_a_run_keeps_the_rule_that_it_was_last_graded_by(server):
    [problem] = server.run(limit=1, trials=1, out="probe").rows()
    server.reply = lambda body: f"Answer: {problem['gold']}.01"
    assert [row["status"] for row in server.run(limit=1, trials=1).rows()] == ["wrong"]
    unrote.grade("run", tolerance=0.05, report=False)
    run = server.run(limit=1, trials=2)
    assert [row["status"] for row in run.rows()] == ["correct", "correct"]
    assert "tolerance was 0.05" in run.summary()["runs"][0]["notes"][0]


def test_a_path_from_the_home_folder_leads_there(server, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(home := tmp_path / "home"))
    server.run(limit=1, trials=1, out="~/run")
    run = unrote.grade("~/run", out="~/run", quiet=True, report=False)
    assert (run.export("~/a.csv"), run.report("~/a.html")) == (home / "a.csv", home / "a.html")
    assert {path.name for path in home.iterdir()} == {"run", "a.csv", "a.html"}
