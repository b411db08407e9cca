from hypothesis import strategies as st

from gameengines import Record, celestial
from gameengines.celestial import Character
from tests.helpers import ROOT


def fighter(patterns="水", skills="", plans="", vitality=5, **fields):
    return Character.from_fields(patterns=patterns, skills=skills, plans=plans, vitality=vitality, **fields)


def match(a, b, dice=(6, 1) * 30, **options):
    """By default `a` moves first in every turn, unless an ailment takes a die."""
    return Record(celestial.new_game(a, b, seed=0, dice=dice, **options))


def fight(a, b, dice=(6, 1) * 30, **options):
    return celestial.battle(a, b, seed=0, dice=dice, **options)


def in_turn(record, turn, kind):
    """The events of a kind during one turn of the first bout."""
    now, found = 0, []
    for step in record.steps():
        for event in step.events:
            if event.kind == "bout_started":
                return found
            now = event.turn if event.kind == "turn_started" else now
            if now == turn and event.kind == kind:
                found.append(event)
    return found


def used(record, turn=1, player=0):
    return [event.skill.name for event in in_turn(record, turn, "used") if event.player == player]


def facts(view):
    """What the recorded cases check."""
    return {
        "bout": view.bout,
        "turn": view.turn,
        "hp": [f.hp for f in view.fighters],
        "vitality": [f.vitality for f in view.fighters],
        "kinds": ["".join(p.kind for p in f.panels[f.current] if not p.lost) for f in view.fighters],
    }


def real_builds():
    """The characters that people made in 2007, by the names of their files."""
    paths = sorted((ROOT / "docs/examples/builds").glob("*.txt"))
    return {path.stem: celestial.load_character(path) for path in paths}


@st.composite
def characters(draw):
    """Any skills, with patterns that can pay for some. Panels may be special, and there may be abilities."""
    rules = celestial.Rules()
    skills = draw(st.lists(st.sampled_from(rules.skills), min_size=1, max_size=6))
    specials = {kind.base: kind.name for kind in rules.panel_kinds}

    def row():
        costs = "".join(each.cost for each in draw(st.lists(st.sampled_from(skills), min_size=1, max_size=4)))
        return "".join(draw(st.sampled_from([kind, specials[kind]])) for kind in costs)

    return fighter(
        ",".join(row() for _ in range(draw(st.integers(1, 3)))),
        ",".join(map(str, skills)),
        "forbid hydra ====" * draw(st.integers(0, 3)),
        vitality=draw(st.integers(1, 9)),
        abilities=",".join(map(str, draw(st.lists(st.sampled_from(rules.abilities), unique=True)))),
    )
