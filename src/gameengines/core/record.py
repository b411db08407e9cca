"""A whole game as a value."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import attrs

from gameengines.core import referee
from gameengines.core.audience import HIDDEN, action_text, events_for
from gameengines.core.contract import A, AnyState, E, GameState, Outcome, S, is_view
from gameengines.core.hooks import ResignationEvents, SecretActions, TimeOuts, offers
from gameengines.data.secret import Secret
from gameengines.data.validation import check_type, check_whole
from gameengines.text.display import Shown
from gameengines.text.errors import IllegalActionError, RulesError
from gameengines.text.names import Names, names_for, who
from gameengines.text.phrases import Text

S_co = TypeVar("S_co", bound=AnyState, covariant=True)
St = TypeVar("St", bound=AnyState)

_CHAPTER = 32  # steps; a longer one keeps fewer states, and replays more of them to reach a ply
_LINES_SHOWN = 12
_ANY_PLY = 10**12
_RESIGNS = Text("{player} resigns.", "{player}は投了した。")
_TIMES_OUT = Text("{player} runs out of time.", "{player}は時間切れになった。")
_STALE = Text("The game has moved on since that choice was offered.", "その選択肢はもう古くなっています。")


@attrs.frozen
class Resignation:
    """What a resignation leaves in a record's steps, in place of an action. Its text is ``resign 1``.

    Attributes:
        player: Who gave up.
        kind: ``"resign"``.
    """

    player: int
    kind = "resign"

    def __str__(self) -> str:
        return f"{self.kind} {self.player}"


@attrs.frozen
class TimeOut(Resignation):
    """A `Resignation` by a player whose time ran out. Its ``kind`` is ``"timeout"``.

    Attributes:
        player: Whose time ran out, from 0.
    """

    kind = "timeout"


class Step(NamedTuple, Generic[S, A, E]):
    """One entry of a record.

    Attributes:
        player: Who acted.
        action: What they did. It may be secret: see ``audience`` in `Game`.
        events: What happened, even if only some may know it.
        state: The state afterwards. It is secret.
    """

    player: int
    action: A | Resignation
    events: tuple[E, ...]
    state: S

    def events_for(self, player: int | None) -> tuple[E, ...]:
        """The events that `player` may know of. None is a spectator."""
        return events_for(player, self.events)


@attrs.frozen(slots=False)
class _Chapter:
    """A stretch of a record: a state, and the actions and resignations that follow it.

    Replay can start at any chapter.
    """

    state: Any = attrs.field(eq=False)
    entries: tuple[Any, ...]

    @functools.cached_property
    def public_texts(self) -> list[str]:
        """Its entries as a spectator may know them. Only a game that has secret actions needs a replay."""
        if not offers(self.state.game, SecretActions):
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
class _Opening:
    """The first state. All the records of one game share this, so its board is drawn only once."""

    state: Any

    @functools.cached_property
    def board(self) -> bytes:
        return _public_board(self.state)


def _public_board(state: AnyState) -> bytes:
    return ascii(state.game.render(state.game.view(state, None))).encode()


@attrs.frozen(init=False, repr=False)
class Record(Secret, Shown, Generic[S_co]):
    """An immutable game, finished or not. It is secret, since its states are.

    Going on, going back and reading the latest steps cost the same however long the game is.

    Attributes:
        start: The state that it began from.
        state: The present state.

    Example:
        >>> from gameengines import Record, combinator
        >>> record = Record(combinator.from_position(("IK", "TC"), queue="I"))
        >>> record = record.submit("play K", by=0, token=record.token)
        >>> print(record.log(names=["Ann", "Bo"]))
        Ann plays K.
          I moves into the space.
        >>> record.ply, record.undo().ply
        (1, 0)
    """

    start: S_co = attrs.field(init=False)
    state: S_co = attrs.field(init=False, eq=False)
    _chapters: tuple[_Chapter, ...] = attrs.field(init=False)  # all full but the last, which never is
    _opening: _Opening = attrs.field(init=False, eq=False)
    _before: Any = attrs.field(init=False, eq=False)  # the state before the last step, or None if not known

    def __init__(self, start: S_co) -> None:
        game = getattr(start, "game", None)
        if game is None or (is_view(start) and not isinstance(start, getattr(game, "State", object))):
            raise RulesError("bad_value", f"A record starts from a state, not a {type(start).__name__}.")
        self._fill(_Opening(start), (_Chapter(start, ()),), start)

    def _fill(
        self, opening: _Opening, chapters: tuple[_Chapter, ...], state: object, before: object = None
    ) -> Record[Any]:
        private = {"_chapters": chapters, "_opening": opening, "_before": before}
        for name, value in {"start": opening.state, "state": state, **private}.items():
            object.__setattr__(self, name, value)
        return self

    def __repr__(self) -> str:
        return f"<Record of {length_of(self)} steps, outcome={self.outcome}>"

    def _shown(self) -> str:
        """What a spectator may know: the latest lines of the log, and the board."""
        log = self.log(since=max(length_of(self) - _CHAPTER, 0)).splitlines()[-_LINES_SHOWN:]
        return "\n".join(
            [repr(self), *log, "", self.state.game.render(self.state.game.view(self.state, None))]
        )

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None while it goes on."""
        outcome = self.state.game.outcome(self.state)
        if outcome and outcome.reason == "resigned":  # a game need not know of time-outs
            *_, last = None, *_entries(self._chapters[-2:])
            if isinstance(last, TimeOut):
                return attrs.evolve(outcome, reason="timeout")
        return outcome

    @property
    def ply(self) -> int:
        """How many actions and resignations there have been."""
        ply: int = self.state.game.view(self.state, None).ply
        return ply

    @functools.cached_property
    def token(self) -> str:
        """A short public string that stands for the history. Send it out with buttons, for `submit`.

        It is made from what spectators know, so it survives saving and gives nothing away, not even which
        secret action was taken. Each action, resignation and undo changes it.
        """
        boards = self._opening.board
        if any(HIDDEN in chapter.public_texts for chapter in self._chapters):
            # The present board tells two histories apart, once their secret actions have come out.
            boards += _public_board(self.state)
        return blake2b(boards + b"".join([part.digest for part in self._chapters]), digest_size=6).hexdigest()

    @property
    def actions(self: Record[GameState[Any, Any, A, Any]]) -> tuple[A, ...]:
        """The actions played. Resignations are no actions; `steps` has them."""
        return tuple(entry for entry in entries_of(self) if not isinstance(entry, Resignation))

    def submit(self, text: str, *, by: int, token: str | None = None, names: Names = None) -> Record[S_co]:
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
        game = self.state.game
        seat = referee.check_player(by, game.view(self.state, None).players)
        referee.choices(view := game.view(self.state, seat))
        check_type("text", text, str)
        try:
            action = game.parse_action(view, text)
        except IllegalActionError:
            if len(matches := referee.labelled(view, text, names)) != 1:
                raise
            action = matches[0]
        return self._with(action, game.step(self.state, action, by=seat))

    def then(
        self: Record[GameState[St, Any, A, Any]], action: A, *, by: int | None = None, ply: int | None = None
    ) -> Record[St]:
        """The record one action later. With `by` or `ply`, another's turn or another ply is refused."""
        if ply is not None and check_whole("ply", ply, -_ANY_PLY, _ANY_PLY) != self.ply:
            raise IllegalActionError("stale_ply", _STALE)
        state: Any = self.state
        return self._with(action, state.game.step(state, action, by=by))

    def resign(self, player: int) -> Record[S_co]:
        """The record after `player` gives up, on anyone's turn."""
        return self._without(player, Resignation)

    def time_out(self, player: int) -> Record[S_co]:
        """The record after `player` runs out of time.

        It plays as a resignation, and is told as a time-out.
        """
        return self._without(player, TimeOut)

    def _without(self, player: int, kind: type[Resignation]) -> Record[S_co]:
        game = self.state.game
        referee.check_open(game.to_move(self.state))
        entry = kind(referee.check_player(player, game.view(self.state, None).players))
        return self._with(entry, after_entry(self.state, entry))

    def _with(self, entry: object, state: AnyState) -> Record[Any]:
        recorder = Recorder(self)
        recorder.add(entry, state)
        return recorder.record()

    def at(self, ply: int) -> Record[S_co]:
        """The record as it was at a `ply`, up to the present one. Its ``state`` is the position then."""
        first = self.ply - length_of(self)
        full, rest = divmod(check_whole("ply", ply, first, self.ply) - first, _CHAPTER)
        last = _Chapter(self._chapters[full].state, self._chapters[full].entries[:rest])
        state = functools.reduce(after_entry, last.entries, last.state)
        return object.__new__(Record)._fill(self._opening, (*self._chapters[:full], last), state)

    def undo(self, *, to: int | None = None, by: int | None = None) -> Record[S_co]:
        """The record without its last step.

        The deck and the dice stay as they were, so players who have seen what came next know it.

        Args:
            to: A ply to go back to instead.
            by: A player. It goes further back, past the others' steps, until that player is to choose.

        Raises:
            IllegalActionError: ``nothing_to_undo``, at the start.
        """
        if to is None and not length_of(self):
            text = Text("There is nothing to undo.", "戻せる手がありません。")
            raise IllegalActionError("nothing_to_undo", text)
        record, game = self.at(self.ply - 1 if to is None else to), self.state.game
        if by is not None:
            by = referee.check_player(by, game.view(self.state, None).players)
            while game.to_move(record.state) != by:
                record = record.undo()
        return record

    def steps(self: Record[GameState[S, Any, A, E]], *, since: int = 0) -> tuple[Step[S, A, E], ...]:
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
        if player is not None:
            player = referee.check_player(player, self.state.game.view(self.state, None).players)
        steps = replay(self, since)
        return "\n".join(line for step in steps for line in log_lines(step, lang, names, player, brief=brief))


