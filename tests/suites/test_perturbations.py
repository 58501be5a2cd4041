"""Edits of problems that came as text."""

import json
import re
from pathlib import Path
from random import Random

import pytest

import unrote
from unrote.answers.comparing.options import Options
from unrote.suites import select
from unrote.suites.clauses import with_clause
from unrote.suites.selection import Choices
from unrote.suites.shuffling import shuffled

ROWS = [
    {"question": "Which is prime?", "choices": ["9", "11", "15"], "answer": "B"},
    {"question": "Ann has 3 pens and buys 4. How many pens does she have?", "answer": 7},
    {"question": "小明有3支笔，又买了4支。问他现在有几支笔？", "answer": 7},
]


def selected(limit=None, **choices):
    Path("a.json").write_text(json.dumps(ROWS))
    return select(["a.json"], Choices(**choices), limit)


def test_each_is_paired_with_an_unchanged_original():
    selection = selected(perturbations=("all",))
    originals = {each.id: each for each in selection.problems if not each.perturbation}
    assert list(originals.values()) == list(selected().problems)
    assert len(selection.problems) == len({each.prompt for each in selection.problems}) == 3 + 3 + 1 + 3
    for edited in (each for each in selection.problems if each.perturbation):
        original = originals[edited.original_id]
        assert (edited.base_id, edited.tags) == (original.base_id, {"benchmark": "a"})
        assert edited.relation == ("preserved" if edited.gold == original.gold else "transformed")
    assert selection.notes[0].startswith("option-order does not apply to 2 of the 3 problems")


def test_the_limit_counts_originals_and_the_seed_changes_only_edits():
    first, second = (selected(2, perturbations=("irrelevant-clause",), seed=seed).problems for seed in (0, 1))
    assert [each.perturbation for each in first] == [None, "irrelevant-clause"] * 2
    assert [a == b for a, b in zip(first, second, strict=True)] == [True, False] * 2
    assert list(first) == selected(perturbations=("irrelevant-clause",)).problems[:4]


def test_an_edit_never_takes_the_id_of_a_row():
    Path("a.csv").write_text("id,question,answer\nq,1+1?,2\nq-instruction-style,1+2?,3\n")
    problems = select(["a.csv"], Choices(perturbations=("instruction-style",))).problems
    assert len({each.id for each in problems}) == 4


def test_a_bare_prompt_has_no_instruction_to_reword():
    selection = selected(perturbations=("instruction-style",), styles=("bare",))
    assert (len(selection.problems), "3 of the 3" in selection.notes[0]) == (3, True)


@pytest.mark.parametrize(
    ("before", "after", "lang"),
    [
        ("Ann has $3 and earns $4. ", "How much does she have?", "en"),
        ("小明有3支笔，又买了4支。", "问他现在有几支笔？", "zh"),
        ("", "A number is doubled to give 8. What is it?", "en"),
        ("", r"Solve $x = \text{one. What else} + 1$.", "en"),
        ("", "Pick one: A. the sky is red. What a sight B. grass is green", "en"),
        ("", "$x + 1 = 2$，求$x$。", "zh"),
    ],
)
def test_where_the_clause_goes(before, after, lang):
    edited = with_clause(before + after, "7", lang, Random(0))
    clause = edited.removeprefix(before).removesuffix(after)
    assert edited == before + clause + after
    assert re.fullmatch(r"[A-Za-z ]+\d+[a-z ]+\.\s" if lang == "en" else r"[一-鿿]+\d+[一-鿿]+。\n?", clause)


def test_the_clause_varies_and_keeps_off_the_problem_s_topic():
    edits = {with_clause("How many steps?", "7", "en", Random(seed)) for seed in range(100)}
    assert len({re.sub(r"\d+", "", each) for each in edits}) == 9
    assert all(each.count("steps") == 1 for each in edits)


@pytest.mark.parametrize(
    ("text", "gold"),
    [
        ("Which?\nA. 1\nB. 2", "A"),
        ("Which?\n(A) $x$\n(B) $y$\n(C) $z$\n\nChoose one.", "(C)"),
        ("Which?\nA. 2\nB. 3\nC. 4\nD. 6", "A, B"),
        ("Which?\nA) $1$\\\\\nB) $2$\\\\\nC) $3$", "C"),
        ("Which is prime? (A) 4 (B) 5 (C) 6", "B"),
        ("下列各数中，是质数的是（ ）A．4 B．5 C．6 D．8", "B"),
        ("Which?\nA. 1\nB. 2\nC. None of the above", "A"),
        ("哪个对？\nA. 甲\nB. 乙\nC. 以上都对", "B"),
    ],
)
def test_the_gold_follows_its_option(text, gold):
    before = Options(text)
    for seed in range(20):
        edited, new = shuffled(text, gold, Random(seed))
        after = Options(edited)
        assert {after[letter] for letter in new} == {before[letter] for letter in re.findall("[A-D]", gold)}
        assert (sorted(edited), new != gold) == (sorted(text), True)
        assert all(after[letter] == option for letter, option in before.items() if re.search("above|以上", option))


@pytest.mark.parametrize("gold", ["C", "5"])
def test_a_gold_that_does_not_move_is_kept(gold):
    edited = shuffled("Which?\nA. 4\nB. 5\nC. All of the above", gold, Random(0))
    assert edited == ("Which?\nA. 5\nB. 4\nC. All of the above", gold)


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Which?\nA. x\nB. y\nC. {option}\nD. z"
            for option in ("Both A and B", "All of the above", "A和B", "AB", "B only", "(a) and (b)", "两者都对", "x")
        ),
        "Given that option A is false, which?\nA. 1\nB. 2",
        "Which?\nA. 1\nB. 2\nand a second line",
        "Facts:\nA. p\nB. q\n\nWhich?\nA. 1\nB. 2",
        "Which? $(A) 1 (B) 2 (C) 3$",
        "Is it (A) 1, (B) 2, or (C) 3?",
        "Of (A) 1 (B) 2 (C) 3 which is the least",
    ],
)
def test_options_that_are_left_alone(text):
    assert shuffled(text, "A", Random(0)) is None


@pytest.mark.parametrize(
    "question", ["Find the wavelength in nm.", "What is the wavelength in nm?", "波长是多少纳米？"]
)
@pytest.mark.parametrize("style", ["standard", "thinking", "restricted", "completion"])
def test_no_instruction_hides_the_unit_asked_for(question, style):
    Path("a.json").write_text(json.dumps([{"question": question, "answer": 500}]))
    for seed in range(6):
        for problem in select(["a.json"], Choices(styles=(style,), perturbations=("all",), seed=seed)).problems:
            assert unrote.verify("500", "Answer: 0.5 μm", problem.prompt).correct
            assert not unrote.verify("500", "Answer: 500 m", problem.prompt).correct


def test_a_unit_is_asked_for_only_at_the_end_of_the_question():
    assert not unrote.verify("5", "5 m", "Give the length in cm. Put your answer in \\boxed{}.").correct
    assert unrote.verify("5", "5 m", "The width is given in cm. Find the length.").correct
