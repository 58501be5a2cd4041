"""Mixes, the user's own rows, splits, and what is left out."""

import json
from collections import Counter
from pathlib import Path

import pytest

import unrote

EXAMPLES = Path(__file__).parents[2] / "examples"


def lines(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


def table(name, rows):
    Path(name).write_text("\n".join(json.dumps(row) for row in rows), "utf-8")
    return name


def mix(text):
    Path("mix.toml").write_text(text, "utf-8")
    return "mix.toml"


def test_weights_languages_levels_and_shares_are_kept(written):
    rows = written(
        mix("""
            languages = { en = 1, zh = 3 }
            augment = { formal = 0.1 }
            [[problems]]
            source = "substitution"
            weight = 2
            levels = [2, 3]
            [[problems]]
            source = "induction"
            languages = "en"
        """),
        300,
    )
    kinds = Counter((row["family"], row["augmentation"]) for row in rows)
    expected = {("substitution", "none"): 180, ("induction", "none"): 90, ("induction", "formal"): 30}
    assert kinds == pytest.approx(expected, abs=2)
    integrals = [row for row in rows if row["family"] == "substitution"]
    assert {row["level"] for row in integrals} == {2, 3}
    assert sum(row["lang"] == "zh" for row in integrals) == pytest.approx(135, abs=20)
    assert {row["lang"] for row in rows if row["family"] == "induction"} == {"en"}
    card = Path("rows.jsonl.card.md").read_text("utf-8")
    assert f"| substitution | {len(integrals)} |" in card
    assert "en = 1, zh = 3" in card


def test_the_example_mix(written):
    assert len({row["family"] for row in written(EXAMPLES / "mix.toml", 200)}) > 20


def test_own_rows_are_checked_and_each_is_used_once(written):
    own = [{"题目": f"{n} 加 1 等于几？", "答案": n + 1, "解析": f"所以等于 {n + 1 + (n == 7)}。"} for n in range(10)]
    own.append({"题目": "Two and two?", "答案": "Two and two make four, as anyone can count.\n#### 4"})
    table("own.jsonl", own)
    rows = written(mix("[[problems]]\nsource = 'own.jsonl'\n[[problems]]\nsource = 'substitution'"), 60, format="sft")
    theirs = [row for row in rows if row["family"] == "own"]
    assert (len(rows), len(theirs), {row["solution_by"] for row in theirs}) == (60, 10, {"file"})
    assert all(row["messages"][1]["content"].endswith(("答案：" + row["gold"], "Answer: 4")) for row in theirs)
    card = Path("rows.jsonl.card.md").read_text("utf-8")
    assert "the solutions of 1 rows do not reach their gold" in card
    assert str(Path.cwd()) not in card


def test_no_prompt_comes_twice_unless_a_plain_list_runs_out(written, capsys):
    family = f"{EXAMPLES / 'handshakes.py'}"
    assert len(written(family, 100, format="trl", quiet=False)) == 42
    assert "gave only 42 different rows, not 100" in capsys.readouterr().err
    prompts = [row["prompt"] for row in written(family, 100, quiet=False)]
    assert (len(prompts), len(set(prompts[:42]))) == (100, 42)
    assert "the other rows repeat them" in capsys.readouterr().err


def test_a_problem_has_one_split_whatever_the_seed_language_or_wording():
    splits, sides = {"test": 0.2, "validation": 0.1}, {}
    for seed, lang in ((0, "en"), (0, "zh"), (1, "en")):
        sizes = unrote.write_dataset("siblings", 600, "set", seed=seed, lang=lang, splits=splits, quiet=True)
        assert sum(sizes.values()) == 600
        for split in sizes:
            for row in lines(f"set/{split}.jsonl"):
                assert sides.setdefault(row["base_id"], split) == split
    assert 0.1 < list(sides.values()).count("test") / len(sides) < 0.3


def test_families_and_levels_are_held_out_even_from_chains():
    options = {"hold_out": ["substitution", "level=3"], "augment": {"chain": 0.3}, "quiet": True}
    unrote.write_dataset(["definite-integral", "calculus"], 100, "set", **options)
    train, held = lines("set/train.jsonl"), lines("set/held_out.jsonl")
    assert all(row["family"] == "substitution" or row["level"] == 3 for row in held)
    assert not any(row["family"] == "substitution" or row["level"] == 3 for row in train)
    chains = [row for row in train if (row["family"], row["augmentation"]) == ("definite-integral", "chain")]
    assert chains
    assert not any(r"\sqrt{x}" in row["prompt"] for row in chains if row["prompt"].count("Evaluate $\\int_") == 2)


def test_an_earlier_split_does_not_stay_beside_a_new_data_set():
    unrote.write_dataset("substitution", 50, "set", splits={"test": 0.5}, quiet=True)
    unrote.write_dataset("substitution", 50, "set", parquet=True, quiet=True)
    assert sorted(path.name for path in Path("set").iterdir()) == ["README.md", "train.parquet"]


def test_a_readme_of_the_user_s_is_not_replaced():
    Path("README.md").write_text("Mine.")
    with pytest.raises(unrote.UnroteError, match="not a data card of unrote's"):
        unrote.write_dataset("substitution", 5, ".")
    assert Path("README.md").read_text() == "Mine."


def test_an_evaluation_set_is_kept_out_even_when_it_is_edited(written, shared):
    questions = [row["question"] for row in lines(shared / "sets" / "gsm8k_test.jsonl")[:30]]
    copies = [f"Problem {n}: {text.upper()} Explain." for n, text in enumerate(questions)]
    others = [text.replace("2", "7") for text in questions if "2" in text] + ["What is 2 + 2?"]
    source = table("own.jsonl", [{"question": text, "answer": 1} for text in copies + others])
    rows = written(source, 100, exclude="gsm8k", data=shared / "sets")
    assert sorted(row["prompt"] for row in rows) == sorted(others)
    assert "| Overlap with an excluded set | 30 |" in Path("rows.jsonl.card.md").read_text("utf-8")


def test_a_generated_set_is_kept_out_in_either_language(written):
    tested = {row["base_id"] for row in written("substitution", 20, out="test.jsonl")}
    rows = written("substitution", 30, lang="zh", exclude="test.jsonl")
    assert len(rows) == 30
    assert not tested & {row["base_id"] for row in rows}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[problems]]\nsource = 'maths'\nwieght = 2", r"\[\[problems\]\] 1: .*Did you mean 'weight'"),
        ("[[problems]]\nsource = 'maths'\nweight = -1", "weight: Input should be greater"),
        ("[[problems]]\nsource = 'maths'\nweight = 0", "Every weight"),
        ("[[problems]]\nsource = 'substitution'\nlevels = 4", "has levels 1 to 3, not 4"),
        ("languages = ['fr']\n[[problems]]\nsource = 'maths'", "languages: Input should be 'en' or 'zh'"),
        ("splits = { tset = 0.1 }\n[[problems]]\nsource = 'maths'", "A split is test or validation"),
        ("hold_out = 'subsitution'\n[[problems]]\nsource = 'maths'", "Did you mean 'substitution'"),
        ("format = 'chat'\n[[problems]]\nsource = 'maths'", "no format called 'chat'"),
        ("[[problems]]\nsource = 'gsm8k'", "a fixed set of test problems"),
        ("[[problems]]\nsource = 'absent.csv'", "Cannot read"),
    ],
)
def test_a_fault_in_a_mix_is_named(written, text, message):
    with pytest.raises(unrote.UnroteError, match=message):
        written(mix(text), 5)
    assert [path.name for path in Path().iterdir()] == ["mix.toml"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"source": "substitution", "splits": {"test": 0.5}}, "test.jsonl was not written by unrote"),
        ({"source": "set/train.jsonl"}, "train.jsonl is read to make this data set"),
    ],
)
def test_a_user_s_file_is_not_replaced(options, message):
    Path("set").mkdir()
    file = Path("set", message.split()[0])
    content = Path(table(file, [{"question": "1+1?", "answer": 2}])).read_bytes()
    with pytest.raises(unrote.UnroteError, match=message):
        unrote.write_dataset(n=5, out="set", **options)
    assert file.read_bytes() == content


