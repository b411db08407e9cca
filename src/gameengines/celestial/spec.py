"""Celestial Gaze, as it describes itself to hosts."""

from __future__ import annotations

import copy
import functools
import os
from collections.abc import Mapping, Sequence
from typing import Any, Self

import attrs

from gameengines import bots
from gameengines.celestial import battles, events, plans, trials
from gameengines.celestial.bots.effort import cost
from gameengines.celestial.bots.levels import easy, medium
from gameengines.celestial.bots.quick import evaluate, hunch, quick
from gameengines.celestial.earlier import encoding as earlier
from gameengines.celestial.encoding import Encoding
from gameengines.celestial.guide import GUIDE
from gameengines.celestial.revisions import LATEST
from gameengines.celestial.rules import Rules, follows_rulebook, is_retired, listed_skills
from gameengines.celestial.saved import Setup
from gameengines.celestial.sheets.advice import check_build, check_sheet
from gameengines.celestial.sheets.character import (
    Character,
    format_character,
    owner_and_background,
    parse_character,
)
from gameengines.celestial.sheets.growth import check_growth, purchases
from gameengines.celestial.sheets.pasted.layout import looks_like_sheet
from gameengines.celestial.sheets.presets import JAPANESE_NAMES, PresetName, preset, preset_named
from gameengines.celestial.skills.corrections import OPERATIONS, SKILL_CHANGES, corrected, numbers_of
from gameengines.celestial.skills.skill import Skill
from gameengines.celestial.state import State, View, board_of, package
from gameengines.celestial.vocabulary.advice import RETIRED, named
from gameengines.celestial.wording.board import TITLE
from gameengines.celestial.wording.log import ENDINGS, title
from gameengines.core.spec import GameSpec, load_variant
from gameengines.core.variant import (
    Entrant,
    Growth,
    Item,
    Trial,
    Variant,
    VariantByRules,
    as_option,
    figures_for,
    option,
    with_options_of,
)
from gameengines.data.decoding import decode_text
from gameengines.data.options import bad_option
from gameengines.data.validation import DESCRIBED_AS, each, whole
from gameengines.plan import Plan
from gameengines.text.errors import GameError, Problem, text_of
from gameengines.text.phrases import COMMA, Text


