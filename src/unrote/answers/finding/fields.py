"""Answers in a field of their own: an XML tag, or JSON that may not be quite valid."""

import re

from unrote.answers.patterns import pattern
from unrote.answers.reading.cursor import LONGEST

_TAGS = (
    ("<answer>", "</answer>"),
    ("<final_answer>", "</final_answer>"),
    ("<|begin_of_box|>", "<|end_of_box|>"),
)

_KEY = pattern(r"""["'](?:[Ff]inal[_ ]?)?(?:[Aa]nswer|(?:最终)?答案)\\?["']\s*:\s*""")
_STRING = pattern(r"""(?s)"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'""")
_BARE = pattern(r"[^\n]*?(?=\s*(?:,\s*[\"']|,?\s*\n|\}\s*(?:`|$)|//|$))|[^\n]*")
_BRACKET = pattern(r'"(?:[^"\\]|\\.)*"|[][{}]')
# A lone backslash before a letter is far more often LaTeX (\frac, \times, \neq) than a control character.
_ESCAPE = pattern(r"""\\(?:u([0-9a-fA-F]{4})|(["'\\/])|n(?!e\b|eq|u\b|abla|ot))""")


def tagged(text: str) -> str | None:
    for opening, closing in _TAGS:
        end = text.rfind(closing)
        if end >= 0 and (start := text.rfind(opening, 0, end)) >= 0:
            content, before = (
                text[start + len(opening) : end],
                text[max(start - 200, 0) : start].rstrip(" \n,"),
            )
            if before.removesuffix("or").rstrip().endswith(closing) and opening in before:
                return f"{before[before.rfind(opening) + len(opening) : before.rfind(closing)]} or {content}"
            return content
    return None


def json_answer(text: str) -> str | None:
    end = len(text)
    for _ in range(8):
        at = text.rfind('nswer"', 0, end)
        if at < 0 and (at := max(text.rfind("nswer':", 0, end), text.rfind('答案"', 0, end))) < 0:
            return None
        if key := _KEY.search(text, max(at - 9, 0), at + 60):
            return _value(text[key.end() : key.end() + 2 * LONGEST])
        end = at
    return None


def _value(text: str) -> str:
    if string := _STRING.match(text):
        return _unescaped(string[1] or string[2] or "")
    if text[:1] not in ("[", "{"):
        bare = _BARE.match(text)
        return "" if bare is None or bare[0] in ("null", "None") else bare[0].rstrip("}")
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth += (bracket[0] in "[{") - (bracket[0] in "]}")
        if not depth:
            return _flattened(text[: bracket.end()])
    return text


def _flattened(structure: str) -> str:
    """`{"x": 1, "y": 2}` is `x = 1, y = 2`, and `["a", "b"]` is `a, b`. An array of numbers keeps its brackets."""
    if structure[0] == "{" or '"' in structure:
        structure = structure[1:-1]
    named = re.sub(
        r'"(\w[^"]*)"\s*:',
        lambda key: f"{key[1].replace('_', ' ') if len(key[1]) > 4 else key[1]} =",
        structure,
    )
    return " ".join(_STRING.sub(lambda string: _unescaped(string[1] or string[2] or ""), named).split())


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)) if escape[1] else escape[2] or "\n", text)
