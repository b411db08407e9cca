"""A position that a rules file gives in place of the deal."""

from __future__ import annotations

from collections import Counter

import attrs

from gameengines.core.stream import Stream
from gameengines.nightmare.actions import MAX_BITS
from gameengines.nightmare.cards.card import changed
from gameengines.nightmare.dealing import from_position
from gameengines.nightmare.machine import flow
from gameengines.nightmare.machine.scratch import Scratch
from gameengines.nightmare.rules import Rules
from gameengines.nightmare.state import State, board_of, deck_of
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text


@attrs.frozen
class Position:
    """Where a game starts. Without `bits`, the players go on to claim.

    Attributes:
        program: The ring in dealing order.
        deck: The face-down cards in drawing order. By default, the rest of the cards are shuffled.
        bits: For each card of the program, the owners of its bits, the oldest first.
        points: Each player's. By default, the starting points.
        counter: The card at which the counter has just arrived, from 1. It needs `bits`.
    """

    program: tuple[str, ...]
    deck: tuple[str, ...] | None = None
    bits: tuple[tuple[int, ...], ...] | None = None
    points: tuple[int, ...] | None = None
    counter: int | None = None

    def start(self, rules: Rules, seed: int | None = None) -> State:
        opening = from_position(self.program, self._deck(rules, seed), rules=rules)
        table = Scratch(board_of(opening), deck_of(opening), None)
        if self.points is not None:
            if len(self.points) != rules.players or not all(0 < each < rules.goal for each in self.points):
                raise _fault(
                    "points",
                    "give one number for each player, above 0 and below the goal.",
                    "プレイヤーごとに、0より大きく目標より小さい数を書いてください。",
                )
            table.points = self.points
        if self.bits is not None:
            _place_bits(table, self.bits)
            _place_counter(table, self.counter)
        elif self.counter is not None:
            raise _fault("counter", "give the bits too.", "bits も書いてください。")
        return State(table.facts(), table.deck)

    def _deck(self, rules: Rules, seed: int | None) -> tuple[str, ...]:
        if self.deck is not None:
            return self.deck
        dealt = board_of(from_position(self.program, rules=rules)).ring
        left = Counter({card.name: card.copies for card in rules.deck}) - Counter(card.name for card in dealt)
        return Stream.from_seed(seed).shuffle(list(left.elements()))[0]


def _place_bits(table: Scratch, bits: tuple[tuple[int, ...], ...]) -> None:
    if len(bits) != len(table.ring) or max(map(len, bits)) > MAX_BITS:
        raise _fault(
            "bits",
            f"give one list for each card of the program, of at most {MAX_BITS} owners.",
            f"プログラムのカードごとに、持ち主のリスト（{MAX_BITS}個まで）を書いてください。",
        )
    if {owner for owners in bits for owner in owners} != {*table.players}:
        raise _fault(
            "bits",
            f"the owners are the players 0 to {table.players[-1]}, and each needs a bit.",
            f"持ち主はプレイヤー0から{table.players[-1]}で、全員に1個以上必要です。",
        )
    table.ring = tuple(
        changed(card, bits=owners, delayed=(False,) * len(owners))
        for card, owners in zip(table.ring, bits, strict=True)
    )


def _place_counter(table: Scratch, counter: int | None) -> None:
    """The game must open with a question, or a save could not tell where it started."""
    asking = [card.id for card in table.ring if card.bits and card.card.runs == "asked"]
    if (counter := next(iter(asking), 0) if counter is None else counter) not in asking:
        raise _fault(
            "counter",
            "put it on a card that has a bit and asks before it runs. Cards count from 1.",
            "ビットがあり、発動するかを選べるカードの番号（1から）を書いてください。",
        )
    table.ring = table.ring[counter - 1 :] + table.ring[: counter - 1]
    flow.start_running(table)


def _fault(key: str, en: str, ja: str) -> RulesError:
    return RulesError("bad_position", Text(f"position.{key}: {en}", f"position.{key}：{ja}"))
