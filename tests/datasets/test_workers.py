"""The same rows, however many processes make them and however often they are stopped."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

import unrote

MIX = """
format = "sft"
languages = ["en", "zh"]
augment = { choice = 0.05 }
[[problems]]
source = "substitution"
weight = 4
[[problems]]
source = "siblings"
[[problems]]
source = "own.csv"
"""


@pytest.fixture(autouse=True)
def mix(isolated):
    Path("mix.toml").write_text(MIX)
    Path("own.csv").write_text("question,answer,solution\n" + "".join(f"{n}+0?,{n},It is {n}.\n" for n in range(900)))


def test_the_number_of_workers_changes_nothing(command):
    for workers in (1, 3):
        assert command("generate", "mix.toml", "-n", 1200, "--workers", workers, "--out", f"{workers}/").returncode == 0
    assert all(path.read_bytes() == Path("3", path.name).read_bytes() for path in Path("1").iterdir())


@pytest.mark.slow
def test_a_killed_command_goes_on_where_it_was(command):
    line = ["generate", "mix.toml", "-n", "25000", "--split", "test=0.1", "--workers", "2", "--out"]
    with subprocess.Popen([sys.executable, "-m", "unrote", *line, "killed"]) as process:
        while not Path("killed/.partial/saved.json").exists():
            assert process.poll() is None
            time.sleep(0.01)
        time.sleep(0.3)
        process.kill()
    assert "Going on from the" in command(*line, "killed").stderr
    assert command(*line, "whole").returncode == 0
    names = ["README.md", "test.jsonl", "train.jsonl"]
    assert sorted(path.name for path in Path("killed").iterdir()) == names
    assert all(Path("killed", name).read_bytes() == Path("whole", name).read_bytes() for name in names)


def test_a_draft_of_another_recipe_is_not_gone_on_with(written, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("unrote.datasets.factory.Factory._publish", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            written("mix.toml", 50)
    Path("own.csv").write_text("question,answer,solution\nNew?,1,It is 1.\n")
    assert written("mix.toml", 50) == written("mix.toml", 50, out="fresh.jsonl")


def test_rows_can_go_to_standard_output(command):
    assert json.loads(command("generate", "substitution", "-n", 1, "--out", "/dev/stdout").stdout.splitlines()[0])[
        "gold"
    ]


def test_no_rows(written):
    assert written("substitution", 0) == []
    with pytest.raises(unrote.UnroteError, match="cannot be -1"):
        written("substitution", -1)
