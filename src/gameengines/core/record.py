"""A whole game as a value, and bots playing it."""

from __future__ import annotations

import functools
import itertools
import random
from collections.abc import Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, overload

import attrs

from gameengines.core.contract import A, AnyState, Bot, E, GameState, Outcome, S, V
from gameengines.core.errors import IllegalActionError, PlanLimitError, RulesError
from gameengines.core.names import Names, who
from gameengines.core.stream import derive
from gameengines.core.text import Text

S_co = TypeVar("S_co", bound=AnyState, covariant=True)
St = TypeVar("St", bound=AnyState)


@attrs.frozen
class Resignation:
    """The entry that a resignation leaves in a record's steps. Its text is ``resign 1``."""

    player: int

    def __str__(self) -> str:
        return f"resign {self.player}"


class Step(NamedTuple, Generic[S, A, E]):
    """One entry of a record: who acted, how, what happened, and the state afterwards."""

    player: int
    action: A | Resignation
    events: tuple[E, ...]
    state: S


@attrs.frozen(init=False, repr=False)
class Record(Generic[S_co]):
    """An immutable game, finished or not, from its `start` to its present `state`. Both are secret."""

    start: S_co = attrs.field(init=False)
    state: S_co = attrs.field(init=False, eq=False)
    _entries: tuple[Any, ...] = attrs.field(init=False)

    def __init__(self, start: S_co) -> None:
        if not hasattr(start, "game"):
            raise RulesError("bad_value", f"A record starts from a state, not a {type(start).__name__}.")
        self._fill(start, start, ())

    def _fill(self, start: object, state: object, entries: tuple[Any, ...]) -> None:
        for name, value in ("start", start), ("state", state), ("_entries", entries):
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        return f"<Record of {len(self._entries)} steps, outcome={self.outcome}>"

    @property
    def actions(self: Record[GameState[Any, Any, A, Any]]) -> tuple[A, ...]:
        """The actions played. Resignations are no actions; `steps` has them."""
        return tuple(entry for entry in self._entries if not isinstance(entry, Resignation))

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None while it goes on."""
        return self.state.game.outcome(self.state)

    def then(
        self: Record[GameState[St, Any, A, Any]], action: A, *, by: int | None = None, ply: int | None = None
    ) -> Record[St]:
        """The record one action later. A `ply` other than the present one is refused as stale."""
        state: Any = self.state
        if ply is not None and ply != state.game.view(state, None).ply:
            text = Text(
                "The game has moved on since that choice was offered.", "その選択肢はもう古くなっています。"
            )
            raise IllegalActionError("stale_ply", text)
        return extended(self, state.game.step(state, action, by=by), [action])

    def resign(self, player: int) -> Record[S_co]:
        """The record after `player` gives up."""
        return extended(self, self.state.game.resign(self.state, player), [Resignation(player)])

    def undo(self) -> Record[S_co]:
        """The record without its last step."""
        if not self._entries:
            raise IllegalActionError(
                "nothing_to_undo", Text("There is nothing to undo.", "戻せる手がありません。")
            )
        entries = self._entries[:-1]
        return extended(Record(self.start), functools.reduce(after_entry, entries, self.start), entries)

    def steps(self: Record[GameState[S, Any, A, E]]) -> tuple[Step[S, A, E], ...]:
        """Every step so far, replayed from the start."""
        return tuple(_replay(self.start, self._entries))

    def log(self, lang: str = "en", names: Names = None, *, since: int = 0) -> str:
        """The story of the game, a line per event, without the first `since` steps. Anyone may read it."""
        steps = itertools.islice(_replay(self.start, self._entries), since, None)
        return "\n".join(line for step in steps for line in log_lines(step, lang, names))


def extended(record: Record[Any], state: Any, entries: Sequence[Any]) -> Record[Any]:
    longer: Record[Any] = object.__new__(Record)
    longer._fill(record.start, state, (*record._entries, *entries))
    return longer


def after_entry(state: Any, entry: object) -> Any:
    """The state after an action or a resignation."""
    game = state.game
    return game.resign(state, entry.player) if isinstance(entry, Resignation) else game.step(state, entry)


def _replay(state: Any, entries: Sequence[Any]) -> Iterator[Step[Any, Any, Any]]:
    game = state.game
    for entry in entries:
        if not isinstance(entry, Resignation):
            player = game.to_move(state)
            state, events = game.trace(state, entry)
        elif hasattr(game, "trace_resign"):
            player = entry.player
            state, events = game.trace_resign(state, player)
        else:
            player = entry.player
            state, events = game.resign(state, player), ()
        yield Step(player, entry, events, state)


def log_lines(step: Step[Any, Any, Any], lang: str, names: Names) -> Iterator[str]:
    game = step.state.game
    if names is None:
        names = getattr(game.view(step.state, None), "names", None)
    if isinstance(step.action, Resignation):
        yield Text("{player} resigns.", "{player}は投了した。").format(player=who(step.player, names))[lang]
    for event in step.events:
        yield game.describe(event, lang=lang, names=names)


def bot_stream(seed: int | None, seat: int, ply: int) -> random.Random:
    return random.Random(derive(seed, "bot", seat, ply))


@overload
def play(
    state_or_record: Record[GameState[St, V, A, Any]],
    bots: Sequence[Bot[V, A] | None],
    *,
    seed: int | None = None,
) -> Record[St]: ...
@overload
def play(
    state_or_record: GameState[St, V, A, Any], bots: Sequence[Bot[V, A] | None], *, seed: int | None = None
) -> Record[St]: ...
def play(
    state_or_record: Any, bots: Sequence[Bot[Any, Any] | None], *, seed: int | None = None
) -> Record[Any]:
    """Let one bot per seat play on until the end, or until a seat whose bot is None: a person.

    Each bot gets its own random stream, made from `seed`, its seat and the ply at this call.
    """
    record = state_or_record if isinstance(state_or_record, Record) else Record(state_or_record)
    return play_on(record, bots, seed, forfeits=None)


def play_on(
    record: Record[Any], bots: Sequence[Bot[Any, Any] | None], seed: int | None, *, forfeits: list[int] | None
) -> Record[Any]:
    """`play`. Given a list of `forfeits`, a plan that passes its limits resigns and its seat is listed."""
    state = record.state
    game = state.game
    opening = game.view(state, None)
    if len(bots) != opening.players:
        raise RulesError(
            "bad_bots", f"This game has {opening.players} seats, but {len(bots)} bots were given."
        )
    streams = [bot_stream(seed, seat, opening.ply) for seat in range(len(bots))]
    entries: list[Any] = []
    while (seat := game.to_move(state)) is not None and (bot := bots[seat]) is not None:
        try:
            entry = bot(game.view(state, seat), streams[seat])
        except PlanLimitError:
            if forfeits is None:
                raise
            forfeits.append(seat)
            entry, state = Resignation(seat), game.resign(state, seat)
        else:
            state = game.step(state, entry)
        entries.append(entry)
    return extended(record, state, entries)
