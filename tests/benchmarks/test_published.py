import json
from collections import Counter
from pathlib import Path

import pytest

import unrote
from unrote.suites import select
from unrote.suites.selection import Choices


def test_gsm8k(shared):
    selection = select(["gsm8k"], Choices(data=shared / "sets"))
    assert (len(selection.problems), selection.notes, selection.trials) == (1319, [], 1)
    assert (selection.problems[0].id, selection.problems[0].tags) == ("gsm8k-0001", {"benchmark": "gsm8k"})
    for problem in selection.problems:
        assert problem.gold.removeprefix("-").isdecimal()
        assert unrote.verify(problem.gold, problem.solution).correct


def test_math500(shared):
    selection = select(["math500"], Choices(data=shared / "sets" / "math500_test.jsonl"))
    assert (len({problem.id for problem in selection.problems}), selection.notes) == (500, [])
    assert selection.problems[0].id == "math500-precalculus-807"
    assert set(Counter(problem.level for problem in selection.problems)) == {1, 2, 3, 4, 5}
    assert len({(problem.family, problem.tags["subject"]) for problem in selection.problems}) == 7


def test_another_file_is_used_with_a_note():
    Path("test.jsonl").write_text(json.dumps({"question": "Twice 600?", "answer": "Double it.\n#### 1,200"}))
    selection = select(["gsm8k"], Choices(data=Path()))
    assert [(each.gold, each.solution) for each in selection.problems] == [("1200", "Double it.\n#### 1,200")]
    assert "test.jsonl, which is not the pinned file" in selection.notes[0]
    with pytest.raises(unrote.UnroteError, match="has no column 'problem'"):
        select(["math500"], Choices(data=Path("test.jsonl")))


def test_a_folder_without_the_file():
    with pytest.raises(unrote.UnroteError, match="holds none of gsm8k_test"):
        select(["gsm8k"], Choices(data=Path()))
