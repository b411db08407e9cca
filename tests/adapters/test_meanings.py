"""What observations say, and what the frameworks' own tools need."""

import itertools

import pytest

from docs.examples import standoff
from gameengines import adapters, bots, catalog, celestial, nightmare, play
from gameengines.nightmare.state import View
from tests.celestial.fighters import fighter


def test_nightmare_shows_each_players_points_from_the_viewers_seat_on():
    encoding = nightmare.SPEC.encoding({"players": 3})
    board = nightmare.view(nightmare.SPEC.start({"players": 3}, seed=1), None).board

    def place_of(player, viewer):
        points = tuple(15 if seat == player else 10 for seat in range(3))
        before, after = (
            encoding.observe(View(each, viewer)) for each in (board, board._replace(points=points))
        )
        (place,) = [at for at, pair in enumerate(zip(before, after, strict=True)) if pair[1] != pair[0]]
        assert after[place] > before[place]
        return place

    own, following, last = (place_of(player, 0) for player in range(3))
    assert own < following < last
    assert [place_of(player, 1) for player in range(3)] == [last, own, following]


def test_celestial_puts_the_viewer_first():
    a, b = fighter("剣水", "斬撃、安らぎ", vitality=3), fighter("火火火", "爆撃", vitality=6)
    encoding = celestial.SPEC.encoding({"characters": [*map(celestial.format_character, (a, b))]})

    def seen(cast, viewer):
        return encoding.observe(
            celestial.view(celestial.resign(celestial.new_game(*cast), cast.index(a)), viewer)
        )

    def differences(one, other):
        return sum(x != y for x, y in zip(one, other, strict=True))

    assert differences(seen((a, b), 0), seen((b, a), 1)) == 1  # which seat the viewer has
    assert differences(seen((a, b), 0), seen((a, b), 1)) > 5


@pytest.mark.parametrize(
    ("game", "options"), [(standoff.SPEC, {"players": 4}), ("nightmare", {"players": 4})]
)
def test_all_agents_can_finish_together(game, options):
    pytest.importorskip("pettingzoo")
    env = adapters.pettingzoo.env(game, options, finish_together=True)
    for seed in range(2):
        env.reset(seed=seed)
        while not any(env.terminations.values()):
            assert not any(env.rewards.values())
            space = env.action_space(env.agent_selection)
            space.seed(env.view(env.agent_selection).ply)
            env.step(space.sample(env.last()[0]["action_mask"]))
        assert len(env.agents) == 4
        assert all(env.terminations.values())


@pytest.mark.parametrize("name", catalog())
def test_openspiel_can_write_a_playthrough_and_knows_a_games_length(name):
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python.algorithms import generate_playthrough

    assert adapters.openspiel.load(name).max_game_length() <= 10_000
    options = {"nightmare": "(goal=11)", "celestial": "(turn_limit=1)"}.get(name, "")
    assert "IsTerminal() = True" in generate_playthrough.playthrough(
        f"gameengines_{name}{options}", None, seed=1
    )
    assert pyspiel.load_game("gameengines_nightmare(players=3)").num_players() == 3


def test_no_game_of_combinator_is_longer_than_its_encoding_says():
    spec = catalog()["combinator"]
    for mode, seed in itertools.product(["short", "long"], range(20)):
        options = {"mode": mode, "reversals": ["space", "queue"], "turn_limit": 30}
        assert (
            play(spec.start(options, seed=seed), [bots.uniform] * 2, seed=seed).ply
            <= spec.encoding(options).max_length
        )
