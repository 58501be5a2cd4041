import csv
import hashlib
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import unrote
from unrote.answers import same_answer
from unrote.benchmarks import aiw
from unrote.benchmarks.download import download
from unrote.suites import select
from unrote.suites.selection import Choices


@pytest.fixture
def paper(shared):
    return lambda ids=None: select(["aiw-paper"], Choices(ids=ids, data=shared / "aiw"))


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def test_the_pinned_hash_is_that_of_the_authors_file(shared):
    assert hashlib.sha256((shared / "aiw" / "prompts.json").read_bytes()).hexdigest() == aiw.SHA256


def test_the_default_is_figure_one(paper):
    problems = paper().problems
    assert [int(p.tags["prompt_id"]) for p in problems] == [55, 56, 63, 69, 57, 58, 64, 70, 53, 54, 65, 71]
    assert [p.gold for p in problems] == ["7", "3", "5", "2"] * 3
    assert [p.style for p in problems[::4]] == ["standard", "thinking", "restricted"]
    assert len({p.base_id for p in problems}) == 4


def test_wrong_keys_are_corrected_and_said_to_be(paper):
    selection = paper("594, 595, 772, 757-760, 100, 106, 117, 761")
    assert [p.gold for p in selection.problems] == ["6", "6", "10", "4", "6", "8", "10", "M+1", "Y+1", "M", "3"]
    assert len(selection.notes) == 10
    assert selection.notes[0].startswith("The key of aiw-594 was corrected from 7 to 6")


def test_every_usable_prompt_loads_and_the_rest_are_named(paper):
    selection = paper("all")
    left_out = [int(note.split()[1]) for note in selection.notes if "was left out" in note]
    assert {21, 25, 26, 35, 36, 109, 156, 785, 786} <= set(left_out)
    assert len({p.id for p in selection.problems}) + len(left_out) == 826
    assert all(unrote.verify(p.gold, f"Answer: {p.gold}").correct for p in selection.problems)
    assert {p.id for p in selection.problems if p.style == "completion"} == {f"aiw-{n}" for n in (87, 88, 89, 90)}


def test_a_boosted_prompt_is_paired_with_its_original_when_both_are_asked(paper):
    assert paper("193,205").problems[0].original_id == "aiw-205"
    assert paper("193").problems[0].perturbation is None


def test_a_prompt_of_several_turns_is_asked_in_turn(shared, server):
    server.reply = lambda body: f"Answer: {len(body['messages']) + 2}"
    [row] = server.run("aiw-paper", data=shared / "aiw" / "prompts.json", ids=[110], trials=1).rows()
    assert (len(server.requests), row["answer"], row["status"]) == (3, "7", "correct")


@pytest.mark.parametrize(
    ("ids", "message"), [("21", "not for use"), ("9999", "no prompt with the id 9999"), ("fig", "'fig' is none")]
)
def test_bad_ids(paper, ids, message):
    with pytest.raises(unrote.UnroteError, match=message):
        paper(ids)


def test_the_authors_files_give_their_rates_but_for_three_bare_answers(shared):
    """Their parser needs "answer:", so it misses three responses that are nothing but the right number."""
    run = unrote.grade(sorted((shared / "aiw" / "recorded").glob("*.json")), out="run")
    summary = run.summary()
    ours = {
        (result["model"], each["problem_id"]): (each["score"]["correct"], each["score"]["graded"])
        for result in summary["results"]
        for each in result["variation_sets"][0]["variations"]
    }
    bare = {("o1-preview", f"aiw-{number}") for number in (447, 448, 452)}
    with (shared / "aiw" / "recorded_rates.csv").open() as file:
        theirs = {(r["model"], f"aiw-{r['prompt_id']}"): (int(r["correct"]), int(r["n"])) for r in csv.DictReader(file)}
    assert ours == {key: (correct + (key in bare), n) for key, (correct, n) in theirs.items()}
    assert "agree with these on 717 of 720" in summary["runs"][0]["notes"][0]
    page = (run.path / "report.html").read_text("utf-8")
    assert "fluctuates between variations of the same problem: from 21/60 on variation 3 to 60/60" in page


def test_extraction_agrees_with_the_model_labelled_readings(shared):
    responses = {row["id"]: row for row in lines(shared / "aiw" / "responses.jsonl")}
    agreed = 0
    for reading in (readings := lines(shared / "aiw" / "readings.jsonl")):
        row = responses[reading["id"]]
        found = unrote.verify(row["gold"], row["response"], row["question"]).answer
        agreed += found == reading["answer"] or bool(
            found and reading["answer"] and same_answer(reading["answer"], found)
        )
    assert agreed / len(readings) >= 0.97


def test_a_download_is_checked_and_kept(tmp_path):
    (tmp_path / "prompts.json").write_bytes(b"[]")
    right = hashlib.sha256(b"[]").hexdigest()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as files:
        threading.Thread(target=files.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{files.server_port}/prompts.json"
        with pytest.raises(unrote.UnroteError, match="did not give the expected file"):
            download(url, "0" * 64)
        assert download(url, right).read_bytes() == b"[]"
        files.shutdown()
    assert download(url, right).read_bytes() == b"[]"
    with pytest.raises(unrote.UnroteError, match=r"Cannot download .* --data"):
        download(url, "1" * 64)
