"""Celestial Gaze as numbers, for learning agents."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from gameengines.celestial.actions import BEGIN, END, KEEP, PASS, RELEASE, Action, place_of
from gameengines.celestial.match.board import SUDDEN_DEATH, last_turn
from gameengines.celestial.match.fresh import fresh
from gameengines.celestial.match.question import (
    attack_in_question,
    has_sealed,
    hold_in_question,
    open_attack,
    owner,
    sources,
)
from gameengines.celestial.rules.ailments import AILMENTS, layers_of
from gameengines.celestial.rules.fighter import Fighter, Place, lifelines, ready_slots
from gameengines.celestial.rules.panels import KINDS, Panel
from gameengines.celestial.rules.sheet import pattern_index
from gameengines.celestial.rules.tags import TAGS
from gameengines.celestial.state import View
from gameengines.core import referee
from gameengines.text.errors import IllegalActionError, RulesError

_PLAIN = (BEGIN, END, PASS, RELEASE, KEEP)
_QUESTIONS = ("begin", "pattern", "act", "answer", "pay", "aim", "aim_slot", "hold")
_STATUSES = ("free", "used", "held", "lost")
_PER_PANEL = 2 * len(KINDS) + len(_STATUSES) + 1
_MAIN_TAGS, _OTHER_TAGS = [*TAGS][:5], [*TAGS][5:]
_PER_SLOT = len(_MAIN_TAGS) + len(KINDS) + 9


class Encoding:
    """The ids are the plain actions, then each ``pattern``, ``use``, ``slot``, ``panel`` and ``plan``.

    There is room for the larger of the two characters in the `opening` view. The viewer's comes first.
    Special panels, abilities and dark skills get numbers of their own only if one of those two has any.
    """

    def __init__(self, opening: View) -> None:
        self._patterns, self._slots, self._panels, self._plans = _extent(opening)
        self._is_late = _is_late(opening)
        self._first_id, self.actions = {}, len(_PLAIN)
        counts = {"pattern": self._patterns, "use": self._slots, "slot": self._slots, "panel": self._panels}
        for kind, count in (counts | {"plan": self._plans}).items():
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
        room = self._patterns, self._slots, self._panels, self._plans
        is_too_late = not self._is_late and _is_late(view)
        if is_too_late or any(needed > most for needed, most in zip(_extent(view), room, strict=True)):
            raise RulesError(
                "bad_value", "This encoding is for smaller or plainer characters; put these in its options."
            )

    def observe(self, view: View) -> list[float]:
        self._check_room(view)
        board, me, rules = view.board, view.player or 0, view.rules
        floats: list[float] = [view.question == question for question in _QUESTIONS]
        floats += [me == 0, min(view.turn / last_turn(rules), 1), view.turn / rules.turn_limit]
        floats += [_share(len(sources(board)), 2), attack_in_question(board) is not None]
        if attack := open_attack(board):
            floats += [attack.target == me, attack.target != me, attack.strike.counter]
            floats += [
                _share(attack.real_damage, 5),
                _share(attack.strike.blows[0].factor(view.fighters[attack.target]), 2),
                _share(len(attack.reserved), 1),
            ]
        else:
            floats += [0] * 6
        for player in me, 1 - me:
            floats += self._fighter(view, player)
        floats += self._details(view)
        for player in (me, 1 - me) if self._is_late else ():
            floats += self._late(view, player)
        return list(map(float, floats))

    def _late(self, view: View, player: int) -> Iterator[float]:
        """A fighter's abilities, dark skills and special panels, and those that paid for its skills."""
        fighter, kinds = view.fighters[player], view.rules.panel_kinds
        yield from (ability in fighter.abilities for ability in view.rules.abilities)
        yield _share(len(fighter.lingering), 1)
        yield from _padded(([slot.skill.dark] for slot in fighter.slots), self._slots)
        for row in [*fighter.panels, *[()] * (self._patterns - len(fighter.panels))]:
            specials = ([panel.special == kind for kind in kinds] for panel in row)
            yield from _padded(specials, self._panels * len(kinds))
        under_way = [source.paid_with for source in sources(view.board) if source.player == player]
        held = [kind for hold in fighter.active_holds for kind in hold.paid_with]
        for paid in under_way[0] if under_way else (), held:
            yield from (_share(paid.count(kind), 1) for kind in kinds)

    def _details(self, view: View) -> Iterator[float]:
        """The bout, the viewer's own secret pick, and each fighter's figures, ailments, snares and losses."""
        board, me = view.board, view.player or 0
        yield from (view.bout == bout for bout in range(1, SUDDEN_DEATH + 1))
        yield from (view.question == "aim_plan", view.to_move is not None and owner(board) == me)
        sealed = view.sealed and pattern_index(view.fighters[me].sheet, view.sealed.target)
        yield from (has_sealed(board) is not None, *(pattern == sealed for pattern in range(self._patterns)))
        for fighter in view.fighters[me], view.fighters[1 - me]:
            yield from (
                _share(figure, 3) for figure in (fighter.reflexes, fighter.intelligence, fighter.bonus)
            )
            yield from (pattern in fighter.lost_patterns for pattern in range(self._patterns))
            tags = ([tag in slot.skill.tags for tag in _OTHER_TAGS] for slot in fighter.slots)
            yield from _padded(tags, self._slots * len(_OTHER_TAGS))
            yield from _ailments("slot", fighter.slots, self._slots)
            yield from _padded(([not plan.lost] for plan in fighter.plans), self._plans)
            yield from _ailments("plan", fighter.plans, self._plans)
            for row in [*fighter.panels, *[()] * (self._patterns - len(fighter.panels))]:
                yield from _padded(([panel.snared] for panel in row), self._panels)
                yield from _ailments("panel", row, self._panels)

    def _fighter(self, view: View, player: int) -> Iterator[float]:
        fighter = view.fighters[player]
        yield from (player == view.to_move, player == view.first, bool(lifelines(fighter)))
        yield from (
            min(max(fighter.hp / max(fighter.max_hp, 1), 0), 1),
            _share(fighter.hp, 10),
            _share(-fighter.hp, 10),
        )
        yield _share(fighter.vitality, 4)
        yield from (pattern == fighter.current for pattern in range(self._patterns))
        rows = (_padded(map(_panel, row), self._panels * _PER_PANEL) for row in fighter.panels)
        yield from _padded(rows, self._patterns * self._panels * _PER_PANEL)
        yield from _padded(_slots(view, player, fighter), self._slots * _PER_SLOT)


