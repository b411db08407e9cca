import hashlib
import json
import random

import attrs
import pytest

from gameengines import FormatError, Record, bots, dumps, loads, nightmare, play
from tests.helpers import ROOT, after
from tests.starts import STARTS, each_game

each_name = pytest.mark.parametrize("name", STARTS)


def sample(name):
    return (ROOT / f"tests/saves/{name}-v1.json").read_text(encoding="utf-8")


def refusal(text):
    with pytest.raises(FormatError) as caught:
        loads(text)
    assert text is None or caught.value.message("ja") != caught.value.message("en")
    return caught.value.code


@each_game
def test_a_game_survives_at_every_ply_and_resumes_alike(start):
    whole = play(start(seed=3), [bots.uniform] * 2, seed=3)
    record = Record(whole.start)
    for action in whole.actions:
        assert loads(dumps(record.resign(1))).state == record.resign(1).state
        record = loads(dumps(record)).then(action)
    assert (record, record.state) == (whole, whole.state)


@each_name
def test_version_1_saves_open_whole(name):
    record = loads(sample(name))
    assert [str(step.action) for step in record.steps()] == json.loads(sample(name))["actions"]
    assert record.outcome is not None
    assert loads(sample(name).encode("utf-16")) == loads("\ufeff" + sample(name)) == record


@each_name
def test_a_seed_gives_the_same_game_on_every_python(name):
    def chance(setup):
        return {key: value for key, value in setup.items() if key not in ("rules", "sheets")}

    today, released = (json.loads(text) for text in (dumps(Record(STARTS[name](seed=7))), sample(name)))
    assert chance(today["setup"]).items() >= chance(released["setup"]).items()


def test_the_released_samples_are_untouched():
    """They stand for what users have stored. If one fails to open, mend the library."""
    samples = sorted(ROOT.glob("tests/saves/*-v1.*"))
    text = "".join(path.read_text(encoding="utf-8") for path in samples)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "3ddae96d8c1a7b01"


@each_name
def test_a_version_1_save_is_played_on_by_its_own_rules_and_saved_again(name):
    earlier = loads(sample(name)).at(9)
    record = play(loads(dumps(earlier)), [bots.first] * 2)
    assert (
        json.loads(dumps(record))["revision"] == record.state.game.view(record.state, 0).rules.revision == 1
    )
    assert loads(dumps(record)).state == record.state


def test_a_save_is_checked_even_with_validators_switched_off():
    text = sample("combinator").replace('"turn_limit": 200', '"turn_limit": -1')
    with attrs.validators.disabled(), pytest.raises(FormatError, match="turn_limit"):
        loads(text)


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"version": 3, "new": 1}, "unknown_version"),
        ({"version": True}, "malformed"),
        ({"version": "1"}, "malformed"),
        ({"revision": 3}, "unknown_revision"),
        ({"game": "os"}, "unknown_game"),
        ({"actions": ["pass"]}, "illegal_action"),
        ({"actions": ["resign 0", "resign 1"]}, "illegal_action"),
        ({"actions": []}, "digest_mismatch"),
        ({"extra": 1}, "malformed"),
        ({"setup": None}, "malformed"),
        ({"digest": " " * 10**7}, "too_large"),
    ],
)
def test_each_fault_has_its_code(changes, code):
    assert refusal(json.dumps(json.loads(sample("combinator")) | changes)) == code


@pytest.mark.parametrize(
    "text",
    ["", "[]", "[" * 10**6, "9" * 10**5, b"\xff\xfe\xfd", None, '{"format": 1, "format": 2}'],
    ids=range(7),
)
def test_what_is_no_save_is_refused(text):
    assert refusal(text) in ("malformed", "too_deep")


def test_deeply_nested_operations_are_refused():
    data = json.loads(sample("nightmare"))
    card = data["setup"]["rules"]["deck"][0]
    for _ in range(200):
        card["effect"] = [{"type": "IfDeck", "effect": card["effect"]}]
    assert refusal(json.dumps(data)) == "too_deep"


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    21,
    10**30,
    1.0,
    float("nan"),
    "",
    "I",
    "地",
    "\ud800",
    [],
    [[]],
    [1],
    ["x"],
    {},
    {"type": "Gain"},
]


def damage(text, rng):
    if (way := rng.randrange(6)) == 0:
        return text[: rng.randrange(len(text))]
    if way == 1:
        raw = bytearray(text.encode())
        raw[rng.randrange(len(raw))] = rng.randrange(256)
        return bytes(raw)
    parent = data = json.loads(text)
    key = "setup" if rng.random() < 0.8 else rng.choice([*data])
    while isinstance(child := parent[key], dict | list) and child and rng.random() < 0.85:
        parent, key = child, rng.choice([*child] if isinstance(child, dict) else range(len(child)))
    if way == 2:
        del parent[key]
    else:
        parent[key] = rng.choice(ODD_VALUES)
    return json.dumps(data)


@each_name
def test_a_thousand_damaged_saves_load_or_raise_format_error(name):
    rng, text, refused = random.Random(0), sample(name), 0
    for _ in range(1000):
        try:
            assert loads(damage(text, rng)).outcome is not None
        except FormatError:
            refused += 1
    assert refused > 700


@attrs.frozen
class Vague(nightmare.ops.Operation):
    anything: object = 1


def test_what_cannot_be_loaded_is_not_saved():
    midgame = after(nightmare.new_game(seed=1), "claim 1").state
    vague = nightmare.from_position(["X"], rules=nightmare.Rules(deck=[nightmare.Card("X", effect=Vague())]))
    for unsaveable in midgame, Record(midgame), Record(vague):
        with pytest.raises(FormatError) as caught:
            dumps(unsaveable)
        assert caught.value.code == "unsaveable"


@pytest.mark.parametrize("name", ["combinator-revision-2", "nightmare-position"])
def test_the_samples_of_release_0_3_replay_to_their_end(name):
    assert loads((ROOT / f"tests/saves/{name}.json").read_bytes()).outcome is not None
