"""Battle Combinator on its own: terms to reduce, and puzzles."""

from __future__ import annotations

import shlex
from argparse import Namespace

from gameengines import Text, combinator
from gameengines.cli import inputs
from gameengines.cli.outputs import report
from gameengines.cli.parser import Commands

_PUZZLE = Text(
    "Space       {space}\nQueue       {queue}  (front first)\n"
    "Your hand   {hands[0]}\nTheir hand  {hands[1]}\n\n"
    "It is your turn, and both scores are 0. Which one move wins? For the answer, run:\n  {command}",
    "評価スペース  {space}\nキュー        {queue}（左が先頭）\n"
    "自分の手札    {hands[0]}\n相手の手札    {hands[1]}\n\n"
    "自分の手番で、得点は0対0です。勝てる手は1つだけです。答えは次のコマンドで出ます。\n  {command}",
)


def add(commands: Commands) -> None:
    job = Text("Reduce a combinator term, step by step.", "コンビネータの項を1段ずつ簡約する。")
    parser = commands.add("reduce", _reduce, job, "--rules", "--set", "--json")
    parser.add("term", nargs="+", help=Text('such as "S K K x"', '例："S K K x"'))

    job = Text(
        "Make a Battle Combinator puzzle, in which exactly one move wins.",
        "勝てる手が1つだけの、バトルコンビネータの問題を作る。",
    )
    parser = commands.add("puzzle", _puzzle, job, "--rules", "--set", "--seed", "--json")
    parser.add("--cards", type=int, default=3, metavar="N", help=Text("in each hand (3)", "手札の枚数（3）"))


def _rules(args: Namespace) -> combinator.Rules:
    rules = inputs.variant(combinator.SPEC, args)
    assert isinstance(rules, combinator.Rules)
    return rules


def _reduce(args: Namespace) -> None:
    steps = combinator.reduce(" ".join(args.term), rules=_rules(args))
    stuck = Text(
        "\nNo rule applies. Cards are capital letters.",
        "\n使える規則がありません。カードは大文字で書きます。",
    )
    report(args, "  " + "\n= ".join(steps) + stuck[args.lang] * (len(steps) == 1), {"steps": steps})


def _puzzle(args: Namespace) -> None:
    state = combinator.puzzle(cards=args.cards, seed=args.seed, rules=_rules(args))
    mine, theirs = combinator.view(state, 0), combinator.view(state, 1)
    hands, queue, space = ["".join(mine.hand), "".join(theirs.hand)], "".join(mine.queue), str(mine.space)
    command = ["gameengines", "solve", "--hands", *hands, "--queue", queue, "--space", space]
    command += ["--rules", args.rules] if args.rules else []
    command += [f"--set={setting}" for setting in args.set] + ["--lang", "ja"] * (args.lang == "ja")
    text = _PUZZLE.format(
        space=space or "-",
        queue=" ".join(queue),
        hands=[" ".join(hand) for hand in hands],
        command=shlex.join(command),
    )
    answer = str(combinator.solve(state).best[0])
    report(args, text[args.lang], {"hands": hands, "queue": queue, "space": space, "answer": answer})
