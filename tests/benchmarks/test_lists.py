"""Markdown and LaTeX lists of problems."""

import json
import time
from contextlib import suppress
from pathlib import Path

import pytest

from unrote import UnroteError
from unrote.benchmarks.keys import listed_problems, neutral
from unrote.benchmarks.lists import read_list


def read(text, name="list.md", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return read_list(Path(name))


def texts(*arguments):
    return [item.text for item in read(*arguments)]


@pytest.mark.parametrize(
    "text",
    [
        "1. First?\n2. Second?",
        "1、First?\r\n\r\n2. Second?\r\n",
        "# Sheet 3\n\n1) First?\n\n2) Second?",
        "1. First?\n1. Second?",
        "（1）First?\n（2）Second?",
        "**1.** First?\n\n**2.** Second?",
        "## Problem 1\nFirst?\n\n## Problem 2: A title\nSecond?",
        "**Problem 1.** First?\n\n---\n\n**Problem 2 (hard).** Second?",
        "Question 1: First?\nQ2. Second?",
        "第1题 First?\n\n第二题：Second?",
        "# Sheet\n## Primes\nFirst?\n## Groups\nSecond?",
        "- First?\n- Second?",
        "---\ntitle: Sheet\n---\n<!-- 7. hidden -->\n1. First?\n2. Second?",
    ],
)
def test_markdown_as_people_write_it(text):
    assert texts(text) == ["First?", "Second?"]


@pytest.mark.parametrize(
    "body",
    [
        "\\begin{problem}[Euler]\\label{a}First? % 100% true\n\\end{problem}\n\\begin{Question}Second?\\end{Question}",
        "\\begin{enumerate}[label=\\arabic*.]\n\\item First?\n% \\item Dropped?\n\\item[b)] Second?\n\\end{enumerate}",
        "\\section*{Problem 1: Primes}\nFirst?\n\n\\noindent\\textbf{Q 1.2.} Second?",
        "\\begin{questions}\\question[5] First?\n\\question Second?\\end{questions}",
        "\\begin{itemize}\\item No calculators.\\end{itemize}\n\\begin{questions}\\question First?\n"
        "\\question Second?\\end{questions}",
    ],
)
def test_latex_as_people_write_it(body):
    text = f"\\documentclass{{article}}\n\\title{{Sheet}}\n\\begin{{document}}\n\\maketitle\n{body}\n\\end{{document}}"
    assert texts(text, "list.tex") == ["First?", "Second?"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_chinese_list_in_any_encoding(encoding):
    assert texts("1、是否存在处处不连续的函数？\r\n2、证明：素数有无穷多个。", "题目.md", encoding) == [
        "是否存在处处不连续的函数？",
        "证明：素数有无穷多个。",
    ]


def test_parts_formulas_and_code_stay_in_their_problem():
    first = "Decide:\n\n   i) one;\n\n(1) two;\n(2) three.\n$$\n2. x\n$$\n```\n2. y\n```\n2.5 is small."
    assert texts(f"1. {first}\n\n2. Second?") == [first, "Second?"]
    parts = "Decide: \\begin{enumerate}\\item a \\item b\\end{enumerate}"
    assert texts(f"\\begin{{enumerate}}\\item {parts}\\item Second?\\end{{enumerate}}", "a.tex") == [parts, "Second?"]
    assert texts("Problem 1.\n1. a\n2. b\n\nProblem 2. c") == ["1. a\n2. b", "c"]


def test_a_definition_goes_with_the_problems_of_its_section():
    items = read("## Algebra\nRings have 1.\n\n1. First?\n2. Second?\n\n## Analysis\n1. Third?")
    assert [(item.section, item.text) for item in items] == [
        ("Algebra", "Rings have 1.\n\nFirst?"),
        ("Algebra", "Rings have 1.\n\nSecond?"),
        ("Analysis", "Third?"),
    ]
    mixed = "Let $M$ be flat.\n\n\\begin{Question}A?\\end{Question}\nIt is old.\n\n\\section*{Problem 1}\nB?"
    assert texts(mixed) == ["Let $M$ be flat.\n\nA?", "B?"]


@pytest.mark.parametrize(
    "text",
    [
        "1. First?\n\n**Solution.** No. See above.\n\n2. Second?",
        "1、First?\n解答：No. See above.\n2、Second?",
        "## Problem 1\nFirst?\n### Solution\nNo. See above.\n## Problem 2\nSecond?",
        "\\begin{problem}First?\\end{problem}\n\n\\begin{proof}No. See above.\\end{proof}\n"
        "\\begin{problem}Second?\\end{problem}",
    ],
)
def test_a_solution_is_kept_from_the_model(text):
    assert [(item.text, item.reference) for item in read(text)] == [("First?", "No. See above."), ("Second?", None)]


def test_the_macros_that_a_problem_uses_come_with_it():
    text = (
        "\\newcommand{\\R}{\\mathbb{R}}\n\\def\\Z{\\mathbb{Z}}\n\\begin{document}\n1. Is $\\R$ finite?\n\\end{document}"
    )
    assert texts(text, "a.tex") == ["\\newcommand{\\R}{\\mathbb{R}}\nIs $\\R$ finite?"]


def test_a_file_without_marks_is_one_problem_and_an_empty_one_is_refused():
    assert texts("Is 2 prime?\n\nExplain.") == ["Is 2 prime?\n\nExplain."]
    with pytest.raises(UnroteError, match="holds no problem"):
        read(" \n")
    with pytest.raises(UnroteError, match="larger than 10 MB"):
        read("a" * (10 * 2**20 + 1))


@pytest.mark.parametrize(
    ("statement", "asked"),
    [
        ("Let $G$ be finite. Prove that it is cyclic.", "Let $G$ be finite. Prove or refute that it is cyclic."),
        ("Let $x$ be a point. Show:\n i) a", "Let $x$ be a point. Prove or refute:\n i) a"),
        ("设 $G$ 是群，证明：$G$ 交换。", "设 $G$ 是群，证明或否定：$G$ 交换。"),
        ("逆命题是否成立？若不成立，请说明并举反例。", "逆命题是否成立？"),
        ("是否成立？若成立，请证明；若不成立，请举出反例。", None),
        ("Prove or disprove: it is cyclic.", None),
    ],
)
def test_a_one_sided_demand_is_made_two_sided(statement, asked):
    assert neutral(statement) == (asked or statement)


A, B, NO, YES = "Is 9 prime?", "Is 7 prime?", "No, it is a square.", "Yes."
SOLVED = {
    "exam.tex": r"""\documentclass{exam}\begin{document}
        \begin{center}\Large Algebra\end{center}
        Name: \underline{\hspace{3cm}}
        \begin{questions}
        \question[5] <A> \begin{solutionorbox}[2in] <NO> \end{solutionorbox}
        \newpage
        \bonusquestion <B> \ifprintanswers <YES> \fi
        \end{questions}\end{document}""",
    "theorems.tex": r"""\newtheorem{pb}{Problem}\newtheorem*{sn}{Solution}\begin{document}\input{macros}
        \begin{pb}<A>\end{pb}\begin{sn}<NO>\end{sn}
        \begin{pb}<B>\end{pb}\begin{proof}[Solution]<YES>\end{proof}\end{document}""",
    "commands.tex": r"""\begin{problem}{1}<A>\solution <NO>\end{problem}
        \begin{problem}{2}<B>\end{problem}\answer{<YES>}""",
    "own_macro.tex": r"""\newcommand{\jie}{\noindent
        \textbf{解：}}\begin{enumerate}\item <A> \jie <NO>
        \item <B>\\ \textbf{答：}<YES>\end{enumerate}""",
    "homework.tex": r"""\subsection*{问题 1}
        <A>

        \noindent\textbf{证明：}
        <NO>
        \subsection*{问题 2}\label{b}
        <B>
        \paragraph{Solution.} <YES>""",
    "appendix.tex": r"""\section*{一、判断题}\begin{enumerate}\item <A> \item <B>\end{enumerate}
        \newpage
        \section*{参考答案}
        \subsection*{一、判断题}\begin{enumerate}\item <NO> \item <YES>\end{enumerate}""",
    "hidden.tex": r"""\begin{exercise}<A>\end{exercise}{\bf Solution:} <NO>
        \iffalse
        \begin{exercise}Old?\end{exercise}
        \fi
        \begin{exercise}<B>\end{exercise}
        \textit{Proof.} <YES>""",
    "pandoc.md": "::: {.problem}\n<A>\n:::\n\n::: {.solution}\n::: step\n<NO>\n:::\n:::\n"
    "::: {#exr-b}\n<B>\n:::\n::: proof\n<YES>\n:::",
    "obsidian.md": "> [!question] Exercise 1\n> <A>\n\n## Solution\n\n> [!success]- Solution\n> <NO>\n\n"
    "> [!question] Exercise 2\n> <B>\n> > [!done]-\n> > <YES>",
    "mkdocs.md": '1. <A>\n\n??? note "Answer"\n    <NO>\n\n2. <B>\n\n!!! success "答案"\n    <YES>',
    "details.md": "### T1\n<A>\n<details><summary>证明</summary>\n<NO>\n</details>\n\n"
    "### T2\n<B>\n<details><YES></details>",
    "folded_exam.md": "主讲：某人\n\n<details>\n<summary>小测</summary>\n\n**第1题[20分]** <A>\n答：<NO>\n\n"
    "**第2题[10分]** <B>\n解 <YES>\n</details>",
    "numbered_title.md": "# 1. Primes\n\n1. <A>\n**Solution:** <NO>\n2. <B>\n**Solution:** <YES>",
    "same_line.md": "1. <A> Answer: <NO>\n2. <B> **Answer** <YES>",
    "key_below.md": "# Sheet with solutions\n**Name:** ____\n\n1. <A>\n2. <B>\n\n## Answer key\n1. <NO>\n2. <YES>",
    "key_by_label.md": "1、<A>\n2、<B>\n\n## 答案\n\n**第一题** <NO>\n\n**第二题** <YES>",
    "key_restates.md": "## Problem 1\n<A>\n## Problem 2\n<B>\n# Solutions\n## Problem 2\n<YES>\n"
    "## Problem 1\n<A>\n\n*Solution.* <NO>",
    "key_unheaded.md": "Problem 1. <A>\n\nProblem 2. <B>\n\nSolution to Problem 1. <NO>\n\nSolution 2. <YES>",
    "questions_as_headings.md": "# Primes\n## <A>\n### Answer\n<NO>\n## <B>\n### Answer\n<YES>",
    "questions_in_labels.md": "## Problem 1: <A>\nAnswer: <NO>\n\n**Problem 2. <B>**\n\nAnswer: <YES>",
    "unnumbered.md": "**Problem.** <A>\n\n__Solution__: <NO>\n\n**Problem.** <B>\n\n> Answer: <YES>",
    "instructions.md": "Instructions:\n1. Use a pen.\n2. Be brief.\n\nMay 2020\n\n1. <A>\n### Solution sketch\n"
    "<NO>\n2. <B> <YES>",
    "q_and_a.md": "Q: <A>\nA: <NO>\n\nQ: <B>\nA: <YES>",
    "dotted.md": "1.1 <A>\nAnswer: <NO>\n\n1.2 <B>\nAnswer: <YES>",
    "numerals.md": "一、（10分）<A>\n【解析】<NO>\n二、<B>\n证：<YES>",
    "typora.md": "Sheet\n=====\n[TOC]\n\n1.  <A>\n\n    **Solution**: <NO>\n\n2.  <B>\n\n    - Answer: <YES>",
}


def filled(text):
    for name, value in {"A": A, "B": B, "NO": NO, "YES": YES}.items():
        text = text.replace(f"<{name}>", value)
    return text


def noted(text, name="list.md"):
    Path(name).write_text(text, "utf-8")
    return read_list(Path(name), notes := []), " ".join(notes)


def directions(text, key=None):
    Path("list.md").write_text(text, "utf-8")
    Path("key.csv").write_text(f"number,answer\n{key}", "utf-8")
    problems = listed_problems([Path("list.md")], Path("key.csv") if key else None, [])
    return [json.loads(problem.gold).get("direction") for problem in problems]


@pytest.mark.parametrize("name", SOLVED)
def test_each_solution_reaches_its_own_problem_and_no_prompt(name):
    assert [(item.text, item.reference) for item in read(filled(SOLVED[name]), name)] == [(A, NO), (B, YES)]


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("证明：素数有无穷多个。", None),
        ("设 $G$ 是四阶群。\n证明：$G$ 交换。", None),
        ("设 $G$ 是四阶群。证明：假设 $x$ 属于 $G$，则 $x^4=1$。", None),
        ("Is 2 prime? Yes, since it is small. But is 4?", None),
        ("四阶群交换（√）", "四阶群交换"),
        ("Is it so?\n### Solution\nSee below.\n#### First half\nIt is.\n## Lemma\nAlways.", "Is it so?"),
        ("求证四阶群交换。\n证明：分两种情形。", "求证四阶群交换。"),
        ("四阶群交换。\n**证明：** 只有两种，所以交换。", "四阶群交换。"),
        ("Is it so? Justify your\nanswer.\nAnswer both parts. Use the result of\nProblem 7. Take care.", None),
        ("Decide.\n(a) One?\nSolution: Yes.\n(b) Two?\nSolution: No.", "Decide.\n(a) One?\n(b) Two?"),
        (
            "\\begin{parts}\\part One?\\begin{solution}Yes\\end{solution}\\part Two?\\end{parts}",
            "\\begin{parts}\\part One?\\part Two?\\end{parts}",
        ),
    ],
)
def test_what_is_asked_is_told_from_what_answers_it(text, asked):
    assert texts(f"1. {text}\n\n2. {B}") == [asked or text, B]


