"""A character's abilities, from their list. Only whole names count, since players invent their own too."""

from __future__ import annotations

import re

from gameengines.celestial.rules.options import Rules, key
from gameengines.celestial.rules.sheet import MAX_ABILITIES
from gameengines.celestial.rules.specials import Ability
from gameengines.celestial.sheets.parts import Part
from gameengines.celestial.sheets.pasted.markup import MAX_SCANNED, undecorated
from gameengines.celestial.sheets.problems import Problems
from gameengines.data.changes import hint
from gameengines.text.typed import standard

HEADINGS = ("特殊能力", "abilities", "ability")
_NONE = r"(?i)|なし|無し|none"
_ITEM = r"(?:[0-9]{1,2}[.)]\s*)?[「『【《]?(?P<name>[^「『【《》】』」(]*)[》】』」]?\s*(?P<remark>\(.*\))?"


def _items(text: str) -> list[str]:
    """The items of a line. Spaces set Japanese names apart, but not the words of an English one."""
    items = re.split(
        r"[、,;/・]|(?<![ -~])\s+(?![ -~])|(?<=[》】』」])(?=[「『【《])", standard(undecorated(text))
    )
    return [item.strip() for item in items if not re.fullmatch(_NONE, item.strip())]


def _named(item: str, rules: Rules) -> Ability | None:
    typed = key(match["name"]) if (match := re.fullmatch(_ITEM, item[:MAX_SCANNED])) else ""
    return next((each for each in rules.abilities if typed in (key(each.name), key(each.english))), None)


def names_an_ability(text: str, rules: Rules) -> bool:
    return any(_named(item, rules) for item in _items(text[:MAX_SCANNED])[:MAX_ABILITIES])


def read_abilities(parts: list[Part], rules: Rules, problems: Problems) -> tuple[Ability, ...]:
    """A name that the rules lack is refused in a form. In a sheet it is noted as left out."""
    found: list[Ability] = []
    for line, item in [(part.line, item) for part in parts for item in _items(part.text)]:
        ability = _named(item, rules)
        if ability is None and line is None:
            known = {name: each for each in rules.abilities for name in (each.name, each.english)}
            problems.add("abilities", "unknown_ability", item, hint=hint(item, known))
        elif ability is None or ability in found:
            problems.leave_out("abilities", item, line=line)
        else:
            found.append(ability)
            if "(" in item and _named(remark := item[item.index("(") + 1 : -1], rules) != ability:
                problems.leave_out("abilities", remark, line=line)
    if len(found) > MAX_ABILITIES:
        problems.add(
            "abilities", "too_many_abilities", line=parts[0].line, count=len(found), limit=MAX_ABILITIES
        )
    return tuple(found)
