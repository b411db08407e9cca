"""Hands that could lie behind a view."""

from __future__ import annotations

import functools
import math
from collections import Counter

from gameengines.combinator.rules import evaluator_of
from gameengines.combinator.state import State, View, join, shown_in_hand, without
from gameengines.core.stream import Stream
from gameengines.data.validation import check_type


def sample_state(view: View, *, seed: int) -> State:
    """A state that could lie behind the view. Its hands agree with the unseen pool and with the scores."""
    check_type("view", view, View)
    board, stream = view.board, Stream.from_seed(seed)
    # A spectator's first hand can use up the cards that the second needs; then both are drawn again.
    while True:
        pool, hands = "".join(view.unseen), ["".join(view.hand)] * 2
        for player in (0, 1):
            if player != view.player:
                hidden, stream = _draw(view, player, pool, stream)
                if hidden is None:
                    break
                pool = without(pool, hidden)
                hands[player] = evaluator_of(board.rules).in_order(hidden + shown_in_hand(board, player))
        else:
            return join(board, (hands[0], hands[1]))


def _draw(view: View, player: int, pool: str, stream: Stream) -> tuple[str | None, Stream]:
    """Draw the hidden part of a hand, evenly among those that give the player's score; None if none does."""
    rules, shown = view.rules, shown_in_hand(view.board, player)
    size = view.hand_sizes[player] - len(shown)
    if rules.mode == "short":
        shuffled, stream = (tuple(pool), stream) if size == len(pool) else stream.shuffle(pool)
        return "".join(shuffled[:size]), stream

    kinds = [(card, copies, rules.card(card).points) for card, copies in Counter(pool).items()]

    @functools.cache
    def ways(kind: int, size: int, points: int) -> list[int]:
        """For each number of this kind that might be taken, the ways to finish the hand from here."""
        if kind == len(kinds):
            return [int(size == points == 0)]
        _, copies, each = kinds[kind]
        return [
            math.comb(copies, taken) * sum(ways(kind + 1, size - taken, points - taken * each))
            for taken in range(min(copies, size) + 1)
            if taken * each <= points
        ]

    hand, points = "", view.scores[player] - evaluator_of(rules).worth(shown)
    if not sum(ways(0, size, points)):
        return None, stream
    for kind, (card, _, each) in enumerate(kinds):
        weights = ways(kind, size, points)
        pick, stream = stream.below(sum(weights))
        taken = next(count for count in range(len(weights)) if pick < sum(weights[: count + 1]))
        hand, size, points = hand + card * taken, size - taken, points - taken * each
    return hand, stream
