"""A whole game as a value."""

from __future__ import annotations

import functools
import itertools
import pickle
from collections.abc import Iterator
from hashlib import blake2b
from typing import Any, Generic, NoReturn, TypeAlias, TypeVar

import attrs

from gameengines.core import referee
from gameengines.core.audience import HIDDEN, action_text
from gameengines.core.outcome import Outcome
from gameengines.core.spec import GameSpec
from gameengines.core.state import ActionT, AnyBot, AnyState, State, ViewT
from gameengines.core.steps import Resignation, Step, TimeOut, after_entry, log_lines, take_step
from gameengines.data.secret import Secret
from gameengines.data.validation import check_type, check_whole
from gameengines.text.display import Shown
from gameengines.text.errors import IllegalActionError, RulesError
from gameengines.text.names import Names
from gameengines.text.phrases import Text

StateT_co = TypeVar("StateT_co", bound=AnyState, covariant=True)
Seat: TypeAlias = AnyBot | str | None
"""Who plays a seat: a bot or a plan, the name of one of the game's bots, or None for a person."""

_CHECKPOINT_EVERY = 32  # steps; more would keep fewer states, and replay more of them to reach a ply
_LINES_SHOWN = 12
_ANY_PLY = 10**12
_STALE = Text("The game has moved on since that choice was offered.", "その選択肢はもう古くなっています。")


def unsaved_bot(view: Any, rng: object) -> NoReturn:
    """Stands in a seat whose bot or plan could not be saved, so that nobody takes it for a person's."""
    text = Text(
        "The save does not have the bot of seat {n}. Say again who plays each seat.",
        "席{n}のボットはセーブデータに入っていません。各席の担当をもう一度指定してください。",
    )
    raise RulesError("bad_bots", text.format(n=view.player))


@attrs.frozen(slots=False)
class _Checkpoint:
    """A state from which a replay can start, and the actions and resignations up to the next such state."""

    state: Any = attrs.field(eq=False)
    entries: tuple[Any, ...]

    @functools.cached_property
    def public_texts(self) -> list[str]:
        """Its entries as a spectator may know them. Only a game that has secret actions needs a replay."""
        if not self.state.game.offers("audience"):
            return [*map(str, self.entries)]
        states = itertools.accumulate(self.entries[:-1], after_entry, initial=self.state)
        return [
            str(entry) if isinstance(entry, Resignation) else action_text(state, entry, None)
            for entry, state in zip(self.entries, states, strict=False)
        ]

    @functools.cached_property
    def digest(self) -> bytes:
        return blake2b(ascii(self.public_texts).encode(), digest_size=8).digest()


@attrs.frozen(slots=False)
class _Origin:
    """What all the records of one game share: the first state, the seats, and a host's data as JSON."""

    state: Any
    seats: tuple[Seat, ...] | None = None
    host: str | None = None

    @functools.cached_property
    def board(self) -> bytes:
        return _public_board(self.state)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Origin, (self.state, self.seats and tuple(map(_picklable, self.seats)), self.host)


def _picklable(seat: Seat) -> Seat:
    try:
        pickle.dumps(seat)
    except (pickle.PicklingError, AttributeError, TypeError):
        return unsaved_bot
    return seat


def _public_board(state: AnyState) -> bytes:
    return ascii(state.game.render(state.game.view(state, None))).encode()