def test_a_file_beside_a_data_set_is_not_taken_for_its_split(written):
    table("rows.test.jsonl", [{"question": "1+1?", "answer": 2}])
    assert written("substitution", 3, exclude="rows.test.jsonl") == written("substitution", 3)
    assert Path("rows.test.jsonl").exists()


@pytest.mark.parametrize("shape", ["sft", "verl", "trl"])
def test_our_own_export_can_be_excluded(written, shape):
    written("modular-power", 10, out="test.jsonl", format=shape)
    before = {row["prompt"] for row in written("modular-power", 10)}
    assert not before & {row["prompt"] for row in written("modular-power", 10, exclude="test.jsonl")}


def test_a_suite_s_edited_problems_are_excluded_in_the_other_language(written):
    from unrote.suites import select
    from unrote.suites.selection import Choices

    Path("suite.toml").write_text("[[problems]]\nsource = 'burnside'\nvariations = 40\nstyle = 'standard'")
    asked = {each.prompt for each in select(["suite.toml"], Choices(lang="zh")).problems if each.perturbation}

    def overlap(**options):
        return asked & {
            row["prompt"][0]["content"] for row in written("burnside", 200, level=1, lang="zh", format="trl", **options)
        }

    assert overlap()
    assert not overlap(exclude="suite.toml")


