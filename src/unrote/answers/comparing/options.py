"""Multiple choice: the options that a question lists, and the letters that a response picks."""

import re

from unrote.answers.reading.spelling import TEXT, respell

_LABEL = re.compile(
    r"(?:\\(?:text(?:bf|rm)?|math(?:rm|bf))\s*\{\s*)?(?:[(（]([A-Ja-j])[)）]|(?<![A-Za-z0-9\\_^(])([A-J])[).:．、：])(?:\s*\\?\s*\})?"
)
_PADDING = re.compile(
    r"^(?:[\s&~:]|\\[ ,;:]|\\q?quad)+|(?:[\s&~,;；]|\\\\|\\q?quad|\\end\{(?:align|enumerate|itemize|tabular)\*?\}|\\item|\\ )+$"
)

_LETTERS = re.compile(r"[(\[]?([A-J](?:[)\]]?(?:\s*(?:,|and|和|,\s*and)\s*|)[(\[]?[A-J]){0,7})[)\]]?")
_LEADING = re.compile(r"(?:\(([A-Ja-j])\)|([A-J])(?:[).:]|\s+(?=[(\-–—])|,(?= [a-z]{3})))\s*(.*)", re.DOTALL)
_NAMED = re.compile(
    r"(?:\b(?i:option|choice|answer)s?(?: is)?:?\s*|(?:选项|选择?|答案[是为])\s*)\(?([A-J])\b\)?(?![-+=^_'])|(?<=\s)\(([A-J])\)|(?<![A-Za-z])([A-J])\s*(?:选?项|is (?:the )?(?:correct|right))"
)
_EVASIVE = re.compile(r"\b(?:or|not|maybe|perhaps|either|incorrect|wrong)\b|n't|[或不]|错")


def options_of(question: str) -> dict[str, str]:
    """The last run of options A, B, C... in the question."""
    run: list[re.Match[str]] = []
    best = run
    for label in _LABEL.finditer(question, max(len(question) - 4000, 0)):
        letter = (label[1] or label[2]).upper()
        if letter == "A":
            run = [label]
        elif run and ord(letter) - ord("A") == len(run):
            run.append(label)
            best = run
    ends = [*(label.start() for label in best[1:]), len(question)]
    return {
        chr(ord("A") + index): _PADDING.sub("", question[label.end() : end].strip().partition("\n\n")[0][:600])
        for index, (label, end) in enumerate(zip(best, ends, strict=False))
    }


def letters_of(text: str) -> str | None:
    """`(B)` is "B", and `A, C` is "AC"."""
    if len(text) > 60:
        return None
    found = _LETTERS.fullmatch(respell(text).replace(TEXT, ""))
    return found and "".join(sorted(re.findall("[A-J]", found[1])))


def picked(statement: str) -> tuple[str, str] | None:
    """The letters that a statement picks, and the value that it writes beside them."""
    if letters := letters_of(statement):
        return letters, ""
    text = respell(statement).replace(TEXT, "")
    named = {"".join(filter(None, groups)) for groups in _NAMED.findall(text)}
    if leading := _LEADING.fullmatch(text):
        letter = (leading[1] or leading[2]).upper()
        alone = named <= {letter} and not re.match(r"(?:or|and|[,/或和])\s*\(?[A-J]\b", leading[3])
        return (letter, leading[3]) if alone else None
    if len(named) == 1 and not _EVASIVE.search(text) and not re.search(r"\b[A-J]\)?(?:,| and) \(?[A-J]\b", text):
        return named.pop(), ""
    return None