@attrs.frozen(init=False, repr=False)
class Record(Secret, Shown, Generic[StateT_co]):
    """An immutable game, finished or not. It is all that you need to play or to host one.

    Each move gives a new record. Going on, going back and reading the latest steps cost the same however long
    the game is. A record knows every secret, so send players their `view` or a `screen`. Two records are
    equal if they have the same start and the same steps.

    Attributes:
        start: The state that it began from.
        state: The present state.

    Example:
        >>> from gameengines import Record, combinator
        >>> record = Record(combinator.from_position(("IK", "TC"), queue="I"))
        >>> record.to_move, [str(action) for action in record.legal_actions]
        (0, ['play I', 'play K'])
        >>> record = record.submit("play K", by=0, token=record.token)
        >>> print(record.log(names=["Ann", "Bo"]))
        Ann plays K.
          I moves into the space.
        >>> record.ply, record.undo().ply
        (1, 0)
    """

    start: StateT_co = attrs.field(init=False)
    state: StateT_co = attrs.field(init=False, eq=False)
    _checkpoints: tuple[_Checkpoint, ...] = attrs.field(init=False)  # all full but the last, which never is
    _origin: _Origin = attrs.field(init=False, eq=False)
    _before: Any = attrs.field(init=False, eq=False)  # the state before the last step, or None if not known

    def __init__(self, start: StateT_co) -> None:
        if not isinstance(start, State):
            raise RulesError(
                "bad_value",
                f"A record starts from a state, as spec.start() gives, not a {type(start).__name__}.",
            )
        self._fill(_Origin(start), (_Checkpoint(start, ()),), start)

    def _fill(
        self, origin: _Origin, checkpoints: tuple[_Checkpoint, ...], state: object, before: object = None
    ) -> Record[Any]:
        private = {"_checkpoints": checkpoints, "_origin": origin, "_before": before}
        for name, value in {"start": origin.state, "state": state, **private}.items():
            object.__setattr__(self, name, value)
        return self

    def __repr__(self) -> str:
        return f"<Record of {length_of(self)} steps, outcome={self.outcome}>"

    def _shown(self) -> str:
        """What a spectator may know: the latest lines of the log, and the board."""
        log = self.log(since=max(length_of(self) - _CHECKPOINT_EVERY, 0)).splitlines()[-_LINES_SHOWN:]
        return "\n".join([repr(self), *log, "", str(self.view(None))])

    @property
    def spec(self) -> GameSpec[StateT_co]:
        """Which game this is."""
        return self.state.game.spec

    @property
    def rules(self) -> Any:
        """The game's `Rules`, which are its options. They lack a ``position`` or ``characters``, which only
        set it up and may be secret.
        """
        return self.state.board.rules

    @property
    def seats(self) -> tuple[Seat, ...] | None:
        """Who plays each seat, as last given to `play`; None if they never were."""
        return self._origin.seats

    @property
    def to_move(self) -> int | None:
        """Who must act, from 0; None once the game is over."""
        return self.state.game.to_move(self.state)

    @property
    def legal_actions(self: Record[State[Any, ActionT]]) -> tuple[ActionT, ...]:
        """What that player may do. It can give their hand away, so show it to them alone."""
        return self.state.game.legal_actions(self.state)

    def view(self: Record[State[ViewT, Any]], player: int | None) -> ViewT:
        """What `player` may know. None is a spectator. ``print`` shows a view as the board."""
        return self.state.game.view(self.state, player)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None while it goes on."""
        return self.state.game.outcome(self.state)

    @property
    def ply(self) -> int:
        """How many actions and resignations there have been."""
        ply: int = self.state.board.ply
        return ply

    @property
    def token(self) -> str:
        """A short public string that stands for the history. Send it out with buttons, for `submit`.

        It is made from what spectators know, so it survives saving and gives nothing away, not even which
        secret action was taken. Each action, resignation and undo changes it.
        """
        return self._token

    @functools.cached_property
    def _token(self) -> str:
        boards = self._origin.board
        if any(HIDDEN in each.public_texts for each in self._checkpoints):
            # The present board tells two histories apart, once their secret actions have come out.
            boards += _public_board(self.state)
        return blake2b(
            boards + b"".join([each.digest for each in self._checkpoints]), digest_size=6
        ).hexdigest()

    @property
    def actions(self: Record[State[Any, ActionT]]) -> tuple[ActionT, ...]:
        """The actions played. Resignations are no actions; `steps` has them."""
        return tuple(entry for entry in entries_of(self) if not isinstance(entry, Resignation))

    def submit(
        self, text: str, *, by: int, token: str | None = None, names: Names = None
    ) -> Record[StateT_co]:
        """The record after what a player has typed or clicked.

        Args:
            text: An action's own text, or its label in either language.
            by: Who sent it.
            token: The `token` that was shown with the choice.
            names: The players' names, if the labels were shown with them.

        Raises:
            IllegalActionError: ``stale_ply`` for an old token; then ``no_such_player``, ``game_over`` or
                ``wrong_player``; then ``illegal_action``.
        """
        if token is not None and token != self.token:
            raise IllegalActionError("stale_ply", _STALE)
        seat = self._seat(by)
        referee.choices(view := self.view(seat))
        check_type("text", text, str)
        try:
            action = self.state.game.parse_action(view, text)
        except IllegalActionError:
            if len(matches := referee.labelled(view, text, names)) != 1:
                raise
            action = matches[0]
        return self._with(action)

    def then(
        self: Record[State[Any, ActionT]], action: ActionT, *, by: int | None = None
    ) -> Record[StateT_co]:
        """The record after one of the `legal_actions`. With `by`, it must be that player's turn."""
        return self._with(action, self.state.game.step(self.state, action, by=by))

    def resign(self, player: int) -> Record[StateT_co]:
        """The record after `player` gives up, on anyone's turn."""
        referee.check_open(self.to_move)
        return self._with(Resignation(self._seat(player)))

    def time_out(self, player: int) -> Record[StateT_co]:
        """The record after `player` runs out of time. It ends their game as `resign` does, and the log says
        that time ran out.
        """
        referee.check_open(self.to_move)
        return self._with(TimeOut(self._seat(player)))

    def _seat(self, player: int) -> int:
        return referee.check_player(player, self.rules.players)

    def _with(self, entry: object, state: AnyState | None = None) -> Record[Any]:
        recorder = Recorder(self)
        recorder.add(entry, state or after_entry(self.state, entry))
        return recorder.record()

    def at(self, ply: int) -> Record[StateT_co]:
        """The record as it was at a `ply`, up to the present one. Its ``state`` is the position then."""
        first = self.ply - length_of(self)
        full, rest = divmod(check_whole("ply", ply, first, self.ply) - first, _CHECKPOINT_EVERY)
        last = _Checkpoint(self._checkpoints[full].state, self._checkpoints[full].entries[:rest])
        state = functools.reduce(after_entry, last.entries, last.state)
        return object.__new__(Record)._fill(self._origin, (*self._checkpoints[:full], last), state)

    def undo(self, *, by: int | None = None) -> Record[StateT_co]:
        """The record without its last step.

        The deck and the dice stay as they were, so players who have seen what came next know it.

        Args:
            by: A player. It then goes further back, past the others' steps, until that player is to choose.

        Raises:
            IllegalActionError: ``nothing_to_undo``, at the start.
        """
        if not length_of(self):
            text = Text("There is nothing to undo.", "戻せる手がありません。")
            raise IllegalActionError("nothing_to_undo", text)
        record = self.at(self.ply - 1)
        if by is not None:
            by = self._seat(by)
            while record.to_move != by:
                record = record.undo()
        return record

    def steps(self: Record[State[Any, ActionT]], *, since: int = 0) -> tuple[Step[StateT_co, ActionT], ...]:
        """Each step with its events, without the first `since` of them."""
        return tuple(replay(self, since))

    def log(
        self,
        lang: str = "en",
        names: Names = None,
        *,
        since: int = 0,
        brief: bool = False,
        player: int | None = None,
    ) -> str:
        """The story of the game, a line per event. Anyone may read it, unless it is for one `player`.

        Args:
            lang: ``"en"`` or ``"ja"``.
            names: A name for each player.
            since: How many steps to leave out. Give an earlier `ply` to get what has happened since.
            brief: Whether to leave out the minor events, such as dice and payments.
            player: Whom it is for. It then also has the events that are for that player alone.
        """
        seat, steps = None if player is None else self._seat(player), replay(self, since)
        return "\n".join(line for step in steps for line in log_lines(step, lang, names, seat, brief=brief))


