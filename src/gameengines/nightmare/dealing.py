"""Where games start: a deal, a given position, or a guess at the deck behind a view."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Sequence

from gameengines.core.rules import in_play
from gameengines.core.stream import Stream
from gameengines.data.validation import check_type, refuse
from gameengines.nightmare.cards.card import Card, ProgramCard
from gameengines.nightmare.formulas import check_formulas
from gameengines.nightmare.machine import flow
from gameengines.nightmare.machine.board import Board
from gameengines.nightmare.machine.scratch import Scratch
from gameengines.nightmare.rules import MAX_CARDS, STANDARD, Rules, bits_each, program_size
from gameengines.nightmare.state import State, View
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text


def from_position(program: Iterable[str], deck: Iterable[str] = (), *, rules: Rules = STANDARD) -> State:
    """A game before claiming, with the cards that you name. Any counts of the rules' cards will do.

    Args:
        program: The ring in dealing order.
        deck: The face-down cards in drawing order.
        rules: Their `Rules.program_size` does not apply.

    Raises:
        RulesError: For an unknown card, an empty program, or more than 1,000 cards.

    Example:
        >>> from gameengines import nightmare
        >>> state = nightmare.from_position(["ACQUIRE", "BIT MOVER"], ["ZAP"])
        >>> [str(action) for action in nightmare.legal_actions(state)]
        ['claim 1', 'claim 2']
    """
    check_type("rules", rules, Rules)
    return _opening(rules, _cards(rules, "program", program), _cards(rules, "deck", deck))


def sample_state(view: View, *, seed: int) -> State:
    """A state that could lie behind the view: the same board, over a freshly shuffled deck."""
    check_type("view", view, View)
    return State(view.board, Stream.from_seed(seed).shuffle(view.undrawn)[0])


def pack_of(rules: Rules) -> list[Card]:
    """Every card of a game, if there are enough to deal."""
    pack = [card for card in rules.deck for _ in range(card.copies)]
    _check_count(len(pack))
    if len(pack) < program_size(rules):
        text = Text(
            "The program for {players} players takes {size} cards, but the deck has {count}. "
            "Add copies, or lower program_size.",
            "{players}人用のプログラムには{size}枚必要ですが、デッキは{count}枚です。"
            "copies を増やすか、program_size を減らしてください。",
        )
        raise RulesError(
            "deck_too_small", text.format(players=rules.players, size=program_size(rules), count=len(pack))
        )
    return pack


def deal(rules: Rules, cards: Sequence[Card]) -> State:
    return _opening(rules, cards[: program_size(rules)], cards[program_size(rules) :])


def _check_count(cards: int) -> None:
    if cards > MAX_CARDS:
        text = Text("A game may have {n} cards at most.", "カードは全部で{n}枚までです。")
        raise RulesError("bad_position", text.format(n=MAX_CARDS))


def _cards(rules: Rules, what: str, names: Iterable[str]) -> list[Card]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise refuse(what, Text("a list of card names", "カード名のリスト"), names)
    names = list(map(str, itertools.islice(names, MAX_CARDS + 1)))
    _check_count(len(names))
    return list(map(functools.cache(rules.card), names))


def _opening(rules: Rules, program: Sequence[Card], deck: Sequence[Card]) -> State:
    if not program:
        text = Text("The program needs at least one card.", "プログラムにはカードが1枚以上必要です。")
        raise RulesError("bad_position", text)
    _check_count(len(program) + len(deck))
    check_formulas(rules)
    seats, names = rules.players, tuple([card.name for card in deck])
    ring = [ProgramCard(id, card, serial=id, numbers=card.numbers) for id, card in enumerate(program, 1)]
    board = Board(
        rules=in_play(rules),
        ring=tuple(ring),
        undrawn=tuple(sorted(names)),
        next_id=len(program) + 1,
        next_serial=len(program) + 1,
        work_left=flow.work_allowed(len(program) + len(deck)),
        points=(rules.starting_points,) * seats,
        players=tuple(range(seats)),
        spare_bits=(bits_each(rules),) * seats,
        tokens=(0,) * seats,
        shields=(0,) * seats,
    )
    table = Scratch(board, names, None)
    flow.offer_claim(table, 0)
    return State(table.facts(), names)
