import copy
import json
import pickle
import random

import pytest

from gameengines import (
    FormatError,
    GameError,
    IllegalActionError,
    Record,
    Resignation,
    RulesError,
    bots,
    combinator,
    play,
    to_json,
)
from tests.helpers import mover_view
from tests.starts import each_game


def refusal(call, *args, **kwargs):
    with pytest.raises(IllegalActionError) as caught:
        call(*args, **kwargs)
    assert caught.value.message("ja") != caught.value.message("en")
    return caught.value.code


@each_game
def test_each_wrong_move_has_its_own_code(start):
    record = Record(start(seed=1))
    action = mover_view(record.state).legal_actions[0]
    assert refusal(record.then, type(action)("pass")) == "illegal_action"
    assert refusal(record.then, action, by=1) == "wrong_player"
    assert refusal(record.then, action, ply=1) == "stale_ply"
    assert refusal(record.resign(0).then, action) == "game_over"
    assert refusal(record.resign(0).resign, 1) == "game_over"
    assert refusal(record.resign, 2) == "no_such_player"
    assert refusal(record.undo) == "nothing_to_undo"
    assert record.then(action, by=0, ply=0).actions == (action,)


@each_game
def test_text_is_no_action_but_parses_in_any_width(start):
    record = Record(start(seed=1))
    view = mover_view(record.state)
    text = str(view.legal_actions[0])
    with pytest.raises(IllegalActionError, match="parse_action"):
        record.then(text)
    wide = "".join("　" if char == " " else chr(ord(char) + 0xFEE0) for char in text.upper())
    assert view.game.parse_action(view, f" {wide}\n") == view.legal_actions[0]
    assert refusal(view.game.parse_action, view, "dance") == "illegal_action"
    assert refusal(view.game.parse_action, view.game.view(record.state, 1), text) == "wrong_player"


@each_game
def test_resigning_is_a_step_and_can_be_undone(start):
    before = play(start(seed=2), [bots.first, None])
    record = before.resign(1)
    assert (record.outcome.winner, record.outcome.reason) == (0, "resigned")
    assert record.steps()[-1].action == Resignation(1)
    assert str(record.steps()[-1].action) == "resign 1"
    assert record.actions == before.actions
    assert record.log(names=["Ann", "Bo"], since=len(before.actions)).startswith("Bo resigns.")
    assert (record.undo(), record.undo().state) == (before, before.state)


@each_game
def test_play_stops_at_a_person_and_is_repeatable(start):
    waiting = play(start(seed=3), [bots.uniform, None], seed=3)
    assert mover_view(waiting.state).player == 1
    assert play(waiting, [bots.uniform] * 2, seed=0) == play(waiting, [bots.uniform] * 2, seed=0)


def test_each_bot_has_a_stream_of_its_own():
    def greedy(view, rng):
        rng.getrandbits(9999)
        return view.legal_actions[0]

    start = combinator.new_game(seed=4)
    assert play(start, [greedy, bots.uniform], seed=1) == play(start, [bots.first, bots.uniform], seed=1)


def test_play_needs_a_bot_for_each_seat():
    with pytest.raises(RulesError, match="2 seats"):
        play(combinator.new_game(), [bots.first])


@each_game
def test_a_record_pickles_and_keeps_its_secrets(start):
    record = play(start(seed=5), [bots.uniform] * 2, seed=5)
    assert pickle.loads(pickle.dumps(record)).state == copy.deepcopy(record).state == record.state
    twin = record.start.game.sample_state(record.start.game.view(record.start, None), seed=9)
    assert twin != record.start
    assert repr(twin) == repr(record.start)
    for secret in record, record.state:
        with pytest.raises(FormatError, match="secret"):
            to_json(secret)


@each_game
def test_everything_public_is_plain_json(start):
    record = play(start(seed=6), [bots.uniform] * 2, seed=6)
    for step in record.steps():
        view = mover_view(step.state)
        data = to_json([view, step.action, step.events])
        assert json.loads(json.dumps(data)) == data
        assert (data[0]["ply"], data[1]["text"]) == (view.ply, str(step.action))
        assert [event["kind"] for event in data[2]] == [event.kind for event in step.events]
    assert to_json(record.outcome)["scores"] == list(record.outcome.scores)


@each_game
def test_unknown_languages_and_missing_names_are_refused(start):
    view = mover_view(start(seed=1))
    with pytest.raises(GameError, match='"en" or "ja"'):
        view.game.render(view, lang="fr")
    with pytest.raises(GameError, match="one name per player"):
        view.game.render(view, names=["only"])


@pytest.mark.parametrize(
    "bot", [bots.first, bots.uniform, bots.Search(2), combinator.perfect, combinator.compile_plan("")]
)
def test_bots_pickle_and_refuse_to_move_out_of_turn(bot):
    assert pickle.loads(pickle.dumps(bot)) == bot
    assert refusal(bot, combinator.view(combinator.new_game(seed=1), 1), random.Random(0)) == "wrong_player"
