import json
from pathlib import Path

import pytest

import unrote


@pytest.fixture
def written():
    """Writes a data set to one file, and returns its rows."""

    def write(source, n, out="rows.jsonl", **options):
        unrote.write_dataset(source, n, out, **{"quiet": True, "workers": 1} | options)
        return [json.loads(line) for line in Path(out).read_text("utf-8").splitlines()]

    return write
