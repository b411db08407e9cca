"""The file that stores a lasting tournament between rounds. Nothing depends on the order of its keys."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import Any, Literal

import attrs

from gameengines.arena.bracket import Bracket, Draw, Pairing
from gameengines.arena.results import Results
from gameengines.data import codec
from gameengines.data.files import read_file, write_file
from gameengines.data.options import options_of
from gameengines.stored.tournaments import from_version_1
from gameengines.study.tournaments.matches import MAX_EXTRA_GAMES
from gameengines.text.errors import FormatError, text_of
from gameengines.text.phrases import Text

_FORMAT, _VERSION = "gameengines-tournament", 2
_MAX_BYTES = 200_000_000
_NOT_A_TOURNAMENT = Text("This is not a tournament's file.", "大会の記録ファイルではありません。")
_LATER = Text("A later release wrote this tournament.", "この大会の記録は、より新しいリリースのものです。")
_DAMAGED = Text(
    "a part of this tournament is missing or damaged.", "大会の記録の一部がないか、壊れています。"
)
_IMPOSSIBLE = Text("no match can have this score.", "ありえないスコアです。")
_NO_SCORE = Text("a match needs two names and a score.", "対戦には、2人の名前とスコアが必要です。")
_STRANGERS = Text(
    "its rounds and its draw name different entrants.", "各回戦と組み合わせで、参加者が違います。"
)
_ASTRAY = Text(
    "the meetings of round {n} do not follow from the draw and the results before it.",
    "{n}回戦の対戦が、組み合わせやそれまでの結果と合いません。",
)


def _require(holds: object, fault: Text) -> None:
    if not holds:
        raise FormatError("malformed", fault)


@attrs.frozen
class Submission:
    """An entry as it was accepted. A game's own `bot` has no text. The changes `cost` so many points."""

    file: str
    text: str = ""
    bot: str = ""
    owner: str = ""
    background: str = ""
    cost: int = 0


@attrs.frozen
class Score:
    """What is stored of a match's `Results`."""

    games: int
    wins: tuple[int, int]
    wins_by_seat: tuple[int, ...]
    draws: int
    forfeits: tuple[int, int]
    reasons: Mapping[str, int]
    lengths: Mapping[str, int]

    def __attrs_post_init__(self) -> None:
        decided = [(*self.wins, self.draws), (*self.wins_by_seat, self.draws)]
        for counts in *decided, self.reasons.values(), self.lengths.values():
            _require(sum(counts) == self.games > 0 and min(counts) >= 0, _IMPOSSIBLE)
        _require(all(0 <= self.forfeits[side] <= self.wins[1 - side] for side in (0, 1)), _IMPOSSIBLE)
        _require(all(map(str.isdecimal, self.lengths)), _IMPOSSIBLE)

    @classmethod
    def of(cls, results: Results) -> Score:
        lengths = {str(length): count for length, count in results.lengths.items()}
        wins, forfeits = (results.wins[0], results.wins[1]), (results.forfeits[0], results.forfeits[1])
        return cls(
            results.games, wins, results.wins_by_seat, results.draws, forfeits, results.reasons, lengths
        )

    def results(self) -> Results:
        lengths = dict(sorted((int(length), count) for length, count in self.lengths.items()))
        figures = self.games, self.wins, self.wins_by_seat, self.draws, self.forfeits
        return Results(*figures, dict(sorted(self.reasons.items())), lengths, (), rotated=True)


@attrs.frozen
class Meeting:
    """A `Pairing` as it is stored, with the `seed` of its games."""

    names: tuple[str, ...]
    seed: int
    score: Score | None = None
    is_challenge: bool = False

    def __attrs_post_init__(self) -> None:
        _require(len({*self.names}) == len(self.names) <= 2, _NO_SCORE)
        _require((len(self.names) == 2) == (self.score is not None), _NO_SCORE)


@attrs.frozen
class Round:
    """A round of a lasting tournament.

    Attributes:
        games: How many a match had, before any tie-break.
        entries: Only those that are new in this round.
        withdrawn: Who left before it.
        side_contest: The matches that found the best of the losers.
        meetings: The round itself, from the top of the bracket.
        late: Who joined the tournament in it.
    """

    games: int
    entries: Mapping[str, Submission]
    withdrawn: tuple[str, ...] = ()
    side_contest: tuple[Meeting, ...] = ()
    meetings: tuple[Meeting, ...] = ()
    late: tuple[str, ...] = ()

    def __attrs_post_init__(self) -> None:
        for each in *self.side_contest, *self.meetings:
            _require(not each.score or 0 <= each.score.games - self.games <= MAX_EXTRA_GAMES, _IMPOSSIBLE)


