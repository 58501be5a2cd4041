"""What a served model calls each setting, and which ones it has turned out not to take."""

import re
from collections.abc import Sequence
from typing import Any

from unrote.core.model import Request

# A value out of range is the user's mistake, and matches none of these.
_NOT_TAKEN = (
    r"(?:unsupported|not supported|n[o']t support|deprecated|unrecognized|unknown|unexpected|not permitted"
    r"|not allowed|not enabled|extra_forbidden|was removed|may only be|only (?:the default|[\d.]+ is)|or unset)"
)
_NEARBY = r"[^\w.]+(?:\w+[^\w.]+){0,9}?"
_NOT_BOTH = re.compile(r"(?i)cannot both be|only one of")
_CAP = re.compile(r"max_tokens: \d+ > (\d+), which is the maximum")


class Dialect:
    """One is shared by all the requests to a model, so what one learns holds for the rest."""

    def __init__(self, *, limits: Sequence[str], stop: str, top_p: str = "top_p") -> None:
        self._limits, self._stop = limits, stop
        self._sampling = {"temperature": "temperature", "top_p": top_p}
        self._dropped: set[str] = set()
        self._cap: int | None = None

    def fields(self, request: Request, default_limit: int | None) -> dict[str, Any]:
        """The settings to send. No seed is among them: some servers would give every trial the same sample."""
        asked = request.settings
        fields = {name: getattr(asked, setting) for setting, name in self._sampling.items()}
        fields[self._stop] = list(request.stop) or None
        fields = {name: value for name, value in fields.items() if value is not None and name not in self._dropped}
        if limit := asked.max_tokens or (default_limit and min(default_limit, self._cap or default_limit)):
            # The limit is never dropped. With every name refused, the last is sent, and fails.
            names = self._limits if request.chat else ["max_tokens"]
            fields[next((name for name in names if name not in self._dropped), names[-1])] = limit
        return fields

    def omitted(self, request: Request, fields: dict[str, Any]) -> list[str]:
        return [
            setting
            for setting, name in self._sampling.items()
            if name not in fields and getattr(request.settings, setting) is not None
        ]

    def limit(self, fields: dict[str, Any]) -> int | None:
        return next((fields[name] for name in self._limits if name in fields), None)

    def learn(self, complaint: str, fields: dict[str, Any]) -> None:
        """Take note of what a server said against a request with these fields."""
        temperature, top_p = self._sampling.values()
        if cap := _CAP.search(complaint):
            self._cap = int(cap[1])
        elif _NOT_BOTH.search(complaint) and all(name in fields and name in complaint for name in (temperature, top_p)):
            # A temperature of 1 is the default, so leaving it out changes nothing.
            self._dropped.add(temperature if fields[temperature] == 1 else top_p)
        elif named := [(match.end() - match.start(), name) for name in fields if (match := _against(name, complaint))]:
            # Only the name nearest to the objection: the message may go on to list what is allowed.
            self._dropped.add(min(named)[1])

    def drop_stop(self) -> None:
        self._dropped.add(self._stop)

    def drop_limit_name(self, fields: dict[str, Any]) -> None:
        self._dropped.update(name for name in self._limits if name in fields)


def _against(field: str, complaint: str) -> re.Match[str] | None:
    """The shortest phrase that objects to the field, whether it is spelt top_p or topP."""
    name = r"\b" + "_?".join(re.split(r"_|(?=[A-Z])", field)) + r"\b"
    phrases = (re.search(f"(?i){a}{_NEARBY}{b}", complaint) for a, b in ((name, _NOT_TAKEN), (_NOT_TAKEN, name)))
    return min(filter(None, phrases), key=lambda phrase: len(phrase[0]), default=None)
