"""`unrote run FILE`."""

import json
from pathlib import Path

import pytest

import unrote
from unrote.suites import select
from unrote.suites.selection import Choices


def table(*rows):
    Path("mine.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return Path("mine.jsonl").absolute()


def asked(server):
    return sorted(body["messages"][0]["content"] for body in server.requests)


def test_each_row_is_asked_once_in_its_own_language(server):
    rows = {"question": "What is 3+4?", "answer": "3+4=7\n#### 7"}, {"question": "一加一等于几？", "answer": 2}
    run = server.run(table(*rows, rows[0]))
    assert [(row["family"], row["status"]) for row in run.rows()] == [("mine", "correct"), ("mine", "wrong")]
    english, chinese = asked(server)
    assert english.startswith("What is 3+4?\n\nSolve the problem.")
    assert chinese.startswith("一加一等于几？\n\n请解答本题。")
    [facts] = run.summary()["runs"]
    assert (facts["settings"]["suite"], len(facts["notes"])) == (["mine.jsonl"], 1)


@pytest.mark.parametrize(
    "options",
    [{"choices": [6, 7]}, {"options": ["(A)6", "(B)7"]}, {"选项": "A. 6 B. 7"}, {"A": 6, "B": 7}],
)
def test_options_are_listed(server, options):
    [row] = server.run(table({"q": "3+4?", "answer": "B", **options}), style="bare", columns={"prompt": "q"}).rows()
    assert (asked(server), row["status"]) == (["3+4?\nA. 6\nB. 7"], "correct")


def test_no_option_loses_a_word_or_its_place(server):
    germs = {"question": "Which?", "choices": ["E. coli", "B. subtilis", "yeast"], "answer": "A"}
    many = {"question": "Seven?", **dict(zip("ABCDEFG", range(1, 8), strict=True)), "answer": "G"}
    server.run(table(germs, many), style="bare")
    assert asked(server)[0].endswith("F. 6\nG. 7")
    assert asked(server)[1] == "Which?\nA. E. coli\nB. B. subtilis\nC. yeast"


PRESIDENTS = ["John F. Kennedy", "Lyndon B. Johnson", "Ulysses S. Grant"]


@pytest.mark.parametrize(
    ("cell", "options"),
    [
        ("\n".join(PRESIDENTS), PRESIDENTS),
        ("A. {}\nB. {}\nC. {}".format(*PRESIDENTS), PRESIDENTS),
        ("(A) {} (B) {} (C) {}".format(*PRESIDENTS), PRESIDENTS),
        ("A. 点 B、C 重合\nB. 点 C、D 重合", ["点 B、C 重合", "点 C、D 重合"]),
        ("A. 1  B. 2\nC. 3  D. 4", ["1", "2", "3", "4"]),
        ("[0, 1]\n[1, 2]", ["[0, 1]", "[1, 2]"]),
        ("[6, 7]", ["6", "7"]),
        (json.dumps(["甲", "\\nu"]), ["甲", "\\nu"]),
        (str(["it's", "\\nu"]), ["it's", "\\nu"]),
        ("['x' 'y'\n 'z']", ["x", "y", "z"]),
        ({"A": "x", "B": "None", "C": None}, ["x", "None"]),
    ],
)
def test_a_cell_gives_just_its_options(cell, options):
    path = table({"question": "Which?", "options": cell, "answer": "B"})
    [problem] = select([str(path)], Choices(styles=("bare",))).problems
    assert problem.prompt.split("\n") == ["Which?", *map("{}. {}".format, "ABCD", options)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"question": "Why?", "answer": ""}, "line 2: The gold cannot be read"),
        ({"question": " ", "answer": "1"}, "line 2: the question is empty"),
        ({"question": "Which?", "choices": ["x", "y"], "answer": 1}, "line 2: the gold 1 may count options"),
        ({"question": "Which?", "choices": list(range(12)), "answer": 11}, "line 2 has 12 options"),
    ],
)
def test_a_bad_row_is_refused_before_anything_is_sent(server, row, message):
    with pytest.raises(unrote.UnroteError, match=message):
        server.run(table({"question": "1+1?", "answer": 2}, row))
    assert not server.requests


