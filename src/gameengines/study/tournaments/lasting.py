"""A knock-out that is stored in a file. Each call plays one round, or takes one back."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, Literal

import attrs

from gameengines.arena.running import MAX_GAMES
from gameengines.core.spec import GameSpec
from gameengines.core.stream import derive, stated_seed
from gameengines.data.files import keep_copy, locked
from gameengines.data.options import options_of
from gameengines.data.validation import any_of, check_type, check_whole, refuse
from gameengines.games import find
from gameengines.study.tournaments import rounds
from gameengines.study.tournaments.entries import Entries, Intake
from gameengines.study.tournaments.history import History
from gameengines.study.tournaments.ledger import Ledger, read_ledger, write_ledger
from gameengines.study.tournaments.report import Tournament
from gameengines.text.display import printable
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text

Publish = Callable[[Tournament], object]
_GAMES = 10
_SEARCHABLE = 2**80  # a seed below this could be found from the dice of a published round
_FIXED = Text(
    "This tournament has its own {what}, which a later round cannot change.",
    "この大会の{what}は1回戦で決まっていて、変更できません。",
)
_NEW = Text(
    "{state} does not exist, so this starts a new tournament.", "{state} がないので、新しい大会を始めます。"
)
_SMALL_SEED = Text(
    "A seed this small can be found from a published round. For a secret one, give none.",
    "この大きさのシードは、公開した回戦から割り出せます。秘密にするには、シードを指定しないでください。",
)
_OTHER_DICE = Text(
    "The dice are picked when the round is kept, so its results will differ from these.",
    "乱数は記録するときに決まるので、本番の結果はこれとは異なります。",
)
_KEPT = Text("Round {n} is kept in {state}.", "{n}回戦を {state} に記録しました。")
_OVER = Text("Round {n} is already over. Nothing was played.", "{n}回戦は終わっています。対戦は行いません。")
_FINISHED = Text(
    "The tournament has its champion. Nothing was played.", "優勝者は決まっています。対戦は行いません。"
)
_STOPPED = Text(
    "The last run was stopped before its site was whole, so this run only writes the site. "
    "The tournament stands after round {n}.",
    "前回の実行はサイトを書き終える前に止まったので、今回はサイトだけを書き出します。"
    "大会は{n}回戦まで終わっています。",
)
_UNDONE = Text(
    "Round {n} is taken back. {old} has it.", "{n}回戦を取り消しました。取り消す前の記録は {old} にあります。"
)
_WOULD_UNDO = Text("This would take back round {n}.", "実行すると、{n}回戦を取り消します。")
_NOT_PLAYED = Text(
    "Round {n} has not been played. Nothing was taken back.",
    "{n}回戦はまだ行われていません。何も取り消しません。",
)
_NOT_LAST = Text(
    "Only the last round can be taken back, and that is round {n}.", "取り消せるのは、最後の{n}回戦だけです。"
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
    late: Entries = (),
    round: int | None = None,
    preview: bool = False,
    title: str | None = None,
    lang: str | None = None,
    publish: Publish | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Tournament:
    """Play the next round of a knock-out, or its first if there is no `state` file yet.

    The file is locked meanwhile, and written in one go once the round is over. Once there is a champion,
    nothing more is played.

    Args:
        game: Its name in the catalog, or its spec.
        entries: As for `tournament`. After round 1 they are the new entries of those who are still in.
            Whoever sends none, or one that is refused, plays on unchanged.
        state: The file that keeps the tournament. It holds the plans and the seed, so it is the organiser's.
        options: The rules. They are fixed in round 1.
        games: How many there are in each match of this round. By default as in round 1, where it is 10.
        seed: Fixed in round 1. With None it is secret. Whoever can guess it can play the next round at home.
        draw: For round 1: by ``"lot"``; ``"seeded"``, in the order of `entries`; or the names from the top
            of the bracket, with ``"-"`` for an empty place.
        challenge: Whether the best of the last round's losers challenges the holder of a bye. Given in round
            1, it holds for every round, and the bracket has as few byes as it can.
        withdraw: The names of entrants who leave before this round. Their opponents get byes.
        late: New entrants, who each meet the holder of a bye. If `round` is the last that was played, they
            take its byes, and only their matches are played.
        round: The round that is meant, from 1. If it has been played, it is not played again.
        preview: Whether to give the round without keeping or publishing anything.
        title: The site's title. It is remembered.
        lang: The site's language. It is remembered.
        publish: Called with the tournament once it is kept, to write its site. If that is cut short, the next
            call with `publish` and no `round` plays nothing, and only publishes.
        executor: Where to play, as in `gameengines.arena.run`.
        progress: Called with the matches done and their total.

    Returns:
        The tournament so far. Its ``refused`` and its ``notices`` are this call's.

    Raises:
        RulesError: As `tournament` does, or for an argument that disagrees with the file.
        FormatError: If the file keeps no tournament, or a damaged one.
        GameError: ``in_use``, while another run has the file.
    """
    spec, intake, remembered = find(game), Intake(), _remembered(title, lang)
    file = _StateFile(state, spec, preview, publish)
    with file.held():
        history = file.read() if Path(state).exists() else None
        earlier = history.ledger.rounds if history else ()
        if round is not None:
            check_whole("round", round, 1, len(earlier) + 1)
        if games is None:
            games = earlier[0].games if earlier else _GAMES
        games = check_whole("games", games, 1, MAX_GAMES)

        if history is None:
            intake.notices.append(_NEW.format(state=file.name))
            settings = rounds.Settings(
                options or {}, _first_seed(seed, intake), games, draw or "lot", challenge
            )
            ledger = rounds.opened(spec, entries, intake, settings)
            history = History(spec, ledger)
        else:
            _check_same(history, options, seed)
            is_catching_up = bool(late) and round == len(earlier)
            is_repeat = publish is not None and round is None
            if why := _why_not_play(history.ledger, None if is_catching_up else round, is_repeat=is_repeat):
                intake.notices.append(why)
                return file.finish(history.of(attrs.evolve(history.ledger, **remembered)), intake)
            if draw is not None and not is_catching_up:
                raise RulesError("bad_value", _FIXED.format(what=Text("draw", "組み合わせ")))
            ledger = history.ledger if is_catching_up else rounds.continued(history, entries, intake, games)
        if preview and (ledger.secret is None or (not earlier and seed is None)):
            intake.notices.append(_OTHER_DICE)
        if ledger.secret is None:
            ledger = attrs.evolve(ledger, secret=derive(None))
        if late:
            ledger = rounds.joined(history.of(ledger), late, intake)

        referee = rounds.Referee(history.of(ledger), executor, progress)
        if ledger.rounds[-1].meetings:
            ledger = referee.catch_up()
        else:
            ledger = referee.play_round(withdraw, challenge=challenge or ledger.challenges)
        if not preview:
            intake.notices.append(_KEPT.format(n=len(ledger.rounds), state=file.name))
        ledger = attrs.evolve(ledger, unpublished="played" if publish else "", **remembered)
        return file.finish(history.of(ledger), intake)


def load_tournament(state: str | os.PathLike[str], game: str | GameSpec | None = None) -> Tournament:
    """The tournament that `play_round` keeps in a file. Give the `game` if it is not in the catalog."""
    return _StateFile(state, game).read().tournament(Intake())


def take_back(
    state: str | os.PathLike[str],
    game: str | GameSpec | None = None,
    *,
    round: int | None = None,
    preview: bool = False,
    publish: Publish | None = None,
    notify: Callable[[Text], object] = lambda notice: None,
) -> int:
    """Take back the last round that `play_round` has played. It returns its number, or 0 if it takes none.

    The file as it was is first copied to the first free name of ``FILE.old``, ``FILE.2.old`` and so on.
    Taking back round 1 leaves only that copy.

    Args:
        state: The file that keeps the tournament.
        game: As for `load_tournament`.
        round: The round that is meant. If it has not been played, nothing is taken back.
        preview: Whether to change nothing, and only say what would be done.
        publish: As for `play_round`.
        notify: Called with a sentence that says what was done.

    Raises:
        RulesError: If there are rounds after that `round`.
    """
    file = _StateFile(state, game, preview, publish)
    with file.held():
        if round is not None and not Path(state).exists():
            notify(_NOT_PLAYED.format(n=round))
            return 0
        ledger = (history := file.read()).ledger
        last, taken = len(ledger.rounds), 0
        if round is not None and check_whole("round", round, 1, 10**9) < last:
            raise RulesError("bad_value", _NOT_LAST.format(n=last))
        if round is None and publish and ledger.unpublished == "undone":
            notify(_STOPPED.format(n=last))
        elif round not in (None, last):
            notify(_NOT_PLAYED.format(n=round))
        elif preview:
            notify(_WOULD_UNDO.format(n=last))
            return last
        else:
            copy, taken = keep_copy(state), last
            ledger = attrs.evolve(rounds.shortened(ledger), unpublished="undone" if publish else "")
            file.write(ledger)
            notify(_UNDONE.format(n=last, old=printable(str(copy))))
        if ledger.rounds:
            file.finish(history.of(ledger), Intake())
        return taken


@attrs.define
class _StateFile:
    """One call's use of the file. A `preview` neither locks, writes nor publishes."""

    path: str | os.PathLike[str]
    game: str | GameSpec | None
    preview: bool = False
    publish: Publish | None = None
    _stored: Ledger | None = None

    @property
    def name(self) -> str:
        return printable(os.fspath(self.path))

    def held(self) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext() if self.preview else locked(self.path)

    def read(self) -> History:
        self._stored = ledger = read_ledger(self.path)
        if (spec := find(self.game or ledger.game)).name != ledger.game:
            raise RulesError("bad_value", _FIXED.format(what=Text("game", "ゲーム")))
        return History(spec, ledger)

    def write(self, ledger: Ledger) -> None:
        if not ledger.rounds:
            Path(self.path).unlink()
        elif ledger != self._stored:
            write_ledger(self.path, ledger)
        self._stored = ledger

    def finish(self, history: History, intake: Intake) -> Tournament:
        """Store the ledger, publish it, and then store that it is published."""
        ledger, cup = history.ledger, history.tournament(intake)
        if not self.preview:
            self.write(ledger)
            if self.publish:
                self.publish(cup)
                self.write(attrs.evolve(ledger, unpublished=""))
        return cup


