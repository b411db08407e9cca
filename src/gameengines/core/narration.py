"""The parts of a log's lines that every game words alike."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from gameengines.core.contract import Outcome
from gameengines.core.names import Names, who
from gameengines.core.text import Text

GAME_OVER = Text("The game is over.", "ゲームは終了しました。")


def fields_of(event: Any, names: Names) -> dict[str, object]:
    """An event's fields for a log line, with the players among them named."""
    fields = attrs.asdict(event, recurse=False)
    for role in ("player", "target"):
        if fields.get(role) is not None:
            fields[role] = who(fields[role], names)
    return fields


def verdict(outcome: Outcome, reasons: Mapping[str, Text], names: Names) -> Text:
    """The line that closes a game."""
    reason = Text("by resignation", "投了") if outcome.reason == "resigned" else reasons[outcome.reason]
    if outcome.winner is None:
        result = Text("A draw", "引き分け")
    else:
        result = Text("{player} wins", "{player}の勝ち").format(player=who(outcome.winner, names))
    line = Text("{result} {reason} ({scores}).", "{result}（{reason}、{scores}）。")
    scores = Text(" : ", " 対 ").join(map(str, outcome.scores))
    return line.format(result=result, reason=reason, scores=scores)
