"""Where games start: a deal, a given position, or a guess at the deck behind a view."""

from __future__ import annotations

from collections.abc import Iterable

from gameengines.core.errors import RulesError
from gameengines.core.stream import Stream
from gameengines.core.validation import check_type, refuse
from gameengines.nightmare.cards.card import Card, ProgramCard
from gameengines.nightmare.machine import flow
from gameengines.nightmare.machine.board import Board
from gameengines.nightmare.machine.scratch import Scratch
from gameengines.nightmare.rules import STANDARD, Rules
from gameengines.nightmare.state import State, View, board_of

_PROGRAM_SIZE = {2: 14, 3: 18, 4: 18, 5: 18, 6: 21}
_BITS = {2: 6, 3: 5, 4: 4, 5: 3, 6: 3}
_POINTS = 10
_MAX_CARDS = 1000


def new_game(*, seed: int | None = None, rules: Rules = STANDARD) -> State:
    """Shuffle and deal the program. Without a seed the deck is secret; a small seed can be guessed."""
    check_type("rules", rules, Rules)
    size, pack = _PROGRAM_SIZE[rules.players], [card for card in rules.deck for _ in range(card.copies)]
    if len(pack) < size:
        message = f"The program for {rules.players} players takes {size} cards, but the deck has {len(pack)}."
        raise RulesError("deck_too_small", message)
    cards, _ = Stream.from_seed(seed).shuffle(pack)
    return _opening(rules, cards[:size], cards[size:])


def from_position(program: Iterable[str], deck: Iterable[str] = (), *, rules: Rules = STANDARD) -> State:
    """A game before claiming. `deck` is in drawing order. Any counts of the rules' cards will do."""
    check_type("rules", rules, Rules)
    return _opening(rules, _cards(rules, "program", program), _cards(rules, "deck", deck))


def sample_state(view: View, *, seed: int) -> State:
    """A state that could lie behind the view: the same board, over a freshly shuffled deck."""
    return State(board_of(view), Stream.from_seed(seed).shuffle(view.undrawn)[0])


def _cards(rules: Rules, what: str, names: Iterable[str]) -> tuple[Card, ...]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise refuse(what, "a list of card names", names)
    return tuple(map(rules.card, names))


def _opening(rules: Rules, program: tuple[Card, ...], deck: tuple[Card, ...]) -> State:
    if not program:
        raise RulesError("bad_position", "The program needs at least one card.")
    if len(program) + len(deck) > _MAX_CARDS:
        raise RulesError("bad_position", f"A game may have {_MAX_CARDS} cards at most.")
    seats, names = rules.players, tuple([card.name for card in deck])
    board = Board(
        rules=rules,
        ring=tuple(
            [ProgramCard(id, card, serial=id, numbers=card.numbers) for id, card in enumerate(program, 1)]
        ),
        undrawn=tuple(sorted(names)),
        next_id=len(program) + 1,
        next_serial=len(program) + 1,
        points=(_POINTS,) * seats,
        players=tuple(range(seats)),
        spare_bits=(_BITS[seats],) * seats,
        tokens=(0,) * seats,
        shields=(0,) * seats,
    )
    table = Scratch(board, names, None)
    flow.offer_claim(table, 0)
    return State(table.freeze(), names)
