"""One game with its people, as a value, and what they may do to it besides making moves."""

from __future__ import annotations

import functools
import secrets
import time
from collections.abc import Sequence
from typing import Any, Literal

import attrs

from gameengines import GameSpec
from gameengines.core.playing import with_seats
from gameengines.core.record import AnyRecord
from gameengines.web import limits
from gameengines.web.faults import fault
from gameengines.web.table.games import fields_of, installed, own_option, stand_in

PEOPLE = ("host", "friend")


def new_key() -> str:
    return secrets.token_urlsafe(16)


def tidy_name(name: str) -> str:
    return " ".join(name.split())[: limits.NAME]


@attrs.frozen(repr=False)
class Seat:
    kind: str  # "host", "friend", or a level of the computer
    name: str = ""
    key: str = ""  # known to its player alone
    invitation: str = ""  # known to the host too, and good only until the seat is taken
    joined: bool = True
    is_ready: bool = True  # False until its player has chosen a character
    has_left: bool = False


def seat_with(secret: str, secrets_by_seat: Sequence[str]) -> int | None:
    """The seat that has this secret. The time that comparing takes tells nothing of the others."""
    given = secret.encode(errors="replace")
    matches = (
        n for n, own in enumerate(secrets_by_seat) if own and secrets.compare_digest(own.encode(), given)
    )
    return next(matches, None)


