import copy
import functools
import pickle
import random

import pytest

from gameengines import IllegalActionError, RulesError, adapters
from gameengines.games import find
from tests.adapters.variants import every_variant

checks = pytest.importorskip("pettingzoo.test", reason="PettingZoo is not installed (extra: pettingzoo)")


def episode(env, rng):
    """Play at random, and give each agent with what `last` says, before it acts."""
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        assert not truncated
        yield agent, observation, reward, terminated
        env.step(None if terminated else rng.choice(list(observation["action_mask"].nonzero()[0])))


@every_variant
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # that of an agent who is done
def test_the_frameworks_own_checks_pass(name, options):
    make = functools.partial(adapters.pettingzoo.env, name, options)
    checks.api_test(make(), num_cycles=100)
    checks.seed_test(make, num_cycles=20)


@every_variant
def test_the_mask_is_the_legal_list_and_the_observation_holds_no_secret(name, options):
    env, game = adapters.pettingzoo.env(name, options), find(name).game
    env.reset(seed=3)
    for agent, observation, _, _ in episode(env, random.Random(0)):
        view, ids = env.view(agent), observation["action_mask"].nonzero()[0]
        assert sorted(str(env.encoding.action(view, int(id))) for id in ids) == sorted(
            map(str, view.legal_actions)
        )
        if view.ply % 10 == 0:
            twin = game.view(game.sample_state(view, seed=1), view.player)
            assert env.encoding.observe(twin) == env.encoding.observe(view)


def test_a_seed_gives_the_specs_game_and_fixes_the_later_ones():
    def hands(seed):
        env = adapters.pettingzoo.env("combinator")
        for each in seed, None, None:
            env.reset(seed=each)
            yield env.view("player_0")

    spec, views = find("combinator"), list(hands(0))
    assert views == list(hands(0)) != list(hands(None))
    assert len(set(views)) == 3
    assert views[0] == spec.game.view(spec.start(seed=0), 0)


def test_a_player_who_goes_out_is_terminated_at_once_and_each_is_rewarded_once():
    env, early = adapters.pettingzoo.env("nightmare", {"players": 6, "starting_points": 2}), 0
    for seed in range(2):
        env.reset(seed=seed)
        rewards = {}
        for agent, _, reward, terminated in episode(env, random.Random(seed)):
            view = env.view(agent)
            assert terminated == bool(view.outcome or view.out[view.player])
            assert terminated or reward == 0
            if terminated:
                rewards[view.player], early = reward, early + (view.outcome is None)
        if view.outcome.winner is not None:
            assert rewards == {seat: 1 if seat == view.outcome.winner else -1 for seat in range(6)}
    assert early


def test_an_illegal_action_loses_when_wrapped_and_raises_when_raw():
    env, raw = adapters.pettingzoo.env("combinator"), adapters.pettingzoo.raw_env("combinator")
    env.reset(seed=0)
    raw.reset(seed=0)
    illegal = env.observe("player_0")["action_mask"].argmin()
    env.step(illegal)
    assert (env.rewards, all(env.terminations.values())) == ({"player_0": -1, "player_1": 0}, True)
    with pytest.raises(IllegalActionError):
        raw.step(illegal)
    assert raw.view("player_0").ply == 0


def test_rendering_follows_the_mode(capsys):
    checks.render_test(functools.partial(adapters.pettingzoo.env, "combinator"))
    env = adapters.pettingzoo.env("combinator", render_mode="ansi")
    assert capsys.readouterr().out
    env.reset(seed=1)
    spec = find("combinator")
    assert env.render() == spec.game.render(spec.game.view(spec.start(seed=1), None))
    assert not capsys.readouterr().out
    with pytest.raises(RulesError, match="render_mode"):
        adapters.pettingzoo.env("combinator", render_mode="rgb_array")


def test_a_copy_goes_on_alike():
    env = adapters.pettingzoo.env(find("combinator"))
    env.reset(seed=1)
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env]
    games = [[twin.view(agent) for agent, *_ in episode(twin, random.Random(0))] for twin in twins]
    assert games[0] == games[1] == games[2]
