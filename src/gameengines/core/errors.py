"""The errors that the library raises on purpose."""

from __future__ import annotations

from typing import Any

import attrs

from gameengines.core.text import Text


class GameError(ValueError):
    """The base of every error here. `code` is stable and meant for programs; the wording may improve."""

    def __init__(self, code: str, text: Text | str) -> None:
        super().__init__(code, text)
        self.code = code
        self._text = text

    def message(self, lang: str = "en") -> str:
        """The cause in ``"en"`` or ``"ja"``. Errors that only a programmer can cause are in English."""
        return self._text if isinstance(self._text, str) else self._text[lang]

    def __str__(self) -> str:
        return self.message()

    def __reduce__(self) -> tuple[Any, ...]:
        # Exception's own recipe calls __init__ with `args`, which does not suit every subclass.
        return type(self).__new__, (type(self), *self.args), self.__dict__


class IllegalActionError(GameError):
    """A move that the rules do not allow now. The state is unchanged."""


class RulesError(GameError):
    """Rules, a card, a skill or a position with which no game can be played."""


class FormatError(GameError):
    """A save, or other structured data, that cannot be read or written."""


class PlanError(GameError):
    """A plan that does not compile. `plan`, `line` and `column` count from 1, over the text as typed."""

    def __init__(self, code: str, text: Text, *, plan: int, line: int, column: int) -> None:
        super().__init__(code, text)
        self.plan = plan
        self.line = line
        self.column = column


class PlanLimitError(GameError):
    """The plan of `player` did too much work at one decision."""

    def __init__(self, code: str, text: Text, *, player: int | None) -> None:
        super().__init__(code, text)
        self.player = player


@attrs.frozen
class Problem:
    """One fault in a character sheet, in the field that a form should mark."""

    field: str
    code: str
    _text: Text

    def message(self, lang: str = "en") -> str:
        """The fault in ``"en"`` or ``"ja"``."""
        return self._text[lang]


class SheetError(GameError):
    """A character sheet that cannot be read. `problems` lists all its faults at once."""

    def __init__(self, problems: tuple[Problem, ...], text: Text) -> None:
        super().__init__("bad_sheet", text)
        self.problems = problems
