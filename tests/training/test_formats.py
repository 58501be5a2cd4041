"""What a released training run left behind. These files and names never change."""

import json
from pathlib import Path

import pytest

import unrote
from tests.training.recipes import SFT, recipe
from unrote.training.jobs import jobs_of
from unrote.training.reading import Written
from unrote.training.rows import Source

FORMAT_1 = Path(__file__).with_name("format-1")


def test_a_run_that_was_interrupted_finds_its_stages_again():
    written = Written.read(FORMAT_1 / "recipe.toml", {})
    assert {job.folder.name: job.seed for job in jobs_of(written, 0, Source(written.path, 0.1), Path())} == {
        "1-sft-decac22aeb": 2090657782,
        "2-preference-de3341ca11": 1344745467,
        "3-prm-f1b09a2914": 285651022,
        "4-expert-2a0c176f1d": 331641190,
        "4-expert-6cd16fc1c0": 1834819628,
        "5-grpo-28dbe0e85c": 1572877294,
    }


def places(document, name=""):
    if isinstance(document, list):
        return {place for each in document for place in places(each, name)}
    if not isinstance(document, dict) or name.endswith((".recipe", ".settings")):
        return {name}
    return {place for key, each in document.items() for place in {name, *places(each, f"{name}.{key}")}}


@pytest.mark.slow
def test_results_keep_every_key_of_format_1(guesser):
    rest = '[study]\nseeds = [0, 1]\ntest = "all"\nvalidation_rows = 4\narms = { a = {}, b = { "stages.1.rows" = 8 } }'
    unrote.train(recipe(guesser, SFT, rest=rest), "out", quiet=True)
    released, now = (json.loads((each / "results.json").read_text("utf-8")) for each in (FORMAT_1, Path("out")))
    assert "sets.arms.over_first_arm.over_seeds.low" in {place[1:] for place in places(released)}
    assert places(released) <= places(now)
