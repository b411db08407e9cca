import pickle

import pytest

from gameengines import IllegalActionError, bots, nightmare, play
from gameengines.nightmare import Rules, from_position
from tests.helpers import after, events, legal
from tests.nightmare.boards import board, ring, seen


def ending(record):
    return record.outcome.winner, record.outcome.reason


@pytest.mark.parametrize(
    ("players", "cards", "bits"), [(2, 14, 6), (3, 18, 5), (4, 18, 4), (5, 18, 3), (6, 21, 3)]
)
def test_the_deal_depends_on_the_players(players, cards, bits):
    view = nightmare.view(nightmare.new_game(seed=1, rules=Rules(players=players)), None)
    assert (len(view.program), view.spare_bits, len(view.undrawn)) == (cards, (bits,) * players, 43 - cards)


def test_the_last_card_is_still_claimed_and_a_player_without_a_bit_is_out():
    record = after(from_position(["ZAP", "ERASE"], rules=Rules(players=3)), "claim 2")
    assert legal(record) == ["claim 1"]
    view = seen(after(record, "claim 1"))
    assert (view.out, view.counter, view.program[1].name) == ((False, False, True), 1, "REMOVE_CARD")


def test_a_bit_moved_away_and_back_waits_for_the_next_arrival():
    record = after(board("BIT_MOVER=2:01 ZAP:0"), "run", "bit 1.2", "bit 2.2")
    assert (ring(record), seen(record).counter) == ("BIT_MOVER:01 ZAP:0", 2)


def test_a_bit_that_changed_colour_acts_for_its_new_owner():
    view = seen(after(board("BIT_SWAPPER:01 ZAP:0"), "run", "bit 1.2"))
    assert (view.counter, view.to_move) == (1, 0)


@pytest.mark.parametrize(
    ("program", "points", "result"),
    [
        ("BUG:01", (1, 1), (None, "all_out")),
        ("ZAP:01", (5, 1), (0, "last_standing")),
        ("ACQUIRE:01", (18, 19), (0, "points")),
        ("DEBUG:01", (19, 19), (None, "points")),
        ("SELF_DESTRUCT:01", (9, 9), (None, "all_out")),
    ],
)
def test_endings(program, points, result):
    assert ending(after(board(program, points=points), "run")) == result


def test_nobody_is_out_in_the_middle_of_an_activation():
    assert seen(after(board("FUTURE:0 BUG ACQUIRE:1", points=(1, 5)), "run")).points == (2, 4)


def test_a_copy_reads_its_texts_at_the_start():
    assert seen(after(board("FUTURE:0 INCREMENT ACQUIRE:1"), "run", "number 3.1")).points == (12, 10)


def test_a_copy_of_a_copy_leaves_out_the_card_that_is_running():
    record = after(board("COPY:0 ZAP:1 COPY"), "run")
    assert [event.card for event in events(record, "copied")] == [2, 3, 2]


def test_an_activation_starts_a_hundred_texts_at_most():
    assert len(events(after(board("COPY=20:01" + " COPY=20" * 9), "run"), "copied")) == 99


def test_the_rest_of_a_copy_runs_and_the_last_jump_counts():
    record = after(board("FUTURE=3:0 GOTO=1:1 GOTO=2:1 ACQUIRE"), "run")
    assert (seen(record).counter, seen(record).points) == (3, (12, 10))
    assert {card.lock for card in seen(record).program} == {None}


def test_a_jump_lapses_with_its_target():
    view = seen(after(board("FUTURE:01 GOTO=3 REMOVE_CARD ZAP:1"), "run"))
    assert (view.counter, view.to_move) == (1, 1)


def test_a_goto_stays_locked_and_breaks_with_its_target():
    record = after(board("GOTO=2:0 ZAP:1 INCREMENT:1 REPLACE:1", "BUG"), "run", "run", "number 1.1", "pass")
    assert "<6→3> <locked on #3>" in nightmare.render(seen(record))
    record = after(record, "run")
    assert seen(record).counter == 3
    assert seen(after(record, "pass", "run", "card 3", "run")).counter == 2


@pytest.mark.parametrize(("goto", "ids"), [("range", [2, 3, 4]), ("either_way", [3, 5]), ("far", [3, 4, 5])])
def test_the_three_goto_proposals(goto, ids):
    assert legal(after(board("GOTO=2:01" + " ZAP" * 5, goto=goto), "run")) == [f"card {id}" for id in ids]


