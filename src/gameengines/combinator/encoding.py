"""Battle Combinator as numbers, for learning agents."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import attrs

from gameengines.combinator.actions import Action
from gameengines.combinator.logic import terms
from gameengines.combinator.rules import DEALT, QUEUE_SIZE, Rules, evaluator_of
from gameengines.combinator.state import View
from gameengines.core import referee
from gameengines.text.errors import IllegalActionError

_MARKS = 3  # of a place in the space: whether it is a pointer, and the groups that open and close there
_PER_PLAYER = 5
_SHORT_TURNS = DEALT + 2  # each reversal can take a turn of its own


@attrs.frozen
class Encoding:
    """The ids are ``play`` for each kind in deck order, then ``pass`` and the two reversals."""

    rules: Rules

    @property
    def _every_action(self) -> list[Action]:
        plays = [Action("play", card.name) for card in self.rules.deck]
        return [*plays, Action("pass"), Action("reverse", "space"), Action("reverse", "queue")]

    @property
    def actions(self) -> int:
        return len(self.rules.deck) + 3

    @property
    def max_length(self) -> int:
        return self.rules.turn_limit if self.rules.mode == "long" else _SHORT_TURNS

    @property
    def size(self) -> int:
        kinds = len(self.rules.deck)
        return _most_places(self.rules) * (kinds + _MARKS) + (QUEUE_SIZE + 4) * kinds + 2 * _PER_PLAYER + 1

    def action_id(self, view: View, action: Action) -> int:
        referee.check_action(action, referee.choices(view), view.to_move, None)
        return self._every_action.index(action)

    def action(self, view: View, id: int) -> Action:
        if not (0 <= id < self.actions and (action := self._every_action[id]) in referee.choices(view)):
            raise IllegalActionError("illegal_action", f"The action id {id} is not legal now.")
        return action

    def observe(self, view: View) -> list[float]:
        deck, places, me = self.rules.deck, _most_places(self.rules), view.player or 0
        evaluator = evaluator_of(self.rules)
        floats: list[float] = []
        laid, met = list(_places(view.space.rows, 0, 0)), set()
        for card, opens, closes in laid:
            floats += [view.space.cards[card] == kind.name for kind in deck]
            floats += [card in met, opens / places, closes / places]
            met.add(card)
        floats += [0] * (places - len(laid)) * (len(deck) + _MARKS)
        for name in view.queue + ("",) * (QUEUE_SIZE - len(view.queue)):
            floats += [name == kind.name for kind in deck]
        for cards in view.hand, view.unseen, view.captured[me], view.captured[1 - me]:
            floats += [cards.count(kind.name) / max(kind.copies, 1) for kind in deck]
        for player in me, 1 - me:
            floats += [
                view.scores[player] / max(evaluator.worth(evaluator.pack), 1),
                view.hand_sizes[player] / DEALT,
            ]
            floats += [view.may_reverse[player], player == view.to_move, player == 0]
        floats.append(
            min(view.ply / (self.rules.turn_limit if self.rules.mode == "long" else _SHORT_TURNS), 1)
        )
        return list(map(float, floats))


def _places(rows: terms.Rows, opens: int, closes: int) -> Iterator[tuple[int, int, int]]:
    """Each card place in reading order, with how many groups open before it and close after it."""
    for index, row in enumerate(rows):
        before, after = opens * (index == 0), closes * (index == len(rows) - 1)
        yield from [(row, before, after)] if isinstance(row, int) else _places(row, before + 1, after + 1)


def _most_places(rules: Rules) -> int:
    """No space of a dealt game has more card places. Only a card that copies an argument adds any."""
    evaluator = evaluator_of(rules)
    uses = [Counter(terms.leaves(evaluator.laws[name].body)) for name in evaluator.pack]
    copiers = [use for use in uses if max(use.values()) > 1]
    if not copiers:
        return DEALT
    fires_once = len(copiers) == 1 and rules.mode == "short" and 0 not in copiers[0]
    # A space that diverges is kept as it was, with one more card.
    return min(DEALT * max(copiers[0].values()) if fires_once else terms.MAX_PLACES + 1, terms.MAX_PLACES + 1)