AnyRecord: TypeAlias = Record[AnyState]


class Recorder:
    """Adds many steps to a record, without making a record of each."""

    def __init__(self, record: AnyRecord) -> None:
        *self.chapters, last = record._chapters
        self.opening, self.before, self.state = record._opening, record._before, record.state
        self.chapter_start, self.entries = last.state, list(last.entries)

    def add(self, entry: object, state: AnyState) -> None:
        self.entries.append(entry)
        self.before, self.state = self.state, state
        if len(self.entries) == _CHAPTER:
            self.chapters.append(_Chapter(self.chapter_start, tuple(self.entries)))
            self.chapter_start, self.entries = state, []

    def record(self) -> Record[Any]:
        last = _Chapter(self.chapter_start, tuple(self.entries))
        return object.__new__(Record)._fill(self.opening, (*self.chapters, last), self.state, self.before)


def length_of(record: AnyRecord) -> int:
    """How many steps a record has."""
    return (len(record._chapters) - 1) * _CHAPTER + len(record._chapters[-1].entries)


def entries_of(record: AnyRecord) -> Iterator[Any]:
    """Its actions and resignations."""
    return _entries(record._chapters)


def _entries(chapters: Iterable[_Chapter]) -> Iterator[object]:
    return itertools.chain.from_iterable(chapter.entries for chapter in chapters)


