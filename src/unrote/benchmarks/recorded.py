"""Responses that were collected elsewhere, read so that they can be graded here."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from unrote.answers.reading.spelling import respell
from unrote.answers.reading.units import read_unit
from unrote.benchmarks import aiw
from unrote.benchmarks.decimals import Mark, golds
from unrote.benchmarks.tables import Columns, Row, read_table
from unrote.core.attempt import Attempt, AttemptKey, Reply
from unrote.core.errors import UnroteError, unknown
from unrote.core.problem import Problem
from unrote.core.seeds import digest

STRATEGY = "recorded"

_NAMES = {
    "gold": "gold ground_truth right_answer gold_answer correct_answer reference reference_answer expected "
    "expected_answer target answer label 标准答案 参考答案 正确答案 答案",
    "response": "response model_response completion model_output output generation prediction model_answer "
    "answer 模型回答 模型输出 模型答案 回答 回复 输出 答案",
    "prompt": "question prompt problem input query 题目 问题 题干",
    "id": "problem_id id question_id unique_id uid 编号 题号 序号",
    "base_id": "base_id",
    "prompt_id": "prompt_id",
    "model": "model model_name 模型 模型名称",
    "strategy": "strategy",
    "unit": "unit units 单位",
    "family": "family task subject category dataset source 类别 题型",
    "correct": "correct is_correct upstream_correct 是否正确",
    "finish": "finish_reason stop_reason status",
}
_TRUTH = dict.fromkeys(("true", "1", "yes", "是"), True) | dict.fromkeys(("false", "0", "no", "否"), False)
_CUT_OFF = ("length", "max_tokens", "truncated")


@dataclass
class Recording:
    problems: list[Problem] = field(default_factory=list)
    attempts: list[tuple[AttemptKey, Attempt]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    labels: dict[AttemptKey, bool] = field(default_factory=dict)
    """Whether the file itself calls the response correct."""


def read_recorded(
    paths: Sequence[Path],
    *,
    as_aiw: bool = False,
    columns: Mapping[str, str] | None = None,
    decimal: Mark | None = None,
) -> Recording:
    for role in columns or {}:
        if role not in _NAMES:
            raise unknown("column role", role, _NAMES)
    wanted = Columns({role: names.split() for role, names in _NAMES.items()}, ("gold", "response"), columns or {})
    recording, found = Recording(), list[tuple[Row, aiw.Entry | Problem]]()
    for path in {path.resolve(): path for path in paths}.values():
        table = read_table(path, wanted)
        by_authors = (table.columns["gold"], table.columns["response"]) == ("right_answer", "model_response")
        for row, gold in zip(table.rows, golds(table, decimal, recording.notes), strict=True):
            if (as_aiw or by_authors) and "prompt" in table.columns:
                found.append((row, _entry(path, row, gold)))
            else:
                found.append((row, _problem(row, gold, len(found) + 1)))

    entries = list(dict.fromkeys(asked for _, asked in found if isinstance(asked, aiw.Entry)))
    entries.sort(key=lambda entry: (entry.number or 0, entry.turns))
    problems: dict[aiw.Entry | Problem, Problem] = dict(zip(entries, aiw.arrange(entries), strict=True))
    problems |= _with_distinct_ids([asked for _, asked in found if isinstance(asked, Problem)]).items()
    recording.problems = list(problems.values())
    recording.notes += aiw.notes(recording.problems)

    trials = Counter[tuple[str, str, str]]()
    for row, asked in found:
        cell = row.text("model").strip() or "unnamed", row.text("strategy").strip() or STRATEGY, problems[asked].id
        key = AttemptKey(*cell, trials[cell])
        recording.attempts.append((key, _attempt(row)))
        if (label := _TRUTH.get(row.text("correct").strip().lower())) is not None:
            recording.labels[key] = label
        trials[cell] += 1
    return recording


def _entry(path: Path, row: Row, gold: str) -> aiw.Entry:
    """The authors' collector puts the prompt's id in the file's name."""
    named = re.search(r"_(\d+)-promptid", path.name)
    number = row.text("prompt_id").strip() or (named[1] if named else "")
    return aiw.Entry(int(number) if number.isdecimal() else None, (row.text("prompt"),), gold)


def _problem(row: Row, gold: str, number: int) -> Problem:
    prompt, given = _said(row, "prompt", "user"), row.text("id").strip()
    if gold and (unit := row.text("unit").strip()) and read_unit(respell(unit)):
        gold = f"{gold} {unit}"
    content = digest(prompt, gold)[:12] if prompt.strip() else given or f"row-{number}"
    return Problem(
        id=given or content,
        base_id=row.text("base_id").strip() or content,
        family=row.text("family").strip() or "imported",
        lang="zh" if re.search("[一-鿿]", prompt) else "en",
        prompt=prompt,
        gold=gold,
    )


def _with_distinct_ids(problems: Sequence[Problem]) -> dict[Problem, Problem]:
    """Two files may each number their problems from 1."""
    distinct = list(dict.fromkeys(problems))
    uses = Counter(problem.id for problem in distinct)
    return {p: p if uses[p.id] == 1 else replace(p, id=f"{p.id}-{digest(repr(p))[:8]}") for p in distinct}


def _attempt(row: Row) -> Attempt:
    finish = row.text("finish").strip().lower()
    if finish == "error" and not row.text("response"):
        return Attempt(error="The file records that this request failed.")
    if "response" not in row.cells:
        raise UnroteError(f"{row.place} has no response. Give it an empty one if the model said nothing.")
    return Attempt((Reply(_said(row, "response", "assistant"), finish in _CUT_OFF),))


def _said(row: Row, role: str, speaker: str) -> str:
    """The cell's text, or in a list of chat messages, the speaker's last."""
    value = row.cells.get(role)
    if isinstance(value, list) and value and all(isinstance(m, dict) and "content" in m for m in value):
        return next((str(m["content"] or "") for m in reversed(value) if m.get("role", speaker) == speaker), "")
    if isinstance(value, list) and len(value) > 1:
        raise UnroteError(f"{row.place}: the {role} is a list of {len(value)}. Give each its own row.")
    return row.text(role)
