"""Why a command can have no effect: for anyone, for one character, or at one moment of a match."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from gameengines.celestial.actions import place_of
from gameengines.celestial.match.hooks import traits_of
from gameengines.celestial.rules.operations.base import Trait
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.rules.panels import Pattern, can_pay, free_kinds
from gameengines.celestial.rules.skill import Skill
from gameengines.celestial.state import View
from gameengines.plan.dialect import Flaw
from gameengines.text.display import shorten
from gameengines.text.phrases import Text

_AIMING = {
    "aim": ("panel", Text("a panel", "パネル")),
    "aim_slot": ("slot", Text("a slot", "スロット")),
    "aim_plan": ("plan", Text("a plan", "プラン")),
}
_ANSWERING = ("answer", "stack", "stack_up_to")
_SAVING = ("save_for", "save_for_times")
ON_OWN_SKILL = ("use", "forbid", "hold", "release", "pay", *_ANSWERING, *_SAVING, *_AIMING)

_NEVER = Text("'{word}' never acts here: ", "この {word} は働きません。")
_PASSIVE = Text(
    "{skill} is passive, so it is used only in answer. Write 'answer {name}'.",
    "{skill} は受動スキルなので、相手への反応でしか使えません。「answer {name}」と書いてください。",
)
_ACTIVE = Text(
    "{skill} is not passive, so it answers nothing. Write 'use {name}'.",
    "{skill} は受動スキルではないので、反応には使えません。「use {name}」と書いてください。",
)
_FORBIDDEN = Text(
    "this character cannot use {skill} as an action.", "このキャラは {skill} を行動としては使えません。"
)
_NO_HOLD = Text("{skill} is not a hold skill.", "{skill} は維持スキルではありません。")
_NO_TARGET = Text("{skill} has no target to choose.", "{skill} には狙う対象がありません。")
_OTHER_TARGET = Text(
    "{skill} is aimed at {right}, not {wrong}. Write '{other}'.",
    "{skill} が狙うのは{wrong}ではなく{right}です。{other} を使ってください。",
)
_LACKING = Text("The sheet has no {skill} among its skills.", "シートのスキルに {skill} がありません。")
_UNPAYABLE = Text(
    "No pattern of the sheet can pay for {skill}, which costs {cost}.",
    "シートのどのパターンでも {skill}（コスト {cost}）を支払えません。",
)
RETIRED = Text(
    "{skill} is not in the basic game. It plays as it did in release 0.2.",
    "{skill} は基本ルールにないスキルです。リリース0.2と同じ効果で動きます。",
)
ONE_PATTERN = Text(
    "The sheet has only one pattern, so there is none to change to.",
    "シートにパターンが1つしかないので、変更できません。",
)


def named(text: Text, skill: Skill, **fields: object) -> Text:
    title = skill.name if skill.english == skill.name else f"{skill.name} ({skill.english})"
    name = Text(skill.english, skill.name)
    return text.format(skill=Text(title, skill.name), name=name, cost=skill.cost, **fields)


def traits_on(rules: Rules, patterns: Sequence[Pattern] | None, abilities: Iterable[str]) -> list[Trait]:
    """The traits of a sheet's special panels and abilities."""
    kinds = {kind for pattern in patterns or () for kind in pattern.panels}
    owned = [each for each in (*rules.panel_kinds, *rules.abilities) if each.name in {*kinds, *abilities}]
    return [trait for each in owned for trait in each.traits]


def skill_flaw(word: str, skill: Skill, traits: Sequence[Trait] = ()) -> Flaw | None:
    """Why a command cannot apply to a skill, for a character with these traits."""
    passive, hold, cause = "passive" in skill.tags, "hold" in skill.tags, None
    if word == "use" and passive and not hold:
        cause = _PASSIVE
    elif word == "use" and any(trait.forbids(skill) for trait in traits):
        cause = _FORBIDDEN
    elif word in _ANSWERING and not (passive or any(trait.lends_trigger(skill) for trait in traits)):
        cause = _ACTIVE
    elif word in ("hold", "release") and not hold:
        cause = _NO_HOLD
    elif word in _AIMING and _AIMING[word][0] not in (kinds := target_kinds(skill)):
        cause = _NO_TARGET
        for other, (kind, right) in _AIMING.items():
            if kind in kinds:
                fields = {"right": right, "wrong": _AIMING[word][1], "other": other}
                return Flaw("never_acts", named(_NEVER + _OTHER_TARGET, skill, word=word, **fields))
    elif word == "holding" and not hold:
        return Flaw("never_true", named(_NO_HOLD, skill))
    return Flaw("never_acts", named(_NEVER + cause, skill, word=word)) if cause else None


