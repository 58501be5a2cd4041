"""Rows that are read rather than generated: a user's own problems, and what a model wrote in a run."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from unrote.answers import verify
from unrote.answers.claims import document_of, is_argued
from unrote.answers.gold import unwrapped
from unrote.answers.measurements import Measurement
from unrote.answers.rubrics import FULL
from unrote.core.errors import UnroteError
from unrote.core.problem import Problem
from unrote.core.seeds import digest, digest_of_digests, seed_from
from unrote.core.spool import Spool
from unrote.core.verdict import Status
from unrote.datasets.examples import Example, Flawed, Labelled
from unrote.datasets.labels import labelled
from unrote.datasets.recipe import Recipe, Stream
from unrote.store import Outcome, Store
from unrote.suites.selection import Choices
from unrote.suites.sources import table_problems
from unrote.suites.styles import closing, unstyled

_BUCKETS = 32
_WHOLE_ANSWERS = ("once", "confidence", "recorded", "vote", "best-of-n", "weighted-vote", "beam", "mcts", "rollouts")
"""The strategies whose replies answer the prompt itself, with no word from anyone else in between."""
_DATA = re.compile(r"\$[^$]+\$|\d+(?:\.\d+)?")


class Given(NamedTuple):
    problem: Problem
    prompt_by: str = "file"
    solution_by: str = "file"
    rejected: str | None = None
    labelled: Labelled | None = None

    def example(self) -> Example:
        wrong = None if self.rejected is None else Flawed([self.rejected], None, "")
        return Example(
            self.problem,
            lambda rng: wrong,
            prompt_by=self.prompt_by,
            solution_by=self.solution_by,
            labelled=self.labelled,
        )


class Shuffled:
    """A source's rows in an order that depends on their content, since files are often sorted by topic."""

    def __init__(self, stream: Stream, recipe: Recipe, notes: list[str]) -> None:
        path, taken = Path(stream.source), _labelled if recipe.format == "steps" else _accepted
        rows = _of_run(path, taken, notes) if Store.exists(path) else _of_table(stream.source, stream.reading, notes)
        self._buckets = [Spool[tuple[int, Given]]() for _ in range(_BUCKETS)]
        self.edition = digest_of_digests(self._filed(row, recipe.seed) for row in rows)

    def _filed(self, row: Given, seed: int) -> str:
        if row.problem.video or isinstance(document_of(row.problem.gold), Measurement):
            raise UnroteError(
                f"{row.problem.id} is a question on a clip, which would be lost. Only kinematics gives rows with clips."
            )
        rank = seed_from(seed, row.problem.prompt)
        self._buckets[rank % _BUCKETS].append((rank, row))
        problem, rest = row.problem, row[1:] if row.labelled else row[1:-1]
        return digest(problem.id, problem.prompt, problem.gold, problem.solution, *rest)

    def __iter__(self) -> Iterator[Given]:
        for bucket in self._buckets:
            yield from (row for _, row in sorted(bucket, key=lambda each: each[0]))


def _of_table(source: str, reading: Choices | None, notes: list[str]) -> Iterator[Given]:
    refused = 0
    for problem in table_problems([source], reading or Choices(), notes, solutions=True):
        # As in GSM8K, the gold may be a whole solution.
        gold = unwrapped(problem.gold)
        solution = problem.solution or (problem.gold if len(problem.gold) > len(gold) + 20 else None)
        if solution and not verify(gold, solution, problem.prompt):
            refused += 1
            continue
        if solution and not re.search(r"(?:Answer:|答案：)[^\n]*$", solution := solution.strip()):
            solution += "\n" + closing(gold, problem.lang, in_dollars="\\" in gold and "$" not in gold)
        yield Given(replace(problem, gold=gold, solution=solution))
    if refused:
        notes.append(
            f"{Path(source).name}: the solutions of {refused:,} rows do not reach their gold, so they are left out."
        )


