"""A saved game, read back."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from gameengines import Text, analysis, host_data, to_json
from gameengines.cli import inputs, outputs, workers
from gameengines.cli.parser import Commands
from gameengines.cli.progress import progress_bar
from gameengines.core.record import AnyRecord


def add(commands: Commands) -> None:
    job = Text(
        "Print the log and the last board of a saved game.", "保存したゲームの記録と最後の盤面を表示する。"
    )
    parser = commands.add("replay", run, job, "--json", "--seed")
    parser.add("file", help=Text("a saved game", "保存したゲーム"))
    parser.add("--brief", action="store_true", help=Text("leave out the minor events", "細かい出来事を省く"))
    parser.add(
        "--review",
        nargs="*",
        type=int,
        metavar="SEAT",
        help=Text(
            "name the moves that cost these players most (all)",
            "この席の損が大きかった手を示す（省略すると全員）",
        ),
    )
    workers.add_argument(parser)


def run(args: Namespace) -> None:
    record = inputs.saved(args.file)
    names = _names(record, host_data(inputs.read(args.file)))
    log = record.log(args.lang, names, brief=args.brief)
    board = record.spec.game.render(record.view(None), lang=args.lang, names=names)
    parts, data = [log, board], outputs.story(record, log) if args.json else {}
    if args.review is not None:
        reviews = _reviews(record, args)
        parts += [review.message(args.lang, names) for review in reviews]
        data["reviews"] = to_json(reviews)
    outputs.report(args, "\n\n".join(filter(None, parts)), data)


def _names(record: AnyRecord, host: object) -> list[str] | None:
    """The players' names, if the save's host kept them as the table and the chat host do."""
    names = host.get("names") if isinstance(host, dict) else None
    is_list = isinstance(names, list) and all(isinstance(name, str) for name in names)
    return names if names and is_list and len(names) == record.rules.players else None


def _reviews(record: AnyRecord, args: Namespace) -> list[analysis.Review[Any]]:
    seats = args.review or range(record.rules.players)
    reviews: list[analysis.Review[Any]] = []
    with workers.pool(args.workers) as executor, progress_bar() as bar:

        def progress(done: int, total: int) -> None:
            bar(len(reviews) * total + done, len(seats) * total)

        for seat in seats:
            reviews += [analysis.review(record, seat, seed=args.seed, executor=executor, progress=progress)]
    return reviews
