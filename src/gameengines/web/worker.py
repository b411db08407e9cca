"""A process that does the server's jobs, one at a time. Jobs and answers are pickles on its own pipes."""

from __future__ import annotations

import _thread
import contextlib
import math
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from typing import IO, Any

from gameengines import GameError
from gameengines.web.faults import fault
from gameengines.web.table.games import installed

_REPORT_SECONDS = 0.25


class _OvertimeError(BaseException):
    """Not an `Exception`, so that no job can swallow it."""


class _Worker:
    def __init__(self, answers: IO[bytes]) -> None:
        self.answers, self.reported = answers, 0.0
        self.jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.deadline = math.inf
        self.working = threading.Event()

    def listen(self) -> None:
        """The pipe closes when the server ends, even if it is killed, and then so does this process."""
        try:
            while True:
                self.jobs.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    def watch(self) -> None:
        while self.working.wait():
            time.sleep(0.05)
            if time.process_time() > self.deadline:
                _thread.interrupt_main()

    def interrupt(self, *_: object) -> None:
        if time.process_time() > self.deadline:  # otherwise it came late, or is the server's Ctrl-C
            self.deadline = math.inf
            raise _OvertimeError

    def send(self, answer: object) -> None:
        self.answers.write(pickle.dumps(answer))
        self.answers.flush()

    def report(self, done: float, total: float) -> None:
        """Send the share that is done, as a bare number. Running out of time must not cut it in two."""
        if time.monotonic() > self.reported + _REPORT_SECONDS:
            deadline, self.deadline = self.deadline, math.inf
            self.send(done / (total or 1))
            self.deadline, self.reported = deadline, time.monotonic()

    def do(self, job: bytes) -> tuple[Any, GameError | None]:
        try:
            seconds, function, arguments, reports = pickle.loads(job)
            keywords = {"progress": self.report} if reports else {}
            try:
                self.deadline = time.process_time() + seconds
                self.working.set()
                return function(*arguments, **keywords), None
            finally:
                self.deadline = math.inf
                self.working.clear()
        except _OvertimeError:
            return None, fault("too_slow")
        except GameError as error:
            return None, error
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            print(f"A job failed at {place.filename}:{place.lineno}: {error!r}", file=sys.stderr)
            return None, fault("failed")


def main() -> None:
    worker = _Worker(sys.stdout.buffer)
    sys.stdout = sys.stderr  # a bot may print
    signal.signal(signal.SIGINT, worker.interrupt)
    for helper in worker.listen, worker.watch:
        threading.Thread(target=helper, daemon=True).start()
    # What loads on first use must not count against a job, or be interrupted half-way.
    for spec in installed().values():
        with contextlib.suppress(GameError):
            spec.game.entrants(spec.variant())
    while True:
        worker.send(worker.do(worker.jobs.get()))


if __name__ == "__main__":
    main()
