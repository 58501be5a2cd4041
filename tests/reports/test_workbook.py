from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from tests.reports.scripted import below, stored, sums
from unrote.reports.workbook import LONGEST_CELL, write_workbook


def written(texts):
    write_workbook(({"text": text} for text in texts), ["text"], Path("a.xlsx"))
    return load_workbook("a.xlsx")


def test_an_export_holds_the_rows():
    run = stored("run", sums(3), {"m": below(2)})
    header, *rows = load_workbook(run.export("a.xlsx"))["attempts"].values
    assert [dict(zip(header, row, strict=True)) for row in rows] == list(run.rows())


def test_text_stays_as_typed():
    texts = ["1/2", "007", "=SUM(A1:A2)", "3:4", "1e5", "TRUE", "#N/A", "-3", " 答案 \n\t", "a\0\x1b\r\n", "_x0041_"]
    cells = written(texts)["attempts"]["A"][1:]
    assert [unescape(cell.value) for cell in cells] == texts
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}


@pytest.mark.parametrize("text", ["x" * 32_768, "=😀" * 30_000, "\x1b" * 6000], ids=["plain", "astral", "escaped"])
def test_a_long_text_is_marked_and_kept_whole(text):
    book = written(["y" * LONGEST_CELL, text])
    fitting, cut = (cell.value for cell in book["attempts"]["A"][1:])
    parts = [cell.value for cell in book["long texts"]["D"][1:]]
    assert fitting == "y" * LONGEST_CELL
    assert cut.endswith("number 1 in the sheet 'long texts'.]")
    assert "".join(map(unescape, parts)) == text
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in [cut, *parts]) <= LONGEST_CELL


def test_rows_go_on_in_another_sheet(monkeypatch):
    monkeypatch.setattr("unrote.reports.workbook.MOST_ROWS", 3)
    sheets = {sheet.title: [cell.value for cell in sheet["A"]] for sheet in written("abc")}
    assert sheets == {"attempts": ["text", "a", "b"], "attempts 2": ["text", "c"]}
