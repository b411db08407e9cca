"""A character as plain values, which are cheap to change, compare and send to a worker."""

from __future__ import annotations

import contextlib
import re
from collections import Counter

import attrs

from gameengines.celestial.plans.words import compile_for
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.rules.panels import Pattern
from gameengines.celestial.rules.skill import title
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.sheets.parts import FIGURES
from gameengines.celestial.sheets.presets import presets
from gameengines.celestial.sheets.problems import FIELDS
from gameengines.celestial.templates import Filled, reopen
from gameengines.data.caches import cached
from gameengines.plan.plan import weight_of
from gameengines.text.errors import PlanError
from gameengines.text.phrases import COMMA, Text, listed

_MAX_CACHED_BYTES = 20_000_000
_SEPARATOR = "\n====\n"


@attrs.frozen(cache_hash=True)
class Build:
    """`figures` are vitality, reflexes and intelligence. Skills go by name, and each plan is its text."""

    figures: tuple[int, ...]
    patterns: tuple[Pattern, ...]
    skills: tuple[str, ...]
    plans: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()


def build_of(character: Character) -> Build:
    plans = [plan.strip() for plan in re.split(r"(?m)^\s*[=＝]{4,}\s*$", character.plans.source)]
    figures = tuple(getattr(character, figure) for figure in FIGURES)
    skills, abilities = tuple(map(str, character.skills)), tuple(map(str, character.abilities))
    return Build(figures, character.patterns, skills, tuple(filter(None, plans)), abilities)


@cached(_MAX_CACHED_BYTES, lambda character: weight_of(character.plans))
def character_of(build: Build, rules: Rules) -> Character:
    """The character, or a `PlanError` if a change has taken away something that its plans need."""
    vitality, reflexes, intelligence = build.figures
    plans = compile_for(_SEPARATOR.join(build.plans), rules, build.patterns, build.skills, build.abilities)
    skills, abilities = tuple(map(rules.skill, build.skills)), tuple(map(rules.ability, build.abilities))
    return Character(
        "Build", vitality, reflexes, intelligence, build.patterns, skills, plans, abilities=abilities
    )


def advised(character: Character, build: Build, rules: Rules) -> Character:
    """The character with that build, and with all else that its sheet says, such as its owner."""
    new = character_of(build, rules)
    parts = {part: getattr(new, part) for part in (*FIGURES, "patterns", "skills", "plans")}
    return attrs.evolve(character, **parts)


def without_preset_comments(build: Build) -> Build:
    """The comments that came with a preset describe it, so a change may make them false. A player's stay."""
    lines = [line for each in presets().values() for line in each.plans.source.split("\n")]
    comments = {line for line in lines if line.startswith("#")}
    plans = [
        "\n".join(line for line in plan.split("\n") if line.strip() not in comments) for plan in build.plans
    ]
    return attrs.evolve(build, plans=tuple(filter(None, plans)))


def differences(old: Build, new: Build, rules: Rules) -> Text:
    """What has been changed, in words."""
    figures = zip(FIGURES, old.figures, new.figures, strict=True)
    parts = [FIELDS[figure] + f" {before} → {after}" for figure, before, after in figures if before != after]
    if old.patterns != new.patterns:
        parts.append(FIELDS["patterns"] + " → " + COMMA.join(map(str, new.patterns)))
    if old.skills != new.skills:
        parts.append(FIELDS["skills"] + " → " + listed(title(rules.skill(name)) for name in new.skills))
    before, after = (Counter(line for plan in each.plans for line in plan.split("\n")) for each in (old, new))
    dropped = [_in_words(line, old, rules) for line in before - after if line[:1] != "#"]
    parts += [Text("drop '{it}'", "「{it}」を削除").format(it=line) for line in dropped]
    added = [_in_words(line, new, rules) for line in after - before]
    parts += [Text("add '{it}'", "「{it}」を追加").format(it=line) for line in added]
    return Text("; ", "／").join(parts or [Text("reorder the plans", "プランの順番を入れ替え")])


def _in_words(line: str, build: Build, rules: Rules) -> Text:
    """A line of a plan as the menus word it; or as it is written, if they cannot make it."""
    with contextlib.suppress(PlanError):  # it may be only a part of a command
        match [reopen(line, lang, character_of(build, rules), rules=rules) for lang in ("en", "ja")]:
            case [[Filled() as en], [Filled() as ja]]:
                return Text(en.sentence, ja.sentence)
    return Text(line)