def test_a_fourth_loop_does_nothing_until_points_change():
    record = after(board("GOTO=0:0 ZAP:1"), "run", "run", "run")
    assert seen(record).counter == 1
    record = after(record, "run")
    assert seen(record).counter == 2
    assert seen(after(record, "run", "run")).counter == 1


def test_the_first_skip_spends_a_token_and_stops_the_whole_card():
    record = after(board("TIME_DELAY:20 ACQUIRE:11 ZAP:0", players=3), "run", "run", "allow", "run")
    assert (seen(record).to_move, legal(record)) == (2, ["allow", "skip"])
    view = seen(after(record, "allow", "skip"))
    assert (view.tokens, view.points, view.counter) == ((0, 0, 1), (10, 10, 10), 3)


def test_the_200th_arrival_is_a_stalemate():
    record = after(board("ZAP:0 ZAP:1"), *["pass"] * 198)
    assert record.outcome is None
    assert ending(after(record, "pass")) == (None, "stalemate")


def test_5000_actions_are_a_draw():
    record = play(board("BUG:0 DEBUG:1"), [bots.first] * 2)
    assert (ending(record), len(record.actions)) == ((None, "ply_limit"), 5000)


def test_a_resigning_runner_stops_the_activation_and_the_game_goes_on():
    record = after(board("FUTURE:01 ZAP BUG:2", players=3), "run").resign(0)
    assert (seen(record).points, seen(record).to_move, ring(record)) == (
        (10, 10, 10),
        1,
        "FUTURE:1 ZAP BUG:2",
    )
    with pytest.raises(IllegalActionError, match="already out"):
        record.resign(0)
    assert ending(record.resign(1)) == (2, "resigned")


def test_another_resignation_mends_the_open_choice():
    assert seen(after(board("ZAP:0 BUG:12", players=3), "run").resign(2)).points == (10, 9, 10)
    record = after(board("BIT_MOVER:0 BUG:12 ZAP", players=3), "run", "bit 2.2").resign(1)
    assert legal(record) == ["bit 1.1", "bit 2.1"]


def test_a_prompt_says_who_asks_and_why_and_a_state_resumes_in_mid_copy():
    record = after(board("FUTURE:0 WORM ZAP:1"), "run")
    view = seen(record)
    assert nightmare.prompt(view, names=["Ann", "Bo"]).startswith(
        "Ann, choose the card that gets your new bit for #2 WORM, copied by #1 FUTURE."
    )
    assert "#1 FUTUREがコピーした#2 WORM" in nightmare.prompt(view, lang="ja")
    assert [nightmare.label(view, action) for action in view.legal_actions] == ["#2 WORM", "#3 ZAP"]
    assert seen(after(pickle.loads(pickle.dumps(record.state)), "card 2")).points == (10, 9)


def test_a_pass_names_the_host():
    assert events(after(board("ZAP:0 BUG:1"), "pass"), "passed") == [
        nightmare.events.Passed(0, 1, "ZAP", False)
    ]


def test_bits_left_over_from_claiming_are_gone():
    assert seen(after(from_position(["ZAP", "BUG"]), "claim 1", "claim 2")).spare_bits == (0, 0)


def test_the_two_neighbours_are_swapped_in_a_ring_of_three():
    assert ring(after(board("SWAP_CARD:0 ZAP:1 BUG"), "run", "swap around")) == "SWAP_CARD:0 BUG ZAP:1"


def test_a_range_is_one_either_side_of_an_odd_number_too():
    assert legal(after(board("GOTO=3:01" + " ZAP" * 5, goto="range"), "run")) == [
        "card 3",
        "card 4",
        "card 5",
    ]


def test_a_choice_starts_again_if_the_player_that_it_named_resigns():
    record = after(board("BIT_MAKER:0 ZAP:123", players=4), "run", "player 2")
    assert legal(record.resign(2)) == ["player 1", "player 3"]
    assert legal(record.resign(1)) == ["card 1", "card 2"]


def test_a_repeat_may_pick_the_same_thing_again():
    assert legal(after(board("BIT_MOVER=2:0 ZAP:11 BUG"), "run", "bit 2.1", "card 3")) == [
        "bit 1.1",
        "bit 2.1",
        "bit 3.1",
    ]
