"""A game against the computer, at the terminal."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path
from typing import Any

import gameengines
from gameengines import IllegalActionError, Record, Text, bots, celestial, combinator, nightmare
from gameengines.cli import inputs
from gameengines.cli.inputs import mistake

_BOTS: dict[str, Any] = {
    "search": bots.Search(),
    "uniform": bots.uniform,
    "first": bots.first,
    "perfect": combinator.perfect,
}
_HELP = Text(
    "Type a number or an action, or resign, or quit.",
    "番号か行動を入力してください（投了は resign、中断は quit）。",
)


def play(options: Namespace) -> None:
    """Play against the computer."""
    record, lang, seat = _opening(options), options.lang, options.seat
    game = record.state.game
    view = game.view(record.state, seat)
    computer = _computer(options.bot, game, view.rules)
    seats = [None if player == seat else computer for player in range(view.players)]
    path, told = options.save or options.resume, 0
    print(_HELP[lang])
    while True:
        if path:
            inputs.save(record, path)
        record = gameengines.play(record, seats, seed=options.seed)
        if path:
            inputs.save(record, path)
        view = game.view(record.state, seat)
        print(record.log(lang, since=told), "", game.render(view, lang=lang), sep="\n")
        told = view.ply
        if record.outcome or (later := _turn(record, view, lang)) is None:
            return
        record = later


def _opening(options: Namespace) -> Record[Any]:
    if bool(options.game) == bool(options.resume):
        raise mistake(
            "Name either a game or a save to --resume.",
            "ゲーム名か --resume のどちらか一方を指定してください。",
        )
    if options.players is not None and options.game != "nightmare":
        raise mistake(
            "--players is for a new game of nightmare.", "--players は nightmare の新規ゲーム専用です。"
        )
    if (options.characters or options.rules) and options.game != "celestial":
        raise mistake(
            "--characters and --rules are for a new game of celestial.",
            "--characters と --rules は celestial の新規ゲーム専用です。",
        )
    if options.resume:
        return inputs.saved(options.resume)
    if options.game == "celestial":
        rules = inputs.rules(options.rules)
        a, b = (inputs.character(name, rules) for name in options.characters or ("Duelist", "Warden"))
        return Record(celestial.new_game(a, b, seed=options.seed, rules=rules))
    if options.game == "nightmare":
        players = 2 if options.players is None else options.players
        return Record(nightmare.new_game(seed=options.seed, rules=nightmare.Rules(players=players)))
    return Record(combinator.new_game(seed=options.seed))


def _computer(name: str, game: Any, rules: object) -> Any:
    if name == "perfect" and game is not combinator:
        raise mistake("The perfect bot plays only combinator.", "perfect は combinator 専用です。")
    if name not in _BOTS and not Path(name).exists():
        known = ", ".join(_BOTS)
        raise mistake(
            f"{name} is neither a file nor a bot ({known}).",
            f"{name} というファイルもボット（{known}）もありません。",
        )
    return _BOTS[name] if name in _BOTS else inputs.plan(name, game, rules)


def _turn(record: Record[Any], view: Any, lang: str) -> Record[Any] | None:
    """The record after the person's choice; None if they leave."""
    game, numbered = view.game, dict(enumerate(view.legal_actions, 1))
    print(game.prompt(view, lang=lang))
    for number, action in numbered.items():
        print(f"{number:3}. {game.label(view, action, lang=lang)}")
    while True:
        try:
            typed = input("> ").strip()
        except EOFError:
            print()
            return None
        if typed.lower() == "quit":
            return None
        if typed.lower() == "resign":
            return record.resign(view.player)
        try:
            chosen = numbered.get(int(typed)) if typed.isdecimal() and len(typed) < 9 else None
            return record.then(chosen or game.parse_action(view, typed))
        except IllegalActionError as error:
            print(error.message(lang))
