"""Asking again when a request fails for a reason that may pass."""

import asyncio
import random
from datetime import timedelta
from time import monotonic

from unrote.core.model import Completion, Model, OutOfQuota, Request, RequestFailed, Throttled, TryAgain, Unreachable
from unrote.running.gate import Gate
from unrote.running.progress import Progress

HOPELESS = 20
"""Prompts that may fail in a row before the fault is taken to lie in the settings or the server."""

_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 10.0
_LONGEST_RETRY_AFTER = 600.0
_TRIES = 12
"""Their pauses add up to just over a minute, which outlasts a limit by the minute."""
_TRIES_AT_START = 4
"""A server that has never answered is more likely a wrong address than a restart."""
_PATIENCE = 3000.0
"""Seconds that a request may spend on tries that fail, for a try that times out is slow and may be billed."""


class GaveUp(RequestFailed):
    """A fault that should have passed did not."""


class Retrying:
    def __init__(self, model: Model, gate: Gate, progress: Progress) -> None:
        self._model, self._gate, self._progress = model, gate, progress
        self._has_answered = False
        self._refusal: asyncio.Future[OutOfQuota] = asyncio.get_running_loop().create_future()

    async def complete(self, request: Request) -> Completion:
        """Once one request has run out of quota, so does every other that is not yet in flight."""
        try:
            return await self._persist(request)
        except OutOfQuota as refusal:
            if not self._refusal.done():
                self._refusal.set_result(refusal)
                if self._gate.in_flight:
                    self._progress.say(f"{refusal} Waiting for the requests in flight. Ctrl-C gives them up.")
            raise

    async def _persist(self, request: Request) -> Completion:
        failures = tries = 0
        wasted = 0.0
        while True:
            async with self._gate:
                if self._refusal.done():
                    self._gate.unused()
                    raise self._refusal.result()
                start = monotonic()
                try:
                    return await self._once(request)
                except TryAgain as error:
                    failure = error
                failures += 1
                tries += not self._was_crowded_out(failure)
                wasted += monotonic() - start
            self._give_up_if_due(failure, tries, wasted)
            self._progress.retries += 1
            self._progress.warn_once(f"Retrying: {failure}")
            await asyncio.wait([self._refusal], timeout=_pause(failure, failures))

    async def _once(self, request: Request) -> Completion:
        try:
            completion = await self._model.complete(request)
        except Throttled:
            self._gate.throttled()
            raise
        self._gate.answered()
        self._has_answered = True
        return completion

    def _was_crowded_out(self, failure: TryAgain) -> bool:
        """To be turned away while our other requests are served says nothing against this one."""
        return isinstance(failure, Throttled) and self._gate.in_flight > 1

    def _give_up_if_due(self, failure: TryAgain, tries: int, wasted: float) -> None:
        if isinstance(failure, Unreachable) and tries >= (_TRIES if self._has_answered else _TRIES_AT_START):
            raise failure.fatal()
        if failure.after is not None and failure.after > _LONGEST_RETRY_AFTER:
            wait = timedelta(seconds=round(min(failure.after, 1e9)))
            raise OutOfQuota(f"{failure} It asks for a wait of {wait}. After that, the same command goes on.")
        if tries >= _TRIES or wasted > _PATIENCE:
            raise GaveUp(f"{failure} It was tried {'once' if tries == 1 else f'{tries} times'}.")


def _pause(failure: TryAgain, failures: int) -> float:
    """Drawn at random, so that requests which failed together do not come back together."""
    backoff = min(_FIRST_PAUSE * 2.0 ** min(failures - 1, 20), _LONGEST_PAUSE) * random.uniform(0.9, 1.3)
    return max(backoff, (failure.after or 0) * random.uniform(1, 1.1))
