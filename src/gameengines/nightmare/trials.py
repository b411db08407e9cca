"""Games in which a player has a card, or does without it, from which a study learns what it is worth."""

from __future__ import annotations

import functools

from gameengines.core.offers import Trial
from gameengines.core.stream import Stream
from gameengines.nightmare import dealing
from gameengines.nightmare.cards.card import Card
from gameengines.nightmare.rules import Rules, program_size
from gameengines.nightmare.state import View, with_legal

_TOUCHES_A_CARD = frozenset({"card", "bit", "number"})


def trial(rules: Rules, card: Card, *, seat: int, take: bool, seed: int) -> Trial | None:
    """A deal that has the card. The player claims every card of its kind, or else the others do.

    The rest are claimed in a random order, and those who do without may never choose such a card or its bits.
    Free opponents would answer a strong card by copying or stealing it, and so hide its strength.
    """
    if not card.copies:
        return None
    shuffled, stream = Stream.from_seed(seed).shuffle(dealing.pack_of(rules))
    place, stream = stream.below(program_size(rules))
    cards, (order, _) = list(shuffled), stream.shuffle(range(1, program_size(rules) + 1))
    if cards[place] is not card:
        source = cards.index(card)
        cards[source], cards[place] = cards[place], card
    narrow = functools.partial(_narrow, name=card.name, order=order, seat=seat, take=take)
    return Trial(dealing.deal(rules, cards), narrow)


def _narrow(view: View, *, name: str, order: tuple[int, ...], seat: int, take: bool) -> View:
    board, has_it = view.board, (view.to_move == seat) == take
    if view.question == "run" or (has_it and view.question != "claim"):
        return view
    ids = {card.id for card in view.program if card.name == name}
    if view.question == "claim":
        first = min(board.legal, key=lambda it: ((it.target in ids) != has_it, order.index(it.target)))
        return with_legal(view, (first,))
    allowed = tuple(it for it in board.legal if not (it.kind in _TOUCHES_A_CARD and it.target in ids))
    return with_legal(view, allowed) if allowed else view
