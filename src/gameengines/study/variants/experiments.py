"""The three kinds of game that a study plays, and what it notes of each."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs

from gameengines.arena.running import bot_name, play_out
from gameengines.core.offers import Trial
from gameengines.core.playing import seated
from gameengines.core.rules import Rules
from gameengines.core.spec import GameSpec
from gameengines.core.state import AnyBot, AnyState, AnyView
from gameengines.core.stream import derive
from gameengines.study.variants.estimates import Key

Seen = dict[Key, float]
PLAIN: Key = ("plain", "")
SKILL: Key = ("skill", "")
LENGTH: Key = ("length", "")


@attrs.frozen
class Table:
    """One variant, ready to be played. Game n has the same seeds at every table of a study."""

    spec: GameSpec
    name: str
    variant: Rules
    players: int
    bots: tuple[AnyBot, ...]
    rivals: tuple[AnyBot, ...]  # the stronger and the weaker
    cards: tuple[str, ...]
    seed: int
    random_builds: bool  # whether plain games start as trials do, in place of between two fixed characters

    def plain_game(self, number: int) -> Seen:
        order = self._order(number)
        state, forfeited = self._play(self._deal("plain", number), self.bots, order, "plain", number)
        outcome = self.spec.game.outcome(state)
        assert outcome is not None
        seen: Seen = {
            ("ending", outcome.reason): 1,
            ("forfeits", ""): forfeited,
            LENGTH: self.spec.game.length(self.spec.game.view(state, None)),
        }
        if outcome.winner is None:
            return seen | {("draws", ""): 1}
        leads = {("lead", str(n)): (n == outcome.winner) - 1 / self.players for n in range(self.players)}
        return seen | leads | {("seat", str(outcome.winner)): 1, ("bot", str(order[outcome.winner])): 1}

    def skill_game(self, number: int) -> Seen:
        """The stronger bot takes each seat in turn, and the weaker has the others."""
        seat = number % self.players
        order = [int(each != seat) for each in range(self.players)]
        state, _ = self._play(self._deal("skill", number), self.rivals, order, "skill", number)
        return {SKILL: self._won(state, seat)}

    def trial_pair(self, card: str, number: int) -> Seen | None:
        """One seed played twice: a seat is made to take the card, and then to do without it."""
        if card not in self.cards:
            return None
        turn, seat = divmod(number, self.players)
        seed = derive(self.seed, "trial", "deal", number)
        trials = [
            self.variant.game.trial(self.variant, card, seat=seat, take=take, seed=seed)
            for take in (True, False)
        ]
        if trials[0] is None or trials[1] is None:
            return None

        def won(trial: Trial) -> int:
            bots = [_Restricted(seated(self.bots[bot]), trial.narrow) for bot in self._order(turn)]
            state, _ = self._play(trial.start, bots, range(self.players), "trial", number)
            return self._won(state, seat)

        return {("card", card): won(trials[0]) - won(trials[1])}

    def _order(self, turn: int) -> list[int]:
        return [(seat - turn) % len(self.bots) for seat in range(self.players)]

    def _deal(self, kind: str, number: int) -> Any:
        seed = derive(self.seed, kind, "deal", number)
        trial = None
        if self.random_builds:
            turn, seat = divmod(seed, self.players)
            trial = self.variant.game.trial(
                self.variant, self.cards[turn % len(self.cards)], seat=seat, take=False, seed=seed
            )
        return self.variant.new_game(seed=seed) if trial is None else trial.start

    def _play(
        self, start: AnyState, bots: Sequence[AnyBot], order: Sequence[int], kind: str, number: int
    ) -> tuple[Any, bool]:
        which = f"{kind} game {number} of {self.name!r} in the study with seed {self.seed}"
        record, faults = play_out(start, bots, order, derive(self.seed, kind, "play", number), which=which)
        return record.state, bool(faults)

    def _won(self, state: AnyState, seat: int) -> int:
        outcome = self.spec.game.outcome(state)
        return outcome is not None and outcome.winner == seat


@attrs.frozen(repr=False)
class _Restricted:
    bot: AnyBot
    narrow: Callable[[Any], Any]

    def __call__(self, view: AnyView, rng: random.Random) -> Any:
        return self.bot(self.narrow(view), rng)

    def __repr__(self) -> str:
        return bot_name(self.bot)


def observe(experiment: Key, numbers: Iterable[int], *tables: Table) -> list[list[Seen | None]]:
    """For each number, what each table saw. An `experiment` is PLAIN, SKILL or ``("card", name)``."""

    def at(table: Table, number: int) -> Seen | None:
        if experiment == PLAIN:
            return table.plain_game(number)
        return table.skill_game(number) if experiment == SKILL else table.trial_pair(experiment[1], number)

    return [[at(table, number) for table in tables] for number in numbers]
