"""A tournament's pages. They are public, so none quotes an entry that was refused."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from gameengines.arena import Standing, bracket
from gameengines.arena.results import rate_cells
from gameengines.arena.standings import HEADINGS, against
from gameengines.core.offers import Entrant
from gameengines.core.outcome import verdict
from gameengines.core.record import replay
from gameengines.core.spec import GameSpec
from gameengines.core.steps import story
from gameengines.study.pages import render
from gameengines.study.tournaments.matches import Fixture, Stage

MAX_LOGS = 20  # games on a match's page


def front_pages(
    cup: Any,
    fixtures: Sequence[Fixture],
    stages: Mapping[str, Sequence[Stage]],
    opponents: Mapping[str, Standing],
    lang: str,
    frame: Mapping[str, object],
    *,
    plans: bool,
) -> Iterator[tuple[str, str]]:
    """The results, the list of entrants, and a page for each of them, with the file's name."""
    pairs, standings = cup.results.pairs, cup.standings
    lines = {line.name: line for line in standings}
    files = [(match_file(number), each) for number, each in enumerate(fixtures, 1)]
    pages = {
        (each.round, *order): file
        for file, each in files
        if each.kind != "side"
        for order in (each.names, each.names[::-1])
    }
    values = {
        **frame,
        "cup": cup,
        "plans": plans,
        "standings": standings,
        "lines": lines,
        "opponents": opponents,
        "titles": {entry.name: entry.title for entry in cup.entries},
        "places": {entry.name: number for number, entry in enumerate(cup.entries, 1)},
        "pages": pages,
        "challenges": {(each.round, *each.names) for each in fixtures if each.kind == "challenge"},
        "side_matches": [(file, each) for file, each in files if each.kind == "side"],
        "refused": [(Path(each.file).name, each.over_limits) for each in cup.refused],
        "texts": [_public(each.entrant, plans) for each in cup.entries],
        "against": lambda name, other: against(pairs, name, other),
        "rate_cells": rate_cells,
        "headings": HEADINGS,
        "bracket": bracket,
    }
    for name in "index.html", "entrants.html":
        yield name, render(f"site/{name}", lang, **values)

    met: dict[str, list[tuple[str, Fixture, int]]] = {entry.name: [] for entry in cup.entries}
    for file, each in files:
        for side, name in enumerate(each.names):
            met[name].append((file, each, side))
    for number, entry in enumerate(cup.entries, 1):
        grown = stages.get(entry.name) or [Stage(1, entry.entrant, ())]
        own = {
            "entry": entry,
            "line": lines.get(entry.name) or Standing(entry.name, 0, 0, 0, 0, 0),
            "points": cup.points.get(entry.name, 0),
            "has_withdrawn": entry.name in cup.withdrawn,
            "met": met[entry.name],
            "stages": [(stage, _public(stage.entrant, plans)) for stage in reversed(grown)],
        }
        yield f"entrant-{number}.html", render("site/entrant.html", lang, **frame, **own)


def _public(entrant: Entrant, plans: bool) -> str:
    """The sheet to publish. If leaving out the plans leaves their heading at the end, that goes too."""
    return entrant.text if plans else re.sub(r"\n[^\n:]*:\s*\Z", "", entrant.sheet)


def match_page(spec: GameSpec, lang: str, frame: Mapping[str, object], fixture: Fixture) -> str:
    """The first games of a long match, and its last two, which decide a tie-break."""
    match, results = fixture.match, fixture.results
    numbers = sorted({*range(min(results.games, MAX_LOGS - 2)), *range(results.games)[-2:]})
    games = []
    for number in numbers:
        record, order, forfeited = match.game(number)
        assert record.outcome is not None
        names = [match.entries[side].title for side in order]
        told = (each for step in replay(record) for each in story(step, lang, names))
        games.append(
            {
                "number": number + 1,
                "verdict": verdict(record.outcome, spec.game.endings, names),
                "forfeited": [names[seat] for seat in forfeited],
                "board": spec.game.render(spec.game.view(record.start, None), lang=lang, names=names),
                "log": [(line, getattr(event, "minor", False)) for event, line in told],
            }
        )
    values = {"entries": match.entries, "results": results, "games": games, "heading": fixture.heading}
    return render("site/match.html", lang, **frame, **values)


def match_file(number: int) -> str:
    return f"match-{number}.html"
