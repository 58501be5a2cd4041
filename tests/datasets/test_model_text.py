"""What a model wrote is kept only where the checker agrees, and is marked as the model's."""

import pytest

import unrote
from tests.families.audit.page import formulas


@pytest.fixture
def golds(written):
    return {formulas(row["prompt"])[0]: row["gold"] for row in written("definite-integral", 6, out="seed.jsonl")}


def sample(model, **options):
    unrote.run("seed.jsonl", model, out="run", quiet=True, report=False, **options)


def test_rejection_sampling(written, golds):
    asked = []

    def student(messages):
        asked.append(integral := formulas(messages[0]["content"])[0])
        right = asked.count(integral) == 2 and integral != next(iter(golds))
        return f"Try {asked.count(integral)}.\nAnswer: ${golds[integral] if right else 12345}$"

    sample(student, trials=3)
    rows = written("run", 100, format="preference")
    assert len(rows) == 5
    for row in rows:
        assert (row["chosen"][0]["content"][:5], row["rejected"][0]["content"][:5]) == ("Try 2", "Try 1")
        assert row["prompt"][0]["content"].count("Answer:") == 1
        assert row["solution_by"] == "model:python/student"
    with pytest.raises(unrote.UnroteError, match="gives no rows in the steps format"):
        written("run", 100, format="steps")


def test_rewording(written, golds):
    good, altered, leaking, misleading, same, _ = golds

    def editor(messages):
        text = messages[0]["content"]
        assert len(messages) == 1
        if not text.startswith("Rewrite"):
            integral = next((each for each in golds if each in text), altered)
            return f"Answer: ${12345 if integral == misleading else golds[integral]}$"
        assert "Answer:" not in text
        integral = formulas(text)[0]
        wordings = {
            altered: "What is $1 + 1$?",
            leaking: f"Is ${integral}$ ${golds[integral]}$?",
            same: f"Evaluate ${same}$.",
        }
        return "<think>Hm.</think>" + wordings.get(integral, f"What is ${integral}$?")

    sample(editor, strategy="reword")
    rows = written("run", 100)
    assert len(rows) == 2
    [row] = [row for row in rows if good in row["prompt"]]
    assert (row["prompt"], row["gold"], row["prompt_by"]) == (f"What is ${good}$?", golds[good], "model:python/editor")
    assert row["base_id"] == unrote.generate("definite-integral", 1)[0].base_id
