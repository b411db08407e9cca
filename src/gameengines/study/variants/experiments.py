"""The three kinds of game that a study plays, and what it notes of each."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs

from gameengines.arena.running import bot_name, play_out
from gameengines.core.offers import Trial
from gameengines.core.playing import seated
from gameengines.core.record import AnyRecord
from gameengines.core.rules import Rules
from gameengines.core.state import AnyBot, AnyState, AnyView
from gameengines.core.stream import derive
from gameengines.study.variants.estimates import Key

Seen = dict[Key, float]
PLAIN: Key = ("plain", "")
SKILL: Key = ("skill", "")
LENGTH: Key = ("length", "")


@attrs.frozen
class PreparedVariant:
    """One variant, ready to be played. Game n has the same seeds in every variant of a study."""

    name: str
    rules: Rules
    bots: tuple[AnyBot, ...]
    rivals: tuple[AnyBot, ...]  # the stronger and the weaker
    cards: tuple[str, ...]
    seed: int
    # If there are any, games are between random builds around these skills, and not two fixed characters.
    build_from: tuple[str, ...]

    @property
    def players(self) -> int:
        return self.rules.players

    def plain_record(self, number: int) -> tuple[AnyRecord, bool]:
        """A plain game, and whether a plan forfeited it."""
        return self._play(self._deal("plain", number), self.bots, self._order(number), "plain", number)

    def plain_game(self, number: int) -> Seen:
        order, (record, forfeited) = self._order(number), self.plain_record(number)
        outcome = record.outcome
        assert outcome is not None
        seen: Seen = {
            ("ending", outcome.reason): 1,
            ("forfeits", ""): forfeited,
            LENGTH: self.rules.game.length(record.view(None)),
        }
        if outcome.winner is None:
            return seen | {("draws", ""): 1}
        leads = {("lead", str(n)): (n == outcome.winner) - 1 / self.players for n in range(self.players)}
        return seen | leads | {("seat", str(outcome.winner)): 1, ("bot", str(order[outcome.winner])): 1}

    def skill_game(self, number: int) -> Seen:
        """The stronger bot takes each seat in turn, and the weaker has the others."""
        seat = number % self.players
        order = [int(each != seat) for each in range(self.players)]
        record, _ = self._play(self._deal("skill", number), self.rivals, order, "skill", number)
        return {SKILL: _won(record, seat)}

    def trial_pair(self, card: str, number: int) -> Seen | None:
        """One seed played twice: a seat is made to take the card, and then to do without it."""
        if card not in self.cards:
            return None
        turn, seat = divmod(number, self.players)
        seed = derive(self.seed, "trial", "deal", number)
        trials = [
            self.rules.game.trial(self.rules, card, seat=seat, take=take, seed=seed) for take in (True, False)
        ]
        if trials[0] is None or trials[1] is None:
            return None

        def won(trial: Trial) -> int:
            bots = [_Restricted(seated(self.bots[bot]), trial.narrow) for bot in self._order(turn)]
            record, _ = self._play(trial.start, bots, range(self.players), "trial", number)
            return _won(record, seat)

        return {("card", card): won(trials[0]) - won(trials[1])}

    def _order(self, turn: int) -> list[int]:
        return [(seat - turn) % len(self.bots) for seat in range(self.players)]

    def _deal(self, kind: str, number: int) -> Any:
        seed = derive(self.seed, kind, "deal", number)
        turn, seat = divmod(seed, self.players)
        for tried in range(len(self.build_from)):  # the rules may allow no build around some skills
            skill = self.build_from[(turn + tried) % len(self.build_from)]
            if trial := self.rules.game.trial(self.rules, skill, seat=seat, take=False, seed=seed):
                return trial.start
        return self.rules.new_game(seed=seed)

    def _play(
        self, start: AnyState, bots: Sequence[AnyBot], order: Sequence[int], kind: str, number: int
    ) -> tuple[AnyRecord, bool]:
        which = f"{kind} game {number} of {self.name!r} in the study with seed {self.seed}"
        record, faults = play_out(start, bots, order, derive(self.seed, kind, "play", number), which=which)
        return record, bool(faults)


def _won(record: AnyRecord, seat: int) -> int:
    return record.outcome is not None and record.outcome.winner == seat


@attrs.frozen(repr=False)
class _Restricted:
    bot: AnyBot
    narrow: Callable[[Any], Any]

    def __call__(self, view: AnyView, rng: random.Random) -> Any:
        return self.bot(self.narrow(view), rng)

    def __repr__(self) -> str:
        return bot_name(self.bot)


def observe(experiment: Key, numbers: Iterable[int], *variants: PreparedVariant) -> list[list[Seen | None]]:
    """For each number, what each variant saw. An `experiment` is PLAIN, SKILL or ``("card", name)``."""

    def at(variant: PreparedVariant, number: int) -> Seen | None:
        if experiment == PLAIN:
            return variant.plain_game(number)
        return (
            variant.skill_game(number) if experiment == SKILL else variant.trial_pair(experiment[1], number)
        )

    return [[at(variant, number) for variant in variants] for number in numbers]
