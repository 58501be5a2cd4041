"""What each perturbation does to the rate, and whether the answer follows an edit that changes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from unrote.answers import same_answer
from unrote.core.problem import Relation
from unrote.core.verdict import Status
from unrote.reports.scores import Score, mean
from unrote.reports.trials import Outline, Trial, answered, grouped
from unrote.stats.intervals import Estimate
from unrote.stats.significance import SIGNIFICANT, holm, paired_difference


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
    """Against no effect on these problems, adjusted for the number of perturbations."""
    significant: bool


@dataclass(frozen=True)
class StaleAnswers:
    """Trials of a problem whose answer had changed, which gave the answer from before the change."""

    stale: int
    trials: int
    rate: Estimate


def effects(trials: Sequence[Trial]) -> list[Effect]:
    originals = {trial.problem.original_id for trial in trials}
    involved = (trial for trial in trials if trial.problem.original_id or trial.problem.id in originals)
    by_problem = grouped(involved, lambda trial: trial.problem.id)
    tallies = {
        problem: (sum(trial.correct for trial in graded), len(graded))
        for problem, members in by_problem.items()
        if (graded := answered(members))
    }
    rates = {problem: correct / graded for problem, (correct, graded) in tallies.items()}
    paired: dict[str, list[tuple[Outline, str]]] = {}
    for problem in (members[0].problem for members in by_problem.values()):
        if problem.kind.perturbation and problem.original_id and {problem.id, problem.original_id} <= rates.keys():
            paired.setdefault(problem.kind.perturbation, []).append((problem, problem.original_id))
    p_values = holm([paired_difference((tallies[p.id], tallies[o]) for p, o in pairs) for pairs in paired.values()])
    return [
        Effect(
            perturbation=name,
            relation=pairs[0][0].kind.relation,
            pairs=len(pairs),
            original=Score.of([trial for _, original in pairs for trial in by_problem[original]]),
            perturbed=Score.of([trial for problem, _ in pairs for trial in by_problem[problem.id]]),
            change=change,
            p_value=p_value,
            significant=p_value < SIGNIFICANT,
        )
        for (name, pairs), p_value in zip(paired.items(), p_values, strict=True)
        if (change := mean(((p.base_id, rates[p.id] - rates[o]) for p, o in pairs), signed=True))
    ]


def stale_answers(trials: Sequence[Trial], problems: Mapping[str, Outline]) -> StaleAnswers | None:
    same, gave = cache(same_answer), []
    for trial in answered(trials):
        problem = trial.problem
        if problem.kind.relation not in ("transformed", "changed") or problem.original_id is None:
            continue
        old = problems[problem.original_id].gold
        # Where a usual mistake on the new problem leads to the old answer, that answer shows nothing.
        if not any(same(old, trap) for trap in problem.traps.values()):
            gave.append((problem.base_id, trial.status is Status.WRONG and same(old, trial.wrong_answer)))
    rate = mean(gave)
    return StaleAnswers(sum(stale for _, stale in gave), len(gave), rate) if rate else None
