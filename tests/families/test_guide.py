"""The family in the guide, with the oracle in the guide, passes the contract."""

import re
import runpy
from collections import Counter
from pathlib import Path

from tests.families.audit import oracle
from tests.families.audit.contract import audit
from unrote.suites.sources import resolve

ROOT = Path(__file__).parents[2]


def test_the_guide_s_family(command):
    guide, example = (ROOT / "docs" / "families.md").read_text("utf-8"), ROOT / "examples" / "tangent_line.py"
    assert re.findall(r"```python\n(.*?)```", guide, re.DOTALL)[0] in example.read_text("utf-8")
    [family] = resolve([str(example)]).families
    Path("oracle.py").write_text(re.findall(r"```py\n(.*?)```", guide, re.DOTALL)[0], "utf-8")
    runpy.run_path("oracle.py", {"oracle": oracle, "TangentLine": family})
    counts = sum((audit(family, index) for index in range(30)), Counter())
    assert (counts["problems"], counts["slips"]) == (30, 30)
    assert command("generate", example, "-n", 20, "--format", "preference", "--out", "pairs.jsonl").returncode == 0
    assert len(Path("pairs.jsonl").read_text("utf-8").splitlines()) == 20
