"""A progress bar, for terminals only."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator

_CELLS = 30


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    shown = ""

    def update(done: int, total: int) -> None:
        nonlocal shown
        bar = f"[{'#' * (_CELLS * done // total):.<{_CELLS}}] {100 * done // total:3}%"
        if bar != shown and sys.stderr.isatty():
            print("\r" + (shown := bar), end="", file=sys.stderr, flush=True)

    try:
        yield update
    finally:
        if shown:
            print("\r" + " " * len(shown) + "\r", end="", file=sys.stderr, flush=True)
