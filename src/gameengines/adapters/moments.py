"""A game so far, with what each player remembers of it."""

from __future__ import annotations

from array import array
from hashlib import blake2b
from typing import Any, Self

from gameengines.core.audience import action_text, events_for
from gameengines.core.offers import Encoding
from gameengines.core.state import AnyState
from gameengines.data.clients import to_json

_DIGEST_BYTES = 12


class Moment:
    """A state, with the moves that led to it.

    Views and memories are computed only when asked for, since most states are just played through.
    """

    __slots__ = ("_action", "_before", "_encoding", "_legal", "_memories", "state")

    def __init__(
        self, state: AnyState, encoding: Encoding, before: Moment | None = None, action: object = None
    ) -> None:
        self.state, self._encoding, self._before, self._action = state, encoding, before, action
        self._memories: dict[int | None, str] = {}
        self._legal: dict[int, Any] | None = None

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # The chain of a long game is too deep for pickle, and the memories stand for it.
        return _remembering, (self.state, self._encoding, self._all_memories())

    def after(self, action: object) -> Moment:
        return Moment(self.state.game.step(self.state, action), self._encoding, self, action)

    def supposing(self, state: AnyState) -> Moment:
        """A copy with the same history but another state, as when a search resamples the hidden cards."""
        return _remembering(state, self._encoding, self._all_memories())

    def view(self, player: int | None) -> Any:
        return self.state.game.view(self.state, player)

    def legal(self) -> dict[int, Any]:
        """Each legal action by its id."""
        if self._legal is None:
            view = self.view(self.state.game.to_move(self.state))
            self._legal = {self._encoding.action_id(view, action): action for action in view.legal_actions}
        return self._legal

    def sight(self, player: int | None) -> str:
        """What the player sees now."""
        view = self.view(player)
        return f"{view.game.render(view)}\n{view.game.prompt(view)}"

    def memory(self, player: int | None) -> str:
        """A digest of each action and event that the player may know of, and of each observation."""
        unread, moment = [], self
        while player not in moment._memories:
            unread.append(moment)
            if moment._before is None:
                break
            moment = moment._before
        for moment in reversed(unread):
            floats = array("d", self._encoding.observe(moment.view(player)))
            digest = blake2b(floats.tobytes(), digest_size=_DIGEST_BYTES)
            if (before := moment._before) is not None:
                _, events = before.state.game.trace(before.state, moment._action)
                seen = action_text(before.state, moment._action, player), to_json(events_for(player, events))
                digest.update(ascii([before._memories[player], *seen]).encode())
            else:
                digest.update(ascii(moment.sight(player)).encode())  # no event tells of the deal
            moment._memories[player] = digest.hexdigest()
        return self._memories[player]

    def _all_memories(self) -> dict[int | None, str]:
        return {player: self.memory(player) for player in (None, *range(self.view(None).players))}


def _remembering(state: AnyState, encoding: Encoding, memories: dict[int | None, str]) -> Moment:
    moment = Moment(state, encoding)
    moment._memories = memories
    return moment
