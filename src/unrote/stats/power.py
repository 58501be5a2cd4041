"""How many problems a paired comparison needs, and how small a difference it can find."""

from collections.abc import Callable
from dataclasses import replace
from math import copysign, sqrt
from statistics import NormalDist

from unrote.stats.intervals import ClusteredMean

POWER = 0.8

_MARGIN = NormalDist().inv_cdf(POWER)
_NIL = 1e-9
_MOST_GROWTH = 1e9


def growth_needed(difference: ClusteredMean, level: float) -> float | None:
    """By what factor the clusters must multiply to find the observed difference. None if it is nil."""

    def suffices(factor: float) -> bool:
        return _is_found(replace(difference, effective=difference.effective * factor), level)

    return _least(suffices, 1, _MOST_GROWTH)


def detectable(difference: ClusteredMean, level: float) -> float | None:
    """The smallest true difference that this many clusters would find. None if they are too few for any."""

    def suffices(gap: float) -> bool:
        # Models that agreed everywhere could not differ by `gap` without disagreeing on that share of problems.
        spread = max(difference.spread, gap * (1 - gap) / 4)
        return _is_found(replace(difference, mean=(1 + gap) / 2, spread=spread, lean=0.0), level)

    return _least(suffices, _NIL, 1)


def _is_found(truth: ClusteredMean, level: float) -> bool:
    """Whether the test rejects even the unlucky sample that only a share 1 - POWER of samples fall below."""
    lead = truth.mean - 0.5
    shortfall = copysign(_MARGIN * sqrt(truth.spread / truth.effective), lead)
    spread = max(truth.spread - truth.lean * shortfall - shortfall**2, 0)
    unlucky = replace(truth, mean=truth.mean - shortfall, spread=spread)
    return abs(lead) - abs(shortfall) > _NIL and unlucky.p_value() < level


def _least(suffices: Callable[[float], bool], low: float, high: float) -> float | None:
    """Bisects on a logarithmic scale."""
    if not suffices(high):
        return None
    while high > low * 1.001:
        middle = sqrt(low * high)
        low, high = (low, middle) if suffices(middle) else (middle, high)
    return high
