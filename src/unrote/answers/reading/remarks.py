"""Remarks that go with an answer but do not change it, such as "for all real x" or "approximately"."""

from unrote.answers.patterns import pattern

_IN_A_SET = r"(?:∈|in)\s*\\?[ZNRQ]\b\s*(?:[\^_]\s*\{?\s*[-+*0]\s*\}?)?"
_LETTERS = r"[a-zA-Z](?:_\{?\d\}?)?(?:\s*(?:,|and)\s*[a-zA-Z](?:_\{?\d\}?)?)*(?![a-zA-Z])"
_KIND = r"(?:(?:an?|any|some|the|arbitrary|real|positive|integration)\s+)*(?:constant|integer|number|real)s?"


def _words(*sources: str) -> list[str]:
    """Lets each word carry the mark that LaTeX text gives it."""
    return [source.replace(r"\s+", r"[ \x02]{1,2}").replace(r"\s*", r"[ \x02]{0,2}") for source in sources]


_HINT = pattern(r"[∈≈约数∀]|for|where|only|ly\b|about|approx|around|in [\\ZNRQ]")
_REMARK = pattern(
    *_words(
        rf"[,;(\s]\s*(?:(?:for|where|with)\s+)?[kmnCct](?:\s*,\s*[a-z])*\s*{_IN_A_SET}\s*\)?(?=\s*(?:$|\\\}}))",
        rf"[,(]?\s*(?:for\s+(?:all|any|some|every|each)|(?<=.)(?:\\forall|∀))(?:\s+{_KIND})?"
        rf"\s*(?:{_LETTERS})?\s*(?:{_IN_A_SET})?\s*\)?(?=\s*(?:$|,|and|or))",
        rf"[,(]?\s*(?:where|for|with)\s+{_LETTERS}\s*(?:{_IN_A_SET}|(?:is|are)\s+{_KIND}(?:\s+of\s+integration)?)\s*\)?$",
        rf"[,(]\s*(?:其中)?\s*{_LETTERS}\s*[为是](?:任意)?[常整实]数\s*\)?$",
        r"^\s*(?:(?i:only|exactly|about|around|approximately|approx\.?|roughly)(?![a-z])|≈|大?约(?:[为是]|等于)?)",
        r",?\s*\(?\s*(?:only|respectively|approximately|approx\.?)\s*\)?$",
    )
)


def without_remarks(text: str) -> str:
    return _REMARK.sub(" ", text).strip() if _HINT.search(text) else text
