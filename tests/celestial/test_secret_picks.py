"""Until both have picked a pattern, nothing that anyone else gets depends on the first pick."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gameengines import Record, bots, celestial, dumps, loads, play, screen, to_json
from gameengines.adapters.moments import Moment
from gameengines.celestial.encoding import Encoding
from gameengines.plan import explain
from tests.celestial.fighters import fighter, match
from tests.helpers import after, mover_view

ANN = fighter("火水風、剣剣、地地火", "オルゴー、沙羅双樹、報復、炸撃", 'pattern "B"', name="Ann")
BO = fighter("風剣、火風地", "夜鳴き刃、炎天使", name="Bo")


def all_that_is_given(record, viewer):
    view = celestial.view(record.state, viewer)
    encoding = Encoding(celestial.view(record.start, None))
    moment = Moment(record.start, encoding)
    for action in record.actions:
        moment = moment.after(action)
    return [
        (view, repr(view), repr(record.state), to_json(view), encoding.observe(view), moment.memory(viewer)),
        (record.token, record.steps()[-1].events, celestial.sample_state(view, seed=1)),
        [screen(record, viewer, lang=lang) for lang in ("en", "ja")],
        [show(view) for show in (celestial.render, celestial.to_svg)],
        record.log(player=viewer),
        record.resign(0).token,
    ]


@settings(max_examples=20)
@given(st.integers(0, 10**6), st.integers(0, 5))
def test_two_states_that_differ_only_in_a_secret_pick_look_the_same(seed, which):
    game = play(celestial.new_game(ANN, BO, seed=seed), [bots.uniform] * 2, seed=seed)
    plies = [
        ply for ply, step in enumerate(game.steps()) if "pattern_sealed" in [e.kind for e in step.events]
    ]
    before = game.at(plies[which % len(plies)])
    picker = celestial.to_move(before.state)
    records = [before.then(action) for action in celestial.legal_actions(before.state)]
    assert len({record.state for record in records}) == len(records) > 1
    for viewer in None, 1 - picker:
        first, *others = (all_that_is_given(record, viewer) for record in records)
        assert others == [first] * len(others)


def test_the_picker_sees_their_own_pick_and_it_survives_a_save_and_a_sample():
    record = after(match(ANN, BO), "begin", "pattern C")
    view = celestial.view(record.state, 0)
    assert (str(view.sealed), "picked pattern C" in celestial.render(view)) == ("pattern C", True)
    for state in loads(dumps(record)).state, celestial.sample_state(view, seed=5):
        assert mover_view(after(state, "pattern A").state).fighters[0].current == 2


def test_a_sample_for_the_second_mover_may_hold_any_pick():
    view = mover_view(after(match(ANN, BO), "begin", "pattern C").state)
    samples = [celestial.sample_state(view, seed=seed) for seed in range(30)]
    assert {str(celestial.view(state, 0).sealed) for state in samples} == {
        "pattern A",
        "pattern B",
        "pattern C",
    }


def test_an_explanation_waits_until_both_have_picked():
    start = after(match(ANN, BO), "begin")
    told = [explain(after(start, f"pattern {name}"), [ANN.plans, BO.plans], seed=0) for name in "ABC"]
    assert told == [told[0]] * 3
    assert 'pattern "B"' in explain(after(start, "pattern B", "pattern A"), [ANN.plans, BO.plans], seed=0)


def test_tokens_differ_again_once_the_picks_are_out():
    start = after(match(ANN, BO), "begin")
    assert len({after(start, f"pattern {name}", "pattern A").token for name in "ABC"}) == 3


@pytest.mark.parametrize(("other", "audience"), [(BO, (0,)), (fighter(), None)])
def test_a_pick_is_secret_only_while_the_other_has_one_to_make(other, audience):
    state = after(match(ANN, other), "begin").state
    assert celestial.GAME.audience(state, celestial.legal_actions(state)[0]) == audience


def test_a_playout_carries_the_pick():
    state = Record(after(match(ANN, BO), "begin", "pattern B").state).state
    assert mover_view(celestial.GAME.playout(state, random.Random(0), limit=1)).fighters[0].current == 1
