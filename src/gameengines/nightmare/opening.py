"""A new game: from a shuffled deck, or at the position that the rules give."""

from __future__ import annotations

from collections import Counter

from gameengines.core.stream import Stream
from gameengines.data.validation import check_type
from gameengines.nightmare.actions import MAX_BITS
from gameengines.nightmare.cards.card import changed
from gameengines.nightmare.dealing import deal, from_position, pack_of
from gameengines.nightmare.machine import flow
from gameengines.nightmare.machine.scratch import Scratch
from gameengines.nightmare.rules import STANDARD, Position, Rules
from gameengines.nightmare.state import State, deck_of
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text


def new_game(*, seed: int | None = None, rules: Rules = STANDARD) -> State:
    """Shuffle the deck and deal the program.

    Args:
        seed: The same seed gives the same game. Without one the deck is secret; a small one can be guessed.
        rules: The players, the deck and the other options. If they have a ``position``, the game starts
            there.

    Raises:
        RulesError: If the deck has too few cards for the program, or more than 1,000.

    Example:
        >>> from gameengines import nightmare
        >>> state = nightmare.new_game(seed=1, rules=nightmare.Rules(players=3))
        >>> len(nightmare.view(state, 0).program)
        18
    """
    check_type("rules", rules, Rules)
    if rules.position:
        return start_at(rules.position, rules, seed)
    cards, _ = Stream.from_seed(seed).shuffle(pack_of(rules))
    return deal(rules, cards)


def start_at(position: Position, rules: Rules, seed: int | None = None) -> State:
    """The game at a position that a rules file or a save gives."""
    opening = from_position(position.program, _deck(position, rules, seed), rules=rules)
    table = Scratch(opening.board, deck_of(opening), None)
    if position.points is not None:
        if len(position.points) != rules.players or not all(
            0 < each < rules.goal for each in position.points
        ):
            raise _fault(
                "points",
                "give one number for each player, above 0 and below the goal.",
                "プレイヤーごとに、0より大きく目標より小さい数を書いてください。",
            )
        table.points = position.points
    if position.bits is not None:
        _place_bits(table, position.bits)
        _place_counter(table, position.counter)
    elif position.counter is not None:
        raise _fault("counter", "give the bits too.", "bits も書いてください。")
    return State(table.facts(), table.deck)


def _deck(position: Position, rules: Rules, seed: int | None) -> tuple[str, ...]:
    if position.deck is not None:
        return position.deck
    dealt = from_position(position.program, rules=rules).board.ring
    left = Counter({card.name: card.copies for card in rules.deck}) - Counter(card.name for card in dealt)
    return Stream.from_seed(seed).shuffle(list(left.elements()))[0]


def _place_bits(table: Scratch, bits: tuple[tuple[int, ...], ...]) -> None:
    if len(bits) != len(table.ring) or max(map(len, bits)) > MAX_BITS:
        raise _fault(
            "bits",
            f"give one list for each card of the program, of at most {MAX_BITS} owners.",
            f"プログラムのカードごとに、持ち主のリスト（{MAX_BITS}個まで）を書いてください。",
        )
    if {owner for owners in bits for owner in owners} != {*table.players}:
        raise _fault(
            "bits",
            f"the owners are the players 0 to {table.players[-1]}, and each needs a bit.",
            f"持ち主はプレイヤー0から{table.players[-1]}で、全員に1個以上必要です。",
        )
    table.ring = tuple(
        changed(card, bits=owners, delayed=(False,) * len(owners))
        for card, owners in zip(table.ring, bits, strict=True)
    )


def _place_counter(table: Scratch, counter: int | None) -> None:
    """The game must open with a question, or a save could not tell where it started."""
    asking = [card.id for card in table.ring if card.bits and card.card.runs == "asked"]
    if (counter := next(iter(asking), 0) if counter is None else counter) not in asking:
        raise _fault(
            "counter",
            "put it on a card that has a bit and asks before it runs. Cards count from 1.",
            "ビットがあり、発動するかを選べるカードの番号（1から）を書いてください。",
        )
    table.ring = table.ring[counter - 1 :] + table.ring[: counter - 1]
    flow.start_running(table)


def _fault(key: str, en: str, ja: str) -> RulesError:
    return RulesError("bad_position", Text(f"position.{key}: {en}", f"position.{key}：{ja}"))
