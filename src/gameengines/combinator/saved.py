"""What a save keeps of Battle Combinator. These names and shapes are part of the save format."""

from __future__ import annotations

import attrs

from gameengines.combinator.dealing import opening, read_cards, read_space
from gameengines.combinator.rules import Rules, evaluator_of
from gameengines.combinator.state import State, parts_of, without


@attrs.frozen
class Setup:
    rules: Rules
    hands: tuple[str, str]
    queue: str
    space: str
    aside: str

    @classmethod
    def of(cls, state: State) -> Setup:
        board, hands = state.board, parts_of(state)[1]
        aside = without(board.unseen, "".join(hands))
        return cls(board.rules, hands, board.queue, str(board.space), aside)

    def start(self) -> State:
        rules = self.rules
        hands = read_cards(rules, "hands", self.hands[0]), read_cards(rules, "hands", self.hands[1])
        aside = read_cards(rules, "aside", self.aside, at_most=len(evaluator_of(rules).pack))
        return opening(
            rules, hands, read_cards(rules, "queue", self.queue), read_space(rules, self.space), aside=aside
        )

    @staticmethod
    def facts(state: State) -> object:
        board = state.board
        return str(board.space), board.queue, board.scores, board.hand_sizes, board.captured, board.unseen
