"""How a character may grow between the rounds of a tournament, and what each change costs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gameengines.celestial.rules.options import STANDARD, Rules
from gameengines.celestial.rules.panels import Pattern
from gameengines.celestial.sheets.advice import note_limits
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.sheets.parts import FIGURES
from gameengines.celestial.sheets.problems import FIELDS, Problems
from gameengines.data.validation import check_type, check_whole
from gameengines.plan.language import syntax
from gameengines.plan.language.outline import Node, Outline
from gameengines.plan.plan import program_of
from gameengines.text.errors import Problem
from gameengines.text.phrases import COMMA, Text

_REWRITING = {
    "patterns": Text("rewriting the patterns", "パターンの書き換え"),
    "plans": Text("rewriting the plans", "プランの書き換え"),
}


class Purchase(NamedTuple):
    """A change that costs experience points."""

    what: Text
    points: int

    @property
    def text(self) -> Text:
        return self.what + Text(f" ({self.points})", f"（{self.points}）")


def check_growth(
    before: Character, after: Character, *, points: int, rules: Rules = STANDARD
) -> tuple[Problem, ...]:
    """The rules of growth that a grown character breaks; none if the points pay for the change.

    One point buys 1 more of a figure, with what that allows: a further panel in each pattern for reflexes,
    and a further skill, plan and pattern for intelligence. One point also rewrites all the patterns, or all
    the plans. Reordering and renaming are free, and a skill once learnt is never exchanged.

    Args:
        before: The character as it last played.
        after: The character as it is to play next.
        points: The experience points that it has to spend.
        rules: For the limits of `check_build`, which still hold, except that on the sum of the figures.

    Example:
        >>> from gameengines.celestial import Character, check_growth
        >>> before = Character.from_fields(reflexes=3, patterns="剣剣水", skills="slash")
        >>> after = Character.from_fields(reflexes=4, patterns="剣剣剣剣", skills="slash")
        >>> check_growth(before, after, points=1)[0].message()
        'The changes cost 2, with 1 to spend: Reflexes +1 (1), rewriting the patterns (1).'
    """
    check_type("before", before, Character)
    check_type("after", after, Character)
    check_type("rules", rules, Rules)
    points, problems = check_whole("points", points, 0, 10**6), Problems()
    for figure in FIGURES:
        if getattr(after, figure) < (old := getattr(before, figure)):
            problems.note(figure, "figure_lowered", name=FIELDS[figure], old=old)
    _note_skills(before, after, problems)
    note_limits(after, rules, {}, problems, is_new=False)
    bought = purchases(before, after)
    if (cost := sum(each.points for each in bought)) > points:
        changes = COMMA.join(each.text for each in bought)
        problems.note("sheet", "too_costly", cost=cost, points=points, changes=changes)
    return tuple(problems.notes)


def _note_skills(before: Character, after: Character, problems: Problems) -> None:
    old, new = (Counter(skill.name for skill in each.skills) for each in (before, after))
    for name in old - new:
        problems.note("skills", "skill_dropped", name)
    if (added := new.total() - old.total()) > (allowed := _gain(before, after, "intelligence")):
        problems.note("skills", "too_many_new_skills", count=added, limit=allowed)


def purchases(before: Character, after: Character) -> list[Purchase]:
    """What the change from one sheet to the other has to pay for."""
    gains = {figure: _gain(before, after, figure) for figure in FIGURES}
    bought = [Purchase(FIELDS[figure] + f" +{gain}", gain) for figure, gain in gains.items() if gain]

    def has_grown_into(old: Pattern, new: Pattern) -> bool:
        is_kept = not Counter(old.panels) - Counter(new.panels)
        return is_kept and len(new.panels) - len(old.panels) <= gains["reflexes"]

    successors = {
        old.name: {new.name for new in after.patterns if has_grown_into(old, new)} for old in before.patterns
    }
    added_patterns = len(after.patterns) - len(before.patterns)
    if added_patterns > gains["intelligence"] or not _each_has_its_own(list(successors.values())):
        bought.append(Purchase(_REWRITING["patterns"], 1))
        successors = {old.name: {new.name for new in after.patterns} for old in before.patterns}
    if len(after.plans) - len(before.plans) > gains["intelligence"] or not _keeps_plans(
        before, after, successors
    ):
        bought.append(Purchase(_REWRITING["plans"], 1))
    return bought


def _gain(before: Character, after: Character, figure: str) -> int:
    gain: int = getattr(after, figure) - getattr(before, figure)
    return max(gain, 0)


def _keeps_plans(before: Character, after: Character, successors: dict[str, set[str]]) -> bool:
    """Whether each old plan is still there. A plan may call a renamed pattern by its new name."""
    old_plans, new_plans = _meanings(before), _meanings(after)

    def is_same(old: object, new: object) -> bool:
        return old == new or (
            isinstance(old, _String) and isinstance(new, _String) and new.text in successors.get(old.text, ())
        )

    def says_the_same(old: list[object], new: list[object]) -> bool:
        return len(old) == len(new) and all(map(is_same, old, new))

    return _each_has_its_own(
        [{str(place) for place, new in enumerate(new_plans) if says_the_same(old, new)} for old in old_plans]
    )


class _String(NamedTuple):
    text: str


def _meanings(character: Character) -> list[list[object]]:
    """Each plan as a list of its parts, whatever its spacing, comments and spelling of skills."""
    outline = program_of(character.plans).outline
    return [[_meaning(outline, node) for node in syntax.walk(plan)] for plan in outline.plans]


def _meaning(outline: Outline, node: Node) -> object:
    if isinstance(node, syntax.String):
        return _String(node.value)
    if (word := outline.word(node)) and word.type in ("skill", "kind", "special", "ability"):
        return word.type, outline.value(node)
    details = [
        getattr(node, name, None) for name in ("text", "value", "name", "operator", "operators", "parameters")
    ]
    return type(node), len(syntax.children(node)), details


def _each_has_its_own(options: Sequence[set[str]]) -> bool:
    """Whether each of these sets can be given one of its members, and no member is given twice."""
    holders: dict[str, int] = {}

    def give(taker: int, tried: set[str]) -> bool:
        for member in sorted(options[taker] - tried, key=holders.__contains__):
            if member not in tried:
                tried.add(member)
                if member not in holders or give(holders[member], tried):
                    holders[member] = taker
                    return True
        return False

    return all(give(taker, set()) for taker in range(len(options)))
