"""A saved game, read back."""

from __future__ import annotations

from argparse import Namespace

from gameengines import Text
from gameengines.cli import inputs, outputs
from gameengines.cli.commands import Commands


def add(commands: Commands) -> None:
    job = Text(
        "Print the log and the last board of a saved game.", "保存したゲームの記録と最後の盤面を表示する。"
    )
    parser = commands.add("replay", run, job, "--json")
    parser.add("file", help=Text("a saved game", "保存したゲーム"))
    parser.add("--brief", action="store_true", help=Text("leave out the minor events", "細かい出来事を省く"))


def run(args: Namespace) -> None:
    record = inputs.saved(args.file)
    game, log = record.state.game, record.log(args.lang, brief=args.brief)
    board = game.render(game.view(record.state, None), lang=args.lang)
    outputs.report(args, f"{log}\n\n{board}".lstrip("\n"), outputs.story(record, log) if args.json else None)
