"""The figures of one or more runs as a JSON document."""

from dataclasses import asdict
from typing import Any

from unrote.reports.findings import findings
from unrote.reports.report import Report
from unrote.reports.standings import ranking_findings

FORMAT = 1


def summary(report: Report) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "runs": [
            {"path": str(each.store.folder), **each.facts, "finished": each.finished, "warnings": each.warnings}
            for each in report.analyses
        ],
        "results": [
            {**asdict(each.result), "label": each.label, "findings": [f.text for f in findings(each.result)]}
            for each in report.entrants
        ],
        "rankings": [
            {**asdict(each), "findings": [f.text for f in ranking_findings(each)]} for each in report.rankings
        ],
        "robustness": [asdict(panel) for panel in report.robustness],
        "notes": report.notes,
    }
