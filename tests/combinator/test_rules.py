import pytest

from gameengines import Record, RulesError, bots, play
from gameengines import combinator as game
from gameengines.combinator import DECKS, Card, Rules, from_position
from tests.helpers import after, cases, events, legal, mover_view, replay


def facts(view):
    return {"space": str(view.space), "queue": "".join(view.queue), "scores": list(view.scores)}


@pytest.mark.parametrize("case", cases("combinator/cases/rulings.json"))
def test_ruling(case):
    replay(
        from_position(case["hands"], case["queue"], case["space"], rules=Rules(**case["rules"])),
        case["steps"],
        facts,
    )


def test_actions_are_in_deck_order_and_one_reversal_is_all_there_is():
    record = Record(from_position(("SKIK", ""), "CT", rules=Rules(reversals=["queue", "space"])))
    assert legal(record) == ["play I", "play K", "play S", "reverse space", "reverse queue"]
    record = after(record, "reverse queue")
    assert facts(mover_view(record.state)) == {"space": "T", "queue": "C", "scores": [0, 0]}
    assert legal(record) == ["pass", "reverse space", "reverse queue"]
    assert legal(after(record, "pass")) == ["play I", "play K", "play S"]


def test_a_reversed_group_keeps_its_inner_order():
    record = after(
        from_position(("K", "K"), "", "C T (I T)", rules=Rules(reversals=["space"])), "reverse space"
    )
    assert [event.space for event in events(record, "rewrote")] == ["T T C", "C T"]


def test_v_stays_and_eats_its_argument():
    record = after(from_position(("", ""), "KI", "V", rules=Rules(deck=DECKS["v"])), "pass")
    assert facts(mover_view(record.state)) == {"space": "V", "queue": "I", "scores": [4, 0]}


def test_the_board_marks_a_shared_card_and_its_pointer():
    view = mover_view(after(from_position(("", ""), "TK", "S C I"), "pass").state)
    assert "C T* (I ^T)" in game.render(view)
    assert "ポインタ" in game.render(view, lang="ja")


@pytest.mark.parametrize(("identity_after", "reason"), [(0, "identity"), (1, None)])
def test_identity_after_switches_the_ending_off(identity_after, reason):
    rules = Rules(mode="long", identity_after=identity_after)
    outcome = after(from_position(("K", "K"), "I", "I", rules=rules), "play K").outcome
    assert (outcome and outcome.reason) == reason


def test_a_lone_i_without_a_rewrite_ends_nothing():
    assert after(from_position(("K", "K"), "I", rules=Rules(mode="long")), "play K").outcome is None


def test_the_turn_limit_ends_a_long_game_only():
    outcome = after(from_position(("KI", "K"), "C", rules=Rules(mode="long", turn_limit=1)), "play K").outcome
    assert (outcome.winner, outcome.reason, outcome.scores) == (0, "turn_limit", (5, 4))
    assert len(play(game.new_game(seed=1, rules=Rules(turn_limit=1)), [bots.first] * 2).actions) == 15


@pytest.mark.parametrize(("length", "reason"), [(100, "points"), (101, "divergence")])
def test_a_hundred_rewrites_are_allowed(length, reason):
    assert after(from_position(("", ""), "K", "I" * length), "pass").outcome.reason == reason


@pytest.mark.parametrize("rule", ["W x y = x y y", "W x y = W (x x) (y y)"])
def test_divergence_is_a_draw_without_a_capture(rule):
    outcome = after(from_position(("", ""), "W", "W W", rules=Rules(deck=[Card(rule)])), "pass").outcome
    assert (outcome.winner, outcome.reason, outcome.scores) == (None, "divergence", (0, 0))


def test_an_empty_short_game_is_over_at_once():
    assert game.outcome(from_position(("", ""))).reason == "points"


@pytest.mark.parametrize("rule", ["Bxyz=x(yz)", "Ｂ　ｘ　ｙ　ｚ＝ｘ（ｙ　ｚ）", "B x y z = ((x) (y z))"])
def test_other_spellings_of_a_rule(rule):
    rules = Rules(deck=[*DECKS["standard"], Card(rule)])
    assert after(from_position(("", ""), "S", "B C T", rules=rules), "pass").log().count("C (T S)") == 1


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ("B x y", "exactly one '='"),
        ("b x = x", "capital letter"),
        ("Id x = x", "capital letter"),
        ("B = B", "one argument"),
        ("B x x = x", "named twice"),
        ("B xy = xy", "one letter"),
        ("B x = y", "'y' on the right"),
        ("B x = K x", "'K' on the right"),
        ("B x = (x", "never closed"),
        ("B x = x)", "closes nothing"),
        ("B x = x ()", "is empty"),
        ("B x =", "is empty"),
        ("B x = " + "(" * 9999, "200 characters"),
        (None, "type str"),
    ],
)
def test_a_malformed_rule_is_named(rule, fault):
    with pytest.raises(RulesError, match=fault):
        Card(rule)


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: Rules(mode="medium"), "mode"),
        (lambda: Rules(reversals="space"), "reversals"),
        (lambda: Rules(turn_limit=True), "turn_limit"),
        (lambda: Rules(deck=[Card("I x = x")] * 2), "Two cards"),
        (lambda: Rules(deck="usual"), "deck"),
        (lambda: Card("I x = x", copies=-1), "copies"),
        (lambda: game.new_game(rules=Rules(deck=[Card("I x = x")])), "15 cards"),
        (lambda: from_position(("Z", "")), "no card 'Z'"),
        (lambda: from_position("KI"), "pair of hands"),
        (lambda: from_position(("", ""), space="K (I"), "never closed"),
    ],
)
def test_impossible_rules_are_named(make, fault):
    with pytest.raises(RulesError, match=fault):
        make()


def test_only_a_lone_identity_ends_a_long_game_and_a_resignation_is_a_ply():
    state = from_position(("CC", "CC"), "TKK", "I", rules=Rules(mode="long", identity_after=0))
    record = after(Record(state), "play C")
    assert (str(mover_view(record.state).space), record.outcome) == ("T", None)
    lone_v = from_position(
        ("CC", "CC"), "TKK", "V", rules=Rules(mode="long", identity_after=0, deck=DECKS["v"])
    )
    assert after(Record(lone_v), "play C").outcome is None
    assert game.view(game.resign(state, 0), None).ply == 1
