"""Recognising the problems of evaluation sets, even when they have been lightly edited."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from unrote import suites
from unrote.answers.gold import unwrapped
from unrote.core.errors import UnroteError
from unrote.core.seeds import digest
from unrote.suites.selection import Choices
from unrote.suites.sources import is_composite, resolve
from unrote.suites.styles import unstyled

_RUN = 5
"""Tokens in a row that are compared."""
_SHARED = 0.6
_COMMON = 20
"""A run of tokens that more problems than this have is a turn of phrase, and points to none of them."""

_LAYOUT = re.compile(r"\\(?:left|right|displaystyle|quad|text|mathrm)\b|(?<=\d),(?=\d{3})|(?<=\\)[dt](?=frac)")
_TOKEN = re.compile(r"\d+(?:\.\d+)?|[a-z]+|[\u4e00-\u9fff]|[-+=^/<>]")


class Overlap:
    def __init__(self, names: Sequence[str], data: Path | None) -> None:
        self._bases: set[str] = set()
        self._exact: set[int] = set()
        self._texts: list[str] = []
        self._index: dict[int, list[int]] = {}
        self._data: dict[str, list[Counter[str]]] = {}
        """The numbers of each problem that has several, by its gold."""
        self.edition = ""
        """Changes with the sets' content."""
        takes_data = [name for name in names if not is_composite(name) and "data" in resolve([name]).flags]
        if data and not takes_data:
            raise UnroteError("--data applies only to a benchmark that is named by --exclude.")
        for name in names:
            for problem in suites.select([name], Choices(data=data if name in takes_data else None)).problems:
                text = unstyled(problem.prompt, problem.style, problem.lang) or problem.prompt
                text = unstyled(text, "standard", problem.lang) or text  # Our own exports have the instruction already.
                self.edition = digest(self.edition, problem.base_id, text)
                self._bases.update((problem.base_id, problem.tags.get("own_base_id", problem.base_id)))
                self._exact.add(hash(_tokens(text)))
                # A template's other problems read much like it, and are not the same problem.
                if problem.version is None:
                    self._texts.append(text)
                    if (numbers := _numbers(_tokens(text))).total() > 1:
                        self._data.setdefault(unwrapped(problem.gold), []).append(numbers)
                    for run in _runs(_tokens(text)):
                        self._index.setdefault(run, []).append(len(self._texts) - 1)

    def has(self, base_id: str, text: str, gold: str) -> bool:
        """True if the text holds all the numbers of an evaluation problem, and most of its wording or its answer."""
        if base_id in self._bases or hash(tokens := _tokens(text)) in self._exact:
            return True
        runs, numbers = _runs(tokens), _numbers(tokens)
        # A paraphrase or a translation, perhaps with an irrelevant clause.
        if any(theirs <= numbers and (numbers - theirs).total() <= 1 for theirs in self._data.get(gold, ())):
            return True
        sharing = (self._index[run] for run in runs & self._index.keys())
        for place in {place for places in sharing if len(places) <= _COMMON for place in places}:
            theirs = _tokens(self._texts[place])
            if _numbers(theirs) <= numbers and len(_runs(theirs) & runs) >= _SHARED * len(_runs(theirs)):
                return True
        return False


def _tokens(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(_LAYOUT.sub("", unicodedata.normalize("NFKC", text).lower())))


def _runs(tokens: tuple[str, ...]) -> set[int]:
    return set(map(hash, zip(*(tokens[start:] for start in range(_RUN)), strict=False)))


def _numbers(tokens: tuple[str, ...]) -> Counter[str]:
    return Counter(token for token in tokens if token[0].isdigit())
