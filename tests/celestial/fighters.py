from gameengines import Record, celestial
from gameengines.celestial import Character


def fighter(patterns="水", skills="", plans="", vitality=5, **fields):
    return Character.from_fields(patterns=patterns, skills=skills, plans=plans, vitality=vitality, **fields)


def match(a, b, dice=(6, 1) * 30, **options):
    """By default `a` moves first in every turn, unless an ailment takes a die."""
    return Record(celestial.new_game(a, b, seed=0, dice=dice, **options))


def fight(a, b, dice=(6, 1) * 30):
    return celestial.battle(a, b, seed=0, dice=dice)


def in_turn(record, turn, kind):
    """The events of a kind during one turn."""
    now, found = 0, []
    for step in record.steps():
        for event in step.events:
            now = event.turn if event.kind == "turn_started" else now
            if now == turn and event.kind == kind:
                found.append(event)
    return found


def used(record, turn=1, player=0):
    return [event.skill.name for event in in_turn(record, turn, "used") if event.player == player]