def test_common_sense_lists_keep_their_repeats_and_nothing_else_does(written):
    prompts = [problem.prompt for problem in unrote.generate("siblings", 300, level=1)]
    assert [row["prompt"] for row in written("siblings", 300, level=1)] == prompts
    assert len(set(prompts)) < len({row["id"] for row in written("siblings", 300, level=1, format="trl")}) == 300


def test_a_source_that_falls_short_is_named(written, capsys):
    table("own.jsonl", [{"question": "1+1?", "answer": 2}])
    both = mix("[[problems]]\nsource = 'own.jsonl'\n[[problems]]\nsource = 'substitution'")
    assert len(written(both, 40, quiet=False)) == 40
    assert "own.jsonl has 1 rows, where its share would be 20" in capsys.readouterr().err
    with pytest.raises(unrote.UnroteError, match=r"own\.jsonl gives no rows in the sft format\. It needs solutions"):
        written(both, 40, format="sft")
    with pytest.raises(unrote.UnroteError, match="A chain starts with a problem whose answer is a whole number"):
        written("integrating-factor", 5, augment={"chain": 1})


@pytest.mark.parametrize(("lang", "gold"), [("en", "7"), ("zh", "7"), ("en", "With her it is 6+1. #### 7")])
def test_a_paraphrase_with_the_same_numbers_and_answer_is_excluded(written, lang, gold):
    Path("test.csv").write_text(f"question,answer\nA girl: 3 brothers and 6 sisters. Count a brother's sisters.,{gold}")

    def alike(**options):
        rows = written("siblings", 400, level=1, lang=lang, format="trl", augment={"retold": 1}, **options)
        return [row for row in rows if row["gold"] == "7" and {"3", "6"} <= set(row["prompt"][0]["content"])]

    assert alike()
    assert not alike(exclude="test.csv")


def test_quick_can_be_excluded(written):
    from unrote.suites import select
    from unrote.suites.selection import Choices

    asked = {problem.base_id for problem in select(["quick"], Choices()).problems}
    assert asked & {row["base_id"] for row in written("siblings", 200, level=1)}
    assert not asked & {row["base_id"] for row in written("siblings", 200, level=1, exclude="quick")}


def test_a_list_that_is_filled_with_repeats_is_not_called_short(written, monkeypatch):
    monkeypatch.setattr("unrote.datasets.factory._PATIENCE", 20)
    Path("suite.toml").write_text("[[problems]]\nsource = 'parametric-siblings'\nvariations = 2")
    for seed in range(6):
        rows = written("parametric-siblings", 1000, seed=seed, level=1, exclude="suite.toml")
        assert ("different rows, not" in Path("rows.jsonl.card.md").read_text("utf-8")) == (len(rows) < 1000)
