"""A score, together with the shares of the trials that gave no answer to score."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeVar

from unrote.core.problem import Problem
from unrote.core.verdict import Status, Verdict
from unrote.stats.intervals import ClusteredMean, Estimate, wilson
from unrote.store import Outcome

K = TypeVar("K", bound=Hashable)


class Trial(NamedTuple):
    problem: Problem
    outcome: Outcome

    @property
    def verdict(self) -> Verdict:
        return self.outcome.verdict


@dataclass(frozen=True)
class Score:
    rate: Estimate | None
    """The share correct. A failed trial says nothing about the model, so it is left out."""
    correct: int
    graded: int
    attempts: int
    problems: int
    """How many base problems were graded, which are the clusters of a pooled interval."""
    unparsed: float
    truncated: float
    undecided: float
    failed: float

    @classmethod
    def of(cls, trials: Sequence[Trial], *, pooled: bool = True, turn: int = -1) -> Self:
        statuses = [(trial.problem.base_id, trial.outcome.verdicts[turn].status) for trial in trials]
        counts = Counter(status for _, status in statuses)
        correct, graded = counts[Status.CORRECT], len(trials) - counts[Status.ERROR]
        if pooled:
            rate = mean((base, status is Status.CORRECT) for base, status in statuses if status is not Status.ERROR)
        else:
            rate = wilson(correct, graded) if graded else None
        shares = (counts[status] / max(len(trials), 1) for status in _SHARES)
        return cls(
            rate,
            correct,
            graded,
            len(trials),
            len({base for base, status in statuses if status is not Status.ERROR}),
            *shares,
        )


_SHARES = (Status.UNPARSED, Status.TRUNCATED, Status.UNDECIDED, Status.ERROR)


def mean(values: Iterable[tuple[str, float]], *, signed: bool = False) -> Estimate | None:
    clustered = ClusteredMean.of(values, signed=signed)
    return clustered.estimate() if clustered else None


def grouped(trials: Iterable[Trial], key: Callable[[Trial], K]) -> dict[K, list[Trial]]:
    groups = defaultdict(list)
    for trial in trials:
        groups[key(trial)].append(trial)
    return dict(groups)


def answered(trials: Iterable[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.verdict.status is not Status.ERROR]
