"""The file that keeps a lasting tournament between rounds. Its keys are a lasting format."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import Any

import attrs

from gameengines.arena import Results
from gameengines.data import codec
from gameengines.data.files import read_file, write_file
from gameengines.data.options import options_of
from gameengines.text.errors import FormatError
from gameengines.text.phrases import Text

_FORMAT, _VERSION = "gameengines-tournament", 1
_MAX_BYTES = 200_000_000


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
    """What is kept of a match's `Results`."""

    games: int
    wins: tuple[int, int]
    wins_by_seat: tuple[int, ...]
    draws: int
    forfeits: tuple[int, int]
    reasons: Mapping[str, int]
    lengths: Mapping[str, int]

    @classmethod
    def of(cls, results: Results) -> Score:
        lengths = {str(length): count for length, count in results.lengths.items()}
        wins, forfeits = (results.wins[0], results.wins[1]), (results.forfeits[0], results.forfeits[1])
        return cls(
            results.games, wins, results.wins_by_seat, results.draws, forfeits, results.reasons, lengths
        )

    def results(self) -> Results:
        lengths = {int(length): count for length, count in self.lengths.items() if length.isdecimal()}
        figures = self.games, self.wins, self.wins_by_seat, self.draws, self.forfeits
        return Results(*figures, self.reasons, lengths, (), rotated=True)


@attrs.frozen
class Meeting:
    """A place in a round. It has two names, one for a bye, or none if both have withdrawn."""

    names: tuple[str, ...]
    seed: int
    score: Score | None = None
    is_challenge: bool = False


@attrs.frozen
class Round:
    """`entries` has only those that are new in this round.

    The `side_contest` finds the best of the losers.
    """

    games: int
    entries: Mapping[str, Submission]
    withdrawn: tuple[str, ...]
    side_contest: tuple[Meeting, ...]
    meetings: tuple[Meeting, ...]


@attrs.frozen
class Ledger:
    """A whole tournament. Entrants go by the names that they had in round 1.

    Attributes:
        keys: What each entrant's dice are made from, the highest seed first.
        places: The first round from the top, with None for an empty place.
        challenges: Whether losers challenge for the byes in every round.
    """

    game: str
    seed: int
    options: Mapping[str, Any]
    keys: Mapping[str, str]
    places: tuple[str | None, ...]
    challenges: bool
    rounds: tuple[Round, ...] = ()

    def __attrs_post_init__(self) -> None:
        meetings = [each for round in self.rounds for each in (*round.meetings, *round.side_contest)]
        named = {*filter(None, self.places), *(name for each in meetings for name in each.names)}
        named.update(name for round in self.rounds for name in (*round.entries, *round.withdrawn))
        if not self.rounds or named != self.keys.keys() or self.rounds[0].entries.keys() != named:
            raise ValueError("its rounds do not name the same entrants as its draw.")
        if any((len(each.names) == 2) != (each.score is not None) or each.names[2:] for each in meetings):
            raise ValueError("a match lacks its score, or its two names.")


def read_ledger(path: str | os.PathLike[str]) -> Ledger:
    try:
        data = json.loads(read_file(path, _MAX_BYTES))
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.pop("format", None) != _FORMAT:
        text = Text("This file does not keep a tournament.", "大会の記録ファイルではありません。")
        raise codec.malformed(os.fspath(path), text)
    if data.pop("version", None) != _VERSION:
        text = Text(
            "A later release wrote this tournament.", "この大会の記録は、より新しいリリースのものです。"
        )
        raise FormatError("unknown_version", text)
    return codec.decode(data, Ledger, admitted={}, path=os.fspath(path))


def write_ledger(path: str | os.PathLike[str], ledger: Ledger) -> None:
    data = {"format": _FORMAT, "version": _VERSION, **options_of(ledger)}
    write_file(path, json.dumps(data, ensure_ascii=False, indent=1) + "\n")
