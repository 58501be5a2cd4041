"""What each perturbation does to the rate, and whether the answer follows an edit that changes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from unrote.answers import same_answer
from unrote.core.problem import Problem, Relation
from unrote.core.verdict import Status
from unrote.reports.scores import Score, Trial, answered, grouped, mean
from unrote.reports.variations import SIGNIFICANT
from unrote.stats.intervals import ClusteredMean, Estimate
from unrote.stats.significance import holm


@dataclass(frozen=True)
class Effect:
    perturbation: str
    relation: Relation | None
    pairs: int
    original: Score
    perturbed: Score
    change: Estimate
    """The mean over pairs of the perturbed problem's rate less its original's."""
    p_value: float
    """Adjusted for the number of perturbations."""
    significant: bool


@dataclass(frozen=True)
class StaleAnswers:
    """Trials of a problem whose answer had changed, which gave the answer from before the change."""

    stale: int
    trials: int
    rate: Estimate


def effects(trials: Sequence[Trial]) -> list[Effect]:
    by_problem = grouped(trials, lambda trial: trial.problem.id)
    rates = {
        problem: fmean(trial.verdict.correct for trial in graded)
        for problem, members in by_problem.items()
        if (graded := answered(members))
    }
    paired: dict[str, list[tuple[Problem, str]]] = {}
    for problem in (members[0].problem for members in by_problem.values()):
        if problem.perturbation and problem.id in rates and problem.original_id and problem.original_id in rates:
            paired.setdefault(problem.perturbation, []).append((problem, problem.original_id))
    changes = {
        name: change
        for name, pairs in paired.items()
        if (change := ClusteredMean.of(((p.base_id, rates[p.id] - rates[o]) for p, o in pairs), signed=True))
    }
    adjusted = holm([change.p_value() for change in changes.values()])
    return [
        Effect(
            perturbation=name,
            relation=paired[name][0][0].relation,
            pairs=len(paired[name]),
            original=Score.of([trial for _, original in paired[name] for trial in by_problem[original]]),
            perturbed=Score.of([trial for problem, _ in paired[name] for trial in by_problem[problem.id]]),
            change=change.estimate(),
            p_value=p_value,
            significant=p_value < SIGNIFICANT,
        )
        for (name, change), p_value in zip(changes.items(), adjusted, strict=True)
    ]


def stale_answers(trials: Sequence[Trial], problems: Mapping[str, Problem]) -> StaleAnswers | None:
    same, gave = cache(same_answer), []
    for trial in answered(trials):
        problem, verdict = trial.problem, trial.verdict
        if problem.relation not in ("transformed", "changed") or problem.original_id not in problems:
            continue
        old = problems[problem.original_id].gold
        # Where a usual mistake on the new problem leads to the old answer, that answer shows nothing.
        if not any(same(old, trap) for trap in problem.traps.values()):
            gave.append((problem.base_id, verdict.status is Status.WRONG and same(old, verdict.answer or "")))
    rate = mean(gave)
    return rate and StaleAnswers(sum(stale for _, stale in gave), len(gave), rate)
