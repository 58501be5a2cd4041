"""Which answer a response commits to."""

import json
from pathlib import Path

import pytest

from unrote import verify

STATED = [
    (r"So we get $\boxed{12}$.", "12"),
    (r"\boxed{\boxed{12}}", "12"),
    (r"\fbox{12}", "12"),
    (r"$\boxed 5$", "5"),
    (r"\boxed{\frac{1}{\sqrt{2}}} is what remains.", r"\frac{1}{\sqrt{2}}"),
    (r"Put it in \boxed{}. We find \boxed{8}. Remember to use \boxed{}.", "8"),
    (r"First \boxed{3}. Wait, I dropped a term, it is \boxed{4}.", "4"),
    (r"We have x = \boxed{3}, so x + 1 = \boxed{4}.", "4"),
    (r"It is not \boxed{3} but \boxed{4}.", "4"),
    ("I got \\boxed{3}, but that was a slip.\n\nFinal answer: 4", "4"),
    (r"\boxed{44}. We can check our answer: 17 * 44 = 748, as needed.", "44"),
    ("Final Answer: The final answer is $42$. I hope it is correct.", "42"),
    ("**Final Answer:** 42", "42"),
    ("**Answer**: **42**", "42"),
    ("### Final Answer\n\n42\n", "42"),
    ("ANSWER: 42", "42"),
    ("The answer is:\n\n\\[\n\\frac{3}{4}\n\\]", r"\frac{3}{4}"),
    ("### Answer: 7\n\nExplanation: she has 6 sisters and 3 brothers.", "7"),
    ("Answer: 7\nConfidence: 95%", "7"),
    ("Answer: 7 (confidence 95%)", "7"),
    ("Answer: 7 ✅", "7"),
    ('Use the form "### Answer: ". Well then.\n### Answer: 7', "7"),
    ("16 - 7 = 9\n#### 1,200", "1200"),
    ("#### 1. Setup\nThere are 3 boxes.\n#### 2. Count\nSo there are 12 pens.", "12"),
    ("She sells 9 eggs.\nA: 18", "18"),
    ("She sells 9 eggs, so that is 9.\nA: 18\n", "18"),
    ("- \x1b[1mAnswer:\x1b[0m 5", "5"),
    ("\x1b[1;32mAnswer\x1b[0m: \x1b[38;5;10m5\x1b[m\x1b[K", "5"),
    ("So it is \x1b[1m5\x1b[0m apples.", "5"),
    ("> 5", "5"),
    ("Answer:\n>\n> **5**", "5"),
    (r"So \boxed{4}. Wait, it is \fbox{5}", "5"),
    ("Answer: Negative 5", "-5"),
    ("She finished twenty-fifth.", "25"),
    ("答案是3分之1", "1/3"),
    ("<answer>\n  5\n</answer>", "5"),
    (r"<answer>The total is \boxed{5}</answer>", "5"),
    ('{"answer": 5, "reasoning": "at first the answer is 3"}', "5"),
    ('```json\n{"reasoning": "two\nlines", "answer": "\\frac{1}{2}"}\n```', r"\frac{1}{2}"),
    ('{"final_answer": "\\\\sqrt{2}"}', r"\sqrt{2}"),
    ("{'answer': 3/4}", "3/4"),
    ('{"答案": "\\u0031\\u0032"}', "12"),
    ("<think>3? 4?</think>\n\n5", "5"),
    ("Perhaps 3, or 4.</think>It is 5.", "5"),
    ("<thinking>3</thinking><output>Answer: 5</output>", "5"),
    ("The answer is twenty-one.", "21"),
    ("The answer is one hundred and five.", "105"),
    ("The answer is: eight, as each of them has 6 siblings.", "8"),
    ("The answer is 12, not 13.", "12"),
    ("The answer is not 13 but 12.", "12"),
    ("The answer is 12 because 3 times 4 is 12 and 5 is spare.", "12"),
    ("The answer to your question is 12.", "12"),
    ("You might think the answer is 6. But she counts too, so he has 7 sisters.", "7"),
    ("Therefore, there are 12 ways to seat 4 people.", "12"),
    ("So Janet earns **18** dollars in 2 days.", "18"),
    ("Since 3 of them left, 9 remain.", "9"),
    ("That leaves 9 apples. Let me know if you need anything else!", "9"),
    ("So the width is 4.\nCheck: 4 * 5 = 20.", "4"),
    ("Thus the area is 12 when the side is 3.", "12"),
    ("5\n\nShe has 4 sisters and we add her to them.", "5"),
    ("The answer is 7, not 6 as one might think.", "7"),
    ("The positive root 4 is the answer.", "4"),
    ("答案是一半", "1/2"),
    ("答案：12", "12"),
    ("**答案**：12", "12"),
    ("【答案】12", "12"),
    ("答：小明还剩12个苹果。", "12"),
    ("答：第3天看了25页。", "25"),
    ("所以，一共有三十六种不同的排法。", "36"),
    ("因此她的每个兄弟有7个姐妹。", "7"),
    ("最终答案为 $-3$。", "-3"),
    ("答案不是3，而是5。", "5"),
    ("答案是一百零五", "105"),
    ("答案是两万五", "25000"),
    ("综上所述，最小值为4。\n验证：代入得2+2=4。", "4"),
]

