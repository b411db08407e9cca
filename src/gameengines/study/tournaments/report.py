"""A tournament's results: as a table, and as a site."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import attrs

from gameengines.arena.bracket import BYE, Bracket
from gameengines.arena.results import INTERVAL, rate_cells
from gameengines.arena.standings import HEADINGS, SHARE, Standing, Standings, against
from gameengines.core.record import Record
from gameengines.core.spec import GameSpec
from gameengines.core.stream import derive
from gameengines.data.validation import check_whole
from gameengines.study.outputs import write_site
from gameengines.study.tournaments import site
from gameengines.study.tournaments.entries import Entry, Refusal, named
from gameengines.study.tournaments.matches import Fixture, Stage
from gameengines.text.display import Shown, columns, shorten
from gameengines.text.errors import RulesError
from gameengines.text.phrases import COMMA, LINES, Text

_POINTS = Text(" (experience: {n})", "（経験点{n}）")
_CHALLENGER = Text("the best of the losers, who challenges for the bye", "敗者復活戦の勝者（不戦勝に挑戦）")


@attrs.frozen
class Tournament(Shown):
    """What `tournament` played. ``str()`` gives a table, and `~gameengines.to_json` plain data.

    Attributes:
        spec: The game.
        options: Its options, as given.
        seed: The seed that gives this tournament again.
        games: How many there were in a match, before any tie-break; in a lasting one, in its last round.
        entries: Those who played, in the order of their files.
        refused: Those who could not.
        results: The league or the bracket.
        challenger: The name of the one entry that met the others, if that is how it was played.
        points: In a lasting tournament, the experience that each entrant has left.
        withdrawn: In a lasting tournament, those who have left it.
        challenges: In a lasting tournament, whether losers challenge for the bye in every round.
        title: In a lasting tournament, the title that is remembered for its site.
        lang: In a lasting tournament, the language that is remembered for its site.
        notices: In a lasting tournament, what the call did with the file, for the organiser.
    """

    spec: GameSpec = attrs.field(eq=False)
    options: Mapping[str, Any] = attrs.field(hash=False)
    seed: int
    games: int
    entries: tuple[Entry, ...]
    refused: tuple[Refusal, ...]
    results: Standings | Bracket = attrs.field(hash=False, repr=False)
    challenger: str | None
    points: Mapping[str, int] = attrs.field(factory=dict, kw_only=True, hash=False, repr=False)
    withdrawn: tuple[str, ...] = attrs.field(default=(), kw_only=True, repr=False)
    challenges: bool = attrs.field(default=False, kw_only=True, repr=False)
    title: str = attrs.field(default="", kw_only=True, repr=False)
    lang: str = attrs.field(default="en", kw_only=True, repr=False)
    notices: tuple[Text, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)
    _remarks: tuple[Text, ...] = attrs.field(kw_only=True, eq=False, repr=False)
    _fixtures: tuple[Fixture, ...] = attrs.field(kw_only=True, eq=False, repr=False)
    _stages: Mapping[str, tuple[Stage, ...]] = attrs.field(factory=dict, kw_only=True, eq=False, repr=False)
    _games_by_round: tuple[int, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)

    json_fields = (
        *("format", "options", "seed", "games", "challenger"),
        *("champion", "standings", "refused", "entries", "matches", "points", "withdrawn"),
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
        if isinstance(self.results, Bracket):
            return self.results.champion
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
            if each.names
        )

    def replay(self, a: str, b: str, game: int = 0, *, round: int | None = None) -> Record[Any]:
        """Play a game of the match between two names again, counting from 0. No records are kept.

        If they met more than once, give the `round`.
        """
        fixture = _fixture(self, a, b, round)
        return fixture.match.game(check_whole("game", game, 0, fixture.results.games - 1)).record

    def explain(self, a: str, b: str, game: int = 0, *, round: int | None = None, lang: str = "en") -> str:
        """The log of `replay`, with the reason for each choice. It quotes the plans of both."""
        fixture = _fixture(self, a, b, round)
        return fixture.match.explained(check_whole("game", game, 0, fixture.results.games - 1), lang)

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
        notes = [*_round_notes(self), *self._remarks]
        heading = f"{self.spec.title[lang]}: {_setting(self)[lang]}"
        return "\n\n".join(filter(None, [heading, results, LINES.join(notes)[lang]]))

    def write_site(
        self,
        folder: str | os.PathLike[str],
        lang: str | None = None,
        *,
        title: str | None = None,
        plans: bool = False,
        executor: Executor | None = None,
    ) -> Path | None:
        """Write the results, the entrants and each match's log as pages. It takes the extra ``reports``.

        Args:
            folder: Where to put ``index.html`` and the rest. A file that someone else wrote is never
                replaced.
            lang: ``"en"`` or ``"ja"``; by default, the one that is remembered.
            title: The tournament's name; by default, the one that is remembered, or else the game's.
            plans: Whether to publish the entrants' plans.
            executor: Where to replay the games for their logs.

        Returns:
            The folder, such as ``FOLDER.old``, to which pages were first copied because they had been edited
            or were another tournament's. None if there were no such pages.
        """
        frame = {"title": title or self.title or self.spec.title, "setting": _setting(self)}
        lang = lang or self.lang
        front = site.front_pages(
            self, self._fixtures, self._stages, _opponents(self), lang, frame, plans=plans
        )
        logs = site.match_pages(self.spec, self._fixtures, lang, frame, executor)
        return write_site(Path(folder), itertools.chain(front, logs), _identity(self))


def _identity(cup: Tournament) -> str:
    """What tells this tournament's site from another's. It stays the same from round to round."""
    if cup.points:
        return f"{derive(cup.seed, 'site', cup.entries[0].key):x}"
    keys = sorted(each.key for each in cup.entries)
    facts = (cup.format, cup.games, cup.challenger, dict(cup.options), *keys)
    return f"{derive(cup.seed, 'site', ascii(facts)):x}"


def _fixture(cup: Tournament, a: str, b: str, round: int | None) -> Fixture:
    names = {named(name, cup.entries).name for name in (a, b)}
    found = [each for each in cup._fixtures if {*each.names} == names and round in (None, each.round)]
    if len(found) == 1:
        return found[0]
    text = Text("{a} and {b} did not meet.", "{a} と {b} は対戦していません。")
    if found:
        text = Text(
            "{a} and {b} met more than once. Give the round.",
            "{a} と {b} は複数回対戦しました。回戦を指定してください。",
        )
    raise RulesError("bad_value", text.format(a=shorten(a), b=shorten(b)))


def _round_notes(cup: Tournament) -> Iterator[Text]:
    """For the organiser of a lasting tournament: what happened beside the last round, and what comes next."""
    if not (cup.points and isinstance(cup.results, Bracket)):
        return
    number, titles = len(cup.results.rounds), {entry.name: entry.title for entry in cup.entries}
    for name, stages in cup._stages.items():
        if len(stages) > 1 and stages[-1].round == number:
            changes = COMMA.join(stages[-1].changes or [Text("free changes only", "無料の変更のみ")])
            yield Text("New entry: {who}: ", "更新：{who}：").format(who=titles[name]) + changes
    for each in cup._fixtures:
        if (each.round, each.kind) == (number, "challenge"):
            text = Text(
                "{b}, the best of the losers, challenged {a}.", "敗者復活の {b} が {a} に挑戦しました。"
            )
            yield text.format(a=titles[each.names[0]], b=titles[each.names[1]])
    if cup.withdrawn:
        yield Text("Withdrawn: ", "棄権：") + COMMA.join(titles[name] for name in cup.withdrawn)
    if cup.champion:
        yield Text("Champion: ", "優勝：") + titles[cup.champion]
    else:
        yield Text("Round {n} will be:", "{n}回戦の組み合わせ：").format(n=number + 1)
    for pair in filter(None, cup.results.upcoming):
        sides = [
            titles[name] + (_POINTS.format(n=cup.points[name]) if cup.points[name] else "") for name in pair
        ]
        yield Text("  ") + Text(" - ").join([*sides, _CHALLENGER if cup.challenges else BYE][:2])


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
    by_round = cup._games_by_round
    games = Text("Games in a match: {n:,}.", "1対戦{n:,}試合。").format(n=cup.games)
    if len({*by_round}) > 1:
        text = Text("Games in a match, round by round: {all}.", "1対戦の試合数は、1回戦から順に{all}。")
        games = text.format(all=COMMA.join(map(str, by_round)))
    setting = kind + Text(". ", "。") + games
    # A lasting tournament's seed gives the dice of the rounds to come, and even a final may be taken back.
    if cup.points:
        return setting
    return setting + Text(" Seed: {seed}.", "シード：{seed}。").format(seed=cup.seed)
