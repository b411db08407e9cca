"""Exact answers for Battle Combinator."""

from __future__ import annotations

from argparse import Namespace

from gameengines import Record, Text, combinator
from gameengines.cli import inputs
from gameengines.cli.inputs import mistake
from gameengines.cli.outputs import report
from gameengines.cli.parser import Commands
from gameengines.cli.progress import progress_bar
from gameengines.text.typed import standard


def add(commands: Commands) -> None:
    job = Text(
        "Solve a short game of Battle Combinator, or every deal of it.",
        "バトルコンビネータのショートを解く。",
    )
    parser = commands.add("solve", run, job, "--rules", "--set", "--seed", "--json")
    parser.add(
        "--hands",
        nargs=2,
        metavar="CARDS",
        help=Text("a position instead of a deal, as in CSKTI KKTCI", "2人の手札（例：CSKTI KKTCI）"),
    )
    parser.add(
        "--queue", default="", metavar="CARDS", help=Text("its queue, front first", "キュー（先頭から）")
    )
    parser.add("--space", default="", metavar="ROWS", help=Text("its evaluation space", "評価スペース"))
    parser.add(
        "--all",
        action="store_true",
        help=Text(
            "solve every deal, and report who is favoured", "すべての配り方を解き、どちらが有利かを示す"
        ),
    )


def run(args: Namespace) -> None:
    rules, lang = inputs.variant(combinator.SPEC, args), args.lang
    assert isinstance(rules, combinator.Rules)
    if (args.hands is None and (args.queue or args.space)) or (args.hands and args.all):
        raise mistake(
            "--queue and --space need --hands, and --all takes none of them.",
            "--queue と --space には --hands が必要で、--all とは併用できません。",
        )
    if args.all:
        _census(args, rules)
        return
    if args.hands:
        state = combinator.from_position(
            [standard(hand).upper() for hand in args.hands],
            standard(args.queue).upper(),
            standard(args.space).upper(),
            rules=rules,
        )
    else:
        state = rules.new_game(seed=args.seed)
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
    line = _best_line(state)
    rows += ["", Text("The best line:", "最善の手順：")[lang], line.log(lang)]
    data = {"hands": hands, "queue": queue, "margin": solution.margin, "best": list(map(str, solution.best))}
    report(
        args,
        "\n".join([head[lang], *rows]),
        data | {"values": {str(a): v for a, v in solution.values.items()}, "line": [*map(str, line.actions)]},
    )


def _best_line(state: combinator.State) -> Record[combinator.State]:
    record = Record(state)
    while not record.outcome:
        record = record.then(combinator.solve(record.state).best[0])
    return record


def _census(args: Namespace, rules: combinator.Rules) -> None:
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
    report(args, text.format(**data)[args.lang], data)