def test_the_steps_of_a_solution_are_not_problems():
    assert texts(f"1. {A}\nSolution:\n1. Divide.\n2. Done.\n\n2. {B}\nSolution:\n1. Try.") == [A, B]
    assert texts(f"## Nine\n{A}\n### Solution\n1. Divide.\n2. Done.\n## Seven\n{B}") == [A, B]
    with pytest.raises(UnroteError, match="may be a problem, or a step"):
        read(f"1. {A}\nSolution:\n1. Divide.\n2. {B}")


def test_one_problem_keeps_its_lists_and_loses_its_commentary():
    problem = "Let $n$ be odd.\n\n**Problem (Squares):**\nIs it so, where\n- $n > 1$,\n- $n < 9$?"
    assert texts(f'problem:  \n{problem}\n\nWhy is it a "good" problem:\n1. Short.\n2. Deep.', "a.tex") == [problem]


def test_kinds_of_label_may_be_mixed():
    text = (
        "Let $M$ be flat.\n\n\\begin{Question}A?\\end{Question}\n\\begin{Question}B?\\end{Question}\n\n"
        "\\section*{Problem 1: Spheres}\n\n\\textbf{Statement.} C?\n\n\\textbf{Background.} Old.\n\n"
        "\\textbf{Coin problem} \\quad \nD?\n\n\\textbf{Q 1.4.} \\textit{Conjecture (Me): E.}\n\n"
        "\\textbf{Question 2.8} \\textit{F?}"
    )
    assert texts(text) == [
        "Let $M$ be flat.\n\nA?",
        "Let $M$ be flat.\n\nB?",
        "\\textbf{Statement.} C?\n\n\\textbf{Background.} Old.",
        "Coin problem.\n\nD?",
        "\\textit{Conjecture (Me): E.}",
        "\\textit{F?}",
    ]


