"""The figures of one or more runs as a JSON document."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from unrote.reports.findings import findings
from unrote.reports.results import Analysis

FORMAT = 1


def summary(analyses: Sequence[Analysis]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "runs": [{"path": str(analysis.store.folder), **analysis.facts} for analysis in analyses],
        "results": [
            {**asdict(result), "findings": [finding.text for finding in findings(result)]}
            for analysis in analyses
            for result in analysis.results
        ],
    }
