"""Ready-made characters of our own. Each is a legal tournament build."""

from __future__ import annotations

import functools
from typing import Any

import attrs

from gameengines.celestial.earlier import presets as earlier
from gameengines.celestial.rules.options import STANDARD, Rules, follows_rulebook
from gameengines.celestial.rules.preset_names import JAPANESE_NAMES, PresetName
from gameengines.celestial.sheets import roster
from gameengines.celestial.sheets.character import Character, parse_character
from gameengines.data.validation import check_type
from gameengines.text.typed import fold

_MAX_TYPED = 40


def presets(*, rules: Rules = STANDARD) -> dict[str, Character]:
    """Ten characters with commented plans, to fight or to copy.

    The keys are their English names. A Japanese name finds its character too.

    Args:
        rules: Under revision 1 or 2, each name has the build that was made for those rules.

    Example:
        >>> from gameengines import celestial
        >>> celestial.presets()["暗殺者"].name
        'Assassin'
    """
    check_type("rules", rules, Rules)
    return _Presets({name: preset(name, rules) for name in JAPANESE_NAMES})


def preset_named(text: object) -> PresetName | None:
    """The preset that has this name in either language, whatever its case and width."""
    if isinstance(text, str) and len(text) <= _MAX_TYPED:
        for name, japanese in JAPANESE_NAMES.items():
            if fold(text) in (name.casefold(), japanese):
                return name
    return None


def preset(name: PresetName, rules: Rules = STANDARD) -> Character:
    return _preset(name, is_todays=follows_rulebook(rules))


@functools.cache
def _preset(name: PresetName, *, is_todays: bool) -> Character:
    sheet, rules = (roster.SHEETS[name], STANDARD) if is_todays else (earlier.SHEETS[name], Rules(revision=2))
    return attrs.evolve(
        parse_character(f"名前: {name}{sheet}", rules=rules), japanese_name=JAPANESE_NAMES[name]
    )


def for_rules(character: Character, rules: Rules) -> Character:
    """The character itself, but for a preset under earlier rules, which may lack its skills."""
    check_type("rules", rules, Rules)
    name = None if follows_rulebook(rules) else preset_named(character.name)
    return preset(name, rules) if name and character == preset(name) else character


class _Presets(dict[str, Character]):
    def __missing__(self, name: str) -> Character:
        if name not in self:
            raise KeyError(name)
        return self[str(preset_named(name))]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or super().__contains__(preset_named(name))

    def get(self, name: str, default: Any = None, /) -> Any:
        return self[name] if name in self else default  # noqa: SIM401 - this is `get`
