"""A game under one or several rules files, measured."""

from __future__ import annotations

import contextlib
from argparse import Namespace
from pathlib import Path

from gameengines import RulesError, Text, study, to_json
from gameengines.cli import inputs, outputs, workers
from gameengines.cli.commands import Commands, count
from gameengines.cli.progress import progress_bar
from gameengines.core.extras import require
from gameengines.core.names import told_apart
from gameengines.games import find
from gameengines.study.outputs import check_page, write_page


def add(commands: Commands) -> None:
    job = Text(
        "Measure a game's balance and its cards, and compare variants.",
        "ゲームのバランスとカードの価値を測り、バリアントを比べる。",
    )
    parser = commands.add("study", run, job, "game", "--set", "--seed", "--json")
    parser.add(
        "--rules",
        action="extend",
        nargs="+",
        metavar="TOML",
        help=Text(
            "a rules file for each variant, or 'standard'; the rest are compared with the first",
            "バリアントごとのルールファイルか standard（最初のものと比べる）",
        ),
    )
    parser.add(
        "--games",
        type=count,
        default=1000,
        metavar="N",
        help=Text(
            "plain games of each variant (1000); with cards and skill, about 5 times as many are played",
            "バリアントごとの試合数（1000）。カードと実力差の測定を含めると約5倍になる",
        ),
    )
    parser.add(
        "--bots",
        "--bot",
        action="extend",
        nargs="+",
        metavar="BOT",
        help=Text("who plays: bots (quick) or plans' files", "対戦するボット（quick）かプランのファイル"),
    )
    parser.add(
        "--skill",
        nargs=2,
        default=["quick", "uniform"],
        metavar=("STRONG", "WEAK"),
        help=Text("who measures how much skill matters (quick uniform)", "実力差を測る2者（quick uniform）"),
    )
    parser.add(
        "--cards",
        nargs="+",
        metavar="NAME",
        help=Text("measure only these cards or skills", "これらのカードやスキルだけを測る"),
    )
    parser.add(
        "--pairs",
        type=int,
        metavar="N",
        help=Text(
            "pairs of games for each card, with it and without; 0 leaves cards out",
            "カードごとの、あり・なしの試合の組数（0ならカードは測らない）",
        ),
    )
    parser.add("--html", metavar="FILE", help=Text("write a page with plots", "グラフ付きのページを書き出す"))
    workers.add_argument(parser)


def run(args: Namespace) -> None:
    spec, files = find(args.game), args.rules or ["standard"]
    variants = {
        name: inputs.options_of(spec, None if file == "standard" else file, args.set)
        for name, file in zip(told_apart([Path(file).stem for file in files], "en"), files, strict=True)
    }
    for file, options in zip(files, variants.values(), strict=True):
        with contextlib.suppress(RulesError):  # the study itself says which variant is at fault
            inputs.warn_of_options(spec, options, file, args.lang)
    if args.html:  # so that a long run does not end in a complaint
        require("jinja2", "reports"), require("matplotlib", "reports")
        check_page(args.html)
    bots, skill = (
        [name if name in spec.bots or not Path(name).exists() else Path(name) for name in names]
        for names in (args.bots or ["quick"], args.skill)
    )
    with workers.pool(spec, args.workers) as executor, progress_bar() as progress:
        found = study.run(
            spec,
            variants,
            games=args.games,
            seed=args.seed,
            bots=bots,
            skill=skill,
            cards=args.cards,
            pairs=args.pairs,
            executor=executor,
            progress=progress,
        )
    outputs.report(args, found.table(args.lang), {"game": spec.name, **to_json(found)})
    if args.html:
        write_page(args.html, found.html(args.lang))
