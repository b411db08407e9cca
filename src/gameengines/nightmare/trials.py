"""Games in which a player must claim a card, or must not, from which a study learns what it is worth."""

from __future__ import annotations

import functools

from gameengines.core.stream import Stream
from gameengines.core.variant import Trial
from gameengines.nightmare import dealing
from gameengines.nightmare.cards.card import Card
from gameengines.nightmare.rules import Rules, bits_each, program_size
from gameengines.nightmare.state import View, board_of, with_legal


def trial(rules: Rules, card: Card, *, seat: int, take: bool, seed: int) -> Trial | None:
    """A deal that has the card. The player claims it first of all, or claims none of its kind."""
    if not card.copies:
        return None
    shuffled, stream = Stream.from_seed(seed).shuffle(dealing.pack_of(rules))
    cards, (place, _) = list(shuffled), stream.below(program_size(rules))
    if cards[place] is not card:
        source = cards.index(card)
        cards[source], cards[place] = cards[place], card
    return Trial(dealing.deal(rules, cards), functools.partial(_narrow, id=place + 1, seat=seat, take=take))


def _narrow(view: View, *, id: int, seat: int, take: bool) -> View:
    if view.question != "claim":
        return view
    board = board_of(view)
    if view.to_move != seat:  # the card is kept for the player's first turn, whichever way the trial goes
        kept = board.spare_bits[seat] == bits_each(board.rules)
        allowed = [claim for claim in board.legal if not (kept and claim.target == id)]
    elif take:
        allowed = [claim for claim in board.legal if claim.target == id]
    else:
        allowed = [claim for claim in board.legal if board.card(claim.target).name != board.card(id).name]
    return with_legal(view, tuple(allowed)) if allowed else view