def _is_late(view: View) -> bool:
    """Whether either sheet has anything beyond the basic game."""
    return any(each.has_hooks and fresh(view.rules, each.sheet).has_hooks for each in view.fighters)


def _extent(view: View) -> tuple[int, ...]:
    """The most patterns, slots, panels in a pattern, and plans. None of these grows in a match."""
    sizes = [
        (len(each.panels), len(each.slots), max(map(len, each.panels)), len(each.plans))
        for each in view.fighters
    ]
    return tuple(map(max, *sizes))


def _ailments(kind: str, places: Sequence[Place], room: int) -> list[float]:
    names = [name for name, ailment in AILMENTS.items() if kind in ailment.on]
    layers = ([_share(layers_of(place.ailments, name), 1) for name in names] for place in places)
    return _padded(layers, room * len(names))


def _panel(panel: Panel) -> list[float]:
    own = panel._replace(confused=None).counts_as
    kinds = [each == kind for each in (panel.counts_as, own) for kind in KINDS]
    return [*kinds, *(panel.status == status for status in _STATUSES), panel.confused is not None]


def _slots(view: View, player: int, fighter: Fighter) -> Iterator[list[float]]:
    board, ready = view.board, ready_slots(fighter)
    under_way = [(source.player, source.slot) for source in sources(board)]
    for place, slot in enumerate(fighter.slots):
        holds = [hold for hold in fighter.holds if hold.slot == place]
        active = sum(hold.pattern == fighter.current for hold in holds)
        yield [
            *(tag in slot.skill.tags for tag in _MAIN_TAGS),
            *(_share(slot.skill.cost.count(kind), 1) for kind in KINDS),
            *(_share(slot.weaken, 1), slot.bound, slot.lost, place in ready),
            *(_share(active, 1), _share(len(holds) - active, 1)),
            _share(max([hold.keeps for hold in holds], default=0), 2),
            (player, place) in under_way,
            (player, place) in under_way[:1] or hold_in_question(board) in holds,
        ]


def _share(number: int, half: int) -> float:
    """Squeeze a number of any size into the range from 0 to 1, so that `half` becomes 0.5."""
    return number / (number + half) if number > 0 else 0


def _padded(parts: Iterable[Sequence[float]], size: int) -> list[float]:
    floats = [number for part in parts for number in part]
    return floats + [0] * (size - len(floats))
