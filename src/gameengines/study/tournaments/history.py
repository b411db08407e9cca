"""Read a lasting tournament's file: each entrant's sheet and points at each round, and the bracket so far."""

from __future__ import annotations

import functools
from collections.abc import Iterator

import attrs

from gameengines.arena import Bracket, Pairing
from gameengines.core.offers import Entrant
from gameengines.core.rules import Rules
from gameengines.core.spec import GameSpec
from gameengines.study.setting import seats_of
from gameengines.study.tournaments.entries import Entry, Refusal, titled
from gameengines.study.tournaments.ledger import Ledger, Meeting, Submission
from gameengines.study.tournaments.matches import Fixture, Match, Stage
from gameengines.study.tournaments.report import Tournament
from gameengines.text.phrases import Text


def pairing(meeting: Meeting) -> Pairing:
    return Pairing(meeting.names, meeting.score.results() if meeting.score else None)


class History:
    def __init__(self, spec: GameSpec, ledger: Ledger) -> None:
        self.spec, self.ledger = spec, ledger
        self.variant: Rules = spec.variant(ledger.options)
        self.players = seats_of(spec, self.variant)
        self._read = functools.cache(self._entrant)

    def _entrant(self, sent: Submission) -> Entrant:
        if sent.bot in self.spec.bots:
            return Entrant(bot=self.spec.bots[sent.bot])
        return attrs.evolve(
            self.variant.game.entrant(self.variant, sent.text), owner=sent.owner, background=sent.background
        )

    def entries(self, round: int) -> dict[str, Entry]:
        """Each entrant as it played in that round, from 1. An omitted owner or background is kept."""
        entries: dict[str, Entry] = {}
        for each in self.ledger.rounds[:round]:
            for name, sent in each.entries.items():
                first = self._read(self.ledger.rounds[0].entries[name])
                before = entries[name].entrant if name in entries else first
                sent = attrs.evolve(
                    sent, owner=sent.owner or before.owner, background=sent.background or before.background
                )
                entrant = self._read(sent)
                entries[name] = Entry(
                    name, sent.file, titled(name, first, entrant), entrant, key=self.ledger.keys[name]
                )
        return entries

    def points(self, name: str, rounds: int) -> int:
        """The experience that an entrant has left after so many rounds. A bye counts as a win."""
        left = 0
        for number, each in enumerate(self.ledger.rounds[:rounds], 1):
            has_won = any(name in met.names and pairing(met).winner == name for met in each.meetings)
            left += self.variant.experience_for(number) * has_won
            left -= each.entries[name].cost if name in each.entries else 0
        return left

    def next_places(self) -> list[str | None]:
        """The bracket of the round to come, from the top. It has one place once there is a champion."""
        return [pairing(met).winner if met.names else None for met in self.ledger.rounds[-1].meetings]

    def tournament(self, refused: list[Refusal], passed_over: list[tuple[str, Text]]) -> Tournament:
        ledger, last = self.ledger, len(self.ledger.rounds)
        bracket = Bracket(tuple(tuple(pairing(met) for met in each.meetings) for each in ledger.rounds))
        entries = tuple(self.entries(last).values())
        return Tournament(
            self.spec,
            ledger.options,
            ledger.seed,
            ledger.rounds[-1].games,
            entries,
            tuple(refused),
            bracket,
            None,
            passed_over=tuple(passed_over),
            fixtures=tuple(self._fixtures()),
            stages={entry.name: tuple(self._stages(entry.name)) for entry in entries},
            points={entry.name: self.points(entry.name, last) for entry in entries},
            withdrawn=tuple(name for each in ledger.rounds for name in each.withdrawn),
        )

    def _fixtures(self) -> Iterator[Fixture]:
        for number, each in enumerate(self.ledger.rounds, 1):
            entries = self.entries(number)
            for met in *each.side_contest, *each.meetings:
                if met.score:
                    match = Match(
                        self.variant, self.players, met.seed, (entries[met.names[0]], entries[met.names[1]])
                    )
                    kind = (
                        "side" if met in each.side_contest else "challenge" if met.is_challenge else "match"
                    )
                    yield Fixture(match, met.score.results(), number, kind)

    def _stages(self, name: str) -> Iterator[Stage]:
        before = None
        for number, each in enumerate(self.ledger.rounds, 1):
            if sent := each.entries.get(name):
                entrant = self._read(sent)
                changes = (
                    self.variant.game.growth(self.variant, before, entrant, points=sent.cost).changes
                    if before
                    else ()
                )
                yield Stage(number, entrant, changes)
                before = entrant
