"""How the conformance check reports what it finds."""

from __future__ import annotations

import contextlib
import pickle
from collections.abc import Callable, Iterator

from gameengines.text.errors import IllegalActionError


class ConformanceError(AssertionError):
    """A game breaks the contract. The message says how, and at which seed and ply."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise ConformanceError(fault)


@contextlib.contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except ConformanceError as error:
        raise ConformanceError(f"{error} ({place})") from None
    except Exception as error:
        raise ConformanceError(f"The game raised {error!r} ({place})") from error


def refusal(call: Callable[..., object], *args: object, **kwargs: object) -> str | None:
    """All that the call's `IllegalActionError` says; None if it raises none."""
    try:
        call(*args, **kwargs)
    except IllegalActionError as error:
        copied = pickle.loads(pickle.dumps(error))
        require((copied.code, str(copied)) == (error.code, str(error)), "An error changes when it is pickled")
        return f"{error.code}: {error} {error.message('ja')}"
    return None
