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
