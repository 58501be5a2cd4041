"""Numbers written in words, in English and Chinese."""

import re
from fractions import Fraction

from unrote.answers.patterns import pattern

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_DENOMINATORS = {word: value for value, word in enumerate(_PARTS.split(), 2)} | {"fourth": 4, "halve": 2}

SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
SCALES |= {word.title(): size for word, size in SCALES.items()} | {"millions": 10**6, "billions": 10**9}
SCALES |= {"万": 10**4, "亿": 10**8, "万亿": 10**12, "千万": 10**7, "百万": 10**6, "千": 1000, "百": 100}

_WORD = "|".join(sorted(_VALUES, key=len, reverse=True))
_SCALE = "hundred|thousand|million|billion|trillion"
_PART = f"(?:{'|'.join(_DENOMINATORS)})s?"
ENGLISH = (
    rf"(?:(?:minus|negative) )?(?:{_WORD}|an?(?= (?:{_SCALE})))\b"
    rf"(?:[ -](?:{_SCALE})\b(?:,? (?:and )?(?:{_WORD})\b)?|(?<=ty)[ -](?:{_WORD})\b){{0,12}}"
    rf"(?: point(?: (?:{_WORD})\b){{1,12}}| and a half\b|[ -]{_PART}\b)?"
)

_DIGITS = dict(zip("零一二三四五六七八九", range(10), strict=True)) | {"〇": 0, "两": 2}
_PLACES = {"十": 10, "百": 100, "千": 1000}
_RUN = "[零〇一二两三四五六七八九十](?:[零〇一二两三四五六七八九十百万亿]|千(?![米克瓦焦帕卡])){0,24}"
CHINESE = (
    rf"负?(?:(?:{_RUN}又)?(?:{_RUN}|百|千)分之(?:\d+(?:\.\d+)?|{_RUN})|{_RUN})(?:点[零〇一二三四五六七八九]{{1,12}})?"
)

_ANY = pattern(rf"(?<![A-Za-z\\])\x02?(?:{ENGLISH})", CHINESE, ignore_case=True)


def with_digits(text: str) -> str:
    return _ANY.sub(_digits, text.replace(" \x02", " "))


def _digits(found: re.Match[str]) -> str:
    words = found[0].lstrip("\x02").lower()
    if words.isascii():
        return _english(words)
    sign, words = ("-", words[1:]) if words[0] == "负" else ("", words)
    whole, _, words = words.rpartition("又")
    bottom, _, top = words.rpartition("分之")
    value = chinese_number(top)
    if value is None:
        return found[0]
    if bottom == "百":
        return f"{sign}{_decimal(value)}%"
    if bottom:
        return f"{sign}{chinese_number(whole) if whole else ''}\\frac{{{value}}}{{{chinese_number(bottom)}}}"
    return sign + _decimal(value)


def _english(text: str) -> str:
    words = re.findall("[a-z]+", text)
    sign = "-" if words[0] in ("minus", "negative") else ""
    total = group = 0
    for index, word in enumerate(words):
        if word == "point":
            return f"{sign}{total + group}.{''.join(str(_VALUES[digit]) for digit in words[index + 1 :])}"
        if word == "half" and words[index - 1] == "a":
            return f"{sign}{total + group}.5"
        if word in _DENOMINATORS and word not in ("half", "quarter") and words[index - 1].endswith("ty"):
            return f"{sign}{total + group + _DENOMINATORS[word]}"  # The ordinal twenty-fifth.
        if word.removesuffix("s") in _DENOMINATORS:
            return f"{sign}{total + group}/{_DENOMINATORS[word.removesuffix('s')]}"
        if word == "hundred":
            group = (group or 1) * 100
        elif word in SCALES:
            total, group = total + (group or 1) * SCALES[word], 0
        else:
            group += _VALUES.get(word, 0)
    return f"{sign}{total + group}"


def chinese_number(text: str) -> Fraction | None:
    if re.fullmatch(r"[0-9]{0,30}\.?[0-9]{1,30}", text):
        return Fraction(text)
    whole, _, decimals = text.partition("点")
    if not whole or any(c not in _DIGITS and c not in "十百千万亿" for c in whole) or set(decimals) - set(_DIGITS):
        return None
    return _whole(whole) + Fraction(f"0.{''.join(str(_DIGITS[c]) for c in decimals)}0")


def _whole(text: str) -> int:
    for mark, size in (("亿", 10**8), ("万", 10**4), *reversed(_PLACES.items())):
        high, found, low = text.rpartition(mark)
        if found:
            # 三万五 is 35,000, but 三万零五 is 30,005.
            rest = _DIGITS[low] * size // 10 if low in _DIGITS else _whole(low)
            return (_whole(high) or 1) * size + rest
    return int("".join(str(_DIGITS[c]) for c in text) or 0)


def _decimal(value: Fraction) -> str:
    return str(value.numerator) if value.denominator == 1 else repr(float(value))
