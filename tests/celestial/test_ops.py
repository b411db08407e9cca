"""Users' own effects, reactions, traits and triggers."""

import ast
import inspect

import attrs
import pytest

from gameengines import RulesError, bots, dumps, loads, play
from gameengines.celestial import Rules, Skill, ops
from gameengines.celestial.rules.operations import afflictions, blows, effects, hooks, reactions, traits
from gameengines.celestial.rules.triggers import TRIGGERS, Moment, Trigger
from gameengines.text.phrases import Text
from tests.celestial.fighters import fighter, in_turn, match
from tests.helpers import after, events, mover_view


def duel(skill, opponent, dice=(1, 6) * 30):
    """Player 0 has only the invented skill, and by default moves second."""
    rules = Rules(skills=[*Rules().skills, skill], hp_per_vitality=4)
    return match(fighter(skill.cost, skill.name, rules=rules), opponent, dice, rules=rules)


def played(record):
    return play(record, [bots.first] * 2)


def hits(record):
    return [(hit.target, hit.damage, hit.counter) for hit in in_turn(record, 1, "hit")]


@attrs.frozen
class Desperation(ops.Effect):
    def apply(self, match, source, place):
        own = match.fighter(source.player)
        return [ops.Damage(own.max_hp - own.hp + match.roll(source.player, "for luck"))]


@attrs.frozen
class Riposte(ops.AttackReaction):
    strikes_back = True

    def interfere(self, match, source, attack):
        if not attack.counter and attack.source.player != source.player:
            attack.reserve(ops.Damage(2 * attack.damage))
            attack.reserve(ops.Afflict(["weaken"], "slot"))
            attack.set_damage(1)


@attrs.frozen
class Sap(ops.UseReaction):
    def interfere(self, match, source, use):
        match.set_vitality(use.source.player, 2)
        use.parry(1)


@attrs.frozen
class Parting(ops.Trait):
    def released(self, match, source, hold):
        return [ops.Heal(2), ops.Afflict(["bind"], "slot")]


def test_an_invented_effect_attacks_saves_and_loads():
    skill = Skill("捨て身", "desperation", "火", effect=[Desperation()])
    record = played(duel(skill, fighter("剣", "斬撃"), [1, 6, 2]))
    assert hits(record) == [(0, 3, False), (1, 5, False)]
    assert loads(dumps(record), types=[Desperation]) == record


def test_an_invented_reaction_reduces_now_and_reserves_the_rest():
    skill = Skill("返し", "riposte", "地", ["passive"], trigger="sword", reaction=[Riposte()])
    record = played(duel(skill, fighter("剣", "斬撃")))
    assert hits(record) == [(0, 1, False), (1, 6, True)]
    assert [(e.step, e.old, e.new) for e in in_turn(record, 1, "modified")] == [(5, 3, 1)]
    assert [(e.player, e.change) for e in in_turn(record, 1, "slot_changed")] == [(1, "weakened")]
    assert loads(dumps(record), types=[Riposte]) == record


def test_an_invented_reaction_to_a_use():
    skill = Skill("吸気", "sap", "地", ["passive"], trigger="use", reaction=[Sap()])
    record = after(duel(skill, fighter("剣", "斬撃")), "begin", "use 1", "use 1")
    assert hits(record) == [(0, 2, False)]
    assert mover_view(record.state).fighters[1].vitality == 2


def test_an_invented_trait_acts_on_release():
    skill = Skill("餞別", "parting", "水", ["hold"], while_held=[Parting()])
    record = after(duel(skill, fighter("剣", "斬撃")), "begin", "use 1", "use 1", "release")
    assert [(e.player, e.hp) for e in events(record, "healed")] == [(0, 19)]
    assert [(e.player, e.change) for e in events(record, "slot_changed")] == [(1, "bound")]


def test_a_new_trigger_is_one_entry_of_the_table(monkeypatch):
    trigger = Trigger("healing", Text("to healing"), Moment.USE, lambda use: "heal" in use.tags)
    monkeypatch.setitem(TRIGGERS, trigger.name, trigger)
    skill = Skill("呪詛", "hex", "地", ["passive"], trigger="healing", reaction=[ops.Cancel()])
    record = played(duel(skill, fighter("剣水", "斬撃、安らぎ")))
    assert skill.text() == "to healing: cancel it"
    assert [event.skill.name for event in in_turn(record, 1, "cancelled")] == ["安らぎ"]


@pytest.mark.parametrize(
    ("slip", "error", "cause"),
    [
        (lambda match: setattr(match, "my_flag", 1), AttributeError, "my_flag"),
        (lambda match: match.change_slot(1, 0, "broken"), RulesError, "change must be"),
        (lambda match: match.change_panel(1, 0, "broken"), RulesError, "change must be"),
        (lambda match: match.turn_panel(1, 0, "地火"), RulesError, "kind must be"),
    ],
)
def test_a_slip_in_an_effect_raises(slip, error, cause):
    @attrs.frozen
    class Slip(ops.Effect):
        def apply(self, match, source, place):
            slip(match)

    with pytest.raises(error, match=cause):
        played(duel(Skill("過ち", "slip", "火", effect=[Slip()]), fighter("剣", "斬撃")))


@pytest.mark.parametrize("module", [afflictions, blows, effects, hooks, reactions, traits])
def test_our_operations_use_only_what_users_get(module):
    interfaces = {"match": ops.Match, "attack": ops.Attack, "use": ops.Use}
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in interfaces:
            assert node.attr in interfaces[node.value.id].__abstractmethods__
