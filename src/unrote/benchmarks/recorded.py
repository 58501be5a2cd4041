"""Responses that were collected elsewhere, read so that they can be graded here."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from unrote.answers.claims import document_of
from unrote.answers.measurements import Measurement
from unrote.benchmarks import aiw
from unrote.benchmarks.cells import Row
from unrote.benchmarks.decimals import Mark, with_golds
from unrote.benchmarks.doubts import noting_doubts
from unrote.benchmarks.keys import neutral
from unrote.benchmarks.rows import PROBLEM_COLUMNS, row_problem, said, wanted_columns, with_distinct_ids
from unrote.benchmarks.tables import read_table
from unrote.core.attempt import Attempt, AttemptKey, Reply
from unrote.core.errors import UnroteError
from unrote.core.problem import Problem

STRATEGY = "recorded"

RESPONSE_COLUMNS = PROBLEM_COLUMNS | {
    "response": "response model_response completion model_output output generation prediction model_answer "
    "answer 模型回答 模型输出 模型答案 回答 回复 输出 答案",
    "prompt_id": "prompt_id",
    "model": "model model_name 模型 模型名称",
    "strategy": "strategy",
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

    def with_attempts(self, rows: Iterable[tuple[Row, Problem]]) -> Self:
        trials = Counter[tuple[str, str, str]]()
        for row, problem in rows:
            cell = row.text("model").strip() or "unnamed", row.text("strategy").strip() or STRATEGY, problem.id
            key = AttemptKey(*cell, trials[cell])
            self.attempts.append((key, _attempt(row)))
            if (label := _TRUTH.get(row.text("correct").strip().lower())) is not None:
                self.labels[key] = label
            trials[cell] += 1
        return self


def read_recorded(
    paths: Sequence[Path],
    *,
    as_aiw: bool = False,
    columns: Mapping[str, str] | None = None,
    decimal: Mark | None = None,
) -> Recording:
    wanted = wanted_columns(RESPONSE_COLUMNS | {"perturbation": "perturbation"}, ("gold", "response"), columns)
    recording, found = Recording(), list[tuple[Row, aiw.Entry | Problem]]()
    for path in each_once(paths):
        table = read_table(path, wanted)
        by_authors = (table.columns["gold"], table.columns["response"]) == ("right_answer", "model_response")
        rows = noting_doubts(with_golds(table, decimal, recording.notes), decimal, recording.notes)
        for row, gold in _without_probes(path, rows, recording.notes):
            if (as_aiw or by_authors) and "prompt" in table.columns:
                found.append((row, _entry(path, row, gold)))
            else:
                found.append((row, row_problem(row, gold, len(found) + 1, family="imported")))

    entries = list(dict.fromkeys(asked for _, asked in found if isinstance(asked, aiw.Entry)))
    entries.sort(key=lambda entry: (entry.number or 0, entry.turns))
    problems: dict[aiw.Entry | Problem, Problem] = dict(zip(entries, aiw.arrange(entries), strict=True))
    problems |= with_distinct_ids([asked for _, asked in found if isinstance(asked, Problem)]).items()
    recording.problems = list(dict.fromkeys(problems.values()))
    recording.notes += aiw.notes(recording.problems)
    return recording.with_attempts((row, problems[asked]) for row, asked in found)


def read_answers(paths: Sequence[Path], problems: Sequence[Problem], columns: Mapping[str, str] | None) -> Recording:
    """Responses to known problems. A row quotes its problem, or failing that gives its id, which can shift."""
    names = {role: RESPONSE_COLUMNS[role] for role in ("id", "prompt", "response", "model", "strategy", "finish")}
    wanted, by_id = wanted_columns(names, ("response",), columns), {problem.id: problem for problem in problems}
    by_text = {"".join(text.split()): each for each in problems for text in (each.prompt, neutral(each.prompt))}

    def answered(row: Row) -> Problem:
        asked, named = "".join(said(row, "prompt", "user").split()), by_id.get(row.text("id").strip())
        if quoted := [text for text in by_text if text in asked]:
            found = by_text[max(quoted, key=len)]
            return named if named and named.prompt == found.prompt else found
        if named and not asked:
            return named
        raise UnroteError(
            f"{row.place} answers none of the suite's problems. It needs the whole question, word for word, "
            f"or else no question and a problem_id such as {problems[0].id}."
        )

    found = [(row, answered(row)) for path in each_once(paths) for row in read_table(path, wanted)]
    used = {problem.id for _, problem in found}
    notes = [f"The files answer {len(used)} of the suite's {len(problems)} problems."] * (len(used) < len(problems))
    return Recording([problem for problem in problems if problem.id in used], notes=notes).with_attempts(found)


def each_once(paths: Sequence[Path]) -> Iterable[Path]:
    return {path.resolve(): path for path in paths}.values()


def probes_left_out(path: Path, probes: int, kept: int) -> list[str]:
    if probes and not kept:
        raise UnroteError(f"{path} holds only probes. To grade them again, name their run.")
    note = f"{probes:,} rows of {path.name} are probes, and were left out. To grade them, name their run."
    return [note] if probes else []


def _without_probes(path: Path, rows: Iterable[tuple[Row, str]], notes: list[str]) -> Iterator[tuple[Row, str]]:
    """An export does not pair a measurement's probes with it, so they would count as plain questions."""
    probes = kept = 0
    for row, gold in rows:
        if row.text("perturbation").strip() and isinstance(document_of(gold), Measurement):
            probes += 1
        else:
            kept += 1
            yield row, gold
    notes += probes_left_out(path, probes, kept)


def _entry(path: Path, row: Row, gold: str) -> aiw.Entry:
    """The authors' collector puts the prompt's id in the file's name."""
    named = re.search(r"_(\d+)-promptid", path.name)
    number = row.text("prompt_id").strip() or (named[1] if named else "")
    return aiw.Entry(int(number) if number.isdecimal() else None, (row.text("prompt"),), gold)


def _attempt(row: Row) -> Attempt:
    finish = row.text("finish").strip().lower()
    if finish == "error" and not row.text("response"):
        return Attempt(error="The file records that this request failed.")
    if "response" not in row.cells:
        raise UnroteError(f"{row.place} has no response. Give it an empty one if the model said nothing.")
    return Attempt((Reply(said(row, "response", "assistant"), finish in _CUT_OFF),))