def after_entry(state: AnyState, entry: object) -> Any:
    """The state after an action or a resignation."""
    return _given_up(state, entry)[0] if isinstance(entry, Resignation) else state.game.step(state, entry)


def _given_up(state: AnyState, entry: Resignation) -> tuple[Any, tuple[Any, ...]]:
    if isinstance(entry, TimeOut) and offers(state.game, TimeOuts):
        return state.game.trace_time_out(state, entry.player)
    if offers(state.game, ResignationEvents):
        return state.game.trace_resign(state, entry.player)
    return state.game.resign(state, entry.player), ()


def replay(record: Record[Any], since: int = 0) -> Iterator[Step[Any, Any, Any]]:
    """The steps after the first `since`, one at a time."""
    full, rest = divmod(min(check_whole("since", since, 0, _ANY_PLY), length_of(record)), _CHAPTER)
    game, entries = record.start.game, _entries(record._chapters[full:])
    state, earlier = record._chapters[full].state, list(itertools.islice(entries, rest))
    if since == length_of(record) - 1 and record._before is not None:  # what a host asks for at every move
        state = record._before
    elif since < length_of(record):
        state = functools.reduce(after_entry, earlier, state)
    for entry in entries:
        if isinstance(entry, Resignation):
            player, (state, events) = entry.player, _given_up(state, entry)
        else:
            player, (state, events) = game.to_move(state), game.trace(state, entry)
        yield Step(player, entry, events, state)


def story(
    step: Step[Any, Any, Any], lang: str, names: Names, player: int | None = None
) -> Iterator[tuple[Any, str]]:
    """A step's resignation, if it is one, and the events that `player` may know of, each with its line."""
    game = step.state.game
    names = names_for(game.view(step.state, None), names)
    if isinstance(step.action, Resignation):
        line = _TIMES_OUT if isinstance(step.action, TimeOut) else _RESIGNS
        yield step.action, line.format(player=who(step.player, names))[lang]
    for event in step.events_for(player):
        yield event, game.describe(event, lang=lang, names=names)


def log_lines(
    step: Step[Any, Any, Any], lang: str, names: Names, player: int | None = None, *, brief: bool = False
) -> Iterator[str]:
    told = story(step, lang, names, player)
    return (line for event, line in told if not (brief and getattr(event, "minor", False)))
