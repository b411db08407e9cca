"""Small boards for tests.

`board("ZAP:0 BUG GOTO:1")` is a program past claiming, with the counter on its first card and each bit
written as its owner. `ZAP=3` gives a card other numbers.
"""

import attrs

from gameengines import Record, nightmare
from gameengines.nightmare import DECKS, EXTRA_CARDS, Rules
from gameengines.nightmare.machine import flow
from gameengines.nightmare.machine.scratch import Scratch
from gameengines.nightmare.state import deck_of
from tests.helpers import mover_view


def board(program, deck="", *, edition="revised", extra=(), points=None, **options):
    rules = Rules(deck=(*DECKS[edition], *EXTRA_CARDS.values(), *extra), **options)
    entries = [entry.partition(":") for entry in program.split()]
    names = [card.partition("=")[0] for card, _, _ in entries]
    opening = nightmare.from_position(names, deck.split(), rules=rules)
    table = Scratch(opening.board, deck_of(opening), None)
    for card, (text, _, owners) in zip(table.ring, entries, strict=True):
        numbers = tuple(map(int, text.partition("=")[2].split(","))) if "=" in text else card.numbers
        table.update(
            attrs.evolve(card, numbers=numbers, bits=tuple(map(int, owners)), delayed=(False,) * len(owners))
        )
    table.points, table.spare_bits, table.question = points or table.points, (0,) * rules.players, None
    flow.offer_claim(table, 0)
    flow.run_on(table)
    return Record(nightmare.State(table.freeze(), table.deck))


def seen(record):
    return mover_view(record.state)


def ring(record):
    """The program in the notation of `board`, without numbers."""
    return " ".join(
        f"{card.name}:{''.join(map(str, card.bits))}".rstrip(":") for card in seen(record).program
    )


def order(record):
    return [card.id for card in seen(record).program]
