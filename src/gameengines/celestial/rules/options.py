"""The skills and figures with which a match is played."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import attrs

from gameengines.celestial.rules import catalogue
from gameengines.celestial.rules.corrections import (
    MAX_SKILLS,
    MAX_SPECIALS,
    changes_type,
    corrected,
    numbers_of,
)
from gameengines.celestial.rules.operations.base import Cause
from gameengines.celestial.rules.operations.effects import Refresh
from gameengines.celestial.rules.preset_names import ALL_NAMES, PresetName
from gameengines.celestial.rules.revisions import LATEST, frozen, invented_hydra, require_latest, skills_meant
from gameengines.celestial.rules.skill import Skill, title
from gameengines.celestial.rules.specials import Ability, PanelKind
from gameengines.core import rules as base
from gameengines.core.items import Item
from gameengines.core.rules import as_option
from gameengines.data import validation
from gameengines.data.validation import (
    as_int,
    as_optional_int,
    as_tuple,
    check_distinct,
    each,
    instance,
    whole,
)
from gameengines.text.display import shorten
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text
from gameengines.text.typed import fold

MAX_TURNS = 1000
_HYDRA = "ヒュドラボルテージ"
_UNSPOKEN = str.maketrans("", "", "_-=・")


def _default(name: str, latest: object) -> Any:
    """The default of an option that a frozen revision has another of."""
    return attrs.Factory(
        lambda rules: latest if rules.revision == LATEST else getattr(frozen(rules.revision), name),
        takes_self=True,
    )


def _entries(cls: Any, name: str, latest: tuple[Any, ...], most: int, title: Text, about: Text) -> Any:
    """An option that lists entries. It takes them, or changes to the standard ones as a rules file has."""
    default = _default(name, latest)

    def convert(given: Any, rules: Any) -> tuple[Any, ...]:
        if not isinstance(given, Mapping):
            return as_tuple(given)
        if cls is Skill and rules.revision == LATEST and 0 < len(given) <= most:
            # A sword stays one when its cost is changed, unless its tags are changed too.
            meant = skills_meant(latest, given) if _names_a_dark_skill(given) else latest
            retired = catalogue.RETIRED
            return corrected(cls, [*map(_with_sword_tag, meant)], given, [*map(_with_sword_tag, retired)])
        return corrected(cls, default.factory(rules), given)

    return attrs.field(
        default=default,
        converter=attrs.Converter(convert, takes_self=True),
        validator=each(instance(cls), at_most=most),
        repr=lambda entries: f"<{len(entries)} {name}>",
        metadata=as_option(
            title, about, written_as=Mapping[str, Mapping[str, Any]], described_as=changes_type(cls)
        ),
    )


def _names_a_dark_skill(changes: Mapping[str, Mapping[str, Any]]) -> bool:
    dark = {name for skill in catalogue.SKILLS if skill.dark for name in _keys(skill)}
    return any(dark & {key(name), key(str(change.get("english")))} for name, change in changes.items())


def _first_round(default: int, title: Text, about: Text) -> Any:
    metadata = as_option(title, about, saved=False)
    return attrs.field(default=default, converter=as_int, validator=whole(1, 64), metadata=metadata)


def _switch(title: Text, about: Text) -> Any:
    return attrs.field(default=False, validator=instance(bool), metadata=as_option(title, about))


@attrs.frozen(cache_hash=True, kw_only=True)
class Rules(base.Rules):
    """The skills, and the figures that are not any one skill's. `load_rules` reads them from a file.

    Attributes:
        revision: Which rulings are played by. 3 is the designer's game. 1 and 2 are the reconstructions of
            releases 0.1 and 0.2, which have their own skills and defaults.
        skills: Every skill that a character may have; or changes to the standard ones, as a rules file gives
            them.
        panel_kinds: Every special kind of panel, likewise.
        abilities: Every ability, likewise.
        characters: Who fights when a game is started from these options: a preset's name or a sheet for each
            seat.
        experience: In a lasting tournament, the points for winning each round.
        level_3_from: In a lasting tournament, the first round in which a skill may be above level 2.
        special_panels_from: The first round in which a build may have special panels.
        dark_skills_from: The first round in which a build may have dark skills.
        hp_per_vitality: A house rule: maximum HP is this many times vitality. With None it is
            1 + 2 + ... + vitality.
        cure_from: The lowest roll that takes away a layer of Bind or Confuse: by default 3.
        final_turn: A house rule: there is one bout, and from this turn on the higher HP wins. With None, HP
            is never compared.
        turn_limit: How many turns a bout has. Under `final_turn`, a match that is level then is drawn.
        build_points: What the three figures of a new tournament build may add up to.
        extra_slots: How many more slots than its intelligence a build may have.
        max_level: The highest level of skill that a build may have.
        special_panels: Whether a build may have special panels. `in_round` sets this and the next.
        dark_skills: Whether a build may have dark skills.

    Example:
        >>> from gameengines.celestial import Rules
        >>> Rules().max_hp(5), Rules(hp_per_vitality=6).max_hp(5), Rules().skill("slash").text()
        (15, 30, '3 damage')
    """

    revision: int = validation.revision(
        LATEST,
        Text(
            "3 is the designer's game. 1 and 2 are the reconstructions of releases 0.1 and 0.2.",
            "3は作者のルール。1と2は、リリース0.1と0.2の再構成版。",
        ),
    )
    skills: tuple[Skill, ...] = _entries(
        Skill,
        "skills",
        catalogue.SKILLS,
        MAX_SKILLS,
        Text("Changed skills", "スキルの変更"),
        Text(
            "Changes and new skills, by name: cost, tags, effect and so on, or a number like damage.",
            "スキルの変更と追加（名前ごと）。cost、tags、effect など、または damage などの数値。",
        ),
    )
    panel_kinds: tuple[PanelKind, ...] = _entries(
        PanelKind,
        "panel_kinds",
        catalogue.PANEL_KINDS,
        MAX_SPECIALS,
        Text("Changed special panels", "特殊パネルの変更"),
        Text(
            "Changes and new special panels, by name: base, traits, or a number like reduce.",
            "特殊パネルの変更と追加（名前ごと）。base、traits、または reduce などの数値。",
        ),
    )
    abilities: tuple[Ability, ...] = _entries(
        Ability,
        "abilities",
        catalogue.ABILITIES,
        MAX_SPECIALS,
        Text("Changed abilities", "特殊能力の変更"),
        Text(
            "Changes and new abilities, by name: traits, or a number like reduce.",
            "特殊能力の変更と追加（名前ごと）。traits、または reduce などの数値。",
        ),
    )
    characters: tuple[PresetName | str, PresetName | str] = attrs.field(
        default=("Duelist", "Mirror"),
        converter=as_tuple,
        repr=False,
        metadata=as_option(
            Text("Characters", "キャラクター"),
            Text(
                "For each seat, a preset's name or a whole sheet.",
                "席ごとに、定義済みキャラの名前かシートの全文。",
            ),
            {name: Text(name, japanese) for name, japanese in ALL_NAMES.items()},
            saved=False,
        ),
    )
    experience: tuple[int, ...] = attrs.field(
        default=(1, 2, 2, 3, 3, 5),
        converter=as_tuple,
        validator=each(whole(0, 100), at_most=64),
        metadata=as_option(
            Text("Experience", "経験点"),
            Text(
                "In a lasting tournament, the points for winning each round. The last also serves later.",
                "継続する大会で、各回戦の勝者が得る経験点。最後の値がそれ以降にも使われます。",
            ),
            saved=False,
        ),
    )
    level_3_from: int = _first_round(
        4,
        Text("Level 3 from round", "レベル3解禁の回戦"),
        Text(
            "In a lasting tournament, the first round in which a skill may be above level 2.",
            "継続する大会で、レベル3以上のスキルを持てるようになる回戦。",
        ),
    )
    special_panels_from: int = _first_round(
        6,
        Text("Special panels from round", "特殊パネル解禁の回戦"),
        Text(
            "In a lasting tournament, the first round in which a build may have special panels.",
            "継続する大会で、特殊パネルを持てるようになる回戦。",
        ),
    )
    dark_skills_from: int = _first_round(
        7,
        Text("Dark skills from round", "ダークスキル解禁の回戦"),
        Text(
            "In a lasting tournament, the first round in which a build may have dark skills.",
            "継続する大会で、ダークスキルを持てるようになる回戦。",
        ),
    )
    hp_per_vitality: int | None = attrs.field(
        default=None,
        converter=as_optional_int,
        validator=attrs.validators.optional(whole(1, 1000)),
        metadata=as_option(
            Text("HP for each vitality", "体力1あたりのHP"),
            Text(
                "A house rule. Without it, HP is 1 + 2 + ... + vitality.",
                "ハウスルールです。指定しなければ、HPは 1 + 2 + … + 体力 です。",
            ),
        ),
    )
    cure_from: int = attrs.field(
        default=_default("cure_from", 3),
        converter=as_int,
        validator=whole(1, 7),
        metadata=as_option(
            Text("Roll to recover", "回復の出目"),
            Text(
                "A house rule: a layer of Bind or Confuse goes on this roll or more, and not on 3 or more.",
                "ハウスルールです。この出目以上でBindやConfuseが治ります。指定しなければ3以上です。",
            ),
        ),
    )
    final_turn: int | None = attrs.field(
        default=None,
        converter=as_optional_int,
        validator=attrs.validators.optional(whole(1, MAX_TURNS)),
        metadata=as_option(
            Text("Judge on HP after turn", "HP判定のターン"),
            Text(
                "A house rule: there is one bout, and from this turn on the higher HP wins.",
                "ハウスルールです。仕切り直しをせず、このターン以降はHPの多い方が勝ちます。",
            ),
        ),
    )
    turn_limit: int = attrs.field(
        default=30,
        converter=as_int,
        validator=whole(1, MAX_TURNS),
        metadata=as_option(
            Text("Turns in a bout", "1戦のターン数"),
            Text(
                "After so many turns both start afresh. If HP is judged, a level match is then a draw.",
                "このターン数で決着しなければ仕切り直します。HP判定をするときは引き分けです。",
            ),
        ),
    )
    build_points: int = attrs.field(
        default=9,
        converter=as_int,
        validator=whole(1, 9999),
        metadata=as_option(
            Text("Build points", "能力値の合計"),
            Text(
                "What a tournament build's three figures may add up to.",
                "大会用キャラの3つの能力値の合計の上限。",
            ),
        ),
    )
    extra_slots: int = attrs.field(
        default=2,
        converter=as_int,
        validator=whole(0, 128),
        metadata=as_option(
            Text("Extra slots", "追加スロット"),
            Text(
                "A tournament build has intelligence plus so many slots.",
                "大会用キャラのスロット数は、知力＋この数まで。",
            ),
        ),
    )
    max_level: int = attrs.field(
        default=3,
        converter=as_int,
        validator=whole(1, 64),
        metadata=as_option(
            Text("Highest level", "スキルのレベル上限"),
            Text(
                "The highest level of skill that a tournament build may have.",
                "大会用キャラが持てるスキルのレベルの上限。",
            ),
        ),
    )
    special_panels: bool = _switch(
        Text("Special panels", "特殊パネル"),
        Text(
            "Whether a tournament build may have special panels, whatever the round.",
            "回戦に関係なく、大会用キャラが特殊パネルを持てるかどうか。",
        ),
    )
    dark_skills: bool = _switch(
        Text("Dark skills", "ダークスキル"),
        Text(
            "Whether a tournament build may have dark skills, whatever the round.",
            "回戦に関係なく、大会用キャラがダークスキルを持てるかどうか。",
        ),
    )
    _by_name: dict[str, Skill] = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        keys = _distinct_keys(Text("skills", "スキル"), self.skills)
        _distinct_keys(
            Text("special panels and abilities", "特殊パネルと特殊能力"), [*self.panel_kinds, *self.abilities]
        )
        skills = self._todays_skills(keys) if self.revision == LATEST else self._frozen_skills()
        by_name = {name: skill for skill in skills for name in (skill.name, skill.english)}
        object.__setattr__(self, "_by_name", by_name)
        if self.turn_limit < (self.final_turn or 0):
            text = Text(
                "turn_limit ({rules.turn_limit}) is before final_turn ({rules.final_turn}).",
                "turn_limit（{rules.turn_limit}）が final_turn（{rules.final_turn}）より前になっています。",
            )
            raise RulesError("bad_value", text.format(rules=self))

    def _todays_skills(self, keys: set[str]) -> list[Skill]:
        """Tag the swords, and give the skills with the retired ones that a sheet may still name."""
        object.__setattr__(self, "skills", tuple(map(_with_sword_tag, self.skills)))
        retired = [*catalogue.RETIRED, *(() if key(_HYDRA) in keys else [invented_hydra()])]
        return [*self.skills, *(_with_sword_tag(skill) for skill in retired if _keys(skill).isdisjoint(keys))]

    def _frozen_skills(self) -> tuple[Skill, ...]:
        """Fill in the defaults of a frozen revision, and give its skills."""
        for name in "hp_per_vitality", "final_turn":
            if getattr(self, name) is None:
                object.__setattr__(self, name, getattr(frozen(self.revision), name))
        if self.panel_kinds or self.abilities:
            require_latest(self)
        return self.skills

    def skill(self, name: str) -> Skill:
        """The skill with that Japanese or English name.

        Raises:
            RulesError: ``unknown_skill``, if there is none.
        """
        if not isinstance(name, str) or name not in self._by_name:
            text = Text(
                "These rules have no skill {name!r}.", "このルールに「{name}」というスキルはありません。"
            )
            raise RulesError("unknown_skill", text.format(name=shorten(str(name))))
        return self._by_name[name]

    def ability(self, name: str) -> Ability:
        """The ability with that Japanese or English name.

        Raises:
            RulesError: ``unknown_ability``, if there is none.
        """
        for ability in self.abilities:
            if name in (ability.name, ability.english):
                return ability
        text = Text(
            "These rules have no ability {name!r}.", "このルールに「{name}」という特殊能力はありません。"
        )
        raise RulesError("unknown_ability", text.format(name=shorten(str(name))))

    def bases(self, panels: Iterable[str]) -> str:
        """What these kinds of panel pay as: ``"火風"`` for ``"炎風"``."""
        bases = {kind.name: kind.base for kind in self.panel_kinds}
        return "".join([bases.get(kind, kind) for kind in panels])

    def max_hp(self, vitality: int) -> int:
        """The maximum HP of a character of this vitality, before any ability. It starts with that."""
        if self.hp_per_vitality is not None:
            return self.hp_per_vitality * vitality
        return vitality * (vitality + 1) // 2

    def items(self) -> list[Item]:
        """Each skill that lists and menus show."""
        return [_item(skill) for skill in listed_skills(self)]

    def appendices(self) -> dict[Text, list[Item]]:
        """The special panels, each with what it pays as, and the abilities."""
        return {
            Text("Special panels", "特殊パネル"): [
                _special(each, cost=each.base) for each in self.panel_kinds
            ],
            Text("Abilities", "特殊能力"): [_special(each) for each in self.abilities],
        }

    def in_round(self, number: int) -> Self:
        """The rules whose limits apply to entries in that round of a lasting tournament, from 1."""
        rules = attrs.evolve(
            self,
            max_level=self.max_level if number >= self.level_3_from else min(self.max_level, 2),
            special_panels=self.special_panels or number >= self.special_panels_from,
            dark_skills=self.dark_skills or number >= self.dark_skills_from,
        )
        return self if rules == self else rules

    def experience_for(self, round: int) -> int:
        """The experience points that winning that round brings."""
        return self.experience[:round][-1] if self.experience else 0


def _item(skill: Skill) -> Item:
    facts = {
        key: getattr(skill, key)
        for key in ("english", "aliases", "cost", "level", "tags", "boss", "dark", "cost_from", "effect_from")
    }
    facts["basic"] = not (skill.boss or skill.dark)
    # The skill's text shows neither a multiplier of 1 nor the roll that an ailment needs.
    numbers = [
        number for key, number in numbers_of(skill) if key != "needs" and (key, number) != ("multiplier", 1)
    ]
    return Item(skill.name, Text(skill.text(), skill.text("ja")), tuple(numbers), facts, title(skill))


def _special(entry: PanelKind | Ability, **facts: str) -> Item:
    return Item(entry.name, Text(entry.text(), entry.text("ja")), facts=facts, title=title(entry))


def _keys(entry: Cause) -> set[str]:
    return {key(entry.name), key(entry.english)}


def _distinct_keys(what: Text, entries: Sequence[Cause]) -> set[str]:
    check_distinct(what, keys := [name for entry in entries for name in _keys(entry)])
    return {*keys}


def _with_sword_tag(skill: Skill) -> Skill:
    is_untagged = "剣" in skill.cost and "sword" not in skill.tags
    return attrs.evolve(skill, tags=(*dict.fromkeys(skill.tags), "sword")) if is_untagged else skill


def skills_by_name(rules: Rules) -> Mapping[str, Skill]:
    """Each skill under its Japanese name, and under its English one. The retired skills are among them."""
    return rules._by_name


def is_retired(rules: Rules, skill: Skill) -> bool:
    """Whether a skill is one that earlier releases had, but the game has not.

    It plays, and is never offered.
    """
    is_invented_hydra = skill.name == _HYDRA and not (skill.dark or Refresh() in skill.effect)
    is_listed = any(skill.name == retired.name for retired in catalogue.RETIRED)
    return rules.revision == LATEST and (is_listed or is_invented_hydra)


def listed_skills(rules: Rules) -> list[Skill]:
    """The skills that lists and menus show."""
    return [skill for skill in rules.skills if not is_retired(rules, skill)]


def still_meant(candidates: list[Skill]) -> list[Skill]:
    """Resolve an abbreviation that fits several skills as earlier releases did, when they had fewer skills.

    If they knew none or several of these, all are returned.
    """
    for added in catalogue.ADDED, catalogue.ADDED_LAST:
        if len(older := {skill.name: skill for skill in candidates if skill.name not in added}) == 1:
            return list(older.values())
    return candidates


def key(name: str) -> str:
    """A skill's name as sheets compare it: ``Mist Wall`` is ``mist_wall``."""
    return fold(name).translate(_UNSPOKEN)


def follows_rulebook(rules: Rules) -> bool:
    """Whether the rules are the designer's, and not one of the frozen reconstructions."""
    return rules.revision == LATEST


STANDARD = Rules()
