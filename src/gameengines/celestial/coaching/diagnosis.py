"""Why a character wins or loses against one opponent, from the logs of their matches."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping

import attrs

from gameengines.arena.results import wilson
from gameengines.arena.running import play_out
from gameengines.celestial import events as ev
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.simulation.battles import new_game
from gameengines.core.events import Event
from gameengines.core.record import replay
from gameengines.core.stream import derive
from gameengines.text.phrases import Text

LOGS_READ = 60  # for each opponent
_DEFENDING_STEPS = (3, 4, 5)  # of an attack


@attrs.frozen
class Matchup:
    """How the coached character does against one opponent. Damage is by skill, as a mean for one match.

    Attributes:
        opponent: The opponent's name.
        rate: The character's share of the points.
        low: The lower end of that share's 95% interval.
        high: The upper end.
        dealt: The damage that its skills deal.
        blocked: The damage that the opponent's skills stop.
        taken: The damage that it takes, its own recoil included.
        stopped: The damage that its own skills stop.
        moves_first: The share of turns in which it moves first.
        unused_panels: How many of its panels neither pay nor hold, in a turn that is played to its end.
    """

    opponent: str
    rate: float
    low: float
    high: float
    dealt: Mapping[str, float] = attrs.field(hash=False)
    blocked: Mapping[str, float] = attrs.field(hash=False)
    taken: Mapping[str, float] = attrs.field(hash=False)
    stopped: Mapping[str, float] = attrs.field(hash=False)
    moves_first: float
    unused_panels: float
    _title: Text = attrs.field(repr=False)

    json_fields = (
        *("opponent", "rate", "low", "high", "dealt", "blocked", "taken", "stopped"),
        *("moves_first", "unused_panels"),
    )

    def title(self, lang: str = "en") -> str:
        """The opponent's name in that language."""
        return self._title[lang]


def matchup(
    points: float, games: int, seed: int, rules: Rules, character: Character, rival: Character
) -> Matchup:
    counts = _Counts(character)
    for number in range(LOGS_READ):
        seat, deal = number % 2, derive(seed, "log", number // 2)
        cast = (rival, character) if seat else (character, rival)
        start = new_game(*cast, seed=deal, rules=rules)
        record, _ = play_out(start, [each.plans for each in cast], [0, 1], deal, which="")
        counts.read((event for step in replay(record) for event in step.events), seat)
    damage = (counts.dealt, counts.blocked, counts.taken, counts.stopped)
    dealt, blocked, taken, stopped = (
        {name: n / LOGS_READ for name, n in (+each).most_common()} for each in damage
    )
    low, high = wilson(points, games)
    return Matchup(
        rival.name,
        points / games,
        low,
        high,
        dealt,
        blocked,
        taken,
        stopped,
        moves_first=counts.first / max(counts.turns, 1),
        unused_panels=counts.unused / max(counts.whole_turns, 1),
        title=Text(rival.name, rival.japanese_name or rival.name),
    )


class _Counts:
    def __init__(self, character: Character) -> None:
        self.sizes = {pattern.name: len(pattern.panels) for pattern in character.patterns}
        self.dealt, self.blocked, self.taken, self.stopped = (Counter[str]() for _ in range(4))
        self.turns = self.first = self.whole_turns = self.unused = 0

    def read(self, events: Iterable[Event], me: int) -> None:
        first_size = next(iter(self.sizes.values()))
        size, held, busy, target = first_size, 0, None, me
        for event in events:
            match event:
                case ev.BoutStarted():
                    size, held, busy = first_size, 0, None
                case ev.TurnStarted():
                    if busy is not None:
                        self.whole_turns, self.unused = (
                            self.whole_turns + 1,
                            self.unused + max(size - busy, 0),
                        )
                    self.turns, busy = self.turns + 1, held
                case ev.InitiativeWon():
                    self.first += event.player == me
                case ev.PatternChanged() if event.player == me:
                    size = self.sizes[event.pattern]
                case ev.Paid() if event.player == me and busy is not None:
                    busy += len(event.panels)
                case ev.Held() | ev.Released() if event.player == me:
                    held += len(event.skill.cost) * (1 if isinstance(event, ev.Held) else -1)
                case ev.Attacked():
                    target = event.target
                case ev.Modified() if event.step in _DEFENDING_STEPS:
                    (self.stopped if target == me else self.blocked)[event.skill.name] += (
                        event.old - event.new
                    )
                case ev.Hit():
                    (self.taken if event.target == me else self.dealt)[event.skill.name] += event.damage
