"""A list that keeps all but its last few items on disk."""

import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from typing import IO, TypeVar, overload

from unrote.core.files import cannot_write
from unrote.core.problem import Problem

T = TypeVar("T")

_BATCH = 500

_FIELDS = [field.name for field in fields(Problem)]
_values = attrgetter(*_FIELDS)
_SETTERS = [getattr(Problem, name).__set__ for name in _FIELDS]


class Spool(Sequence[T]):
    """Quick to append to and to iterate, any number of times. Each index reads a whole batch."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._file: IO[bytes] | None = None
        self._offsets: list[int] = []
        self._last: list[T] = []
        self.extend(items)

    def append(self, item: T) -> None:
        self._last.append(item)
        if len(self._last) == _BATCH:
            self._write()

    def extend(self, items: Iterable[T]) -> None:
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return len(self._offsets) * _BATCH + len(self._last)

    def __iter__(self) -> Iterator[T]:
        for number in range(len(self._offsets) + 1):
            yield from self._batch(number)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        number, place = divmod(range(len(self))[index], _BATCH)
        return self._batch(number)[place]

    def _write(self) -> None:
        try:
            if self._file is None:
                self._file = tempfile.TemporaryFile()  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            self._offsets.append(self._file.seek(0, 2))
            _Pickler(self._file).dump(self._last)
            self._file.flush()
        except OSError as error:
            raise cannot_write(Path(tempfile.gettempdir()), error) from error
        self._last = []

    def _batch(self, number: int) -> list[T]:
        if self._file is None or number == len(self._offsets):
            return self._last
        self._file.seek(self._offsets[number])
        batch: list[T] = pickle.load(self._file)
        return batch


def _problem(*values: object) -> Problem:
    problem = object.__new__(Problem)
    for put, value in zip(_SETTERS, values, strict=True):
        put(problem, value)
    return problem


class _Pickler(pickle.Pickler):
    """A dataclass with slots looks its fields up anew for each instance, which costs more than reading its row."""

    dispatch_table = {Problem: lambda problem: (_problem, _values(problem))}  # noqa: RUF012
