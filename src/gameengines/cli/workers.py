"""Playing on every core."""

from __future__ import annotations

import contextlib
import functools
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from types import SimpleNamespace
from typing import Any

from gameengines import GameSpec, Text
from gameengines.cli.parser import Parser, count

_MOST = 61  # that Windows allows
_worker = SimpleNamespace(busy=False, interrupted=False)


def add_argument(parser: Parser) -> None:
    job = Text("how many processes play (one for each core)", "対戦に使うプロセス数（既定はコア数）")
    parser.add("--workers", type=count, metavar="N", help=job)


@contextlib.contextmanager
def pool(spec: GameSpec, workers: int | None) -> Iterator[Executor | None]:
    """A pool of processes; None for one worker, or for a game that cannot be sent to another process."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if (size := min(workers or cores, _MOST)) == 1 or not _travels(spec):
        yield None
        return
    with _Pool(size, initializer=_start_worker) as executor:
        yield executor


class _Pool(ProcessPoolExecutor):
    """A process pool in which Ctrl-C cancels the workers' tasks instead of killing the workers, who would
    print tracebacks.
    """

    def submit(self, work: Callable[..., Any], /, *args: object, **more: object) -> Future[Any]:
        job = functools.partial(work, *args, **more)
        try:
            return _Answer(job, super().submit(_unless_interrupted, job))
        except BrokenExecutor:
            return _Answer(job, None)


class _Answer(Future[Any]):
    """A job's result. If a worker is killed, which breaks the pool, this process does the job itself."""

    def __init__(self, job: Callable[[], Any], sent: Future[object] | None) -> None:
        super().__init__()
        self._job, self._sent = job, sent

    def result(self, timeout: float | None = None) -> Any:
        with contextlib.suppress(BrokenExecutor):
            if self._sent is not None:
                return self._sent.result(timeout)
        return self._job()

    def exception(self, timeout: float | None = None) -> BaseException | None:
        return self._sent.exception(timeout) if self._sent else None

    def cancel(self) -> bool:
        return self._sent is None or self._sent.cancel()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, _on_interrupt)
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _unless_interrupted(work: Callable[[], Any]) -> object:
    try:
        _worker.busy = True
        if _worker.interrupted:
            raise KeyboardInterrupt
        return work()
    finally:
        _worker.busy = False


def _on_interrupt(*_: object) -> None:
    _worker.interrupted = True
    if _worker.busy:
        raise KeyboardInterrupt


def _travels(spec: GameSpec) -> bool:
    try:
        pickle.dumps((spec, [*spec.bots.values()]))
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True
