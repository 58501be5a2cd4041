"""Multiple choice: the options that a question lists, and the letters that a response picks."""

import re
from collections.abc import Iterator, Mapping

from unrote.answers.patterns import pattern
from unrote.answers.reading.spelling import unmarked

_LABEL = pattern(r"([A-J])[).:．、：）](?<![A-Za-z0-9\\_^].{2})", r"([a-j])[)）](?<=[(（].{2})(?<![\w}].{3})")
_LEFT_OVER = pattern(r"(?:\\(?:text(?:bf|rm)?|math(?:rm|bf))\s*\{\s*)?[(（]?$")
_LAYOUT = pattern(r"\\(?:q?quad|item|end\{(?:align|enumerate|itemize|tabular)\*?\})")

_LETTERS = pattern(r"[(\[]?([A-J](?:[)\]]?(?:\s*(?:,|and|和|,\s*and)\s*|)[(\[]?[A-J]){0,7})[)\]]?")
_LEADING = pattern(r"(?s)(?:\(([A-Ja-j])\)|([A-J])(?:[).:]|\s+(?=[(\-–—])|,(?= [a-z]{3})))\s*(.*)")
_NAMED = pattern(
    r"(?:\b(?i:option|choice|answer)s?(?: is)?:?\s*|(?:选项|选择?|答案[是为])\s*)\(?([A-J])\b\)?(?![-+=^_'])",
    r"(?<=\s)\(([A-J])\)",
    r"(?<![A-Za-z])([A-J])\s*(?:(?:选?项)?正确|选?项(?!错|不)|is (?:the )?(?:correct|right))",
)
_CAPITAL = pattern("[A-J]")
_MARKED_UP = pattern(r"[^ -~]|[$*`<]|\\[tmb(\[ ,]|\.$")
_MAY_PICK = pattern(r"\W*(?:\\\w+\{\W*)?(?:[Oo]ption |[Cc]hoice |选项?)?[A-J](?![A-Za-z])")
_ANOTHER = pattern(r"(?:\b(?:or|and)|[,/或和])\s*\(?[A-J](?:[).:]|$)")
_EVASIVE = pattern(r"\b(?:or|not|maybe|perhaps|either|eliminate)\b|n't|[或不]|排除")


class Options(Mapping[str, str]):
    """The last run of options A, B, C... in a question. Each is cleaned of its layout only when it is read."""

    def __init__(self, question: str) -> None:
        run: list[re.Match[str]] = []
        self._question, self._labels = question, run
        for label in _LABEL.finditer(question):
            letter = label[0][0].upper()
            if letter == "A":
                run = [label]
            elif run and ord(letter) - ord("A") == len(run):
                run.append(label)
                self._labels = run

    def __len__(self) -> int:
        return len(self._labels)

    def __iter__(self) -> Iterator[str]:
        return iter("ABCDEFGHIJ"[: len(self)])

    def __contains__(self, letter: object) -> bool:
        return letter in tuple(self)

    def __getitem__(self, letter: str) -> str:
        label, *later = self._labels[ord(letter) - ord("A") :]
        text = self._question[label.end() : later[0].start() if later else None][:600].strip().partition("\n\n")[0]
        if later and (opening := _LEFT_OVER.search(text, max(len(text) - 12, 0))):
            text = text[: opening.start()]
        text = _LAYOUT.sub("", text).replace("\\ ", " ")
        return text.lstrip(" \n\t&~:}").rstrip(" \n\t&~,;；\\")


def letters_of(text: str) -> str | None:
    """`(B)` is "B", and `A, C` is "AC"."""
    if len(text) == 1:
        return text if "A" <= text <= "J" else None
    found = _LETTERS.fullmatch(_plain(text)) if len(text) < 60 and _CAPITAL.search(text) else None
    return found and "".join(sorted(_CAPITAL.findall(found[1])))


def _plain(text: str) -> str:
    return unmarked(text.removesuffix("<eoa>")) if _MARKED_UP.search(text) else text


def may_pick(statement: str) -> bool:
    return _MAY_PICK.match(statement) is not None


def picked(statement: str) -> tuple[str, str] | None:
    """The letters that a statement picks, and the value that it writes beside them."""
    if not _CAPITAL.search(statement) and not statement.startswith("("):
        return None
    text = _plain(statement[:600])
    if letters := letters_of(text):
        return letters, ""
    named = {"".join(groups) for groups in _NAMED.findall(text)}
    if leading := _LEADING.fullmatch(text):
        letter = (leading[1] or leading[2]).upper()
        return (letter, leading[3]) if named <= {letter} and not _ANOTHER.search(leading[3]) else None
    if len(named) == 1 and not _EVASIVE.search(text) and not _ANOTHER.search(text):
        return named.pop(), ""
    return None
