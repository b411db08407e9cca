"""A coach for the builds of Celestial Gaze."""

from __future__ import annotations

from argparse import Namespace

from gameengines import Text, celestial, to_json
from gameengines.cli import inputs, outputs, workers
from gameengines.cli.parser import Commands, count
from gameengines.cli.progress import progress_bar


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
    with workers.pool(celestial.SPEC, args.workers) as executor, progress_bar() as progress:
        found = celestial.coach(
            character,
            against=field,
            points=args.points or 0,
            effort=args.effort,
            seed=args.seed,
            rules=variant,
            executor=executor,
            progress=progress,
        )
    outputs.report(args, found.table(args.lang), to_json(found))
