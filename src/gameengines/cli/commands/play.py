"""A game against the computer or a friend, at the terminal."""

from __future__ import annotations

import contextlib
import re
import string
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

import gameengines
from gameengines import (
    GameError,
    GameSpec,
    IllegalActionError,
    PlanLimitError,
    Record,
    Rules,
    Text,
    analysis,
)
from gameengines.cli import inputs, outputs
from gameengines.cli.inputs import mistake
from gameengines.cli.parser import Commands
from gameengines.core.record import AnyRecord
from gameengines.core.referee import check_player
from gameengines.core.screen import Button
from gameengines.core.state import AnyBot
from gameengines.data.validation import check_whole
from gameengines.games import find
from gameengines.text.display import columns, printable
from gameengines.text.typed import fold

_HELP = Text(
    "Type the key before a choice, or its text. You can also type help, hint, cards, undo, resign or quit.",
    "選択肢の番号か文を入力してください。ほかに ヘルプ、ヒント、カード、待った、投了、中断 が使えます。",
)
_HINTS = 3
_GUESSES = 5  # by which a spectator tries to tell what a player sees
_CHANCE = Text("wins {value:.0%} ({low:.0%} to {high:.0%})", "勝率{value:.0%}（{low:.0%}〜{high:.0%}）")
_RESULTS = {
    1.0: Text("wins with best play", "最善を尽くせば勝ち"),
    0.5: Text("draws with best play", "最善を尽くせば引き分け"),
    0.0: Text("loses against best play", "相手が最善なら負け"),
}
_NO_CARDS = Text("This game lists no cards.", "このゲームにカードの一覧はありません。")
_WORDS = {
    word: command
    for command, words in {
        "help": ("?", "ヘルプ"),
        "hint": ("ヒント",),
        "cards": ("skills", "カード", "スキル"),
        "undo": ("待った", "戻る", "戻す"),
        "resign": ("投了", "降参"),
        "quit": ("q", "exit", "中断"),
    }.items()
    for word in (command, *words)
}


def add(commands: Commands) -> None:
    job = Text("Play against the computer.", "コンピュータと対戦する。")
    parser = commands.add("play", run, job, "game?", "--rules", "--set", "--seed", "--save")
    parser.add(
        "--resume", metavar="FILE", help=Text("go on with a saved game instead", "保存したゲームの続きを遊ぶ")
    )
    parser.add(
        "--bot",
        help=Text(
            "easy, medium, hard, search (the default), a plan file, or plans for a character's own",
            "easy、medium、hard、search（既定）、プランのファイル、またはキャラ自身のプランなら plans",
        ),
    )
    parser.add("--seat", type=int, default=0, help=Text("your seat, from 0", "自分の席（0から）"))
    parser.add(
        "--people",
        type=int,
        default=1,
        metavar="N",
        help=Text(
            "how many share this terminal, from --seat on", "この端末で遊ぶ人数（--seat の席から順に座る）"
        ),
    )
    parser.add("--players", type=int, help=Text("short for --set players=N", "--set players=N と同じ"))
    parser.add(
        "--characters",
        nargs=2,
        metavar="SHEET",
        help=Text(
            "sheets or presets; the rival plays by its own plans",
            "シートか定義済みキャラ（相手は自分のプランで動く）",
        ),
    )


def run(args: Namespace) -> None:
    if args.save:
        outputs.check_save(args.save)
    spec, variant, record = _opening(args)
    players = spec.game.view(record.state, None).players
    seat, path = check_player(args.seat, players), args.save or args.resume
    people = [(seat + place) % players for place in range(check_whole("--people", args.people, 1, players))]
    seats = [None if other in people else _computer(spec, variant, other, args) for other in range(players)]
    _introduce(spec, variant, record, args)
    if args.save:
        _keep_other_game(args.save, record, args.lang)
    told = 0
    while True:
        if path:
            outputs.save(record, path, resumed=args.resume)
        try:
            record = gameengines.play(record, seats, seed=args.seed)
        except PlanLimitError as error:
            record = error.record
            raise
        finally:
            if path:
                outputs.save(record, path, resumed=args.resume)
            mover = spec.game.to_move(record.state)
            if mover is not None and mover in people and mover != seat:
                _hand_over(record, seat, mover, args.lang)
                seat = mover
            print(record.log(args.lang, since=told, player=seat))
        print("\n" + spec.game.render(spec.game.view(record.state, seat), lang=args.lang))
        if record.outcome or (later := _turn(record, variant, seat, args.lang)) is None:
            return
        record, told = later, min(record.ply, later.ply)


def _hand_over(record: AnyRecord, last: int, seat: int, lang: str) -> None:
    """Where either person has a secret, wipe the screen and wait until the next one sits before it."""
    state, game = record.state, record.state.game
    guesses = [game.sample_state(game.view(state, None), seed=seed) for seed in range(_GUESSES)]
    if any(game.view(guess, each) != game.view(state, each) for guess in guesses for each in (last, seat)):
        print("\x1b[H\x1b[2J\x1b[3J" if sys.stdout.isatty() else "", end="")
        with contextlib.suppress(EOFError):
            input(
                Text("Player {n}, press Enter.", "プレイヤー{n}の番です。Enterを押してください。").format(
                    n=seat
                )[lang]
            )


