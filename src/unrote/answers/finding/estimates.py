"""An estimate, reworded as the plain statement that the rest of the checker looks for.

A mathematical answer may not be a guess or a range. An estimate is a guess by nature, so its hedges are dropped.
"""

import re

from unrote.answers.finding.prose import REFUSAL
from unrote.answers.patterns import pattern

_WIDEST = 2
"""The ratio of a range's ends, beyond which it commits to nothing."""

_N = r"(?<![\d.,^])(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,20})(?:\.\d{1,20})?"
_METRES = "(?:[厘毫千]?米|公里)"
_UNIT = rf"(?:[A-Za-zµμ][A-Za-z/]{{0,14}}(?:\^\d|²)?|{_METRES}(?:[/每]秒)?)"
_TIME = rf"(?:t ?= ?)?{_N} ?(?:s|secs?|seconds?)\b(?![/^])"

_LAYOUT = (
    (r"\[(?:value|unit)\]:?", ""),
    (r"(?<!\\)\[ ?([^][\n\\]{1,30}?) ?\]|<([\d.]{1,20})>", r"\1\2 "),  # The authors ask for `[value] [unit]`.
    (r"(?<=\d),?\s{1,4}units?: ", " "),
    (r"(?m)^\|([^|\n]{1,80})\|([^|\n]{1,40})\|$", r"\1is\2"),
)
_UNITS = (
    (r"(?<![A-Za-z\\])(?:px|pix)s?\b|个?像素点?", " pixel"),
    (r"(?:(?<=/s)|(?<=/sec))2\b|(?<=/s)/s\b", "^2"),
    (r"(?<![A-Za-z])kmp?h\b", "km/h"),
    (rf"(?:\ban? )?({_N})-([a-z]{{0,5}}met(?:er|re)|[cmk]?m|foot|inch)(?:-(?=[a-z])|\b)", r"\1 \2 "),
    (r"(?<=\d) ?['′] ?(\d{1,2}(?:\.\d+)?) ?(?:\"|''|″)?", r" ft \1 in"),
    (rf"({_N} ?({_UNIT})) (?={_N} ?\2)", r"\1, "),  # Unlike feet and inches, these do not add up.
    (r"(?:二次方|平方)秒|秒的?(?:二次方|平方)|秒每秒", "秒^2"),
    (rf"(?:每(秒|小时)|(秒|时)速[约为是]{{0,2}}) ?({_N}) ?({_METRES})", r"\3\4/\1\2"),
    (r"(?<![\d.])(\d)米(\d\d?)(?![\d.]| ?[厘毫分c])", r"\1.\2米"),
)
_NUMBERS = (
    (rf"(?<![\d.,])(\d{{1,6}}),(\d{{1,2}}|(?<=\b0,)\d{{3,9}})(?= ?{_UNIT}|\s*$)", r"\1.\2"),
    (r"\bhalf an? (?=[a-z]{4})|半(?=[厘毫]?米)", "0.5 "),
    (r"(?:(?<=: )|^)[<≤] ?(?=\d)|(?<=: )[>≥] ?(?=\d)", "up to "),
)
_HEDGES = (
    (rf"(?:(?<=[a-z²米秒])|(?<=[a-z]\^\d)) ?(?:±|\+/-|\\pm) ?{_N} ?{_UNIT}", ""),  # 2 m ± 5 cm
    (rf" ?(?:±|\+/-|\\pm) ?{_N}%?", ""),
    (r"\b(?:maybe|perhaps|possibly|probably|likely)\b| or so\b|左右|也许|或许|大概|可能", ""),
    (r"\b(?:could|might|may) (?:well )?be\b", "is"),
)
_REWRITES = [(pattern(source, ignore_case=True), plain) for source, plain in (*_LAYOUT, *_UNITS, *_NUMBERS, *_HEDGES)]
_CAPITALS = pattern(r"(?<=[\d ])[CKM]?M(?:/S)?\b")
_MOMENT = pattern(
    rf"\(?\b(?:between|from) (?:(?:t ?= ?)?{_N}|{_TIME}) (?:and|to) {_TIME}\)?",
    rf"\(?\b(?:at|after|when)(?: time)? \$?{_TIME}\$?\)?",
    ignore_case=True,
)
_RANGE = pattern(
    rf"(?:(?P<between>[Bb]etween )|from )?(?<![eE]-)(?P<low>{_N}) ?(?P<unit>{_UNIT})??"
    r"(?:(?(between) and |(?!))| to | ?[-–—~～到至] ?)"
    rf"(?P<high>{_N})(?(unit)(?= ?(?P=unit)))(?![\d/]|\.\d|[eE][-+]?\d)"
)
_FIELD = pattern(r"""["'](\w{1,30})["']\s*:\s*["']?(-?\d[\d.eE+-]*)["']?\s*[,}]""")
_FIELD_UNIT = pattern(r"""["']units?["']\s*:\s*["']([^"'\n]{0,40})["']""")
_ANSWERING = "final_answer", "answer", "value", "estimate", "result"
_CLAUSE = pattern(r"(?:(?!,? (?:but|however|so|though)\b)(?:[^.。;；:：\n，]|\.(?=\d))){1,400}")
_APOLOGY = pattern(
    r"(?:can ?not|can['’]t|unable to|hard to|difficult to) |not sure|no video|无法|难以", ignore_case=True
)
_ESTIMATING = pattern(r"\b(?:about|around|approx|rough|estimat|guess|typical)|[≈~约估]", ignore_case=True)
_FIGURE = pattern(_N)


def as_stated(text: str, question: str, *, of_time: bool) -> str:
    """Unless the estimate is of a time, it loses the "at 1.5 s" that could be taken for its value."""
    text = _in_fields(text) or _without_apologies(text, question)
    for source, plain in _REWRITES:
        text = source.sub(plain, text)
    text = _CAPITALS.sub(lambda unit: unit[0].lower(), text if of_time else _MOMENT.sub("", text))
    return _RANGE.sub(_midpoint, text).strip()


def _in_fields(text: str) -> str | None:
    """JSON that has a number in one field, and perhaps its unit in another."""
    numbers = dict(_FIELD.findall(text)) if "{" in text else {}
    units = _FIELD_UNIT.findall(text) if numbers else []
    names = [name for name in _ANSWERING if name in numbers] or (list(numbers) if units else [])
    if not names or (names[0] not in _ANSWERING and names[1:]) or "Answer:" in text.rpartition("}")[2]:
        return None
    return f"Answer: {numbers[names[0]]} {''.join(units[-1:])}"


def _without_apologies(text: str, question: str) -> str:
    """To say that it cannot be measured is no refusal if an estimate comes with it. A given value is no estimate."""
    rest = _CLAUSE.sub(
        lambda clause: "" if REFUSAL.search(clause[0]) or _APOLOGY.search(clause[0]) else clause[0], text
    )
    if rest == text:
        return text
    if _ESTIMATING.search(rest) or "Answer:" in rest:
        return rest.lstrip(" .,，。")
    return text if set(_FIGURE.findall(rest)) - set(_FIGURE.findall(question)) else ""


def _midpoint(found: re.Match[str]) -> str:
    low, high = (float(found[end].replace(",", "")) for end in ("low", "high"))
    if high <= low:
        return found[0]
    return f"{(low + high) / 2:.15g}" if high <= _WIDEST * low else f"{found['low']} or {found['high']}"
