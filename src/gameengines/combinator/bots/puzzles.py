"""Endgames in which exactly one move wins."""

from __future__ import annotations

import random

from gameengines.combinator.bots.solver import solve
from gameengines.combinator.dealing import from_position, new_game
from gameengines.combinator.engine import legal_actions, step, view
from gameengines.combinator.rules import HAND_SIZE, STANDARD, Rules
from gameengines.combinator.state import State
from gameengines.core.stream import stated_seed
from gameengines.data.validation import check_whole
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text

_TRIES = 1000


def puzzle(*, cards: int = 3, seed: int | None = None, rules: Rules = STANDARD) -> State:
    """A short game in which player 0, to move, has different `cards` in hand, and only one move wins.

    It is the end of a random game, with the scores put back to 0. Both hands are meant to be open.

    Raises:
        RulesError: ``no_puzzle``, if a thousand games under these rules have none.

    Example:
        >>> from gameengines import combinator
        >>> margins = combinator.solve(combinator.puzzle(seed=1)).values.values()
        >>> sorted(margin > 0 for margin in margins)
        [False, False, True]
    """
    cards, rng = check_whole("cards", cards, 2, HAND_SIZE), random.Random(stated_seed(seed))
    for _ in range(_TRIES):
        state = new_game(seed=rng.getrandbits(64), rules=rules)
        for _ in range(2 * (HAND_SIZE - cards)):
            if legal := legal_actions(state):
                state = step(state, legal[int(rng.random() * len(legal))])
        mine, theirs = view(state, 0), view(state, 1)
        if len({*mine.hand}) == len(mine.hand) == cards:
            endgame = from_position((mine.hand, theirs.hand), mine.queue, str(mine.space), rules=rules)
            if sum(margin > 0 for margin in solve(endgame).values.values()) == 1:
                return endgame
    text = Text("No puzzle was found. Try fewer cards.", "問題が見つかりません。枚数を減らしてください。")
    raise RulesError("no_puzzle", text)
