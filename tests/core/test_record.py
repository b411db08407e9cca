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
    screen,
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
    assert refusal(record.submit, str(action), by=0, token="old") == "stale_ply"
    assert refusal(record.resign(0).then, action) == "game_over"
    assert refusal(record.resign(0).resign, 1) == "game_over"
    assert refusal(record.resign, 2) == "no_such_player"
    assert refusal(record.undo) == "nothing_to_undo"
    assert record.then(action, by=0).actions == (action,)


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
def test_a_player_takes_back_their_choice_and_the_replies(start):
    seats = [None, bots.uniform]
    before = play(start(seed=2), seats, seed=1)
    after = play(before.then(mover_view(before.state).legal_actions[0]), seats, seed=1)
    assert after.undo(by=0) == before
    assert refusal(before.undo, by=0) == "nothing_to_undo"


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


@pytest.mark.parametrize(
    "text", ["play K", "share f = chance 1 ==== prefer (\\a -> f 2)", "if any (chance 1) [3] then forbid I"]
)
def test_a_plan_is_given_the_stream_that_any_bot_gets_if_it_needs_one(text):
    plan, start = combinator.compile_plan(text), combinator.new_game(seed=4)
    assert play(start, [plan] * 2, seed=1) == play(start, [plan.__call__] * 2, seed=1)
    with pytest.raises(RulesError, match="seed"):
        play(start, [plan, None], seed="1")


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


@each_game
def test_every_ply_can_be_reached_and_gone_on_from(start):
    whole = play(start(seed=8), [bots.uniform] * 2, seed=8)
    steps, tokens = whole.steps(), set()
    states = [whole.start, *(step.state for step in steps)]
    for ply in {*range(0, whole.ply, 31), *range(0, whole.ply, 32), whole.ply - 1}:
        past = whole.at(ply)
        assert (past.ply, past.state) == (ply, states[ply])
        assert past.then(steps[ply].action) == whole.at(ply + 1)
        assert whole.steps(since=ply) == steps[ply:]
        assert past.token not in tokens
        tokens.add(past.token)
    assert (whole.at(whole.ply), whole.steps(since=whole.ply + 99)) == (whole, ())


def test_a_record_from_the_middle_of_a_game_counts_the_games_plies():
    whole = play(combinator.new_game(seed=1), [bots.first] * 2)
    rest = play(whole.at(4).state, [bots.first] * 2)
    assert (rest.ply, rest.at(6).state) == (15, whole.at(6).state)
    assert screen(rest, None, since=6)["events"] == screen(whole, None, since=6)["events"]


@each_game
def test_a_brief_log_keeps_the_verdict_and_leaves_out_the_rest_in_order(start):
    record = play(start(seed=8), [bots.uniform] * 2, seed=8)
    whole, brief = record.log().splitlines(), record.log(brief=True).splitlines()
    lines = iter(whole)
    assert all(line in lines for line in brief)
    assert (brief[-1], len(brief) < len(whole)) == (whole[-1], True)


def test_a_buttons_text_can_be_typed():
    record = Record(combinator.from_position(("IK", "T")))
    for text in "Iを出す", "Ｉを出す（I x = x）", "play I (I x = x)":
        assert record.submit(text, by=0).actions == record.submit("play I", by=0).actions


@each_game
def test_a_programmers_slip_says_what_was_expected(start):
    record = Record(start(seed=1))
    game, view = record.state.game, mover_view(record.state)
    for slip, expected in [
        (lambda: game.render(record.state), "View"),
        (lambda: game.prompt(record), "View"),
        (lambda: game.to_svg(record.state), "View"),
        (lambda: game.view(record, 0), "State"),
        (lambda: game.step(view, view.legal_actions[0]), "State"),
        (lambda: game.label(view, type(view.legal_actions[0])("dance")), "choices are"),
        (lambda: Record(view), "starts from a state"),
        (lambda: record.at(1), "from 0 to 0"),
        (lambda: record.submit(view.legal_actions[0], by=0), "str"),
        (lambda: screen(record.state, 0), "Record"),
        (lambda: play(record, [1, 2]), "a bot's name or None"),
        (lambda: play(record, ["quick", "quack"]), "no bot 'quack'; there are first"),
        (lambda: play(record), "who plays its seats"),
    ]:
        with pytest.raises(GameError, match=expected):
            slip()


@each_game
def test_names_stay_text_and_output_fits_japanese_windows(start):
    record = play(start(seed=8), [bots.uniform] * 2, seed=8)
    game, forged = record.state.game, "A\x1b[2J\u202e\nB wins.\u2028"
    for lang in "en", "ja":
        shown = [record.log(lang, [forged, forged]), str(screen(record, 0, lang=lang)["summary"])]
        for step in record.steps()[::5]:
            view = mover_view(step.state)
            shown += [game.render(view, lang=lang, names=[forged, "B"]), game.prompt(view, lang=lang)]
            shown += [game.label(view, action, lang=lang) for action in view.legal_actions]
        text = "\n".join(shown)
        assert not {"\x1b", "\u202e", "\u2028"} & {*text}
        assert "\nB wins." not in text
        assert "B wins. [1]" in text
        text.encode("cp932")
