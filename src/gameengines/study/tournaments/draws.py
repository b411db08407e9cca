"""Who meets whom in the first round of a knock-out."""

from __future__ import annotations

from collections.abc import Sequence

from gameengines.arena.bracket import packed, padded, spread
from gameengines.core.stream import Stream, derive
from gameengines.data.validation import refuse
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


def drawn(
    entries: Sequence[Entry], draw: str | Sequence[str], seed: int, *, is_packed: bool
) -> tuple[list[str], list[str | None]]:
    """The seeds and the places, for the `draw` that `play_round` takes."""
    if draw in ("lot", "seeded"):
        seeds = by_lot(entries, seed) if draw == "lot" else [entry.name for entry in entries]
        return seeds, packed(seeds) if is_packed else spread(seeds)
    if isinstance(draw, str):
        raise refuse("draw", '"lot", "seeded" or a list of names', draw)
    places = _given(draw, entries)
    return [*filter(None, places)], places


def _given(names: Sequence[str], entries: Sequence[Entry]) -> list[str | None]:
    """The bracket that the organiser lists from the top. It must have each entry once."""
    places = [None if name == EMPTY else named(name, entries).name for name in names]
    if wrong := [entry.name for entry in entries if places.count(entry.name) != 1]:
        text = Text(
            "The draw must name each entry once: {names}.",
            "組み合わせには全員を1回ずつ書いてください：{names}。",
        )
        raise RulesError("bad_draw", text.format(names=COMMA.join(map(shorten, wrong))))
    return padded(places)