AnyRecord: TypeAlias = Record[AnyState]


class Recorder:
    """Adds many steps to a record, without making a record of each."""

    def __init__(self, record: AnyRecord) -> None:
        *self.checkpoints, last = record._checkpoints
        self.origin, self.before, self.state = record._origin, record._before, record.state
        self.checkpoint, self.entries = last.state, list(last.entries)

    def add(self, entry: object, state: AnyState) -> None:
        self.entries.append(entry)
        self.before, self.state = self.state, state
        if len(self.entries) == _CHECKPOINT_EVERY:
            self.checkpoints.append(_Checkpoint(self.checkpoint, tuple(self.entries)))
            self.checkpoint, self.entries = state, []

    def record(self) -> Record[Any]:
        last = _Checkpoint(self.checkpoint, tuple(self.entries))
        return object.__new__(Record)._fill(self.origin, (*self.checkpoints, last), self.state, self.before)


def remembering(record: AnyRecord, **changes: Any) -> Record[Any]:
    """The same game with other ``seats``, or with other ``host`` data as JSON."""
    origin = attrs.evolve(record._origin, **changes)
    return object.__new__(Record)._fill(origin, record._checkpoints, record.state, record._before)


def host_json(record: AnyRecord) -> str | None:
    """What the save that it was loaded from held for its host."""
    return record._origin.host


def length_of(record: AnyRecord) -> int:
    """How many steps a record has."""
    return (len(record._checkpoints) - 1) * _CHECKPOINT_EVERY + len(record._checkpoints[-1].entries)


def entries_of(record: AnyRecord, first_checkpoint: int = 0) -> Iterator[Any]:
    """Its actions and resignations."""
    return itertools.chain.from_iterable(each.entries for each in record._checkpoints[first_checkpoint:])


def replay(record: AnyRecord, since: int = 0) -> Iterator[Step[Any, Any]]:
    """The steps after the first `since`, one at a time."""
    full, rest = divmod(min(check_whole("since", since, 0, _ANY_PLY), length_of(record)), _CHECKPOINT_EVERY)
    entries = entries_of(record, full)
    state, earlier = record._checkpoints[full].state, list(itertools.islice(entries, rest))
    if since == length_of(record) - 1 and record._before is not None:  # what a host asks for at every move
        state = record._before
    elif since < length_of(record):
        state = functools.reduce(after_entry, earlier, state)
    for entry in entries:
        yield (step := take_step(state, entry))
        state = step.state
