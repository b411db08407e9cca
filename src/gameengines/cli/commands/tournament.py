"""A league or a knock-out between entrants' files."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path

from gameengines import GameSpec, Text, study, to_json
from gameengines.cli import inputs, outputs, workers
from gameengines.cli.parser import Commands, Parser, count
from gameengines.cli.progress import progress_bar
from gameengines.data.decoding import as_typed
from gameengines.data.extras import require
from gameengines.games import find
from gameengines.study.outputs import check_site
from gameengines.text.display import printable


def add(commands: Commands) -> None:
    job = Text(
        "Run a league or a knock-out between sheets or plans.",
        "シートやプランでリーグ戦か勝ち抜き戦を行う。",
    )
    parser = commands.add("tournament", run, job, "game", "--rules", "--set", "--seed", "--json")
    parser.add(
        "entries",
        nargs="*",
        metavar="ENTRY",
        help=Text(
            "a sheet's or a plan's file, a folder of them, or the name of a preset or a bot",
            "シートやプランのファイル、そのフォルダ、定義済みキャラやボットの名前",
        ),
    )
    parser.add(
        "--format",
        choices=["league", "knockout"],
        help=Text("all against all (league), or a bracket", "総当たり（league）か勝ち抜き（knockout）"),
    )
    parser.add(
        "--games",
        type=count,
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
    _add_lasting(parser)
    workers.add_argument(parser)


def _add_lasting(parser: Parser) -> None:
    parser.add(
        "--state",
        metavar="FILE",
        help=Text(
            "play the next round of the knock-out that this file keeps",
            "このファイルに記録した勝ち抜き戦の、次の回戦を行う",
        ),
    )
    parser.add(
        "--round",
        type=count,
        metavar="N",
        help=Text(
            "the round that is meant; one that is over is not played again",
            "対象の回戦（終わっていれば何も変えない）",
        ),
    )
    parser.add(
        "--draw",
        help=Text(
            "lot, seeded (in the order given), or a file of names from the top",
            "lot（抽選）、seeded（指定順）、または名前を並べたファイル",
        ),
    )
    parser.add(
        "--challenge",
        action="store_true",
        help=Text(
            "the best of the losers challenges the holder of a bye", "敗者復活の勝者が、不戦勝の人に挑戦する"
        ),
    )
    parser.add(
        "--withdraw",
        action="append",
        metavar="NAME",
        help=Text("an entrant who leaves before this round", "この回戦の前に棄権する参加者"),
    )
    parser.add(
        "--preview",
        action="store_true",
        help=Text("show the round without keeping it", "結果を記録せずに表示する"),
    )
    parser.add("--undo", action="store_true", help=Text("take the last round back", "最後の回戦を取り消す"))
    parser.add(
        "--replay",
        nargs=2,
        metavar="NAME",
        help=Text(
            "print a game between these two, with the reason for each choice",
            "この2人の試合を、選択の理由つきで表示する",
        ),
    )
    parser.add(
        "--game",
        type=count,
        metavar="N",
        dest="number",
        help=Text("which game of that match (1)", "その対戦の第何試合か（1）"),
    )


def run(args: Namespace) -> None:
    spec = find(args.game)
    _check_flags(args)
    inputs.variant(spec, args)  # which reports a mistake under its file's name
    if args.html:  # so that a long run does not end in a complaint
        require("jinja2", "reports")
        check_site(args.html)
    if args.undo:
        study.load_tournament(args.state, spec)  # so that only this game's tournament is touched
        note = Text(
            "Round {n} is taken back. {old} has it.",
            "{n}回戦を取り消しました。取り消す前の記録は {old} にあります。",
        )
        print(
            note.format(n=study.take_back(args.state), old=printable(f"{args.state}.old"))[args.lang],
            file=sys.stderr,
        )
        if not Path(args.state).exists():
            return
    with workers.pool(spec, args.workers) as executor:
        with progress_bar() as progress:
            cup = _played(spec, args, executor=executor, progress=progress)
        if args.replay:
            log = cup.explain(
                args.replay[0], args.replay[1], (args.number or 1) - 1, round=args.round, lang=args.lang
            )
            outputs.report(args, log, {"log": log.splitlines()})
            return
        outputs.report(args, cup.table(args.lang), {"game": spec.name, **to_json(cup)})
        if args.html:
            cup.write_site(
                args.html, args.lang, title=args.title, plans=args.publish_plans, executor=executor
            )
    if args.preview:
        print(
            Text("This was a preview. Nothing was kept.", "試し実行です。記録はしていません。")[args.lang],
            file=sys.stderr,
        )


def _check_flags(args: Namespace) -> None:
    lasting = ["draw", "challenge", "withdraw", "preview", "undo", *["round"] * (not args.replay)]
    for flag in ["rounds", "challenger"] if args.state else lasting:
        if getattr(args, flag):
            if args.state:
                raise inputs.mistake(
                    f"--{flag} does not go with --state.", f"--{flag} は --state と併用できません。"
                )
            raise inputs.mistake(f"--{flag} needs --state.", f"--{flag} には --state が必要です。")
    if args.state and args.format == "league":
        raise inputs.mistake("--state is for a knock-out.", "--state は勝ち抜き戦でだけ使えます。")


def _played(spec: GameSpec, args: Namespace, **where: object) -> study.Tournament:
    shared = {"options": inputs.options_of(spec, args.rules, args.set), "seed": args.seed, **where}
    if not args.state:
        kind = {"format": args.format or "league", "rounds": args.rounds, "challenger": args.challenger}
        return study.tournament(spec, args.entries, games=args.games or 10, **kind, **shared)
    if args.undo or args.replay:
        return study.load_tournament(args.state, spec)
    if note := _note_on_state(spec, args):
        print(note.format(state=printable(args.state), n=args.round)[args.lang], file=sys.stderr)
    draw = args.draw
    if draw not in (None, "lot", "seeded"):
        draw = [line.strip() for line in as_typed(inputs.read(draw)).splitlines() if line.strip()]
    this_round = {
        "round": args.round,
        "games": args.games,
        "preview": args.preview,
        "challenge": args.challenge,
    }
    return study.play_round(
        spec, args.entries, state=args.state, draw=draw, withdraw=args.withdraw or (), **this_round, **shared
    )


def _note_on_state(spec: GameSpec, args: Namespace) -> Text | None:
    """Say so if this run will not do what a run usually does, which is to play the next round."""
    if not Path(args.state).exists():
        return Text(
            "{state} does not exist, so this starts a new tournament.",
            "{state} がないので、新しい大会を始めます。",
        )
    cup = study.load_tournament(args.state, spec)
    if args.round and args.round <= max(match["round"] for match in cup.matches):
        return Text(
            "Round {n} is already over. Nothing was played.", "{n}回戦は終わっています。対戦は行いません。"
        )
    return None
