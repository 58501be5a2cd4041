"""Everything that a report says, for the terminal, the page and the JSON alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from unrote.reports.entrants import Entrant, entrants
from unrote.reports.published import Published
from unrote.reports.ranking import Ranking, rankings
from unrote.reports.results import Analysis
from unrote.reports.robustness import Panel, panels
from unrote.reports.searches.comparison import Comparison, comparisons
from unrote.reports.trials import grouped


@dataclass(frozen=True)
class Report:
    analyses: Sequence[Analysis]
    entrants: list[Entrant]
    rankings: list[Ranking]
    robustness: list[Panel]
    searches: list[Comparison]
    notes: list[str]
    """What could not be compared, and why."""

    @classmethod
    def of(cls, analyses: Sequence[Analysis], published: Sequence[Published] = ()) -> Self:
        everyone = entrants(analyses)
        ranked = sorted(rankings(everyone), key=lambda ranking: -ranking.prompts * len(ranking.entrants))
        plotted = panels(everyone, published)
        searches = [each for analysis in analyses for each in comparisons(analysis)]
        notes = [*_unranked(everyone, ranked), *_unplotted(published, plotted)]
        return cls(analyses, everyone, ranked, plotted, searches, notes)

    @property
    def run_notes(self) -> list[str]:
        """Each once, with the names of its runs unless all have it."""
        noted = ((note, run.store.folder.name) for run in self.analyses for note in dict.fromkeys(run.facts["notes"]))
        return [
            note if len(runs) == len(self.analyses) else f"{', '.join(name for _, name in runs)}: {note}"
            for note, runs in grouped(noted, lambda each: each[0]).items()
        ]


def _unranked(everyone: Sequence[Entrant], ranked: Sequence[Ranking]) -> Iterator[str]:
    placed = {standing.result for ranking in ranked for standing in ranking.entrants}
    unplaced = [entrant for entrant in everyone if len(everyone) > 1 and entrant.place not in placed]
    for cause, alike in grouped(unplaced, _cause).items():
        yield f"Not ranked, since {cause}: {', '.join(entrant.label for entrant in alike)}."


def _cause(unranked: Entrant) -> str:
    result = unranked.result
    if result.only_measures and not any(each.intervals["mra_over_questions"] for each in result.measurements.values()):
        return "there is no MRA to rank by"
    return "no other result answered most of the same problems"


def _unplotted(published: Sequence[Published], plotted: Sequence[Panel]) -> Iterator[str]:
    drawn = {panel.benchmark for panel in plotted if panel.published}
    if unused := dict.fromkeys(row.benchmark for row in published if row.benchmark not in drawn):
        yield (
            f"The published scores on {', '.join(unused)} are not plotted, since none is for a model that answered "
            "varied problems here. Check that the table names the models as the runs do."
        )
