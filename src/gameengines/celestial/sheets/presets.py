"""Ready-made characters: ten presets of our own, and three from the real tournament."""

from __future__ import annotations

import functools
from typing import Any

import attrs

from gameengines.celestial.rules.options import STANDARD, Rules
from gameengines.celestial.rules.preset_names import ALL_NAMES, FAMOUS_NAMES, JAPANESE_NAMES, PresetName
from gameengines.celestial.rules.revisions import LATEST, frozen, require_latest
from gameengines.celestial.sheets import roster
from gameengines.celestial.sheets.character import Character, parse_character
from gameengines.data.validation import check_type
from gameengines.text.phrases import Text
from gameengines.text.typed import fold

_MAX_TYPED = 40
_SHORT_NAMES: dict[str, PresetName] = {"宵": "Yoi", "カスミスト": "Kasumist"}
_BY_TYPED_NAME = {fold(typed): name for name, japanese in ALL_NAMES.items() for typed in (name, japanese)}
_BY_TYPED_NAME |= {fold(typed): name for typed, name in _SHORT_NAMES.items()}
_EXAMINER = Text(
    "An examiner of the tournament of 2007, by Niv-Mizzet. We have retold the plans from his prose.",
    "2007年の大会の試験官。Niv-Mizzet氏の作です。プランは、原文の文章をもとに書き直したものです。",
)
CREDITS = {
    "Yoi": _EXAMINER,
    "Kasumist": _EXAMINER,
    "Gekitetsu": Text(
        "The champion of the tournament of 2007, by the player who entered it, as published on Niv-Mizzet's "
        "blog and the game's board. We have retold the plans from that player's prose.",
        "2007年の大会の優勝キャラ。参加したプレイヤーの作で、Niv-Mizzet氏のブログと掲示板で公開されました。"
        "プランは、原文の文章をもとに書き直したものです。",
    ),
}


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


def famous() -> dict[str, Character]:
    """The two examiners and the champion of the tournament of 2007, by name in either language.

    The ``background`` of each says whose it is. None is a legal new build.

    Example:
        >>> from gameengines import celestial
        >>> [*celestial.famous()], celestial.famous()["カスミスト"].abilities
        (['Yoi', 'Kasumist', 'Gekitetsu'], (<Ability 地母神の直系>,))
    """
    return _Presets({name: preset(name) for name in FAMOUS_NAMES})


def preset_named(text: object) -> PresetName | None:
    """The preset or famous character that has this name in either language, whatever its case and width."""
    return _BY_TYPED_NAME.get(fold(text)) if isinstance(text, str) and len(text) <= _MAX_TYPED else None


def preset(name: PresetName, rules: Rules = STANDARD) -> Character:
    if name in FAMOUS_NAMES:
        require_latest(rules)
    return _preset(name, LATEST if rules.revision == LATEST else 2)


@functools.cache  # there are 23 different arguments
def _preset(name: PresetName, revision: int) -> Character:
    sheet = (roster.SHEETS if revision == LATEST else frozen(revision).presets)[name]
    character = parse_character(f"名前: {name}{sheet}", rules=Rules(revision=revision))
    credit = "\n".join(attrs.astuple(CREDITS[name])) if name in CREDITS else ""
    return attrs.evolve(character, japanese_name=ALL_NAMES[name], background=credit)


class _Presets(dict[str, Character]):
    def __missing__(self, name: str) -> Character:
        if name not in self:
            raise KeyError(name)
        return self[str(preset_named(name))]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or super().__contains__(preset_named(name))

    def get(self, name: str, default: Any = None, /) -> Any:
        return self[name] if name in self else default  # noqa: SIM401 - this is `get`
