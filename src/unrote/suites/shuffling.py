"""Putting the options of a question in another order, where that cannot change what they mean."""

import re
from random import Random

from unrote.answers.comparing.options import letters_of
from unrote.answers.gold import unwrapped
from unrote.benchmarks.options import LETTERS

_DRAWS = 50

_LINE_LABEL = re.compile(r"^ *[(（]?([A-J])[.．、:：)）] *", re.MULTILINE)
_INLINE_LABEL = re.compile(r"(?<![^\s？。：）])[(（]?([A-J])[.．、)）] *")
_LINE_BREAK = re.compile(r"(?:\\\\|\\q?quad)\s*$")
_PUNCTUATED = re.compile(r"[.,;:!?](?:\s|$)|[。，；：！？]|\s(?:or|and)$|[或和]$")
_ABOUT_THE_REST = re.compile(
    r"(?i)(?:all|none) of (?:the above|these|the (?:above|other) \w+)(?: (?:is|are) \w+)?\.?"
    r"|(?:以上|上述)(?:答案|说法|选项|各项)?[都均皆全]\w{1,3}[。.]?"
)
_ABOUT_OTHERS = re.compile(
    r"(?i:\b(?:above|below|both|neither|either|former|latter|previous|preceding|foregoing|options?|choices?|answers?"
    r"|(?:all|none|any) of|all (?:are|three|four)|otherwise)\b)"
    r"|以上|上述|以下|[前后两二三四]者|[前后][两二三]?项|选项|同上|[都均皆]不?(?:对|是|正确|可以|错)"
    r"|(?<![A-Za-z])[A-Ja-j][)）]?\s*(?:[,，、&+/和与或及]|and|or)\s*[(（]?[A-J](?![A-Za-z])"
    r"|\b[a-j]\)? (?:and|or) \(?[a-j]\b|^\W*[A-J]+\W*$|\b[A-J]\)? only\b"
    r"|(?:(?i:only|as|except|not|than)\s+|[同除仅有])[(（]?[A-J](?![A-Za-z])"
)
_NAMES_AN_OPTION = re.compile(r"(?:(?i:options?|choices?|answers?)\s+\(?|选项?\s*)[A-J](?![A-Za-z])|[A-J]\s*选?项")


def shuffled(text: str, gold: str, rng: Random) -> tuple[str, str] | None:
    """The question and its gold. A gold letter moves wherever it can, so that remembering it does not help."""
    spans = _on_lines(text) or _inline(text)
    options = [text[start:end] for start, end in spans]
    if not options or len(set(options)) < len(options):
        return None
    letters = letters_of(unwrapped(gold)) or ""
    right = {LETTERS.index(letter) for letter in letters}
    free = len(options) - bool(_ABOUT_THE_REST.fullmatch(options[-1]))
    if (
        not (max(right) < len(options) if right else gold in options)
        or any(_ABOUT_OTHERS.search(option) for option in options[:free])
        or _NAMES_AN_OPTION.search(text[: spans[0][0]].rpartition("A")[0] + text[spans[-1][1] :])
    ):
        return None
    can_move = 0 < len(right & set(range(free))) < free
    for _ in range(_DRAWS):
        order = [*rng.sample(range(free), free), *range(free, len(options))]
        now_right = {place for place, old in enumerate(order) if old in right}
        if order != sorted(order) and (now_right != right or not can_move):
            for (start, end), old in reversed(list(zip(spans, order, strict=True))):
                text = text[:start] + options[old] + text[end:]
            return text, gold if now_right == right else "".join(LETTERS[place] for place in sorted(now_right))
    return None


def _on_lines(text: str) -> list[tuple[int, int]]:
    spans = _spans(text, _LINE_LABEL)
    return spans if len(spans) >= 2 else []


def _inline(text: str) -> list[tuple[int, int]]:
    """Within a line only bare values will do: after punctuation, the question may be going on."""
    spans = _spans(text, _INLINE_LABEL)
    if len(spans) < 3 or not _is_closed(text[: spans[0][0]].rpartition("A")[0].rstrip("(（")):
        return []
    options = [text[start:end] for start, end in spans]
    runs_on = len(options[-1].split()) > max(len(option.split()) for option in options[:-1]) + 1
    return [] if runs_on or any(map(_PUNCTUATED.search, options)) else spans


def _spans(text: str, label: re.Pattern[str]) -> list[tuple[int, int]]:
    """Where each option is, if the labels are A, B, C... once each, and every option is whole on one line."""
    labels = list(label.finditer(text))
    if not labels or "".join(each[1] for each in labels) != LETTERS[: len(labels)]:
        return []
    last = text.find("\n\n", labels[-1].end())
    ends = [*(each.start() for each in labels[1:]), len(text) if last < 0 else last]
    options = [
        (each.end(), _LINE_BREAK.sub("", text[each.end() : end]).rstrip())
        for each, end in zip(labels, ends, strict=True)
    ]
    if all(option and "\n" not in option and _is_closed(option) for _, option in options):
        return [(start, start + len(option)) for start, option in options]
    return []


def _is_closed(text: str) -> bool:
    """Whether every formula that it opens ends in it. A price such as $5 opens none."""
    dollars = 0 if re.fullmatch(r"\$[\d,.]+[a-z ]*", text) else text.count("$") - text.count("\\$")
    pairs = ("{", "}"), ("\\(", "\\)"), ("\\[", "\\]"), ("\\begin", "\\end")
    return dollars % 2 == 0 and all(text.count(opening) == text.count(closing) for opening, closing in pairs)
