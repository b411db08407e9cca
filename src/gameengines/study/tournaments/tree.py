"""Where each pairing stands in the drawing of a bracket."""

from __future__ import annotations

import itertools
import statistics
from typing import NamedTuple

from gameengines.arena.bracket import Bracket, Pairing


class Box(NamedTuple):
    """A pairing at its `column` and `row`, from 0, with the rows of the pairings whose winners reach it."""

    pairing: Pairing
    column: int
    row: float
    feeders: list[float]


class Tree(NamedTuple):
    """The `columns` are the rounds that were played, and then the one to come."""

    columns: list[tuple[Pairing, ...]]
    boxes: list[Box]
    rows: int


def lay_out(bracket: Bracket) -> Tree:
    """Place each pairing level with those that lead to it. No lines cross, even where a bye has moved."""
    columns = [*bracket.rounds]
    if bracket.upcoming:
        columns.append(tuple(map(Pairing, bracket.upcoming)))
    boxes, free_rows = list[Box](), itertools.count()

    def place(pairing: Pairing, column: int) -> float:
        drawn = (*pairing.names, *pairing.withdrawn)
        before = columns[column - 1] if column else ()
        feeders = [place(each, column - 1) for each in before if each.winner in drawn]
        row = statistics.fmean(feeders) if feeders else next(free_rows)
        boxes.append(Box(pairing, column, row, feeders))
        return row

    for column in reversed(range(len(columns))):
        for pairing in columns[column]:
            leads_nowhere = column == len(columns) - 1 or not pairing.names
            if leads_nowhere and (pairing.names or pairing.withdrawn):
                place(pairing, column)
    return Tree(columns, sorted(boxes, key=lambda box: (box.column, box.row)), next(free_rows))
