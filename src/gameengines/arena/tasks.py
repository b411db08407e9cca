"""Work that any executor can take, with its answers in order."""

from __future__ import annotations

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import Any, Generic, TypeVar

import attrs

from gameengines.data.caches import cached

T = TypeVar("T")
MAX_KEPT_BYTES = 1_000_000  # of the pickles whose values a worker remembers
_BATCHES = 128  # at least, if there are that many games: enough to share out evenly and to show progress
_MAX_BATCH = 250
_IN_FLIGHT = 256


@attrs.frozen(eq=False)
class Task(Generic[T]):
    """The call ``work(*shared)``. A worker unpickles each of `shared` once, however many tasks bring it.

    That matters because unpickling a plan compiles it, and unpickling options checks them.
    """

    work: Callable[..., T]
    shared: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return Task, (self.work, tuple(map(_packed, self.shared)))


@attrs.frozen
class _Parcel:
    data: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (self.data,)


def _packed(value: object) -> object:
    # Lambdas and a script's own functions are left to the executor, which may know how to send their code.
    try:
        data = pickle.dumps(value)
    except (pickle.PicklingError, AttributeError, TypeError):
        return value
    return value if b"__main__" in data else _Parcel(data)


def _unpacked(data: bytes) -> object:
    return _with_size(data)[0]


@cached(MAX_KEPT_BYTES, lambda entry: entry[1])
def _with_size(data: bytes) -> tuple[object, int]:
    return pickle.loads(data), len(data)


def _do(task: Task[T]) -> T:
    return task.work(*task.shared)


def batches(count: int, parts: int = _BATCHES) -> Iterator[range]:
    """Split the numbers below `count` into about so many `parts`, in the same way on every executor."""
    size = min(max(count // parts, 1), _MAX_BATCH)
    return (range(first, min(first + size, count)) for first in range(0, count, size))


def in_order(tasks: Iterable[Task[T]], executor: Executor | None) -> Iterator[T]:
    """`Executor.map`, but without submitting everything at once."""
    if executor is None:
        yield from map(_do, tasks)
        return
    pending: deque[Future[T]] = deque()
    try:
        for task in tasks:
            pending.append(executor.submit(_do, task))
            if len(pending) == _IN_FLIGHT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
