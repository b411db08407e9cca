"""A tournament's pages."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from gameengines.arena import Results, Standing, bracket
from gameengines.arena.results import rate_cells
from gameengines.arena.standings import HEADINGS, against
from gameengines.core.errors import Problem
from gameengines.core.narration import verdict
from gameengines.core.record import replay, story
from gameengines.core.spec import GameSpec
from gameengines.core.text import Text
from gameengines.study.pages import render
from gameengines.study.tournaments.entries import Refusal, cited
from gameengines.study.tournaments.matches import Match

MAX_LOGS = 20  # games on a match's page
_MARK = b'<meta name="generator" content="gameengines">'
_WITHHELD = Text(
    "There is a mistake ({code}). The organiser has the details.",
    "誤りがあります（{code}）。詳細は主催者まで。",
)


def front_pages(
    cup: Any, opponents: Mapping[str, Standing], lang: str, frame: Mapping[str, object], *, plans: bool
) -> dict[str, str]:
    """The results and the entrants, by file name."""
    pairs = cup.results.pairs
    pages = {pair: _match_file(number) for number, pair in enumerate(pairs, 1)}
    values = {
        **frame,
        "cup": cup,
        "plans": plans,
        "standings": cup.standings,
        "opponents": opponents,
        "titles": {entry.name: entry.title for entry in cup.entries},
        "places": {entry.name: number for number, entry in enumerate(cup.entries, 1)},
        "pages": pages | {(b, a): page for (a, b), page in pages.items()},
        "refused": [(Path(each.file).name, _reasons(each, plans)) for each in cup.refused],
        # Without its plans, a sheet may end in their heading alone.
        "texts": [
            each.entrant.text if plans else re.sub(r"\n[^\n:]*:\s*\Z", "", each.entrant.sheet)
            for each in cup.entries
        ],
        "against": lambda name, other: against(pairs, name, other),
        "rate_cells": rate_cells,
        "headings": HEADINGS,
        "bracket": bracket,
    }
    return {name: render(f"site/{name}", lang, **values) for name in ("index.html", "entrants.html")}


def _reasons(refusal: Refusal, plans: bool) -> list[Text]:
    """A message may quote its line, which is a plan's or, if it belongs to no field, could be."""

    def public(problem: Problem) -> Problem:
        private = problem.field == "plans" or (problem.field == "sheet" and problem.line is not None)
        if plans or refusal.over_limits or not private:
            return problem
        return Problem(problem.field, problem.code, _WITHHELD.format(code=problem.code), line=problem.line)

    return [*{cited(public(problem)): None for problem in refusal.problems}]


def match_page(spec: GameSpec, lang: str, frame: Mapping[str, object], results: Results, match: Match) -> str:
    """The first games of a long match, and its last two, which decide a tie-break."""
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
                "verdict": verdict(record.outcome, spec.endings, names),
                "forfeited": [names[seat] for seat in forfeited],
                "board": spec.game.render(spec.game.view(record.start, None), lang=lang, names=names),
                "log": [(line, getattr(event, "minor", False)) for event, line in told],
            }
        )
    return render("site/match.html", lang, **frame, entries=match.entries, results=results, games=games)


def write(folder: Path, front: Mapping[str, str], matches: Iterable[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.iterdir():
        if re.fullmatch(r"match-\d+\.html", old.name) and _MARK in old.read_bytes():
            old.unlink()
    for name, page in front.items():
        (folder / name).write_bytes(page.encode())
    for number, page in enumerate(matches, 1):
        (folder / _match_file(number)).write_bytes(page.encode())


def _match_file(number: int) -> str:
    return f"match-{number}.html"
