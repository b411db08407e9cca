"""Which answers look best at a glance, so that only those few need be tried."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from gameengines.data.tuples import replaced
from gameengines.nightmare import ops
from gameengines.nightmare.actions import Action
from gameengines.nightmare.bots.profiles import Profiles
from gameengines.nightmare.bots.survey import Survey
from gameengines.nightmare.machine.scratch import Scratch
from gameengines.nightmare.ops.base import MAX_NUMBER

# These figures are our estimates, and were not fitted. They only decide which few answers are tried.
_WRONG_SIDE = 20.0  # puts a bit of the wrong colour behind all the others
_MAX_OPTIONS, _SAMPLE = 200, 20  # only invented decks offer more, and then a sample must do
_SOON = 0.55  # what a card loses by being a whole lap away
_DENIAL = 0.3  # how much a claim counts for keeping the card from the next player
_EXPOSED = 0.3  # what is left of a card that another's card is placed to remove


class Hunches:
    """Rough scores for the answers to the open question, found without playing any of them out."""

    def __init__(self, table: Scratch, profiles: Profiles) -> None:
        assert table.to_move is not None
        self.table, self.profiles, self.me = table, profiles, table.to_move
        self.survey = Survey(table, profiles)
        self.places = {card.id: place for place, card in enumerate(table.ring)}
        self.operation = table.tasks[-1].operation if table.tasks else None

    def ranked(self, options: Sequence[Action]) -> list[Action]:
        """Some of the legal actions, the most promising first."""
        judge = {
            "claim": self._claim,
            "player": self._player,
            "bit": self._bit,
            "number": self._number,
            "card": self._card,
            "after": self._gap,
        }.get(self.table.question or "", lambda _: 0.0)
        if len(options) > _MAX_OPTIONS:
            options = options[:: len(options) // _SAMPLE]
        return sorted(options, key=judge, reverse=True)

    def _place(self, pick: Action) -> int:
        return self.places[pick.target]  # type: ignore[index]

    def _side(self, player: int) -> float:
        return 1.0 if player == self.me else -1 / self.survey.others

    def _stake(self, place: int, player: int) -> float:
        size = len(self.places)
        wait = place % size or (0 if self.table.claiming else size)
        return self.survey.stake(place % size, player) * (1 - _SOON * wait / size)

    def _held(self, place: int) -> float:
        """What the bits on a card are worth to us, less what they are worth to the others."""
        return sum([self._side(owner) * self._stake(place, owner) for owner in self.table.ring[place].bits])

    def _claim(self, pick: Action) -> float:
        place = self._place(pick)
        worth = self._stake(place, self.me)
        if self.table.ring[place].card.claim_for == "another":
            return -worth
        following = (place + 1) % len(self.places)
        if self.survey.runs[following].removes and self.me not in self.table.ring[following].bits:
            worth *= _EXPOSED
        rival = (self.me + 1) % len(self.table.points)
        return worth + _DENIAL * self._stake(place, rival)

    def _player(self, pick: Action) -> float:
        return self.table.points[pick.player]

    def _bit(self, pick: Action) -> float:
        place = self._place(pick)
        owner = self.table.ring[place].bits[pick.place]
        stake = self._stake(place, owner)
        if isinstance(self.operation, ops.MoveBit):
            sides = self._stake(place - 1, owner), self._stake(place + 1, owner)
            return max([self._side(owner) * (side - stake) for side in sides])
        if isinstance(self.operation, ops.SwapBits):
            if self.table.picks:
                return -stake - _WRONG_SIDE * (owner != self.me)
            return stake - _WRONG_SIDE * (owner == self.me)
        return -self._side(owner) * (stake + 0.1 + self.table.points[owner] / 100)

    def _number(self, pick: Action) -> float:
        place, survey = self._place(pick), self.survey
        card = self.table.ring[place]
        step = -1 if isinstance(self.operation, ops.Lower) else 1
        numbers = replaced(card.numbers, pick.place, min(max(card.numbers[pick.place] + step, 0), MAX_NUMBER))
        old, new = survey.printed[place], self.profiles[card.card.name, numbers]
        run = survey.with_copies(place, new) if new.before or new.after else new
        change = 0.0
        for owner in card.bits:
            change += self._side(owner) * (survey.stake(place, owner, run) - survey.stake(place, owner))
        for other, reach in self.copiers:
            if place in reach:
                change += (new.worth - old.worth) * survey.lead(other, self.me)
        return change * (1 - _SOON * (place or len(self.places)) / len(self.places))

    @functools.cached_property
    def copiers(self) -> list[tuple[int, list[int]]]:
        """The place of each card that copies, with the places that it copies."""
        texts = enumerate(self.survey.printed)
        return [
            (place, self.survey.copied(place, text)) for place, text in texts if text.before or text.after
        ]

    def _card(self, pick: Action) -> float:
        place = self._place(pick)
        match self.operation:
            case ops.AddBit():
                return self._stake(place, self.me)
            case ops.GiveBit():
                return -self._stake(place, self.table.picks[0].player)
            case ops.MoveBit():
                bit = self.table.picks[0]
                owner = self.table.card(bit.target).bits[bit.place]
                return self._side(owner) * self._stake(place, owner)
            case ops.RemoveBits() | ops.ReplaceCard():
                return -self._held(place)
        return abs(self._held(place))

    def _gap(self, pick: Action) -> float:
        """The score for putting a card in a gap.

        Only gaps beside the host, or beside a card that copies or removes its neighbours, count.
        """
        place, size = self._place(pick), len(self.places)
        left, right = self.survey.printed[place], self.survey.printed[(place + 1) % size]
        moved = self._held(self._place(self.table.picks[0])) if self.table.picks else 0.0
        if place == (0 if moved > 0 else size - 1):
            return 2.0
        copies = bool(left.after) * self.survey.lead(place, self.me)
        copies += bool(right.before) * self.survey.lead((place + 1) % size, self.me)
        return copies - bool(right.removes) * moved * self.survey.lead((place + 1) % size, self.me)
