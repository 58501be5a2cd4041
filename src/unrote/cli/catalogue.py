"""What `unrote list` shows."""

import json
import sys

from rich.console import Console
from rich.table import Table

from unrote.core.family import summary_of
from unrote.families import all_families, area_of
from unrote.strategies import STRATEGIES
from unrote.suites.sources import SUITES, plug_ins


def show_catalogue(as_json: bool) -> None:
    installed = plug_ins()
    for fault in installed.faults:
        print(fault, file=sys.stderr)
    families = all_families() | installed.families
    entries = [
        *((name, "suite", area, summary) for name, (area, summary) in SUITES.items()),
        *((name, "family", area_of(family), summary_of(family)) for name, family in families.items()),
        *((name, "strategy", "general", summary_of(strategy)) for name, strategy in STRATEGIES.items()),
    ]
    if as_json:
        print(json.dumps([dict(zip(("name", "kind", "area", "summary"), e, strict=True)) for e in entries], indent=2))
        return
    table = Table(box=None, pad_edge=False)
    for heading in ("Name", "Kind", "Area", "Summary"):
        table.add_column(heading, no_wrap=heading != "Summary")
    for entry in entries:
        table.add_row(*entry)
    Console(markup=False).print(table)
