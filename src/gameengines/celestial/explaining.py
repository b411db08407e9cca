"""A battle's log, with the reasons for each choice."""

from __future__ import annotations

from gameengines import plan
from gameengines.celestial.battles import plans_of
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.state import State, board_of
from gameengines.core.record import Record
from gameengines.data.validation import check_type


def explain(record: Record[State], a: Character, b: Character, *, seed: int | None, lang: str = "en") -> str:
    """The log of a `battle`, with what became of each line of the plans: `gameengines.plan.explain`.

    Args:
        record: The battle.
        a: Its player 0.
        b: Its player 1.
        seed: Its seed.
        lang: ``"en"`` or ``"ja"``.

    Raises:
        RulesError: If these characters and this seed would have played otherwise.
    """
    check_type("a", a, Character)
    check_type("b", b, Character)
    check_type("record", record, Record)
    check_type("the record's state", record.start, State)
    return plan.explain(record, plans_of(a, b, board_of(record.start).rules), seed=seed, lang=lang)
