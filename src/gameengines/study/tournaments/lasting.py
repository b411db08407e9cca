"""A knock-out that lasts: each call plays the next round of the bracket that a file keeps."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, Literal

import attrs

from gameengines.arena import Results
from gameengines.arena.bracket import play_bracket
from gameengines.arena.running import MAX_GAMES
from gameengines.core.spec import GameSpec
from gameengines.core.stream import derive, stated_seed
from gameengines.data.files import check_writable
from gameengines.data.options import options_of
from gameengines.data.validation import check_whole, refuse
from gameengines.games import find
from gameengines.study.setting import seats_of
from gameengines.study.tournaments import draws
from gameengines.study.tournaments.entries import Entries, Entry, admit, gather, named, too_few
from gameengines.study.tournaments.growth import renewed, submission
from gameengines.study.tournaments.history import History, pairing
from gameengines.study.tournaments.ledger import Ledger, Meeting, Round, Score, read_ledger, write_ledger
from gameengines.study.tournaments.matches import Match, play_all
from gameengines.study.tournaments.report import Tournament
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text

_GAMES = 10
_FIXED = Text(
    "This tournament has its own {what}, which a later round cannot change.",
    "この大会の{what}は1回戦で決まっていて、変更できません。",
)


def play_round(
    game: str | GameSpec,
    entries: Entries = (),
    *,
    state: str | os.PathLike[str],
    options: Mapping[str, object] | None = None,
    games: int | None = None,
    seed: int | None = None,
    draw: Literal["lot", "seeded"] | Sequence[str] | None = None,
    challenge: bool = False,
    withdraw: Iterable[str] = (),
    round: int | None = None,
    preview: bool = False,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Tournament:
    """Play the next round of a knock-out, or its first if there is no `state` file yet.

    The file is written in one go once the round is over, so a run that is cut short changes nothing. Once
    there is a champion, this only gives the tournament.

    Args:
        game: Its name in the catalog, or its spec.
        entries: As for `tournament`. After round 1 they are the new entries of those who are still in.
            Whoever sends none, or one that is refused, plays on unchanged.
        state: The file that keeps the tournament. It holds the plans and the seed, so it is the organiser's.
        options: The rules. They are fixed in round 1.
        games: How many there are in each match of this round. By default as in round 1, where it is 10.
        seed: Fixed in round 1. With None one is picked.
        draw: For round 1: by ``"lot"``; ``"seeded"``, in the order of `entries`; or the names from the top
            of the bracket, with ``"-"`` for an empty place.
        challenge: Whether the best of the last round's losers challenge the holders of byes. Given in round
            1, it holds for every round, and the bracket has as few byes as it can.
        withdraw: The names of entrants who leave before this round.
        round: The round that is meant, from 1. If it has been played, nothing is played or changed.
        preview: Whether to give the round without keeping it. The same entries then give the same round.
        executor: Where to play, as in `gameengines.arena.run`.
        progress: Called with the matches done and their total.

    Returns:
        The tournament so far. Its ``refused`` are this round's.

    Raises:
        RulesError: As `tournament` does, or for an argument that disagrees with the file.
        FormatError: If the file keeps no tournament.
    """
    spec = find(game)
    if not preview:
        check_writable(state)
    history = _history(spec, state) if Path(state).exists() else None
    played = len(history.ledger.rounds) if history else 0
    if round is not None:
        check_whole("round", round, 1, played + 1)
    if history:
        _check_same(history, options, seed)
        if len(history.next_places()) == 1 or (round is not None and round <= played):
            return history.tournament([], [])
        if draw is not None:
            raise RulesError("bad_value", _FIXED.format(what=Text("draw", "組み合わせ")))
    usual = history.ledger.rounds[0].games if history else _GAMES
    games = check_whole("games", usual if games is None else games, 1, MAX_GAMES)

    variant = (history.variant if history else spec.variant(options or {})).in_round(played + 1)
    sources, passed_over = gather(spec, variant, entries)
    if history:
        still_in = {name: history.points(name, played) for name in history.next_places() if name}
        accepted, refused, late = renewed(variant, sources, [*history.entries(played).values()], still_in)
        earlier, places, passed_over = history.ledger, history.next_places(), passed_over + late
        ledger = attrs.evolve(earlier, rounds=(*earlier.rounds, Round(games, accepted, (), (), ())))
    else:
        admitted, refused = admit(variant, sources)
        if len(admitted) < 2:
            raise too_few(refused)
        ledger = _opened(spec, options or {}, stated_seed(seed), admitted, games, draw or "lot", challenge)
        places = [*ledger.places]
    ledger = _Round(History(spec, ledger), executor, progress).played(
        places, withdraw, challenge or ledger.challenges
    )
    if not preview:
        write_ledger(state, ledger)
    return History(spec, ledger).tournament(refused, passed_over)


def load_tournament(state: str | os.PathLike[str], game: str | GameSpec | None = None) -> Tournament:
    """The tournament that `play_round` keeps in a file. Give the `game` if it is not in the catalog."""
    return _history(game and find(game), state).tournament([], [])


def take_back(state: str | os.PathLike[str]) -> int:
    """Take back the last round that `play_round` has played, and give its number.

    The file as it was is kept beside it, with ``.old`` after its name. Taking back round 1 leaves only that.
    """
    ledger = read_ledger(state)
    write_ledger(f"{os.fspath(state)}.old", ledger)
    if ledger.rounds[1:]:
        write_ledger(state, attrs.evolve(ledger, rounds=ledger.rounds[:-1]))
    else:
        Path(state).unlink()
    return len(ledger.rounds)


def _history(spec: GameSpec | Literal[""] | None, state: str | os.PathLike[str]) -> History:
    ledger = read_ledger(state)
    if spec and spec.name != ledger.game:
        raise RulesError("bad_value", _FIXED.format(what=Text("game", "ゲーム")))
    return History(spec or find(ledger.game), ledger)


def _check_same(history: History, options: Mapping[str, object] | None, seed: int | None) -> None:
    if seed not in (None, history.ledger.seed):
        raise RulesError("bad_value", _FIXED.format(what=Text("seed", "シード")))
    if options and history.spec.variant(options) != history.variant:
        raise RulesError("bad_value", _FIXED.format(what=Text("rules", "ルール")))


def _opened(
    spec: GameSpec,
    options: Mapping[str, Any],
    seed: int,
    entries: Sequence[Entry],
    games: int,
    draw: str | Sequence[str],
    challenges: bool,
) -> Ledger:
    """A tournament whose first round is drawn, and not yet played."""
    variant = spec.variant(options)
    if seats_of(spec, variant) < 2:
        raise RulesError("bad_value", Text("A match needs two seats.", "対戦には席が2つ以上必要です。"))
    if draw in ("lot", "seeded"):
        seeds = draws.by_lot(entries, seed) if draw == "lot" else [entry.name for entry in entries]
        places = draws.packed(seeds) if challenges else draws.spread(seeds)
    elif isinstance(draw, str):
        raise refuse("draw", '"lot", "seeded" or a list of names', draw)
    else:
        seeds = [*filter(None, places := draws.given(draw, entries))]
    keys = {entry.name: entry.key for entry in entries}
    # A later release may have a later revision, and must go on by this one.
    options = options_of(options) | ({"revision": variant.revision} if hasattr(variant, "revision") else {})
    first = Round(
        games,
        {name: submission(e.file, e.entrant) for name in seeds for e in entries if e.name == name},
        (),
        (),
        (),
    )
    return Ledger(
        spec.name, seed, options, {name: keys[name] for name in seeds}, tuple(places), challenges, (first,)
    )


class _Round:
    """Plays the last round of a ledger, which so far has only its entries."""

    def __init__(
        self, history: History, executor: Executor | None, progress: Callable[[int, int], object] | None
    ):
        self.history, self.ledger, self.executor, self.progress = history, history.ledger, executor, progress
        self.number = len(self.ledger.rounds)
        self.entries, self.seeds = history.entries(self.number), list(self.ledger.keys)

    def played(self, places: Sequence[str | None], withdraw: Iterable[str], challenge: bool) -> Ledger:
        leaving = [named(name, [*self.entries.values()]).name for name in withdraw]
        places = [None if name in leaving else name for name in places]
        if not any(places):
            raise RulesError("bad_value", Text("Nobody would be left.", "出場者がいなくなります。"))
        neighbours = zip(places[::2], places[1::2], strict=True)
        meetings = [
            Meeting(tuple(sorted(filter(None, pair), key=self.seeds.index)), self.ledger.seed)
            for pair in neighbours
        ]
        byes = [place for place, each in enumerate(meetings) if len(each.names) == 1]
        side_contest, challengers = self._side_contest(leaving) if challenge and byes else ([], [])
        for place, challenger in zip(byes, challengers, strict=False):
            seed = derive(self.ledger.seed, "challenge", self.number) % 10**9
            meetings[place] = Meeting((*meetings[place].names, challenger), seed, is_challenge=True)
        last = attrs.evolve(
            self.ledger.rounds[-1],
            withdrawn=tuple(leaving),
            side_contest=tuple(side_contest),
            meetings=tuple(self._scored(meetings)),
        )
        return attrs.evolve(self.ledger, rounds=(*self.ledger.rounds[:-1], last))

    def _side_contest(self, leaving: Sequence[str]) -> tuple[list[Meeting], list[str]]:
        """A knock-out among the last round's losers: its matches, and the losers with the best first."""
        last = self.ledger.rounds[-2].meetings if self.number > 1 else ()
        losers = [name for met in last for name in met.names if name not in (pairing(met).winner, *leaving)]
        seed, meetings = derive(self.ledger.seed, "side contest", self.number) % 10**9, list[Meeting]()

        def play(pairs: list[tuple[str, str]]) -> list[Results]:
            meetings.extend(scored := self._scored([Meeting(pair, seed) for pair in pairs]))
            return [each.score.results() for each in scored if each.score]

        if len(losers) < 2:
            return [], losers
        bracket = play_bracket(sorted(losers, key=self.seeds.index), play)
        return meetings, [line.name for line in bracket.standings]

    def _scored(self, meetings: Sequence[Meeting]) -> list[Meeting]:
        variant, players = self.history.variant, self.history.players
        matches = [
            Match(variant, players, met.seed, (self.entries[met.names[0]], self.entries[met.names[1]]))
            for met in meetings
            if len(met.names) == 2
        ]
        scores = []
        for results in play_all(matches, self.ledger.rounds[-1].games, decisive=True, executor=self.executor):
            scores.append(Score.of(results))
            if self.progress is not None:
                self.progress(len(scores), len(matches))
        return [attrs.evolve(met, score=scores.pop(0)) if len(met.names) == 2 else met for met in meetings]
