"""Who meets whom in the first round of a lasting tournament."""

from __future__ import annotations

from collections.abc import Sequence

from gameengines.arena.bracket import seeded_places
from gameengines.core.stream import Stream, derive
from gameengines.study.tournaments.entries import Entry, in_playing_order, named
from gameengines.text.display import shorten
from gameengines.text.errors import RulesError
from gameengines.text.phrases import COMMA, Text

EMPTY = "-"
"""Stands for an empty place in a given draw."""


def by_lot(entries: Sequence[Entry], seed: int) -> list[str]:
    """The names as seeds, the highest first. Only what the entries say matters, not what they are called."""
    shuffled, _ = Stream.from_seed(derive(seed, "draw")).shuffle(in_playing_order(entries))
    return [entry.name for entry in shuffled]


def spread(seeds: Sequence[str]) -> list[str | None]:
    """A bracket whose byes all fall in round 1, to the highest seeds."""
    return [seeds[rank] if rank < len(seeds) else None for rank in seeded_places(len(seeds))]


def packed(seeds: Sequence[str]) -> list[str | None]:
    """A bracket as the original's was: all play who can, and an odd field leaves one place over.

    That place is the highest seed's, and each other seed meets the one as far from the bottom.
    """
    odd, rest = seeds[: len(seeds) % 2], seeds[len(seeds) % 2 :]
    return _padded(
        [*(name for rank in range(len(rest) // 2) for name in (rest[rank], rest[-1 - rank])), *odd]
    )


def given(names: Sequence[str], entries: Sequence[Entry]) -> list[str | None]:
    """The bracket that the organiser lists from the top. It must have each entry once."""
    places = [None if name == EMPTY else named(name, entries).name for name in names]
    if wrong := [entry.name for entry in entries if places.count(entry.name) != 1]:
        text = Text(
            "The draw must name each entry once: {names}.",
            "組み合わせには全員を1回ずつ書いてください：{names}。",
        )
        raise RulesError("bad_draw", text.format(names=COMMA.join(map(shorten, wrong))))
    return _padded(places)


def _padded(places: list[str | None]) -> list[str | None]:
    return places + [None] * (len(seeded_places(len(places))) - len(places))
