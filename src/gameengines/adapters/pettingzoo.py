"""A game as a PettingZoo environment, in the manner of its classic games."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from gameengines.core.spec import NO_OPTIONS, GameSpec
from gameengines.core.stream import derive
from gameengines.data.extras import require
from gameengines.data.validation import any_of, refuse
from gameengines.games import find

__all__ = ["env", "raw_env"]

_zoo: Any = require("pettingzoo.utils", "pettingzoo")
_spaces: Any = require("gymnasium.spaces", "pettingzoo")
_numpy: Any = require("numpy", "pettingzoo")
if TYPE_CHECKING:
    _AECEnv: Any
else:
    _AECEnv = _zoo.AECEnv

_RENDER_MODES = ["human", "ansi"]


def env(
    name: str | GameSpec,
    options: Mapping[str, object] = NO_OPTIONS,
    *,
    render_mode: Literal["human", "ansi"] | None = None,
    finish_together: bool = False,
) -> Any:
    """An AEC environment, whose agents are ``player_0``, ``player_1`` and so on.

    An observation has ``"observation"`` and ``"action_mask"``. The winner's reward is 1 and a loser's is -1;
    a draw gives 0. A player who goes out early is terminated at once, as a loser. An action outside the mask
    is warned of and ends the game, with -1 for the agent that took it.

    ``reset(seed=n)`` gives the game of ``spec.start(options, seed=n)``, and fixes those of later resets.
    ``view(agent)`` and ``encoding`` let one of our bots play an agent.

    Args:
        name: A name in the `~gameengines.catalog`, or a spec.
        options: As for `~gameengines.GameSpec.start`.
        render_mode: ``"ansi"`` has ``render()`` return a spectator's board; ``"human"`` prints each one.
        finish_together: Whether a player who goes out early gets its reward, and is terminated, only when
            the game ends. Tianshou and Stable-Baselines3 need this with three or more players.

    Raises:
        RulesError: For an unknown game, a bad option, or a game without an encoding.
    """
    raw = raw_env(name, options, render_mode=render_mode, finish_together=finish_together)
    wrapped = _zoo.TerminateIllegalWrapper(raw, illegal_reward=-1)
    return _zoo.OrderEnforcingWrapper(_zoo.AssertOutOfBoundsWrapper(wrapped))


def raw_env(
    name: str | GameSpec,
    options: Mapping[str, object] = NO_OPTIONS,
    *,
    render_mode: Literal["human", "ansi"] | None = None,
    finish_together: bool = False,
) -> Any:
    """`env` without PettingZoo's wrappers. An illegal action is an `~gameengines.IllegalActionError`."""
    if render_mode is not None and render_mode not in _RENDER_MODES:
        raise refuse("render_mode", any_of(_RENDER_MODES), render_mode)
    return _Environment(find(name), options, render_mode, finish_together)


class _Environment(_AECEnv):  # type: ignore[misc]
    def __init__(
        self, spec: GameSpec, options: Mapping[str, object], render_mode: str | None, together: bool
    ) -> None:
        super().__init__()
        self.metadata = {"name": f"{spec.name}_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.render_mode, self._together = render_mode, together
        self._rules = spec.variant(options)
        self.encoding = self._rules.encoding()
        self._state = self._rules.new_game(seed=0)
        self._seed: int | None = None
        self.possible_agents = [f"player_{seat}" for seat in range(spec.game.view(self._state, None).players)]
        actions, size = self.encoding.actions, self.encoding.size
        self.action_spaces = {agent: _spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: _spaces.Dict(
                observation=_spaces.Box(0, 1, (size,), _numpy.float32),
                action_mask=_spaces.Box(0, 1, (actions,), _numpy.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def view(self, agent: str) -> Any:
        """What the agent may know, as the game's own view."""
        return self._state.game.view(self._state, self.possible_agents.index(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        view, mask = self.view(agent), _numpy.zeros(self.encoding.actions, _numpy.int8)
        mask[[self.encoding.action_id(view, action) for action in view.legal_actions]] = 1
        return {"observation": _numpy.array(self.encoding.observe(view), _numpy.float32), "action_mask": mask}

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        # The spaces follow from the game's options, so a reset cannot change those.
        self._seed = derive(self._seed, "next episode") if seed is None else seed
        self._state = self._rules.new_game(seed=self._seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)  # every limit is a rule with its own outcome
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection, self._skip_agent_selection = self.agents[0], None
        self._settle()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        chosen = self.encoding.action(self.view(agent), operator.index(action))
        self._state = self._state.game.step(self._state, chosen)
        self._cumulative_rewards[agent] = 0.0
        self._settle()

    def _settle(self) -> None:
        """Reward and terminate those whose game has just ended, and select who is next."""
        game = self._state.game
        outcome, out = game.outcome(self._state), getattr(game.view(self._state, None), "out", None)
        for agent in self.agents:
            seat = self.possible_agents.index(agent)
            if outcome is not None:
                reward = 0.0 if outcome.winner is None else 1.0 if outcome.winner == seat else -1.0
            else:
                reward = -1.0 if out and out[seat] and not self._together else 0.0
            self.rewards[agent], self.terminations[agent] = reward, outcome is not None or reward < 0
        self._accumulate_rewards()
        if outcome is None:
            self.agent_selection = self.possible_agents[game.to_move(self._state)]
        self._deads_step_first()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        board: str = self._state.game.render(self._state.game.view(self._state, None))
        if self.render_mode == "human":
            print(board)
        elif self.render_mode is None:
            warnings.warn("render() shows nothing without a render_mode.", stacklevel=2)
        return board if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Nothing is held open."""