def target_kinds(skill: Skill) -> set[str]:
    """The kinds of place that a skill may be aimed at. A user's own operation may aim at any."""
    parts = (*skill.effect, *skill.reaction, *skill.while_held)
    if any(not type(part).__module__.startswith("gameengines.") for part in parts):
        return {"slot", "plan", "panel"}
    return {kind for effect in skill.effect for kind in effect.aimed_at}


def sheet_flaw(
    rules: Rules, skill: Skill, skills: Iterable[str] | None, patterns: Sequence[Pattern] | None
) -> Flaw | None:
    """Why a character can never use a skill, as far as its `skills` and `patterns` are known."""
    if skills is not None and skill.name not in skills:
        return Flaw("not_on_sheet", named(_LACKING, skill))
    if patterns and not any(can_pay(rules.bases(pattern.panels), skill.cost) for pattern in patterns):
        return Flaw("cannot_pay", named(_UNPAYABLE, skill))
    return None


def obstacle(view: View, word: str, skill: Skill) -> Text:
    """Why no legal action fits a command about a skill."""
    if word in (*_AIMING, "pay"):
        text = Text("that plan is not on offer", "条件に合う{place}がない")
        if word != "aim_plan":
            text = Text("no {kind} on offer passes its test", text.ja)
        kind, place = _AIMING.get(word, _AIMING["aim"])
        return text.format(kind=kind, place=place)
    fighter = view.fighters[view.player or 0]
    places = [place for place, slot in enumerate(fighter.slots) if slot.skill.name == skill.name]
    slots = [fighter.slots[place] for place in places if not fighter.slots[place].lost]
    if word not in _SAVING and not places:
        return Text("the sheet does not have it", "シートにそのスキルがない")
    traits = [trait for trait, _ in traits_of(fighter, view.player or 0)]
    if word == "use" and any(trait.forbids(skill) for trait in traits):
        return Text("this character cannot use it as an action", "このキャラは行動としては使えない")
    if word not in _SAVING and skill_flaw(word, skill, traits):
        return (
            Text("it is passive", "受動スキルである")
            if word == "use"
            else Text("it is not passive", "受動スキルではない")
        )
    if word not in _SAVING and all(slot.bound for slot in slots):
        return (
            Text("its slot has Bind", "スロットにBindが付いている")
            if slots
            else Text("its slot is lost", "スロットが失われている")
        )
    if shortage := _shortage(view, skill):
        return shortage
    if any(action.kind == "use" and place_of(action) in places for action in view.legal_actions):
        return Text("it has already answered this", "すでに反応した")
    return Text("it does not react to {what}", "{what}には反応しない").format(what=view.skill)


def _shortage(view: View, skill: Skill) -> Text | None:
    fighter = view.fighters[view.player or 0]
    row = fighter.panels[fighter.current]
    kinds, free = (
        Counter(panel.counts_as for panel in row if panel.status != "lost"),
        Counter(free_kinds(row)),
    )
    cost = Counter(skill.cost)
    for kind in cost - kinds or cost - free:
        if not kinds[kind]:
            text = Text("pattern {name} has no {kind}", "パターン{name}に{kind}がない")
        elif kinds[kind] < cost[kind]:
            text = Text("pattern {name} has too few {kind}", "パターン{name}の{kind}が足りない")
        else:
            text = Text(
                "pattern {name} has too few {kind} left free", "パターン{name}の未使用の{kind}が足りない"
            )
        return text.format(name=shorten(fighter.sheet.patterns[fighter.current].name), kind=kind)
    return None