@attrs.frozen(kw_only=True)
class Ledger:
    """A whole tournament. Entrants go by the names under which they entered.

    Attributes:
        game: Its name in the catalog.
        seed: The seed of the draw and of round 1.
        secret: The seed of the rounds to come; None if it has yet to be picked.
        options: The rules as the organiser gave them.
        rules: The options that are played by, as JSON text, since the order of their cards affects a deal.
        keys: What each entrant adds to the seed of its games.
        seeds: Those who were drawn in round 1, the highest seed first.
        places: Round 1 from the top, with None for an empty place.
        is_fixed: As in `Draw`.
        challenges: Whether losers challenge for the byes in every round.
        title: The site's title, if it has its own.
        lang: The site's language.
        unpublished: Whether a round was ``"played"`` or ``"undone"`` by a run that has yet to write its site.
        rounds: Those that have been played.
    """

    game: str
    seed: int
    secret: int | None
    options: Mapping[str, Any]
    rules: str
    keys: Mapping[str, str]
    seeds: tuple[str, ...]
    places: tuple[str | None, ...]
    is_fixed: bool = False
    challenges: bool
    title: str = ""
    lang: Literal["en", "ja"] = "en"
    unpublished: Literal["", "played", "undone"] = ""
    rounds: tuple[Round, ...] = ()

    @property
    def draw(self) -> Draw:
        """The draw. Late entrants are its lowest seeds."""
        late = (name for each in self.rounds for name in each.late)
        return Draw((*self.seeds, *late), self.places, self.is_fixed)

    def bracket(self) -> Bracket:
        """The rounds so far. It checks that each follows from the one before."""
        draw, rounds = self.draw, list[tuple[Pairing, ...]]()
        for number, each in enumerate(self.rounds, 1):
            drawn = draw.next_pairs(rounds)
            _require(len(drawn) == len(each.meetings) > 0, _ASTRAY.format(n=number))
            rounds.append(
                tuple(
                    _pairing(met, pair, each, number) for met, pair in zip(each.meetings, drawn, strict=True)
                )
            )
        return draw.bracket(rounds)


def _pairing(met: Meeting, drawn: tuple[str, ...], round: Round, number: int) -> Pairing:
    left = tuple(name for name in drawn if name in round.withdrawn)
    newcomers = {*round.late, *met.names[1:]} if met.is_challenge else {*round.late}
    _require({*met.names} - newcomers == {*drawn} - {*left}, _ASTRAY.format(n=number))
    results = met.score.results() if met.score else None
    return Pairing(met.names, results, is_challenge=met.is_challenge, withdrawn=left)


def _check(ledger: Ledger) -> None:
    _require(ledger.rounds and isinstance(json.loads(ledger.rules), dict), _DAMAGED)
    _require(sorted(filter(None, ledger.places)) == sorted({*ledger.seeds}), _STRANGERS)
    _require(sorted(ledger.draw.seeds) == sorted(ledger.keys), _STRANGERS)
    entered = set[str]()
    for number, each in enumerate(ledger.rounds):
        joined = {*each.late, *(() if number else ledger.seeds)}
        entered |= joined
        playing = {name for met in (*each.meetings, *each.side_contest) for name in met.names}
        _require(
            joined <= each.entries.keys() and {*each.entries, *each.withdrawn, *playing} <= entered,
            _STRANGERS,
        )
    ledger.bracket()


def read_ledger(path: str | os.PathLike[str]) -> Ledger:
    name = os.fspath(path)
    try:
        data = json.loads(read_file(path, _MAX_BYTES))
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.pop("format", None) != _FORMAT:
        raise codec.malformed(name, _NOT_A_TOURNAMENT)
    if (version := data.pop("version", None)) not in (1, _VERSION):
        raise FormatError("unknown_version", _LATER)
    try:
        ledger = codec.decode(from_version_1(data) if version == 1 else data, Ledger, admitted={}, path=name)
        try:
            _check(ledger)
        except FormatError as error:
            raise codec.malformed(name, text_of(error)) from None
    except FormatError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
        # A migration reads data that is unchecked.
        raise codec.malformed(name, _DAMAGED) from None
    return ledger


def write_ledger(path: str | os.PathLike[str], ledger: Ledger) -> None:
    data = {"format": _FORMAT, "version": _VERSION, **options_of(ledger)}
    write_file(path, json.dumps(data, ensure_ascii=False, indent=1) + "\n")
