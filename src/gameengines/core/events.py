"""The base of every game's events."""

from __future__ import annotations

import re
from typing import ClassVar


class Event:
    """Something that happened, as a frozen value. `kind` is its class's name in snake case."""

    __slots__ = ()
    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.kind = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()
