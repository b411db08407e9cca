"""The skills and figures with which a match is played."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

import attrs

from gameengines.celestial.rules.corrections import MAX_SKILLS, SKILL_CHANGES, corrected, numbers_of
from gameengines.celestial.rules.preset_names import JAPANESE_NAMES, PresetName
from gameengines.celestial.rules.revisions import ADDED_BY_RULEBOOK, LATEST, REVISIONS, Revision
from gameengines.celestial.rules.skill import Skill, title
from gameengines.core import rules as base
from gameengines.core.items import Item
from gameengines.core.rules import as_option
from gameengines.data import validation
from gameengines.data.validation import (
    as_int,
    as_optional_int,
    as_tuple,
    check_distinct,
    check_whole,
    each,
    instance,
    whole,
)
from gameengines.text.display import shorten
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text
from gameengines.text.typed import fold

MAX_TURNS = 1000
_UNSPOKEN = str.maketrans("", "", "_-=・")


def revision_of(rules: Rules) -> Revision:
    return REVISIONS[check_whole("revision", rules.revision, 1, LATEST)]


def follows_rulebook(rules: Rules) -> bool:
    return REVISIONS[rules.revision].follows_rulebook


def _by_revision(name: str) -> Any:
    return attrs.Factory(lambda rules: getattr(revision_of(rules), name), takes_self=True)


def _as_skills(given: Any, rules: Any) -> tuple[Skill, ...]:
    """The skills themselves, or the standard ones with the changes of a rules file."""
    if not isinstance(given, Mapping):
        return as_tuple(given)
    standard = Rules(revision=rules.revision)
    return corrected(standard.skills, skills_by_name(standard), given)


@attrs.frozen(cache_hash=True, kw_only=True)
class Rules(base.Rules):
    """The skills, and the figures that are not any one skill's. `load_rules` reads them from a file.

    Attributes:
        revision: Which rulings are played by. 3 is the designer's game. 1 and 2 are the reconstructions of
            releases 0.1 and 0.2, which have their own skills and defaults.
        skills: Every skill that a character may have; or changes to the standard ones, as a rules file gives
            them.
        characters: Who fights when a game is started from these options: a preset's name or a sheet for each
            seat.
        experience: In a lasting tournament, the points for winning each round.
        level_3_from: In a lasting tournament, the first round in which a skill may be above level 2.
        hp_per_vitality: A house rule: maximum HP is this many times vitality. With None it is
            1 + 2 + ... + vitality.
        cure_from: The lowest roll that takes away a layer of Bind or Confuse: by default 3.
        final_turn: A house rule: there is one bout, and from this turn on the higher HP wins. With None, HP
            is never compared.
        turn_limit: How many turns a bout has. Under `final_turn`, a match that is level then is drawn.
        build_points: What the three figures of a new tournament build may add up to.
        extra_slots: How many more slots than its intelligence a build may have.
        max_level: The highest level of skill that a build may have.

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
    skills: tuple[Skill, ...] = attrs.field(
        default=_by_revision("skills"),
        converter=attrs.Converter(_as_skills, takes_self=True),  # type: ignore[misc]
        validator=each(instance(Skill), at_most=MAX_SKILLS),
        repr=lambda skills: f"<{len(skills)} skills>",
        metadata=as_option(
            Text("Changed skills", "スキルの変更"),
            Text(
                "Changes and new skills, by name: cost, tags, effect and so on, or a number like damage.",
                "スキルの変更と追加（名前ごと）。cost、tags、effect など、または damage などの数値。",
            ),
            written_as=Mapping[str, Mapping[str, Any]],
            described_as=SKILL_CHANGES,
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
            {name: Text(name, japanese) for name, japanese in JAPANESE_NAMES.items()},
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
    level_3_from: int = attrs.field(
        default=4,
        converter=as_int,
        validator=whole(1, 64),
        metadata=as_option(
            Text("Level 3 from round", "レベル3解禁の回戦"),
            Text(
                "In a lasting tournament, the first round in which a skill may be above level 2.",
                "継続する大会で、レベル3以上のスキルを持てるようになる回戦。",
            ),
            saved=False,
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
        default=_by_revision("cure_from"),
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
    _by_name: dict[str, Skill] = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        revision = revision_of(self)
        for name in "hp_per_vitality", "final_turn":
            if getattr(self, name) is None:
                object.__setattr__(self, name, getattr(revision, name))
        if self.turn_limit < (self.final_turn or 0):
            text = Text(
                "turn_limit ({rules.turn_limit}) is before final_turn ({rules.final_turn}).",
                "turn_limit（{rules.turn_limit}）が final_turn（{rules.final_turn}）より前になっています。",
            )
            raise RulesError("bad_value", text.format(rules=self))
        keys = [name for skill in self.skills for name in _keys(skill)]
        check_distinct(Text("skills", "スキル"), keys)
        skills = [*self.skills, *(skill for skill in revision.retired if _keys(skill).isdisjoint(keys))]
        if revision.follows_rulebook:
            skills = [*map(_with_sword_tag, skills)]
            object.__setattr__(self, "skills", tuple(skills[: len(self.skills)]))
        by_name = {name: skill for skill in skills for name in (skill.name, skill.english)}
        object.__setattr__(self, "_by_name", by_name)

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

    def max_hp(self, vitality: int) -> int:
        """The maximum HP of a character of this vitality, which is also what it starts with."""
        if self.hp_per_vitality is not None:
            return self.hp_per_vitality * vitality
        return vitality * (vitality + 1) // 2

    def items(self) -> list[Item]:
        """Each skill that lists and menus show."""
        return [_item(skill) for skill in listed_skills(self)]

    def in_round(self, number: int) -> Self:
        """The rules whose limits apply to entries in that round of a lasting tournament, from 1."""
        is_open = number >= self.level_3_from or self.max_level <= 2
        return self if is_open else attrs.evolve(self, max_level=2)

    def experience_for(self, round: int) -> int:
        """The experience points that winning that round brings."""
        return self.experience[:round][-1] if self.experience else 0


def _item(skill: Skill) -> Item:
    facts = {
        key: getattr(skill, key)
        for key in ("english", "aliases", "cost", "level", "tags", "boss", "cost_from", "effect_from")
    }
    # The skill's text shows neither a multiplier of 1 nor the roll that an ailment needs.
    numbers = [
        number for key, number in numbers_of(skill) if key != "needs" and (key, number) != ("multiplier", 1)
    ]
    return Item(skill.name, Text(skill.text(), skill.text("ja")), tuple(numbers), facts, title(skill))


def _keys(skill: Skill) -> set[str]:
    return {key(skill.name), key(skill.english)}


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
    return any(skill.name == retired.name for retired in REVISIONS[rules.revision].retired)


def listed_skills(rules: Rules) -> list[Skill]:
    """The skills that lists and menus show."""
    return [skill for skill in rules.skills if not is_retired(rules, skill)]


def still_meant(candidates: list[Skill]) -> list[Skill]:
    """Resolve an abbreviation that fits several skills as earlier releases did, when they had fewer skills.

    If they knew none or several of these, all are returned.
    """
    older = {skill.name: skill for skill in candidates if skill.name not in ADDED_BY_RULEBOOK}
    return list(older.values()) if len(older) == 1 else candidates


def key(name: str) -> str:
    """A skill's name as sheets compare it: ``Mist Wall`` is ``mist_wall``."""
    return fold(name).translate(_UNSPOKEN)


STANDARD = Rules()
