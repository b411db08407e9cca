"""What the events of every game have in common."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, ParamSpec

import attrs

from gameengines.core.contract import E, Outcome
from gameengines.core.wording import Names, Text, who

P = ParamSpec("P")


class Event:
    """Something that happened, as a frozen value. `kind` is its class's name in snake case."""

    __slots__ = ()
    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.kind = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()


class Narrator(Generic[E]):
    """Collects a step's events. When nobody listens they are not even built."""

    events: list[E] | None

    def tell(self, event: Callable[P, E], *args: P.args, **kwargs: P.kwargs) -> None:
        if self.events is not None:
            self.events.append(event(*args, **kwargs))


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


def leader(scores: tuple[int, ...]) -> int | None:
    """Who alone has the highest score."""
    best = max(scores)
    return scores.index(best) if scores.count(best) == 1 else None
