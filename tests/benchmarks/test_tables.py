"""Tables of golds and responses, as people save them."""

import datetime
import json
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

import unrote
from unrote.benchmarks.recorded import read_recorded

CLEAN = 'question,gold,response\n一共几个？,12,答案是12\n"Half of 7, exactly?",3.5,"Well,\nit is 3"\n'
RECORDS = [
    {"question": "一共几个？", "gold": 12.0, "response": "答案是12"},
    {"question": "Half of 7, exactly?", "gold": 3.5, "response": "Well,\nit is 3"},
]
EXPECTED = [("一共几个？", "12", "答案是12", "correct"), ("Half of 7, exactly?", "3.5", "Well,\nit is 3", "wrong")]


def graded(name, content=None, **options):
    if content is not None:
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    rows = unrote.grade(name, report=False, **options).rows()
    return [(row["prompt"], row["gold"], row["response"], row["status"]) for row in rows]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN),
        ("a.CSV", CLEAN.replace("\n", "\r\n")),
        *(("a.csv", CLEAN.encode(encoding)) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "gbk")),
        ("a.csv", "Results, May\n\n" + CLEAN + ",,\n\n"),
        ("a.csv", CLEAN.replace("question,gold,response", " Question , Ground Truth,MODEL_RESPONSE")),
        ("a.csv", CLEAN.replace("question,gold,response", "题目,标准答案,模型回答")),
        ("a.csv", 'sep=;\nquestion;gold;response\n一共几个？;12;答案是12\nHalf of 7, exactly?;3,5;"Well,\nit is 3"\n'),
        ("a.tsv", 'question\tgold\tresponse\n一共几个？\t12\t答案是12\nHalf of 7, exactly?\t3.5\t"Well,\nit is 3"'),
        ("a.json", json.dumps(RECORDS, indent=2)),
        ("a.json", json.dumps({"name": "x", "data": RECORDS})),
        ("a.jsonl", "\ufeff" + "\r\n\r\n".join(map(json.dumps, RECORDS))),
        ("a.txt", "\n".join(map(json.dumps, RECORDS))),
    ],
)
def test_text_files(name, content):
    assert graded(name, content) == EXPECTED


def workbook(*rows, number_format="General"):
    book = openpyxl.Workbook()
    book.active.append(["About these results"])
    sheet = book.create_sheet("data")
    for row in rows:
        sheet.append(row)
    sheet.cell(len(rows), 1).number_format = number_format
    book.save("a.xlsx")
    return "a.xlsx"


def test_xlsx_and_parquet():
    assert graded(workbook(["Title"], [], list(RECORDS[0]), *(list(each.values()) for each in RECORDS))) == EXPECTED
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(RECORDS), "a.parquet")
    assert graded("a.parquet") == EXPECTED


def test_a_spreadsheet_cell_is_read_as_it_is_shown():
    assert graded(workbook(["gold", "response"], [0.07, "7"], number_format="0%")) == [("", "7%", "7", "correct")]
    with pytest.raises(unrote.UnroteError, match="row 2: the gold is a date"):
        graded(workbook(["gold", "response"], [datetime.date(2026, 1, 2), "1/2"], number_format="d-mmm"))


@pytest.mark.parametrize("number_format", ['0"%"', r"0\%"])
def test_a_per_cent_sign_that_is_only_printed_multiplies_nothing(number_format):
    assert graded(workbook(["gold", "response"], [25, "25%"], number_format=number_format))[0][1] == "25%"


def test_an_empty_last_cell_of_a_workbook_is_an_empty_response():
    assert graded(workbook(["gold", "response"], [1, None])) == [("", "1", "", "unparsed")]


@pytest.mark.parametrize(("stored", "response"), [(6.02e23, r"$6.02\times10^{23}$"), (2.0**64, "$2^{64}$")])
def test_a_large_float_is_the_number_that_was_typed(stored, response):
    assert graded("a.jsonl", json.dumps({"gold": stored, "response": response}))[0][3] == "correct"


def test_a_stray_zero_byte_does_not_make_a_file_utf16():
    assert graded("a.csv", "gold,response,note\n1,1,padded\0\n")[0][3] == "correct"


def test_latex_whose_backslash_was_not_doubled_in_json():
    assert graded("a.jsonl", r'{"gold": "\frac{1}{2}", "response": "0.5"}')[0][3] == "correct"


def test_western_windows_text():
    assert graded("a.csv", "gold,response\n30°,café: 30°\n".encode("cp1252"))[0][1:3] == ("30°", "café: 30°")


def test_columns_can_be_named():
    assert graded("a.csv", "key,said\n1,1\n", columns={"gold": "key", "response": "Said"})[0][3] == "correct"


def test_chat_messages_and_finish_reasons():
    chat = [{"role": "user", "content": "1+1?"}, {"role": "assistant", "content": "2"}]
    rows = [{"gold": 2, "prompt": chat[:1], "response": chat, "finish_reason": end} for end in ("stop", "length")]
    assert graded("a.json", json.dumps(rows)) == [("1+1?", "2", "2", "correct"), ("1+1?", "2", "2", "truncated")]


PARTS = [{"type": "thinking", "thinking": "Answer: 3"}, {"type": "text", "text": "So\nAnswer: 2"}]


