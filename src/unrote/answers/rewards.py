"""Rule rewards: the checker's verdict, and four measures of how the response is written."""

from dataclasses import dataclass
from math import isfinite
from typing import Literal, NamedTuple

from unrote.answers.checker import DIGITS, check_rule, verify
from unrote.answers.finding.blocks import after_reasoning, uncoloured
from unrote.answers.finding.boxes import box_before
from unrote.answers.finding.fields import json_answer, tagged
from unrote.answers.finding.markers import markers
from unrote.answers.gold import is_document
from unrote.answers.patterns import pattern
from unrote.core.verdict import Status

PARTS = ("correctness", "format", "length", "repetition", "language")

_WINDOW = 40_000
"""Characters, from the end, in which repetition and language are measured."""
_PHRASE = 6
"""Words. Shorter phrases recur in any honest derivation."""
_CHARACTERS_A_WORD = 1.6

_TOKEN = pattern(r"[一-鿿]|[^\s一-鿿]{1,12}")
_NOT_LANGUAGE = pattern(r"\$[^$\n]{1,200}\$", r"\\[A-Za-z]+(?:\{[a-z*]{1,12}\})?", r"</?[a-z_]{1,20}>")
_ENGLISH = pattern(r"\b(?!(?:sin|cos|tan|log|exp|lim|max|min|mod|gcd|sqrt)\b)[A-Za-z][a-z]{2,}")
_CHINESE = pattern("[一-鿿]")
_OTHER = pattern(r"[\u0400-\u06ff\u0e00-\u0e7f\u3040-\u30ff\uac00-\ud7af]{1,6}")


class Scores(NamedTuple):
    """Each part is between 0 and 1, and `total` is their weighted sum."""

    total: float
    correctness: float = 0.0
    format: float = 0.0
    length: float = 0.0
    repetition: float = 0.0
    language: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Reward:
    """The weight of each part, and what the parts look for."""

    correctness: float = 1.0
    format: float = 0.0
    length: float = 0.0
    repetition: float = 0.0
    language: float = 0.0
    answer_format: Literal["any", "boxed", "tagged"] = "any"
    reasoning: bool = False
    """The model reasons first, so a response that never closes `</think>` has no answer."""
    max_characters: int = 16_000
    digits: int | None = DIGITS
    tolerance: float = 0.0

    def __post_init__(self) -> None:
        check_rule(self.digits, self.tolerance)
        for part in PARTS:
            if not isfinite(weight := getattr(self, part)) or weight < 0:
                raise ValueError(f"The weight of {part} must be 0 or more, not {weight}.")
        if self.answer_format not in ("any", "boxed", "tagged"):
            raise ValueError(f"answer_format is 'any', 'boxed' or 'tagged', not {self.answer_format!r}.")
        if self.max_characters < 1:
            raise ValueError(f"max_characters must be above 0, not {self.max_characters}.")

    def score(self, gold: str, response: str, question: str | None = None, lang: str | None = None) -> Scores | None:
        """None if the gold is at fault or no rule can grade it, so that the sample can be masked."""
        unfinished = self.reasoning and "</think>" not in response
        verdict = verify(gold, "" if unfinished else response, question, digits=self.digits, tolerance=self.tolerance)
        if verdict.status is Status.ERROR or (not verdict.score and _is_unkeyed(str(gold))):
            return None
        # Saying nothing is short, unrepetitive and in no wrong language. It must not pay, nor must jamming the checker.
        # To call a claim false is to say something, even without a counterexample.
        if verdict.status is Status.UNDECIDED or verdict.answer is None:
            return Scores(0.0)
        parts = (
            verdict.score,
            float(self._is_announced(uncoloured(after_reasoning(response) or ""))) if self.format else 0.0,
            self._brevity(len(response)) if self.length else 0.0,
            _freshness(response[-_WINDOW:]) if self.repetition else 0.0,
            _consistency(response[-_WINDOW:], lang or _language_of(question)) if self.language else 0.0,
        )
        return Scores(sum(getattr(self, name) * part for name, part in zip(PARTS, parts, strict=True)), *parts)

    def _is_announced(self, text: str) -> bool:
        boxed, in_tags = box_before(text, len(text)) is not None, tagged(text) is not None
        if self.answer_format != "any":
            return boxed if self.answer_format == "boxed" else in_tags
        return boxed or in_tags or json_answer(text) is not None or any(marker.firm for marker in markers(text, 0))

    def _brevity(self, characters: int) -> float:
        """Full up to half the limit, so that working is not discouraged, and then falling evenly to nothing."""
        return max(0.0, min(1.0, 2 - 2 * characters / self.max_characters))


def _is_unkeyed(gold: str) -> bool:
    if not is_document(gold):
        return False
    from unrote.answers.claims import document_of, is_keyed

    return not is_keyed(document_of(gold))


def _freshness(text: str) -> float:
    """The share of phrases that have not been said before."""
    words = _TOKEN.findall(text)
    phrases = list(zip(*(words[shift:] for shift in range(_PHRASE)), strict=False))
    return len(set(phrases)) / len(phrases) if phrases else 1.0


def _words_by_language(text: str) -> dict[str, float]:
    prose = _NOT_LANGUAGE.sub(" ", text)
    chinese = len(_CHINESE.findall(prose)) / _CHARACTERS_A_WORD
    return {"en": len(_ENGLISH.findall(prose)), "zh": chinese, "other": len(_OTHER.findall(prose))}


def _language_of(question: str | None) -> str | None:
    words = _words_by_language((question or "")[:_WINDOW])
    return max(words, key=words.__getitem__) if any(words.values()) else None


def _consistency(text: str, lang: str | None) -> float:
    """The share of words in the wanted language, or where that is unknown, in the response's main one."""
    words = _words_by_language(text)
    return words.get(lang or "", max(words.values())) / sum(words.values()) if any(words.values()) else 1.0
