"""Matches between random tournament builds, in which a study can weigh one skill."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from gameengines.celestial.rules.options import Rules, listed_skills
from gameengines.celestial.rules.panels import Pattern
from gameengines.celestial.rules.revisions import require_latest
from gameengines.celestial.rules.sheet import MAX_FIGURE
from gameengines.celestial.rules.skill import Skill
from gameengines.celestial.sheets.character import Character, compile_plan
from gameengines.celestial.simulation.battles import new_game
from gameengines.core.offers import Trial
from gameengines.core.referee import check_player
from gameengines.core.stream import Stream, derive

# However many points the rules allow, a build stays small enough to be played thousands of times.
_PATTERN_NAMES = "ABCD"
_MOST_PANELS = _MOST_SLOTS = 12


def trial(rules: Rules, item: str, *, seat: int, take: bool, seed: int) -> Trial | None:
    """The player's build is made around that skill, or around another that is drawn in its place.

    The figures, the order in which further skills are considered, the opponent and the dice are the same.
    A dark skill may be tried, but is drawn only under `Rules.dark_skills`.
    """
    require_latest(rules)
    skill, seat = rules.skill(item), check_player(seat, 2)
    own, other = (Stream.from_seed(derive(seed, "build", side)) for side in range(2))
    allowed = allowed_skills(rules)
    if not (skill in allowed or skill.dark) or len(skill.cost) >= rules.build_points - 1:
        return None
    figures, own = _figures(rules, own, least_panels=len(skill.cost))
    rest, _ = own.shuffle(each for each in allowed if each != skill and len(each.cost) <= figures[1])
    if not rest:
        return None
    player = _build(rules, "Subject", figures, (skill if take else rest[0], *rest[1:]))
    figures, other = _figures(rules, other, least_panels=0)
    rival = _build(rules, "Rival", figures, other.shuffle(allowed)[0])
    one, two = (rival, player) if seat else (player, rival)
    return Trial(new_game(one, two, seed=seed, rules=rules))


def allowed_skills(rules: Rules) -> list[Skill]:
    """The skills that a tournament build may have."""
    skills = [skill for skill in listed_skills(rules) if not skill.boss and skill.level <= rules.max_level]
    return [skill for skill in skills if rules.dark_skills or not skill.dark]


def _figures(rules: Rules, stream: Stream, *, least_panels: int) -> tuple[tuple[int, int, int], Stream]:
    """Vitality, reflexes and intelligence. Of nine points, reflexes get 3 to 5 and intelligence 1 or 2."""
    points = rules.build_points
    more, stream = stream.below(2 * points // 9 + 1)
    reflexes = max(min(points // 3 + more, _MOST_PANELS), least_panels)
    more, stream = stream.below(points // 9 + 1)
    intelligence = min(1 + more, len(_PATTERN_NAMES), points - reflexes - 1)
    return (min(points - reflexes - intelligence, MAX_FIGURE), reflexes, intelligence), stream


def _build(rules: Rules, name: str, figures: tuple[int, int, int], wishes: Sequence[Skill]) -> Character:
    """Take the first wish, then an attack, then whichever others the patterns can be made to pay for."""
    _, reflexes, intelligence = figures
    rows = [Counter[str]() for _ in range(max(intelligence, 1))]
    skills: list[Skill] = []

    def take(skill: Skill) -> None:
        high = sum(each.level > 1 for each in [*skills, skill])
        if high > intelligence:
            return
        if skill not in skills and len(skills) < min(intelligence + rules.extra_slots, _MOST_SLOTS):
            cost = Counter(skill.cost)
            for row in rows:
                if (row | cost).total() <= reflexes:
                    row |= cost
                    skills.append(skill)
                    return

    take(wishes[0])
    for skill in wishes:
        if "attack" in skill.tags and not any("attack" in each.tags for each in skills):
            take(skill)
    for skill in wishes:
        take(skill)
    # Panels that are left over repeat the row, so that its skills can be used together, or twice.
    panels = [([*row.elements()] * reflexes)[:reflexes] for row in rows if row] or [[]]
    patterns = tuple(Pattern(name, tuple(row)) for name, row in zip(_PATTERN_NAMES, panels, strict=False))
    return Character(name, *figures, patterns, tuple(skills), compile_plan("", rules=rules))
