"""Mathematics that a sentence spells out, rewritten in symbols so that no operation is lost between the words."""

from unrote.answers.patterns import pattern
from unrote.answers.reading.numerals import CHINESE, ENGLISH, with_digits

_N = r"((?<![\d.])\d{1,20}(?:\.\d{1,20})?(?!\d)|\b[A-Z]\b)"
_OPERAND = r"(?=[\d(]|[A-Z]\b)"

_HINT = pattern(
    "plus|[Mm]inus|[Nn]egative|times|divided|over|root|squared|cubed|factorial|power|half|twice",
    "(?:hour|feet|minute)s? and",
    "[零根方半又比余∶：负时点]|分之",
)
_REWRITES = [
    (pattern(source), symbols)
    for source, symbols in (
        (r"(?<=[\dA-Z)] )(plus|minus) one\b", r"\1 1"),
        (rf"(?<=[\dA-Z)]) plus {_OPERAND}", " + "),
        (rf"(?<=[\dA-Z)]) minus {_OPERAND}", " - "),
        (rf"(?<=[\dA-Z)]) times {_OPERAND}", " * "),
        (rf"(?<=\d) (?:divided by|over) (?=\d+(?:[.,]|$))|(?<=[A-Z)]) divided by {_OPERAND}", " / "),
        (r"(?:\b(?:[Nn]egative|[Mm]inus) |零下|负)(?=\d)", "-"),
        (rf"(?:[Tt]he )?[Cc]ub(?:e|ic) root of {_N}|{_N}的立方根(?![是为等])|三次根号{_N}", r"\\sqrt[3]{\1\2\3}"),
        (rf"(?:[Tt]he )?(?:[Ff]ourth|4th) root of {_N}|{_N}的四次方根(?![是为等])", r"\\sqrt[4]{\1\2}"),
        (rf"(?:(?:[Tt]he )?[Ss]quare root of|(?<=\d )root) {_N}", r"√\1"),
        (rf"倍?根号{_N}|{_N}的算术平方根(?![是为等])", r"√\1\2"),
        (rf"{_N} squared\b(?! [a-z])|{_N}的平方(?!根)", r"\1\2^2"),
        (rf"{_N} cubed\b|{_N}的立方(?!根)", r"\1\2^3"),
        (rf"{_N} factorial\b", r"(\1!)"),
        (rf"{_N}(?: to the power(?: of)? |的)(\d+)(?:次[方幂]|(?<= \d)|(?<= \d\d))", r"\1^{\2}"),
        (rf"\bhalf of {_N}|{_N}的一半", r"\1\2/2"),
        ("(?:^|(?<=[是为]))一半", "1/2"),
        (rf"\btwice {_N}", r"2*\1"),
        (r"(?<=\d)(?: and a half\b|个半)", ".5"),
        (r"(?<![\d./])(\d{1,9})( [a-z]{1,12}) and a half(?=[.,]|$| long| tall| high| wide)", r"\1.5\2"),
        (r"(?<![\d./])(\d{1,9}) ?([厘千]?米|公里|小时|分钟|[天年岁斤圈])半(?![径圆])", r"\1.5\2"),
        (r"(?<![\d.])(\d{1,9})分之(\d{1,9})", r"\2/\1"),
        (r"(?<=\d)又(?=\d+/\d)", " "),
        (r"(?<=\d)[比∶：](?=\d)", ":"),
        (r"(?<=\d)[时点](\d\d)分(?!钟)", r":\1"),
        (r"(?<=\d)余(?=\d)", ", "),
        (r"\b(hours?|feet|minutes?) and (?=\d+ (?:minute|inch|second))", r"\1 "),
    )
]
_NUMBER_WORDS = pattern(
    r"(?<![a-z-])(?<!no )(?<!the )(?<!each )(?<!any )(?<!this )(?<!which )"
    rf"(?:(?<=is )|(?<=has )|(?<=: )|^|(?!one\W*$))(?:{ENGLISH})(?! of\b| another|-[a-z])",
    rf"(?:^|(?<=[是为有共得于要了剩打第：:])|(?=.{{1,4}}分之))(?!一[共样定些起般直致切下]|十分(?![钟之])|十几)(?:{CHINESE})",
    ignore_case=True,
)


def in_symbols(sentence: str) -> str:
    if _HINT.search(sentence):
        for spelled, symbols in _REWRITES:
            sentence = spelled.sub(symbols, sentence)
    return sentence


def in_figures(sentence: str) -> str:
    """With digits for its number words, but not for the "one" of "no one" or the 一 of 一共."""
    return _NUMBER_WORDS.sub(lambda words: with_digits(words[0]), sentence)
