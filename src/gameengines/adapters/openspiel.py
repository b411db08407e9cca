"""A game as an OpenSpiel game. Importing this registers each of the catalog's as ``gameengines_<name>``."""

from __future__ import annotations

import contextlib
import json
import random
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import quote, unquote

from gameengines.adapters.moments import Moment
from gameengines.core.rules import Rules
from gameengines.core.spec import NO_OPTIONS, GameSpec
from gameengines.core.stream import derive
from gameengines.data.clients import to_json
from gameengines.data.extras import require
from gameengines.data.validation import check_whole, refuse
from gameengines.games import catalog, find
from gameengines.text.errors import GameError, IllegalActionError

__all__ = ["load"]

_spiel: Any = require("pyspiel", "openspiel")
_numpy: Any = require("numpy", "openspiel")
if TYPE_CHECKING:
    _SpielGame: Any
    _SpielState: Any
else:
    _SpielGame, _SpielState = _spiel.Game, _spiel.State

_UNSEEDED = -1
_MAX_SEED = 2**31 - 1  # a parameter is a C int
_USUAL_LENGTH = 10_000  # OpenSpiel wants a figure, and a game's encoding need not state one
_SAMPLED = {0: 1.0}  # the one outcome of a chance node that draws for itself
_CHANCE, _TERMINAL = -1, -4  # OpenSpiel's PlayerId, as numbers so that the manual builds without it


def load(name: str | GameSpec, options: Mapping[str, object] = NO_OPTIONS, *, seed: int | None = None) -> Any:
    """A ``pyspiel.Game``: sequential, zero-sum and of imperfect information.

    The winner's return is 1, and the others share -1. A deal that the game can list
    (`~gameengines.Game.draws`) is explicit chance. Any other game is *sampled* stochastic: it opens with
    one chance node, which draws the secret order of all the cards and dice to come.

    An information state is a string. Observations are strings and tensors. For ISMCTS, states have
    ``resample_from_infostate``. ``state.view(player)`` and ``game.encoding`` let one of our bots play.

    Args:
        name: A name in the `~gameengines.catalog`, or a spec.
        options: As for `~gameengines.GameSpec.start`.
        seed: Fixes the series of games, where chance is sampled. It is the parameter ``rng_seed``.

    Raises:
        RulesError: For an unknown game, a bad option, or a game without an encoding.
    """
    spec = find(name)
    spec.variant(options)  # so that a mistake is worded before the options become text
    text = json.dumps(to_json(options), sort_keys=True, separators=(",", ":")) if options else ""
    seed = _UNSEEDED if seed is None else check_whole("seed", seed, 0, _MAX_SEED)
    # OpenSpiel splits a game's string at commas and brackets.
    return _register(spec)({"options": quote(text), "rng_seed": seed, **_parameters(spec)})


def _register(spec: GameSpec) -> type[_Game]:
    # OpenSpiel lets go of a factory only after Python has shut down, which nothing but a class survives.
    factory = type(_Game.__name__, (_Game,), {"spec": spec})
    _spiel.register_game(_game_type(spec, spec.variant()), factory)
    return factory


def _game_type(spec: GameSpec, rules: Rules) -> object:
    kinds = _spiel.GameType
    modes = kinds.ChanceMode
    return kinds(
        short_name=f"gameengines_{spec.name}",
        long_name=spec.title.en,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=modes.EXPLICIT_STOCHASTIC if spec.game.draws(rules, ()) else modes.SAMPLED_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        min_num_players=spec.players[0],
        max_num_players=spec.players[-1],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"options": "", "rng_seed": _UNSEEDED, **_parameters(spec)},
    )


def _parameters(spec: GameSpec) -> dict[str, object]:
    """The options that OpenSpiel can take by name, as in ``gameengines_nightmare(players=3)``."""
    defaults = {key: each.get("default") for key, each in spec.schema("options")["properties"].items()}
    return {
        key: value for key, value in defaults.items() if isinstance(value, int | str) and key != "version"
    }


