"""The real Lean checks samples of every formal proof."""

import re
import subprocess
from pathlib import Path

import pytest

from unrote.core.family import WorkedFamily
from unrote.core.seeds import rng_from
from unrote.families import all_families

pytestmark = pytest.mark.slow

FORMAL = [
    name
    for name, family in all_families().items()
    if issubclass(family, WorkedFamily) and family.formal is not WorkedFamily.formal
]


def checked(lean, theorems):
    parts = (f"namespace P{n}\n{each.statement} := {each.proof}\nend P{n}\n" for n, each in enumerate(theorems))
    Path("Sample.lean").write_text("set_option autoImplicit false\n" + "\n".join(parts), "utf-8")
    return subprocess.run([lean, "Sample.lean"], capture_output=True, text=True, timeout=600, check=False)


def sampled(name, count):
    family = all_families()[name]
    return [family.sample(rng_from("lean", name, index), index % family.levels + 1).formal() for index in range(count)]


@pytest.mark.parametrize("name", FORMAL)
def test_lean_accepts_the_proofs_without_a_warning(lean, name):
    theorems = sampled(name, 9)
    assert not any(re.search(r"\b(?:sorry|admit|axiom|import|native_decide)\b", "\n".join(each)) for each in theorems)
    result = checked(lean, theorems)
    assert (result.returncode, result.stdout) == (0, "")


def test_lean_refuses_a_false_statement(lean):
    [theorem] = sampled("induction", 1)
    assert checked(lean, [theorem._replace(statement=f"{theorem.statement} + 1")]).returncode == 1