def test_an_edited_file_is_another_run(server):
    server.run(table({"question": "1+1?", "answer": 2}))
    with pytest.raises(unrote.UnroteError, match="its problems differ"):
        server.run(table({"question": "1+2?", "answer": 3}))


@pytest.mark.parametrize(
    ("name", "rows"),
    [("gsm8k_test", 1319), ("math500_test", 500), ("cmath_test", 600), ("gaokao_math_cloze_test", 116)],
)
def test_public_sets_load_in_their_own_formats(shared, name, rows):
    """Two of Gaokao's 118 rows repeat others."""
    assert len(select([str(shared / "sets" / f"{name}.jsonl")], Choices()).problems) == rows


CHAT = [{"role": "user", "content": "3+4?"}]


@pytest.mark.parametrize(
    ("row", "columns", "gold"),
    [
        ({"prompt": CHAT, "reward_model": {"style": "rule", "ground_truth": "7"}}, {}, "7"),
        ({"prompt": CHAT, "extra": {"key": {"value": 7}}}, {"gold": "extra.key.value"}, "7"),
        ({"question": "3+4?", "options": ["(A)6", "(B)7"], "label": "B", "answer": None}, {}, "B"),
        ({"question": "3+4?", "choices": {"text": ["2", "7"], "label": ["1", "2"]}, "answerKey": "2"}, {}, "B"),
        ({"question": "3+4?", "final_answer": ["7"], "context": None, "unit": None}, {}, "7"),
    ],
    ids=["verl", "nested", "agieval", "arc", "olympiadbench"],
)
def test_the_shapes_of_public_sets(row, columns, gold):
    [problem] = select([str(table(row))], Choices(columns=tuple(columns.items()))).problems
    assert (problem.prompt[:4], problem.gold, problem.tags) == ("3+4?", gold, {"benchmark": "mine"})


def test_a_csv_export_reads_back_as_it_was():
    source = table({"question": "-1 halved?", "gold": "-1/2", "response": "=-0.5"})
    graded = unrote.grade(source, report=False)
    graded.export("trials.csv")
    [row] = unrote.grade("trials.csv", report=False).rows()
    assert (row["prompt"], row["gold"], row["response"]) == ("-1 halved?", "-1/2", "=-0.5")


def test_a_quoted_suffix_keeps_its_apostrophe():
    Path("a.csv").write_text("question,answer\n'-ing' has how many letters?,3\n")
    assert select(["a.csv"], Choices()).problems[0].prompt.startswith("'-ing'")


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        ({"answer": "3,5"}, "give --decimal comma"),
        ({"answer": "1\xa0199,75"}, "not read as one number"),
        ({"answer": "3,5 km"}, "give --decimal comma"),
        ({"answer": "(12)"}, "If it is negative"),
        ({"question": "合计", "answer": 9}, "called Total"),
        ({"answer": "C", "choices": ["x", "", "y", "z"]}, "moved up a letter"),
        ({"answer": "C", "choices": {"A": "x", "B": None, "C": "y"}}, "moved up a letter"),
    ],
)
def test_a_doubtful_row_is_pointed_out(cells, note):
    path = table({"question": "How many?", "answer": "1,200"}, {"question": "Which?", **cells})
    [said] = select([str(path)], Choices()).notes
    assert note in said
    assert said.endswith("Rows like this: 1, the first at line 2.")


@pytest.mark.parametrize(
    ("name", "meant"),
    [("siblings.", "family 'siblings'"), ("./cousin", "family 'cousins'"), ("gsm8k/", "suite 'gsm8k'")],
)
def test_a_stray_dot_or_slash_is_pointed_out(name, meant):
    message = f"There is no file or folder .*Did you mean the {meant}"
    Path("mine.toml").write_text(f"[[problems]]\nsource = '{name}'")
    for source in (name, "mine.toml"):
        with pytest.raises(unrote.UnroteError, match=message):
            select([source], Choices(level=2))
        with pytest.raises(unrote.UnroteError, match=message):
            unrote.write_dataset(source, 1, "rows.jsonl")
