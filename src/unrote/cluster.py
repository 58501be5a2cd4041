"""Spreading work over the workers of a Dask cluster, or the cores of this machine."""

import asyncio
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Generic, TypeVar

from unrote.core.errors import UnroteError, missing_extra
from unrote.core.version import __version__

A = TypeVar("A")
B = TypeVar("B")

_CONNECT_SECONDS = 15
_GATHER_SECONDS = 0.02


@dataclass(frozen=True)
class Workers:
    """Tasks must give the same result wherever and however often they run, for a lost worker's run again."""

    executor: Executor
    count: Callable[[], int]
    """Workers may join and leave at any time."""

    def submit(self, function: Callable[[A], B], item: A) -> Future[B]:
        # One opaque callable, since Dask would search tuples and dataclasses for tasks of its own.
        with _explained():
            return self.executor.submit(partial(_on_worker, __version__, function, item))


@contextmanager
def workers_at(scheduler: str | os.PathLike[str] | None) -> Iterator[Workers | None]:
    """`scheduler` is an address, or the file that `dask scheduler --scheduler-file` writes."""
    if scheduler is None:
        yield None
        return
    try:
        from distributed import Client
    except ModuleNotFoundError as error:
        raise missing_extra("cluster", "--scheduler") from error
    file = Path(scheduler).expanduser()
    # Given no address, or a file that is not there, Dask would start a cluster of its own or wait for ever.
    if not file.is_file() and (file.suffix == ".json" or ":" not in str(scheduler)):
        raise UnroteError(f"--scheduler is an address such as tcp://HOST:8786, or a scheduler file, not '{scheduler}'.")
    where = {"scheduler_file": str(file)} if file.is_file() else {"address": scheduler}
    try:
        client = Client(**where, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, KeyError, RuntimeError) as error:
        raise UnroteError(f"Cannot reach a Dask scheduler at {scheduler}: {error}") from None

    def count() -> int:
        with _explained():
            return len(client.nthreads())

    try:
        yield Workers(client.get_executor(pure=False), count)
    finally:
        client.close()


@contextmanager
def local_workers(count: int | None) -> Iterator[Workers | None]:
    """By default, a process for each core that this one may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if (size := count or cores) == 1:
        yield None
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # A fork does not import the caller's script again, so the script needs no guard.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pool = ProcessPoolExecutor(size, context, initializer=_follow_parent)
    try:
        pool.submit(int).result()  # Forked now, the workers inherit no file or lock that is opened later.
        yield Workers(pool, lambda: size)
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive one that is killed."""
    import multiprocessing

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def spread(workers: Workers | None, function: Callable[[A], B], items: Iterable[A], chunk: int = 1) -> Iterator[B]:
    """Like `map`, in the same order. Only a few chunks for each worker are in hand at once."""
    if workers is None:
        yield from map(function, items)
        return
    remaining, waiting = iter(items), deque[Future[list[B]]]()
    try:
        while True:
            while len(waiting) < 2 * workers.count() + 1 and (batch := list(islice(remaining, chunk))):
                waiting.append(workers.submit(partial(each, function), batch))
            if not waiting:
                return
            with _explained():
                results = waiting.popleft().result()
            yield from results
    finally:
        for future in waiting:
            future.cancel()


def require_portable(function: object, name: str) -> None:
    import cloudpickle

    try:
        cloudpickle.dumps(function)
    except Exception as error:  # Pickling runs the object's own code.
        raise UnroteError(f"{name} cannot be sent to workers ({error}). Use python/FILE.py:FUNCTION.") from None


def each(function: Callable[[A], B], items: list[A]) -> list[B]:
    return [function(item) for item in items]


class Batched(Generic[A, B]):
    """Called with one item at a time. Items that come together go to a worker as one task."""

    def __init__(self, workers: Workers, function: Callable[[list[A]], list[B]], size: int) -> None:
        self._workers, self._function, self._size = workers, function, size
        self._items: list[A] = []
        self._task: asyncio.Task[list[B]] | None = None

    async def __call__(self, item: A) -> B:
        if self._task is None or len(self._items) == self._size:
            self._items = []
            self._task = asyncio.create_task(self._send(self._items))
        self._items.append(item)
        place = len(self._items) - 1
        return (await self._task)[place]

    async def _send(self, items: list[A]) -> list[B]:
        await asyncio.sleep(_GATHER_SECONDS)
        if items is self._items:
            self._task = None
        future = self._workers.submit(self._function, items)
        # Waiting, unlike awaiting, tells a task that Dask cancelled from a run that the user stopped.
        await asyncio.wait([waited := asyncio.wrap_future(future)])
        if not waited.cancelled():
            waited.exception()
        with _explained():
            return future.result()


def _on_worker(version: str, function: Callable[[A], B], item: A) -> B:
    if version != __version__:
        raise UnroteError(f"A worker has unrote {__version__}, and this is {version}. Install the same one everywhere.")
    return function(item)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, BrokenExecutor | CancelledError | OSError) or type(error).__module__.startswith(
            "distributed"
        ):
            raise UnroteError(
                f"The workers failed ({type(error).__name__}: {error}). "
                "What was stored is safe, and the same command goes on from there."
            ) from error
        raise
