"""The parts of a log's lines that every game words alike."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from gameengines.core.contract import Outcome
from gameengines.text.names import Names, who
from gameengines.text.phrases import COMMA, Text

GAME_OVER = Text("The game is over.", "ゲームは終了しました。")
_GIVEN_UP = {"resigned": Text("by resignation", "相手の投了"), "timeout": Text("on time", "相手の時間切れ")}


def fields_of(event: Any, names: Names) -> dict[str, object]:
    """An event's fields for a log line, with the players among them named."""
    fields = attrs.asdict(event, recurse=False)
    for role in ("player", "target"):
        if fields.get(role) is not None:
            fields[role] = who(fields[role], names)
    return fields


def ending(reason: str, endings: Mapping[str, Text]) -> Text:
    """An outcome's reason in words. One that the game has not worded is shown as it is."""
    return endings.get(reason) or _GIVEN_UP.get(reason) or Text(reason)


def verdict(outcome: Outcome, endings: Mapping[str, Text], names: Names) -> Text:
    """The line that closes a game, for a ``describe`` of your own. `endings` is as in `GameSpec`."""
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
