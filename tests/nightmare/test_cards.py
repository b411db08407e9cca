"""Each card, on a small board."""

import pytest

from gameengines.nightmare import DECKS, EXTRA_CARDS, Rules, from_position
from tests.helpers import after, events, legal
from tests.nightmare.boards import board, order, ring, seen


def test_the_decks_have_their_sizes_and_every_card_its_words():
    assert [(len(deck), sum(card.copies for card in deck)) for deck in DECKS.values()] == [(26, 43), (24, 41)]
    for card in *DECKS["revised"], *DECKS["revised2"], *EXTRA_CARDS.values():
        for lang in "en", "ja":
            assert card.note[lang]
            assert all(f"{{{index + 1}}}" in card.text[lang] for index in range(len(card.numbers)))


@pytest.mark.parametrize(
    ("card", "points"),
    [
        ("ACQUIRE", (12, 10)),
        ("BUG", (9, 9)),
        ("ZAP", (10, 9)),
        ("POWER_SURGE", (9, 7)),
        ("DEBUG", (11, 11)),
        ("DEFEND", (9, 10)),
    ],
)
def test_cards_that_change_points(card, points):
    assert seen(after(board(f"{card}:0 WORM:1"), "run")).points == points


def test_bit_mover_moves_to_an_adjacent_card():
    record = after(board("BIT_MOVER:0 ZAP:10 BUG:0 WORM"), "run", "bit 2.1")
    assert legal(record) == ["card 1", "card 3"]
    assert ring(after(record, "card 3")) == "BIT_MOVER:0 ZAP:0 BUG:01 WORM"


def test_bit_swapper_needs_another_colour_on_another_card():
    record = after(board("BIT_SWAPPER:0 ZAP:01"), "run")
    assert legal(record) == ["bit 1.1", "bit 2.2"]
    assert ring(after(record, "bit 1.1")) == "BIT_SWAPPER:1 ZAP:00"


@pytest.mark.parametrize(("card", "copied"), [("COPY", [3, 4]), ("FUTURE", [2, 3]), ("FUTURE=9", [2, 3, 4])])
def test_copy_and_future_run_their_cards_in_order(card, copied):
    assert [
        event.card for event in events(after(board(f"{card}:0 ZAP:1 BUG ACQUIRE"), "run"), "copied")
    ] == copied


@pytest.mark.parametrize(
    ("card", "number"), [("INCREMENT", 7), ("DECREMENT", 5), ("INCREMENT=19", 20), ("DECREMENT=9", 0)]
)
def test_increment_and_decrement_stop_at_0_and_20(card, number):
    goto = seen(after(board(f"{card}:0 GOTO:1"), "run", "number 2.1")).program[1]
    assert (goto.numbers, goto.text()) == ((number,), f"Jump {number} cards ahead.")


def test_defend_protects_for_two_activations_by_anyone_and_passes_do_not_count():
    record = after(board("DEFEND:0 ZAP:1111"), "run", "pass", "run", "run")
    assert seen(record).points == (9, 10)
    assert seen(after(record, "run")).points == (8, 10)


def test_defend_does_not_protect_in_its_own_activation():
    assert seen(after(board("FUTURE:0 DEFEND BUG:1"), "run")).points == (8, 9)


@pytest.mark.parametrize(
    ("way", "ids", "points"), [("forward", [1, 3, 4, 2], (12, 10)), ("backward", [1, 4, 2, 3], (9, 9))]
)
def test_floater_moves_and_then_copies(way, ids, points):
    record = after(board("FLOATER:0 ZAP:1 ACQUIRE BUG"), "run", way)
    assert (order(record), seen(record).points) == (ids, points)


def test_goto_jumps_and_the_other_bits_do_not_act():
    assert seen(after(board("GOTO=2:01 ZAP:1 BUG:0"), "run")).counter == 3


def test_move_card_takes_the_counter_along():
    record = after(board("MOVE_CARD:0 ZAP:1 BUG:1 WORM:1"), "run", "card 1", "after 3")
    assert (order(record), seen(record).counter) == ([1, 4, 2, 3], 4)


def test_multiplier_fills_the_card_in_seat_order():
    assert ring(after(board("MULTIPLIER=12:10 ZAP"), "run")) == f"MULTIPLIER:10{'0' * 12}{'1' * 6} ZAP"


def test_overwrite_takes_bits_on_different_cards_and_later_bits_run_its_replacement():
    record = after(board("OVERWRITE=2:00 ZAP:11 BUG:1", "ACQUIRE"), "run", "bit 2.1")
    assert ring(record) == "ACQUIRE:00 ZAP:01 BUG:0"
    assert seen(after(record, "run")).points == (12, 10)


def test_overwrite_does_nothing_without_a_deck():
    assert ring(after(board("OVERWRITE:0 ZAP:11"), "run")) == "OVERWRITE:0 ZAP:11"


def test_pointer_redirects_recent_damage_once():
    record = after(board("ZAP:1 ZAP=2:1 ZAP=3:1 POINTER:00"), "run", "run", "run", "run")
    assert seen(record).points == (9, 5)
    assert seen(after(record, "run")).points == (9, 5)


