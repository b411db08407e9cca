"""One step of a game: an action or a resignation, with what followed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Generic, NamedTuple, TypeVar

import attrs

from gameengines.core.audience import events_for
from gameengines.core.events import Event
from gameengines.core.state import ActionT, AnyState
from gameengines.text.names import Names, names_for, who
from gameengines.text.phrases import Text

StateT = TypeVar("StateT")

_RESIGNS = Text("{player} resigns.", "{player}は投了した。")
_TIMES_OUT = Text("{player} runs out of time.", "{player}は時間切れになった。")


@attrs.frozen
class Resignation:
    """What a resignation leaves in a record's steps, in place of an action. Its text is ``resign 1``.

    Attributes:
        player: Who gave up.
        kind: ``"resign"``.
    """

    player: int
    kind = "resign"

    def __str__(self) -> str:
        return f"{self.kind} {self.player}"


@attrs.frozen
class TimeOut(Resignation):
    """A `Resignation` by a player whose time ran out. Its ``kind`` is ``"timeout"``.

    Attributes:
        player: Whose time ran out, from 0.
    """

    kind = "timeout"


class Step(NamedTuple, Generic[StateT, ActionT]):
    """One entry of a record.

    Attributes:
        player: Who acted.
        action: What they did. It may be secret: see `Game.audience`.
        events: What happened, even if only some may know it.
        state: The state afterwards. It is secret.
    """

    player: int
    action: ActionT | Resignation
    events: tuple[Event, ...]
    state: StateT

    def events_for(self, player: int | None) -> tuple[Event, ...]:
        """The events that `player` may know of. None is a spectator."""
        return events_for(player, self.events)


def take_step(state: AnyState, entry: object) -> Step[Any, Any]:
    """An action or a resignation, played with its events."""
    game = state.game
    if isinstance(entry, Resignation):
        after, events = game.give_up(
            state, entry.player, "timeout" if isinstance(entry, TimeOut) else "resigned"
        )
        return Step(entry.player, entry, events, after)
    after, events = game.trace(state, entry)
    return Step(state.board.to_move, entry, events, after)


def after_entry(state: AnyState, entry: object) -> Any:
    """The state after an action or a resignation."""
    return take_step(state, entry).state if isinstance(entry, Resignation) else state.game.step(state, entry)


def story(
    step: Step[Any, Any], lang: str, names: Names, player: int | None = None
) -> Iterator[tuple[Any, str]]:
    """A step's resignation, if it is one, and the events that `player` may know of, each with its line."""
    game = step.state.game
    names = names_for(game.view(step.state, None), names)
    if isinstance(step.action, Resignation):
        line = _TIMES_OUT if isinstance(step.action, TimeOut) else _RESIGNS
        yield step.action, line.format(player=who(step.player, names))[lang]
    for event in step.events_for(player):
        yield event, game.describe(event, lang=lang, names=names)


def log_lines(
    step: Step[Any, Any], lang: str, names: Names, player: int | None = None, *, brief: bool = False
) -> Iterator[str]:
    lines = story(step, lang, names, player)
    return (line for event, line in lines if not (brief and isinstance(event, Event) and event.minor))
