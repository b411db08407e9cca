"""Playing on every core."""

from __future__ import annotations

import contextlib
import os
import pickle
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor

from gameengines import GameSpec, Text
from gameengines.cli.commands import Parser, count

_MOST = 61  # that Windows allows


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
    # On Ctrl-C the workers stop at once, without a traceback each.
    with ProcessPoolExecutor(size, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_DFL)) as it:
        yield it


def _travels(spec: GameSpec) -> bool:
    try:
        pickle.dumps((spec, [*spec.bots.values()]))
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True
