"""A tournament's pages. They are public, so none quotes an entry that was refused."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from gameengines.arena import bracket
from gameengines.arena.results import rate_cells
from gameengines.arena.standings import HEADINGS, Standing, against
from gameengines.arena.tasks import Task, in_order
from gameengines.core.outcome import verdict
from gameengines.core.record import replay
from gameengines.core.spec import GameSpec
from gameengines.core.steps import story
from gameengines.study.pages import render
from gameengines.study.setting import changes_in_words
from gameengines.study.tournaments.matches import Fixture, Stage
from gameengines.study.tournaments.tree import lay_out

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
    rules = fixtures[0].match.rules if fixtures else cup.spec.variant(cup.options)
    sheet = functools.partial(cup.spec.game.format_entrant, rules, lang=lang, plans=plans)
    lines = {line.name: line for line in standings}
    files = [(_match_file(number), each) for number, each in enumerate(fixtures, 1)]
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
        "joined": {name: own[0].round for name, own in stages.items() if own[0].round > 1},
        "opponents": opponents,
        "titles": {entry.name: entry.title for entry in cup.entries},
        "places": {entry.name: number for number, entry in enumerate(cup.entries, 1)},
        "pages": pages,
        "tree": lay_out(cup.results) if cup.format == "knockout" else None,
        "changes": changes_in_words(cup.spec, cup.options),
        "side_matches": [(file, each) for file, each in files if each.kind == "side"],
        "refused": [(Path(each.file).name, each.over_limits) for each in cup.refused],
        "texts": [sheet(each.entrant) for each in cup.entries],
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
    still_in = {name for pair in cup.results.upcoming for name in pair} if cup.points else set()
    for number, entry in enumerate(cup.entries, 1):
        grown = stages.get(entry.name) or [Stage(1, entry.entrant, ())]
        own = {
            "entry": entry,
            "line": lines.get(entry.name) or Standing(entry.name, 0, 0, 0, 0, 0),
            "points": cup.points.get(entry.name, 0) if entry.name in still_in else 0,
            "has_withdrawn": entry.name in cup.withdrawn,
            "met": met[entry.name],
            "stages": [(stage, sheet(stage.entrant)) for stage in reversed(grown)],
        }
        yield f"entrant-{number}.html", render("site/entrant.html", lang, **frame, **own)


def match_pages(
    spec: GameSpec,
    fixtures: Sequence[Fixture],
    lang: str,
    frame: Mapping[str, object],
    executor: Executor | None,
) -> Iterator[tuple[str, str]]:
    """A page for each match, with the file's name."""
    page = functools.partial(_match_page, spec, lang, frame)
    for number, text in enumerate(in_order((Task(page, (each,)) for each in fixtures), executor), 1):
        yield _match_file(number), text


def _match_page(spec: GameSpec, lang: str, frame: Mapping[str, object], fixture: Fixture) -> str:
    """The first games of a long match, and its last two, which decide a tie-break."""
    match, results = fixture.match, fixture.results
    numbers = sorted({*range(min(results.games, MAX_LOGS - 2)), *range(results.games)[-2:]})
    games = []
    for number in numbers:
        record, order, forfeited = match.game(number)
        assert record.outcome is not None
        names = [match.entries[side].title for side in order]
        log = (each for step in replay(record) for each in story(step, lang, names))
        games.append(
            {
                "number": number + 1,
                "verdict": verdict(record.outcome, spec.game.endings, names),
                "forfeited": [names[seat] for seat in forfeited],
                "board": spec.game.render(spec.game.view(record.start, None), lang=lang, names=names),
                "log": [(line, getattr(event, "minor", False)) for event, line in log],
            }
        )
    values = {"entries": match.entries, "results": results, "games": games, "heading": fixture.heading}
    return render("site/match.html", lang, **frame, **values)


def _match_file(number: int) -> str:
    return f"match-{number}.html"