def test_remove_bit_asks_even_if_all_will_go():
    record = after(board("REMOVE_BIT=2,1:0 ZAP:10 BUG:1"), "run", "card 2")
    assert legal(record) == ["bit 2.1", "bit 2.2"]
    assert ring(after(record, "bit 2.2")) == "REMOVE_BIT:0 ZAP BUG:1"


def test_remove_card_takes_the_previous_card_but_never_a_lone_host():
    record = after(board("REMOVE_CARD:01 ZAP:1"), "run", "run")
    assert (ring(record), seen(record).discards) == ("REMOVE_CARD:01", ("ZAP",))


def test_replace_keeps_the_id_and_bits_but_not_the_numbers():
    card = seen(after(board("REPLACE:0 ZAP=5:1", "ZAP"), "run", "card 2")).program[1]
    assert (card.id, card.bits, card.numbers) == (2, (1,), (1,))


def test_reverse_program_turns_the_counter_round():
    view = seen(after(board("REVERSE_PROGRAM:0 ZAP:1 BUG:1"), "run"))
    assert (view.direction, view.counter) == ("backward", 3)


def test_self_destruct_hits_different_players_and_goes_with_its_bits():
    record = after(board("SELF_DESTRUCT=2,4:01 ZAP:012", players=3), "run", "player 2")
    assert (seen(record).points, ring(record)) == ((10, 6, 6), "ZAP:012")


@pytest.mark.parametrize(
    ("picks", "ids"),
    [
        (["swap before"], [1, 2, 3, 5, 4]),
        (["swap around"], [1, 5, 3, 4, 2]),
        (["swap after", "card 4", "card 2"], [1, 4, 2, 3, 5]),
    ],
)
def test_swap_card(picks, ids):
    assert order(after(board("SWAP_CARD=2,3:0 ZAP:1 BUG WORM GOTO"), "run", *picks)) == ids


@pytest.mark.parametrize(("limit", "tokens"), [(None, 2), (1, 1)])
def test_time_delay_gives_tokens_up_to_the_limit(limit, tokens):
    assert seen(after(board("TIME_DELAY:00 ZAP:1", max_skip_tokens=limit), "run", "run")).tokens == (
        tokens,
        0,
    )


def test_upgrade_inserts_with_a_new_id_while_the_deck_lasts():
    record = after(board("UPGRADE=2:0 ZAP:1", "BUG"), "run", "after 1")
    assert (order(record), ring(record), legal(record)) == ([1, 3, 2], "UPGRADE:0 BUG ZAP:1", ["run", "pass"])


def test_worm_cannot_pick_the_host_or_a_full_card():
    assert ring(after(board(f"WORM:0 ZAP:{'1' * 20} BUG"), "run")).endswith("BUG:0")


def test_bit_maker_gives_another_player_a_bit():
    assert ring(after(board("BIT_MAKER:0 ZAP:1"), "run", "card 1")) == "BIT_MAKER:01 ZAP:1"


@pytest.mark.parametrize(
    ("program", "points"), [("OVERSIGHT ZAP:01", (9, 9)), ("OVERSIGHT:0 ZAP:1", (10, 10))]
)
def test_oversight_runs_only_when_vacant(program, points):
    view = seen(board(program))
    assert (view.points, view.counter) == (points, 2)


def test_a_copied_oversight_does_nothing_and_a_copied_program_error_hurts_the_copier():
    assert seen(after(board("FUTURE:01 OVERSIGHT PROGRAM_ERROR"), "run")).points == (9, 10)


def test_program_error_is_claimed_for_another_and_runs_unasked():
    rules = Rules(players=3, deck=(*DECKS["revised"], *EXTRA_CARDS.values()))
    record = after(from_position(["PROGRAM_ERROR", "ZAP", "ZAP"], rules=rules), "claim 1", "player 2")
    assert (ring(record), seen(record).spare_bits) == ("PROGRAM_ERROR:2 ZAP ZAP", (5, 5, 5))
    assert seen(after(record, "claim 2", "claim 3")).points == (10, 10, 9)


def test_second_revision_remove_card_and_replace_have_numbers():
    assert (
        ring(after(board("REMOVE_CARD=2:0 ZAP:1 BUG WORM", edition="revised2"), "run"))
        == "REMOVE_CARD:0 ZAP:1"
    )
    record = after(board("REPLACE=2:0 ZAP:1", "BUG WORM", edition="revised2"), "run", "card 2")
    assert ring(record) == "WORM:0 BUG:1"


def test_second_revision_swap_card_moves_each_to_the_next_pick():
    record = after(
        board("SWAP_CARD=3:0 ZAP:1 BUG WORM", edition="revised2"), "run", "card 2", "card 3", "card 4"
    )
    assert order(record) == [1, 4, 2, 3]


def test_second_revision_time_delay_passes_a_bit_once():
    record = after(board("TIME_DELAY:0 ZAP:1", edition="revised2"), "run", "bit 2.1")
    assert seen(record).counter == 1
    assert seen(after(record, "pass")).counter == 2
