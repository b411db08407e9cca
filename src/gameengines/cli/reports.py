"""The commands that print a report and are done."""

from __future__ import annotations

import json
import secrets
from argparse import Namespace
from typing import Any

from gameengines import (
    PlanError,
    Problem,
    Record,
    SheetError,
    Text,
    bots,
    celestial,
    combinator,
    nightmare,
    play,
    to_json,
)
from gameengines.cli import inputs
from gameengines.cli.inputs import GAMES, mistake
from gameengines.cli.progress import progress_bar


def _report(options: Namespace, text: str, data: object) -> None:
    print(json.dumps(data, indent=1) if options.json else text)


def demo(options: Namespace) -> None:
    """Watch the computer play each game."""
    seed, presets = options.seed, celestial.presets()
    games: dict[str, Any] = {
        "combinator": lambda: play(
            combinator.new_game(seed=seed), [combinator.perfect, bots.uniform], seed=seed
        ),
        "nightmare": lambda: play(nightmare.new_game(seed=seed), [bots.Search(10), bots.uniform], seed=seed),
        "celestial": lambda: celestial.battle(presets["Duelist"], presets["Warden"], seed=seed),
    }
    titles = {
        "combinator": Text("Battle Combinator", "バトルコンビネータ"),
        "nightmare": Text("Programmer's Nightmare"),
        "celestial": Text("Tournamented Celestial Gaze", "星見の塔トーナメント"),
    }
    for name in [options.game] if options.game else games:
        print(f"### {titles[name][options.lang]}\n\n{games[name]().log(options.lang)}\n")


def battle(options: Namespace) -> None:
    """Let two Celestial Gaze characters fight, once or many times."""
    if options.games and (options.save or options.explain):
        raise mistake(
            "--save and --explain are for one battle, not for --games.",
            "--save と --explain は --games と併用できません。",
        )
    rules = inputs.rules(options.rules)
    a, b = (inputs.character(name, rules) for name in options.characters)
    if options.games:
        with progress_bar() as progress:
            odds = celestial.odds(
                a, b, games=options.games, seed=options.seed, rules=rules, progress=progress
            )
        data = {"names": [a.name, b.name], "games": odds.games, "wins": odds.wins, "draws": odds.draws}
        data |= {
            "intervals": [odds.interval(0), odds.interval(1)],
            "reasons": odds.reasons,
            "forfeits": odds.forfeits,
        }
        _report(options, odds.table(options.lang, [a.name, b.name]), data)
        return
    seed = secrets.randbits(128) if options.seed is None else options.seed  # explain needs it again
    record = celestial.battle(a, b, seed=seed, rules=rules)
    if options.save:
        inputs.save(record, options.save)
    log = (
        celestial.explain(record, a, b, seed=seed, lang=options.lang)
        if options.explain
        else record.log(options.lang)
    )
    _report(options, log, _story(record, log) if options.json else None)


def replay(options: Namespace) -> None:
    """Print the log and the last board of a saved game."""
    record = inputs.saved(options.file)
    game, log = record.state.game, record.log(options.lang)
    board = game.render(game.view(record.state, None), lang=options.lang)
    _report(options, f"{log}\n\n{board}".lstrip("\n"), _story(record, log) if options.json else None)


def _story(record: Record[Any], log: str) -> dict[str, object]:
    steps = [
        {"player": step.player, "action": str(step.action), "events": to_json(step.events)}
        for step in record.steps()
    ]
    return {"outcome": to_json(record.outcome), "steps": steps, "log": log.splitlines()}


