"""A league or a knock-out between entrants' files."""

from __future__ import annotations

import contextlib
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gameengines import GameSpec, Text, study, to_json
from gameengines.cli import inputs, outputs, workers
from gameengines.cli.parser import Commands, Parser, count
from gameengines.cli.progress import progress_bar
from gameengines.data.decoding import as_typed
from gameengines.data.extras import require
from gameengines.games import find
from gameengines.study.outputs import check_site
from gameengines.study.tournaments.ledger import read_ledger
from gameengines.text.display import printable

_PREVIEW = Text(
    "This was a preview. Nothing was kept or written.", "試し実行です。記録も書き出しもしていません。"
)
_PAGES_KEPT = Text(
    "Pages that were edited, or were another site's, are kept in {folder}.",
    "編集されたページや別のサイトのページは、{folder} に残しました。",
)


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
    _add_state_flags(parser)
    workers.add_argument(parser)


def _add_state_flags(parser: Parser) -> None:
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
            "the round that is meant; it is never played or taken back twice",
            "対象の回戦（二重に対戦したり取り消したりしない）",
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
        "--late",
        action="append",
        metavar="ENTRY",
        help=Text(
            "a newcomer, who meets the holder of a bye", "途中参加のエントリー（不戦勝の人と対戦する）"
        ),
    )
    parser.add(
        "--preview",
        action="store_true",
        help=Text("show what would happen, and write nothing", "結果を表示するだけで、何も書き込まない"),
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
    if args.preview or args.replay:
        args.html = None  # neither may touch the real site
    if args.html:  # so that a long run does not end in a complaint
        require("jinja2", "reports")
        check_site(args.html)
    is_lang_given = args.lang != "en" or "lang" in vars(args).get("_given", {})
    if args.state and Path(args.state).exists() and not is_lang_given:
        args.lang = read_ledger(args.state).lang
    with workers.pool(args.workers) as executor, contextlib.ExitStack() as while_playing:

        def show(cup: study.Tournament) -> None:
            while_playing.close()
            _report(cup, args)
            if args.html:
                copy = cup.write_site(
                    args.html, args.lang, title=args.title, plans=args.publish_plans, executor=executor
                )
                if copy:
                    _say(_PAGES_KEPT.format(folder=printable(str(copy))), args)

        if args.undo:
            _undo(spec, args, show)
        elif args.state and args.replay:
            show(study.load_tournament(args.state, spec))
        else:
            progress = while_playing.enter_context(progress_bar())
            _play(spec, args, show, executor=executor, progress=progress)
    if args.preview:
        _say(_PREVIEW, args)


def _check_flags(args: Namespace) -> None:
    for flag, other in ("challenger", "state"), ("replay", "undo"):
        if getattr(args, flag) and getattr(args, other):
            raise inputs.mistake(
                f"--{flag} does not go with --{other}.", f"--{flag} は --{other} と併用できません。"
            )
    for flag in ["draw", "challenge", "withdraw", "late", "preview", "undo", *["round"] * (not args.replay)]:
        if getattr(args, flag) and not args.state:
            raise inputs.mistake(f"--{flag} needs --state.", f"--{flag} には --state が必要です。")
    if args.state and args.format == "league":
        raise inputs.mistake("--state is for a knock-out.", "--state は勝ち抜き戦でだけ使えます。")


def _play(spec: GameSpec, args: Namespace, show: Callable[[study.Tournament], None], **shared: Any) -> None:
    shared |= {"options": inputs.options_of(spec, args.rules, args.set), "seed": args.seed}
    if not args.state:
        kind = {"format": args.format or "league", "challenger": args.challenger}
        show(study.tournament(spec, args.entries, games=args.games or 10, **kind, **shared))
        return
    draw = args.draw
    if draw not in (None, "lot", "seeded"):
        draw = [line.strip() for line in as_typed(inputs.read(draw)).splitlines() if line.strip()]
    publish = show if args.html else None
    cup = study.play_round(
        spec,
        args.entries,
        state=args.state,
        games=args.games,
        draw=draw,
        challenge=args.challenge,
        withdraw=args.withdraw or (),
        late=args.late or (),
        round=args.round,
        preview=args.preview,
        title=args.title,
        lang=args.lang,
        publish=publish,
        **shared,
    )
    if not publish:
        show(cup)


def _undo(spec: GameSpec, args: Namespace, show: Callable[[study.Tournament], None]) -> None:
    publish = show if args.html else None
    study.take_back(
        args.state,
        spec,
        round=args.round,
        preview=args.preview,
        publish=publish,
        notify=lambda text: _say(text, args),
    )
    if Path(args.state).exists() and not (publish or args.preview):
        show(study.load_tournament(args.state, spec))


def _report(cup: study.Tournament, args: Namespace) -> None:
    for notice in cup.notices:
        _say(notice, args)
    if args.replay:
        a, b = args.replay
        log = cup.explain(a, b, (args.number or 1) - 1, round=args.round, lang=args.lang)
        outputs.report(args, log, {"log": log.splitlines()})
    else:
        outputs.report(args, cup.table(args.lang), {"game": cup.spec.name, **to_json(cup)})
    sys.stdout.flush()


def _say(text: Text, args: Namespace) -> None:
    print(text[args.lang], file=sys.stderr)
