"""Prompt styles: the instructions that are wrapped around a problem."""

from collections.abc import Sequence

from unrote.core.errors import unknown
from unrote.core.family import Family
from unrote.core.problem import COMPLETION, Lang, pick

_CLOSE = (
    'End with a line that starts "Answer:" and gives your answer.',
    "最后一行以“答案：”开头，写出结果。",
)

_INSTRUCTIONS = {
    "standard": (f"Solve the problem. {_CLOSE[0]}", f"请解答本题。{_CLOSE[1]}"),
    "thinking": (
        f"Work through the problem one step at a time, then look over each step for errors. {_CLOSE[0]}",
        f"请逐步推理，再逐步检查有无错误。{_CLOSE[1]}",
    ),
    "restricted": (
        'Give no explanation. Write a single line that starts "Answer:" and gives your answer.',
        "不要写过程，只写一行：以“答案：”开头，写出结果。",
    ),
    "sql": (
        "Restate the problem in SQL: create a table, insert a row for each person, and write a query that "
        f"answers the question. Then work out by hand what the query returns. {_CLOSE[0]}",
        f"请用 SQL 重新表述本题：建表，为每个人插入一行记录，再写出回答问题的查询，并推算查询的结果。{_CLOSE[1]}",
    ),
}

EXAMPLES = "examples"
STYLES = (*_INSTRUCTIONS, COMPLETION, EXAMPLES, "bare")


def styled(text: str, style: str, lang: Lang, examples: Sequence[Family] = ()) -> str:
    heading, cue = pick(lang, ("Problem: ", "Answer:"), ("题目：", "答案："))
    if style == "bare":
        return text
    if style == COMPLETION:
        return f"{heading}{text}\n{cue}"
    if style == EXAMPLES:
        opening = pick(lang, "Here are some solved problems.", "下面是几道例题及其解答。")
        solved = [f"{heading}{each.prompt(lang)}\n{worked(each, lang)}" for each in examples]
        return "\n\n".join([opening, *solved, f"{heading}{text}", pick(lang, *_INSTRUCTIONS["standard"])])
    return f"{text}\n\n{pick(lang, *_INSTRUCTIONS[style])}"


def chosen_styles(chosen: Sequence[str], default: Sequence[str], known: Sequence[str] = STYLES) -> Sequence[str]:
    for style in chosen:
        if style not in known:
            raise unknown("prompt style", style, known)
    return chosen or default


def worked(problem: Family, lang: Lang) -> str:
    """A model response: the working, then the answer in the form that the instructions ask for."""
    closing = pick(lang, "Answer: ", "答案：") + problem.answer().gold
    return "\n".join(filter(None, (problem.solution(lang), closing)))
