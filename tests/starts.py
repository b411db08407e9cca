"""A start for each game, for the tests that know only the contract."""

from functools import partial

import pytest

from gameengines import celestial, combinator, nightmare

PRESETS = celestial.presets()
STARTS = {
    "combinator": combinator.new_game,
    "nightmare": nightmare.new_game,
    "celestial": partial(celestial.new_game, PRESETS["Trickster"], PRESETS["Warden"]),
}
each_game = pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
