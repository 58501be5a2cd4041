"""A user's own families."""

import json
import re
from itertools import combinations
from pathlib import Path

import pytest

import unrote
from unrote.cli.catalogue import show_catalogue
from unrote.suites import select
from unrote.suites.selection import Choices

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "handshakes.py")
SOURCE = """import random
from dataclasses import dataclass, replace
from unrote import Exact, Family, preserves

@dataclass(frozen=True)
class Doubles(Family):
    n: int

    @classmethod
    def sample(cls, rng, level):
        return cls(rng.randint(1, 99))

    def prompt(self, lang):
        return f"Twice {self.n}?"

    def answer(self):
        return Exact(2 * self.n)

    @preserves
    def idle(self, rng):
        return replace(self)
"""


def test_the_example_counts_pairs():
    for problem in unrote.generate(EXAMPLE, 20):
        assert int(problem.gold) == len(list(combinations(range(int(problem.prompt.split()[0])), 2)))
    problems = select([EXAMPLE], Choices(lang="zh")).problems
    assert len(problems) == 6 * (3 + 3)
    assert {each.relation for each in problems} == {None, "preserved", "transformed", "changed"}


def test_one_family_of_a_file_is_chosen_by_either_name():
    Path("mine.py").write_text(SOURCE + "class MoreDoubles(Doubles): pass\n")
    assert [each.family for each in unrote.generate("mine.py", 2)] == ["doubles", "more-doubles"]
    for name in ("MoreDoubles", "more-doubles"):
        assert {each.family for each in unrote.generate(f"mine.py:{name}", 2)} == {"more-doubles"}
    with pytest.raises(unrote.UnroteError, match="Did you mean 'doubles'"):
        unrote.generate("mine.py:Double", 1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("n: int", "n: int (", "line 7: SyntaxError"),
        ("import random", "import randum", "line 1: ModuleNotFoundError"),
        ("rng.randint(1, 99)", "1 // 0", "line 11: ZeroDivisionError"),
        ("rng.randint(1, 99)", "random.getrandbits(60)", "line 9: ValueError: the same seed gave two different"),
        ("return cls(", "cls(", "line 9: TypeError: sample() must return a Doubles, not None"),
        ('return f"', 'f"', "line 13: TypeError: prompt() must return"),
        ("Exact(2 * self.n)", "2 * self.n", "line 16: TypeError: answer() must return an answer such as Exact(7)"),
        ("Exact(2 * self.n)", "Exact('{1')", "line 16: ValueError: answer() gave '{1'. The gold cannot be read"),
        ("replace(self)", "replace(self, n=0)", "line 19: AssertionError: idle turned the answer"),
        ("return replace", "replace", "line 19: TypeError: idle must return the edited problem"),
        ("def answer", "def anser", "Doubles does not define answer()"),
        ("Doubles(Family)", "Doubles", "defines no subclass of unrote.Family"),
    ],
)
def test_a_fault_is_placed_before_anything_is_sent(server, old, new, message):
    Path("mine.py").write_text(SOURCE.replace(old, new))
    with pytest.raises(unrote.UnroteError, match=rf"^mine\.py\W+{re.escape(message)}"):
        server.run("mine.py")
    assert not server.requests


def test_two_families_cannot_share_a_name():
    Path("mine.py").write_text(SOURCE.replace("Doubles", "Siblings"))
    with pytest.raises(unrote.UnroteError, match="Two families are called 'siblings'"):
        select(["mine.py", "siblings"], Choices())


def test_plug_ins_that_are_broken_or_clash_leave_the_rest(monkeypatch, tmp_path, capsys):
    Path("lab_families.py").write_text(SOURCE + "class Siblings(Doubles): pass\n")
    Path("lab-1.dist-info").mkdir()
    Path("lab-1.dist-info/METADATA").write_text("Name: lab\nVersion: 1\n")
    Path("lab-1.dist-info/entry_points.txt").write_text(
        "[unrote.families]\nbroken = lab_absent:X\nclash = lab_families:Siblings\ndoubles = lab_families:Doubles\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    show_catalogue(as_json=True)
    listed, said = capsys.readouterr()
    areas = {entry["name"]: entry["area"] for entry in json.loads(listed)}
    assert (areas["doubles"], areas["siblings"], areas["gsm8k"]) == ("plug-in", "commonsense", "maths")
    assert re.fullmatch(r".*broken.*No module named 'lab_absent'.\n.*clash.*'siblings' is taken.*\n", said)
    assert unrote.generate("doubles", 1)[0].prompt.startswith("Twice")
    with pytest.raises(unrote.UnroteError, match="No module named 'lab_absent'"):
        unrote.generate("broken", 1)
