"""The answers that a fighter can give."""

from __future__ import annotations

import functools

import attrs


@attrs.frozen(cache_hash=True)
class Action:
    """An answer, such as ``use 3``, ``pattern B`` or ``keep``.

    `kind` is its first word. `target` is a slot or a panel, counting from 1, or a pattern's name.
    """

    kind: str
    target: int | str | None = None

    _json_fields = ("text", "kind", "target")

    @property
    def text(self) -> str:
        """The canonical text, as ``str()`` gives it."""
        return self.kind if self.target is None else f"{self.kind} {self.target}"

    @property
    def _place(self) -> int:
        """The slot or the panel, counting from 0."""
        assert isinstance(self.target, int)
        return self.target - 1

    def __str__(self) -> str:
        return self.text


Actions = tuple[Action, ...]

# Looking an action up is several times faster than building it.
action = functools.lru_cache(maxsize=4096)(Action)

BEGIN, END, PASS, RELEASE, KEEP = map(Action, ("begin", "end", "pass", "release", "keep"))
