"""Running a tournament."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Literal

from gameengines.arena.bracket import Bracket, play_bracket
from gameengines.arena.results import Results
from gameengines.arena.running import MAX_GAMES
from gameengines.arena.standings import Standings
from gameengines.core.spec import NO_OPTIONS, GameSpec
from gameengines.core.stream import stated_seed
from gameengines.data.validation import any_of, check_whole, refuse
from gameengines.games import find
from gameengines.study.tournaments.draws import by_lot
from gameengines.study.tournaments.entries import Entries, Intake, in_playing_order
from gameengines.study.tournaments.matches import Fixture, Matchup, check_seats, play_all
from gameengines.study.tournaments.report import Tournament
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text

_FORMATS = ("league", "knockout")


def tournament(
    game: str | GameSpec,
    entries: Entries,
    *,
    format: Literal["league", "knockout"] = "league",
    options: Mapping[str, object] = NO_OPTIONS,
    games: int = 10,
    seed: int | None = None,
    challenger: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Tournament:
    """Read what players have handed in, and let those whose entries are sound play.

    The same entries and seed give the same tournament, on any executor. Neither their order nor the
    names of their files matter.

    Args:
        game: Its name in the catalog, or its spec.
        entries: Character sheets if the game has characters, and otherwise plans. Give a list of files,
            folders and names of the game's own bots or characters; or the texts themselves, by file name.
        format: In a league everyone meets everyone. In a knock-out the places and the byes are drawn by lot,
            and a level match has up to ten more games before it goes to the one drawn higher.
        options: The rules, with any limits on entries.
        games: How many there are in a match. Each deal is played twice, with the seats changed.
        seed: With None one is picked, and the tournament states it.
        challenger: Play only this entry's matches of a league, to see whom it loses to.
        executor: Where to play, as in `gameengines.arena.run`.
        progress: Called with the matches done and their total.

    Raises:
        RulesError: ``too_few_entries``, with the reason for each refusal, unless two can play;
            ``no_such_entry`` for a path that does not exist; or for a bad option.

    Example:
        >>> from gameengines import study
        >>> cup = study.tournament("combinator", {"ann": "play S;", "bo": "play I;", "cy": "play"}, seed=1)
        >>> len(cup.standings), cup.refused[0].file
        (2, 'cy')
    """
    spec, games, intake = find(game), check_whole("games", games, 1, MAX_GAMES), Intake()
    _check_format(format, challenger)
    seed = stated_seed(seed)
    rules = check_seats(spec.variant(options))
    sources = intake.gather(rules, entries)
    if challenger is not None and not any(_same(file, challenger) for file, _ in sources):
        sources += intake.gather(rules, [challenger])
    admitted = intake.admit(rules, sources)
    tried = next((each.name for each in admitted if challenger and _same(each.file, challenger)), None)
    if len(admitted) < 2:
        raise intake.too_few()
    if challenger is not None and tried is None:
        raise intake.too_few(Text("The challenger cannot play.", "挑戦者が出場できません。"))
    by_name, fixtures = {entry.name: entry for entry in in_playing_order(admitted)}, list[Fixture]()
    meetings = [pair for pair in itertools.combinations(by_name, 2) if tried is None or tried in pair]
    total = len(admitted) - 1 if format == "knockout" else len(meetings)

    def play(pairs: Sequence[tuple[str, ...]], round: int = 0) -> Iterator[Results]:
        matches = [Matchup(rules, seed, (by_name[a], by_name[b])) for a, b in pairs]
        all_results = play_all(matches, games, decisive=format == "knockout", executor=executor)
        for match, results in zip(matches, all_results, strict=True):
            fixtures.append(Fixture(match, results, round))
            if progress is not None:
                progress(len(fixtures), total)
            yield results

    played: Standings | Bracket
    if format == "knockout":
        seeds, numbers = by_lot(admitted, seed), itertools.count(1)
        played = play_bracket(seeds, lambda due: play([each.names for each in due], next(numbers)))
    else:
        played = Standings(dict(zip(meetings, play(meetings), strict=True)))
    listed = tuple(sorted(admitted, key=lambda entry: os.path.normpath(entry.file)))
    return Tournament(
        spec,
        dict(options),
        seed,
        games,
        listed,
        tuple(intake.refused),
        played,
        tried,
        remarks=tuple(intake.remarks()),
        fixtures=tuple(fixtures),
    )


def _check_format(format: str, challenger: object) -> None:
    if format not in _FORMATS:
        raise refuse("format", any_of(_FORMATS), format)
    if challenger is not None and format != "league":
        text = Text("A challenger can be tried only in a league.", "挑戦者を試せるのはリーグ戦だけです。")
        raise RulesError("bad_value", text)


def _same(file: str, other: str | os.PathLike[str]) -> bool:
    return Path(file).absolute() == Path(other).absolute()
