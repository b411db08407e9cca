"""The evaluation space, and what moving a card into it does."""

from __future__ import annotations

import functools
from collections.abc import Iterable

import attrs

from gameengines.combinator import terms
from gameengines.combinator.rules import Rules, worth
from gameengines.combinator.terms import MAX_PLACES, Rows

MAX_REWRITES = 100


@attrs.frozen(cache_hash=True)
class Space:
    """The evaluation space. ``str()`` gives ``"C T (I T)"``.

    `cards` names each physical card once. `rows` holds indexes into it, a group being a tuple; an index
    that stands in two places is one card and its pointer.
    """

    rows: Rows = ()
    cards: tuple[str, ...] = ()

    _json_fields = ("text", "rows", "cards")

    @property
    def text(self) -> str:
        """The same as ``str()``."""
        return " ".join(terms.show(row, self.cards.__getitem__) for row in self.rows)

    def __str__(self) -> str:
        return self.text


EMPTY = Space()


@attrs.frozen
class Evaluation:
    """Steps 2 and 3 of a turn. Each rewrite is the card that fired and the space that it left."""

    space: Space
    rewrites: tuple[tuple[str, Space], ...] = ()
    captured: str = ""
    points: int = 0
    diverged: bool = False


def arrange(rows: Rows, cards: tuple[str, ...]) -> Space:
    """A space of the cards that `rows` shows, numbered in reading order so that equal spaces are equal."""
    number = {old: new for new, old in enumerate(dict.fromkeys(terms.leaves(rows)))}
    return Space(terms.substitute(rows, number.__getitem__), tuple([cards[old] for old in number]))


def reverse(space: Space) -> Space:
    return arrange(space.rows[::-1], space.cards)


def is_identity(rules: Rules, space: Space) -> bool:
    if space.rows != (0,):
        return False
    law = rules.card(space.cards[0])._law
    return law.arity == 1 and law.body == (1,)


# The standard deck has only a few hundred spaces, so nearly every turn is a hit.
@functools.lru_cache(maxsize=8192)
def evaluate(rules: Rules, space: Space, card: str) -> Evaluation:
    """Move `card`, unless it is empty, to the end of the space, and rewrite for as long as possible."""
    if card:
        space = Space((*space.rows, len(space.cards)), (*space.cards, card))
    rows, rewrites = space.rows, list[tuple[str, Space]]()
    while rows:
        head = rows[0]
        assert isinstance(head, int)
        law = rules.card(space.cards[head])._law
        if len(rows) <= law.arity:
            break
        rows = terms.substitute(law.body, rows.__getitem__) + rows[law.arity + 1 :]
        if len(rewrites) == MAX_REWRITES or _too_large(rows):
            return Evaluation(space, diverged=True)
        rewrites.append((law.name, arrange(rows, space.cards)))
    if _too_large(rows):
        return Evaluation(space, diverged=True)
    staying = set(terms.leaves(rows))
    captured = "".join(name for index, name in enumerate(space.cards) if index not in staying)
    settled = _shared(rewrites[-1][1] if rewrites else space)
    return Evaluation(settled, tuple(rewrites), captured, worth(rules, captured))


def run_queue(rules: Rules, space: Space, queue: Iterable[str]) -> tuple[int, Space] | None:
    """What the mover nets as the cards move in, one a turn, and the space at the end; None on divergence."""
    net = 0
    for turn, card in enumerate(queue):
        result = evaluate(rules, space, card)
        if result.diverged:
            return None
        net, space = net + (-result.points if turn % 2 else result.points), result.space
    return net, space


def _too_large(rows: Rows) -> bool:
    return sum(1 for _ in terms.leaves(rows)) > MAX_PLACES


@functools.lru_cache(maxsize=8192)
def _shared(space: Space) -> Space:
    """One object for equal spaces, so that caches find them by identity."""
    return space
