"""Taking keys and passwords out of what a server says."""

import re
from collections.abc import Iterable
from typing import Any

_MARK = "[key]"
_PLACEHOLDERS = {"empty", "none", "null", "dummy", "test", "ollama", "true", "false", "user", "token", "bearer"}


class Secrets:
    def __init__(self, values: Iterable[str]) -> None:
        longest_first = sorted(set(values), key=len, reverse=True)
        self._unmistakable = [value for value in longest_first if _is_unmistakable(value)]
        self._words = [value for value in longest_first if len(value) >= 4 and value.lower() not in _PLACEHOLDERS]

    def out_of_text(self, text: str) -> str:
        """A completion is graded, so it loses only what a model could not have written by chance."""
        for secret in self._unmistakable:
            text = text.replace(secret, _MARK)
        return text

    def out_of_error(self, text: str) -> str:
        """An error also loses weak passwords, where they stand as whole words."""
        text = self.out_of_text(text)
        for word in self._words:
            text = re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", _MARK, text)
        return text

    def out_of_json(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self.out_of_json(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self.out_of_json(each) for each in value]
        return self.out_of_text(value) if isinstance(value, str) else value


def _is_unmistakable(value: str) -> bool:
    mixed = any(map(str.isalpha, value)) and any(map(str.isdigit, value))
    return " " not in value and len(value) >= (8 if mixed else 16)
