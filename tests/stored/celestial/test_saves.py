"""Saves that earlier releases wrote, with the events that those emitted. Never regenerate them."""

import json
import subprocess
import sys

import pytest

from gameengines import RulesError, bots, celestial, dumps, loads, play, testing, to_json
from gameengines.celestial import SPEC, Character, Rules
from gameengines.plan import explain
from gameengines.stored.celestial import options_before_late
from tests.celestial.fighters import facts, fighter
from tests.helpers import ROOT, cases, events, replay


@pytest.mark.parametrize("case", cases("stored/celestial/cases/saves.json"))
def test_a_released_save_replays_to_the_same_events_and_plays_on(case):
    record = loads(json.dumps(case["save"]))
    told = [to_json(event) for step in record.steps() for event in step.events]
    for event, then in zip(told, case["events"], strict=True):
        fields = [value.get("name", value) if isinstance(value, dict) else value for value in event.values()]
        assert fields[: len(then)] == then
    assert loads(dumps(record)) == record
    if case["token"]:
        assert (record.token, record.state.board.work) == (case["token"], case["work"])
    longer = play(record.at(10), [bots.uniform] * 2, seed=1)
    assert loads(dumps(longer)) == longer


@pytest.mark.parametrize(
    "case",
    [
        case
        for name in ("rulings", "playthroughs", "revision_1")
        for case in cases(f"stored/celestial/cases/{name}.json")
    ],
)
def test_ruling(case):
    rules = Rules(**{"revision": 2} | case["rules"])
    a, b = (Character.from_fields(**case[side], rules=rules) for side in "ab")
    replay(celestial.new_game(a, b, seed=0, rules=rules, dice=case["dice"]), case["steps"], facts)


@pytest.mark.parametrize("revision", [1, 2])
def test_the_conformance_check(revision):
    testing.check_game(SPEC, options={"revision": revision, "characters": ["Trickster", "Wrecker"]}, games=1)


def test_the_count_of_work_is_pinned():
    # A save that ended at the limit replays only if every release counts alike.
    giant = fighter(
        ",".join(["水地火風" * 16] * 8), "楽園、煉獄炎、" + "霧の防壁、" * 30, "hold 霧の防壁", vitality=30
    )
    record = celestial.battle(giant, giant, seed=1, rules=Rules(revision=2, final_turn=2, turn_limit=2))
    assert (record.ply, record.state.board.work) == (136, 1586)


def test_each_revision_has_its_own_presets_and_none_is_swapped_for_another():
    rules, today = Rules(revision=2), celestial.presets()
    then = celestial.presets(rules=rules)
    assert str(then["Assassin"].patterns[0]) == "A:風風剣剣剣" != str(today["Assassin"].patterns[0])
    record = celestial.battle(then["Assassin"], then["Trickster"], seed=1, rules=rules)
    assert record.start == SPEC.start({"revision": 2, "characters": ["Assassin", "Trickster"]}, seed=1)
    assert "> Assassin: use 空圧" in explain(record, seed=1)
    with pytest.raises(RulesError, match="no skill '毒牙'"):
        celestial.battle(today["Assassin"], then["Trickster"], rules=rules)


@pytest.mark.parametrize(
    "ask",
    [
        lambda rules: rules.encoding(),
        lambda rules: SPEC.game.trial(rules, "斬撃", seat=0, take=True, seed=1),
        lambda rules: SPEC.start({"revision": 2, "characters": ["Yoi", "Mirror"]}),
        lambda rules: Rules(revision=2, abilities=Rules().abilities),
    ],
)
def test_what_a_frozen_revision_lacks_is_refused(ask):
    with pytest.raises(RulesError, match="This needs revision 3"):
        ask(Rules(revision=2))


def test_a_save_of_release_0_3_keeps_the_invented_hydra_and_a_frozen_operation():
    record = loads((ROOT / "tests/stored/celestial/cases/save-revision-3.json").read_bytes())
    assert record.rules.skill("ヒュドラボルテージ").text().startswith("5 damage; the opponent loses a slot")
    assert {event.change for event in events(record, "slot_changed")} >= {"lost", "weakened"}
    assert loads(dumps(record)) == record


@pytest.mark.parametrize(
    ("skills", "damage"), [({}, 5), ({"hydra_voltage": {"damage": 4}}, 4), ({"斬撃": {"damage": 1}}, 5)]
)
def test_a_tournament_under_way_keeps_the_invented_hydra(skills, damage):
    rules = SPEC.variant(json.loads(json.dumps(options_before_late({"skills": skills}))))
    hydra = rules.skill("ヒュドラボルテージ")
    assert (hydra.cost, hydra.effect[0].damage, hydra.dark) == ("火地剣", damage, False)
    assert hydra.tags == ("attack", "sword")
    assert options_before_late({"revision": 2}) == {"revision": 2}


def test_todays_game_does_not_import_the_frozen_ones():
    program = (
        "import sys; from gameengines import celestial as c;"
        "c.SPEC.start({'skills': {'slash': {'damage': 2}}}); c.battle(*[c.presets()['Mirror']] * 2).log();"
        "sys.exit('gameengines.stored.celestial' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
