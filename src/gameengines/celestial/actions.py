"""The answers that a fighter can give."""

from __future__ import annotations

import functools
from typing import Literal, TypeAlias

import attrs

PlaceKind: TypeAlias = Literal["slot", "plan", "panel"]
ActionKind: TypeAlias = Literal[
    "begin", "pattern", "use", "end", "pass", "panel", "slot", "plan", "release", "keep"
]
Question: TypeAlias = Literal[
    "begin", "pattern", "act", "answer", "pay", "aim", "aim_slot", "aim_plan", "hold"
]


@attrs.frozen(cache_hash=True)
class Action:
    """An answer, such as ``use 3``, ``pattern B`` or ``keep``.

    Attributes:
        kind: Its first word.
        target: A slot, a plan or a panel, counting from 1, or a pattern's name; None for the other kinds.
    """

    kind: ActionKind
    target: int | str | None = None

    json_fields = ("text", "kind", "target")

    @property
    def text(self) -> str:
        """The canonical text, as ``str()`` gives it."""
        return self.kind if self.target is None else f"{self.kind} {self.target}"

    def __str__(self) -> str:
        return self.text


def place_of(action: Action) -> int:
    """The slot, plan or panel that an action names, counting from 0."""
    assert isinstance(action.target, int)
    return action.target - 1


# Looking an action up is several times faster than building it. Its keys are short: sheets are checked.
action = functools.lru_cache(maxsize=4096)(Action)

BEGIN, END, PASS = Action("begin"), Action("end"), Action("pass")
RELEASE, KEEP = Action("release"), Action("keep")
