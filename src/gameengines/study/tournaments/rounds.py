"""Adding a round to a ledger. Nothing here touches the file."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, NamedTuple

import attrs

from gameengines.arena import bracket
from gameengines.arena.bracket import Pairing
from gameengines.arena.results import Results
from gameengines.core.spec import GameSpec
from gameengines.core.stream import derive
from gameengines.data.options import options_of
from gameengines.study.tournaments import draws
from gameengines.study.tournaments.entries import Entries, Intake, named
from gameengines.study.tournaments.growth import renewed, submission
from gameengines.study.tournaments.history import History
from gameengines.study.tournaments.ledger import Ledger, Meeting, Round, Score
from gameengines.study.tournaments.matches import Matchup, check_seats, play_all
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text

_ENTERED = Text("it is in the tournament already", "すでに参加しています")
_LATE_REFUSED = Text("A late entry cannot play.", "途中参加のエントリーが出場できません。")
_NAMESAKE = Text(
    "There is an entrant called {name} already. Rename the late entry's file.",
    "{name} という参加者がすでにいます。途中参加のエントリーのファイル名を変えてください。",
)


class Settings(NamedTuple):
    """What round 1 fixes, as `play_round` takes it."""

    options: Mapping[str, Any]
    seed: int
    games: int
    draw: str | Sequence[str]
    challenge: bool


def opened(spec: GameSpec, entries: Entries, intake: Intake, settings: Settings) -> Ledger:
    """A tournament whose first round is drawn, and not yet played."""
    options, seed, games, draw, challenge = settings
    rules = check_seats(spec.variant(options))
    admitted = intake.admit(rules.in_round(1), intake.gather(rules.in_round(1), entries))
    if len(admitted) < 2:
        raise intake.too_few()
    seeds, places = draws.drawn(admitted, draw, seed, is_packed=challenge)
    options = options_of(options)
    if "revision" in attrs.fields_dict(type(rules)):  # a later release may have a later one by default
        options["revision"] = rules.revision
    return Ledger(
        game=spec.name,
        seed=seed,
        secret=seed,
        options=options,
        rules=json.dumps(options),
        keys={entry.name: entry.key for entry in admitted},
        seeds=tuple(seeds),
        places=tuple(places),
        challenges=challenge,
        rounds=(Round(games, {entry.name: submission(entry.file, entry.entrant) for entry in admitted}),),
    )


def continued(history: History, entries: Entries, intake: Intake, games: int) -> Ledger:
    """The tournament with one more round, which so far has only its new entries."""
    ledger, points = history.ledger, history.points()
    rules = history.rules.in_round(len(ledger.rounds) + 1)
    still_in = {name: points[name] for pair in ledger.bracket().upcoming for name in pair}
    accepted = renewed(rules, intake.gather(rules, entries), [*history.entries().values()], still_in, intake)
    return attrs.evolve(ledger, rounds=(*ledger.rounds, Round(games, accepted)))


def joined(history: History, late: Entries, intake: Intake) -> Ledger:
    """The tournament with late entrants in its last round. They have no places yet."""
    ledger, last, own = history.ledger, history.ledger.rounds[-1], Intake()
    rules = history.rules.in_round(len(ledger.rounds))
    keys, sent, names = dict(ledger.keys), dict(last.entries), [*last.late]
    earlier = [each for round in ledger.rounds for each in round.entries.values()]
    for entry in own.admit(rules, intake.gather(rules, late)):
        if (new := submission(entry.file, entry.entrant)) in earlier:
            intake.passed_over.append((entry.file, _ENTERED))
            continue
        name = f"{entry.name} ({Path(entry.file).stem})" if entry.name in keys else entry.name
        if name in keys:
            raise RulesError("bad_value", _NAMESAKE.format(name=name))
        keys[name], sent[name] = f"{entry.key}-{len(keys)}", new
        names.append(name)
    if own.refused:  # playing on would close the place
        raise own.too_few(_LATE_REFUSED)
    intake.warned += own.warned
    return _with_last(attrs.evolve(ledger, keys=keys), entries=sent, late=tuple(names))


def shortened(ledger: Ledger) -> Ledger:
    """The tournament without its last round."""
    keys = {name: key for name, key in ledger.keys.items() if name not in ledger.rounds[-1].late}
    return attrs.evolve(ledger, keys=keys, rounds=ledger.rounds[:-1])


def _with_last(ledger: Ledger, **changes: Any) -> Ledger:
    return attrs.evolve(ledger, rounds=(*ledger.rounds[:-1], attrs.evolve(ledger.rounds[-1], **changes)))


class Referee:
    """Plays the matches of a ledger's last round."""

    def __init__(
        self, history: History, executor: Executor | None, progress: Callable[[int, int], object] | None
    ) -> None:
        self.ledger, self.rules, self.entries = history.ledger, history.rules, history.entries()
        self.executor, self.progress = executor, progress
        self.last, self.side_contest = self.ledger.rounds[-1], list[Meeting]()
        earlier = self.ledger.rounds[:-1]
        self.have_met = {frozenset(met.names) for each in earlier for met in each.meetings}

    def play_round(self, withdraw: Iterable[str], *, challenge: bool) -> Ledger:
        """Play the whole round."""
        gone = {name for each in self.ledger.rounds for name in each.withdrawn}
        asked = dict.fromkeys(named(name, [*self.entries.values()]).name for name in withdraw)
        leaving = tuple(name for name in asked if name not in gone)
        pairings = self.ledger.draw.play_round(
            shortened(self.ledger).bracket().rounds,
            self._play,
            leaving=leaving,
            late=self.last.late,
            play_losers=self._play_losers if challenge else None,
        )
        meetings = tuple(map(self._meeting, pairings))
        return _with_last(
            self.ledger, withdrawn=leaving, side_contest=tuple(self.side_contest), meetings=meetings
        )

    def catch_up(self) -> Ledger:
        """In a round that is over, play only the late entrants who have had no place yet."""
        placed = {name for met in self.last.meetings for name in met.names} | {*self.last.withdrawn}
        waiting = [name for name in self.last.late if name not in placed]
        pairings = bracket.played(bracket.with_late(self.ledger.bracket().rounds[-1], waiting), self._play)
        before_and_after = zip(self.last.meetings, pairings, strict=True)
        meetings = tuple(
            old if old.names == new.names else self._meeting(new) for old, new in before_and_after
        )
        return _with_last(self.ledger, meetings=meetings)

    def _seed(self, pairing: Pairing, *, is_side: bool = False) -> int:
        """Two who meet again get other dice, since the site has shown those of their last match."""
        secret, number = self.ledger.secret, len(self.ledger.rounds)
        assert secret is not None
        if is_side:
            return derive(secret, "side contest", number)
        is_special = pairing.is_challenge or frozenset(pairing.names) in self.have_met
        return derive(secret, "challenge", number) if is_special else secret

    def _meeting(self, pairing: Pairing, *, is_side: bool = False) -> Meeting:
        score = Score.of(pairing.results) if pairing.results else None
        return Meeting(pairing.names, self._seed(pairing, is_side=is_side), score, pairing.is_challenge)

    def _play(self, pairings: Sequence[Pairing], *, is_side: bool = False) -> Iterable[Results]:
        matches = [
            Matchup(
                self.rules,
                self._seed(each, is_side=is_side),
                (self.entries[each.names[0]], self.entries[each.names[1]]),
            )
            for each in pairings
        ]
        all_results = play_all(matches, self.last.games, decisive=True, executor=self.executor)
        for done, results in enumerate(all_results, 1):
            if self.progress is not None:
                self.progress(done, len(matches))
            yield results

    def _play_losers(self, pairings: Sequence[Pairing]) -> Iterable[Results]:
        for each, results in zip(pairings, self._play(pairings, is_side=True), strict=True):
            self.side_contest.append(self._meeting(attrs.evolve(each, results=results), is_side=True))
            yield results