def check(options: Namespace) -> int:
    """Check a character sheet or a plan."""
    if options.rules and options.game not in (None, "celestial"):
        raise mistake("--rules is for celestial.", "--rules は celestial 専用です。")
    lang, rules = options.lang, inputs.rules(options.rules)
    warnings: tuple[Problem, ...] = ()
    try:
        if options.game:
            game = GAMES[options.game]
            count = len(inputs.plan(options.file, game, rules if game is celestial else game.Rules()))
            lines = [Text("OK. Plans: {n}.", "問題ありません（プラン{n}個）。").format(n=count)[lang]]
        else:
            character = inputs.character(options.file, rules)
            warnings = celestial.check_build(character, rules=rules)
            lines = [celestial.format_character(character), Text("OK.", "問題ありません。")[lang]]
    except SheetError as error:
        if not options.json:
            raise
        _report(options, "", {"ok": False, "problems": _problems(error.problems, lang), "warnings": []})
        return 1
    except PlanError as error:
        if not options.json:
            raise
        problem = {
            "code": error.code,
            "message": error.message(lang),
            "line": error.line,
            "column": error.column,
        }
        _report(options, "", {"ok": False, "problems": [{"field": "plans", **problem}], "warnings": []})
        return 1
    prefix = Text("Not a tournament build: ", "大会の制限を超えています：")[lang]
    lines += [prefix + warning.message(lang) for warning in warnings]
    _report(options, "\n".join(lines), {"ok": True, "problems": [], "warnings": _problems(warnings, lang)})
    return 0


def _problems(problems: tuple[Problem, ...], lang: str) -> list[dict[str, str]]:
    return [
        {"field": problem.field, "code": problem.code, "message": problem.message(lang)}
        for problem in problems
    ]


def solve(options: Namespace) -> None:
    """Solve a short game of Battle Combinator, or every deal of it."""
    rules, lang = combinator.Rules(deck=combinator.DECKS[options.deck]), options.lang
    if (options.hands is None and (options.queue or options.space)) or (options.hands and options.all):
        raise mistake(
            "--queue and --space need --hands, and --all takes none of them.",
            "--queue と --space には --hands が必要で、--all とは併用できません。",
        )
    if options.all:
        _census(options, rules)
        return
    if options.hands:
        state = combinator.from_position(
            [hand.upper() for hand in options.hands],
            options.queue.upper(),
            options.space.upper(),
            rules=rules,
        )
    else:
        state = combinator.new_game(seed=options.seed, rules=rules)
    solution, views = combinator.solve(state), [combinator.view(state, player) for player in (0, 1)]
    hands, queue = ["".join(view.hand) for view in views], "".join(views[0].queue)
    head = Text(
        "Hands {hands[0]} and {hands[1]}, queue {queue}. Under best play, player 0's margin is {margin:+}.",
        "手札 {hands[0]} と {hands[1]}、キュー {queue}。最善を尽くすとプレイヤー0の得失点差は{margin:+}。",
    ).format(hands=hands, queue=queue, margin=solution.margin)
    rows = [
        f"  {action}: {value:+}{' *' * (action in solution.best)}"
        for action, value in solution.values.items()
    ]
    data = {"hands": hands, "queue": queue, "margin": solution.margin, "best": list(map(str, solution.best))}
    _report(
        options,
        "\n".join([head[lang], *rows]),
        data | {"values": {str(a): v for a, v in solution.values.items()}},
    )


def _census(options: Namespace, rules: combinator.Rules) -> None:
    shares, count, mean = {"first": 0.0, "second": 0.0, "draw": 0.0}, 0, 0.0
    with progress_bar() as progress:
        for state, chance in combinator.deals(rules):
            margin, count = combinator.solve(state).margin, count + 1
            shares["first" if margin > 0 else "second" if margin < 0 else "draw"] += float(chance)
            mean += margin * float(chance)
            progress(round(100 * sum(shares.values())), 100)
    text = Text(
        "{deals:,} deals under best play: player 0 wins {first:.2%}, player 1 {second:.2%}, and "
        "{draw:.2%} are drawn.\nMean margin: {mean_margin:+.2f}.",
        "配り方{deals:,}通り：先手の勝ち{first:.2%}、後手の勝ち{second:.2%}、引き分け{draw:.2%}。\n平均の得失点差：{mean_margin:+.2f}。",
    )
    data = {"deals": count, **shares, "mean_margin": mean}
    _report(options, text.format(**data)[options.lang], data)
