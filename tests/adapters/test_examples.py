import pytest


def test_a_briefly_trained_agent_beats_uniform():
    pytest.importorskip("pettingzoo", reason="PettingZoo is not installed (extra: pettingzoo)")
    from docs.examples import train_agent

    low, _ = train_agent.main(games=120, test_games=60).interval(0)
    assert low > 0.5


def test_mccfr_learns_preferences_that_apply_in_later_games(capsys):
    pytest.importorskip("pyspiel", reason="OpenSpiel is not installed (extra: openspiel)")
    from docs.examples import mccfr

    policy = mccfr.main(iterations=60, test_games=10)
    assert "Mean return" in capsys.readouterr().out
    seen = []

    class Watched:
        def action_probabilities(self, state):
            seen.append(odds := policy.action_probabilities(state))
            return odds

    mccfr.mean_return(policy.game, Watched(), 40)
    assert any(max(odds.values()) - min(odds.values()) > 0.1 for odds in seen)
