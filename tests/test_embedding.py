"""What hosts need: web models, schemas, time-outs, their own data, pictures and notebooks."""

import random
import struct
from typing import Annotated

import attrs
import jsonschema
import pytest
from fastapi import Body, FastAPI
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st

import gameengines
from gameengines import (
    FormatError,
    GameError,
    Outcome,
    Record,
    RulesError,
    Screen,
    bots,
    catalog,
    celestial,
    dumps,
    host_data,
    loads,
    nightmare,
    play,
    screen,
    to_png,
)
from gameengines.celestial.bots import effort

every_game = pytest.mark.parametrize("spec", catalog().values(), ids=catalog())


def references_in(node):
    if isinstance(node, dict):
        yield from [node["$ref"]] if "$ref" in node else []
    for part in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from references_in(part)


@every_game
def test_options_screens_and_outcomes_are_web_models(spec):
    app = FastAPI()

    @app.post("/start")
    def start(options: Annotated[spec.variant_type, Body()]) -> Screen:
        return screen(Record(spec.start(options, seed=1)), 0)

    @app.post("/echo")
    def echo(options: Annotated[spec.variant_type, Body()]) -> spec.variant_type:
        return options

    @app.post("/outcome")
    def outcome(outcome: Annotated[Outcome, Body()]) -> Outcome:
        assert outcome == Outcome(None, "points", (1, 1))
        return outcome

    client, ending = TestClient(app), {"winner": None, "reason": "points", "scores": [1, 1]}
    assert client.post("/start", json={}).json() == screen(Record(spec.start(seed=1)), 0)
    assert client.post("/start", json={"revision": 99}).status_code == 422
    assert spec.variant(client.post("/echo", json={}).json()) == spec.variant()
    assert client.post("/outcome", json=ending).json() == ending
    document = client.get("/openapi.json").json()
    assert {name.rpartition("/")[2] for name in references_in(document)} <= {
        *document["components"]["schemas"]
    }


@every_game
def test_the_defaults_of_a_generated_model_are_accepted(spec):
    defaults = {key: each.get("default") for key, each in spec.schema("options")["properties"].items()}
    assert spec.variant(defaults) == spec.variant()


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("combinator", {"cards": {"S": {"copies": -1}}}),
        ("nightmare", {"cards": {"ZAP": {"copies": -1}}}),
        ("nightmare", {"cards": {"ZAP": {"numbers": [21]}}}),
        ("nightmare", {"cards": {"X": {"effect": [{"type": "Gain", "amount": 21}]}}}),
        ("nightmare", {"bits": 0}),
        ("celestial", {"skills": {"slash": {"damage": -1}}}),
        ("celestial", {"skills": {"slash": {"damge": 1}}}),
    ],
)
def test_the_schema_refuses_what_the_engine_does(game, options):
    with pytest.raises(RulesError):
        catalog()[game].variant(options)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(options, catalog()[game].schema("options"))


@pytest.mark.parametrize(
    ("game", "key", "names", "change"),
    [
        ("combinator", "cards", ["S", "s", "Ｓ"], {"points": 1}),
        ("nightmare", "cards", ["ZAP", "zap", "ＺＡＰ"], {"copies": 1}),
        ("celestial", "skills", ["斬撃", "Slash", "ｓｌａｓｈ"], {"damage": 1}),
    ],
)
def test_a_card_is_found_by_any_spelling_and_changed_only_once(game, key, names, change):
    spec = catalog()[game]
    assert len({spec.variant({key: {name: change}}) for name in names}) == 1
    for other in names[1:]:
        with pytest.raises(RulesError, match="also changed"):
            spec.variant({key: {names[0]: change, other: change}})


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.fixed_dictionaries(
        {
            card.name: st.fixed_dictionaries(
                {},
                optional={
                    "runs": st.sampled_from(["vacant", "always"]),
                    "claim_for": st.just("another"),
                    "numbers": st.tuples(*[st.integers(0, 20)] * len(card.numbers)),
                },
            )
            for card in (*nightmare.DECKS["revised"], *nightmare.EXTRA_CARDS.values())
        }
    ),
    st.integers(2, 6),
    st.integers(0, 99),
)
def test_accepted_options_always_play(cards, players, seed):
    state, rng = nightmare.SPEC.start({"cards": cards, "players": players}, seed=seed), random.Random(seed)
    while (legal := nightmare.legal_actions(state)) and (view := nightmare.view(state, None)).ply < 120:
        action = rng.choice(legal)
        if view.ply % 10 == 0:
            action = nightmare.SPEC.bots["quick"](nightmare.view(state, view.to_move), rng)
        traced, events = nightmare.trace(state, action)
        state = nightmare.step(state, action)
        assert traced == state
        assert all(map(nightmare.describe, events))


@every_game
def test_a_time_out_is_told_as_one_and_saved(spec):
    record = loads(dumps(Record(spec.start(seed=1)).time_out(0)))
    assert (record.outcome.winner, record.outcome.reason) == (1, "timeout")
    assert "runs out of time" in record.log()
    assert "resign" not in record.log() + screen(record, 1)["result"]["text"] + screen(record, 1)["summary"]


def test_a_save_carries_the_hosts_data():
    record, data = Record(nightmare.new_game(seed=1)), {"names": ["灯", "Bo"], "clocks": [1.5, None]}
    assert (host_data(text := dumps(record, host=data)), loads(text)) == (data, record)
    assert host_data(dumps(record)) is None
    for lossy in {1: "a"}, {"a": {1}}, float("nan"):
        with pytest.raises(FormatError):
            dumps(record, host=lossy)


def test_a_png_draws_each_kanji_as_itself():
    view = nightmare.view(nightmare.new_game(seed=1), None)
    one, other = (to_png(view, names=[name, "Bo"], scale=1) for name in "剣盾")
    assert one.startswith(b"\x89PNG")
    assert min(struct.unpack(">II", one[16:24])) > 300
    assert one != other  # two boxes would be alike


def test_notebooks_show_what_may_be_shown():
    a, b = celestial.presets()["Duelist"], attrs.evolve(celestial.presets()["Mirror"], name="<b>")
    record, odds = celestial.battle(a, b, seed=1), celestial.odds(a, b, games=4, seed=1)
    assert "Duelist" in odds._repr_html_()
    assert "&lt;b&gt;" in record._repr_html_()
    assert str(view := celestial.view(record.state, None)) == celestial.render(view)
    with pytest.raises(GameError, match="names"):
        record.log(names={0: "Ann", 1: "Bo"})
    with pytest.raises(GameError, match="names"):
        odds.table(names={0: "Ann", 1: "Bo"})


def test_our_bots_think_less_on_the_largest_sheets(monkeypatch):
    giant = celestial.Character.from_fields(
        "x", 999, patterns=",".join(["水火" * 32] * 64), skills="安らぎ×128"
    )
    state = celestial.new_game(giant, giant, seed=1)
    monkeypatch.setattr(
        gameengines.celestial.bots.quick, "instinct", lambda board: asked.append(1) or board.legal[0]
    )
    asked = []
    record = play(state, [celestial.SPEC.bots["search"], celestial.SPEC.bots["quick"]], seed=1)
    assert len(asked) < 100 < record.ply
    ordinary = play(celestial.SPEC.start(seed=1), [bots.uniform] * 2, seed=1)
    assert effort.may_look_ahead(ordinary.state.board)


def test_the_schema_takes_a_list_where_a_skill_has_several_such_figures():
    schema = catalog()["celestial"].schema("options")
    jsonschema.validate({"skills": {"slash": {"damage": [1, 2]}}}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"skills": {"slash": {"damage": -1}}}, schema)
