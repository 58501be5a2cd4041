"""Words and dots within a formula: remarks such as "for all real x" are dropped, and the rest written out."""

import re
from itertools import permutations

from unrote.answers.patterns import pattern

_IN_A_SET = r"(?:∈|in)\s*\\?[ZNRQ]\b\s*(?:[\^_]\s*\{?\s*[-+*0]\s*\}?)?"
_LETTERS = r"[a-zA-Z](?:_\{?\d\}?)?(?:\s*(?:,|and)\s*[a-zA-Z](?:_\{?\d\}?)?)*(?![a-zA-Z])"
_KIND = r"(?:(?:an?|any|some|the|arbitrary|real|positive|integration)\s+)*(?:constant|integer|number|real)s?"


def _words(*sources: str) -> list[str]:
    """Lets each word carry the mark that LaTeX text gives it."""
    return [source.replace(r"\s+", r"[ \x02]{1,2}").replace(r"\s*", r"[ \x02]{0,2}") for source in sources]


_HINT = pattern(r"^\(|[∈≈约数∀≥≠…]|\.\.|[gl] |all|for|where|only|ly\b|about|approx|around|in [\\ZNRQ]")
_REMARK = pattern(
    *_words(
        rf"[,;(\s]\s*(?:(?:for|where|with)\s+)?[kmnCcta](?:\s*,\s*[a-z])*\s*{_IN_A_SET}\s*\)?(?=\s*(?:$|\\\}}))",
        rf"[,(]?\s*(?:for\s+(?:all|any|some|every|each)|(?<=.)(?:\\forall|∀))(?:\s+{_KIND})?"
        rf"\s*(?:{_LETTERS})?\s*(?:{_IN_A_SET})?\s*\)?(?=\s*(?:$|,|and|or))",
        rf"[,(]?\s*(?:where|for|with)\s+{_LETTERS}\s*(?:{_IN_A_SET}|(?:is|are)\s+{_KIND}(?:\s+of\s+integration)?)\s*\)?$",
        rf"[,(]\s*(?:其中)?\s*{_LETTERS}\s*[为是](?:任意)?[常整实]数\s*\)?$",
        r"^\s*(?:(?i:only|exactly|about|around|approximately|approx\.?|roughly)(?![a-z])|≈|大?约(?:[为是]|等于)?)",
        r"^\(\s*[A-E]\)\s+(?=[-\d\\])",  # an option's letter before its value
        r"(?<=[\w)}])\s*(?:,\s*[nk]\s*≥\s*[0-2]|\(\s*[nk]\s*≥\s*[0-2]\s*\))$",
        r"(?<=[\w)}])\s*(?:,|\(|,?\s*for\s+)\s*[nk]\s*=\s*(?:0\s*,\s*)?1\s*,(?:\s*[23]\s*,){0,2}\s*(?:…|\.\.\.)\s*\)?$",
        r"^\([a-z][^()=…]{0,40}…[^()=]{0,20}\)\s*=",  # (a_1, …, a_k) =
        r"(?:(?<=[ \x02]g)|(?<=mol))\s+(?:of\s+)?[A-Z][a-z]?[A-Z_\d][\w{}]*$",  # 44 g CO_2
        r"(?:(?<=\+C)|(?<=\+ C))\s*,\s*[a-z]\s*≠[-\d, ]{1,20}$",
        r"[-+]\s*(?:…|\.\.\.)$",
        r"^\s*all\s+(?:integers\s+)?(?=[a-z]\s*[<>≤≥])",
        r",?\s*\(?\s*(?:only|respectively|approximately|approx\.?)\s*\)?$",
    )
)


_PARITY = pattern(
    *_words(
        r"(?<![A-Za-z])(?P<before>[a-z])\s*(?:is\s+|[为是])?(?:an\s+)?(?:odd|even|[奇偶]数)(?:\s+(?:integer|number))?",
        r"\s*(?:(?i:all|any|every)\s+)?(?:odd|even)\s+(?:positive\s+)?(?:(?:integer|number)s?\s+)?(?P<after>[a-z])\b",
    )
)
_PERMUTED = pattern(
    *_words(r"((?:\((?:[^(),]{1,9},){1,3}[^(),]{1,9}\),? ?){1,4})\s*and\s+(?:(?:all|its|their)\s+)*permutations")
)
_CONDITION = pattern(r"(?<=[\w)}\]])(?<!and)(?<!or) \(([^()=]{1,12}[<>≤≥≠][^()=]{1,20})\)$")
_APPROXIMATION = pattern(r"(?<=[\w)}]) ?\( ?(≈[^()]{1,30})\)$")
_SPACED_ROWS = pattern(r"\[ ?-?\d+(?: -?\d+)+(?: ?; ?-?\d+(?: -?\d+)+)+ ?\]")
_PARTS = pattern(r"[;,]? ?\([1-9]\) ?")
_REMAINDER = pattern(r"(?<=\d)\.{6}(?=\d)")  # 5……2 is a quotient and its remainder
_RUN = pattern(r"(-?\d{1,6}), ?(-?\d{1,6}),(?: ?-?\d{1,6},)? ?(?:…|\.\.\.) ?, ?(-?\d{1,6})(?![\d.])")


def without_remarks(text: str) -> str:
    if text.startswith("(1)") and re.search(r"[;, ]\(2\)", text):
        text = "; ".join(_PARTS.split(text)[1:])
    if "odd" in text or "even" in text or "数" in text:
        text = _PARITY.sub(_as_function, text)
    if "…" in text or "..." in text:
        text = _RUN.sub(_written_out, _REMAINDER.sub(", ", text), count=2)
    if "permutation" in text and (unordered := _PERMUTED.fullmatch(text)):
        tuples = (each.split(",") for each in re.findall(r"\(([^()]*)\)", unordered[1].replace(" ", "")))
        text = ", ".join(dict.fromkeys(f"({','.join(order)})" for each in tuples for order in permutations(each)))
    if ";" in text:
        text = _SPACED_ROWS.sub(lambda rows: re.sub(r"(?<=\d) (?=[-\d])", ", ", rows[0]), text)
    if "≈" in text:
        text = _APPROXIMATION.sub(r" \1", text)
    if _HINT.search(text):
        text = _REMARK.sub(" ", text).strip()
    return _CONDITION.sub(r", \1", text) if text.endswith(")") else text


def _as_function(parity: re.Match[str]) -> str:
    return f" parity({parity['before'] or parity['after']}, {int('odd' in parity[0] or '奇' in parity[0])}) "


def _written_out(run: re.Match[str]) -> str:
    """`1, 3, …, 9` is `1, 3, 5, 7, 9`."""
    first, second, last = map(int, run.groups())
    terms = range(first, last + (1 if second > first else -1), (second - first) or 1)
    shown = [int(term) for term in re.findall(r"-?\d+", run[0])[:-1]]
    fits = 2 < len(terms) <= 100 and terms[-1] == last and list(terms[: len(shown)]) == shown
    return ", ".join(map(str, terms)) if fits else run[0]
