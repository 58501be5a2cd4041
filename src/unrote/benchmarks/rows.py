"""A row of a user's table as a problem."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from unrote.answers import verify
from unrote.answers.reading.spelling import respell
from unrote.answers.reading.units import read_unit
from unrote.benchmarks.decimals import Mark, golds
from unrote.benchmarks.tables import Columns, Row, read_table
from unrote.core.errors import UnroteError, unknown
from unrote.core.problem import Problem
from unrote.core.seeds import digest
from unrote.core.verdict import Status

_LETTERS = "ABCDEFGHIJ"

PROBLEM_COLUMNS = {
    "gold": "gold ground_truth right_answer gold_answer correct_answer final_answer reference reference_answer "
    "expected expected_answer target answer label 标准答案 参考答案 正确答案 答案",
    "prompt": "question prompt problem problem_text input query 题目 问题 题干",
    "passage": "passage context 材料",
    "options": "options choices 选项",
    **{letter: f"option_{letter} 选项{letter} {letter}" for letter in _LETTERS[:5]},
    "unit": "unit units 单位",
    "id": "problem_id id question_id unique_id uid 编号 题号 序号",
    "base_id": "base_id",
    "family": "family task subject category dataset source 类别 题型",
}


def wanted_columns(names: Mapping[str, str], required: Sequence[str], chosen: Mapping[str, str] | None) -> Columns:
    for role in chosen or {}:
        if role not in names:
            raise unknown("column role", role, names)
    return Columns({role: usual.split() for role, usual in names.items()}, required, chosen or {})


def read_problems(
    paths: Sequence[Path], columns: Mapping[str, str] | None, decimal: Mark | None, notes: list[str]
) -> list[Problem]:
    """Every row is checked before any request is paid for."""
    problems: list[Problem] = []
    for path in paths:
        table = read_table(path, wanted_columns(PROBLEM_COLUMNS, ("prompt", "gold"), columns))
        for row, gold in zip(table.rows, golds(table, decimal, notes), strict=True):
            problem = row_problem(row, gold, len(problems) + 1, family=path.stem)
            if not row.text("prompt").strip():
                raise UnroteError(f"{row.place}: the question is empty.")
            if (verdict := verify(problem.gold, "")).status is Status.ERROR:
                raise UnroteError(f"{row.place}: {verdict.reason}")
            problems.append(problem)
    distinct = list(with_distinct_ids(problems).values())
    if repeats := len(problems) - len(distinct):
        notes.append(f"Rows that only repeat an earlier one were left out: {repeats} in all.")
    return distinct


def row_problem(row: Row, gold: str, number: int, family: str) -> Problem:
    options = _options(row)
    if options and gold.isdecimal() and gold not in options:
        raise UnroteError(f"{row.place}: the gold {gold} may count options from 0 or from 1. Give its letter instead.")
    listed = "\n".join(f"{letter}. {option}" for letter, option in zip(_LETTERS, options, strict=False))
    prompt = "\n".join(filter(None, (row.text("passage").strip(), said(row, "prompt", "user"), listed)))
    if gold and (unit := row.text("unit").strip()) and read_unit(respell(unit)):
        gold = f"{gold} {unit}"
    given = row.text("id").strip()
    content = digest(prompt, gold)[:12] if prompt.strip() else given or f"row-{number}"
    return Problem(
        id=given or content,
        base_id=row.text("base_id").strip() or content,
        family=row.text("family").strip() or family,
        lang="zh" if re.search("[一-鿿]", prompt) else "en",
        prompt=prompt,
        gold=gold,
    )


def _options(row: Row) -> list[str]:
    """From a list, from a column for each, or from text that lists them one to a line."""
    cell = row.cells.get("options")
    if isinstance(cell, dict):
        cell = cell.get("text", list(cell.values()))
    if isinstance(cell, list):
        options = [str(option) for option in cell]
    else:
        options = re.split(r"\n|\s+(?=[B-J][.．、)]\s*\S)", row.text("options").strip())
        options += [row.text(letter) for letter in _LETTERS[:5]] if row.text("A") and row.text("B") else []
    return [re.sub(r"^\(?[A-J][.．、)]\s*", "", option.strip()) for option in options if option.strip()]


def with_distinct_ids(problems: Sequence[Problem]) -> dict[Problem, Problem]:
    """Two files may each number their problems from 1."""
    distinct = list(dict.fromkeys(problems))
    uses = Counter(problem.id for problem in distinct)
    return {
        p: p if uses[p.id] == 1 else replace(p, id=f"{p.id}-{digest(p.base_id, p.family, p.prompt, p.gold)[:8]}")
        for p in distinct
    }


def said(row: Row, role: str, speaker: str) -> str:
    """The cell's text, or in a list of chat messages, the speaker's last."""
    value = row.cells.get(role)
    if isinstance(value, list) and value and all(isinstance(m, dict) and "content" in m for m in value):
        return next((str(m["content"] or "") for m in reversed(value) if m.get("role", speaker) == speaker), "")
    if isinstance(value, list) and len(value) > 1:
        raise UnroteError(f"{row.place}: the {role} is a list of {len(value)}. Give each its own row.")
    return row.text(role)
