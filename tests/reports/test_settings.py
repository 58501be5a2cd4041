"""What a report says of how a run was made, and of whether it is finished."""

import subprocess
import sys
from pathlib import Path

from tests.reports.scripted import below, stored, sums

OMITTED = {"omitted": {"x/thinker": ["temperature"]}}


def test_a_rejected_temperature_is_not_claimed():
    run = stored("run", sums(3), {"x/thinker": below(1)}, temperature=0.0, trials=2, facts=OMITTED)
    [warning] = run.summary()["results"][0]["warnings"]
    assert "rejected the run's temperature" in warning
    assert "at temperature" not in run.report().read_text("utf-8").lower()


def test_the_other_models_keep_the_temperature():
    run = stored("run", sums(3), {"x/plain": below(1), "x/thinker": below(1)}, temperature=0.0, trials=2, facts=OMITTED)
    report = run.summary()
    assert report["results"][0]["warnings"][0].startswith("At temperature 0")
    assert "temperature: 0 or left to the server" in report["rankings"][0]["warnings"][0]
    assert "at temperature 0.0, but at the server&#39;s own for x/thinker" in run.report().read_text("utf-8")


def test_further_parameters_are_shown_with_their_values():
    run = stored("run", sums(3), {"m": below(1)}, param={"top_k": 20, "thinking": {"budget": 5}})
    assert "thinking={&#34;budget&#34;: 5}, top_k=20" in run.report().read_text("utf-8")


def test_a_run_is_finished_only_when_every_model_has_every_trial():
    others = {"whole": below(1), "part": lambda p, trial: p.gold == "0" or ..., "none": lambda p, trial: ...}
    runs = [stored(name, sums(3), {"a": below(1), "b": other}) for name, other in others.items()]
    assert [run.summary()["runs"][0]["finished"] for run in runs] == [True, False, False]
    assert "unfinished: no trial is stored for b." in runs[2].report().read_text("utf-8")


def test_a_long_table_is_cut_on_the_page_but_not_in_the_json():
    run = stored("run", [problem for n in range(310) for problem in sums(1, f"f{n}", tags={})], {"m": below(1)})
    assert "And 10 more" in run.report().read_text("utf-8")
    assert len(run.summary()["results"][0]["families"]) == 310


def test_a_page_without_plots_does_not_load_matplotlib():
    stored("run", sums(3), {"a": below(1), "b": below(2)})
    code = "import sys, unrote; unrote.Run('run').report(); print('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "False\n"


def test_a_note_is_given_once_and_names_its_runs_unless_all_have_it(command):
    shared, own = "Try `--style <bare>`.", "Two rows were left out."
    stored("one", sums(4), {"a": below(2)}, facts={"notes": [shared, own]}, max_tokens=9)
    stored("other", sums(4), {"b": below(3)}, facts={"notes": [shared]})
    assert command("report", "one", "other").stdout.count(shared) == 1
    page = Path("report.html").read_text("utf-8")
    assert f"<li>Try <code>--style &lt;bare&gt;</code>.</li><li>one: {own}</li></ul>" in page
    assert page.count("&lt;bare&gt;") == 1
    assert "<td>max-tokens</td>" in page


def test_a_tilde_in_the_name_of_the_page_is_the_home_folder(command, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(home := tmp_path / "home"))
    command("report", stored("run", sums(2), {"a": below(1)}).path, "--out=~/page.html")
    assert (home / "page.html").is_file()
