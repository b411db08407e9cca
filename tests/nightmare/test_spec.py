"""Options, rules files, trials and the encoding."""

import random

import attrs
import pytest

from gameengines import IllegalActionError, Record, RulesError, bots, dumps, loads, nightmare, play, to_json
from gameengines.nightmare import SPEC, Rules, load_rules, ops
from tests.helpers import ROOT, after, mover_view
from tests.nightmare.boards import board, seen

LEECH = """
version = 1
players = 3
deck = "revised2"
[cards.ZAP]
numbers = [2]
[cards.TIME_DELAY]
copies = 0
[cards.LEECH]
numbers = [1]
text = "Take {1} from another player."
effect = [{ type = "Damage", amount = "{1}" }, { type = "Gain", amount = "{1}" }]
"""


def test_a_rules_file_changes_drops_and_invents_cards(tmp_path):
    (path := tmp_path / "leech.toml").write_text(LEECH)
    rules = load_rules(path)
    assert (rules.card("ZAP").numbers, rules.card("TIME_DELAY").copies) == ((2,), 0)
    start = nightmare.from_position(["LEECH", "ZAP", "ZAP"], rules=rules)
    record = after(start, "claim 1", "claim 2", "claim 3", "run", "player 2")
    assert seen(record).points == (11, 10, 9)
    assert loads(dumps(record)) == record


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("docs/examples/rules/nightmare-*.toml")), ids=lambda path: path.stem
)
def test_each_proposal_changes_the_rules_and_plays(path):
    rules = load_rules(path)
    assert rules != Rules()
    assert play(nightmare.new_game(seed=1, rules=rules), [bots.uniform] * rules.players, seed=1).outcome


def test_points_goal_size_and_bits_are_options():
    options = {"starting_points": 3, "goal": 5, "program_size": 4, "bits": 1}
    view = nightmare.view(SPEC.start(options, seed=1), None)
    assert (view.scores, view.goal, len(view.program), view.spare_bits) == ((3, 3), 5, 4, (1, 1))
    record = after(board("ACQUIRE:0 ZAP:1", starting_points=3, goal=5), "run")
    assert (record.outcome.winner, record.outcome.reason) == (0, "points")
    assert "goal: 5 points" in nightmare.render(seen(record))
    notes = {item.name: item.facts["note"] for item in SPEC.variant({"extra_cards": ["DEBUG"]}).items()}
    assert "20" not in record.log("ja") + str(notes["ACQUIRE"]) + str(notes["DEBUG"])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("BIT MOVER", "BIT_MOVER"),
        ("time delay", "TIME_DELAY"),
        ("SEQUENCE MOD", "MOVE_CARD"),
        ("ＳＥＬＦ－ＤＥＳＴＲＵＣＴ", "SELF_DESTRUCT"),
        ("SWAP INSTRUCTIONS", "SWAP_CARD"),
    ],
)
def test_the_designers_spellings_work_everywhere(typed, name):
    assert nightmare.view(nightmare.from_position([typed]), None).program[0].name == name
    assert SPEC.variant({"cards": {typed: {"copies": 7}}}).card(name).copies == 7


def test_a_card_from_outside_the_deck_is_added_by_name():
    rules = SPEC.variant({"deck": "revised2", "cards": {"BIT MAKER": {}, "DEFEND": {"copies": 2}}})
    assert [(card.name, card.copies) for card in rules.deck[-2:]] == [("BIT_MAKER", 1), ("DEFEND", 2)]


def test_a_card_with_another_effect_loses_the_old_words():
    card = SPEC.variant({"cards": {"ZAP": {"effect": [{"type": "Gain", "amount": "{1}"}]}}}).card("ZAP")
    assert (card.effect, card.text.en, card.note.ja) == ((ops.Gain(ops.Number(1)),), "Gain", "")


@pytest.mark.parametrize(
    ("options", "key"),
    [
        ({"players": 7}, "players"),
        ({"goal": 10}, "goal"),
        ({"bits": 0}, "bits"),
        ({"program_size": 44}, "program_size"),
        ({"extra_cards": ["ZAP"]}, "extra_cards"),
        ({"cards": {"ZAPP": {"copies": 1}}}, "cards.ZAPP"),
        ({"cards": {"ZAP": {"numbers": [21]}}}, "cards.ZAP.numbers"),
        ({"cards": {"ZAP": {"numbers": []}}}, "cards.ZAP"),
        ({"cards": {"ZAP": {"text": "x" * 10_001}}}, "cards.ZAP.text"),
        ({"cards": {"ERASE": {}, "REMOVE_CARD": {}}}, "cards.REMOVE_CARD"),
        ({"cards": {"X": {"effect": [{"type": "Gain", "amount": 21}]}}}, "cards.X.effect[0].amount"),
    ],
)
def test_a_bad_option_is_named_in_both_languages(options, key):
    with pytest.raises(RulesError) as caught:
        SPEC.start(options)
    assert key in caught.value.message("en")
    assert key in caught.value.message("ja")
    assert not caught.value.message("ja").isascii()


