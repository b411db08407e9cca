import re

import pytest

from tests.helpers import ROOT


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


@pytest.mark.parametrize(("module", "extra"), [("pettingzoo", "pettingzoo"), ("pyspiel", "openspiel")])
def test_the_guides_example_of_each_framework_plays_to_the_end(module, extra):
    pytest.importorskip(module, reason=f"The extra {extra} is not installed")
    # The other examples of the manual run everywhere, so these two have a fence of their own.
    page, names = (ROOT / "docs/agents.md").read_text(encoding="utf-8"), {}
    (code,) = (code for code in re.findall(r"```{code-block} python\n(.*?)```", page, re.S) if extra in code)
    exec(code, names)
    assert names["state"].is_terminal() if extra == "openspiel" else not names["env"].agents
