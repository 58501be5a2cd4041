"""Setting aside the parts of a response that are not its answer: reasoning, an echo, a further problem."""

from unrote.answers.patterns import pattern

_REASONING = (
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<reasoning>", "</reasoning>"),
    ("<thought>", "</thought>"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|channel|>analysis", "<|channel|>final<|message|>"),
    ("[THINK]", "[/THINK]"),
)
_TAG = pattern(r"<[/|a-z]")
_CUES = ("Answer:", "答案：", "答案:")
_CUE = pattern("Answer:|答案[:：]")
_NEXT_PROBLEM = pattern(r"(?:#{1,6}|\n|  ) {0,4}(?:\d{1,4}\. ?)?(?:(?:Problem|Question)(?: \d+)?:|题目：)")
_FILLED_IN = pattern(r"\s*-?\d+(?: ?[^\W\d]+)?\.?(?=\n|  )")
_OPENING = 4000
_COLOUR = pattern(r"\x1b\[[0-9;:]{0,40}[mK]")


def after_reasoning(response: str) -> str | None:
    """What follows the reasoning, or None if the reasoning never ends."""
    if not ("<" in response and _TAG.search(response)) and "[THINK]" not in response:
        return response
    for opening, closing in _REASONING:
        end = response.rfind(closing)
        if response.find(opening, max(end, 0)) >= 0:
            return None
        if end >= 0:
            # An answer given before a closing block of reasoning still stands.
            response = response[end + len(closing) :].strip() or response[: max(response.find(opening), 0)]
    return response


def uncoloured(text: str) -> str:
    """Without a terminal's colour codes, whose figures and letters would be read as mathematics."""
    return _COLOUR.sub("", text) if "\x1b" in text else text


def own_words(response: str, question: str) -> str:
    """Without the question, if the response opens by repeating it, and without any problem it then makes up."""
    response = uncoloured(response)
    if question and response.lstrip()[:10] == question[:10]:
        asked, said = question.split(), response.split(None, len(question.split()))
        if said[: len(asked)] == asked:
            response = "".join(said[len(asked) :])
    if question.rstrip().endswith(_CUES):
        # A base model fills in the blank, and then writes whatever comes to mind.
        filled = _FILLED_IN.match(response)
        response = f"Answer: {filled[0] if filled else response}"
    if ("Answer:" in response or "答" in response) and (
        "Problem" in response or "Question" in response or "题" in response
    ):
        cue = _CUE.search(response, 0, _OPENING)
        if cue and (further := _NEXT_PROBLEM.search(response, cue.end(), cue.end() + _OPENING)):
            return response[: further.start()]
    return response
