"""What a save keeps of Programmer's Nightmare. These names and shapes are part of the save format."""

from __future__ import annotations

import attrs

from gameengines.nightmare.dealing import from_position
from gameengines.nightmare.rules import Rules
from gameengines.nightmare.state import State, View, board_of, deck_of


@attrs.frozen
class Setup:
    rules: Rules
    program: tuple[str, ...]
    deck: tuple[str, ...]

    @classmethod
    def of(cls, state: State) -> Setup:
        return cls(board_of(state).rules, tuple(card.name for card in board_of(state).ring), deck_of(state))

    def start(self) -> State:
        return from_position(self.program, self.deck, rules=self.rules)

    @staticmethod
    def facts(state: State) -> object:
        view = View(board_of(state), None)
        program = [
            (card.id, card.name, card.numbers, card.bits, card.delayed, card.lock) for card in view.program
        ]
        return program, view.counter, view.direction, view.points, view.tokens, view.undrawn, view.discards
