"""A battle's log, with the reasons for each choice."""

from __future__ import annotations

from gameengines import plan
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.state import State
from gameengines.core.record import Record
from gameengines.core.validation import check_type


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
    return plan.explain(record, [a.plans, b.plans], seed=seed, lang=lang)
