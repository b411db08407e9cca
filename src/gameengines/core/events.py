"""The base of every game's events."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any, ClassVar

import attrs

from gameengines.core.outcome import Outcome
from gameengines.text.names import Names, who
from gameengines.text.phrases import Text


class Event:
    """Something that happened, as a frozen value. Derive an ``attrs.frozen`` class for each kind.

    Attributes:
        kind: The class's name in snake case, unless the class states its own. JSON has it too.
        private: Whether only its ``player`` may know of it. A class may say ``private = True``.
    """

    __slots__ = ()
    kind: ClassVar[str]
    private: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "kind" not in vars(cls):
            cls.kind = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()

    @property
    def line(self) -> Text | str:
        """Its line in a log, for `Game.describe`. A class may simply say ``line = Text(...)``.

        In it, ``{player}`` and ``{target}`` stand for names, and any other field for its value.
        """
        raise NotImplementedError(f"{type(self).__name__} needs a line.")

    @property
    def minor(self) -> bool:
        """Whether a brief log leaves it out. A class may simply say ``minor = True``."""
        return False

    @property
    def audience(self) -> Collection[int] | None:
        """The only players who may know of it; None if it is public.

        Logs and screens leave it out for others.
        """
        return (self.player,) if self.private else None  # type: ignore[attr-defined]


@attrs.frozen
class Ended(Event):
    """The last event of every game.

    Attributes:
        outcome: How it ended.
    """

    outcome: Outcome


def fields_of(event: Any, names: Names) -> dict[str, object]:
    """An event's fields for a log line, with the players among them named."""
    fields = attrs.asdict(event, recurse=False)
    for role in ("player", "target"):
        if fields.get(role) is not None:
            fields[role] = who(fields[role], names)
    return fields
