import copy
import pickle
import random

import pytest

from gameengines import IllegalActionError, RulesError, adapters
from tests.adapters.variants import VARIANTS, every_variant

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not installed (extra: openspiel)")
CHANCE = pyspiel.GameType.ChanceMode


def advance(state, actions, seed=0):
    """The state after the deal and so many random actions."""
    rng, state = random.Random(seed), state.clone()
    while state.is_chance_node():
        state.apply_action(*rng.choices(*zip(*state.chance_outcomes(), strict=True)))
    for _ in range(actions):
        if not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
    return state


def dealt(game, cards):
    state, kinds = game.new_initial_state(), [card.name for card in game.rules.deck]
    for card in cards.replace(" ", ""):
        state.apply_action(kinds.index(card))
    return state


def recalled(state):
    return [state.information_state_string(player) for player in range(state.num_players())]


@every_variant
def test_the_frameworks_own_check_passes(name, options):
    game = adapters.openspiel.load(name, options, seed=0)
    explicit = game.get_type().chance_mode == CHANCE.EXPLICIT_STOCHASTIC
    assert explicit == (name == "combinator")
    # OpenSpiel itself cannot serialise a sampled game that is written in Python.
    pyspiel.random_sim_test(game, num_sims=1, serialize=explicit, verbose=False)


@every_variant
def test_copies_of_a_state_go_on_alike(name, options):
    game = adapters.openspiel.load(name, options, seed=0)
    state = advance(game.new_initial_state(), 3)
    twins = [state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
    twins.append(pyspiel.load_game(str(game)).deserialize_state(state.serialize()))
    later = advance(state, 4)
    for twin in twins:
        twin = advance(twin, 4)
        assert (str(twin), twin.history(), recalled(twin)) == (str(later), later.history(), recalled(later))


@every_variant
def test_a_resampled_state_looks_the_same_and_can_be_played_on(name, options):
    state = advance(adapters.openspiel.load(name, options, seed=0).new_initial_state(), 2)
    for player in range(2):
        twin = state.resample_from_infostate(player, random.Random(1).random)
        assert twin.information_state_string(player) == state.information_state_string(player)
        assert twin.observation_tensor(player) == state.observation_tensor(player)
        assert twin.view(player) == state.view(player)
        assert sum(advance(twin, 20).returns()) == pytest.approx(0)


def test_resampling_forgets_the_dice():
    state = advance(adapters.openspiel.load("celestial", seed=0).new_initial_state(), 0)
    twins = [state.resample_from_infostate(0, random.Random(seed).random) for seed in range(8)]
    assert len({recalled(twin.child(*twin.legal_actions()))[0] for twin in twins}) > 4


def test_a_resampled_deal_has_a_history_that_leads_to_it():
    game = adapters.openspiel.load(*VARIANTS["combinator-large"])
    state, hands = advance(game.new_initial_state(), 4), set()
    for seed in range(8):
        twin, again = state.resample_from_infostate(0, random.Random(seed).random), game.new_initial_state()
        for action in twin.history():
            again.apply_action(action)
        assert (again.view(1), recalled(again)) == (twin.view(1), recalled(twin))
        hands.add(twin.view(1).hand)
    assert len(hands) > 2


def test_an_information_state_has_neither_the_other_hand_nor_the_order_of_the_draws():
    game = adapters.openspiel.load(*VARIANTS["combinator-large"])
    one, reordered, other = (
        recalled(dealt(game, f"{hands} KKKII")) for hands in ("IKTCS KKKTC", "SCTKI CKTKK", "IKTCS KKWWC")
    )
    assert one == reordered
    assert one[0] == other[0]
    assert one[1] != other[1]


def test_an_information_state_recalls_what_the_observation_has_lost():
    game, pasts = adapters.openspiel.load("celestial", seed=0), {}
    for seed in range(8):
        state = advance(game.new_initial_state(), 1, seed)
        pasts.setdefault(state.observation_string(0), set()).add(state.information_state_string(0))
    assert max(map(len, pasts.values())) > 1  # the same first mover, by different rolls


def test_a_seed_fixes_the_series_of_sampled_games_and_cloning_does_not_disturb_it():
    def series(game, clones):
        states = [game.new_initial_state() for _ in range(3)]
        for _ in range(clones):
            states[0].clone()
        return [str(state.child(0)) for state in states]

    game = adapters.openspiel.load("nightmare", seed=5)
    twin = pickle.loads(pickle.dumps(game))
    boards = series(game, 0)
    assert boards == series(twin, 2) != series(adapters.openspiel.load("nightmare"), 0)
    assert len(set(boards)) == 3


def test_mistakes_are_refused_and_change_nothing():
    with pytest.raises(RulesError, match="mode"):
        adapters.openspiel.load("combinator", {"mode": "medium"})
    game = pyspiel.load_game("gameengines_combinator")
    for state in dealt(game, "S"), advance(game.new_initial_state(), 0):
        before = str(state), state.history()
        with pytest.raises(IllegalActionError):
            state.apply_action(state.legal_actions_mask().index(0))
        assert (str(state), state.history()) == before


@pytest.mark.parametrize("name", ["combinator", "nightmare", "celestial"])
def test_ismcts_and_the_learning_environment_run(name):
    from open_spiel.python import rl_environment
    from open_spiel.python.algorithms import ismcts, mcts

    game = adapters.openspiel.load(name, seed=0)
    state = advance(game.new_initial_state(), 1)
    assert ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(), 1.4, 4).step(state) in state.legal_actions()
    assert len(rl_environment.Environment(game).reset().observations["info_state"][0]) == game.encoding.size
