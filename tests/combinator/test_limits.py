import pytest

from gameengines import RulesError, bots, combinator, dumps, loads, play
from gameengines.combinator import Card, Rules, engine, from_position, solve
from gameengines.combinator.bots import solver


def test_a_position_that_takes_too_much_work_is_refused_whatever_was_solved_before(monkeypatch):
    monkeypatch.setattr(solver, "MAX_WORK", 20_000)
    for _ in range(3):
        with pytest.raises(RulesError, match="too large") as caught:
            solve(from_position(["IKTCSIKTCS"] * 2))
        assert caught.value.code == "not_solvable"
    assert solve(from_position(("CSKTI", "KKTCI"), "IKTII")).margin == -17


def test_a_game_that_rewrites_too_much_in_all_diverges(monkeypatch):
    rules = Rules(mode="long", deck=[Card("I x = x", copies=15)], turn_limit=99, identity_after=99)
    start = combinator.new_game(seed=1, rules=rules)
    assert play(start, [bots.first] * 2).outcome.reason == "turn_limit"
    monkeypatch.setattr(engine, "MAX_WORK", 100)
    record = play(start, [bots.first] * 2)
    # The first turn lays out one card, and each later one two and then one.
    assert (record.ply, record.outcome.reason, record.outcome.winner) == (35, "divergence", None)
    assert loads(dumps(record)) == record


@pytest.mark.parametrize("rule", ["IX→X", "Ix=x", "I x -> x", "Ｉ Ｘ ⇒ Ｘ"])
def test_the_designers_spellings_of_a_rule(rule):
    state = from_position(("I", "I"), "I", "I", rules=Rules(deck=[Card(rule)]))
    assert combinator.view(combinator.step(state, *combinator.legal_actions(state)), 0).scores == (1, 0)


def test_a_trial_differs_in_one_card_of_that_players_hand():
    variant = combinator.SPEC.variant()
    for seed in range(20):
        hands = [
            combinator.view(variant.game.trial(variant, "S", seat=1, take=take, seed=seed).start, 1).hand
            for take in (True, False)
        ]
        assert ("S" in hands[0], "S" in hands[1]) == (True, False)
        assert all(hands[1].count(card) >= hands[0].count(card) for card in "IKTC")
