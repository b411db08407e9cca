"""The playout, the quick bot and its evaluation."""

import pickle
import random

import attrs
import pytest

from gameengines import IllegalActionError, Record, bots, nightmare, play
from gameengines.nightmare import DECKS, SPEC, Action, Card, Rules, ops
from gameengines.nightmare.bots.quick import evaluate, quick
from tests.helpers import after, mover_view
from tests.nightmare.boards import board, seen
from tests.nightmare.test_custom_cards import TAX


def choice(record):
    return str(quick(seen(record), random.Random(0)))


@pytest.mark.parametrize(("policy", "limit"), [(None, None), (None, 30), (None, 0), (quick, 40)])
def test_a_playout_is_stepping(policy, limit):
    start = state = nightmare.new_game(seed=3, rules=Rules(players=3))
    rng = random.Random(1)
    while (view := mover_view(state)).outcome is None and view.ply != limit:
        state = nightmare.step(state, policy(view, rng) if policy else rng.choice(view.legal_actions))
    assert nightmare.GAME.playout(start, random.Random(1), policy, limit) == state


def test_a_playout_refuses_an_illegal_action():
    with pytest.raises(IllegalActionError):
        nightmare.GAME.playout(nightmare.new_game(seed=1), random.Random(1), lambda view, rng: Action("run"))


@pytest.mark.parametrize(
    ("program", "points", "before", "answer"),
    [
        ("BUG:0 ZAP:1", (1, 5), [], "pass"),
        ("BUG:0 ZAP:1", (5, 1), [], "run"),
        ("REMOVE_CARD:0 ZAP:1 ACQUIRE:0", None, [], "pass"),
        ("REMOVE_CARD:0 ZAP:1 ACQUIRE:1", None, [], "run"),
        ("GOTO=3:0 ACQUIRE:1 ZAP:1 ACQUIRE:0", None, [], "run"),
        ("GOTO=3:0 ACQUIRE:0 ZAP:0 ACQUIRE:1", None, [], "pass"),
        ("SELF_DESTRUCT:0 ZAP:1", None, [], "pass"),
        ("INCREMENT:0 ACQUIRE:1 ZAP:0", None, ["run"], "number 3.1"),
        ("DECREMENT:0 ACQUIRE:1 ZAP:0", None, ["run"], "number 2.1"),
        ("WORM:0 DEFEND:1 ACQUIRE:1 BUG GOTO UPGRADE", None, ["run"], "card 3"),
        ("FLOATER:0 DEFEND:1 BUG ACQUIRE", (18, 9), ["run"], "backward"),
        ("TIME_DELAY:1 ACQUIRE:0", (18, 9), ["run", "run"], "skip"),
        ("TIME_DELAY:1 DEFEND:0 ACQUIRE:0", None, ["run", "run"], "allow"),
    ],
)
def test_quick_sees_what_a_beginner_sees(program, points, before, answer):
    assert choice(after(board(program, points=points), *before)) == answer


def test_quick_goes_by_what_cards_do_and_not_by_their_names():
    names = {
        card.name: other.name for card, other in zip(DECKS["revised"], DECKS["revised"][::-1], strict=True)
    }
    renamed = Rules(deck=[attrs.evolve(card, name=names[card.name]) for card in DECKS["revised"]])
    games = [play(nightmare.new_game(seed=4, rules=rules), [quick] * 2) for rules in (Rules(), renamed)]
    assert games[0].actions == games[1].actions


def test_quick_plays_invented_cards_and_operations():
    curse = Card("CURSE", effect=ops.Damage(3, "you"))
    start = nightmare.from_position(
        ["CURSE", "DEFEND", "TAX"], rules=Rules(deck=[*DECKS["revised"], curse, TAX])
    )
    assert choice(Record(start)) == "claim 3"
    assert choice(board("CURSE:0 ZAP:1", extra=[curse])) == "pass"
    taxing = board("TAX:0 ZAP:0 ZAP:1 BUG:111 GOTO:01 WORM:0", extra=[TAX])
    assert (choice(taxing), choice(after(taxing, "run"))) == ("run", "card 4")


@pytest.mark.parametrize(("players", "least"), [(2, 17), (5, 10)])
def test_quick_beats_random_players(players, least):
    def wins(seed):
        def policy(view, rng):
            return (quick if view.player == seed % players else bots.uniform)(view, rng)

        start = nightmare.new_game(seed=seed, rules=Rules(players=players))
        outcome = nightmare.outcome(nightmare.GAME.playout(start, random.Random(seed), policy, 400))
        return outcome is not None and outcome.winner == seed % players

    assert sum(map(wins, range(20))) >= least


def test_the_evaluation_gives_chances_at_any_question():
    assert evaluate(seen(board("ACQUIRE:0 ACQUIRE:0 DEFEND:1")))[0] > 0.8
    assert evaluate(seen(after(board("ZAP:0 BUG:12", players=3), "run").resign(2)))[2] < 1e-9
    record = play(
        SPEC.start({"players": 3, "extra_cards": ["PROGRAM_ERROR", "OVERSIGHT"]}, seed=5), [quick] * 3
    )
    for step in record.steps()[:80:3]:
        assert sum(evaluate(nightmare.view(step.state, 0))) == pytest.approx(1)


def test_the_search_pickles_and_takes_a_win():
    search = attrs.evolve(pickle.loads(pickle.dumps(SPEC.bots["search"])), iterations=20)
    view = seen(after(board("REMOVE_BIT:0 ZAP:0 BUG:1"), "run"))
    assert str(search(view, random.Random(0))) == "card 3"