@pytest.mark.parametrize(
    "response", [PARTS, [{"role": "assistant", "content": PARTS}], {"role": "assistant", "content": "So\nAnswer: 2"}]
)
def test_a_message_gives_its_text(response):
    row = {"gold": 2, "prompt": [{"role": "user", "content": [{"type": "text", "text": "1+1?"}]}], "response": response}
    assert graded("a.json", json.dumps([row])) == [("1+1?", "2", "So\nAnswer: 2", "correct")]


def test_a_level_in_one_file_only_does_not_make_another_problem():
    Path("a.csv").write_text("question,gold,response,model,level\nq,1,1,a,2\n")
    Path("b.csv").write_text("question,gold,response,model\nq,1,2,b\n")
    first, second = unrote.grade(["a.csv", "b.csv"], report=False).rows()
    assert (first["problem_id"], first["level"]) == (second["problem_id"], 2)


def test_responses_to_one_question_are_one_cluster():
    Path("a.csv").write_text("id,question,gold,response\na,q,1,1\nb,q,1,2\nc,r,1,1\n")
    run = unrote.grade("a.csv", report=False)
    assert [row["problem_id"] for row in run.rows()] == ["a", "b", "c"]
    assert run.summary()["results"][0]["score"]["problems"] == 2


def test_files_that_reuse_ids_stay_apart():
    for name, gold in (("a.csv", 1), ("b.csv", 2)):
        Path(name).write_text(f"id,gold,response\n1,{gold},2\n")
    assert [row["status"] for row in unrote.grade(["a.csv", "b.csv"], report=False).rows()] == ["wrong", "correct"]


def test_an_ambiguous_comma_must_be_settled():
    with pytest.raises(unrote.UnroteError, match="line 2: the comma in the gold 1,200"):
        graded("a.csv", "gold;response\n1,200;1.2\n")
    assert graded("a.csv", decimal="comma")[0][3] == "correct"
    assert graded("a.csv", decimal="point")[0][3] == "wrong"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("absent.csv", None, "Cannot read absent.csv: No such file"),
        ("a.csv", "", "has no rows"),
        ("a.csv", "gold,response\n", "has no rows"),
        ("a.csv", "gold,text\n1,1\n", "no column for the response. Its columns are: gold, text"),
        ("a.csv", "gold,response,gold\n1,1,2\n", "two columns called 'gold'"),
        ("a.csv", "gold,response\n1,well, 1\n", "line 2: 3 cells under a header of 2"),
        ("a.csv", 'gold,response\n1,1\n2,"open\n3,3\n', "line 3: a quotation mark is never closed"),
        ("a.jsonl", '{"gold": 1, "response": "1"}\n{"gold": 1, "resp', "line 2: this is not valid JSON"),
        ("a.jsonl", '{"gold": 1, "response": "1"}\n{"gold": 1}', "line 2 has no response"),
        ("a.json", "[1]", "item 1: expected an object"),
        ("a.json", "[" * 100_000, "too deep"),
        ("a.json", '[{"gold": 1, "response": ["1", "2"]}]', "the response is a list of 2"),
        ("a.xlsx", "not a workbook", "not a readable xlsx workbook"),
        ("a.parquet", "not parquet", "not a readable Parquet file"),
        ("a.xls", "old", "Save it as xlsx"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_files_are_refused_by_cause_and_leave_no_run(name, content, message):
    with pytest.raises(unrote.UnroteError, match=message):
        graded(name, content)
    assert not Path("runs").exists()


def test_a_unit_column_completes_the_gold():
    assert graded("a.csv", "answer,unit,response\n50.7,kPa,50700 Pa\n3,cats,3\n") == [
        ("", "50.7 kPa", "50700 Pa", "correct"),
        ("", "3", "3", "correct"),
    ]


def test_a_unit_column_adds_no_second_unit():
    rows = graded("a.csv", "answer,unit,response\n5 m,m,500 cm\n5 km,m,5000 m\n9.8 m/s^2,m/s^2,9.8\n")
    assert [(row[1], row[3]) for row in rows] == [(gold, "correct") for gold in ("5 m", "5 km", "9.8 m/s^2")]


def test_a_decimal_comma_before_a_unit():
    assert graded("a.csv", "gold;response\n3,5 m;350 cm\n") == [("", "3.5 m", "350 cm", "correct")]


def test_strategies_are_not_pooled():
    Path("a.csv").write_text("id,strategy,gold,response\n1,once,1,1\n1,reconsider,1,2\n")
    results = unrote.grade("a.csv", report=False).summary()["results"]
    assert [(each["strategy"], each["score"]["correct"]) for each in results] == [("once", 1), ("reconsider", 0)]


@pytest.mark.parametrize(("written", "level"), [("2", 2), (2.0, 2), ("2.0", 2), (" Level 2 ", 2), ("2.5", None)])
def test_a_whole_level_is_kept_however_it_is_written(written, level):
    Path("a.jsonl").write_text(json.dumps({"question": "How many?", "gold": "1", "response": "1", "level": written}))
    assert [row["level"] for row in unrote.grade("a.jsonl", report=False).rows()] == [level]


@pytest.mark.parametrize(("row", "note"), [("2,N/A,3", "such as N/A"), ("Total,12,", "called Total")])
def test_a_row_that_holds_no_problem_is_pointed_out(row, note):
    Path("a.csv").write_text(f"id,gold,response\n1,12,12\n{row}\n")
    assert note in " ".join(read_recorded([Path("a.csv")]).notes)
