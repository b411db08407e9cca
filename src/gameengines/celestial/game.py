"""Celestial Gaze as a `Game`."""

from __future__ import annotations

import operator
import os
from collections.abc import Sequence

import attrs

from gameengines.bots import Search, lineup
from gameengines.celestial import engine, events, trials
from gameengines.celestial.actions import Action
from gameengines.celestial.bots.effort import cost
from gameengines.celestial.bots.levels import easy, medium
from gameengines.celestial.bots.quick import evaluate, hunch, quick
from gameengines.celestial.display import board, glossary, guide, log, picture, question
from gameengines.celestial.encoding import Encoding
from gameengines.celestial.plans.advice import RETIRED, named
from gameengines.celestial.rules.corrections import OPERATIONS
from gameengines.celestial.rules.options import STANDARD, Rules, is_retired
from gameengines.celestial.rules.preset_names import ALL_NAMES, JAPANESE_NAMES
from gameengines.celestial.rules.revisions import require_latest
from gameengines.celestial.saved import Setup
from gameengines.celestial.sheets.advice import check_build, check_sheet
from gameengines.celestial.sheets.character import (
    Character,
    compile_plan,
    format_character,
    parse_character,
)
from gameengines.celestial.sheets.growth import check_growth, purchases
from gameengines.celestial.sheets.pasted.layout import looks_like_sheet
from gameengines.celestial.sheets.presets import preset, preset_named
from gameengines.celestial.sheets.problems import FIELDS
from gameengines.celestial.simulation import battles
from gameengines.celestial.simulation.outcomes import simulate
from gameengines.celestial.state import State, View
from gameengines.core.game import Game
from gameengines.core.offers import Entrant, Growth
from gameengines.core.rules import in_play, with_setup
from gameengines.core.spec import load_rules_of
from gameengines.data.caches import cached
from gameengines.data.decoding import as_typed, decode_text
from gameengines.data.options import bad_option
from gameengines.plan.plan import weight_of
from gameengines.text.errors import GameError, Problem, text_of
from gameengines.text.phrases import COMMA, Text

_MAX_CHARACTER_BYTES = 20_000_000
_BYTES_PER_LETTER = 8  # the cache keeps the text, and the background that was cut from it
_NOT_DARK = Text(
    "These rules have the {skill} of release 0.2. To change the dark skill, add dark = true.",
    "この {skill} はリリース0.2のスキルです。ダークスキルを変更するには dark = true を加えてください。",
)


