"""Stated confidence against how often the answer is right."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from unrote.stats.intervals import ClusteredMean, Estimate

_BINS = 10


class Claim(NamedTuple):
    cluster: Hashable
    confidence: float
    correct: bool


@dataclass(frozen=True)
class Bin:
    answers: int
    confidence: float
    accuracy: Estimate


@dataclass(frozen=True)
class Calibration:
    answers: int
    confidence: float
    accuracy: float
    overconfidence: Estimate
    """Mean confidence less accuracy."""
    p_value: float
    """Against no overconfidence either way on these problems."""
    brier: float
    expected_error: float
    bins: list[Bin]


def calibration(claims: Sequence[Claim]) -> Calibration | None:
    gap = ClusteredMean.of(((c.cluster, c.confidence - c.correct) for c in claims), signed=True)
    each = ClusteredMean.of(enumerate(c.confidence - c.correct for c in claims), signed=True)
    if gap is None or each is None:
        return None
    binned = defaultdict(list)
    for claim in claims:
        binned[min(int(claim.confidence * _BINS + 1e-9), _BINS - 1)].append(claim)
    bins = [
        Bin(len(members), fmean(c.confidence for c in members), accuracy.estimate())
        for _, members in sorted(binned.items())
        if (accuracy := ClusteredMean.of((c.cluster, c.correct) for c in members))
    ]
    return Calibration(
        answers=len(claims),
        confidence=fmean(c.confidence for c in claims),
        accuracy=fmean(c.correct for c in claims),
        overconfidence=gap.estimate(),
        p_value=each.p_value(),
        brier=fmean((c.confidence - c.correct) ** 2 for c in claims),
        expected_error=sum(b.answers * abs(b.confidence - b.accuracy.value) for b in bins) / len(claims),
        bins=bins,
    )
