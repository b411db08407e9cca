"""The base of every game's events."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import ClassVar


class Event:
    """Something that happened, as a frozen value. Derive an ``attrs.frozen`` class for each kind.

    Attributes:
        kind: The class's name in snake case, unless the class states its own. JSON has it too.
    """

    __slots__ = ()
    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "kind" not in vars(cls):
            cls.kind = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()

    @property
    def minor(self) -> bool:
        """Whether a brief log leaves it out. A class may simply say ``minor = True``."""
        return False

    @property
    def audience(self) -> Collection[int] | None:
        """The only players who may know of it; None if it is public.

        Logs and screens leave it out for others.
        """
        return None