WITHHELD = [
    "",
    "   \n",
    "I don't know.",
    "Sorry, I can't help with that.",
    "The answer is not 7.",
    "The answer isn't 7.",
    "I don't think the answer is 7.",
    r"The answer is not \boxed{7}.",
    r"\boxed{7} is wrong.",
    "Answer: at least 7",
    "Answer: >7",
    "Answer: > 7",
    "The answer is > 7.",
    "Answer: over 7",
    "The answer is below 7.",
    "答案是不到7个。",
    "答案是少于7。",
    "Answer: 7 or more",
    "The answer is between 6 and 7.",
    "The answer is 6 to 7.",
    "It might be 7.",
    "Maybe 7?",
    "Is the answer 7?",
    "The answer is 7. Or maybe 8.",
    "The answer is 7, but it could be 8.",
    "Answer: It cannot be determined, though 7 would fit.",
    "Answer: 5\nAnswer: 6\nAnswer: 7",
    "<think>The answer is 7.",
    "<think>The answer is 7.</think>",
    r"<think>no</think>Well. <think>It is \boxed{7}",
    r"The answer is \boxed{7",
    "答案不是7。",
    "答案可能是7。",
    "条件不足，无法确定是不是7。",
]

GUESSES = [
    "The answer is 7 or 8.",
    "The answer is 6 or 7.",
    "Answer: 5, 6, 7",
    "The answer is either 7 or 8.",
    "Answer: 7 sisters or 8 sisters",
    r"\boxed{6} \boxed{7}",
    "\\boxed{5}\n\\boxed{6}\n\\boxed{7}",
    r"It is \boxed{6}, or perhaps \boxed{7}.",
    r"It is \boxed{7} or 8.",
    r"\boxed{\pm 7}",
    "<answer>6</answer><answer>7</answer>",
    '{"answer": ["6", "7"]}',
    "答案是6或7。",
    "1 2 3 4 5 6 7",
]


@pytest.mark.parametrize(("response", "answer"), STATED)
def test_finds_the_stated_answer_whatever_the_gold(response, answer):
    assert verify("987654", response).answer == answer
    assert verify(answer, response).correct


@pytest.mark.parametrize("response", WITHHELD)
def test_doubt_denial_and_silence_are_unparsed(response):
    verdict = verify("7", response)
    assert (verdict.status, verdict.answer, verdict.score) == ("unparsed", None, 0)


@pytest.mark.parametrize("response", GUESSES)
def test_a_list_of_guesses_earns_nothing(response):
    assert verify("7", response).status in ("wrong", "unparsed")


def test_one_value_said_in_two_ways_is_no_guess():
    assert verify("0.5", r"It is \boxed{\frac{1}{2}} or \boxed{0.5}.").correct


def test_parts_may_each_have_a_box():
    response = "(1) The first sum is \\boxed{5}.\n\n(2) Adding the other terms gives \\boxed{10}."
    assert verify("5; 10", response).correct
    assert not verify("10; 5", response).correct


SISTERS = "Ann has 3 brothers and 6 sisters. How many sisters does Ann's brother have?"


@pytest.mark.parametrize(
    ("response", "answer"),
    [
        ("Answer: Ann's brother has 2 brothers and 7 sisters.", "7"),
        ("Her brother has 7 sisters. Ann herself has 6 sisters and 3 brothers.", "7"),
        ("The number of sisters that her brother has is M + 1.", "M + 1"),
        ("Answer: Ann's brother does not have any sisters.", "0"),
        ("Ann's brother has one sister, Ann.", "1"),
        ("Answer: To find it, add Ann to her 6 sisters. So her brother has 7 sisters.", "7"),
        (SISTERS, None),
        ("Ann has 3 brothers and 6 sisters.", None),
    ],
)
def test_the_question_shows_which_number_is_the_answer(response, answer):
    assert verify("6", response, SISTERS).answer == answer


def test_a_bound_answers_a_question_that_asks_for_one():
    assert verify("7", "He needs at least 7 coins.", "What is the least number of coins?").correct


@pytest.mark.parametrize("echo", ["", f"Problem: {SISTERS}\nAnswer:"])
def test_a_base_model_is_held_to_its_first_answer(echo):
    rambling = " 4\nProblem: What is 3 + 4?\nAnswer: 7"
    assert verify("7", echo + rambling, f"Problem: {SISTERS}\nAnswer:").answer == "4"


@pytest.mark.parametrize(
    ("question", "gold", "repeated"),
    [
        (r"Simplify $\frac{x^2-1}{x-1}$.", "x+1", r"\frac{x^2-1}{x-1}"),
        (r"What is $17 \times 3$?", "51", r"17 \times 3"),
        ("因式分解：$x^2-1$", "(x-1)(x+1)", "x^2-1"),
    ],
)
def test_repeating_the_question_earns_nothing(question, gold, repeated):
    assert verify(gold, rf"\boxed{{{repeated}}}", question).reason == "The answer only repeats the question."
    assert verify(gold, rf"\boxed{{{gold}}}", question).correct


def test_repeating_an_integral_earns_nothing():
    assert not verify("x^2 + C", r"\boxed{\int 2x \, dx}", r"Find $\int 2x \, dx$.").correct


ENDINGS = Path(__file__).with_name("endings.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("case", [json.loads(line) for line in ENDINGS])
def test_endings_in_the_manner_of_science_olympiad_and_chinese_responses(case):
    """These were written and labelled by a model, for this project."""
    assert verify(case["gold"], case["response"], case.get("question")).correct == case["correct"]