class Celestial(Game[Rules, State, View, Action]):
    name = "celestial"
    title = board.TITLE
    about = Text(
        "Niv-Mizzet's automatic duel (2007): each player writes a character and its plans, and the match "
        "plays itself. The rules are those of his rulebook, with the rulings of the simulator tcgsim.",
        "Niv-Mizzet氏の自動対戦ゲーム（2007年）。キャラクターとプランを書くと、試合は自動で進みます。"
        "ルールは作者のルールブックと、シミュレータtcgsimの裁定に従います。",
    )
    bots = lineup(
        quick=quick,
        search=Search(600, policy=hunch, evaluate=evaluate, horizon=8, cost=cost),
        easy=easy,
        medium=medium,
    )
    endings = log.ENDINGS
    unit = Text("turns", "ターン")
    events = tuple(map(vars(events).__getitem__, events.__all__))
    glossary = glossary.GLOSSARY
    operations = OPERATIONS
    setup_type = Setup

    choices = staticmethod(engine.legal_actions)
    apply = staticmethod(engine.apply)
    withdraw = staticmethod(engine.withdraw)
    audience = staticmethod(engine.audience)
    sample_state = staticmethod(engine.sample_state)
    compile_plan = staticmethod(compile_plan)
    trial = staticmethod(trials.trial)

    # A search calls these at every step, so they skip the base's general way.
    to_move = staticmethod(engine.to_move)
    legal_actions = staticmethod(engine.legal_actions)
    view = staticmethod(engine.view)
    step = staticmethod(engine.step)
    playout = staticmethod(engine.playout)
    simulate = staticmethod(simulate)

    render = staticmethod(board.render)
    summary = staticmethod(board.summary)
    prompt = staticmethod(question.prompt)
    label = staticmethod(question.label)
    group = staticmethod(question.group)
    describe = staticmethod(log.describe)
    to_svg = staticmethod(picture.to_svg)
    guide = staticmethod(guide.guide)

    def new_game(self, *, seed: int | None = None, rules: Rules = STANDARD) -> State:
        return battles.new_game(*self._characters(rules), seed=seed, rules=rules)

    def length(self, view: View) -> int:
        return (view.bout - 1) * view.board.rules.turn_limit + view.turn

    def check_rules(self, rules: Rules) -> None:
        if not all(preset_named(source) in JAPANESE_NAMES for source in rules.characters):
            self._characters(rules)

    def _characters(self, rules: Rules) -> tuple[Character, Character]:
        return self._character_at(rules, 0), self._character_at(rules, 1)

    def _character_at(self, rules: Rules, seat: int) -> Character:
        source, path = rules.characters[seat], f"characters[{seat}]"
        try:
            return _character(source, in_play(rules))
        except GameError as error:
            if self.is_sheet(source):
                raise bad_option(path, text_of(error)) from None
        text = Text(
            "neither a sheet nor a preset ({known}).", "シートでも、定義済みキャラ（{known}）でもありません。"
        )
        known = COMMA.join(Text(name, japanese) for name, japanese in ALL_NAMES.items())
        raise bad_option(path, text.format(known=known))

    def encoding(self, rules: Rules) -> Encoding:
        require_latest(rules)
        return Encoding(self.view(self.new_game(seed=0, rules=rules), None))

    def warnings(self, rules: Rules) -> list[Problem]:
        retired = [skill for skill in rules.skills if is_retired(rules, skill)]
        dark = {skill.name for skill in STANDARD.skills if skill.dark}
        return [
            Problem("skills", "retired_skill", named(_NOT_DARK if skill.name in dark else RETIRED, skill))
            for skill in retired
        ]

    def is_sheet(self, source: str | bytes) -> bool:
        text = decode_text(source) or ""
        return bool(preset_named(source) or looks_like_sheet(text))

    def entrant(self, rules: Rules, source: str | bytes) -> Entrant:
        """A sheet, a preset's name, or a bare plan for whichever character has the seat."""
        if not self.is_sheet(source):
            return super().entrant(rules, source)
        character = _character(source, in_play(rules))
        if preset_named(source):  # the champion has spare plans, for when one is bound or lost
            found = check_sheet(format_character(character), rules=rules)
            advice = [problem for problem in found if problem.code != "overruled"]
        else:
            advice = [*check_sheet(source, rules=rules)]
        broken = {fault.code for fault in check_build(character, rules=rules)}
        in_a_match = attrs.evolve(character, owner="", background="")
        return Entrant(
            bot=character.plans,
            name=Text(character.name, character.japanese_name or character.name),
            sheet=format_character(attrs.evolve(in_a_match, plans=rules.compile_plan(""))),
            text=format_character(in_a_match),
            warnings=tuple(problem for problem in advice if problem.code not in broken),
            faults=tuple(problem for problem in advice if problem.code in broken),
            character=character,
            owner=character.owner,
            background=character.background,
        )

    def format_entrant(self, rules: Rules, entrant: Entrant, *, lang: str = "en", plans: bool = True) -> str:
        if entrant.character is None:
            return super().format_entrant(rules, entrant, lang=lang, plans=plans)
        character = attrs.evolve(entrant.character, owner="", background="")
        if plans:
            return format_character(character, lang=lang)
        sheet = format_character(attrs.evolve(character, plans=rules.compile_plan("")), lang=lang)
        return sheet.removesuffix(f"{FIELDS['plans'][lang]}:\n")

    def entrants(self, rules: Rules) -> list[Entrant]:
        return [self.entrant(rules, source) for source in rules.characters]

    def between(self, rules: Rules, entrants: Sequence[Entrant]) -> Rules:
        seats = zip(entrants, rules.characters, strict=True)
        return with_setup(rules, characters=[each.text if each.character else usual for each, usual in seats])

    def growth(self, rules: Rules, before: Entrant, after: Entrant, *, points: int) -> Growth:
        bought = purchases(before.character, after.character)
        problems = check_growth(before.character, after.character, points=points, rules=rules)
        return Growth(sum(each.points for each in bought), tuple(each.text for each in bought), problems)


def _character(source: str | bytes, rules: Rules) -> Character:
    name = preset_named(source)
    return preset(name, rules) if name else _read(source, rules)[0]


@cached(_MAX_CHARACTER_BYTES, operator.itemgetter(1))
def _read(source: str | bytes, rules: Rules) -> tuple[Character, int]:
    """A league seats each entrant many times, and reads its sheet only the first. The number is its size."""
    character = parse_character(as_typed(source), rules=rules)
    return character, weight_of(character.plans) + _BYTES_PER_LETTER * len(source)


GAME = Celestial()


def load_rules(path: str | os.PathLike[str]) -> Rules:
    """The rules in a rules file: the standard ones, with its figures, changes and new skills.

    Raises:
        RulesError: For a mistake in the file, naming its key.
    """
    rules: Rules = load_rules_of(GAME.spec, path)
    return rules
