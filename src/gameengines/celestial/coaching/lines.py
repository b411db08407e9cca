"""Lines for plans, filled in from the menus' templates, so that each is short and says something sensible."""

from __future__ import annotations

import random
import re
from collections.abc import Sequence

from gameengines.celestial.coaching.builds import Build
from gameengines.celestial.plans.advice import target_kinds
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.rules.skill import Skill, attacks_on_release
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.templates.forms import HOLE, TEMPLATES

_CODE = {
    (kind, template.id): template.code for kind, templates in TEMPLATES.items() for template in templates
}


def _filled(kind: str, id: str, *holes: object) -> str:
    given = iter(holes)
    return re.sub(HOLE, lambda _: str(next(given)), _CODE[kind, id])


def random_line(
    build: Build, rules: Rules, field: Sequence[Character], rng: random.Random, *, pattern: str | None = None
) -> str:
    """A command about one of the build's skills, often under a condition.

    With `pattern`, one that picks it.
    """
    skills = [rules.skill(name) for name in build.skills]
    condition = _condition(rules.max_hp(build.figures[0]), field, rng)
    if pattern or (len(build.patterns) > 1 and rng.random() < 0.3):
        names = [each.name for each in build.patterns]
        chosen = pattern or rng.choice(names)
        picks = (_filled("command", "pattern", f'"{name}"') for name in (chosen, names[names[0] == chosen]))
        return _filled("command", "if_else", condition, *picks) + ";"
    kinds = [kind for each in field for row in each.patterns for kind in rules.bases(row.panels)]
    command, may_stand_alone = rng.choice(
        [each for skill in skills for each in _commands(skill, kinds, rng)] or [_WAIT]
    )
    return (
        command if may_stand_alone and rng.random() < 0.6 else _filled("command", "if", condition, command)
    ) + ";"


_WAIT = _filled("command", "wait"), False


def _commands(skill: Skill, kinds: Sequence[str], rng: random.Random) -> list[tuple[str, bool]]:
    """What a plan might say about a skill, and whether each makes sense without a condition.

    It may aim at the `kinds` of panel that the opponents have.
    """

    def command(id: str, *holes: object) -> str:
        return _filled("command", id, skill.name, *holes)

    commands = [(command("forbid"), False)]
    if "passive" in skill.tags:
        is_left = _filled("condition", "more", _filled("number", "damage_left"), 0)
        commands += [(command("save_for"), True), (_filled("command", "if", is_left, command("stack")), True)]
    else:
        commands.append((command("use"), False))
    if "hold" in skill.tags:
        commands += [(command("hold"), True), (command("use"), True)]
    if attacks_on_release(skill):
        is_weak = _filled("condition", "less", _filled("number", "skill_damage", skill.name), "HP opp")
        commands += [(_filled("command", "if", is_weak, command("hold")), True)] * 2
    if "panel" in target_kinds(skill):
        kind = rng.choice(kinds or ["剣"])
        commands += [(command(id), True) for id in ("aim_attacks", "aim_passives")] + [
            (command("aim", kind), True)
        ]
    return commands


def _condition(max_hp: int, field: Sequence[Character], rng: random.Random) -> str:
    rival = rng.choice(field)
    conditions = [
        _filled("condition", "first"),
        _filled("condition", "second"),
        _filled("condition", "at_most", "HP self", rng.randint(1, max_hp)),
        _filled("condition", "more", "HP self", rng.randint(1, max_hp)),
        _filled("condition", "at_most", "HP opp", rng.randint(1, 12)),
        _filled("condition", "more", "HP opp", rng.randint(1, 12)),
    ]
    for skill in rng.sample(rival.skills, min(len(rival.skills), 2)):
        has = _filled("condition", "opp_ready" if "passive" in skill.tags else "opp_has", skill.name)
        conditions += [has, has, _filled("condition", "not", has)]
    return rng.choice(conditions)