def test_definitions_reach_the_sections_below_them():
    text = f"# Sheet\nAll is finite.\n## Notation\n$p$ is odd.\n## Primes\n1. {A}\n## More\n2. {B}"
    assert texts(text) == [f"All is finite.\n\n$p$ is odd.\n\n{each}" for each in (A, B)]
    macro = "\\newcommand{\\pair}[1]{\n(#1, \\Z)\n}"
    assert texts(f"\\def\\Z{{Z}}{macro}\n1. $\\pair{{1}}$?", "a.tex") == [f"{macro}\n\\def\\Z{{Z}}\n$\\pair{{1}}$?"]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("\\begin{problem}<A>\\end{problem}\nIt is 3 squared.\n\\begin{problem}<B>\\end{problem}", "may be a solution"),
        ("1. <A>\n2. <B>\n# Answers\n| 1 | 2 |\n| no | yes |", "could not be matched"),
        ("1. <A>\n2. <B>\n# Answers\n2. No.\n3. Yes.", "could not be matched"),
        ("1. <A>\n2.\n3. <B>", "no statement were left out: 2"),
        ("1. <A>\n2. <B>\n# Remarks\nOnly one is.", "sections with no problem"),
        ("\\input{more}\n1. <A>\n2. <B>", "were not read: more"),
    ],
)
def test_what_is_left_out_is_noted(text, note):
    items, notes = noted(filled(text))
    assert [(item.text, item.reference) for item in items] == [(A, None), (B, None)]
    assert note in notes


