"""The command's arguments."""

from __future__ import annotations

import argparse
from collections.abc import Callable

from gameengines import combinator
from gameengines.cli import playing, reports
from gameengines.cli.inputs import GAMES


def _count(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 10**9:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 1,000,000,000")
    return int(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="gameengines", description="Play, check and study three tabletop games."
    )
    top.add_argument("--lang", choices=["en", "ja"], default="en", help="the language of the output")
    commands = top.add_subparsers(required=True, metavar="command")

    def command(name: str, run: Callable[..., int | None], *shared: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=run.__doc__, description=run.__doc__, allow_abbrev=False)
        sub.set_defaults(run=run)
        sub.add_argument(
            "--lang", choices=["en", "ja"], default=argparse.SUPPRESS, help="the language of the output"
        )
        if "seed" in shared:
            sub.add_argument("--seed", type=int, help="the same seed gives the same game")
        if "json" in shared:
            sub.add_argument("--json", action="store_true", help="report as JSON")
        if "save" in shared:
            sub.add_argument("--save", metavar="FILE", help="save the game there")
        if "rules" in shared:
            sub.add_argument("--rules", metavar="TOML", help="corrections to Celestial Gaze's rules")
        return sub

    demo = command("demo", reports.demo, "seed")
    demo.add_argument("game", nargs="?", choices=GAMES, help="only this game")

    play = command("play", playing.play, "seed", "save", "rules")
    play.add_argument("game", nargs="?", choices=GAMES)
    play.add_argument("--resume", metavar="FILE", help="go on with a saved game instead")
    play.add_argument(
        "--bot", default="search", help="search (default), uniform, first, perfect, or a plan file"
    )
    play.add_argument("--seat", type=int, default=0, help="your seat, from 0")
    play.add_argument("--players", type=int, help="2 to 6, in Programmer's Nightmare")
    play.add_argument("--characters", nargs=2, metavar="SHEET", help="sheets or presets, in Celestial Gaze")

    battle = command("battle", reports.battle, "seed", "json", "save", "rules")
    battle.add_argument(
        "characters", nargs=2, metavar="SHEET", help="a sheet's file, or a preset such as Duelist"
    )
    battle.add_argument("--games", type=_count, help="report the odds over so many battles")
    battle.add_argument("--explain", action="store_true", help="show the plan line behind each action")

    check = command("check", reports.check, "json", "rules")
    check.add_argument("file", help="a character sheet, or with --game a plan")
    check.add_argument("--game", choices=GAMES, help="check the file as a plan for this game")

    solve = command("solve", reports.solve, "seed", "json")
    solve.add_argument(
        "--hands", nargs=2, metavar="CARDS", help="a position instead of a deal, as in CSKTI KKTCI"
    )
    solve.add_argument("--queue", default="", metavar="CARDS")
    solve.add_argument("--space", default="", metavar="ROWS")
    solve.add_argument("--deck", choices=list(combinator.DECKS), default="standard")
    solve.add_argument("--all", action="store_true", help="solve every deal, and report who is favoured")

    replay = command("replay", reports.replay, "json")
    replay.add_argument("file", help="a saved game")
    return top
