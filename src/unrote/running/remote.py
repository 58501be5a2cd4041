"""A model that runs on the workers of a cluster, each of which loads its own copy."""

import asyncio
import threading
from functools import lru_cache, partial
from uuid import uuid4

from unrote.cluster import Batched, Workers, require_portable
from unrote.core.model import Access, Completion, Model, Request
from unrote.models import open_model
from unrote.models.function import Function, FunctionModel

_BATCH = 32
_ONE_BATCH_AT_A_TIME = threading.Lock()


class RemoteModel:
    def __init__(self, workers: Workers, name: str, function: Function | None, device: str | None, batch: int | None):
        if function:
            require_portable(function, name)
        self._workers = workers
        self._batch = batch or (_BATCH if name.startswith("hf/") else 1)
        self._answer = Batched(workers, partial(_answer, name, function, device, uuid4().hex), self._batch)

    @property
    def concurrency(self) -> int:
        """A batch for each worker to answer, and one for it to start on next."""
        return 2 * self._batch * max(self._workers.count(), 1)

    async def complete(self, request: Request) -> Completion:
        outcome = await self._answer(request)
        if isinstance(outcome, BaseException):
            raise outcome
        return outcome

    async def aclose(self) -> None:
        """A worker keeps its copy until it needs another."""


def _answer(
    name: str, function: Function | None, device: str | None, run: str, requests: list[Request]
) -> list[Completion | BaseException]:
    async def ask() -> list[Completion | BaseException]:
        model = FunctionModel(name, function) if function else _loaded(name, device, run)
        return await asyncio.gather(*map(model.complete, requests), return_exceptions=True)

    with _ONE_BATCH_AT_A_TIME:
        return asyncio.run(ask())


@lru_cache(maxsize=1)
def _loaded(name: str, device: str | None, run: str) -> Model:
    """Once for each run, since the files behind a name may have changed by the next."""
    return open_model(name, Access(device=device))
