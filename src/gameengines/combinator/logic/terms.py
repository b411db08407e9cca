"""Combinator terms, and the notation ``x z (y z)`` for them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text

Row: TypeAlias = "int | Rows"
"""A leaf, by number, or a parenthesised group."""
Rows: TypeAlias = tuple[Row, ...]
"""A head, which is always a leaf, and its arguments."""

MAX_PLACES = 200


def unwrap(rows: Rows) -> Rows:
    """``(K T) I`` is ``K T I``."""
    return (*rows[0], *rows[1:]) if rows and isinstance(rows[0], tuple) else rows


def head(rows: Rows) -> int:
    assert isinstance(rows[0], int)
    return rows[0]


def substitute(rows: Rows, value: Callable[[int], Row]) -> Rows:
    """`rows` with each leaf replaced by its value."""
    return unwrap(tuple([value(row) if isinstance(row, int) else substitute(row, value) for row in rows]))


def leaves(rows: Rows) -> Iterator[int]:
    pending = list(reversed(rows))
    while pending:
        row = pending.pop()
        if isinstance(row, int):
            yield row
        else:
            pending.extend(reversed(row))


def show(row: Row, name: Callable[[int], str]) -> str:
    return name(row) if isinstance(row, int) else f"({' '.join([show(inner, name) for inner in row])})"


def parse(text: str, leaf: Callable[[str], int], fault: Callable[[Text], RulesError]) -> Rows:
    """Read single letters and parentheses. `leaf` numbers a letter, and `fault` makes the error to raise."""
    groups: list[list[Row]] = [[]]
    for token in re.findall(r"\S", text):
        if token == "(":
            groups.append([])
        elif token != ")":
            groups[-1].append(leaf(token))
        elif len(groups) == 1:
            raise fault(Text("a ')' closes nothing", "「)」に対応する「(」がありません"))
        elif group := unwrap(tuple(groups.pop())):
            groups[-1].append(group if len(group) > 1 else group[0])
        else:
            raise fault(Text("'()' is empty", "「()」の中が空です"))
    if len(groups) > 1:
        raise fault(Text("a '(' is never closed", "「(」が閉じられていません"))
    return unwrap(tuple(groups[0]))