def test_every_operation_states_its_tag():
    assert all(vars(cls)["saved_as"] == cls.__name__ for cls in SPEC.game.operations)


def test_length_is_in_laps():
    assert SPEC.game.length(seen(after(board("ZAP:0 BUG ZAP:1 BUG"), *["pass"] * 5))) == 2.5


def test_the_open_question_is_in_the_view_and_all_that_shows_it():
    asked = after(board("BIT_SWAPPER:0 ZAP:00 BUG:11"), "run")
    one, other = seen(after(asked, "bit 2.1")), seen(after(asked, "bit 2.2"))
    data = to_json(one)
    assert (data["runner"], [pick["text"] for pick in data["picks"]]) == (0, ["bit 2.1"])
    assert data["text"]["en"] == "Swap the colours of two bits, 1×."
    for show in nightmare.render, nightmare.GAME.summary, nightmare.prompt, nightmare.to_svg:
        assert show(one) != show(other)
    assert nightmare.prompt(one).endswith("Picked so far: Player 0's bit (1) on #2 ZAP.")


@pytest.mark.parametrize("seat", range(3))
def test_a_trial_gives_a_card_to_the_player_or_to_the_others(seat):
    variant, claimed = SPEC.variant({"players": 3}), {}
    trials = [
        variant.game.trial(variant, "ACQUIRE", seat=seat, take=take, seed=seat) for take in (True, False)
    ]
    assert trials[0].start == trials[1].start
    for take, trial in zip((True, False), trials, strict=True):
        record = Record(trial.start)
        while seen(record).question == "claim":
            record = record.then(SPEC.bots["quick"](trial.narrow(seen(record)), random.Random(0)))
        events = [event for step in record.steps() for event in step.events if event.kind == "claimed"]
        claimed[take] = [event.name for event in events if event.player == seat]
    assert claimed[True][0] == "ACQUIRE"
    assert "ACQUIRE" not in claimed[False]


@pytest.mark.parametrize(
    "options", [{}, {"players": 6, "deck": "revised2", "goto": "far", "extra_cards": ["PROGRAM_ERROR"]}]
)
def test_ids_round_trip_and_observations_stay_in_bounds(options):
    encoding, state, rng = SPEC.encoding(options), SPEC.start(options, seed=2), random.Random(2)
    while (view := mover_view(state)).outcome is None and view.ply < 150:
        ids = [encoding.action_id(view, action) for action in view.legal_actions]
        assert len(set(ids)) == len(ids)
        assert 0 <= min(ids) <= max(ids) < encoding.actions
        state = nightmare.step(state, encoding.action(view, id := rng.choice(ids)))
        assert encoding.action(view, id) == view.legal_actions[ids.index(id)]
        floats = encoding.observe(nightmare.view(state, view.ply % view.players))
        assert (len(floats), min(floats), max(floats)) == (encoding.size, 0, 1)


def test_cards_are_numbered_from_the_counter_and_players_from_the_viewer():
    one = seen(after(board("WORM:0 BUG:1 ZAP"), "run"))
    other = seen(after(board("ZAP WORM:1 BUG:0"), "run"))
    encoding = nightmare.encoding.Encoding(one.board.rules)
    assert [encoding.action_id(one, action) for action in one.legal_actions] == [
        encoding.action_id(other, action) for action in other.legal_actions[::-1]
    ]
    differing = [a != b for a, b in zip(encoding.observe(one), encoding.observe(other), strict=True)]
    assert sum(differing) == 3  # who has the first seat, twice, and the count of arrivals
    with pytest.raises(IllegalActionError):
        encoding.action(one, 0)


def test_a_released_save_has_the_rules_of_today_whatever_its_cards_said():
    record = loads((ROOT / "tests/saves/nightmare-v1.json").read_text(encoding="utf-8"))
    saved = seen(record).rules.card("ACQUIRE")
    assert saved == Rules().card("ACQUIRE")
    assert saved.text != Rules().card("ACQUIRE").text


def test_options_from_python_may_hold_an_operation_of_ones_own():
    @attrs.frozen
    class Tax(nightmare.ops.Operation):
        amount: int

    card = nightmare.SPEC.variant({"cards": {"TAX": {"effect": [Tax(2)]}}}).card("TAX")
    assert (card.effect, card.text.en) == ((Tax(2),), "Tax")
