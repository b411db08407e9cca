"""A game under one or several rules files, measured."""

from __future__ import annotations

import contextlib
import re
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs

from gameengines import GameSpec, RulesError, Text, study, to_json
from gameengines.cli import inputs, outputs, workers
from gameengines.cli.parser import Commands, count
from gameengines.cli.progress import progress_bar
from gameengines.data.extras import require
from gameengines.games import find
from gameengines.study.outputs import check_page, write_page
from gameengines.study.variants.running import replayed
from gameengines.text.names import told_apart
from gameengines.text.typed import standard


def add(commands: Commands) -> None:
    job = Text(
        "Measure a game's balance and its cards, and compare variants.",
        "ゲームのバランスとカードの価値を測り、バリアントを比べる。",
    )
    parser = commands.add("study", run, job, "game", "--set", "--seed", "--json", "--save")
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
        "--vary",
        metavar="KEY=A,B,C",
        help=Text(
            "a variant for each value of one option, as in cards.ZAP.numbers=1,2,3",
            "1つのオプションの値ごとにバリアントを作る（例：cards.ZAP.numbers=1,2,3）",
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
    parser.add(
        "--replay",
        metavar="VARIANT:GAME",
        help=Text(
            "show one game that the study with this --seed names, such as 2:17; --save keeps it",
            "この --seed の調査が挙げた試合（例：2:17）だけを表示する。--save で保存できる",
        ),
    )
    workers.add_argument(parser)


def run(args: Namespace) -> None:
    spec, files = find(args.game), args.rules or ["standard"]
    if args.vary:
        varied, values = _sweep(args.vary, files)
        names = [f"{varied.rpartition('.')[2]}={value}" for value in values]
        sources = [(files[0], [f"{varied}={value}"]) for value in values]
    else:
        varied, names = "", told_apart([Path(file).stem for file in files], "en")
        sources = [(file, []) for file in files]
    variants = {}
    for name, (file, setting) in zip(names, sources, strict=True):
        variants[name] = inputs.options_of(spec, None if file == "standard" else file, args.set + setting)
        with contextlib.suppress(RulesError):  # the study itself says which variant is at fault
            inputs.warn_of_options(spec, variants[name], file, args.lang)
    bots, skill = (
        [name if name in spec.bots or not Path(name).exists() else Path(name) for name in names]
        for names in (args.bots or ["quick"], args.skill)
    )
    if args.replay or args.save:
        _replay(args, spec, [*variants.values()], bots)
        return
    if args.html:  # so that a long run does not end in a complaint
        require("jinja2", "reports"), require("matplotlib", "reports")
        check_page(args.html)
    with workers.pool(args.workers) as executor, progress_bar() as progress:
        found = study.run(
            spec,
            variants,
            games=args.games,
            seed=args.seed,
            bots=bots,
            skill=skill,
            cards=args.cards or _card_in(varied),
            pairs=args.pairs,
            executor=executor,
            progress=progress,
        )
    found = attrs.evolve(found, varied=varied)
    try:
        outputs.report(args, found.table(args.lang), {"game": spec.name, **to_json(found)})
    finally:  # a closed pipe, as after `| head`, must not cost a long study its page
        if args.html:
            write_page(args.html, found.html(args.lang))


def _replay(args: Namespace, spec: GameSpec, variants: Sequence[dict[str, Any]], bots: Sequence[Any]) -> None:
    named = re.fullmatch(r"(\d{1,9}):(\d{1,9})", standard(args.replay or ""))
    if not named or args.seed is None or not 1 <= int(named[1]) <= len(variants):
        raise inputs.mistake(
            f"To see or save one game, give the study's --seed and --replay VARIANT:GAME, as in 1:17. "
            f"Variants count from 1 to {len(variants)}.",
            "試合を再生・保存するには、調査の --seed と --replay バリアント:試合（例：1:17）を指定します。"
            f"バリアントは1から{len(variants)}までです。",
        )
    record = replayed(spec, variants[int(named[1]) - 1], int(named[2]), seed=args.seed, bots=bots)
    with outputs.save_file(args.save, args.lang) as save:
        save(record)
    log, board = record.log(args.lang), spec.game.render(record.view(None), lang=args.lang)
    outputs.report(args, f"{log}\n\n{board}", outputs.story(record, log) if args.json else {})


def _sweep(typed: str, files: Sequence[str]) -> tuple[str, list[str]]:
    """The key and its values."""
    key, _, rest = standard(typed).partition("=")
    values = _split(rest)
    if len(files) > 1 or len({*values}) != len(values) or len(values) < 2:
        raise inputs.mistake(
            "--vary takes one key and several different values, as in goal=15,20,30, "
            "and one rules file at most.",
            "--vary には goal=15,20,30 のようにキー1つと異なる値を2つ以上書きます。"
            "ルールファイルは1つまでです。",
        )
    return key.strip(), values


def _split(typed: str) -> list[str]:
    """Split at the commas that are outside brackets, braces and quotes."""
    values, depth = [""], 0
    for token in re.findall(r""""(?:\\.|[^"\\])*"|(?<!\w)'[^']*'|.""", typed, re.DOTALL):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token in (",", "、") and depth <= 0:
            values.append("")
        else:
            values[-1] += token
    return [value.strip() for value in values if value.strip()]


def _card_in(key: str) -> list[str] | None:
    """The card that a key such as ``cards.ZAP.numbers`` is about. A sweep spends its trials on that one."""
    table, *rest = inputs.key_parts(key)
    return rest[:1] if table in ("cards", "skills") and rest else None