class _Game(_SpielGame):  # type: ignore[misc]
    spec: ClassVar[GameSpec]

    def __init__(self, params: dict[str, Any]) -> None:
        named = {
            key: params[key]
            for key, usual in _parameters(self.spec).items()
            if params.get(key, usual) != usual
        }
        self.rules = self.spec.variant(json.loads(unquote(params["options"]) or "{}") | named)
        self.encoding = self.rules.encoding()
        self._seed = None if params["rng_seed"] == _UNSEEDED else params["rng_seed"]
        drawn: list[int] = []
        outcomes = 1
        while chances := self.spec.game.draws(self.rules, drawn):
            drawn.append(min(chances))
            outcomes = max(outcomes, max(chances) + 1)
        self.is_explicit, self._draws = bool(drawn), len(drawn) or 1
        info = _spiel.GameInfo(
            num_distinct_actions=self.encoding.actions,
            max_chance_outcomes=outcomes,
            num_players=self.rules.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=getattr(self.encoding, "max_length", _USUAL_LENGTH),
        )
        super().__init__(_game_type(self.spec, self.rules), info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own way asks a sampled game for its generator, which one written in Python cannot give.
        return _unpickled_game, (self.spec, self.get_parameters(), self._seed)

    def new_initial_state(self) -> _State:
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return self._draws

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer | None:
        if params:
            raise refuse("params", "empty", params)
        # Asked for the default observer, OpenSpiel passes its parameters in the first place.
        kind = iig_obs_type or _spiel.IIGObservationType(perfect_recall=False)
        if kind.private_info == _spiel.PrivateInfoType.ALL_PLAYERS:
            return None
        # A view does not part the private facts from the public ones, so it serves for the private alone too.
        private = kind.private_info == _spiel.PrivateInfoType.SINGLE_PLAYER
        return _Observer(self.encoding.size, recalls=kind.perfect_recall, private=private)

    def sampled(self) -> Any:
        """The first state of the next game in the series."""
        self._seed = derive(self._seed, "next game")
        return self.rules.new_game(seed=self._seed)


class _State(_SpielState):  # type: ignore[misc]
    """OpenSpiel clones and serialises a state through its attributes, so they are few and immutable."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.drawn: tuple[int, ...] = ()
        self.moment: Moment | None = None  # until the deal is complete
        self.mover = _CHANCE

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled_state, (self.get_game(), self.serialize())

    def __deepcopy__(self, memo: object) -> object:
        return self.clone()

    def __str__(self) -> str:
        draws = f"draws {list(self.drawn)}"
        return draws if self.moment is None else f"{draws}\n{self.moment.sight(None)}"

    def current_player(self) -> int:
        return self.mover

    def is_terminal(self) -> bool:
        return self.mover == _TERMINAL

    def view(self, player: int | None) -> Any:
        """What the player may know, as the game's own view; None until the deal is complete."""
        return self.moment and self.moment.view(player)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        game = self.get_game()
        return sorted(
            (game.spec.game.draws(game.rules, self.drawn) if game.is_explicit else _SAMPLED).items()
        )

    def _legal_actions(self, player: int) -> list[int]:
        assert self.moment is not None
        return sorted(self.moment.legal())

    def _apply_action(self, id: int) -> None:
        if self.moment is not None:
            legal = self.moment.legal()
            if id not in legal:
                raise IllegalActionError("illegal_action", f"The action id {id} is not legal now.")
            self._reach(self.moment.after(legal[id]))
            return
        if id not in dict(self.chance_outcomes()):
            raise IllegalActionError("illegal_action", f"{id} cannot be drawn now.")
        game, self.drawn = self.get_game(), (*self.drawn, id)
        if not game.is_explicit:
            self._reach(Moment(game.sampled(), game.encoding))
        elif not game.spec.game.draws(game.rules, self.drawn):
            self._reach(Moment(game.spec.game.dealt(game.rules, self.drawn), game.encoding))

    def _reach(self, moment: Moment) -> None:
        mover = moment.state.game.to_move(moment.state)
        self.moment, self.mover = moment, _TERMINAL if mover is None else mover

    def _action_to_string(self, player: int, id: int) -> str:
        if player == _CHANCE:
            return f"draw {id}"
        legal = self.moment.legal() if self.moment else {}
        return str(legal[id]) if id in legal else f"action {id}"

    def returns(self) -> list[float]:
        players = self.num_players()
        outcome = self.moment and self.moment.state.game.outcome(self.moment.state)
        if not outcome or outcome.winner is None:
            return [0.0] * players
        return [1.0 if player == outcome.winner else -1 / (players - 1) for player in range(players)]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> object:
        """A state that the player cannot tell from this one."""
        game = self.get_game()
        seed = int(sampler() * 2**53)
        if self.moment is None:
            twin, rng = game.new_initial_state(), random.Random(seed)
            for _ in self.drawn:
                twin.apply_action(*rng.choices(*zip(*twin.chance_outcomes(), strict=True)))
            return twin
        state = self.moment.state
        if (sample := state.game.sample_state(self.view(player), seed=seed)) == state:
            return self.clone()
        if (drawn := game.spec.game.redealt(self.drawn, state, sample)) is None:
            twin = self.clone()
            twin.moment = self.moment.supposing(sample)
            return twin
        twin = game.new_initial_state()
        for id in (*drawn, *self.history()[len(self.drawn) :]):
            twin.apply_action(id)
        return twin


class _Observer:
    """Gives OpenSpiel a player's observation, or a spectator's.

    Perfect recall is offered as a string only, not as a tensor.
    """

    def __init__(self, size: int, *, recalls: bool, private: bool) -> None:
        self._recalls, self._private = recalls, private
        self.tensor = None if recalls else _numpy.zeros(size, _numpy.float32)
        self.dict = {} if recalls else {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            view = state.view(player if self._private else None)
            self.tensor[:] = 0 if view is None else state.get_game().encoding.observe(view)

    def string_from(self, state: _State, player: int) -> str:
        viewer = player if self._private else None
        heading = "spectator" if viewer is None else f"player {viewer}"
        if state.moment is None:
            return f"{heading}, waiting for the deal"
        if self._recalls:
            return f"{heading}, recalling {state.moment.memory(viewer)}"
        return f"{heading}\n{state.moment.sight(viewer)}"


def _unpickled_game(spec: GameSpec, params: dict[str, object], seed: int | None) -> _Game:
    game = _register(spec)(params)
    game._seed = seed
    return game


def _unpickled_state(game: _Game, text: str) -> object:
    return game.deserialize_state(text)


for _spec in catalog().values():
    with contextlib.suppress(GameError):  # another package's game may have no default options
        _register(_spec)
