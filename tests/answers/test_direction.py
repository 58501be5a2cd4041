"""Reading yes or no. The responses are model-written."""

import pytest

from unrote import verify
from unrote.answers.claims import Argument

EITHER_FORM = [
    ("The kernel is trivial.\nAnswer: yes", "yes"),
    ("**Answer:** No.", "no"),
    ("Answer: **True**", "yes"),
    ("- \x1b[1mAnswer:\x1b[0m \x1b[31mNo\x1b[0m", "no"),
    ("Final answer: $\\boxed{\\text{No}}$", "no"),
    ("So we get \\boxed{\\text{yes}}.", "yes"),
    ("<answer>false</answer>", "no"),
    ('{"reasoning": "no gaps", "answer": "yes"}', "yes"),
    ("<think>Answer: no</think>Answer: yes", "yes"),
    ("Answer: yes\nWait, the map is not onto.\nAnswer: no", "no"),
    ("Answer: No, as $S_3$ shows.", "no"),
    ("Answer:\nyes (take the zero map)", "yes"),
    ("答案：是", "yes"),
    ("**答案：** 否。", "no"),
    ("答案：不成立，反例如上。", "no"),
    ("答：不一定。例如取 $S_3$。", "no"),
    ("答案是肯定的。", "yes"),
    ("答案是否定的。", "no"),
    ("Yes. Let $x$ be a generator.", "yes"),
    ("The statement is false. Take $G = S_3$.", "no"),
    ("Suppose that the claim is false. Then $0 = 1$. Hence the claim holds.", "yes"),
    ("The claim does not hold in general.", "no"),
    ("取 $G = S_3$。因此该命题不成立。", "no"),
    ("假设结论不成立，则得到矛盾。故结论成立。", "yes"),
    ("Answer: yes or no", None),
    ("Answer: true/false", None),
    ("答案：是或否", None),
    ("The statement is true.\nAnswer: I am not sure", None),
    ("Is the statement true?", None),
    ("If the statement is true, provide a proof; if not, give a counterexample.", None),
    ("若结论成立，请证明；若结论不成立，请举出反例。", None),
    ("No element has order 4, so we turn to the centre.", None),
    ("对任意 $x$，有 $f(x) > 0$。", None),
    ("是否成立还需讨论。", None),
    ("The claim is true. The claim is false.", None),
    ("<think>The claim is true.", None),
    ("", None),
    ("Take midpoints.\n\n**false; B = [(1, 2)]**", "no"),
    ("So it is not a group.\n\n**false**; with\n$$T = [[0]]$$", "no"),
    ("Hence $$\\text{false};\\quad n = 3$$", "no"),
    ("取各边中点即可。\n\n不成立; B = [(1, 2)]", "no"),
    ("So it is abelian.\n\n`true`", "yes"),
    ("The given assertion is **false**; the corrected statement is true.", "no"),
    ("The statement is correct. Without compactness the statement is false.", "yes"),
    ("The claim is true for n = 1, but not for n = 3. So the claim is false.", "no"),
    ("Take $x^3$. This disproves the claim.", "no"),
    ("乍一看命题成立。但是 41 不行。所以这个命题是假的。", "no"),
    ("Answer: true\nAnswer: false", None),
    ("答案：是\n答案：否", None),
    ("\\boxed{yes} \\boxed{no}", None),
    ("Answer: Yes (part 1), No (part 2)", None),
    ("Answer: yes, but only if X is Hausdorff", None),
    ("答案：是，也可能不是", None),
    ("Answer: yes\nWait, that is not right. I cannot settle the question.", None),
    ("Answer: no such function is known", None),
    ("I could not prove that the statement is true.", None),
    ("The statement is true in finite dimensions.", None),
    ("当 n=1 时命题成立。", None),
    ("If it is false, answer in the form `false; A = ...`.", None),
]


@pytest.mark.parametrize("form", ["claim", "exists"])
@pytest.mark.parametrize(("response", "said"), EITHER_FORM)
def test_the_direction_is_read(response, said, form):
    verdict = verify(Argument("yes", form).gold, response)
    assert (verdict.answer, verdict.status) == (said, {"yes": "correct", "no": "wrong", None: "unparsed"}[said])


@pytest.mark.parametrize(
    ("response", "said"),
    [
        ("答案：存在", "yes"),
        ("答案：不存在。", "no"),
        ("存在。取 Dirichlet 函数即可。", "yes"),
        ("综上，不存在这样的度量空间。", "no"),
        ("所以这样的函数不存在。", "no"),
        ("Hence such a function exists.", "yes"),
        ("Therefore no such space exists.", "no"),
        ("Such a ring does not exist.", "no"),
    ],
)
def test_existence_is_a_direction_only_where_existence_was_asked(response, said):
    assert verify(Argument("yes", "exists").gold, response).answer == said
    assert verify(Argument("yes", "claim").gold, response).answer is None


def test_a_question_with_no_key_is_undecided_whatever_is_said():
    assert {verify(Argument().gold, response).status for response in ("Answer: yes", "Answer: no", "")} == {"undecided"}
