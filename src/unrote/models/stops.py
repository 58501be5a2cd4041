"""Stop strings, which in a whole response do not count inside reasoning."""

import re
from collections.abc import Sequence

from unrote.core.model import Request

# The space after a block belongs to it, or a stop at a blank line would end the text before its answer.
_REASONING = re.compile(r"<think>.*?(?:</think>\s*|\Z)", re.DOTALL)


def shows_reasoning(text: str) -> bool:
    return "<think>" in text or "</think>" in text


def cut(text: str, request: Request) -> tuple[str, bool]:
    """The text up to where the request has it stop, and whether it does."""
    return (until_stop if request.prefix is None else until_pause)(text, request.stop)


def until_stop(text: str, stops: Sequence[str]) -> tuple[str, bool]:
    """The text up to its first stop string, and whether it has one."""
    if not stops:
        return text, False
    # A chat template may have opened the block in the prompt.
    opening = "<think>" if "</think>" in text.partition("<think>")[0] else ""
    outside = _REASONING.sub(lambda block: "\0" * len(block[0]), opening + text)[len(opening) :]
    cuts = [place for stop in stops if (place := outside.find(stop)) >= 0]
    return text[: min(cuts, default=len(text))], bool(cuts)


def until_pause(text: str, stops: Sequence[str]) -> tuple[str, bool]:
    """The same for the next part of a partial answer, where a stop counts anywhere after the opening blanks."""
    start = len(text) - len(text.lstrip())
    cuts = [place for stop in stops if (place := text.find(stop, start)) >= 0]
    return text[: min(cuts, default=len(text))], bool(cuts)
