"""A coach for the builds of Celestial Gaze."""

from __future__ import annotations

import contextlib
import sys
from argparse import Namespace
from pathlib import Path

from gameengines import Text, celestial, to_json
from gameengines.celestial.coaching.report import Coaching
from gameengines.cli import inputs, outputs, workers
from gameengines.cli.parser import Commands, count
from gameengines.cli.progress import progress_bar
from gameengines.data.files import keep_copy, locked, read_file, write_file
from gameengines.text.display import printable

_WRITTEN = Text("The best sheet is in {path}.", "最善のシートを {path} に書きました。")
_KEPT = Text(" What that held before is in {copy}.", "元の内容は {copy} にあります。")
_NOT_WRITTEN = Text(
    "No sheet did better, so {path} was not written.", "より良いシートがないため、{path} は書いていません。"
)


def add(commands: Commands) -> None:
    job = Text(
        "Say why a Celestial Gaze character loses and what would help, or find good builds.",
        "星見の塔トーナメントのキャラの敗因と改善案を示す。シートがなければ強い構成を探す。",
    )
    parser = commands.add("coach", run, job, "--rules", "--set", "--seed", "--json")
    parser.add(
        "sheet",
        nargs="?",
        metavar="SHEET",
        help=Text(
            "the sheet or preset to coach; name it before --against",
            "対象のシートか定義済みキャラ（--against より前に書く）",
        ),
    )
    parser.add(
        "--against",
        action="extend",
        nargs="+",
        metavar="ENTRY",
        help=Text(
            "the field: sheets, folders or presets (all the presets)",
            "相手のシート、フォルダ、定義済みキャラ（省略すると定義済みキャラ全員）",
        ),
    )
    parser.add("--points", type=count, metavar="N", help=Text("experience points to spend", "使える経験点"))
    parser.add(
        "--effort",
        type=count,
        metavar="N",
        help=Text(
            "matches to search with (60000; with a sheet, 40000)",
            "探索に使う試合数（60000。シートがあれば40000）",
        ),
    )
    parser.add(
        "--round",
        type=count,
        metavar="N",
        help=Text(
            "advise only what that round of a tournament accepts", "大会のその回戦に出せる変更だけを示す"
        ),
    )
    parser.add(
        "--write",
        metavar="FILE",
        help=Text(
            "write the best sheet there; a file that it replaces is kept as FILE.old",
            "最善のシートをこのファイルに書く（元の内容は FILE.old に残す）",
        ),
    )
    parser.add(
        "--details",
        action="store_true",
        help=Text("show the figures against every opponent", "すべての相手について内訳を示す"),
    )
    workers.add_argument(parser)


def run(args: Namespace) -> None:
    variant = inputs.variant(celestial.SPEC, args)
    assert isinstance(variant, celestial.Rules)

    def read(name: str) -> celestial.Character:
        outputs.warn(name, entrant := inputs.character(variant, name), args.lang)
        character: celestial.Character = entrant.character
        return character

    character = None if args.sheet is None else read(args.sheet)
    field = (
        [*map(read, inputs.files(args.against or [], args.lang))]
        if args.against
        else [*celestial.presets().values()]
    )
    with locked(args.write) if args.write else contextlib.nullcontext():
        with workers.pool(args.workers) as executor, progress_bar() as progress:
            found = celestial.coach(
                character,
                against=field,
                points=args.points,
                round=args.round,
                effort=args.effort,
                seed=args.seed,
                rules=variant,
                executor=executor,
                progress=progress,
            )
        outputs.report(args, found.table(args.lang, details=args.details), to_json(found))
        if args.write:
            print(_write(args.write, found, args.lang)[args.lang], file=sys.stderr)


def _write(path: str, found: Coaching, lang: str) -> Text:
    """Write the best sheet, after a copy of anything else that the file held. Gives what to say about it."""
    if not found.builds:
        return _NOT_WRITTEN.format(path=printable(path))
    sheet = celestial.format_character(found.builds[0].character, lang=lang)
    note = _WRITTEN.format(path=printable(path))
    if Path(path).exists() and read_file(path) not in (b"", sheet.encode()):
        note += _KEPT.format(copy=printable(str(keep_copy(path))))
    write_file(path, sheet)
    return note
