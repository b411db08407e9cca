"""Sheets and plans, checked before they are played."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Mapping, Sized
from pathlib import Path
from typing import Any

import attrs

from gameengines import (
    Entrant,
    GameError,
    GameSpec,
    PlanError,
    Problem,
    Rules,
    RulesError,
    SheetError,
    Text,
    bots,
    catalog,
)
from gameengines.cli import inputs, outputs
from gameengines.cli.parser import Commands, count
from gameengines.study.tournaments.entries import Intake
from gameengines.text.display import printable
from gameengines.text.errors import problem_text, problems_in, text_of
from gameengines.text.phrases import LINES, listed

_ROUND_1 = Text(
    "These are the limits of round 1. For a later round, give --round N.",
    "1回戦の制限で調べました。後の回戦なら --round N を指定してください。",
)


def add(commands: Commands) -> None:
    job = Text("Check character sheets and plans.", "キャラクターシートやプランの誤りを調べる。")
    parser = commands.add("check", run, job, "--rules", "--set", "--json")
    parser.add(
        "files",
        nargs="+",
        metavar="FILE",
        help=Text(
            "a sheet, preset, plan or rules file, or a folder",
            "シート、定義済みキャラ、プラン、ルールファイル、フォルダ",
        ),
    )
    parser.add(
        "--game",
        choices=commands.games,
        help=Text("whose they are; else it is guessed", "ゲーム名（省略すると推測する）"),
    )
    parser.add(
        "--strict",
        action="store_true",
        help=Text(
            "fail on warnings too, and check as for round 1", "注意があっても失敗とし、1回戦の制限で調べる"
        ),
    )
    parser.add(
        "--grown-from",
        metavar="SHEET",
        help=Text("check the growth from this last sheet", "この前回のシートからの成長を調べる"),
    )
    parser.add(
        "--points",
        type=int,
        default=0,
        metavar="N",
        help=Text("the experience points to spend", "使える経験点"),
    )
    parser.add(
        "--round",
        type=count,
        metavar="N",
        help=Text(
            "refuse what this round of a lasting tournament would",
            "継続する大会の、この回戦で不受理になるものを失敗とする",
        ),
    )


def run(args: Namespace) -> int:
    variants = _variants(args)
    if round := args.round or (args.strict and not args.grown_from):
        variants = {game: variant.in_round(int(round)) for game, variant in variants.items()}
    rules_files = [name for name in args.files if name.lower().endswith(".toml") and Path(name).is_file()]
    args.files = (
        inputs.files([name for name in args.files if name not in rules_files], args.lang) + rules_files
    )
    if not args.files:
        raise inputs.mistake("There is nothing to check.", "調べるファイルがありません。")
    reports = [_check(name, variants, args) for name in args.files]
    ok = all(report["ok"] for report in reports)
    if args.json:
        merged = {
            key: [each for report in reports for each in report[key]] for key in ("problems", "warnings")
        }
        outputs.report(args, "", {"ok": ok, **merged, "files": reports})
    return 0 if ok else 1


def _variants(args: Namespace) -> dict[str, Rules]:
    """Each game that the files could be for, under the options given."""
    variants, refusals = {}, []
    for name, spec in catalog().items():
        if args.game in (None, name):
            keys = inputs.options_of(spec, args.rules, args.set).keys()
            try:
                variants[name] = inputs.variant(spec, args)
            except RulesError as error:
                refusals.append((len(keys - spec.schema("options")["properties"].keys()), error))
    if not variants:
        raise min(reversed(refusals), key=lambda refusal: refusal[0])[1]
    return variants


def _check(name: str, variants: Mapping[str, Rules], args: Namespace) -> dict[str, Any]:
    lang, problems, warnings, is_rules = args.lang, [], [], name.lower().endswith(".toml")
    try:
        game, entrant = _read_rules(name, args) if is_rules else _read(name, variants)
        if args.grown_from:
            entrant = _grown(catalog()[game], variants[game], entrant, args)
        elif (args.round or args.strict) and not is_rules:
            entrant = _as_entry(variants[game], name, entrant, is_entry=bool(args.round))
    except (GameError, OSError) as error:
        problems = _problems(error, name, lang)
        if not args.json:
            outputs.complain(error, lang)
    else:
        warnings = [_problem(each, name, lang) for each in (*entrant.faults, *entrant.warnings)]
        if not args.json:
            if len(args.files) > 1:
                print(f"== {printable(name)} ==")
            if entrant.sheet and len(args.files) == 1:
                sheet = catalog()[game].game.format_entrant(variants[game], entrant, lang=lang)
                print("\n".join(map(printable, sheet.split("\n"))))
            print(_verdict(entrant, None if args.game else game, lang))
            if entrant.sheet and entrant.faults and args.strict and not args.round:
                print(_ROUND_1[lang])
    ok = not problems and not (args.strict and warnings)
    return {"file": name, "ok": ok, "problems": problems, "warnings": warnings}


def _read_rules(name: str, args: Namespace) -> tuple[str, Entrant]:
    game, rules = next(iter(_variants(Namespace(**{**vars(args), "rules": name})).items()))
    return game, Entrant(bot=bots.first, warnings=tuple(catalog()[game].game.warnings(rules)))


def _grown(spec: GameSpec, rules: Rules, entrant: Entrant, args: Namespace) -> Entrant:
    """A grown sheet is judged by the rules of growth, and not by the limits on a new one."""
    before = inputs.character(rules, args.grown_from)
    if entrant.character is None:
        raise inputs.mistake("Only a sheet can grow.", "成長を調べられるのはシートだけです。")
    growth = spec.game.growth(rules, before, entrant, points=args.points)
    if growth.problems:
        raise SheetError(growth.problems, LINES.join(map(problem_text, growth.problems)))
    if not args.json:
        text = Text("Growth: {changes}. Points left: {n}.", "成長：{changes}。残りの経験点：{n}。")
        print(text.format(changes=listed(growth.changes), n=args.points - growth.cost)[args.lang])
    return attrs.evolve(entrant, faults=())


def _as_entry(rules: Rules, name: str, entrant: Entrant, *, is_entry: bool) -> Entrant:
    """Read a file as a tournament does. If it `is_entry` for certain, a refusal there is an error here."""
    intake = Intake()
    admitted = intake.admit(rules, intake.gather(rules, [name]))
    if admitted:
        return admitted[0].entrant
    problems = intake.refused[0].problems if intake.refused else ()
    if is_entry and problems:
        raise SheetError(problems, LINES.join(map(problem_text, problems)))
    is_bare_plan = [each.code for each in problems] == ["not_a_sheet"]
    return entrant if is_bare_plan else attrs.evolve(entrant, faults=problems)


def _read(name: str, variants: Mapping[str, Rules]) -> tuple[str, Entrant]:
    """A file as a sheet if it looks like one, and otherwise as a plan for the game whose words it uses."""
    for game, variant in variants.items():
        if inputs.names_a_character(variant, name):
            return game, inputs.entrant(variant, name)
    refusals: list[GameError] = []
    for game, variant in variants.items():
        try:
            return game, inputs.plan(variant, name)
        except GameError as error:
            if len(variants) > 1 and isinstance(error, PlanError):
                error.add_note(game)
            refusals.append(error)
    raise max(refusals, key=_progress)


def _progress(error: GameError) -> tuple[int, ...]:
    """How well a plan fits a game: the fewer its mistakes, and the later the first, the better."""
    return (1, -len(error.errors), error.line, error.column) if isinstance(error, PlanError) else (0,)


def _verdict(entrant: Entrant, guessed: str | None, lang: str) -> str:
    lines = [
        Text("Not a tournament build: ", "大会の制限を超えています：") + text_of(each)
        for each in entrant.faults
    ]
    lines += [Text("Warning: ", "注意：") + text_of(each) for each in entrant.warnings]
    if lines:
        lines.append(Text("Warnings: {n}.", "注意が{n}件あります。").format(n=len(lines)))
    elif entrant.sheet or not isinstance(entrant.bot, Sized):
        lines.append(Text("OK.", "問題ありません。"))
    else:
        lines.append(Text("OK. Plans: {n}.", "問題ありません（プラン{n}個）。").format(n=len(entrant.bot)))
    if guessed and not entrant.sheet and isinstance(entrant.bot, Sized):
        lines.insert(
            0, Text("Read as a plan for {game}.", "{game} のプランとして読みました。").format(game=guessed)
        )
    return Text("\n").join(lines)[lang]


def _problems(error: GameError | OSError, name: str, lang: str) -> list[dict[str, object]]:
    if isinstance(error, OSError):
        return [_problem(Problem("sheet", "unreadable", Text(outputs.message(error, lang))), name, lang)]
    problems = [_problem(problem, name, lang) for problem in problems_in(error)]
    for problem, each in zip(problems, error.errors if isinstance(error, PlanError) else (), strict=False):
        problem |= {"column": each.column, "mended": each.mended}
    return problems


def _problem(problem: Problem, name: str, lang: str) -> dict[str, object]:
    place = {
        "file": name,
        "field": "sheet" if problem.field == "file" else problem.field,
        "line": problem.line,
    }
    return {**place, "code": problem.code, "message": problem.message(lang)}
