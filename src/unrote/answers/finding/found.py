"""What was found in a response, and reading the formula in a passage."""

from dataclasses import dataclass

from unrote.answers.finding.prose import Asked, Noncommittal, commitment
from unrote.answers.patterns import pattern
from unrote.answers.reading.cursor import LONGEST
from unrote.answers.reading.parser import parse
from unrote.answers.reading.spelling import unmarked
from unrote.answers.reading.tree import Node, Num, TooHard, Unreadable

_PROSE = pattern(r"(?<![\\A-Za-z{])[A-Za-z']{3,} [a-z]{2,} [a-z]{2,}\b")
_SENTENCE = pattern(r"[A-Z][a-z']+(?: [a-z]{2,}){3}(?!.*[=\\])")
_HAS_WORD = pattern(r"(?<![\\A-Za-z{])[A-Za-z]{2}|\bi\.e\.|[^\0-\u2fff]")
# One quantity, in notation that the parser need not know, and its value: `\Delta H^\circ = -286`.
_NAMED = pattern(
    r"(?!.*(?:\\text\{ ?(?:or|and|not)|\\ne|[,;] ))(?:[A-Z] ?=(?![^=]*[,;]))?"
    r"(?:\\.|[^=\\{}一-鿿]|\{(?:[^{}]|\{[^{}]*\})*\}){2,120}+=([^=]+)"
)
_LABEL = pattern(r"(?: [a-z]{4,})+$")
_DELIMITED = pattern(r"\$+([^$]+)\$+", r"\\[(\[]((?s:(?!\\[)\]]).)+)\\[)\]]")
_MARKUP = pattern(r"</?(?:output|answer|b|strong|p|s|eoa)>|<\|\w+\|>|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff∎■□]")
_WRAPPING = ' \t\r\n_"“”`'


@dataclass(slots=True)
class Reading:
    formula: str | None = None
    node: Node | None = None
    problem: str = "it states no answer"
    """Why there is no node."""
    too_hard: bool = False
    withheld: bool = False
    """The passage doubts, denies or refuses, so its words are no answer either."""
    owned: bool = False
    """It is worded as the answer to the very question that was asked."""


@dataclass(slots=True)
class Found:
    statement: str
    """The passage in which the response gives its answer."""
    question: str = ""
    known: Reading | None = None
    body: str = ""
    """The response without its reasoning."""
    after: str = ""
    """What follows a box, where its unit may be."""

    @property
    def reading(self) -> Reading:
        """Worked out only when it is needed. An option's letter, or the gold's own text, needs none."""
        if self.known is None:
            self.known = read_statement(self.statement, self.question)
        return self.known

    @property
    def withheld(self) -> bool:
        return self.known is not None and self.known.withheld


def withholding(statement: str, problem: str) -> Found:
    return Found(statement, known=Reading(problem=problem, withheld=True))


def is_prose(text: str) -> bool:
    return " " in text and _PROSE.search(text) is not None


def read_statement(statement: str, question: str = "") -> Reading:
    """A formula as it stands, or else the formula in a sentence."""
    if _SENTENCE.match(statement):
        return read_sentence(statement, Asked.of(question), announced=True)
    reading = read_formula(statement)
    if reading.node or reading.too_hard or statement.startswith("{"):
        return reading
    if "\\text" in statement or "\\mbox" in statement:
        statement = " ".join(unmarked(statement).split())
    return read_sentence(statement, Asked.of(question), announced=True) if _HAS_WORD.search(statement) else reading


def read_sentence(sentence: str, asked: Asked, *, announced: bool) -> Reading:
    try:
        committed = commitment(" ".join(sentence[:LONGEST].split()), asked, announced=announced)
    except Noncommittal as reason:
        return Reading(problem=str(reason), withheld=True)
    if committed is None:
        return Reading()
    reading = read_formula(committed[0])
    reading.owned = committed[1]
    return reading


def read_formula(text: str) -> Reading:
    text = (_MARKUP.sub("", text) if "<" in text or not text.isascii() else text).strip(_WRAPPING)
    if not text.endswith("..."):
        text = text.lstrip("*#: ").rstrip(".。*" + _WRAPPING)
    if text[:1] in ("$", "\\") and (enclosed := _DELIMITED.fullmatch(text)):
        text = enclosed[enclosed.lastindex or 0].strip()
    try:
        node = parse(text)
    except Unreadable as error:
        if (named := _NAMED.fullmatch(text)) and not is_prose(text) and (value := read_formula(named[1])).node:
            return value
        return Reading(text or None, problem=f"its answer cannot be read ({error})")
    except TooHard as error:
        return Reading(text[:80], problem=str(error), too_hard=True)
    if isinstance(node, Num) and node.text and node.exponent is None and node.base == 10:
        return Reading("-" * (node.value < 0) + node.text.replace(",", ""), node)
    if text[-1:].isalpha() and " " in text and (label := _LABEL.search(text)):
        bare = read_formula(text[: label.start()])
        return bare if bare.node == node else Reading(text, node)
    return Reading(text, node)
