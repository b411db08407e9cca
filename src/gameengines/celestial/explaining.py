"""A battle's log, with the plan line behind each action."""

from __future__ import annotations

from gameengines.celestial.actions import Action
from gameengines.celestial.engine import view
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.state import State
from gameengines.celestial.wording import label
from gameengines.core.errors import RulesError
from gameengines.core.record import Record, bot_stream, log_lines
from gameengines.core.text import Text


def explain(record: Record[State], a: Character, b: Character, *, seed: int | None, lang: str = "en") -> str:
    """The log of a `battle`, with the plan line behind each action. `seed` is that battle's."""
    streams, lines, state = [bot_stream(seed, seat, 0) for seat in (0, 1)], list[str](), record.start
    for step in record.steps():
        if isinstance(step.action, Action):
            seen = view(state, step.player)
            why = (a, b)[step.player].plans.explain(seen, streams[step.player])
            if why.action != step.action:
                raise RulesError("other_battle", "These characters and this seed did not play this record.")
            cause = why.decisive._cited() if why.decisive else Text("no plan applies", "該当するプランなし")
            if seen.question != "begin":
                lines.append(
                    f"> {seen.names[step.player]}: {label(seen, step.action, lang=lang)} ← {cause[lang]}"
                )
        lines += log_lines(step, lang, None)
        state = step.state
    return "\n".join(lines)
