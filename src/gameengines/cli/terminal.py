"""A person's turn at the terminal."""

from __future__ import annotations

import contextlib
import os
import re
import string
import subprocess
import sys
from collections.abc import Mapping, Sequence

import gameengines
from gameengines import IllegalActionError, Item, Text, analysis
from gameengines.core.record import AnyRecord
from gameengines.core.screen import Button
from gameengines.text.display import columns
from gameengines.text.typed import fold

_HELP = Text(
    "Type the key before a choice, or its text. You can also type help, hint, cards, undo, resign or quit.",
    "選択肢の番号か文を入力してください。ほかに ヘルプ、ヒント、カード、待った、投了、中断 が使えます。",
)
_GUESSES = 5  # by which a spectator tries to tell what a player sees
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


def introduce(record: AnyRecord, seat: int, lang: str) -> None:
    """Say how to answer and, in a new game, what the cards on the board do, unless the board says so."""
    print(Text("You have seat {n}. ", "あなたの席は{n}です。").format(n=seat)[lang] + _HELP[lang])
    board = record.spec.game.render(record.view(seat), lang=lang)
    items = [
        item
        for item in record.rules.items()
        if re.search(rf"\b{re.escape(item.name)}\b", board) and item.text[lang] not in board
    ]
    if items and not record.ply:
        print("\n" + _cards(items, lang))


def hand_over(record: AnyRecord, last: int, seat: int, lang: str) -> None:
    """Where either person has a secret, wipe the screen and wait until the next one sits before it."""
    game = record.spec.game
    guesses = [game.sample_state(record.view(None), seed=seed) for seed in range(_GUESSES)]
    if any(game.view(guess, each) != record.view(each) for guess in guesses for each in (last, seat)):
        _clear_screen()
        ask = Text("Player {n}, press Enter.", "プレイヤー{n}の番です。Enterを押してください。")
        with contextlib.suppress(EOFError):
            input(ask.format(n=seat)[lang])


def _clear_screen() -> None:
    if sys.stdout.isatty():
        print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)
        if os.name == "nt":  # whose classic console knows no such codes
            subprocess.run("cls", shell=True, check=False)


def _cards(items: Sequence[Item], lang: str) -> str:
    return columns([[item.title[lang], item.badge, item.text[lang]] for item in items])


def turn(record: AnyRecord, seat: int, lang: str) -> AnyRecord | None:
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
                    keys = {button["text"]: key for key, button in menu.items()}
                    print(analysis.analyse(record.view(seat), seed=record.ply).message(lang, keys=keys))
                case "cards":
                    print(_cards(record.rules.items(), lang) or _NO_CARDS[lang])
                case _:
                    return record.submit(menu[key]["text"] if key in menu else _meant(typed, menu), by=seat)
        except IllegalActionError as error:
            print(error.message(lang))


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
