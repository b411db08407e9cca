"""All work whose size a visitor chooses is done in other processes, where it can be stopped.

A job first gets a moment in the quick lane. If that is not enough it starts again in a lane of lower
priority, so that cheap jobs never queue behind costly ones for long.
"""

from __future__ import annotations

import asyncio
import contextlib
import os
import pickle
import subprocess
import sys
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import attrs

from gameengines import GameError
from gameengines.web import limits
from gameengines.web.faults import fault

T = TypeVar("T")


class _Process:
    """A worker. `multiprocessing` is not used, since it would run the mounting site's main script again."""

    def __init__(self, niceness: int) -> None:
        self.child = subprocess.Popen(
            [sys.executable, "-P", "-m", "gameengines.web.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        if hasattr(os, "setpriority"):  # at once, since even starting up competes with the server
            own = os.getpriority(os.PRIO_PROCESS, 0)
            os.setpriority(os.PRIO_PROCESS, self.child.pid, own + niceness)
        self.end = weakref.finalize(self, _end, self.child)

    def ask(self, job: bytes, report: Callable[[float], object]) -> Any:
        assert self.child.stdin
        assert self.child.stdout
        pickle.dump(job, self.child.stdin)
        self.child.stdin.flush()
        while isinstance(answer := pickle.load(self.child.stdout), float):
            report(answer)
        return answer


def _end(child: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError), child:
        child.kill()


@attrs.define
class _Share:
    """One address's part of a lane."""

    places: asyncio.Semaphore
    jobs: int = 0


class Lane:
    """A few processes, started when first needed. No address gets them all."""

    def __init__(self, size: int, niceness: int, most_jobs: int) -> None:
        self._size, self._niceness, self._most_jobs = size, niceness, most_jobs
        self._places, self._threads = asyncio.Semaphore(size), ThreadPoolExecutor(size)
        self._idle: list[_Process] = []
        self._shares: weakref.WeakValueDictionary[str, _Share] = weakref.WeakValueDictionary()

    async def run(
        self,
        visitor: str,
        seconds: float,
        function: Callable[..., T],
        *arguments: object,
        progress: Callable[[float], object] | None = None,
    ) -> T:
        """With `progress`, the job gets a keyword ``progress(done, total)``, and we get the share done."""
        share = self._shares.setdefault(visitor, _Share(asyncio.Semaphore(self._size - 1)))
        if share.jobs >= self._most_jobs:
            raise fault("busy")
        job = pickle.dumps((seconds, function, arguments, progress is not None))
        share.jobs += 1
        try:
            async with share.places, self._places:
                result, error = await self._ask(job, progress or float)
        finally:
            share.jobs -= 1
        if error:
            raise error
        value: T = result
        return value

    async def _ask(self, job: bytes, progress: Callable[[float], object]) -> Any:
        self._idle = [each for each in self._idle if each.child.poll() is None]
        try:
            process = self._idle.pop() if self._idle else _Process(self._niceness)
        except OSError:  # the system is out of files or processes
            raise fault("busy") from None
        loop = asyncio.get_running_loop()
        reply = asyncio.wrap_future(
            self._threads.submit(process.ask, job, lambda share: loop.call_soon_threadsafe(progress, share))
        )
        try:
            await asyncio.wait([reply], timeout=limits.WAIT_SECONDS)
        except asyncio.CancelledError:
            # Nobody wants the answer any more, but a job that ends soon costs less than a new process.
            await asyncio.wait([reply], timeout=2 * limits.QUICK_SECONDS)
            raise
        finally:
            if reply.cancel() or reply.exception():
                process.end()
            else:
                self._idle.append(process)
        if reply.cancelled() or reply.exception():
            raise fault("too_slow" if reply.cancelled() else "failed")
        return reply.result()


class Workers:
    def __init__(self) -> None:
        self.quick = Lane(3, 0, limits.QUICK_JOBS)
        self.long = Lane(3, 10, limits.LONG_JOBS)
        # A table waits for its bot rather than being refused, and has one job at a time.
        self.quick_bots = Lane(3, 0, limits.PAGES_OF_AN_ADDRESS)
        self.slow_bots = Lane(max(5, os.cpu_count() or 1), 10, limits.PAGES_OF_AN_ADDRESS)

    async def run(self, visitor: str, function: Callable[..., T], *arguments: object) -> T:
        """A job that is usually quick."""
        try:
            return await self.quick.run(visitor, limits.QUICK_SECONDS, function, *arguments)
        except GameError as error:
            if error.code != "too_slow":
                raise
        return await self.long.run(visitor, limits.JOB_SECONDS, function, *arguments)
