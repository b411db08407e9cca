"""The words that every game has."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

from gameengines.core.text import Text
from gameengines.core.tuples import removed
from gameengines.plan.runtime import MAX_ITEMS, Run, fit
from gameengines.plan.vocabulary import Command, Word

STOP = Command(lambda view, actions: actions)


class CoreWord(Word):
    """A word that gets the `Run` in place of the view, and is computed even when an argument is nil."""


def _best(choose: Callable[..., Any], score: Callable[[Any], int | None]) -> Command:
    def narrow(view: Any, actions: Sequence[Any]) -> Sequence[Any]:
        scores = [score(action) for action in actions]
        best = choose((value for value in scores if value is not None), default=None)
        return [
            action
            for action, value in zip(actions, scores, strict=True)
            if best is not None and value == best
        ]

    return Command(narrow)


def _each(commands: Callable[[Any], Any], items: tuple[Any, ...]) -> tuple[Any, ...]:
    # One more than the limit is enough to be refused, and spares the memory.
    return tuple(itertools.islice((order for item in items for order in commands(item) or ()), MAX_ITEMS + 1))


def _pow(view: Any, base: int, exponent: int) -> int | None:
    return None if exponent < 0 or (abs(base) > 1 and exponent > 63) else fit(base**exponent)


def _chance(run: Run, n: int | None, d: int | None) -> bool | None:
    return None if n is None or d is None or d < 1 else run.rng.randrange(d) < n


def _fold(combine: Callable[[tuple[int, ...]], int]) -> Callable[..., int | None]:
    return lambda _, items: combine(items) if items and None not in items else None


COMMON = {
    word.name: word
    for word in (
        Word(
            "prefer",
            "(action -> bool) -> command",
            Text("Keep the actions for which the function is true.", "関数が真になる行動を残す。"),
            lambda f: Command.keep(lambda view, action: f(action)),
        ),
        Word(
            "avoid",
            "(action -> bool) -> command",
            Text("Drop the actions for which the function is true.", "関数が真になる行動を除く。"),
            lambda f: Command.drop(lambda view, action: f(action)),
        ),
        Word(
            "maximize",
            "(action -> int) -> command",
            Text("Keep the actions with the highest value.", "値が最大の行動を残す。"),
            lambda f: _best(max, f),
        ),
        Word(
            "minimize",
            "(action -> int) -> command",
            Text("Keep the actions with the lowest value.", "値が最小の行動を残す。"),
            lambda f: _best(min, f),
        ),
        Word(
            "each",
            "(a -> command) -> [a] -> command",
            Text("The function's commands for every item.", "各要素についてのコマンド。"),
            _each,
        ),
        Word(
            "stop",
            "command",
            Text("Ignore the plans below this one.", "これより下のプランを無視する。"),
            lambda: STOP,
        ),
        Word("self", "player", Text("You.", "自分。"), lambda view: view.player),
        Word(
            "opp", "player", Text("Your opponent.", "相手。"), lambda view: (view.player + 1) % view.players
        ),
        Word(
            "turn_count",
            "int",
            Text("The turn, from 1; without turns, the ply + 1.", "1から数えたターン数（なければ手数+1）。"),
            lambda view: view.ply + 1,
        ),
        Word.constant("true", "bool", Text("Yes.", "真。"), True),
        Word.constant("false", "bool", Text("No.", "偽。"), False),
        Word.constant("nil", "a", Text("No value.", "値がないこと。"), None),
        Word("id", "a -> a", Text("Its argument.", "引数そのもの。"), lambda _, x: x),
        CoreWord(
            "const", "a -> b -> a", Text("The first of its arguments.", "1つ目の引数。"), lambda _, x, y: x
        ),
        CoreWord(
            "eq",
            "e -> e -> bool",
            Text("`==` as a function.", "関数としての ==。"),
            lambda run, x, y: equal(run, x, y),
        ),
        Word(
            "even",
            "int -> bool",
            Text("Whether a number is even.", "偶数かどうか。"),
            lambda _, n: n % 2 == 0,
        ),
        Word(
            "odd", "int -> bool", Text("Whether a number is odd.", "奇数かどうか。"), lambda _, n: n % 2 == 1
        ),
        Word("pow", "int -> int -> int", Text("The first to the power of the second.", "累乗。"), _pow),
        Word(
            "min", "int -> int -> int", Text("The smaller of two.", "小さい方。"), lambda _, m, n: min(m, n)
        ),
        Word("max", "int -> int -> int", Text("The larger of two.", "大きい方。"), lambda _, m, n: max(m, n)),
        Word("abs", "int -> int", Text("A number without its sign.", "絶対値。"), lambda _, n: fit(abs(n))),
        Word("length", "[a] -> int", Text("How many items there are.", "要素の数。"), lambda _, xs: len(xs)),
        Word(
            "sum",
            "[int] -> int",
            Text("The total.", "合計。"),
            lambda _, xs: None if None in xs else fit(sum(xs)),
        ),
        Word("min_of", "[int] -> int", Text("The smallest item.", "最小の要素。"), _fold(min)),
        Word("max_of", "[int] -> int", Text("The largest item.", "最大の要素。"), _fold(max)),
        Word(
            "last_of",
            "[a] -> a",
            Text("The last item.", "最後の要素。"),
            lambda _, xs: xs[-1] if xs else None,
        ),
        Word(
            "distinct",
            "[e] -> [e]",
            Text("The items without repeats.", "重複を除いた要素。"),
            lambda _, xs: tuple(dict.fromkeys(xs)),
        ),
        Word(
            "without",
            "e -> [e] -> [e]",
            Text("The items without the first one that equals a value.", "その値を1つだけ除いたリスト。"),
            lambda _, x, xs: removed(xs, xs.index(x)) if x in xs else xs,
        ),
        Word(
            "nth",
            "int -> [a] -> a",
            Text("The nth item, from 1.", "1から数えてn番目の要素。"),
            lambda _, n, xs: xs[n - 1] if 1 <= n <= len(xs) else None,
        ),
        Word(
            "count",
            "(a -> bool) -> [a] -> int",
            Text("For how many items the function is true.", "関数が真になる要素の数。"),
            lambda _, f, xs: sum(1 for x in xs if f(x)),
        ),
        Word(
            "any",
            "(a -> bool) -> [a] -> bool",
            Text("Whether it is true for some item.", "真になる要素があるか。"),
            lambda _, f, xs: any(f(x) for x in xs),
        ),
        Word(
            "all",
            "(a -> bool) -> [a] -> bool",
            Text("Whether it is true for every item.", "すべての要素で真か。"),
            lambda _, f, xs: all(f(x) for x in xs),
        ),
        Word(
            "map",
            "(a -> b) -> [a] -> [b]",
            Text("The function's value for each item.", "各要素に関数を適用した結果。"),
            lambda _, f, xs: tuple([f(x) for x in xs]),
        ),
        Word(
            "filter",
            "(a -> bool) -> [a] -> [a]",
            Text("The items for which it is true.", "関数が真になる要素。"),
            lambda _, f, xs: tuple([x for x in xs if f(x)]),
        ),
        CoreWord(
            "chance",
            "int -> int -> bool",
            Text("True n times in d, rolled anew each time.", "d回にn回の割合で真。毎回振り直す。"),
            _chance,
        ),
    )
}


def equal(run: Run, one: object, other: object) -> bool:
    if type(one) is tuple:
        run.weigh(one)
    return one == other
