"""The game as numbers, for learning agents. Cards count from the host, players from the viewer."""

from __future__ import annotations

from gameengines.core import referee
from gameengines.nightmare import actions
from gameengines.nightmare.actions import MAX_BITS, NAMES_A_CARD, Action
from gameengines.nightmare.cards.card import ProgramCard
from gameengines.nightmare.dealing import pack_of
from gameengines.nightmare.machine import flow
from gameengines.nightmare.machine.board import Board
from gameengines.nightmare.machine.scratch import MAX_LOOPS
from gameengines.nightmare.ops.base import MAX_NUMBER
from gameengines.nightmare.rules import Rules, bits_each
from gameengines.nightmare.state import View
from gameengines.text.errors import IllegalActionError, RulesError

_PLAIN = (
    *(actions.RUN, actions.PASS, actions.ALLOW, actions.SKIP, actions.FORWARD, actions.BACKWARD),
    *(actions.SWAP_BEFORE, actions.SWAP_AFTER, actions.SWAP_AROUND),
)
_QUESTIONS = ("claim", "run", "skip", "card", "bit", "number", "player", "after", "direction", "swap")
_PER_PLAYER = 11
_CARD_MARKS = 6
_COUNTS = 8


class Encoding:
    """The ids are the plain answers, then the players, then a block for each place in the ring.

    A block has ``claim``, ``card``, ``after``, each number and each bit. There is one for every card of the
    game, since UPGRADE can draw them all.
    """

    max_length = flow.MAX_PLIES

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._kinds = {card.name: kind for kind, card in enumerate(rules.deck)}
        self._numbers = max(len(card.numbers) for card in rules.deck)
        self._places = len(pack_of(rules))
        self._offsets = {"claim": 0, "card": 1, "after": 2, "number": 3, "bit": 3 + self._numbers}
        self._block = 3 + self._numbers + MAX_BITS
        self._text = len(self._kinds) + self._numbers
        self.actions = len(_PLAIN) + rules.players + self._places * self._block
        self.size = (
            len(_QUESTIONS) + len(_PLAIN) + _COUNTS + self._text + len(self._kinds)
            + rules.players * _PER_PLAYER
            + self._places * (self._text + rules.players + MAX_BITS + _CARD_MARKS)
        )  # fmt: skip

    def action_id(self, view: View, action: Action) -> int:
        referee.check_action(action, referee.choices(view), view.to_move, None)
        return self._id(view, action, self._places_by_id(view))

    def action(self, view: View, id: int) -> Action:
        places = self._places_by_id(view)
        for action in referee.choices(view):
            if self._id(view, action, places) == id:
                return action
        raise IllegalActionError("illegal_action", f"The action id {id} is not legal now.")

    def _places_by_id(self, view: View) -> dict[int | None, int]:
        ring = view.board.ring
        if len(ring) > self._places or view.players != self._rules.players:
            raise RulesError("bad_value", "This view is of a game with other options than the encoding's.")
        return {card.id: place for place, card in enumerate(ring)}

    def _id(self, view: View, action: Action, places: dict[int | None, int]) -> int:
        if action.kind in NAMES_A_CARD:
            block = len(_PLAIN) + view.players + places[action.target] * self._block
            return block + self._offsets[action.kind] + (0 if action.index is None else action.place)
        if action.kind == "player":
            return len(_PLAIN) + _seats(view).index(action.player)
        return _PLAIN.index(action)

    def observe(self, view: View) -> list[float]:
        board, seats, places = view.board, _seats(view), self._places_by_id(view)
        floats: list[float] = [question == board.question for question in _QUESTIONS]
        floats += [action in board.picks for action in _PLAIN]
        floats += [
            board.backward,
            board.doomed,
            board.next_bit / MAX_BITS,
            board.last_bit / MAX_BITS,
            board.arrivals / flow.MAX_ARRIVALS,
            board.ply / flow.MAX_PLIES,
            _share(len(board.tasks), 3),
            board.tasks[-1].times / MAX_NUMBER if board.tasks else 0,
        ]
        script = board.tasks[-1].script if board.tasks else None
        floats += self._text_of(script.card.name, script.numbers) if script else [0] * self._text
        floats += [board.undrawn.count(card.name) / max(card.copies, 1) for card in self._rules.deck]
        for player in seats:
            floats += self._player(board, player)
        for card in board.ring:
            floats += self._card(board, card, seats, places)
        floats = [0.0 if value < 0 else 1.0 if value > 1 else float(value) for value in floats]
        return floats + [0.0] * (self.size - len(floats))

    def _text_of(self, name: str, numbers: tuple[int, ...]) -> list[float]:
        floats = [0.0] * self._text
        floats[self._kinds[name]] = 1.0
        for place, number in enumerate(numbers, len(self._kinds)):
            floats[place] = number / MAX_NUMBER
        return floats

    def _player(self, board: Board, player: int) -> list[float]:
        recent = [
            damage[player] for activation, damage in board.wounds if activation >= board.activations - 2
        ]
        return [
            board.points[player] / board.rules.goal,
            board.spare_bits[player] / bits_each(board.rules),
            _share(board.tokens[player], 2),
            board.shields[player] / MAX_NUMBER,
            sum(recent) / board.rules.goal,
            player in board.players,
            player in board.protected,
            player == board.to_move,
            player == board.runner,
            player == 0,
            Action("player", player) in board.picks,
        ]

    def _card(
        self, board: Board, card: ProgramCard, seats: list[int], places: dict[int | None, int]
    ) -> list[float]:
        floats = self._text_of(card.name, card.numbers)
        floats += [_share(card.bits.count(player), 1) for player in seats]
        for owner, delayed in zip(card.bits, card.delayed, strict=True):
            floats.append((seats.index(owner) + 1 - delayed / 2) / len(seats))
        floats += [0.0] * (MAX_BITS - len(card.bits))
        picks = [(order, pick) for order, pick in enumerate(board.picks, 1) if pick.kind in NAMES_A_CARD]
        order, pick = next((each for each in picks if each[1].target == card.id), (0, None))
        return [
            *floats,
            0 if card.lock is None else (places[card.lock] + 1) / self._places,
            card.broken,
            board.loops.count(card.serial) / MAX_LOOPS,
            card.id == board.destination,
            _share(order, 1),
            pick.index / MAX_BITS if pick and pick.index else 0,
        ]


def _seats(view: View) -> list[int]:
    """The seats in turn, from the viewer's; for a spectator, from the first."""
    first = 0 if view.player is None else view.player
    return [(first + step) % view.players for step in range(view.players)]


def _share(count: int, half: int) -> float:
    """A count that has no bound, as a number below 1."""
    return count / (count + half)
