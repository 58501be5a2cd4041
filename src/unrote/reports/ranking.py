"""Ranking the results that answered the same problems."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from unrote.reports.entrants import Entrant
from unrote.reports.overlap import Overlap, Rates, overlaps
from unrote.reports.scores import mean
from unrote.reports.settings import mismatches
from unrote.stats.intervals import Estimate
from unrote.stats.pairs import Pair, compare_pairs, possible_ranks

_MOST_NAMED = 3


@dataclass(frozen=True)
class Standing:
    label: str
    result: int
    """Its index among the report's results."""
    rate: Estimate
    """The mean of its rates on the common prompts, so each counts alike however many trials it had."""
    rank: int
    best_rank: int
    worst_rank: int


@dataclass(frozen=True)
class Ranking:
    name: str
    prompts: int
    problems: int
    """How many base problems those prompts come from."""
    left_out: int
    """Prompts that some entrant was asked but not all of them answered."""
    entrants: list[Standing]
    pairs: list[Pair]
    """Each refers to two of `entrants` by index."""
    warnings: list[str]


def rankings(entrants: Sequence[Entrant]) -> list[Ranking]:
    if len(entrants) < 2:
        return []
    rates = {entrant: Rates.of(entrant.series.trials) for entrant in entrants}
    return [_ranking(shared, rates) for shared in overlaps(rates) if len(shared.members) > 1]


def _ranking(shared: Overlap[Entrant], rates: Mapping[Entrant, Rates]) -> Ranking:
    clusters = [problem.base_id for problem in shared.problems]
    rows = {entrant: [rates[entrant].rates[p.content] for p in shared.problems] for entrant in shared.members}
    means = {entrant: rate for entrant, row in rows.items() if (rate := mean(zip(clusters, row, strict=True)))}
    # Rounded, so that the order in which floats were added cannot break a tie.
    values = {entrant: round(rate.value, 12) for entrant, rate in means.items()}
    order = sorted(values, key=lambda entrant: -values[entrant])
    pairs = compare_pairs(clusters, [rows[entrant] for entrant in order])
    standings = [
        Standing(
            entrant.label,
            entrant.place,
            means[entrant],
            1 + sum(value > values[entrant] for value in values.values()),
            *possible_ranks(place, len(order), pairs),
        )
        for place, entrant in enumerate(order)
    ]
    names = list(dict.fromkeys(p.kind.benchmark or p.kind.family for p in shared.problems))
    name = ", ".join(names[:_MOST_NAMED]) + f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
    return Ranking(name, len(clusters), len(set(clusters)), shared.left_out, standings, pairs, list(_warnings(order)))


def _warnings(entrants: Sequence[Entrant]) -> Iterator[str]:
    yield from mismatches([entrant.conditions for entrant in entrants])
    if cut := [entrant.label for entrant in entrants if entrant.result.score.truncated > 0.1]:
        yield f"Over a tenth of the responses were cut off, and earn nothing, for {', '.join(cut)}."
    if unfinished := [entrant.label for entrant in entrants if not entrant.result.finished]:
        yield f"The run is unfinished for {', '.join(unfinished)}, so the problems compared may not be a fair sample."
