"""The public facts of a match, half-resolved uses and attacks included."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

import attrs

from gameengines.celestial.actions import Action, Actions
from gameengines.celestial.events import Hit, Rolled, Used
from gameengines.celestial.match.fighter import Fighter
from gameengines.celestial.skills.skill import Skill
from gameengines.core.contract import Outcome

if TYPE_CHECKING:
    from gameengines.celestial.match.scratch import Match
    from gameengines.celestial.rules import Rules


Deed: TypeAlias = Used | Hit | Rolled
"""The events that plans can look back on."""


@attrs.frozen
class Source:
    """Where an effect comes from: a `player`, and the `skill` in their `slot` (from 0).

    `dealt` is the damage that the skill's first attack has dealt.
    """

    player: int
    slot: int
    skill: Skill
    _use: int | None = None  # numbers the use that it belongs to; a counterattack belongs to none
    dealt: int = 0


class Frame:
    """Something still to be done. The match takes the top frame off its stack and runs it."""

    __slots__ = ()

    def run(self, match: Match) -> None:
        raise NotImplementedError

    def choose(self, match: Match, action: Action) -> None:
        """Go on with the answer to the question that `run` asked."""
        raise NotImplementedError


@attrs.frozen
class Sourced(Frame):
    source: Source


@attrs.frozen
class Snapshot:
    """The start of a turn, once its initiative is known, and the deeds of the turn before."""

    fighters: tuple[Fighter, Fighter]
    first: int
    deeds_before: tuple[Deed, ...]


@attrs.define(slots=False, eq=False, on_setattr=attrs.setters.NO_OP)
class Facts:
    """The fields that a frozen `Board` and a step's scratch `Match` have in common."""

    rules: Rules = attrs.field(repr=False)
    fighters: tuple[Fighter, Fighter]
    stack: tuple[Frame, ...]
    turn: int
    first: int | None
    ply: int
    uses: int
    question: str | None
    asked: int | None
    legal: Actions
    outcome: Outcome | None
    snapshots: tuple[Snapshot, ...] = attrs.field(hash=False, repr=False)
    deeds: tuple[Deed, ...] = attrs.field(hash=False, repr=False)  # of this turn


@attrs.frozen(slots=False)
class Board(Facts):
    """All that is public. Views share it by reference."""
