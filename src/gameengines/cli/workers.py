"""Playing on every core."""

from __future__ import annotations

import contextlib
import functools
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from multiprocessing.connection import Pipe
from typing import Any

from gameengines import Text
from gameengines.cli.parser import Parser, count

_MOST = 60  # that Windows allows


def add_argument(parser: Parser) -> None:
    job = Text("how many processes play (one for each core)", "対戦に使うプロセス数（既定はコア数）")
    parser.add("--workers", type=count, metavar="N", help=job)


@contextlib.contextmanager
def pool(workers: int | None) -> Iterator[Executor | None]:
    """A pool of processes, or None for one worker. However the command ends, its workers end with it."""
    import loky  # slow to import, and most commands need no workers

    if (size := min(workers or loky.cpu_count(), _MOST)) == 1:
        yield None
        return
    lifeline, our_end = Pipe(duplex=False)
    executor = loky.ProcessPoolExecutor(size, initializer=_start_worker, initargs=[lifeline])
    with our_end, lifeline:
        try:
            yield _Forgiving(executor)
        finally:
            executor.shutdown(kill_workers=True)


def _start_worker(lifeline: Any) -> None:
    def end_with_the_command() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command, which then stops its workers
    threading.Thread(target=end_with_the_command, daemon=True).start()


@contextlib.contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, so an early Ctrl-C cannot stop it half-way."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Forgiving(Executor):
    """If the system kills a worker, which breaks the pool, this process does the remaining jobs itself."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def submit(self, work: Callable[..., Any], /, *args: object, **more: object) -> Future[Any]:
        job = functools.partial(work, *args, **more)
        with contextlib.suppress(BrokenExecutor), _ctrl_c_held_back():
            return _Answer(job, self._executor.submit(job))
        return _Answer(job, None)


class _Answer(Future[Any]):
    def __init__(self, job: Callable[[], Any], sent: Future[object] | None) -> None:
        super().__init__()
        self._job, self._sent = job, sent

    def result(self, timeout: float | None = None) -> Any:
        with contextlib.suppress(BrokenExecutor):
            if self._sent is not None:
                return self._sent.result(timeout)
        return self._job()
