"""Saves that releases 0.1 and 0.2 wrote, with the events that those releases told. Never regenerate them."""

import json

import pytest

from gameengines import bots, celestial, dumps, loads, play, testing, to_json
from gameengines.celestial import SPEC, Character, Rules
from gameengines.plan import explain
from tests.celestial.fighters import facts, fighter
from tests.helpers import cases, replay


@pytest.mark.parametrize("case", cases("celestial/earlier/cases/saves.json"))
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
        for case in cases(f"celestial/earlier/cases/{name}.json")
    ],
)
def test_ruling(case):
    rules = Rules(**{"revision": 2} | case["rules"])
    a, b = (Character.from_fields(**case[side], rules=rules) for side in "ab")
    replay(celestial.new_game(a, b, seed=0, rules=rules, dice=case["dice"]), case["steps"], facts)


@pytest.mark.parametrize("revision", [1, 2])
def test_the_conformance_check(revision):
    testing.check_game(SPEC, options={"revision": revision, "characters": ["Trickster", "Wrecker"]}, games=2)


def test_the_count_of_work_is_pinned():
    # A save that ended at the limit replays only if every release counts alike.
    giant = fighter(
        ",".join(["水地火風" * 16] * 8), "楽園、煉獄炎、" + "霧の防壁、" * 30, "hold 霧の防壁", vitality=30
    )
    record = celestial.battle(giant, giant, seed=1, rules=Rules(revision=2, final_turn=2, turn_limit=2))
    assert (record.ply, record.state.board.work) == (136, 1586)


def test_a_preset_fights_by_earlier_rules_with_the_build_that_it_had_then():
    rules, today = Rules(revision=2), celestial.presets()
    then = celestial.presets(rules=rules)
    assert str(then["Assassin"].patterns[0]) == "A:風風剣剣剣" != str(today["Assassin"].patterns[0])
    record = celestial.battle(today["Assassin"], today["Trickster"], seed=1, rules=rules)
    assert record == celestial.battle(then["Assassin"], then["Trickster"], seed=1, rules=rules)
    assert record.start == SPEC.start({"revision": 2, "characters": ["Assassin", "Trickster"]}, seed=1)
    assert "> Assassin: use 空圧" in explain(record, seed=1)


def test_the_observations_keep_their_size():
    encoding = SPEC.encoding({"revision": 2})
    assert (encoding.actions, encoding.size) == (18, 369)
