"""What a textbook would not print."""

import re

from tests.families.audit.page import formulas

_LIMITS = re.compile(r"_\{(?:[^{}]|\{[^{}]*\})*\}\^")
_IN_FORMULAS = {
    "two signs together": r"(?:[-+]|\\cdot|\\times) *[-+](?!\})",
    "a coefficient of 1 or 0": r"(?<![\d._^])[01] ?(?:[A-Za-z(]|\\(?:sqrt|pi\b|sin|cos|tan|ln|arc|lambda|left\())",
    "an exponent of 1 or 0": r"\^\{[01]\}|\^[01]",
    "a denominator of 1": r"\}\{1\}",
    "a sign inside a numeric fraction": r"\\frac\{-\d+\}\{\d+\}|\\frac\{\d+\}\{-\d+\}",
    "doubled brackets": r"\(\([^()]*\)\)|\\left\(\\left\([^()]*\\right\)\\right\)",
    "a step that says nothing": r"(?:^|= )([^=]+) = \1(?: =|$)",
    "Python's notation": r"Fraction|None|True|False|\*\*|#\d|\d\.\d{9}|(?<![\\a-z{])(?:sin|cos|ln|sqrt|gcd)\b",
}
_IN_STATEMENTS = {"a term of zero": r"[-+] 0(?![\d.])"}
_IN_PROSE = {
    "en": {
        "Chinese": r"[\u3000-\u9fff\uff00-\uffef]",
        "a plural after 1": r"(?<![\d,.])\b1 (?!is|has|gives|as|plus|times|minus|leaves|does|means)[a-z]+[^s\W]s\b",
    },
    "zh": {
        "Western punctuation": r"[\u4e00-\u9fff□] ?[,;:?]|[\u4e00-\u9fff□]\.(?!\d)",
        "an English word": r"(?<![A-Za-z])(?!(?:de|van|von)\b)[a-z]{3,}",
        "a formula without a space beside it": r"[\u4e00-\u9fff]□|□[\u4e00-\u9fff]",
    },
}
_ANY_PROSE = {"LaTeX outside dollars": r"[\\^_{}$#]", "doubled spacing or punctuation": r"  | [,.，。]|\.\.|。。|，，"}


def faults(text, lang, *, statement=False):
    """Each as its name and where it is."""
    for formula in formulas(text):
        bare = re.sub(r"\\binom\{[^{}]*\}\{1\}", "B", _LIMITS.sub("", formula))
        for name, pattern in (_IN_FORMULAS | (_IN_STATEMENTS if statement else {})).items():
            if re.search(pattern, bare):
                yield f"{name} in {formula}"
    prose = re.sub(r"\$[^$]+\$", "□", text)
    for name, pattern in (_IN_PROSE[lang] | _ANY_PROSE).items():
        if found := re.search(pattern, prose):
            yield f"{name} in “{prose[max(found.start() - 20, 0) : found.end() + 20]}”"