def _first_seed(seed: int | None, intake: Intake) -> int:
    if seed is None:
        return derive(None)
    if abs(seed := stated_seed(seed)) < _SEARCHABLE:
        intake.notices.append(_SMALL_SEED)
    return seed


def _why_not_play(ledger: Ledger, round: int | None, *, is_repeat: bool) -> Text | None:
    played = len(ledger.rounds)
    if is_repeat and ledger.unpublished == "played":
        return _STOPPED.format(n=played)
    if round is not None and round <= played:
        return _OVER.format(n=round)
    return _FINISHED if ledger.bracket().champion else None


def _remembered(title: str | None, lang: str | None) -> dict[str, Any]:
    if title is not None:
        check_type("title", title, str)
    if lang not in (None, "en", "ja"):
        raise refuse("lang", any_of(["en", "ja"]), lang)
    return {key: value for key, value in {"title": title, "lang": lang}.items() if value is not None}


def _check_same(history: History, options: Mapping[str, object] | None, seed: int | None) -> None:
    spec, ledger = history.spec, history.ledger
    if seed not in (None, ledger.seed):
        raise RulesError("bad_value", _FIXED.format(what=Text("seed", "シード")))
    is_as_stored = not options or {**ledger.options, **options_of(options)} == ledger.options
    if options and not is_as_stored and spec.variant(options) != spec.variant(ledger.options):
        raise RulesError("bad_value", _FIXED.format(what=Text("rules", "ルール")))
