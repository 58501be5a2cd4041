"""A row of a user's table as a problem."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from unrote.answers import verify
from unrote.answers.comparing.options import letters_of
from unrote.answers.gold import unwrapped
from unrote.answers.reading.spelling import respell
from unrote.answers.reading.units import read_unit
from unrote.benchmarks.cells import Row, typed
from unrote.benchmarks.columns import Columns
from unrote.benchmarks.decimals import unit_apart
from unrote.benchmarks.options import LETTERS, gold_among, options_of
from unrote.core.errors import UnroteError, unknown
from unrote.core.problem import Lang, Problem
from unrote.core.seeds import digest
from unrote.core.spool import Spool
from unrote.core.verdict import Status

_LEVEL = re.compile(r"(?i)(?:level )?(\d\d?)(?:[.,]0+)?")
_CHINESE = re.compile("[一-鿿]")

PROBLEM_COLUMNS = {
    "gold": "gold ground_truth right_answer gold_answer correct_answer final_answer reference reference_answer "
    "expected expected_answer target answer label 标准答案 参考答案 正确答案 答案 answer_key reward_model.ground_truth",
    "prompt": "question prompt problem problem_text input query 题目 问题 题干 question_stem messages",
    "passage": "passage context 材料",
    "options": "options choices 选项",
    **{letter: f"option_{letter} 选项{letter} {letter}" for letter in LETTERS},
    "unit": "unit units 单位",
    "id": "problem_id id question_id unique_id uid 编号 题号 序号",
    "base_id": "base_id extra_info.base_id",
    "level": "level",
    "family": "family task subject category dataset source 类别 题型",
}
SOLUTION_COLUMN = {"solution": "solution rationale explanation 解答 解析 解题过程"}


def wanted_columns(names: Mapping[str, str], required: Sequence[str], chosen: Mapping[str, str] | None) -> Columns:
    for role in chosen or {}:
        if role not in names:
            raise unknown("column role", role, names)
    return Columns({role: usual.split() for role, usual in names.items()}, required, chosen or {})


def checked(row: Row, problem: Problem) -> Problem:
    """Every row is checked before any request is paid for."""
    if not row.text("prompt").strip():
        raise UnroteError(f"{row.place}: the question is empty.")
    if fault := gold_fault(problem.gold):
        raise UnroteError(f"{row.place}: {fault}")
    return problem


def gold_fault(gold: str) -> str | None:
    if len(final := unwrapped(gold)) < 20 and final.isdecimal():
        return None
    verdict = verify(gold, "")
    return verdict.reason if verdict.status is Status.ERROR else None


def row_problem(row: Row, gold: str, number: int, family: str, benchmark: str | None = None) -> Problem:
    if options := options_of(row):
        gold = gold_among(row, gold, options)
    listed = map("{}. {}".format, LETTERS, options)
    prompt = "\n".join(filter(None, (row.text("passage").strip(), said(row, "prompt", "user"), *listed)))
    if gold and (unit := row.text("unit").strip()) and read_unit(respell(unit)):
        is_whole = unit_apart(unwrapped(gold))[1] or (options and letters_of(gold))
        gold = gold if is_whole else f"{gold} {unit}"
    given = row.text("id").strip()
    content = digest(prompt, gold)[:12] if prompt.strip() else given or f"row-{number}"
    return Problem(
        id=given or content,
        base_id=row.text("base_id").strip() or content,
        family=row.text("family").strip() or family,
        lang=language_of(prompt),
        level=int(level[1]) if (level := _LEVEL.fullmatch(typed(row.cells.get("level")).strip())) else None,
        prompt=prompt,
        gold=gold,
        solution=row.text("solution") or None if "solution" in row.cells else None,
        tags={"benchmark": benchmark} if benchmark else {},
    )


def language_of(text: str) -> Lang:
    return "zh" if not text.isascii() and _CHINESE.search(text) else "en"


def slug(words: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", words.lower()))


def distinct(problems: Iterable[Problem], notes: list[str]) -> Iterator[Problem]:
    """Each problem once, with an id of its own. Two files may each number their problems from 1."""
    kept, seen, uses, repeats = Spool[Problem](), set[int](), Counter[str](), 0
    for problem in problems:
        if (fingerprint := _fingerprint(problem)) in seen:
            repeats += 1
            continue
        seen.add(fingerprint)
        uses[problem.id] += 1
        kept.append(problem)
    if repeats:
        notes.append(f"Rows that only repeat an earlier one were left out: {repeats} in all.")
    shared = {name for name, count in uses.items() if count > 1}
    return (replace(problem, id=longer_id(problem)) if problem.id in shared else problem for problem in kept)


def with_distinct_ids(problems: Sequence[Problem]) -> dict[Problem, Problem]:
    """For each problem, the one that stands for it."""
    kept = dict(zip(dict.fromkeys(map(_fingerprint, problems)), distinct(problems, []), strict=True))
    return {problem: kept[_fingerprint(problem)] for problem in problems}


def _fingerprint(problem: Problem) -> int:
    """A level or a solution that only one file gives does not make another problem."""
    return hash((problem.id, problem.base_id, problem.family, problem.asked, problem.gold))


def longer_id(problem: Problem) -> str:
    return f"{problem.id}-{digest(problem.base_id, problem.family, problem.prompt, problem.gold)[:8]}"


def said(row: Row, role: str, speaker: str) -> str:
    """The cell's text, or in a list of chat messages, the speaker's last."""
    value = row.cells.get(role)
    items: list[Any] = value if isinstance(value, list) else [value]
    if items and all(isinstance(item, dict) for item in items):
        if all("content" in message for message in items):
            return next((_text(m["content"]) for m in reversed(items) if m.get("role", speaker) == speaker), "")
        if all("type" in part for part in items) and any("text" in part for part in items):
            return _text(items)
    if len(items) > 1:
        raise UnroteError(f"{row.place}: the {role} is a list of {len(items)}. Give each its own row.")
    return row.text(role)


def _text(content: object) -> str:
    """A message may come in parts, of which thinking, pictures and calls of tools are not its text."""
    if not isinstance(content, list):
        return "" if content is None else str(content)
    parts = (part.get("text") if isinstance(part, dict) else part for part in content)
    return "\n".join(str(part) for part in parts if part)
