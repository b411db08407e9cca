"""Why a command is in vain: always, for a character, or at one moment of a match."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from gameengines.celestial import ops
from gameengines.celestial.actions import place_of
from gameengines.celestial.match.panels import Pattern, can_pay, free_kinds
from gameengines.celestial.skills.skill import Skill
from gameengines.celestial.state import View
from gameengines.core.display import shorten
from gameengines.core.text import Text
from gameengines.plan.dialect import Flaw

ON_OWN_SKILL = ("use", "answer", "stack", "forbid", "save_for", "hold", "release", "aim", "aim_slot", "pay")
_AIMED = {
    "aim": (ops.Exhaust, ops.Rotate, ops.Convert, ops.Confuse, ops.LosePanel),
    "aim_slot": (ops.Weaken, ops.Bind, ops.LoseSlot),
}

_NEVER = Text("'{word}' never acts here: ", "この {word} は働きません。")
_PASSIVE = Text(
    "{skill} is passive, so it is used only in answer. Write 'answer {name}'.",
    "{skill} は受動スキルなので、相手への反応でしか使えません。「answer {name}」と書いてください。",
)
_ACTIVE = Text(
    "{skill} is not passive, so it answers nothing. Write 'use {name}'.",
    "{skill} は受動スキルではないので、反応には使えません。「use {name}」と書いてください。",
)
_NO_HOLD = Text("{skill} is not a hold skill.", "{skill} は維持スキルではありません。")
_NO_TARGET = Text("{skill} has no target to choose.", "{skill} には狙う対象がありません。")
_OTHER_TARGET = {
    "aim": Text(
        "{skill} is aimed at a slot, not a panel. Write 'aim_slot'.",
        "{skill} が狙うのはパネルではなくスロットです。aim_slot を使ってください。",
    ),
    "aim_slot": Text(
        "{skill} is aimed at a panel, not a slot. Write 'aim'.",
        "{skill} が狙うのはスロットではなくパネルです。aim を使ってください。",
    ),
}
_LACKING = Text("The sheet has no {skill} among its skills.", "シートのスキルに {skill} がありません。")
_UNPAYABLE = Text(
    "No pattern of the sheet can pay for {skill}, which costs {cost}.",
    "シートのどのパターンでも {skill}（コスト {cost}）を支払えません。",
)
ONE_PATTERN = _NEVER.format(word="pattern") + Text(
    "the sheet has only one pattern.", "シートにパターンが1つしかありません。"
)


def _named(text: Text, skill: Skill, **fields: object) -> Text:
    title = skill.name if skill.english == skill.name else f"{skill.name} ({skill.english})"
    name = Text(skill.english, skill.name)
    return text.format(skill=Text(title, skill.name), name=name, cost=skill.cost, **fields)


def skill_flaw(word: str, skill: Skill) -> Flaw | None:
    """Why a command cannot apply to a skill, whoever has it."""
    passive, hold, cause = "passive" in skill.tags, "hold" in skill.tags, None
    if word == "use" and passive and not hold:
        cause = _PASSIVE
    elif word in ("answer", "stack") and not passive:
        cause = _ACTIVE
    elif word in ("hold", "release") and not hold:
        cause = _NO_HOLD
    elif word in _AIMED and not _may_aim(word, skill):
        cause = _OTHER_TARGET[word] if any(_may_aim(other, skill) for other in _AIMED) else _NO_TARGET
    elif word == "holding" and not hold:
        return Flaw("never_true", _named(_NO_HOLD, skill))
    return Flaw("never_acts", _named(_NEVER + cause, skill, word=word)) if cause else None


def _may_aim(word: str, skill: Skill) -> bool:
    """A user's own operation may aim at anything."""
    parts = (*skill.effect, *skill.reaction, *skill.while_held)
    return any(
        isinstance(part, _AIMED[word]) or not type(part).__module__.startswith(ops.__name__) for part in parts
    )


def sheet_flaw(skill: Skill, skills: Iterable[str] | None, patterns: Sequence[Pattern] | None) -> Flaw | None:
    """Why a character can never use a skill, as far as its `skills` and `patterns` are known."""
    if skills is not None and skill.name not in skills:
        return Flaw("not_on_sheet", _named(_LACKING, skill))
    if patterns and not any(can_pay("".join(pattern.panels), skill.cost) for pattern in patterns):
        return Flaw("cannot_pay", _named(_UNPAYABLE, skill))
    return None


def obstacle(view: View, word: str, skill: Skill) -> Text:
    """Why no legal action fits a command about a skill."""
    if word in ("aim", "aim_slot", "pay"):
        if word == "aim_slot":
            return Text("no slot on offer passes its test", "条件に合うスロットがない")
        return Text("no panel on offer passes its test", "条件に合うパネルがない")
    fighter = view.fighters[view.player or 0]
    places = [place for place, slot in enumerate(fighter.slots) if slot.skill.name == skill.name]
    slots = [fighter.slots[place] for place in places if not fighter.slots[place].lost]
    if word != "save_for" and not places:
        return Text("the sheet does not have it", "シートにそのスキルがない")
    if word != "save_for" and skill_flaw(word, skill):
        return (
            Text("it is passive", "受動スキルである")
            if word == "use"
            else Text("it is not passive", "受動スキルではない")
        )
    if word != "save_for" and all(slot.bound for slot in slots):
        return (
            Text("its slot has Bind", "スロットにBindが付いている")
            if slots
            else Text("its slot is lost", "スロットが失われている")
        )
    if shortage := _shortage(view, skill):
        return shortage
    if any(action.kind == "use" and place_of(action) in places for action in view.legal_actions):
        return Text("it has already answered this", "すでに1回反応した")
    return Text("it does not react to {what}", "{what}には反応しない").format(what=view.skill)


def _shortage(view: View, skill: Skill) -> Text | None:
    fighter = view.fighters[view.player or 0]
    row = fighter.panels[fighter.current]
    kinds, free = Counter(panel.kind for panel in row if panel.status != "lost"), Counter(free_kinds(row))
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
