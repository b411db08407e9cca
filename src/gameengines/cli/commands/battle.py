"""Two characters of Celestial Gaze, fighting by their plans."""

from __future__ import annotations

import functools
import secrets
from argparse import Namespace

from gameengines import PlanLimitError, Text, celestial, plan, to_json
from gameengines.celestial import Character
from gameengines.celestial.rules.revisions import LATEST
from gameengines.celestial.simulation.chances import chances
from gameengines.cli import inputs, outputs
from gameengines.cli.parser import Commands, count
from gameengines.cli.progress import progress_bar
from gameengines.core.record import AnyRecord
from gameengines.text.names import told_apart

_GAMES_TO_EXPLAIN = 100


def add(commands: Commands) -> None:
    job = Text(
        "Let two Celestial Gaze characters fight, once or many times.",
        "星見の塔トーナメントのキャラ2人を戦わせる。",
    )
    parser = commands.add("battle", run, job, "--rules", "--set", "--seed", "--json", "--save")
    parser.add(
        "characters",
        nargs=2,
        metavar="SHEET",
        help=Text(
            "a sheet's file, or a preset such as Duelist", "シートのファイルか、Duelist などの定義済みキャラ"
        ),
    )
    parser.add(
        "--chances",
        action="store_true",
        help=Text("say how likely each is to win, exactly if possible", "双方の勝率を出す（できれば厳密に）"),
    )
    parser.add(
        "--effort",
        type=count,
        metavar="N",
        help=Text("work N times as long on the chances", "勝率の計算に通常のN倍の時間をかける"),
    )
    parser.add(
        "--games",
        type=count,
        help=Text("play so many battles, and count their endings", "この試合数を戦わせて集計する"),
    )
    parser.add(
        "--explain",
        action="store_true",
        help=Text("show what became of each line of the plans", "プランの各行がどう働いたかを示す"),
    )
    parser.add(
        "--brief", action="store_true", help=Text("leave out dice and payments", "サイコロや支払いを省く")
    )


def run(args: Namespace) -> None:
    if args.save and (args.games or args.chances):
        raise inputs.mistake(
            "--save is for one battle, not for --games or --chances.",
            "--save は --games や --chances と併用できません。",
        )
    if args.effort and not (args.games or args.chances):
        raise inputs.mistake("--effort goes with --chances.", "--effort は --chances と一緒に指定します。")
    rules = inputs.variant(celestial.SPEC, args)
    assert isinstance(rules, celestial.Rules)
    entrants = [inputs.character(rules, name) for name in args.characters]
    for name, entrant in zip(args.characters, entrants, strict=True):
        outputs.warn(name, entrant, args.lang)
    a, b = (entrant.character for entrant in entrants)
    seed = secrets.randbits(128) if args.seed is None else args.seed  # explaining needs it again
    if args.games or args.chances:
        _report_rates(a, b, rules, seed, args)
    else:
        _report_battle(a, b, rules, seed, args)


def _report_rates(a: Character, b: Character, rules: celestial.Rules, seed: int, args: Namespace) -> None:
    """Exact chances stand above a count of battles even unasked, since the count only estimates them."""
    tables, data = list[str](), dict[str, object](names=[a.name, b.name])
    names = told_apart([Text(each.name, each.japanese_name or each.name) for each in (a, b)], args.lang)
    if args.games:
        with progress_bar() as progress:
            odds = celestial.odds(a, b, games=args.games, seed=seed, rules=rules, progress=progress)
        tables.append(odds.table(args.lang, names))
        data |= {"games": odds.games, "wins": odds.wins, "draws": odds.draws, "reasons": odds.reasons}
        data |= {"intervals": [odds.interval(0), odds.interval(1)], "forfeits": odds.forfeits}
    if args.chances or rules.revision == LATEST:
        with progress_bar() as progress:
            found = chances(a, b, seed=seed, rules=rules, effort=args.effort or 1, progress=progress)
        if args.chances or found.exact:
            tables.insert(0, found.table(args.lang, names))
            data["chances"] = to_json(found)
    if args.explain and not args.json:
        start = functools.partial(celestial.new_game, a, b, rules=rules)
        usage = plan.usage(start, [a.plans, b.plans], games=args.games or _GAMES_TO_EXPLAIN, seed=seed)
        tables.append(usage.table(args.lang, names))
    outputs.report(args, "\n\n".join(tables), data)


def _report_battle(a: Character, b: Character, rules: celestial.Rules, seed: int, args: Namespace) -> None:
    with outputs.save_file(args.save, args.lang) as save:
        try:
            record = celestial.battle(a, b, seed=seed, rules=rules)
        except PlanLimitError as error:
            save(error.record)
            _report(error.record, error.record.log(args.lang, brief=args.brief), args)
            error.add_note(args.characters[error.player])
            raise
        save(record)
    log = plan.explain(record, seed=seed, lang=args.lang) if args.explain else None
    _report(record, log or record.log(args.lang, brief=args.brief), args)


def _report(record: AnyRecord, log: str, args: Namespace) -> None:
    outputs.report(args, log, outputs.story(record, log) if args.json else None)
