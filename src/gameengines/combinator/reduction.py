"""Combinatory logic without the game: a term, rewritten step by step."""

from __future__ import annotations

from gameengines.combinator.logic import terms
from gameengines.combinator.logic.evaluation import MAX_REWRITES
from gameengines.combinator.logic.terms import MAX_PLACES, Rows
from gameengines.combinator.rules import STANDARD, Rules, evaluator_of
from gameengines.data.validation import check_type
from gameengines.text.display import shorten
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text
from gameengines.text.typed import standard

_MAX_LENGTH = 200  # characters


def reduce(term: str, *, rules: Rules = STANDARD) -> list[str]:
    """The term, and what each rewrite makes of it, until no rule applies.

    A capital letter is a card, and a small one stands for anything. The leftmost rule goes first. Unlike the
    game, this goes on inside groups once the front is stuck.

    Raises:
        RulesError: ``bad_term``, ``unknown_card``, or ``divergence`` if it passes the game's limits.

    Example:
        >>> from gameengines import combinator
        >>> combinator.reduce("S K K x")
        ['S K K x', 'K x (K x)', 'x']
    """
    check_type("rules", rules, Rules)
    steps = [_read(term, rules)]
    while rows := _rewritten(steps[-1], rules):
        steps.append(rows)
        if len(steps) > MAX_REWRITES + 1 or len([*terms.leaves(rows)]) > MAX_PLACES:
            text = Text(
                "{term} does not settle within {steps} rewrites and {size} letters.",
                "{term} は、書き換え{steps}回、{size}文字の範囲では止まりません。",
            )
            raise RulesError(
                "divergence", text.format(term=shorten(term), steps=MAX_REWRITES, size=MAX_PLACES)
            )
    return [" ".join(terms.show(row, chr) for row in rows) for rows in steps]


def _read(term: str, rules: Rules) -> Rows:
    """Each leaf is its letter's code."""

    def fault(cause: Text) -> RulesError:
        text = Text("In the term {term!r}, {cause}.", "項 {term!r}：{cause}。")
        return RulesError("bad_term", text.format(term=shorten(term), cause=cause))

    def leaf(letter: str) -> int:
        return ord(letter if letter.islower() else rules.card(letter).name)

    check_type("term", term, str)
    if len(term) > _MAX_LENGTH or not (rows := terms.parse(standard(term), leaf, fault)):
        raise fault(
            Text("there must be 1 to {n} characters", "1から{n}文字にしてください").format(n=_MAX_LENGTH)
        )
    return rows


def _rewritten(rows: Rows, rules: Rules) -> Rows | None:
    law = evaluator_of(rules).laws.get(chr(terms.head(rows)))
    if law and len(rows) > law.arity:
        return terms.substitute(law.body, rows.__getitem__) + rows[law.arity + 1 :]
    for place, row in enumerate(rows):
        if isinstance(row, tuple) and (inner := _rewritten(row, rules)):
            return (*rows[:place], inner if len(inner) > 1 else inner[0], *rows[place + 1 :])
    return None
