import random
from functools import partial

import attrs
import pytest

from docs.examples import guess
from gameengines import Game, bots, catalog, combinator, nightmare
from gameengines.testing import ConformanceError, check_game
from tests.starts import STARTS

EVERY_CARD = (*nightmare.DECKS["revised2"], *nightmare.EXTRA_CARDS.values())
VARIANTS = {
    **STARTS,
    "long combinator": partial(
        combinator.new_game,
        rules=combinator.Rules(mode="long", deck=combinator.DECKS["v"], reversals=["space", "queue"]),
    ),
    "nightmare for 3": partial(nightmare.new_game, rules=nightmare.Rules(players=3, goto="range")),
    "nightmare for 6": partial(nightmare.new_game, rules=nightmare.Rules(players=6, deck=EVERY_CARD)),
    "a user's game": guess.new_game,
}


@pytest.mark.parametrize("start", VARIANTS.values(), ids=VARIANTS)
def test_game_conforms(start):
    assert isinstance(start(seed=0).game, Game)
    check_game(start, games=1)


sound = {name: getattr(guess, name) for name in ("step", "trace", "view", "resign")}


@attrs.frozen
class PeekingView(guess.View):
    peek: object = attrs.field(eq=False, repr=False)


def impure_step(state, action, *, by=None):
    random.random()
    return sound["step"](state, action, by=by)


def lenient_step(state, action, *, by=None):
    return (
        state
        if by is None and action not in guess.legal_actions(state)
        else sound["step"](state, action, by=by)
    )


def damaging_step(state, action, *, by=None):
    if action not in guess.legal_actions(state):
        object.__setattr__(state, "number", 0)
    return sound["step"](state, action, by=by)


FAULTS = {
    "a leaking view": (
        "view",
        lambda state, player: PeekingView(state.board, player, state.number),
        "A view leaks",
    ),
    "a state in a view": (
        "view",
        lambda state, player: PeekingView(state.board, player, [state]),
        "leaks a state",
    ),
    "an impure step": ("step", impure_step, "impure"),
    "an unlisted action": ("step", lenient_step, "unlisted action"),
    "a damaged state": ("step", damaging_step, "changes the state"),
    "an endless game": ("step", lambda state, action, by=None: state, "has not ended"),
    "no turn check": ("step", lambda state, action, by=None: sound["step"](state, action), "ignores `by`"),
    "a resigning stranger": ("resign", lambda state, player: sound["resign"](state, player % 2), "seat -1"),
    "a stranger's view": ("view", lambda state, player: guess.View(state.board, player), "view accepts"),
    "a spec without bots": ("SPEC", attrs.evolve(guess.SPEC, bots={"first": bots.first}), "lack quick"),
    "a spec without an event": ("SPEC", attrs.evolve(guess.SPEC, event_types=[guess.Guessed]), "lack Ended"),
    "a spec for other players": ("SPEC", attrs.evolve(guess.SPEC, players=range(3, 5)), "players"),
    "a spec without an ending": ("SPEC", attrs.evolve(guess.SPEC, endings={"won": "?"}), "endings"),
    "a crash": ("prompt", lambda view, lang: 1 / 0, "ZeroDivisionError"),
}


@pytest.mark.parametrize(("name", "faulty", "message"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_game_fails(monkeypatch, name, faulty, message):
    monkeypatch.setattr(guess, name, faulty)
    with pytest.raises(ConformanceError, match=message):
        check_game(guess.new_game, max_plies=50)


@pytest.mark.parametrize("spec", [*catalog().values(), guess.SPEC], ids=lambda spec: spec.name)
def test_spec_conforms(spec):
    check_game(spec, games=1)


@attrs.frozen
class StateLikeAView(guess.View):
    number: int = attrs.field(repr=False)


def test_a_state_that_to_json_would_take_for_a_view_fails(monkeypatch):
    monkeypatch.setattr(guess, "State", lambda board, number: StateLikeAView(board, None, number))
    with pytest.raises(ConformanceError, match="derive its class from Secret"):
        check_game(guess.new_game)


def seed_0_is_no_seed(*, seed):
    return combinator.new_game(seed=seed or None)


def dealt_by_hash(*, seed):
    return combinator.new_game(seed=hash(f"deal {seed}"))


@pytest.mark.parametrize(
    ("start", "message"), [(seed_0_is_no_seed, "Seed 0"), (dealt_by_hash, "PYTHONHASHSEED")]
)
def test_a_faulty_deal_fails(start, message):
    with pytest.raises(ConformanceError, match=message):
        check_game(start, games=1)
