"""The answers that a fighter can give."""

from __future__ import annotations

import functools

import attrs


@attrs.frozen(cache_hash=True)
class Action:
    """An answer, such as ``use 3``, ``pattern B`` or ``keep``.

    Attributes:
        kind: Its first word: ``begin``, ``pattern``, ``use``, ``end``, ``pass``, ``panel``, ``slot``,
            ``plan``, ``release`` or ``keep``.
        target: A slot, a plan or a panel, counting from 1, or a pattern's name; None for the other kinds.
    """

    kind: str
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

BEGIN, END, PASS, RELEASE, KEEP = map(Action, ("begin", "end", "pass", "release", "keep"))
