"""A finished tournament: as a table, and as a site."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import attrs

from gameengines.arena import Bracket, Standing, Standings
from gameengines.arena.results import INTERVAL, rate_cells
from gameengines.arena.standings import HEADINGS, SHARE, against
from gameengines.arena.tasks import Task, in_order
from gameengines.core.display import Shown, columns
from gameengines.core.errors import RulesError
from gameengines.core.record import Record
from gameengines.core.spec import GameSpec
from gameengines.core.text import LINES, Text
from gameengines.core.validation import check_whole
from gameengines.study.setting import seats_of
from gameengines.study.tournaments import site
from gameengines.study.tournaments.entries import Entry, Refusal, problem_lines, refusal_lines
from gameengines.study.tournaments.matches import Match


@attrs.frozen
class Tournament(Shown):
    """What `tournament` played. ``str()`` gives a table, and `~gameengines.to_json` plain data.

    Attributes:
        spec: The game.
        options: Its options, as given.
        seed: The seed that gives this tournament again.
        games: How many there were in a match, before any tie-break.
        entries: Those who played, in the order of their files.
        refused: Those who could not.
        results: The league or the bracket.
        challenger: The name of the one entry that met the others, if that is how it was played.
    """

    spec: GameSpec = attrs.field(eq=False)
    options: Mapping[str, Any] = attrs.field(hash=False)
    seed: int
    games: int
    entries: tuple[Entry, ...]
    refused: tuple[Refusal, ...]
    results: Standings | Bracket = attrs.field(hash=False, repr=False)
    challenger: str | None

    json_fields = (
        *("format", "options", "seed", "games", "challenger"),
        *("champion", "standings", "refused", "entries", "matches"),
    )

    @property
    def format(self) -> str:
        """``"league"`` or ``"knockout"``."""
        return "knockout" if isinstance(self.results, Bracket) else "league"

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Each entry's figures, the best first."""
        return self.results.standings

    @property
    def champion(self) -> str | None:
        """Who alone ranks first; None if nobody does, or if there was a challenger."""
        first, second, *_ = self.standings
        return first.name if first.rank < second.rank and self.challenger is None else None

    @property
    def matches(self) -> tuple[dict[str, Any], ...]:
        """Each match's ``names`` and ``results``. In a knock-out: its ``round``, from 1, and ``winner`` too.

        A bye has one name, and None for its results.
        """
        if isinstance(self.results, Standings):
            return self.results.matches
        return tuple(
            {"round": number, "names": each.names, "winner": each.winner, "results": each.results}
            for number, pairings in enumerate(self.results.rounds, 1)
            for each in pairings
        )

    def replay(self, a: str, b: str, game: int = 0) -> Record[Any]:
        """Play a game of the match between two names again, counting from 0. No records are kept."""
        pairs = self.results.pairs
        if (pair := (a, b) if (a, b) in pairs else (b, a)) not in pairs:
            raise RulesError("bad_value", f"{a!r} and {b!r} did not meet.")
        match = _matches(self)[pair]
        return match.game(check_whole("game", game, 0, pairs[pair].games - 1)).record

    def __str__(self) -> str:
        return self.table()

    def table(self, lang: str = "en") -> str:
        """The results, and then what was wrong with any entry."""
        titles = {entry.name: entry.title for entry in self.entries}
        if self.challenger is None:
            results = self.results.table(lang, titles)
        else:
            rows = [["", *(x[lang] for x in (*HEADINGS[1:], SHARE, INTERVAL))]]
            for name, met in _opponents(self).items():
                figures = map(str, [met.wins, met.draws, met.losses, met.forfeits])
                rows.append([titles[name][lang], *figures, *rate_cells(met.points, met.games)])
            results = columns(rows)
        notes = [*refusal_lines(self.refused)]
        for entry in self.entries:
            if entry.entrant.warnings:
                notes += problem_lines(
                    Text("Warnings: {file}", "警告：{file}"), entry.file, entry.entrant.warnings
                )
        heading = f"{self.spec.title[lang]}: {_setting(self)[lang]}"
        return "\n\n".join(filter(None, [heading, results, LINES.join(notes)[lang]]))

    def write_site(
        self,
        folder: str | os.PathLike[str],
        lang: str = "en",
        *,
        title: str | None = None,
        plans: bool = False,
        executor: Executor | None = None,
    ) -> None:
        """Write the results, the entrants and each match's log as pages. It takes the extra ``reports``.

        Args:
            folder: Where to put ``index.html`` and the rest. The pages of an earlier tournament are replaced.
            lang: ``"en"`` or ``"ja"``.
            title: The tournament's name; by default, the game's.
            plans: Whether to publish the entrants' plans, and the messages that may quote them.
            executor: Where to replay the games for their logs.
        """
        pairs = self.results.pairs
        frame = {"title": title or self.spec.title, "setting": _setting(self)}
        front = site.front_pages(self, _opponents(self), lang, frame, plans=plans)
        page = functools.partial(site.match_page, self.spec, lang, frame)
        tasks = (
            Task(functools.partial(page, pairs[pair]), (match,)) for pair, match in _matches(self).items()
        )
        site.write(Path(folder), front, in_order(tasks, executor))


def _matches(cup: Tournament) -> dict[tuple[str, str], Match]:
    variant, entries = cup.spec.variant(cup.options), {entry.name: entry for entry in cup.entries}
    players = seats_of(cup.spec, variant)
    return {(a, b): Match(variant, players, cup.seed, (entries[a], entries[b])) for a, b in cup.results.pairs}


def _opponents(cup: Tournament) -> dict[str, Standing]:
    """The challenger's figures against each of the others, its worst first."""
    pairs = cup.results.pairs if cup.challenger else {}
    met = {each.name: against(pairs, cup.challenger or "", each.name) for each in cup.entries}
    return dict(sorted(((name, x) for name, x in met.items() if x), key=lambda item: item[1].points))


def _setting(cup: Tournament) -> Text:
    if cup.challenger is not None:
        name = next(entry.title for entry in cup.entries if entry.name == cup.challenger)
        kind = Text("{name} against a field of {n}", "{name}と{n}名との対戦").format(
            name=name, n=len(cup.entries) - 1
        )
    elif cup.format == "league":
        kind = Text("A league of {n}", "{n}名のリーグ戦").format(n=len(cup.entries))
    else:
        kind = Text("A knock-out of {n}", "{n}名の勝ち抜き戦").format(n=len(cup.entries))
    text = Text(
        "{kind}. Games in a match: {games:,}. Seed: {seed}.", "{kind}。1対戦{games:,}試合、シード{seed}。"
    )
    return text.format(kind=kind, games=cup.games, seed=cup.seed)
