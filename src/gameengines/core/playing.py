"""Bots playing a game."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import Any, overload

from gameengines.core.contract import A, AnyBot, Bot, GameState, V
from gameengines.core.record import AnyRecord, Record, Recorder, Resignation, St
from gameengines.core.stream import check_seed, derive
from gameengines.data.validation import refuse
from gameengines.text.errors import PlanLimitError, RulesError


class Seated:
    """A bot for one game that says whether it needs random numbers, since seeding a stream takes longer
    than most choices.
    """

    needs_stream: bool


def bot_stream(seed: int | None, seat: int, ply: int) -> random.Random:
    return random.Random(derive(seed, "bot", seat, ply))


def _needs_stream(bot: object) -> bool:
    return bot.needs_stream if isinstance(bot, Seated) else bot is not None


def seated(bot: object) -> Any:
    """The bot for one game. One that counts its work over a game, as a plan does, starts afresh."""
    return bot.seated() if hasattr(bot, "seated") else bot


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
def play(state_or_record: Any, bots: Sequence[AnyBot | None], *, seed: int | None = None) -> Record[Any]:
    """Let bots play on until the end, or until it is a person's turn.

    Args:
        state_or_record: Where to go on from.
        bots: A bot for each seat, or None for a person's.
        seed: Each bot's own random stream is made from this, its seat and the ply at this call.

    Raises:
        PlanLimitError: If a plan does too much work. The error's ``record`` is the game so far.
        IllegalActionError: If a bot answers with an action that is not legal.

    Example:
        >>> from gameengines import bots, combinator, play
        >>> play(combinator.new_game(seed=1), [bots.first, bots.uniform], seed=1).ply
        15
    """
    record = state_or_record if isinstance(state_or_record, Record) else Record(state_or_record)
    return play_on(record, bots, seed)


def play_on(
    record: AnyRecord,
    bots: Sequence[AnyBot | None],
    seed: int | None,
    *,
    forfeits: Callable[[int, Exception], bool] = lambda seat, error: False,
) -> AnyRecord:
    """`play`. When a bot fails, `forfeits` is told, and says whether its seat resigns instead of raising."""
    state, recorder = record.state, Recorder(record)
    game = state.game
    opening = game.view(state, None)
    if not isinstance(bots, Sequence) or not all(bot is None or callable(bot) for bot in bots):
        raise refuse("bots", "a list of a bot or None for each seat", bots)
    if len(bots) != opening.players:
        raise RulesError(
            "bad_bots", f"This game has {opening.players} seats, but {len(bots)} bots were given."
        )
    bots = [seated(bot) for bot in bots]
    check_seed(seed)
    streams: list[Any] = [
        bot_stream(seed, seat, opening.ply) if _needs_stream(bot) else None for seat, bot in enumerate(bots)
    ]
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
