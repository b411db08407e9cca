import random
from functools import partial

import attrs
import pytest

from docs.examples import guess
from gameengines import (
    Ended,
    FormatError,
    Game,
    Rules,
    Text,
    bots,
    catalog,
    combinator,
    nightmare,
    option,
    to_json,
)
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
    "a user's game": guess.Rules().new_game,
}


@pytest.mark.parametrize("start", VARIANTS.values(), ids=VARIANTS)
def test_game_conforms(start):
    assert isinstance(start(seed=0).game, Game)
    check_game(start, games=1)


@attrs.frozen
class PeekingView(guess.View):
    peek: object = attrs.field(default=None, eq=False, repr=False)


def impure_step(game, state, action, *, by=None):
    random.random()
    return Game.step(game, state, action, by=by)


def lenient_step(game, state, action, *, by=None):
    is_let_through = by is None and action not in game.legal_actions(state)
    return state if is_let_through else Game.step(game, state, action, by=by)


def damaging_step(game, state, action, *, by=None):
    if action not in game.legal_actions(state):
        object.__setattr__(state, "number", 0)
    return Game.step(game, state, action, by=by)


def peeking(at):
    return lambda game, state, player, legal: PeekingView(state.board, player, legal, at(state))


def careless_view(game, state, player):
    return game.show(state, player, game.legal_actions(state) if player == state.board.to_move else ())


START = guess.SPEC.start(seed=2)
FAULTS = {
    "a leaking view": ("show", peeking(lambda state: state.number), "A view leaks"),
    "a state in a view": ("show", peeking(lambda state: [state]), "leaks a state"),
    "an impure step": ("step", impure_step, "impure"),
    "an unlisted action": ("step", lenient_step, "unlisted action"),
    "a damaged state": ("step", damaging_step, "changes the state"),
    "an endless game": ("step", lambda game, state, action, by=None: state, "has not ended"),
    "no turn check": ("step", lambda *arguments, by=None: Game.step(*arguments), "ignores `by`"),
    "a resigning stranger": (
        "resign",
        lambda game, state, seat: Game.resign(game, state, seat % 2),
        "seat -1",
    ),
    "a stranger's view": ("view", careless_view, "view accepts"),
    "too few bots": ("bots", {"first": bots.first}, "lack quick"),
    "an unlisted event": ("events", [Ended], "lack Guessed"),
    "an ending without words": ("endings", {"won": Text("?")}, "endings"),
    "a crash": ("prompt", lambda game, view, lang: 1 / 0, "ZeroDivisionError"),
}


@pytest.mark.parametrize(("name", "faulty", "message"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_game_fails(monkeypatch, name, faulty, message):
    monkeypatch.setattr(guess.Guess, name, faulty)
    with pytest.raises(ConformanceError, match=message):
        check_game(guess.SPEC, max_plies=50)


@pytest.mark.parametrize("spec", [*catalog().values(), guess.SPEC], ids=lambda spec: spec.name)
def test_spec_conforms(spec):
    check_game(spec, games=1)


def test_a_fact_that_no_view_has_fails(monkeypatch):
    """Here the number is no secret that a sample draws: every sample supposes the lowest."""
    monkeypatch.setattr(guess.Guess, "new_game", lambda game, seed, rules: START)
    monkeypatch.setattr(guess.Guess, "sample_state", lambda game, view, seed: guess.State(view.board, 1))
    with pytest.raises(ConformanceError, match="'number' changes what an action does, but no view has it"):
        check_game(guess.SPEC)


def test_a_state_is_secret_without_its_author_saying_so():
    state = guess.SPEC.start({"highest": 99}, seed=1)
    assert "number" not in repr(state)
    with pytest.raises(FormatError, match="secret"):
        to_json(state)


def test_a_game_that_lacks_a_method_or_borrows_a_class_is_told_so():
    with pytest.raises(TypeError, match="Twin needs a Rules class of its own"):

        class Twin(Game[guess.Rules, guess.State, guess.View, int]):
            pass

    class Half(Game):
        def choices(self, state):
            return ()

    class Loose(Rules):
        highest: int = option(9, "Highest")

    with pytest.raises(TypeError, match=r"Put @attrs\.frozen on the class Loose"):

        class Careless(Game[Loose, guess.State, guess.View, int]):
            pass

    with pytest.raises(TypeError, match="Half lacks these methods: apply, new_game, render, sample_state"):
        Half()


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
