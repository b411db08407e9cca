"""Room on Python's stack. Whether a plan is too deep must not depend on how deep its caller is."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class TooDeep(Exception):
    """Even an empty stack has no room for the work."""


def with_room(work: Callable[[], T]) -> T:
    """Do the work, and if the stack runs out, do it again on an empty one."""
    try:
        return work()
    except RecursionError:
        return on_empty_stack(work)


def on_empty_stack(work: Callable[[], T]) -> T:
    results: list[T] = []
    errors: list[BaseException] = []

    def attempt() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(TooDeep() if isinstance(error, RecursionError) else error)

    thread = threading.Thread(target=attempt)
    thread.start()
    thread.join()
    if errors:
        raise errors[0] from None
    return results[0]