@pytest.mark.parametrize(
    ("solution", "direction"),
    [
        ("**No**, since it is a square.", "no"),
        ("The statement is true. Indeed", "yes"),
        ("不一定。例如", "no"),
        ("The claim holds for $n = 1$, and fails for 2.", None),
        ("对 $n=1$ 显然。", None),
        ("No\nprime divides it.", None),
        ("Yes, if it is odd. Otherwise no.", None),
        ("存在，", None),
    ],
)
def test_only_a_plain_verdict_gives_a_direction(solution, direction):
    assert directions(f"1. {A}\nSolution: {solution}") == [direction]


def test_several_questions_have_no_one_direction():
    assert directions(f"1. {A} {B}\nAnswer: No. Yes.") == [None]
    assert directions(f"1. {A}\n2. {B}\\answer{{No.}}\\answer{{Yes.}}") == [None, None]


def test_two_ways_to_solve_one_problem_are_no_section_of_answers():
    items = read(f"1. {A}\n2. {B}\nSolution 1. Try.\nSolution 2. Sieve.\n3. Is 5?")
    assert [(item.text, bool(item.reference)) for item in items] == [(A, False), (B, True), ("Is 5?", False)]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("| Problem | Answer |\n|---|---|\n| <A> | no |", "column of answers"),
        ("1. <A>\n<details>\n<NO>\n2. <B>", "is never closed"),
    ],
)
def test_a_list_that_would_give_its_answers_away_is_refused(text, error):
    with pytest.raises(UnroteError, match=error):
        read(filled(text))