@attrs.frozen(repr=False, eq=False)
class Sitting:
    """A game with its seats and its clock. Each change gives a new sitting, or raises a `GameError`."""

    game: str
    options: dict[str, Any]
    seats: tuple[Seat, ...]
    clock: int  # seconds for each move
    since: float = attrs.Factory(time.time)  # when the wait for this move began
    record: AnyRecord | None = None  # None until every seat is ready
    previous: str | None = None  # the id of the game of which this is the rematch
    rematch: str | None = None
    is_cancelled: bool = False

    @property
    def spec(self) -> GameSpec:
        return installed()[self.game]

    @functools.cached_property
    def stage(self) -> Literal["choosing", "playing", "over", "cancelled"]:
        if self.is_cancelled:
            return "cancelled"
        if self.record is None:
            return "choosing"
        return "over" if self.record.outcome else "playing"

    @property
    def is_open(self) -> bool:
        return self.stage in ("choosing", "playing")

    @property
    def ply(self) -> int:
        return self.record.ply if self.record else 0

    @property
    def has_friends(self) -> bool:
        return any(seat.kind == "friend" for seat in self.seats)

    @functools.cached_property
    def awaited(self) -> list[int]:
        """The people whom the game is waiting for."""
        if self.stage == "choosing":
            return [number for number, seat in enumerate(self.seats) if not seat.is_ready]
        mover = self.record.to_move if self.record and self.is_open else None
        return [] if mover is None or self.bot(mover) is not None else [mover]

    @functools.cached_property
    def on_the_clock(self) -> list[int]:
        """The player whose time is running, if any. That takes a move to make, and another person waiting."""
        seated = [number for number, seat in enumerate(self.seats) if seat.kind in PEOPLE and seat.joined]
        is_timed = self.stage == "playing" and len(seated) > 1
        return [number for number in self.awaited if number in seated] if is_timed else []

    @property
    def seconds_left(self) -> float | None:
        return self.since + self.clock - time.time() if self.on_the_clock else None

    def bot(self, seat: int) -> Any:
        """What plays the seat at present; None for a person."""
        return self.record.seats[seat] if self.record and self.record.seats else None

    def is_replaced(self, seat: int) -> bool:
        """Whether the computer plays for a person."""
        return self.seats[seat].kind in PEOPLE and self.bot(seat) is not None

    def is_out(self, seat: int) -> bool:
        out = self.record.state.board.out if self.record else ()
        return bool(out and out[seat])

    def seat_of(self, key: str) -> int | None:
        return seat_with(key, [seat.key for seat in self.seats])

    def invited_by(self, invitation: str) -> int:
        seat = seat_with(invitation, [seat.invitation for seat in self.seats])
        if seat is None:
            raise fault("no_table")
        if self.seats[seat].joined:
            raise fault("invitation_used")
        return seat

    def powers(self, player: int) -> dict[str, list[int]]:
        """What a player may ask for, each with the seats that it can be about.

        To claim the game, or to replace a player with the computer, the time must be up as well.
        """
        own, is_in = self.seats[player], self.is_open and not self.is_out(player)
        empty = [n for n, seat in enumerate(self.seats) if not seat.joined and not self.is_out(n)]
        to_fill = empty if self.is_open and own.kind == "host" else []
        late = [n for n in self.on_the_clock if n != player] if is_in else []
        has_computer = stand_in(self.spec) is not None
        has_begun = self.ply >= len(self.seats) and not empty
        return {
            "invite": to_fill,
            "fill": to_fill if has_computer else [],
            "claim": late,
            "replace": late if has_computer else [],
            "cancel": [player] if is_in and not has_begun else [],
            "resume": [player] if is_in and self.is_replaced(player) else [],
            "leave": [player] if self.is_open and not is_in and not own.has_left else [],
        }

    def after_power(self, power: str, player: int, seat: int) -> Sitting:
        """The sitting after a player uses one of their `powers` on a seat."""
        if seat not in self.powers(player).get(power, ()):
            raise fault("not_now")
        if power in ("claim", "replace") and (self.seconds_left or 0) > 0:
            raise fault("time_left")
        match power:
            case "invite":
                return self.with_seat(seat, key="", invitation=new_key())
            case "fill":  # the seat becomes the computer's for good
                level = str(stand_in(self.spec))
                filled = self.with_seat(seat, **attrs.asdict(Seat(level)))
                return filled._with_bot(seat, level) if self.record else filled
            case "replace":  # it stays the player's, who may take it back
                return self._with_bot(seat, stand_in(self.spec))
            case "claim":
                return self.with_record(self.in_play().time_out(seat))
            case "cancel":
                return attrs.evolve(self, is_cancelled=True)
            case "resume":
                resumed = self._with_bot(seat, None)
                return attrs.evolve(resumed, since=time.time()) if seat in resumed.awaited else resumed
            case _:
                return self.with_seat(seat, has_left=True)

    def in_play(self) -> AnyRecord:
        """The record, for making a move."""
        if self.record is None or self.is_cancelled:
            raise fault("not_now")
        return self.record

    def with_record(self, record: AnyRecord) -> Sitting:
        return attrs.evolve(self, record=record, since=time.time())

    def with_seat(self, number: int, **changes: Any) -> Sitting:
        seat = attrs.evolve(self.seats[number], **changes)
        return attrs.evolve(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def joined_by(self, seat: int, key: str) -> Sitting:
        """The clock starts again, or a friend who came late could claim the game at once."""
        return attrs.evolve(self.with_seat(seat, key=key, joined=True), since=time.time())

    def with_character(self, seat: int, text: str) -> Sitting:
        if self.stage != "choosing" or (option := own_option(self.spec)) is None:
            raise fault("not_now")
        characters = [*self.options[option]]
        characters[seat] = text
        return attrs.evolve(self, options=self.options | {option: characters}).with_seat(seat, is_ready=True)

    def for_rematch(self, id: str, proposer: int) -> Sitting:
        """The rematch, in which everybody moves on by one seat. People keep their keys, and must join."""
        if self.stage != "over":
            raise fault("not_now")

        def seat_for(number: int, seat: Seat) -> Seat:
            if seat.kind not in PEOPLE:
                return seat
            if number == proposer:
                return Seat("host", seat.name, seat.key)
            if seat.key and not seat.has_left:
                return Seat("friend", seat.name, seat.key, joined=False)
            return Seat("friend", invitation=new_key(), joined=False)

        seats, options = [seat_for(*each) for each in enumerate(self.seats)], self.options
        if option := own_option(self.spec):
            *others, last = options.get(option) or fields_of(self.spec, "en")[option]["default"]
            options = options | {option: [last, *others]}
        return Sitting(self.game, options, (seats[-1], *seats[:-1]), self.clock, previous=id)

    def _with_bot(self, seat: int, bot: str | None) -> Sitting:
        bots = [bot if number == seat else self.bot(number) for number in range(len(self.seats))]
        return attrs.evolve(self, record=with_seats(self.in_play(), bots))
