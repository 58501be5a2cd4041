"""Setting aside the parts of a response that are not its answer: reasoning, an echo, a further problem."""

import re

_REASONING = (
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<reasoning>", "</reasoning>"),
    ("<thought>", "</thought>"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|channel|>analysis", "<|channel|>final<|message|>"),
    ("[THINK]", "[/THINK]"),
)
_CUES = ("Answer:", "答案：", "答案:")
_CUE = re.compile("Answer:|答案[:：]")
_NEXT_PROBLEM = re.compile(r"(?:#|\n|  ) *(?:\d+\. *)?(?:(?:Problem|Question)(?: \d+)?:|题目：)")
_OPENING = 4000


def after_reasoning(response: str) -> str | None:
    """What follows the reasoning, or None if the reasoning never ends."""
    if "<" not in response and "[THINK]" not in response:
        return response
    for opening, closing in _REASONING:
        end = response.rfind(closing)
        if response.find(opening, max(end, 0)) >= 0:
            return None
        if end >= 0:
            # An answer given before a closing block of reasoning still stands.
            response = response[end + len(closing) :].strip() or response[: max(response.find(opening), 0)]
    return response


def own_words(response: str, question: str) -> str:
    """Without the question, if the response opens by repeating it, and without any problem it then makes up."""
    if question and response[:20].lstrip()[:10] == question[:10]:
        asked, said = question.split(), response.split(None, len(question.split()))
        if said[: len(asked)] == asked:
            response = "".join(said[len(asked) :])
    if question[-12:].rstrip().endswith(_CUES):
        response = f"Answer: {response}"
    if "Problem" in response or "Question" in response or "题目：" in response:
        cue = _CUE.search(response, 0, _OPENING)
        if cue and (further := _NEXT_PROBLEM.search(response, cue.end(), cue.end() + _OPENING)):
            return response[: further.start()]
    return response
