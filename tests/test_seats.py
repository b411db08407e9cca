"""What a record and its save remember besides the moves, and what a save's digest protects."""

import json
import pickle

import attrs
import pytest
from pydantic import BaseModel

from docs.examples import guess, standoff
from gameengines import (
    FormatError,
    Record,
    RulesError,
    catalog,
    celestial,
    combinator,
    dumps,
    host_data,
    loads,
    nightmare,
    play,
    to_json,
)
from tests.helpers import ROOT

PLAN = nightmare.compile_plan("claim ACQUIRE; decline BUG # mine")


def sample(name):
    return (ROOT / f"tests/saves/{name}.json").read_text(encoding="utf-8")


def for_three(*seats):
    return play(nightmare.SPEC.start({"players": 3}, seed=1), seats, seed=1)


@pytest.mark.parametrize("quick", ["quick", nightmare.SPEC.bots["quick"]])
def test_a_loaded_game_goes_on_with_its_seats(quick):
    record = for_three(None, quick, PLAN).submit("claim 1", by=0)
    loaded = loads(dumps(record))
    assert loaded.seats == (None, "quick", PLAN)
    assert play(loaded, seed=2) == play(record, seed=2) == play(record, [None, "quick", PLAN], seed=2)
    assert (play(loaded).ply, play(loaded).to_move, loaded.undo().seats) == (3, 0, loaded.seats)


def test_a_save_of_format_2_opens():
    record = loads(sample("nightmare-v2"))
    assert (record.ply, record.seats[:2], record.seats[2].source) == (
        3,
        (None, "quick"),
        "claim ACQUIRE; decline BUG",
    )
    assert host_data(dumps(record)) == {"names": ["Ann", "Bo", "Cy"]}


def test_a_finished_games_save_holds_no_plans():
    assert "# mine" in dumps(for_three(None, "first", PLAN))
    finished = loads(save := dumps(for_three("first", "first", PLAN)))
    assert "# mine" not in save
    assert play(finished) == finished
    with pytest.raises(RulesError, match="does not have the bot of seat 2"):
        play(finished.at(0))


def test_a_bot_that_cannot_be_saved_is_never_taken_for_a_person():
    record = for_three(None, lambda view, rng: view.legal_actions[0], None).submit("claim 1", by=0)
    assert play(record).ply == 2
    for twin in loads(dumps(record)), pickle.loads(pickle.dumps(record)):
        with pytest.raises(RulesError, match="seat 1"):
            play(twin)


@pytest.mark.parametrize("seats", [[None], [None, None, {"plan": "dance"}], [None, None, "quick"], {}])
def test_bad_seats_in_a_save_are_refused(seats):
    with pytest.raises(FormatError, match=r"save\.seats"):
        loads(json.dumps(json.loads(sample("nightmare-v2")) | {"seats": seats}))


def test_a_hosts_data_stays_until_it_is_replaced():
    later = loads(dumps(for_three(None, None, None), host={"clock": 5})).submit("claim 1", by=0)
    assert [host_data(dumps(later, **given)) for given in ({}, {"host": [1]}, {"host": None})] == [
        {"clock": 5},
        [1],
        None,
    ]


def test_a_save_of_another_game_than_the_one_asked_for_is_refused():
    with pytest.raises(FormatError, match="'nightmare', not of 'combinator'"):
        loads(sample("nightmare-v2"), spec=combinator.SPEC)


def test_rules_with_fields_that_a_save_cannot_hold_are_refused_at_once():
    @attrs.frozen
    class Housed(nightmare.Rules):
        house: str = "ours"

    with pytest.raises(FormatError, match="could not be loaded again"):
        dumps(Record(nightmare.new_game(rules=Housed())))


@pytest.mark.parametrize(("game", "players", "ply"), [(standoff, 4, 6), (guess, 2, 1)])
def test_a_users_game_opens_a_save_of_format_1(game, players, ply):
    record = loads(sample(f"{game.SPEC.name}-format-1"), spec=game.SPEC)
    assert (record.rules.players, record.ply) == (players, ply)
    assert loads(dumps(play(record, ["first"] * players)), spec=game.SPEC).outcome


def test_a_users_game_does_not_load_as_another(monkeypatch):
    start = Record(guess.SPEC.start({"highest": 99}, seed=1))
    save = dumps(start.then(2))
    with pytest.raises(FormatError, match="another position"):
        loads(json.dumps(json.loads(save) | {"actions": ["3"]}), spec=guess.SPEC)
    monkeypatch.setattr(guess.Guess, "apply", lambda game, state, action: (state.with_board(to_move=1), ()))
    with pytest.raises(FormatError, match="another position"):
        loads(save, spec=guess.SPEC)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (combinator, '[position]\nhands = ["SSSS", "KKKK"]'),
        (nightmare, '[position]\nprogram = ["ZAP", "ZAP"]\ndeck = ["WORM", "BUG"]'),
    ],
)
def test_loaded_rules_start_at_their_position_and_no_view_has_it(tmp_path, game, text):
    (path := tmp_path / "rules.toml").write_text(text)
    rules = game.load_rules(path)
    record = Record(game.new_game(rules=rules))
    assert len(record.legal_actions) <= 2
    assert (rules.position is not None, record.view(0).rules.position) == (True, None)
    assert b"Position" not in pickle.dumps(record.view(0))
    assert loads(dumps(record)) == record


def test_pydantic_can_leave_the_sheets_out_and_no_view_has_them():
    class Room(BaseModel):
        options: catalog()["celestial"].variant_type

    sheet = "名前: 灯\n体力: 3\n神経反射: 3\n知力: 3\nパターン: 剣\nスキル: 斬撃\nプラン: use 斬撃; # secret"
    room = Room(options={"characters": [sheet, "Duelist"], "turn_limit": 9})
    assert "secret" in room.model_dump_json()
    assert "secret" not in room.model_dump_json(exclude={"options": {"characters"}})
    assert room.model_dump(include={"options": {"turn_limit"}}) == {"options": {"turn_limit": 9}}
    assert Room(**room.model_dump()) == room
    view = celestial.view(room.options.new_game(), 1)
    assert b"secret" not in pickle.dumps(view) + json.dumps(to_json([view, room.options])).encode()
