"""How many requests may be in flight, and how soon the next may start."""

import asyncio
from time import monotonic

_GROWTH = 0.125
"""Places gained by an answer. A refusal costs a whole one, so about one request in nine probes a full server."""
_CALM_SECONDS = 5.0


class Gate:
    """Narrows when the server asks for fewer requests, and widens again with answers or with time.

    Time matters for a model that thinks for minutes, whose answers alone would take hours to widen it.
    """

    def __init__(self, most: int, per_minute: float | None = None) -> None:
        self.most, self.in_flight = most, 0
        self._width = float(most)
        self._spacing = 60 / per_minute if per_minute else 0.0
        self._next_start = 0.0
        self._queue, self._room = asyncio.Lock(), asyncio.Event()
        self._calm: asyncio.TimerHandle | None = None

    @property
    def width(self) -> int:
        return int(self._width)

    async def __aenter__(self) -> None:
        async with self._queue:
            while self.in_flight >= self.width:
                self._room.clear()
                await self._room.wait()
            if self._spacing:
                start = max(self._next_start, monotonic())
                await asyncio.sleep(start - monotonic())
                self._next_start = start + self._spacing
            self.in_flight += 1

    async def __aexit__(self, *_: object) -> None:
        self.in_flight -= 1
        self._room.set()

    def unused(self) -> None:
        """The request whose turn it was is not sent, so the next need not wait."""
        self._next_start = 0.0

    def answered(self) -> None:
        self._width = min(self._width + _GROWTH, self.most)

    def throttled(self) -> None:
        self._width = max(self._width - 1, 1)
        self._await_calm()

    def _await_calm(self) -> None:
        if self._calm is not None:
            self._calm.cancel()
        if self._width < self.most:
            self._calm = asyncio.get_running_loop().call_later(_CALM_SECONDS, self._double)

    def _double(self) -> None:
        self._width = min(2 * self._width, self.most)
        self._room.set()
        self._await_calm()
