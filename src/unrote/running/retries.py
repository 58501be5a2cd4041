"""Asking again when a request fails for a reason that may pass."""

import asyncio
import random

from unrote.core.model import Completion, Model, Request, RequestFailed, TryAgain, Unreachable
from unrote.running.progress import Progress

_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 30.0
_LONGEST_RETRY_AFTER = 600.0
_TRIES = 8
_TRIES_AT_START = 3
"""A server that has never answered is more likely a wrong address than a restart."""


class Retrying:
    def __init__(self, model: Model, progress: Progress) -> None:
        self._model, self._progress = model, progress
        self._has_answered = False

    async def complete(self, request: Request) -> Completion:
        tries = 0
        while True:
            try:
                completion = await self._model.complete(request)
            except TryAgain as failure:
                tries += 1
                await asyncio.sleep(self._pause(failure, tries))
            else:
                self._has_answered = True
                return completion

    def _pause(self, failure: TryAgain, tries: int) -> float:
        if isinstance(failure, Unreachable) and tries >= (_TRIES if self._has_answered else _TRIES_AT_START):
            raise failure.fatal() from None
        if tries >= _TRIES:
            raise RequestFailed(f"{failure} It was tried {tries} times.") from None
        self._progress.retries += 1
        self._progress.warn_once(f"Retrying: {failure}")
        if failure.after is not None and failure.after >= 0:
            return min(failure.after, _LONGEST_RETRY_AFTER)
        return min(_FIRST_PAUSE * 2.0 ** (tries - 1), _LONGEST_PAUSE) * random.uniform(0.75, 1.25)
