"""Where games start: a deal, a given position, or every deal there is."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from gameengines.combinator.logic import terms
from gameengines.combinator.logic.space import EMPTY, Space
from gameengines.combinator.rules import DEALT, HAND_SIZE, QUEUE_SIZE, STANDARD, Rules, evaluator_of
from gameengines.combinator.state import Board, State, join, without
from gameengines.core.outcome import Outcome
from gameengines.core.rules import in_play
from gameengines.core.stream import Stream
from gameengines.data.validation import check_type, refuse
from gameengines.text.display import shorten
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text


def new_game(*, seed: int | None = None, rules: Rules = STANDARD) -> State:
    """Shuffle and deal.

    Args:
        seed: The same one gives the same deal. A small one can be guessed, so leave it out of real games.
        rules: The deck and the variants. If they have a ``position``, the game starts there.

    Raises:
        RulesError: ``deck_too_small``, for a deck of under fifteen cards.

    Example:
        >>> from gameengines import combinator
        >>> state = combinator.new_game(seed=7)
        >>> combinator.view(state, 0).hand
        ('I', 'K', 'T', 'T', 'C')
    """
    check_type("rules", rules, Rules)
    if given := rules.position:
        return from_position(given.hands, given.queue, given.space, rules=rules)
    return deal(rules, "".join(Stream.from_seed(seed).shuffle(pack_of(rules))[0]))


def deal(rules: Rules, cards: str) -> State:
    hands = cards[:HAND_SIZE], cards[HAND_SIZE : 2 * HAND_SIZE]
    return opening(rules, hands, cards[2 * HAND_SIZE : DEALT], EMPTY, aside=cards[DEALT:])


def from_position(
    hands: Sequence[Iterable[str]], queue: Iterable[str] = "", space: str = "", *, rules: Rules = STANDARD
) -> State:
    """A position with player 0 to move. Any number of cards of the deck's kinds will do.

    Args:
        hands: Each player's cards, as in ``("CST", "KKI")``.
        queue: Its cards, front first.
        space: Its rows, as in ``"C (I T)"``. Each letter is a card of its own.
        rules: Which cards there are, and how to play on.

    Raises:
        RulesError: ``unknown_card`` or ``bad_position``.
    """
    check_type("rules", rules, Rules)
    if isinstance(hands, str) or not isinstance(hands, Sequence) or len(hands) != 2:
        raise refuse("hands", "a pair of hands", hands)
    pair = read_cards(rules, "hands", hands[0]), read_cards(rules, "hands", hands[1])
    return opening(rules, pair, read_cards(rules, "queue", queue), read_space(rules, space), aside="")


def deals(rules: Rules = STANDARD) -> Iterator[tuple[State, Fraction]]:
    """Every distinct opening state, with its chance of being dealt. The chances add up to exactly 1."""
    pack = pack_of(rules)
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
    evaluator, long = evaluator_of(rules), rules.mode == "long"
    first, second = evaluator.in_order(hands[0]), evaluator.in_order(hands[1])
    scores = (evaluator.worth(first), evaluator.worth(second)) if long else (0, 0)
    board = Board(
        rules=in_play(rules),
        ply=0,
        space=space,
        queue=queue,
        scores=scores,
        hand_sizes=(len(first), len(second)),
        captured=("", ""),
        unseen=evaluator.in_order(first + second + aside),
        may_reverse=(True, True) if rules.reversals else (False, False),
        work=0,
        outcome=None if long or first or second or queue else Outcome(None, "points", scores),
    )
    return join(board, (first, second))


def read_cards(rules: Rules, what: str, cards: Iterable[str], *, at_most: int = terms.MAX_PLACES) -> str:
    if not isinstance(cards, Iterable):
        raise refuse(what, "card names, as in 'IKT'", cards)
    names = [name for name in cards if name != " "]
    if len(names) > at_most:
        text = Text(
            "{what} may hold {limit} cards, not {count}.", "{what} は{limit}枚までです（{count}枚あります）。"
        )
        raise RulesError("bad_position", text.format(what=what, limit=at_most, count=len(names)))
    return "".join(rules.card(name).name for name in names)


def read_space(rules: Rules, text: str) -> Space:
    def fault(cause: Text) -> RulesError:
        message = Text("In the space {text!r}, {cause}.", "評価スペース {text!r}：{cause}。")
        return RulesError("bad_position", message.format(text=shorten(text), cause=cause))

    def leaf(letter: str) -> int:
        cards.append(rules.card(letter).name)
        if len(cards) > terms.MAX_PLACES:
            raise fault(
                Text("there are more than {n} cards", "{n}枚を超えています").format(n=terms.MAX_PLACES)
            )
        return len(cards) - 1

    check_type("space", text, str)
    if text.count("(") > 10 * terms.MAX_PLACES:
        raise fault(Text("there are too many parentheses", "括弧が多すぎます"))
    cards: list[str] = []
    return Space(terms.parse(text, leaf, fault), tuple(cards))


def pack_of(rules: Rules) -> str:
    check_type("rules", rules, Rules)
    if len(pack := evaluator_of(rules).pack) < DEALT:
        text = Text(
            "A deal takes {need} cards, but the deck has {count}.",
            "配るには{need}枚必要ですが、deck は{count}枚です。",
        )
        raise RulesError("deck_too_small", text.format(need=DEALT, count=len(pack)))
    return pack


def _draws(pack: str, size: int) -> Iterator[tuple[str, int, str]]:
    """Each distinct set of `size` cards, the number of ways to draw it, and what is then left."""
    copies = Counter(pack)
    for cards in itertools.combinations_with_replacement(copies, size):
        if ways := math.prod(math.comb(copies[card], count) for card, count in Counter(cards).items()):
            yield "".join(cards), ways, without(pack, "".join(cards))
