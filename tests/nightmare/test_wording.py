"""What the log, the prompt, the summary and the picture say."""

import random
from collections import Counter
from xml.etree import ElementTree

import pytest

from gameengines import GameError, bots, nightmare, play
from gameengines.nightmare import DECKS, EXTRA_CARDS, Card, Rules, ops
from gameengines.nightmare import events as ev
from tests.helpers import after, events, mover_view
from tests.nightmare.boards import board, seen

FULL = "01" * 10
EXTRA = [Card("BLANK", effect=()), Card("GUARD", effect=ops.Damage(1, "off_host"))]


@pytest.mark.parametrize(
    ("program", "before", "card", "reason"),
    [
        ("GOTO=0:0 ZAP:1", ["run"] * 3, 1, "loop_limit"),
        ("REVERSE_PROGRAM:0000 ZAP:1", ["run"] * 3, 1, "loop_limit"),
        ("GOTO=1:0 ZAP REMOVE_CARD:1", ["run", "run"], 1, "target_gone"),
        ("FUTURE:01 GOTO=3 REMOVE_CARD ZAP:1", [], 4, "jump_lapsed"),
        ("OVERWRITE:0 ZAP:1", [], 1, "empty_deck"),
        ("UPGRADE:0 ZAP:1", [], 1, "empty_deck"),
        ("REPLACE:0 ZAP:1", [], 1, "empty_deck"),
        ("TIME_DELAY:00 ZAP:1", ["run"], 1, "token_limit"),
        (f"MULTIPLIER:{FULL}", [], 1, "card_full"),
        ("POINTER:0 ZAP:1", [], 1, "no_damage"),
        ("ACQUIRE=0:0 ZAP:1", [], 1, "zero"),
        ("BIT_MOVER=0:0 ZAP:1", [], 1, "zero"),
        ("COPY=0:0 ZAP:1", [], 1, "zero"),
        ("FLOATER=0:0 ZAP:1", [], 1, "zero"),
        ("WORM:01", [], 1, "no_choice"),
        ("BIT_SWAPPER=3:01", [], 1, "no_choice"),
        ("REMOVE_CARD:01", [], 1, "no_change"),
        ("BLANK:01", [], 1, "no_change"),
        ("GUARD:01", [], 1, "no_change"),
        ("COPY:0 COPY:1", [], 2, "already_running"),
        ("FUTURE=1:01 OVERSIGHT:0", [], 2, "never_copied"),
    ],
)
def test_a_run_that_comes_to_nothing_is_warned_of_and_told(program, before, card, reason):
    record = after(board(program, max_skip_tokens=1, extra=EXTRA), *before)
    assert events(record, "fizzled") == []
    [told] = events(after(record, "run"), "fizzled")
    assert (told.card, told.reason) == (card, reason)
    for lang in "en", "ja":
        assert nightmare.prompt(seen(record), lang=lang).endswith(nightmare.describe(told, lang=lang).strip())


@pytest.mark.parametrize(
    "program", ["POWER_SURGE:01", "GOTO=0:01", "SELF_DESTRUCT:0 ZAP:01", "BIT_MOVER:01 ZAP"]
)
def test_a_run_that_works_draws_no_warning(program):
    assert "Warning" not in nightmare.prompt(seen(board(program)))
    assert events(after(board(program), "run"), "fizzled") == []


def test_a_holder_of_a_token_is_warned_too():
    record = after(board("TIME_DELAY:1 POINTER:0"), "run", "run")
    assert "Skip it?" in nightmare.prompt(seen(record))
    assert "Warning" in nightmare.prompt(seen(record))


def test_what_comes_to_nothing_after_a_choice_is_told():
    record = after(board("SWAP_CARD=1,2:0 ZAP:1 BUG"), "run", "swap before")
    assert events(record, "fizzled") == [ev.Fizzled(1, "SWAP_CARD", "no_change")]
    crowd = after(board("COPY=20:01" + " COPY=20" * 9), "run")
    assert "text_limit" in {event.reason for event in events(crowd, "fizzled")}


def test_the_log_says_why_a_player_is_out():
    assert "Player 1 has no points left" in after(board("ZAP:0 BUG:1", points=(10, 1)), "run").log()
    assert "Player 0 has no bit left" in after(board("BUG:1 SELF_DESTRUCT:0"), "pass", "run").log()


def test_a_goto_tells_of_its_lock_once():
    steps = after(board("GOTO=0:01"), "run", "run").steps()
    assert [event.kind for step in steps for event in step.events] == [
        "ran",
        "locked",
        "jumped",
        "ran",
        "jumped",
    ]


