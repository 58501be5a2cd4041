"""Whether rates differ by more than sampling noise, allowing for how many were compared."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import chdtrc

SIGNIFICANT = 0.05

Tally = tuple[int, int]
"""The correct trials of a problem, and all its trials."""

_DRAWS = 19_999
_LARGE_CELL = 5


def homogeneity(correct: Sequence[int], trials: Sequence[int]) -> float:
    """The p-value of the hypothesis that every variation has the same rate.

    Pearson's statistic is compared with the chi-squared distribution where every expected count is
    large, and otherwise with its value when the right answers are dealt out among the trials at random.
    """
    hits, sizes = np.array(correct), np.array(trials)
    rate = hits.sum() / sizes.sum()
    if rate in (0, 1):
        return 1.0
    variance = sizes * rate * (1 - rate)
    observed = ((hits - sizes * rate) ** 2 / variance).sum()
    if sizes.min() * min(rate, 1 - rate) >= _LARGE_CELL:
        return float(chdtrc(len(sizes) - 1, observed))
    rng, extreme = np.random.default_rng(0), 0
    for batch in np.array_split(np.arange(_DRAWS), 1 + len(sizes) // 100):
        dealt = rng.multivariate_hypergeometric(sizes, hits.sum(), size=len(batch))
        extreme += int((((dealt - sizes * rate) ** 2 / variance).sum(axis=1) >= observed - 1e-9).sum())
    return (1 + extreme) / (1 + _DRAWS)


def paired_difference(pairs: Iterable[tuple[Tally, Tally]]) -> float:
    """The p-value of the hypothesis that the two problems of every pair have the same rate.

    This is the Cochran-Mantel-Haenszel test with its continuity correction. With one trial a side it is McNemar's.
    """
    excess = variance = 0.0
    for (hits, size), (other_hits, other_size) in pairs:
        total = size + other_size
        rate = (hits + other_hits) / total
        excess += hits - size * rate
        variance += size * other_size * rate * (1 - rate) / (total - 1)
    return float(chdtrc(1, max(abs(excess) - 0.5, 0) ** 2 / variance)) if variance else 1.0


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them is at most the level used."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = highest
    return adjusted