def _opening(args: Namespace) -> tuple[GameSpec, Rules, AnyRecord]:
    if bool(args.game) == bool(args.resume):
        raise mistake(
            "Name either a game or a save to --resume.",
            "ゲーム名か --resume のどちらか一方を指定してください。",
        )
    if args.resume:
        if args.players is not None or args.characters or args.rules or args.set:
            raise mistake(
                "A saved game goes on by its own rules.", "保存したゲームのルールは変更できません。"
            )
        record = inputs.saved(args.resume)
        return record.spec, record.rules, record
    spec = find(args.game)
    variant = inputs.variant(spec, args, **({} if args.players is None else {"players": args.players}))
    if args.characters:
        if not variant.game.entrants(variant):
            raise mistake(f"{spec.name} has no characters.", f"{spec.name} にキャラクターはありません。")
        entrants = [inputs.character(variant, name) for name in args.characters]
        for name, entrant in zip(args.characters, entrants, strict=True):
            outputs.warn(name, entrant, args.lang)
        variant = variant.game.between(variant, entrants)
    return spec, variant, Record(variant.new_game(seed=args.seed))


def _keep_other_game(path: str, record: AnyRecord, lang: str) -> None:
    """If the save file holds another unfinished game, copy it aside first.

    The person may have meant ``--resume``.
    """
    with contextlib.suppress(GameError):
        if Path(path).is_file() and (other := inputs.saved(path)) != record and not other.outcome:
            outputs.save(other, copy := path + ".old", resumed=path)
            note = Text(
                "The unfinished game in that file is kept as {copy}.", "途中のゲームは {copy} に残しました。"
            )
            print(note.format(copy=printable(copy))[lang])


def _computer(spec: GameSpec, variant: Rules, seat: int, args: Namespace) -> AnyBot:
    own = (
        None
        if args.resume or not variant.game.entrants(variant)
        else variant.game.entrants(variant)[seat].bot
    )
    if args.bot == "plans":
        if own is None:
            raise mistake("No character here has plans of its own.", "自分のプランを持つキャラがいません。")
        return own
    # A character without any plan is an empty bot, and no fun to play.
    return (
        own if own and args.characters and not args.bot else inputs.bot(spec, variant, args.bot or "search")
    )


def _introduce(spec: GameSpec, variant: Rules, record: AnyRecord, args: Namespace) -> None:
    """Say how to answer, and what the cards on the board do, unless the board itself says so."""
    board = spec.game.render(spec.game.view(record.state, args.seat), lang=args.lang)
    print(
        Text("You have seat {n}. ", "あなたの席は{n}です。").format(n=args.seat)[args.lang] + _HELP[args.lang]
    )
    items = [
        item
        for item in variant.items()
        if re.search(rf"\b{re.escape(item.name)}\b", board) and item.text[args.lang] not in board
    ]
    if items and not args.resume:
        print("\n" + _cards(items, args.lang))


def _cards(items: Sequence[gameengines.Item], lang: str) -> str:
    return columns([[item.title[lang], item.badge, item.text[lang]] for item in items])


def _turn(record: AnyRecord, variant: Rules, seat: int, lang: str) -> AnyRecord | None:
    """The record after the person's choice; None if they leave."""
    shown = gameengines.screen(record, seat, lang=lang, since=record.ply)
    menu = _menu(shown["actions"])
    question = "\n".join([shown["prompt"], *(f"{key:>5}. {button['label']}" for key, button in menu.items())])
    print(question)
    while True:
        try:
            typed = input("> ")
        except EOFError:
            print()
            return None
        try:
            key = fold(typed).strip("#.")
            match None if key in menu else _WORDS.get(key):
                case "quit":
                    return None
                case "resign":
                    return record.resign(seat)
                case "undo":
                    return record.undo(by=seat)
                case "help":
                    print(_HELP[lang], question, sep="\n")
                case "hint":
                    print(_hint(record, seat, menu, lang))
                case "cards":
                    print(_cards(variant.items(), lang) or _NO_CARDS[lang])
                case _:
                    return record.submit(menu[key]["text"] if key in menu else _meant(typed, menu), by=seat)
        except IllegalActionError as error:
            print(error.message(lang))


def _hint(record: AnyRecord, seat: int, menu: Mapping[str, Button], lang: str) -> str:
    """The best few choices under their keys, each with the player's chance of winning."""
    choices = {button["text"]: (key, button["label"]) for key, button in menu.items()}
    rows = []
    for each in analysis.analyse(record.state.game.view(record.state, seat), seed=record.ply)[:_HINTS]:
        key, label = choices[str(each.action)]
        chance = (
            _RESULTS[each.value]
            if each.exact
            else _CHANCE.format(value=each.value, low=each.low, high=each.high)
        )
        rows.append([f"{key:>5}.", label, chance[lang]])
    return columns(rows)


def _meant(typed: str, menu: Mapping[str, Button]) -> str:
    """The text of the one choice that has all the typed words, such as "k" for "play K"."""
    words = _words(typed)
    fits = [button["text"] for button in menu.values() if words <= _words(button["label"])]
    return fits[0] if len(fits) == 1 and words and not any(map(str.isdigit, typed)) else typed


def _words(text: str) -> set[str]:
    return {fold(word) for word in re.findall(r"\w+", text)}


def _menu(buttons: Sequence[Button]) -> dict[str, Button]:
    """The choices, by the key to type.

    A choice that ends in a number gets that number as its key, so that typing 4 picks card 4.
    """
    numbers = [found[0] if (found := re.search(r"[\d.]+$", button["text"])) else None for button in buttons]
    own = [number for number in numbers if number]
    if not own:
        return {str(place): button for place, button in enumerate(buttons, 1)}
    letters = (letter * times for times in range(1, len(buttons) + 1) for letter in string.ascii_lowercase)
    return {
        number if number and own.count(number) == 1 else next(letters): button
        for number, button in zip(numbers, buttons, strict=True)
    }
