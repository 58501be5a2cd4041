import csv
import json
from pathlib import Path

import pyarrow.parquet
import pytest

import unrote
from unrote.reports.measured import write_analysis

PROMISED = {
    "problem_id",
    "base_id",
    "family",
    "perturbation",
    "model",
    "trial",
    "prompt",
    "gold",
    "response",
    "status",
    "score",
}


@pytest.fixture
def run(server):
    server.reply = lambda body: '=HYPERLINK("x")\u2028答案：3'
    return server.run(limit=2, trials=2)


def test_json_lines_and_parquet_hold_the_rows_exactly(run):
    rows = list(run.rows())
    assert len(rows) == 4
    assert set(rows[0]) >= PROMISED
    assert [json.loads(line) for line in run.export("a.jsonl").read_text("utf-8").splitlines()] == rows
    assert pyarrow.parquet.read_table(run.export("deep/a.parquet")).to_pylist() == rows


def test_a_spreadsheet_would_not_run_a_response(run):
    with run.export("a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["response"] for row in csv.DictReader(file)} == {'\'=HYPERLINK("x")\u2028答案：3'}


def test_an_export_can_be_graded_again(run):
    again = unrote.grade(run.export("a.jsonl"), report=False)
    kept = ("problem_id", "base_id", "model", "trial", "status")
    assert [[row[k] for k in kept] for row in again.rows()] == [[row[k] for k in kept] for row in run.rows()]


def test_an_unknown_format_leaves_the_file_alone(run):
    Path("a.doc").write_text("mine")
    with pytest.raises(unrote.UnroteError, match=r"End its name in \.jsonl"):
        run.export("a.doc")
    assert Path("a.doc").read_text() == "mine"


def test_the_name_of_a_tracked_object_is_no_formula():
    summary = {"objects": [{"name": "=1+1", "track": [{"frame": 0, "x": -0.5}]}]}
    [path] = write_analysis(None, [], summary, Path("track.csv"))
    [row] = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert (row["object"], row["x"]) == ("'=1+1", "-0.5")
