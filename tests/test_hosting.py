"""One host, with no branch on the game, plays every game from plain options."""

import io
import json
import pickle
import random
import sys

import jsonschema
import numpy as np
import pytest

import gameengines
from docs.examples import guess
from gameengines import (
    IllegalActionError,
    Record,
    RulesError,
    bots,
    catalog,
    dumps,
    load_options,
    loads,
    play,
    screen,
)
from gameengines.cli import main
from tests.helpers import ROOT

SPECS = catalog() | {"guess": guess.SPEC}
LEECH = {"numbers": [1], "text": "Take {1}.", "effect": [{"type": "Damage", "amount": "{1}"}]}
TABLES = [
    ("combinator", {}),
    (
        "combinator",
        {"mode": "long", "reversals": ["queue"], "turn_limit": 20, "cards": {"B": {"rule": "BXYZ→X(YZ)"}}},
    ),
    ("nightmare", {"players": 3, "goto": "range", "cards": {"ZAP": {"numbers": [4]}, "LEECH": LEECH}}),
    ("nightmare", {"players": 6, "deck": "revised2"}),
    ("celestial", {"characters": ["Trickster", "Warden"], "skills": {"slash": {"damage": 4}}}),
    ("guess", {"highest": 60}),
]
each_table = pytest.mark.parametrize(("name", "options"), TABLES)
each_spec = pytest.mark.parametrize("spec", SPECS.values(), ids=SPECS)


def validator(schema):
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


@each_table
def test_a_host_plays_to_the_end(name, options):
    spec, rng = SPECS[name], random.Random(0)
    validator(spec.schema("options")).validate(options)
    screens = validator(spec.schema("screen"))
    record, seen, story = Record(spec.start(options, seed=1)), 0, []
    while True:
        watched = screen(record, None, lang="ja", since=seen)
        story += [event["text"] for event in watched["events"]]
        assert (watched["game"], watched["actions"]) == (name, [])
        seat = watched["view"]["to_move"]
        shown = screen(record, seat, lang=rng.choice(["en", "ja"]), since=seen)
        screens.validate(json.loads(json.dumps(shown)))
        assert len(shown["summary"]) <= 1500
        if shown["result"]:
            break
        groups = [button["group"] for button in shown["actions"]]
        assert max(len({*groups}), *map(groups.count, groups)) <= 25
        assert shown["view"]["legal_actions"]
        button, seen = rng.choice(shown["actions"]), record.ply
        later = record.submit(button["text"], by=seat, token=shown["token"])
        assert record.submit(button["label"], by=seat) == later
        record = (
            later.resign(spec.game.to_move(later.state)) if later.ply > 150 and not later.outcome else later
        )
    assert story == record.log("ja").splitlines()
    assert loads(dumps(record), spec=spec).token == record.token


@each_spec
def test_a_stale_button_is_refused_before_anything_else(spec):
    start = play(spec.start(seed=2), [bots.first, None])
    shown = screen(start, 1)
    first, second = (button["text"] for button in shown["actions"][:2])
    moved = start.submit(first, by=1, token=shown["token"])
    otherwise = moved.undo().submit(second, by=1)
    assert len({start.token, moved.token, otherwise.token, start.resign(1).token}) == 4
    for record, text, seat, token, code in [
        (moved, first, 1, shown["token"], "stale_ply"),
        (otherwise, "dance", 7, moved.token, "stale_ply"),
        (start, "dance", 7, None, "no_such_player"),
        (start, "dance", 0, None, "wrong_player"),
        (start, "dance", 1, None, "illegal_action"),
        (start.resign(0), first, 1, None, "game_over"),
    ]:
        with pytest.raises(IllegalActionError) as caught:
            record.submit(text, by=seat, token=token)
        assert caught.value.code == code


@each_spec
def test_a_token_and_a_screen_hold_no_secret(spec):
    state = spec.start(seed=3)
    twin = spec.game.sample_state(spec.game.view(state, None), seed=4)
    assert screen(Record(twin), None) == screen(Record(state), None)


