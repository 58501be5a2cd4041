"""Data sets, read with the real library from local folders."""

import json
import sys
from pathlib import Path

import datasets
import pytest

from unrote import UnroteError
from unrote.suites import select
from unrote.suites.selection import Choices


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("datasets.config.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "hf")


def problems(name, **choices):
    return list(select([name], Choices(styles=("bare",), **choices)).problems)


def sums(gold):
    return datasets.Dataset.from_list([{"question": f"{gold} + 0?", "answer": str(gold)}])


def repository():
    Path("sums").mkdir()
    card = "---\nconfigs:\n"
    for subset, gold in (("easy", 1), ("hard", 2)):
        Path(f"sums/{subset}.jsonl").write_text(json.dumps({"question": "How many?", "answer": gold}))
        card += f"- config_name: {subset}\n  data_files:\n  - split: test\n    path: {subset}.jsonl\n"
    Path("sums/README.md").write_text(card + "---\n")
    return "sums"


@pytest.mark.parametrize(
    ("splits", "split", "gold"), [(["train", "test"], None, "1"), (["dev"], None, "0"), (["dev", "test"], "dev", "0")]
)
def test_the_split(splits, split, gold):
    datasets.DatasetDict({name: sums(number) for number, name in enumerate(splits)}).save_to_disk("sums")
    [problem] = problems("sums", split=split)
    assert (problem.gold, problem.family, problem.tags) == (gold, "sums", {"benchmark": "sums"})


def test_a_split_is_never_guessed():
    datasets.DatasetDict({"train": sums(1), "dev": sums(2)}).save_to_disk("sums")
    with pytest.raises(UnroteError, match="--split: train, dev"):
        problems("sums")


def test_the_subsets_of_a_repository():
    [problem] = problems(repository(), subset="hard")
    assert (problem.gold, problem.family) == ("2", "sums-hard")
    for subset in (None, "medium"):
        with pytest.raises(UnroteError, match=r"easy.*hard.*--subset"):
            problems("sums", subset=subset)


@pytest.mark.parametrize(
    ("names", "options", "gold"),
    [
        (["A", "B", "C"], {"choices": [["1", "2", "0"]]}, "B"),
        (["0", "1", "2"], {"choices": [["1", "2", "0"]]}, "B"),
        (["no", "yes"], {"choices": [["yes", "no"]]}, "A"),
        (["no", "yes"], {}, "yes"),
    ],
)
def test_a_class_label_is_a_name_or_a_letter(names, options, gold):
    rows = datasets.Dataset.from_dict({"question": ["Which?"], "answer": [1], **options})
    rows.cast_column("answer", datasets.ClassLabel(names=names)).save_to_disk("quiz")
    assert problems("quiz")[0].gold == gold


def test_letters_declared_in_a_parquet_file_and_withheld_answers():
    rows = datasets.Dataset.from_dict({"question": ["Which?"] * 2, "choices": [["1", "2"]] * 2, "answer": [1, -1]})
    rows = rows.cast_column("answer", datasets.ClassLabel(names=["A", "B"]))
    rows.select([0]).to_parquet("quiz.parquet")
    assert problems("quiz.parquet")[0].gold == "B"
    rows.save_to_disk("quiz")
    with pytest.raises(UnroteError, match="row 2: The gold cannot be read"):
        problems("quiz")


@pytest.mark.parametrize(
    ("name", "subset", "revision"),
    [
        ("hf://lab/sums", None, None),
        ("hf:lab/sums@v1.0", None, "v1.0"),
        ("hf://datasets/lab/sums@refs/convert/parquet", None, "refs/convert/parquet"),
        ("https://huggingface.co/datasets/lab/sums/tree/main", None, "main"),
        ("https://huggingface.co/datasets/lab/sums/viewer/hard/test?row=3", "hard", None),
    ],
)
def test_names_on_the_hub(monkeypatch, name, subset, revision):
    calls = []
    monkeypatch.setattr(datasets, "load_dataset", lambda *a, **k: calls.append((a, k)) or {"test": sums(1)})
    assert problems(name)[0].tags == {"benchmark": "sums"}
    assert calls == [(("lab/sums", subset), {"revision": revision})]


@pytest.mark.parametrize(
    ("name", "choices", "message"),
    [
        ("lab/sums", {}, "write hf://lab/sums"),
        ("lab/sums.csv", {}, "Cannot read lab/sums.csv"),
        ("hf://sums", {}, "Write hf://OWNER/NAME"),
        ("hf://lab/sums", {}, "Cannot load the data set hf://lab/sums: .*Offline"),
        ("./", {}, "Cannot load the data set"),
        ("a.csv", {"split": "test"}, "--split does not apply to a.csv"),
    ],
)
def test_a_bad_name_is_explained(name, choices, message):
    with pytest.raises(UnroteError, match=message):
        problems(name, **choices)


def test_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "datasets", None)
    with pytest.raises(UnroteError, match="needs the 'datasets' extra"):
        problems("hf://lab/sums")
