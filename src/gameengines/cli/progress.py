"""A progress bar, for terminals only."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator

_FORMAT = "[{bar:30}] {percentage:3.0f}% {remaining}"


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the work that is done and its total."""
    from tqdm import tqdm  # type: ignore[import-untyped]  # slow to import, and most commands need no bar

    with tqdm(total=1, disable=None, leave=False, ncols=50, nrows=24, bar_format=_FORMAT) as bar:
        yield lambda done, total: None if bar.disable else bar.update(done / total - bar.n)
