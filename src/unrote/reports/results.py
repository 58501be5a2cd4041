"""All the figures of a run: one result for each model and strategy in it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unrote.answers.checker import DIGITS
from unrote.core.problem import Problem
from unrote.core.verdict import Status
from unrote.reports.effects import Effect, StaleAnswers, effects, stale_answers
from unrote.reports.mistakes import Trap, Turn, traps, turns
from unrote.reports.scores import Score, Trial, grouped
from unrote.reports.variations import VariationSet, variation_sets
from unrote.stats.calibration import Calibration, Claim, calibration
from unrote.store import Store


@dataclass(frozen=True)
class Result:
    run: str
    model: str
    strategy: str
    score: Score
    families: dict[str, Score]
    """This and `styles` leave out perturbed problems, which only one style has."""
    styles: dict[str, Score]
    variation_sets: list[VariationSet]
    effects: list[Effect]
    stale_answers: StaleAnswers | None
    traps: list[Trap]
    turns: list[Turn]
    calibration: Calibration | None
    input_tokens: int
    output_tokens: int
    warnings: list[str]


@dataclass(frozen=True)
class Analysis:
    store: Store
    facts: dict[str, Any]
    results: list[Result]
    trials: list[list[Trial]]
    """The trials behind each result."""


def analyse(store: Store) -> Analysis:
    facts: dict[str, Any] = {"settings": {}, "notes": []} | store.facts()
    if (rule := facts.get("rule")) and (rule["digits"], rule["tolerance"]) != (DIGITS, 0):
        rounded = f"needed {rule['digits']} significant digits" if rule["digits"] else "were not accepted"
        facts["notes"].append(f"Rounded answers {rounded}, and the relative tolerance was {rule['tolerance']:g}.")
    problems = {problem.id: problem for problem in store.problems()}
    trials = (Trial(problems[outcome.key.problem_id], outcome) for outcome in store.outcomes())
    groups = grouped(trials, lambda trial: (trial.outcome.key.model, trial.outcome.key.strategy))
    results = [_result(store, facts, *key, members, problems) for key, members in groups.items()]
    return Analysis(store, facts, results, list(groups.values()))


def _result(
    store: Store,
    facts: Mapping[str, Any],
    model: str,
    strategy: str,
    trials: Sequence[Trial],
    problems: Mapping[str, Problem],
) -> Result:
    def scores_by(key: Callable[[Problem], str | None]) -> dict[str, Score]:
        groups = grouped((t for t in trials if t.problem.perturbation is None), lambda t: key(t.problem))
        return {name: Score.of(members) for name, members in groups.items() if name}

    warnings, settings = [], facts["settings"]
    planned = len(problems) * settings.get("trials", 0)
    if len(trials) < planned:
        warnings.append(
            f"The run is unfinished: {len(trials):,} of {planned:,} trials are stored, and they are not a fair "
            "sample, since short responses arrive first. Run the same command again to finish it."
        )
    if settings.get("temperature") == 0 and settings["trials"] > 1:
        warnings.append(
            "At temperature 0 the trials of a problem are copies, not samples, so the p-values and the intervals "
            "of single variations do not hold. The pooled intervals still do."
        )
    elif settings.get("temperature") and store.repeats_itself(model, strategy):
        warnings.append(
            "Every trial of each problem has the very same text. The server is probably not sampling, or is "
            "answering from a cache, and then the p-values and the intervals of single variations do not hold."
        )
    claims = [
        Claim(problem.base_id, outcome.confidence, outcome.verdict.correct)
        for problem, outcome in trials
        if outcome.confidence is not None and outcome.verdict.status in (Status.CORRECT, Status.WRONG)
    ]
    return Result(
        run=str(store.folder),
        model=model,
        strategy=strategy,
        score=Score.of(trials),
        families=scores_by(lambda problem: problem.family),
        styles=scores_by(lambda problem: problem.style),
        variation_sets=variation_sets(trials),
        effects=effects(trials),
        stale_answers=stale_answers(trials, problems),
        traps=traps(trials),
        turns=turns(trials),
        calibration=calibration(claims),
        input_tokens=sum(trial.outcome.input_tokens for trial in trials),
        output_tokens=sum(trial.outcome.output_tokens for trial in trials),
        warnings=warnings,
    )


def labels(results: Sequence[Result]) -> list[str]:
    """The shortest names that tell the results apart."""
    namings: list[Callable[[Result], str]] = [
        lambda r: r.model.rpartition("/")[2],
        lambda r: r.model,
        lambda r: f"{r.model.rpartition('/')[2]} ({r.strategy})",
        lambda r: f"{r.model} ({r.strategy})",
        lambda r: f"{r.model} ({r.strategy}, {Path(r.run).name})",
    ]
    for naming in namings:
        if len(set(names := [naming(result) for result in results])) == len(results):
            return names
    return [f"{name} #{number}" for number, name in enumerate(names, 1)]
