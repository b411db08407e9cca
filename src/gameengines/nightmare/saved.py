"""What a save keeps of Programmer's Nightmare. These names and shapes are part of the save format."""

from __future__ import annotations

import attrs

from gameengines.nightmare.opening import start_at
from gameengines.nightmare.rules import Position, Rules
from gameengines.nightmare.state import State, View, deck_of


@attrs.frozen
class Setup:
    rules: Rules
    program: tuple[str, ...]
    deck: tuple[str, ...]
    bits: tuple[tuple[int, ...], ...] | None = None
    points: tuple[int, ...] | None = None
    counter: int | None = None

    @classmethod
    def of(cls, state: State) -> Setup:
        view = View(state.board, None)
        program = tuple(card.name for card in view.program)
        bits = None if view.counter is None else tuple(card.bits for card in view.program)
        return cls(view.rules, program, deck_of(state), bits, view.points, view.counter)

    def start(self) -> State:
        return start_at(Position(self.program, self.deck, self.bits, self.points, self.counter), self.rules)

    @staticmethod
    def facts(state: State) -> object:
        view = View(state.board, None)
        program = [
            (card.id, card.name, card.numbers, card.bits, card.delayed, card.lock) for card in view.program
        ]
        return program, view.counter, view.direction, view.points, view.tokens, view.undrawn, view.discards
