"""What moving a card into the space does."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable
from typing import Any

import attrs

from gameengines.combinator.logic import terms
from gameengines.combinator.logic.cards import Card, law_of
from gameengines.combinator.logic.space import Space, arrange
from gameengines.combinator.logic.terms import MAX_PLACES, Rows

MAX_REWRITES = 100
_MAX_REMEMBERED = 100_000  # in work, which is also a measure of size: about ten megabytes


@attrs.frozen
class Evaluation:
    """Steps 2 and 3 of a turn."""

    space: Space
    work: int  # the card places of each space that was laid out on the way
    rewrites: tuple[tuple[str, Space], ...] = ()  # the card that fired, and the space that it left
    captured: str = ""
    points: int = 0
    diverged: bool = False


class Evaluator:
    """The cards of one deck at work. Ours have only some hundreds of spaces, so answers are remembered."""

    def __init__(self, deck: tuple[Card, ...]) -> None:
        self.deck = deck
        self.order = "".join(card.name for card in deck)
        self.pack = "".join(card.name * card.copies for card in deck)
        self.laws = {card.name: law_of(card) for card in deck}
        self.points = {card.name: card.points for card in deck}
        self._answers: dict[tuple[Rows, tuple[str, ...], str], Evaluation] = {}
        # One object for equal spaces, so that they are found by identity.
        self._spaces: dict[Space, Space] = {}
        self._remembered = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return evaluator_for, (self.deck,)

    def worth(self, cards: Iterable[str]) -> int:
        return sum(map(self.points.__getitem__, cards))

    def in_order(self, cards: Iterable[str]) -> str:
        return "".join(sorted(cards, key=self.order.index))

    def is_identity(self, space: Space) -> bool:
        return space.rows == (0,) and (law := self.laws[space.cards[0]]).arity == 1 and law.body == (1,)

    def evaluate(self, space: Space, card: str) -> Evaluation:
        """Move `card`, unless it is empty, to the end of the space, and rewrite for as long as possible."""
        if (answer := self._answers.get(key := (space.rows, space.cards, card))) is None:
            if self._remembered > _MAX_REMEMBERED:
                self._answers, self._spaces, self._remembered = {}, {}, 0
            self._answers[key] = answer = self._rewrite(space, card)
            self._remembered += answer.work
        return answer

    def _rewrite(self, space: Space, card: str) -> Evaluation:
        if card:
            space = Space((*space.rows, len(space.cards)), (*space.cards, card))
        rows, rewrites = space.rows, list[tuple[str, Space]]()
        work = places = _places(rows)
        while rows and len(rows) > (law := self.laws[space.cards[terms.head(rows)]]).arity:
            rows = terms.substitute(law.body, rows.__getitem__) + rows[law.arity + 1 :]
            work += (places := _places(rows))
            if len(rewrites) == MAX_REWRITES or places > MAX_PLACES:
                return Evaluation(space, work, diverged=True)
            rewrites.append((law.name, arrange(rows, space.cards)))
        if places > MAX_PLACES:
            return Evaluation(space, work, diverged=True)
        staying = set(terms.leaves(rows))
        captured = "".join(name for index, name in enumerate(space.cards) if index not in staying)
        settled = rewrites[-1][1] if rewrites else space
        settled = self._spaces.setdefault(settled, settled)
        return Evaluation(settled, work, tuple(rewrites), captured, self.worth(captured))


@functools.lru_cache(maxsize=8)
def evaluator_for(deck: tuple[Card, ...]) -> Evaluator:
    return Evaluator(deck)


def _places(rows: Rows) -> int:
    """How many card places the rows have, counting only to one more than is allowed."""
    return sum(1 for _ in itertools.islice(terms.leaves(rows), MAX_PLACES + 1))
