"""The errors that the library raises on purpose."""

from __future__ import annotations

from typing import Any, Protocol

import attrs

from gameengines.text.phrases import Text


class GameError(ValueError):
    """The base of every error that the library raises on purpose. It pickles.

    Attributes:
        code: Names the cause, for programs. It is stable, while the wording may improve.
    """

    code: str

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
    """Rules, options, a card, a skill or a position with which no game can be played."""


class FormatError(GameError):
    """A save, or other structured data, that cannot be read or written."""


class PlanError(GameError):
    """A plan that does not compile.

    Attributes:
        plan: Which plan has the mistake, from 1.
        line: Its line in the text as typed, from 1.
        column: Its character in that line, from 1.
        mended: The line with its punctuation put right, if that is all that it needs; otherwise None.
        mended_line: That line's number. A missing ``;`` is mended on the line before.
    """

    plan: int
    line: int
    column: int
    mended: str | None
    mended_line: int | None

    def __init__(
        self,
        code: str,
        text: Text,
        *,
        plan: int,
        line: int,
        column: int,
        mended: str | None = None,
        mended_line: int | None = None,
        others: tuple[PlanError, ...] = (),
        cause: Text | None = None,
    ) -> None:
        super().__init__(code, text)
        self.plan, self.line, self.column = plan, line, column
        self.mended, self.mended_line, self._others = mended, mended_line, others
        self._cause = cause or text

    @property
    def errors(self) -> tuple[PlanError, ...]:
        """Each mistake that was found, this one first. ``str()`` gives them all, and `message` this alone."""
        return (self, *self._others)

    def __str__(self) -> str:
        return "\n".join(error.message() for error in self.errors)


class PlanLimitError(GameError):
    """A plan did too much work, at one decision or over a whole game.

    Attributes:
        player: Whose plan it was.
        line: The line that it had reached, from 1.
        record: The `Record` of the game so far, if `play` was playing it; otherwise None. It is secret.
    """

    player: int | None
    line: int | None
    record: Any

    def __init__(self, code: str, text: Text, *, player: int | None, line: int | None = None) -> None:
        super().__init__(code, text)
        self.player, self.line, self.record = player, line, None


@attrs.frozen
class Problem:
    """One fault in a character sheet or a plan, or one warning about it.

    Attributes:
        field: The field that a form should mark, such as ``"skills"``; ``"sheet"`` for the whole.
        code: Names the cause, for programs.
        line: Its line from the top of the text, counting from 1; None if it has no one line.
    """

    field: str
    code: str
    _text: Text
    line: int | None = attrs.field(default=None, kw_only=True)
    _heading: Text = attrs.field(default=Text(""), kw_only=True, eq=False, repr=False)

    def message(self, lang: str = "en") -> str:
        """The fault in ``"en"`` or ``"ja"``."""
        return self._text[lang]


class SheetError(GameError):
    """A character sheet that cannot be read.

    Attributes:
        problems: All its faults at once.
    """

    problems: tuple[Problem, ...]

    def __init__(self, problems: tuple[Problem, ...], text: Text) -> None:
        super().__init__("bad_sheet", text)
        self.problems = problems


class _Worded(Protocol):
    def message(self, lang: str = "en") -> str: ...


def text_of(fault: _Worded) -> Text:
    """The message of an error, a problem or a warning, in both languages."""
    return Text(fault.message("en"), fault.message("ja"))


def cause_of(error: PlanError) -> Text:
    """What is wrong, without the place and the excerpt."""
    return error._cause


def problem_text(problem: Problem) -> Text:
    """The problem's message, with its field's name in front, for a list in which no form shows the field."""
    return problem._heading + text_of(problem)


class _InPlan(_Worded, Protocol):
    @property
    def code(self) -> str: ...

    @property
    def line(self) -> int: ...


def as_problem(fault: _InPlan) -> Problem:
    """A plan's error or warning as a `Problem`, which is what lists and forms show."""
    return Problem("plans", fault.code, text_of(fault), line=fault.line)


def problems_in(error: GameError) -> tuple[Problem, ...]:
    """All that an error says is wrong with a file."""
    if isinstance(error, SheetError):
        return error.problems
    if isinstance(error, PlanError):
        return tuple(map(as_problem, error.errors))
    return (Problem("file", error.code, text_of(error)),)