@each_spec
def test_a_resignation_has_a_kind_and_a_result(spec):
    shown = screen(Record(spec.start(seed=1)).resign(1), 0, names=["Ann", "Bo"])
    validator(spec.schema("screen")).validate(shown)
    assert shown["events"][0] == {"kind": "resign", "player": 1, "text": "Bo resigns.", "minor": False}
    assert shown["result"]["text"].startswith("Ann wins by resignation")


@each_spec
def test_a_spec_pickles_and_documents_its_options_and_words(spec):
    assert pickle.loads(pickle.dumps(spec)) is spec
    assert pickle.loads(pickle.dumps(spec.game)) is spec.game
    for lang in "en", "ja":
        assert all(
            each["title"] and each["description"]
            for each in spec.schema("options", lang)["properties"].values()
        )
        assert {"prefer", "chance"} < {word["name"] for word in spec.reference(lang=lang)["words"]}


@pytest.mark.parametrize(
    ("name", "options", "key"),
    [
        ("combinator", {"mode": "medium"}, "mode"),
        ("combinator", {"turnlimit": 3}, "turn_limit"),
        ("combinator", {"cards": {"Z": {"copies": 1}}}, "cards.Z"),
        ("combinator", {"cards": {"I": {"copies": -1}}}, "cards.I.copies"),
        ("combinator", {"cards": {"B": {"rule": "W x = x"}}}, "cards.B.rule"),
        ("nightmare", {"players": 7}, "players"),
        ("nightmare", {"players": True}, "players"),
        ("nightmare", {"players": "3"}, "players"),
        ("nightmare", {"cards": {"ZAP": {"numbers": [99]}}}, "cards.ZAP.numbers"),
        ("celestial", {"characters": ["Duelist"]}, "characters"),
        ("celestial", {"characters": ["Duelist", "Nobody"]}, "characters"),
        ("celestial", {"version": 2}, "version"),
        ("guess", {"highest": 1}, "highest"),
    ],
)
def test_a_bad_option_names_its_key_in_both_languages(name, options, key):
    with pytest.raises(RulesError) as caught:
        SPECS[name].start(options)
    english, japanese = map(caught.value.message, ("en", "ja"))
    assert key in english
    assert key in japanese
    assert not japanese.isascii()


def test_numpys_integers_are_integers():
    spec, two = SPECS["nightmare"], np.int64(2)
    record = Record(spec.start({"players": two + 1, "cards": {"ZAP": {"numbers": [two]}}}, seed=two))
    record = record.submit("claim 1", by=two - 2).resign(two).at(two)
    assert json.loads(json.dumps(screen(record, two - 1, since=two - 1)))["view"]["player"] == 1
    assert loads(dumps(record)) == record


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("docs/examples/rules/combinator-*.toml")), ids=lambda path: path.stem
)
def test_each_proposal_for_combinator_plays(path):
    spec = SPECS["combinator"]
    assert gameengines.combinator.load_rules(path) != gameengines.combinator.Rules()
    record = play(spec.start(load_options(path), seed=1), [spec.bots["quick"]] * 2, seed=1)
    assert loads(dumps(record)).outcome == record.outcome is not None


def test_an_installed_game_is_found_and_a_broken_one_is_left_out(tmp_path, monkeypatch, capsys):
    info = tmp_path / "guess-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: guess\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[gameengines.games]\nguess = docs.examples.guess:SPEC\n")
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(map(str, range(1, 21)))))
    save = str(tmp_path / "game.json")
    assert main(["play", "guess", "--set", "highest=20", "--bot", "first", "--save", save]) == 0
    assert main(["replay", save]) == main(["reference", "guess"]) == main(["demo", "guess"]) == 0
    assert capsys.readouterr().out.count("wins by guessing it") == 3

    (info / "entry_points.txt").write_text("[gameengines.games]\nbroken = no_such_module:SPEC\n")
    with pytest.warns(RuntimeWarning, match="no_such_module"):
        assert list(catalog()) == ["combinator", "nightmare", "celestial"]