def test_a_key_is_matched_by_the_printed_number():
    assert directions(f"第二题 {A}\n第十二题 {B}", "Problem 12,yes\n02.,no") == ["no", "yes"]
    assert directions(f"1. {A}\n2. {B}", "1.0,no\n２,yes") == ["no", "yes"]
    listed = f"\\begin{{enumerate}}\\setcounter{{enumi}}{{1}}\\item {A}\\item {B}\\end{{enumerate}}"
    assert directions(listed, "2,no") == ["no", None]
    assert directions(f"1. {A}\nAnswer: no", "1,ambiguous") == [None]
    repeated = f"# Odd\n1. {A}\n# Small\n1. {B}"
    assert directions(repeated, "1,no\n2,yes") == ["no", "yes"]
    with pytest.raises(UnroteError, match="unclear which problems the key means"):
        directions(repeated, "1,yes")


@pytest.mark.parametrize(
    "piece",
    [
        " ",
        "$$ ",
        "\\[",
        "{",
        "<!--",
        "\\begin{problem}",
        "\\item[",
        "**Problem 1",
        ". Answer: ",
        "<details>",
        "\\def\\a{",
    ],
)
def test_awkward_text_is_read_or_refused_quickly(piece):
    began = time.process_time()
    with suppress(UnroteError):
        read(f"1. a{piece * (300_000 // len(piece))}b", "a.tex")
    assert time.process_time() - began < 5


@pytest.mark.parametrize("label", ["{}.", "Problem {}."])
def test_a_list_is_read_up_to_10000_problems(label):
    lines = [f"{label.format(number)} Is {number} prime?\n" for number in range(1, 10_002)]
    assert texts("".join(lines[:-1]))[-2:] == ["Is 9999 prime?", "Is 10000 prime?"]
    with pytest.raises(UnroteError, match="over 10,000 problems"):
        read("".join(lines))


def test_a_list_is_read_up_to_100000_lines():
    assert len(read("1. Is it?\n" + "more\n" * 99_999)) == 1
    with pytest.raises(UnroteError, match="over 100,000 lines"):
        read("1. Is it?\n" + "more\n" * 100_000)


def test_a_long_number_starts_a_problem_only_if_it_is_labelled_or_counted():
    assert [item.number for item in read("Problem 12345. First?\n\nProblem 12401. Second?")] == ["12345", "12401"]
    assert texts("10001. First?\n10002. Second?") == ["First?", "Second?"]
    assert texts("1. Take\n65536. Is it even?\n2. Second?") == ["Take\n65536. Is it even?", "Second?"]


@pytest.mark.parametrize(
    ("first", "sent"),
    [(r"Is it \iffalse not \fi so?", "Is it  so?"), (r"Is $\label{a}{n \choose 2}$ odd?", r"Is ${n \choose 2}$ odd?")],
)
def test_nothing_is_left_out_with_a_comment_or_a_label(first, sent):
    Path("a.tex").write_text(
        f"\\begin{{enumerate}}\n\\item {first}\n\\item Is it?\n\\iffalse\nOld\n\\fi\n\\end{{enumerate}}"
    )
    assert [item.text for item in read_list(Path("a.tex"))] == [sent, "Is it?"]
