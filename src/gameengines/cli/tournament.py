"""A league or a knock-out between entrants' files."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from gameengines import Text, study, to_json
from gameengines.cli import inputs, outputs, workers
from gameengines.cli.commands import Commands, count
from gameengines.cli.progress import progress_bar
from gameengines.core.extras import require
from gameengines.games import find


def add(commands: Commands) -> None:
    job = Text(
        "Run a league or a knock-out between sheets or plans.",
        "シートやプランでリーグ戦か勝ち抜き戦を行う。",
    )
    parser = commands.add("tournament", run, job, "game", "--rules", "--set", "--seed", "--json")
    parser.add(
        "entries",
        nargs="+",
        metavar="ENTRY",
        help=Text(
            "a sheet's or a plan's file, a folder of them, or the name of a preset or a bot",
            "シートやプランのファイル、そのフォルダ、定義済みキャラやボットの名前",
        ),
    )
    parser.add(
        "--format",
        choices=["league", "knockout"],
        default="league",
        help=Text("all against all (league), or a bracket", "総当たり（league）か勝ち抜き（knockout）"),
    )
    parser.add(
        "--games",
        type=count,
        default=10,
        metavar="N",
        help=Text("games in a match (10)", "1対戦の試合数（10）"),
    )
    parser.add(
        "--rounds",
        type=count,
        metavar="N",
        help=Text("stop a knock-out after so many rounds", "勝ち抜き戦をこの回戦までで止める"),
    )
    parser.add(
        "--challenger",
        metavar="ENTRY",
        help=Text(
            "try this one against the others, and show whom it loses to",
            "これを他の全員と戦わせ、苦手な相手を示す",
        ),
    )
    parser.add(
        "--html", metavar="DIR", help=Text("write a site into this folder", "このフォルダにサイトを書き出す")
    )
    parser.add("--title", help=Text("the site's title", "サイトの題名"))
    parser.add(
        "--publish-plans",
        action="store_true",
        help=Text("show the plans on the site", "サイトにプランも載せる"),
    )
    workers.add_argument(parser)


def run(args: Namespace) -> None:
    spec = find(args.game)
    inputs.variant(spec, args)  # which reports a mistake under its file's name
    if args.html:  # so that a long run does not end in a complaint
        require("jinja2", "reports")
        Path(args.html).mkdir(parents=True, exist_ok=True)
    with workers.pool(spec, args.workers) as executor:
        with progress_bar() as progress:
            cup = study.tournament(
                spec,
                args.entries,
                format=args.format,
                options=inputs.options_of(spec, args.rules, args.set),
                games=args.games,
                seed=args.seed,
                rounds=args.rounds,
                challenger=args.challenger,
                executor=executor,
                progress=progress,
            )
        outputs.report(args, cup.table(args.lang), {"game": spec.name, **to_json(cup)})
        if args.html:
            cup.write_site(
                args.html, args.lang, title=args.title, plans=args.publish_plans, executor=executor
            )
