"""The web application."""

from __future__ import annotations

from argparse import Namespace

from gameengines import Text
from gameengines.cli.parser import Commands
from gameengines.web.serving import serve


def add(commands: Commands) -> None:
    job = Text("Play, and try out characters, in a browser.", "ブラウザで対戦し、キャラを試す。")
    parser = commands.add("serve", run, job)
    port = Text("the port on this machine (default: 8080)", "このマシンのポート（既定は8080）")
    parser.add("--port", type=int, default=8080, metavar="N", help=port)
    database = Text("where games are kept (default: table.sqlite)", "ゲームの保存先（既定は table.sqlite）")
    parser.add("--database", default="table.sqlite", metavar="FILE", help=database)
    origin = Text(
        "the address of a proxy in front of it, as https://games.example.org",
        "手前に置くプロキシのアドレス（例：https://games.example.org）",
    )
    parser.add("--origin", metavar="URL", help=origin)
    pace = Text("the least seconds for a computer's move", "コンピュータの1手にかける最短の秒数")
    parser.add("--pace", type=float, default=0.7, metavar="SECONDS", help=pace)
    sweep = Text(
        "delete games that nobody has played or opened for this long (default: keep all)",
        "この日数だけ誰も開かなかったゲームを削除する（既定では削除しない）",
    )
    parser.add("--delete-after", type=int, metavar="DAYS", help=sweep)


def run(args: Namespace) -> None:
    serve(
        args.port,
        args.database,
        args.lang,
        origin=args.origin,
        pace=args.pace,
        delete_after=args.delete_after,
    )