def _of_run(
    folder: Path, taken: Callable[[Store, Problem, Sequence[Outcome]], Iterator[Given]], notes: list[str]
) -> Iterator[Given]:
    counts = Counter[str]()
    with Store.reading(folder) as store:
        for problem_id, group in groupby(store.outcomes(), lambda outcome: outcome.key.problem_id):
            problem = store.problem(problem_id)
            outcomes = list(group)
            if is_argued(document_of(problem.gold)):
                outcomes = [each for each in outcomes if not each.verdict.correct or _was_passed(store, each)]
                # No judge has read the responses that a search passed over.
                outcomes = [each._replace(verdicts=each.verdicts[-1:]) for each in outcomes]
                outcomes = [each for each in outcomes if each.key.strategy != "rollouts"]
                counts["argued"] += 1
            text = None if problem.follow_ups else unstyled(problem.prompt, problem.style, problem.lang)
            rows = (
                list(taken(store, replace(problem, prompt=text, gold=unwrapped(problem.gold)), outcomes))
                if text
                else []
            )
            counts.update(problems=1, kept=bool(rows))
            yield from rows
    notes.append(f"{folder.name}: a model's text was kept for {counts['kept']:,} of {counts['problems']:,} problems.")
    if counts["argued"]:
        notes.append(f"{counts['argued']:,} of them need a proof, which is kept only if every judgement of it gave 1.")


def _was_passed(store: Store, outcome: Outcome) -> bool:
    return {judgement.choice for judgement in store.judgements(outcome.key)} == {FULL}


def _labelled(store: Store, problem: Problem, outcomes: Sequence[Outcome]) -> Iterator[Given]:
    for key, verdicts, *_ in outcomes:
        if key.strategy == "rollouts" and (steps := labelled(store.attempt(key), verdicts)):
            own = replace(problem, id=f"{problem.id}-{digest(steps.steps)[:8]}")
            yield Given(own, _origin(problem), f"model:{key.model}", labelled=steps)


def _origin(problem: Problem) -> str:
    return "file" if problem.version is None else "template"


def _accepted(store: Store, problem: Problem, outcomes: Sequence[Outcome]) -> Iterator[Given]:
    """The first response that the checker accepted, and each accepted rewording."""

    def response(outcome: Outcome, turn: int = -1) -> str:
        return store.attempt(outcome.key).replies[turn].text.strip()

    def first(status: Status) -> tuple[Outcome, int] | None:
        """A search's own choice comes before the responses that it passed over."""
        places = ((each, -back) for each in direct for back in range(1, len(each.verdicts) + 1))
        return next(((each, turn) for each, turn in places if each.verdicts[turn].status is status), None)

    direct = [each for each in outcomes if each.key.strategy.partition("+")[0] in _WHOLE_ANSWERS]
    if right := first(Status.CORRECT):
        wrong, author = first(Status.WRONG), f"model:{right[0].key.model}"
        yield Given(replace(problem, solution=response(*right)), _origin(problem), author, wrong and response(*wrong))
    for outcome in outcomes:
        if outcome.key.strategy == "reword" and outcome.verdict.correct:
            asked = store.calls(outcome.key)[1][0][0].content
            wording, author = unstyled(asked, problem.style, problem.lang) or "", f"model:{outcome.key.model}"
            if _is_faithful(wording, problem):
                name = f"{problem.id}-{digest(wording)[:8]}"
                yield Given(replace(problem, id=name, prompt=wording, solution=response(outcome)), author, author)


def _is_faithful(wording: str, problem: Problem) -> bool:
    """It has new words and just the same numbers and formulas, so it has not been given its own answer."""
    before, after = ({"".join(each.split()) for each in _DATA.findall(text)} for text in (problem.prompt, wording))
    gives_away = re.search(r"(?i)answer\s*(?::|is\b)|答案[：:是为]|\\boxed", wording)
    return bool(wording) and wording != problem.prompt and before == after and not gives_away
