"""Where games start: a deal, a given position, or every deal there is."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from gameengines.combinator import terms
from gameengines.combinator.engine import join
from gameengines.combinator.rules import HAND_SIZE, QUEUE_SIZE, STANDARD, Rules, in_deck_order, worth
from gameengines.combinator.space import EMPTY, Space
from gameengines.combinator.state import Board, State, without
from gameengines.core.contract import Outcome
from gameengines.core.display import shorten
from gameengines.core.errors import RulesError
from gameengines.core.stream import Stream
from gameengines.core.validation import check_type, refuse

_DEALT = 2 * HAND_SIZE + QUEUE_SIZE


def new_game(*, seed: int | None = None, rules: Rules = STANDARD) -> State:
    """Shuffle and deal. Without a seed the deal is secret; a small seed can be guessed."""
    deck = "".join(Stream.from_seed(seed).shuffle(_pack(rules))[0])
    hands = deck[:HAND_SIZE], deck[HAND_SIZE : 2 * HAND_SIZE]
    return opening(rules, hands, deck[2 * HAND_SIZE : _DEALT], EMPTY, aside=deck[_DEALT:])


def from_position(
    hands: Sequence[Iterable[str]], queue: Iterable[str] = "", space: str = "", *, rules: Rules = STANDARD
) -> State:
    """A position with player 0 to move, as in ``from_position(("CST", "KKI"), "IKTII", "C (I T)")``.

    Any number of cards of the deck's kinds will do. Each letter of `space` is a card of its own.
    """
    check_type("rules", rules, Rules)
    if isinstance(hands, str) or not isinstance(hands, Sequence) or len(hands) != 2:
        raise refuse("hands", "a pair of hands", hands)
    pair = read_cards(rules, "hands", hands[0]), read_cards(rules, "hands", hands[1])
    return opening(rules, pair, read_cards(rules, "queue", queue), read_space(rules, space), aside="")


def deals(rules: Rules = STANDARD) -> Iterator[tuple[State, Fraction]]:
    """Every distinct opening state, with its chance of being dealt. The chances add up to exactly 1."""
    pack = _pack(rules)
    size = len(pack)
    total = math.comb(size, HAND_SIZE) * math.comb(size - HAND_SIZE, HAND_SIZE)
    total *= math.perm(size - 2 * HAND_SIZE, QUEUE_SIZE)
    for first, first_ways, rest in _draws(pack, HAND_SIZE):
        for second, second_ways, remainder in _draws(rest, HAND_SIZE):
            for cards, ways, aside in _draws(remainder, QUEUE_SIZE):
                queues = dict.fromkeys(itertools.permutations(cards))
                chance = Fraction(
                    first_ways * second_ways * ways * math.factorial(QUEUE_SIZE), total * len(queues)
                )
                for queue in queues:
                    yield opening(rules, (first, second), "".join(queue), EMPTY, aside=aside), chance


def opening(rules: Rules, hands: tuple[str, str], queue: str, space: Space, *, aside: str) -> State:
    first, second = in_deck_order(rules, hands[0]), in_deck_order(rules, hands[1])
    long = rules.mode == "long"
    scores = (worth(rules, first), worth(rules, second)) if long else (0, 0)
    sizes, unseen = (len(first), len(second)), in_deck_order(rules, first + second + aside)
    may_reverse = (True, True) if rules.reversals else (False, False)
    end = None if long or first or second or queue else Outcome(None, "points", scores)
    board = Board(rules, 0, space, queue, scores, sizes, ("", ""), unseen, may_reverse, end)
    return join(board, (first, second))


def read_cards(rules: Rules, what: str, cards: Iterable[str], *, at_most: int = terms.MAX_PLACES) -> str:
    if not isinstance(cards, Iterable):
        raise refuse(what, "card names, as in 'IKT'", cards)
    names = [name for name in cards if name != " "]
    if len(names) > at_most:
        raise RulesError("bad_position", f"{what} may hold {at_most} cards, not {len(names)}.")
    return "".join(rules.card(name).name for name in names)


def read_space(rules: Rules, text: str) -> Space:
    def fault(cause: str) -> RulesError:
        return RulesError("bad_position", f"In the space {shorten(text)!r}, {cause}.")

    def leaf(letter: str) -> int:
        cards.append(rules.card(letter).name)
        if len(cards) > terms.MAX_PLACES:
            raise fault(f"there are more than {terms.MAX_PLACES} cards")
        return len(cards) - 1

    check_type("space", text, str)
    cards: list[str] = []
    return Space(terms.parse(text, leaf, fault), tuple(cards))


def _pack(rules: Rules) -> str:
    check_type("rules", rules, Rules)
    if len(pack := rules._pack) < _DEALT:
        raise RulesError("deck_too_small", f"A deal takes {_DEALT} cards, but the deck has {len(pack)}.")
    return pack


def _draws(pack: str, size: int) -> Iterator[tuple[str, int, str]]:
    """Each distinct set of `size` cards, the number of ways to draw it, and what is then left."""
    copies = Counter(pack)
    for cards in itertools.combinations_with_replacement(copies, size):
        if ways := math.prod(math.comb(copies[card], count) for card, count in Counter(cards).items()):
            yield "".join(cards), ways, without(pack, "".join(cards))
