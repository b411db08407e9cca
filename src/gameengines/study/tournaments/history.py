"""What a ledger says: each entrant's sheet and points at each round, and the tournament so far."""

from __future__ import annotations

import copy
import functools
import json
from collections import Counter
from collections.abc import Iterator

import attrs

from gameengines.core.offers import Entrant
from gameengines.core.spec import GameSpec
from gameengines.study.tournaments.entries import Entry, Intake, titled
from gameengines.study.tournaments.ledger import Ledger, Submission
from gameengines.study.tournaments.matches import Fixture, Matchup, Stage
from gameengines.study.tournaments.report import Tournament


class History:
    """A ledger with its rules built and its entries read."""

    def __init__(self, spec: GameSpec, ledger: Ledger) -> None:
        self.spec, self.ledger = spec, ledger
        self.rules = spec.variant(json.loads(ledger.rules))
        self._parse = functools.cache(functools.partial(self.spec.game.entrant, self.rules))

    def of(self, ledger: Ledger) -> History:
        """The history of a later ledger of the same tournament, which need not read its entries again."""
        later = copy.copy(self)
        later.ledger = ledger
        return later

    def _read(self, sent: Submission) -> Entrant:
        if sent.bot in self.spec.bots:
            return Entrant(bot=self.spec.bots[sent.bot])
        entrant = self._parse(sent.text)
        return attrs.evolve(entrant, owner=sent.owner, background=sent.background)

    def entries(self, round: int | None = None) -> dict[str, Entry]:
        """Each entrant as it played in that round or the last, the highest seed first.

        A sheet without an owner or a background keeps the one that it had.
        """
        entries = {}
        for name in self.ledger.draw.seeds:
            if sent := [each.entries[name] for each in self.ledger.rounds[:round] if name in each.entries]:
                owner = next((each.owner for each in reversed(sent) if each.owner), "")
                background = next((each.background for each in reversed(sent) if each.background), "")
                entrant = self._read(attrs.evolve(sent[-1], owner=owner, background=background))
                title = titled(name, self._read(sent[0]), entrant)
                entries[name] = Entry(name, sent[-1].file, title, entrant, key=self.ledger.keys[name])
        return entries

    def points(self) -> dict[str, int]:
        """The experience that each entrant has left. A bye counts as a win."""
        left = Counter[str]()
        for number, pairings in enumerate(self.ledger.bracket().rounds, 1):
            left.update({each.winner: self.rules.experience_for(number) for each in pairings})
            left.subtract({name: sent.cost for name, sent in self.ledger.rounds[number - 1].entries.items()})
        return {name: left[name] for name in self.ledger.draw.seeds}

    def tournament(self, intake: Intake) -> Tournament:
        ledger, entries = self.ledger, self.entries()
        return Tournament(
            self.spec,
            ledger.options,
            ledger.seed,
            ledger.rounds[-1].games,
            tuple(entries.values()),
            tuple(intake.refused),
            ledger.bracket(),
            None,
            points=self.points(),
            withdrawn=tuple(name for each in ledger.rounds for name in each.withdrawn),
            challenges=ledger.challenges,
            title=ledger.title,
            lang=ledger.lang,
            notices=tuple(intake.notices),
            remarks=tuple(intake.remarks()),
            fixtures=tuple(self._fixtures()),
            stages={name: tuple(self._stages(name)) for name in entries},
            games_by_round=tuple(each.games for each in ledger.rounds),
        )

    def _fixtures(self) -> Iterator[Fixture]:
        for number, each in enumerate(self.ledger.rounds, 1):
            entries = self.entries(number)
            kinds = [(met, "side") for met in each.side_contest]
            kinds += [(met, "challenge" if met.is_challenge else "match") for met in each.meetings]
            for met, kind in kinds:
                if met.score:
                    match = Matchup(self.rules, met.seed, (entries[met.names[0]], entries[met.names[1]]))
                    yield Fixture(match, met.score.results(), number, kind)

    def _stages(self, name: str) -> Iterator[Stage]:
        before = None
        for number, each in enumerate(self.ledger.rounds, 1):
            if sent := each.entries.get(name):
                entrant = self._read(sent)
                growth = before and self.spec.game.growth(self.rules, before, entrant, points=sent.cost)
                yield Stage(number, entrant, growth.changes if growth else ())
                before = entrant
