"""The words that every game has."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from gameengines.data.tuples import removed
from gameengines.plan.entry import word
from gameengines.plan.running.runtime import MAX_ITEMS, Run, fit
from gameengines.plan.vocabulary import Command, Constant

STOP = Command(lambda view, actions: actions)


def _extremes(
    choose: Callable[..., Any], score: Callable[[Any], int | None], items: Sequence[Any]
) -> list[Any]:
    scores = list(map(score, items))
    best = choose([value for value in scores if value is not None], default=None)
    return [] if best is None else [item for at, item in enumerate(items) if scores[at] == best]


def _best(choose: Callable[..., Any], score: Callable[[Any], int | None]) -> Command:
    return Command(lambda view, actions: _extremes(choose, score, actions))


def _each(commands: Callable[[Any], Any], items: tuple[Any, ...]) -> tuple[Any, ...]:
    # One more than the limit is enough to be refused, and spares the memory.
    return tuple(itertools.islice((order for item in items for order in commands(item) or ()), MAX_ITEMS + 1))


def _pow(view: Any, base: int, exponent: int) -> int | None:
    if abs(base) <= 1 and exponent > 2:
        exponent = 2 - exponent % 2
    too_large = (abs(base).bit_length() - 1) * exponent > 63
    return None if exponent < 0 or too_large else fit(base**exponent)


def _fold(combine: Callable[[tuple[int, ...]], int]) -> Callable[..., int | None]:
    return lambda _, items: combine(items) if items and None not in items else None


# fmt: off
_WORDS = (
    word("prefer: (action -> bool) -> command", lambda f: Command.keep(lambda _, action: f(action)),
         "Keep the actions for which the function is true.", "関数が真になる行動を残す。"),
    word("avoid: (action -> bool) -> command", lambda f: Command.drop(lambda _, action: f(action)),
         "Drop the actions for which the function is true.", "関数が真になる行動を除く。"),
    word("maximize: (action -> int) -> command", lambda f: _best(max, f),
         "Keep the actions for which the function is highest.", "関数の値が最大になる行動を残す。"),
    word("minimize: (action -> int) -> command", lambda f: _best(min, f),
         "Keep the actions for which the function is lowest.", "関数の値が最小になる行動を残す。"),
    word("each: (a -> command) -> [a] -> command", _each,
         "Give the function's commands for each item in turn.",
         "リストの各要素について、順にコマンドを出す。", questions=()),
    word("stop: command", lambda: STOP, "Ignore the plans below this one.", "これより下のプランを無視する。"),

    word("self: player", attrgetter("player"), "You.", "自分。"),
    word("opp: player", lambda view: (view.player + 1) % view.players, "Your opponent.", "相手。"),
    word("turn_count: int", lambda view: view.ply + 1,
         "The turn, from 1. In a game without turns, every action counts as one.",
         "1から数えたターン数。ターンのないゲームでは1手を1ターンと数える。", depends_on="history"),
    word("chance: int -> int -> bool", Run.chance,
         "`chance n d` is true n times in d, rolled anew each time.", "d回にn回の割合で真。毎回振り直す。",
         raw=True),

    word("true: bool", Constant(True), "Yes.", "真。"),
    word("false: bool", Constant(False), "No.", "偽。"),
    word("nil: a", Constant(None), "No value.", "値がないこと。"),
    word("id: a -> a", lambda _, x: x, "Its argument.", "引数そのもの。"),
    word("const: a -> b -> a", lambda _, x, y: x, "The first of its arguments.", "1つ目の引数。", raw=True),
    word("eq: e -> e -> bool", Run.equal, "`==` as a function.", "関数としての `==`。", raw=True),

    word("even: int -> bool", lambda _, n: n % 2 == 0, "Whether a number is even.", "偶数かどうか。"),
    word("odd: int -> bool", lambda _, n: n % 2 == 1, "Whether a number is odd.", "奇数かどうか。"),
    word("pow: int -> int -> int", _pow, "The first number to the power of the second.", "累乗。"),
    word("min: int -> int -> int", lambda _, m, n: min(m, n),
         "The smaller of two numbers.", "小さい方の数。"),
    word("max: int -> int -> int", lambda _, m, n: max(m, n), "The larger of two numbers.", "大きい方の数。"),
    word("abs: int -> int", lambda _, n: fit(abs(n)), "A number without its sign.", "絶対値。"),

    word("length: [a] -> int", lambda _, xs: len(xs), "How many items a list has.", "リストの要素の数。"),
    word("sum: [int] -> int", lambda _, xs: None if None in xs else fit(sum(xs)),
         "The total of a list.", "リストの合計。"),
    word("min_of: [int] -> int", _fold(min), "The smallest item of a list.", "リストの最小の要素。"),
    word("max_of: [int] -> int", _fold(max), "The largest item of a list.", "リストの最大の要素。"),
    word("last_of: [a] -> a", lambda _, xs: xs[-1] if xs else None,
         "The last item of a list.", "リストの最後の要素。"),
    word("nth: int -> [a] -> a", lambda _, n, xs: xs[n - 1] if 1 <= n <= len(xs) else None,
         "The nth item of a list, from 1.", "リストの、1から数えてn番目の要素。"),
    word("distinct: [e] -> [e]", lambda _, xs: tuple(dict.fromkeys(xs)),
         "A list without its repeats.", "重複を除いたリスト。"),
    word("without: e -> [e] -> [e]", lambda _, x, xs: removed(xs, xs.index(x)) if x in xs else xs,
         "A list without the first item that equals a value.", "その値を1つだけ除いたリスト。"),
    word("count: (a -> bool) -> [a] -> int", lambda _, f, xs: sum(map(bool, map(f, xs))),
         "For how many items the function is true.", "関数が真になる要素の数。"),
    word("highest: (a -> int) -> [a] -> [a]", lambda _, f, xs: _extremes(max, f, xs),
         "The items for which the function is highest.", "関数の値が最大になる要素のリスト。"),
    word("any: (a -> bool) -> [a] -> bool", lambda _, f, xs: any(map(f, xs)),
         "Whether the function is true for some item.", "関数が真になる要素があるか。"),
    word("all: (a -> bool) -> [a] -> bool", lambda _, f, xs: all(map(f, xs)),
         "Whether the function is true for every item.", "すべての要素で関数が真になるか。"),
    word("map: (a -> b) -> [a] -> [b]", lambda _, f, xs: tuple(map(f, xs)),
         "The function's value for each item.", "各要素に関数を適用した結果のリスト。"),
    word("filter: (a -> bool) -> [a] -> [a]", lambda _, f, xs: tuple(filter(f, xs)),
         "The items for which the function is true.", "関数が真になる要素のリスト。"),
)
# fmt: on
COMMON = {entry.name: entry for entry in _WORDS}