@pytest.mark.parametrize(
    ("event", "en", "ja"),
    [
        (ev.CardReplaced(1, "BUG", "OVERWRITE"), "#1 OVERWRITE is replaced by BUG.", "#1 OVERWRITEがBUGに"),
        (ev.Gained(0, 2, 12), "Player 0 gains 2 (now 12).", "2ポイント回復した（現在12）"),
        (ev.Ran(None, 1, "OVERSIGHT"), "#1 OVERSIGHT has no bit, and runs.", "発動した"),
        (ev.Claimed(0, 1, "X", 1), "Player 0 puts Player 1's bit on #1 X.", "プレイヤー1のビット"),
        (ev.NumberChanged(1, "X", 2, 0, 0), "The 2nd number of #1 X stays at 0.", "0のまま"),
        (ev.Protected(0, 1), "Player 0 takes no damage in the next activation.", "次の発動"),
        (ev.CardRemoved(1, "X", (0,)), "#1 X is removed, with its bits.", "ビットごと"),
    ],
)
def test_log_lines(event, en, ja):
    assert nightmare.describe(event).strip() == en
    assert ja in nightmare.describe(event, lang="ja")


def test_japanese_has_one_word_for_running_and_all_of_it_suits_windows():
    rules = Rules(players=3, deck=(*DECKS["revised"], *EXTRA_CARDS.values()))
    record = play(nightmare.new_game(seed=7, rules=rules), [bots.uniform] * 3, seed=2)
    words = record.log("ja") + "".join(card.text.ja + card.note.ja for card in rules.deck)
    for view in [mover_view(step.state) for step in record.steps()[::5]]:
        words += nightmare.prompt(view, lang="ja") + nightmare.GAME.summary(view, lang="ja")
    assert "実行" not in words
    assert words.encode("cp932")


def test_a_brief_log_leaves_out_passes_by_choice():
    assert [ev.Passed(0, 1, "X", False).minor, ev.Passed(0, 1, "X", True).minor] == [True, False]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_fullest_board_fits_a_chat(lang):
    view = seen(after(board(" ".join([f"BIT_MOVER:{'012345' * 3}"] * 43), players=6), "run"))
    summary = nightmare.GAME.summary(view, lang=lang, names=[letter * 500 for letter in "abcdef"])
    assert 1400 < len(summary) <= 1500
    assert "● #1 BIT_MOVER(1) [0][1][2]" in summary


def test_a_summary_has_the_texts_while_players_claim():
    assert "#1 ZAP Another player takes 1 damage." in nightmare.GAME.summary(
        mover_view(nightmare.from_position(["ZAP"]))
    )


@pytest.mark.parametrize(("cards", "groups"), [(6, 6), (30, 24)])
def test_a_choice_among_many_bits_takes_two_short_menus(cards, groups):
    view = seen(after(board(" ".join([f"BIT_MOVER:{FULL}"] * cards)), "run"))
    sizes = Counter(nightmare.GAME.group(view, action) for action in view.legal_actions)
    assert len(sizes) == groups
    assert max(sizes.values()) <= 25


@pytest.mark.parametrize("players", [2, 6])
def test_every_legal_action_and_no_other_can_be_clicked(players):
    rng, met = random.Random(players), Counter()
    for seed in range(8):
        state = nightmare.new_game(seed=seed, rules=Rules(players=players))
        while (view := mover_view(state)).outcome is None and view.ply < 150:
            met[view.question, view.direction] += 1
            if met[view.question, view.direction] <= 1:
                picture = ElementTree.fromstring(nightmare.to_svg(view, lang="ja"))
                clickable = [shape.get("data-action") for shape in picture.iter() if shape.get("data-action")]
                assert sorted(clickable) == sorted(map(str, view.legal_actions))
                assert "data-action" not in nightmare.to_svg(nightmare.view(state, None))
            state = nightmare.step(state, rng.choice(view.legal_actions))
    assert len({question for question, _ in met}) >= 8


def test_a_ring_with_no_card_left_can_still_be_shown():
    view = seen(after(board("SELF_DESTRUCT:01"), "run"))
    assert all("over" in show(view) for show in (nightmare.render, nightmare.GAME.summary, nightmare.to_svg))


@pytest.mark.parametrize("door", ["render", "summary", "prompt", "to_svg", "describe"])
def test_a_state_in_place_of_a_view_or_event_is_named(door):
    with pytest.raises(GameError, match=r"must be of type (View|Event), not a State"):
        getattr(nightmare.GAME, door)(nightmare.new_game(seed=1))


def test_a_view_in_place_of_a_state_is_named():
    with pytest.raises(GameError, match="must be of type State, not a View"):
        nightmare.legal_actions(mover_view(nightmare.new_game(seed=1)))
