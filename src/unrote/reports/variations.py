"""Does the rate swing between problems that differ only in ways that should not matter?"""

from collections.abc import Sequence
from dataclasses import dataclass

from unrote.reports.scores import Score
from unrote.reports.trials import Trial, grouped
from unrote.stats.significance import SIGNIFICANT, holm, homogeneity


@dataclass(frozen=True, slots=True)
class Variation:
    variation: int
    problem_id: str
    gold: str
    score: Score

    @property
    def rate(self) -> float:
        return self.score.correct / self.score.graded


@dataclass(frozen=True)
class VariationSet:
    family: str
    level: int | None
    lang: str
    style: str | None
    variations: list[Variation]
    worst: Variation | None
    best: Variation | None
    p_value: float | None
    """Adjusted for the number of sets tested. None where there is nothing to test."""
    fluctuates: bool


def variation_sets(trials: Sequence[Trial]) -> list[VariationSet]:
    originals = (t for t in trials if t.problem.variation is not None and t.problem.kind.perturbation is None)
    sets = {kind: _variations(members) for kind, members in grouped(originals, lambda t: t.problem.kind).items()}
    graded = {key: [v for v in variations if v.score.graded] for key, variations in sets.items()}
    raw = {
        key: homogeneity([v.score.correct for v in variations], [v.score.graded for v in variations])
        for key, variations in graded.items()
        if len(variations) > 1 and any(v.score.graded > 1 for v in variations)
    }
    adjusted = dict(zip(raw, holm(list(raw.values())), strict=True))
    return [
        VariationSet(
            key.family,
            key.level,
            key.lang,
            key.style,
            variations,
            worst=min(graded[key], key=lambda v: v.rate, default=None),
            best=max(graded[key], key=lambda v: v.rate, default=None),
            p_value=adjusted.get(key),
            fluctuates=adjusted.get(key, 1) < SIGNIFICANT,
        )
        for key, variations in sets.items()
    ]


def _variations(trials: Sequence[Trial]) -> list[Variation]:
    problems = grouped(trials, lambda t: (t.problem.variation or 0, t.problem.id, t.problem.gold))
    return [Variation(*key, Score.of(members, pooled=False)) for key, members in sorted(problems.items())]
