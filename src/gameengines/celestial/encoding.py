"""Celestial Gaze as numbers, for learning agents."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from gameengines.celestial.actions import BEGIN, END, KEEP, PASS, RELEASE, Action, place_of
from gameengines.celestial.match.fighter import Fighter, lifeline, ready_slots
from gameengines.celestial.match.panels import KINDS, Panel
from gameengines.celestial.match.question import attack_in_question, hold_in_question, open_attack, sources
from gameengines.celestial.sheets.sheet import pattern_index
from gameengines.celestial.skills.skill import TAGS
from gameengines.celestial.state import View, board_of
from gameengines.core import referee
from gameengines.core.errors import IllegalActionError, RulesError

_PLAIN = (BEGIN, END, PASS, RELEASE, KEEP)
_QUESTIONS = ("begin", "pattern", "act", "answer", "pay", "aim", "aim_slot", "hold")
_STATUSES = ("free", "used", "held", "lost")
_PER_PANEL = 2 * len(KINDS) + len(_STATUSES) + 1
_PER_SLOT = len(TAGS) + len(KINDS) + 9


class Encoding:
    """The ids are the plain actions, then each ``pattern``, ``use``, ``slot`` and ``panel`` by its place.

    There is room for the larger of the two characters in the `opening` view. The viewer's comes first.
    """

    def __init__(self, opening: View) -> None:
        self._patterns, self._slots, self._panels = _extent(opening)
        self._first_id, self.actions = {}, len(_PLAIN)
        counts = {"pattern": self._patterns, "use": self._slots, "slot": self._slots, "panel": self._panels}
        for kind, count in counts.items():
            self._first_id[kind], self.actions = self.actions, self.actions + count
        self.size = len(self.observe(opening))

    def action_id(self, view: View, action: Action) -> int:
        referee.check_action(action, referee.choices(view), view.to_move, None)
        self._check_room(view)
        return self._id(view, action)

    def action(self, view: View, id: int) -> Action:
        self._check_room(view)
        for action in referee.choices(view):
            if self._id(view, action) == id:
                return action
        raise IllegalActionError("illegal_action", f"The action id {id} is not legal now.")

    def _id(self, view: View, action: Action) -> int:
        if action.target is None:
            return _PLAIN.index(action)
        if action.kind == "pattern":
            return self._first_id["pattern"] + pattern_index(
                view.fighters[view.player or 0].sheet, action.target
            )
        return self._first_id[action.kind] + place_of(action)

    def _check_room(self, view: View) -> None:
        room = self._patterns, self._slots, self._panels
        if any(needed > most for needed, most in zip(_extent(view), room, strict=True)):
            raise RulesError(
                "bad_value", "This encoding is for smaller characters; put these in its options."
            )

    def observe(self, view: View) -> list[float]:
        self._check_room(view)
        board, me, rules = board_of(view), view.player or 0, view.rules
        floats: list[float] = [view.question == question for question in _QUESTIONS]
        floats += [me == 0, min(view.turn / rules.final_turn, 1), view.turn / rules.turn_limit]
        floats += [_share(len(sources(board)), 2), attack_in_question(board) is not None]
        if attack := open_attack(board):
            floats += [attack.target == me, attack.target != me, attack.counter]
            floats += [
                _share(attack.damage, 5),
                _share(attack.multiplier, 2),
                _share(len(attack.reserved), 1),
            ]
        else:
            floats += [0] * 6
        for player in me, 1 - me:
            floats += self._fighter(view, player)
        return list(map(float, floats))

    def _fighter(self, view: View, player: int) -> Iterator[float]:
        fighter = view.fighters[player]
        yield from (player == view.to_move, player == view.first, lifeline(fighter) is not None)
        yield from (
            min(max(fighter.hp / fighter.max_hp, 0), 1),
            _share(fighter.hp, 10),
            _share(-fighter.hp, 10),
        )
        yield _share(fighter.vitality, 4)
        yield from (pattern == fighter.current for pattern in range(self._patterns))
        rows = (_padded(map(_panel, row), self._panels * _PER_PANEL) for row in fighter.panels)
        yield from _padded(rows, self._patterns * self._panels * _PER_PANEL)
        yield from _padded(_slots(view, player, fighter), self._slots * _PER_SLOT)


def _extent(view: View) -> tuple[int, int, int]:
    """The most patterns, slots, and panels in a pattern. None of these grows in a match."""
    one, other = view.fighters
    panels = max(map(len, one.panels + other.panels))
    return max(len(one.panels), len(other.panels)), max(len(one.slots), len(other.slots)), panels


def _panel(panel: Panel) -> list[float]:
    kinds = [each == kind for each in (panel.kind, panel.own) for kind in KINDS]
    return [*kinds, *(panel.status == status for status in _STATUSES), panel.confused is not None]


def _slots(view: View, player: int, fighter: Fighter) -> Iterator[list[float]]:
    board, ready = board_of(view), ready_slots(fighter)
    under_way = [(source.player, source.slot) for source in sources(board)]
    for place, slot in enumerate(fighter.slots):
        holds = [hold for hold in fighter.holds if hold.slot == place]
        active = sum(hold.pattern == fighter.current for hold in holds)
        yield [
            *(tag in slot.skill.tags for tag in TAGS),
            *(_share(slot.skill.cost.count(kind), 1) for kind in KINDS),
            *(_share(slot.weaken, 1), slot.bound, slot.lost, place in ready),
            *(_share(active, 1), _share(len(holds) - active, 1)),
            _share(max([hold.keeps for hold in holds], default=0), 2),
            (player, place) in under_way,
            (player, place) in under_way[:1] or hold_in_question(board) in holds,
        ]


def _share(number: int, half: int) -> float:
    """A number without a bound as one from 0 to 1, where `half` gives 0.5."""
    return number / (number + half) if number > 0 else 0


def _padded(parts: Iterable[Sequence[float]], size: int) -> list[float]:
    floats = [number for part in parts for number in part]
    return floats + [0] * (size - len(floats))
