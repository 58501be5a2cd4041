"""Files that are larger than what is read at once."""

import json
import os
import threading
import tracemalloc
from pathlib import Path

import pytest

from unrote import UnroteError
from unrote.suites import select
from unrote.suites.selection import Choices

ROWS = [{"question": f"第{n}题：{n}加1等于几？", "answer": n + 1, "checked": True} for n in range(40)]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
EXPECTED = [(row["question"], str(row["answer"])) for row in ROWS]


def read(name):
    return [(problem.prompt, problem.gold) for problem in select([name], Choices(styles=("bare",))).problems]


@pytest.mark.parametrize("block", [1, 7, 64])
@pytest.mark.parametrize("text", [LINES, json.dumps(ROWS), json.dumps({"data": ROWS}, indent=1)], ids=range(3))
def test_a_block_may_end_anywhere(monkeypatch, block, text):
    monkeypatch.setattr("unrote.benchmarks.text._BLOCK", block)
    Path("a.json").write_text(text, "utf-8")
    assert read("a.json") == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LINES.encode() + b'{"question" 1}\n' + LINES.encode(), "line 41: this is not valid JSON"),
        (LINES.encode() + b'{"question": "\xff"}', "line 41: this is not readable text"),
        (json.dumps(ROWS)[:-1].encode(), "the list is never closed"),
    ],
    ids=range(3),
)
def test_a_late_fault_has_its_line(monkeypatch, content, message):
    monkeypatch.setattr("unrote.benchmarks.text._BLOCK", 256)
    Path("a.jsonl").write_bytes(content)
    with pytest.raises(UnroteError, match=message):
        read("a.jsonl")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe():
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_bytes, args=[LINES.encode("gbk")], daemon=True).start()
    assert read("./pipe") == EXPECTED


@pytest.mark.parametrize(
    ("name", "header", "row"),
    [("a.csv", "question,answer\n", "%s,1\n"), ("a.jsonl", "", '{"question": "%s", "answer": 1}\n')],
)
def test_the_file_is_never_all_in_memory(name, header, row):
    Path(name).write_text(header + "".join(row % f"{n} {'word ' * 400}" for n in range(12_000)))
    tracemalloc.start()
    try:
        assert len(select([name], Choices()).problems) == 12_000
        assert tracemalloc.get_traced_memory()[1] < Path(name).stat().st_size / 2
    finally:
        tracemalloc.stop()
