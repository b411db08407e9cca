"""Stopping a command between its writes."""

from pathlib import Path
from unittest import mock


def dying_after(writes):
    """A context in which so many files are put in place, and Ctrl-C comes just before the next."""
    left, replace = iter(range(writes)), Path.replace

    def dying(draft, target):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return replace(draft, target)

    return mock.patch.object(Path, "replace", dying)
