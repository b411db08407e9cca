"""Bots playing a game."""

from __future__ import annotations

import functools
import random
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar, overload

from gameengines.core.game import Game
from gameengines.core.record import AnyRecord, Record, Recorder, Seat, remembering
from gameengines.core.state import ActionT, AnyBot, AnyState, Bot, ViewT
from gameengines.core.steps import Resignation
from gameengines.core.stream import check_seed, derive
from gameengines.data.validation import refuse
from gameengines.text.display import shorten
from gameengines.text.errors import PlanLimitError, RulesError
from gameengines.text.phrases import Text, listed

StateT_co = TypeVar("StateT_co", bound=AnyState, covariant=True)


class Seated:
    """A plan as the bot of one game. It seldom draws, so its stream is seeded only once it does."""

    __slots__ = ()


def bot_stream(seed: int | None, seat: int, ply: int) -> random.Random:
    return random.Random(derive(seed, "bot", seat, ply))


class _LazyStream:
    def __init__(self, seed: int | None, seat: int, ply: int) -> None:
        self._purpose = seed, seat, ply

    @functools.cached_property
    def _stream(self) -> random.Random:
        return bot_stream(*self._purpose)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _stream_for(bot: object, seed: int | None, seat: int, ply: int) -> Any:
    """Seeding a stream takes longer than most choices."""
    return (
        _LazyStream(seed, seat, ply)
        if bot is None or isinstance(bot, Seated)
        else bot_stream(seed, seat, ply)
    )


def seated(bot: object) -> Any:
    """The bot for one game. One that counts its work over a game, as a plan does, starts afresh."""
    return bot.seated() if hasattr(bot, "seated") else bot


class Start(Protocol[StateT_co, ViewT, ActionT]):
    """A state, as a type checker needs to see it: with its own class and its game's view and action."""

    def with_board(self) -> StateT_co: ...

    @property
    def game(self) -> Game[Any, Any, ViewT, ActionT]: ...


@overload
def play(
    start: Record[Start[StateT_co, ViewT, ActionT]],  # type: ignore[type-var]
    seats: Sequence[Bot[ViewT, ActionT] | str | None] | None = None,
    *,
    seed: int | None = None,
) -> Record[StateT_co]: ...
@overload
def play(
    start: Start[StateT_co, ViewT, ActionT],
    seats: Sequence[Bot[ViewT, ActionT] | str | None],
    *,
    seed: int | None = None,
) -> Record[StateT_co]: ...
def play(start: Any, seats: Sequence[Seat] | None = None, *, seed: int | None = None) -> Record[Any]:
    """Let bots play on until the end, or until it is a person's turn.

    Args:
        start: The state or the record to go on from.
        seats: For each seat: None for a person, the name of one of the game's bots, a plan, or any bot.
            The record and its save remember them, so give them only the first time.
        seed: Each bot's own random stream is made from this, its seat and the ply at this call.

    Raises:
        RulesError: ``bad_bots``, if a seat is missing or names no bot.
        PlanLimitError: If a plan does too much work. The error's ``record`` is the game so far.
        IllegalActionError: If a bot answers with an action that is not legal.

    Example:
        >>> from gameengines import combinator, play
        >>> record = play(combinator.new_game(seed=1), [None, "first"])
        >>> play(record.then(record.legal_actions[0])).ply
        2
    """
    record = start if isinstance(start, Record) else Record(start)
    if seats is not None:
        record = with_seats(record, seats)
    if record.seats is None:
        text = Text(
            "This game does not know who plays its seats. Give them, as in play(game, [None, 'quick']).",
            "各席の担当が決まっていません。play(game, [None, 'quick']) のように指定してください。",
        )
        raise RulesError("bad_bots", text)
    return play_on(record, bots_in(record), seed)


def with_seats(record: AnyRecord, seats: Sequence[Seat]) -> Record[Any]:
    """The same game with these players in its seats. Nobody moves."""
    _check_seats(record, seats)
    known = record.state.game.bots
    for seat in seats:
        if isinstance(seat, str) and seat not in known:
            text = Text(
                "There is no bot {name!r}; there are {known}.",
                "{name!r} というボットはありません（{known}）。",
            )
            raise RulesError("bad_bots", text.format(name=shorten(seat), known=listed(known)))
    return remembering(record, seats=tuple(seats))


def bots_in(record: AnyRecord) -> list[AnyBot | None]:
    """The bot in each seat that the record remembers; None for a person."""
    return [record.state.game.bots[seat] if isinstance(seat, str) else seat for seat in record.seats or ()]


def _check_seats(record: AnyRecord, seats: object) -> None:
    is_list = isinstance(seats, Sequence) and not isinstance(seats, str)
    if not is_list or not all(seat is None or isinstance(seat, str) or callable(seat) for seat in seats):  # type: ignore[attr-defined]
        raise refuse("seats", "a list with a bot, a bot's name or None for each seat", seats)
    if (given := len(seats)) != record.rules.players:  # type: ignore[arg-type]
        raise RulesError(
            "bad_bots", f"This game has {record.rules.players} seats, but {given} bots were given."
        )


def play_on(
    record: AnyRecord,
    bots: Sequence[AnyBot | None],
    seed: int | None,
    *,
    forfeits: Callable[[int, Exception], bool] = lambda seat, error: False,
) -> AnyRecord:
    """`play`, with bots that the record does not remember.

    When a bot fails, `forfeits` gets the error, and says whether its seat resigns instead of raising it.
    """
    _check_seats(record, bots)
    check_seed(seed)
    state, recorder = record.state, Recorder(record)
    game, bots = state.game, [seated(bot) for bot in bots]
    streams = [_stream_for(bot, seed, seat, record.ply) for seat, bot in enumerate(bots)]
    while (seat := game.to_move(state)) is not None and (bot := bots[seat]) is not None:
        try:
            entry = bot(game.view(state, seat), streams[seat])
            state = game.step(state, entry)
        except Exception as error:
            if isinstance(error, PlanLimitError):
                error.record = recorder.record()
            if not forfeits(seat, error):
                raise
            entry, state = Resignation(seat), game.resign(state, seat)
        recorder.add(entry, state)
    return recorder.record()
