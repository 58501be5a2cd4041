"""Choosing the transcripts that a report shows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from unrote.core.verdict import Status
from unrote.reports.markup import LONGEST
from unrote.reports.scores import Trial
from unrote.store import Store

MOST = 2000
_MOST_CHARACTERS = 6_000_000
_CONFIDENT = 5


@dataclass(frozen=True)
class Shown:
    label: str
    trial: Trial
    messages: list[tuple[str, str]]
    """Each a role (user, reasoning or assistant) and its text."""


Labelled = tuple[str, Store, Trial]


def sample(trials: Sequence[Labelled]) -> list[Shown]:
    """All of them if they fit, or else a spread over problems and statuses, in the run's order."""
    seen, turns = Counter[tuple[str, str, Status]](), []
    for label, _, trial in trials:
        cell = label, trial.problem.id, trial.verdict.status
        turns.append(seen[cell])
        seen[cell] += 1
    # The golden ratio scatters the places evenly, so a cut part-way through a turn favours no end of the run.
    ranked = sorted(range(len(trials)), key=lambda place: (turns[place], place * 0.6180339887 % 1))
    shown, size = {}, 0
    for place in ranked[:MOST]:
        shown[place] = _shown(*trials[place])
        size += sum(min(len(text), LONGEST) for _, text in shown[place].messages)
        if size > _MOST_CHARACTERS:
            break
    return [shown[place] for place in sorted(shown)]


def confidently_wrong(trials: Sequence[Labelled]) -> list[Shown]:
    """The surest wrong answers, one for each problem. Among equals, those that argue their case come first."""
    wrong = [each for each in trials if each[2].verdict.status is Status.WRONG and each[2].outcome.confidence]
    wrong.sort(key=lambda each: (each[2].outcome.confidence, each[2].outcome.output_tokens), reverse=True)
    surest: dict[tuple[str, str], Labelled] = {}
    for label, store, trial in wrong:
        surest.setdefault((label, trial.problem.base_id), (label, store, trial))
    return [_shown(*each) for each in list(surest.values())[:_CONFIDENT]]


def _shown(label: str, store: Store, trial: Trial) -> Shown:
    attempt, calls = store.transcript(trial.outcome.key)
    messages = []
    for sent, completion in calls:
        messages += [
            ("user", sent[-1].content),
            ("reasoning", completion.reasoning),
            ("assistant", completion.text),
        ]
    if not calls:
        messages = [("user", trial.problem.prompt), *(("assistant", reply.text) for reply in attempt.replies)]
    return Shown(label, trial, [(role, text) for role, text in messages if text or role == "assistant"])
