"""How a game ends, as a value and in words."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from gameengines.data.models import model_by_fields
from gameengines.text.names import Names, who
from gameengines.text.phrases import COMMA, Text

GAME_OVER = Text("The game is over.", "ゲームは終了しました。")
_GIVEN_UP = {"resigned": Text("by resignation", "相手の投了"), "timeout": Text("on time", "相手の時間切れ")}


@attrs.frozen
class Outcome:
    """How a game ended.

    Attributes:
        winner: A player, from 0; None for a draw.
        reason: The rule that ended it. Each game's page lists its own, and all have ``"resigned"``
            and ``"timeout"``.
        scores: Each player's standing at the end.
    """

    winner: int | None
    reason: str
    scores: tuple[int, ...]

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: Any) -> Any:
        return model_by_fields(cls, handler)


def leader(scores: tuple[int, ...]) -> int | None:
    """Who alone has the highest score."""
    best = max(scores)
    return scores.index(best) if scores.count(best) == 1 else None


def ending(reason: str, endings: Mapping[str, Text]) -> Text:
    """An outcome's reason in words. One that the game has not worded is shown as it is."""
    return endings.get(reason) or _GIVEN_UP.get(reason) or Text(reason)


def verdict(outcome: Outcome, endings: Mapping[str, Text], names: Names) -> Text:
    """The line that closes a game: who won, why, and with what scores."""
    if outcome.winner is None:
        result = Text("A draw", "引き分け")
    else:
        result = Text("{player} wins", "{player}の勝ち").format(player=who(outcome.winner, names))
    # The winner's score comes first, as a reader of "Ann wins (6 : -8)" expects.
    seats = sorted(range(len(outcome.scores)), key=lambda seat: seat != outcome.winner)
    if len(seats) == 2:
        scores = Text(" : ", " 対 ").join(str(outcome.scores[seat]) for seat in seats)
    else:
        scores = COMMA.join(who(seat, names) + Text(": ", "：") + str(outcome.scores[seat]) for seat in seats)
    line = Text("{result} {reason} ({scores}).", "{result}（{reason}、{scores}）。")
    return line.format(result=result, reason=ending(outcome.reason, endings), scores=scores)