@attrs.frozen(field_transformer=with_options_of(Rules))
class Options(VariantByRules[Rules]):
    """The options of Tournamented Celestial Gaze."""

    characters: tuple[PresetName | str, PresetName | str] = option(
        ("Duelist", "Mirror"),
        Text("Characters", "キャラクター"),
        Text(
            "For each seat, a preset's name or a whole sheet.",
            "席ごとに、定義済みキャラの名前かシートの全文。",
        ),
        labels={name: Text(name, japanese) for name, japanese in JAPANESE_NAMES.items()},
    )
    experience: tuple[int, ...] = attrs.field(
        default=(1, 2, 2, 3, 3, 5),
        kw_only=True,
        validator=each(whole(0, 100), at_most=64),
        metadata=as_option(
            Text("Experience", "経験点"),
            Text(
                "In a lasting tournament, the points for winning each round. The last also serves later.",
                "継続する大会で、各回戦の勝者が得る経験点。最後の値がそれ以降にも使われます。",
            ),
        ),
    )
    level_3_from: int = option(
        4,
        Text("Level 3 from round", "レベル3解禁の回戦"),
        Text(
            "In a lasting tournament, the first round in which a skill may be above level 2.",
            "継続する大会で、レベル3以上のスキルを持てるようになる回戦。",
        ),
        within=range(1, 65),
    )
    skills: Mapping[str, Mapping[str, Any]] = attrs.field(
        factory=dict,
        kw_only=True,
        metadata={DESCRIBED_AS: SKILL_CHANGES}
        | as_option(
            Text("Changed skills", "スキルの変更"),
            Text(
                "Changes and new skills, by name: cost, tags, effect and so on, or a number like damage.",
                "スキルの変更と追加（名前ごと）。cost、tags、effect など、または damage などの数値。",
            ),
        ),
    )

    def __attrs_post_init__(self) -> None:
        self.rules  # noqa: B018 - so that a mistake is found as the options are read
        if not all(map(preset_named, self.characters)):
            self.cast  # noqa: B018

    @functools.cached_property
    def rules(self) -> Rules:
        figures = figures_for(Rules, self)
        return Rules(skills=corrected(Rules(revision=figures["revision"]), self.skills), **figures)

    @functools.cached_property
    def cast(self) -> tuple[Character, Character]:
        """The two characters."""
        return self._character_at(0), self._character_at(1)

    def _character_at(self, seat: int) -> Character:
        source, path = self.characters[seat], f"characters[{seat}]"
        try:
            return self._character(source)
        except GameError as error:
            if self.is_sheet(source):
                raise bad_option(path, text_of(error)) from None
        text = Text(
            "neither a sheet nor a preset ({known}).", "シートでも、定義済みキャラ（{known}）でもありません。"
        )
        known = COMMA.join(Text(name, japanese) for name, japanese in JAPANESE_NAMES.items())
        raise bad_option(path, text.format(known=known))

    def _character(self, source: str | bytes) -> Character:
        if name := preset_named(source):
            return preset(name, self.rules)
        return parse_character(source, rules=self.rules)

    def new_game(self, *, seed: int | None = None) -> State:
        return battles.new_game(*self.cast, seed=seed, rules=self.rules)

    def compile_under(self, text: str, rules: Rules) -> Plan:
        return plans.compile_plan(text, rules=rules)

    def items_under(self, rules: Rules) -> list[Item]:
        return [_item(skill) for skill in listed_skills(rules)]

    def encoding(self) -> Encoding:
        kind = Encoding if follows_rulebook(self.rules) else earlier.Encoding
        return kind(View(board_of(self.new_game(seed=0)), None))

    def warnings(self) -> list[Problem]:
        retired = [skill for skill in self.rules.skills if is_retired(self.rules, skill)]
        return [Problem("skills", "retired_skill", named(RETIRED, skill)) for skill in retired]

    def trial(self, item: str, *, seat: int, take: bool, seed: int) -> Trial | None:
        return trials.trial(self.rules, item, seat=seat, take=take, seed=seed)

    def is_sheet(self, source: str | bytes) -> bool:
        text = decode_text(source) or ""
        return bool(preset_named(source) or looks_like_sheet(text))

    def entrant(self, source: str | bytes) -> Entrant:
        """A sheet, a preset's name, or a bare plan for whichever character has the seat."""
        if not self.is_sheet(source):
            return Variant.entrant(self, source)
        character = self._character(source)
        owner, background = ("", "") if preset_named(source) else owner_and_background(source, self.rules)
        advice = check_sheet(
            format_character(character) if preset_named(source) else source, rules=self.rules
        )
        broken = {fault.code for fault in check_build(character, rules=self.rules)}
        return Entrant(
            bot=character.plans,
            name=Text(character.name, character.japanese_name or character.name),
            sheet=format_character(attrs.evolve(character, plans=self.compile_plan(""))),
            text=format_character(character),
            warnings=tuple(problem for problem in advice if problem.code not in broken),
            faults=tuple(problem for problem in advice if problem.code in broken),
            character=character,
            owner=owner,
            background=background,
        )

    def in_round(self, number: int) -> Self:
        is_open = number >= self.level_3_from or self.rules.max_level <= 2
        return self if is_open else attrs.evolve(self, max_level=2)  # type: ignore[call-arg]

    def experience_for(self, round: int) -> int:
        return self.experience[:round][-1] if self.experience else 0

    def growth(self, before: Entrant, after: Entrant, *, points: int) -> Growth:
        bought = purchases(before.character, after.character)
        problems = check_growth(before.character, after.character, points=points, rules=self.rules)
        return Growth(sum(each.points for each in bought), tuple(each.text for each in bought), problems)

    def entrants(self) -> list[Entrant]:
        return [self.entrant(source) for source in self.characters]

    def between(self, entrants: Sequence[Entrant]) -> Self:
        sources, cast = list(self.characters), list(self.cast)
        for seat, entrant in zip(range(2), entrants, strict=True):
            if entrant.character:
                sources[seat], cast[seat] = entrant.text, entrant.character
        # A league seats each entrant many times, and `attrs.evolve` would read its sheet again for each.
        twin = copy.copy(self)
        for name, value in ("characters", tuple(sources)), ("cast", tuple(cast)), ("rules", self.rules):
            object.__setattr__(twin, name, value)
        return twin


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


def _turns(view: View) -> int:
    return (view.bout - 1) * view.rules.turn_limit + view.turn


SPEC: GameSpec[State] = GameSpec(
    name="celestial",
    title=TITLE,
    about=Text(
        "Niv-Mizzet's automatic duel (2007): each player writes a character and its plans, and the match "
        "plays itself. The rules are those of his rulebook, with the rulings of the simulator tcgsim.",
        "Niv-Mizzet氏の自動対戦ゲーム（2007年）。キャラクターとプランを書くと、試合は自動で進みます。"
        "ルールは作者のルールブックと、シミュレータtcgsimの裁定に従います。",
    ),
    guide=GUIDE,
    game=package(),
    players=range(2, 3),
    bots=bots.lineup(
        quick=quick,
        search=bots.Search(600, policy=hunch, evaluate=evaluate, horizon=8, cost=cost),
        easy=easy,
        medium=medium,
    ),
    variant_type=Options,
    state_type=State,
    view_type=View,
    event_types=[getattr(events, name) for name in events.__all__],
    endings=ENDINGS,
    unit=Text("turns", "ターン"),
    length=_turns,
    revision=LATEST,
    setup_type=Setup,
    operations=OPERATIONS,
)
"""The game's `~gameengines.GameSpec`."""


def load_rules(path: str | os.PathLike[str]) -> Rules:
    """The rules in a rules file: the standard ones, with its figures, changes and new skills.

    A file that states no revision gets the latest that it can apply to.

    Raises:
        RulesError: For a mistake in the file, naming its key.
    """
    rules: Rules = load_variant(SPEC, path).rules
    return rules
