"""Whether a game keeps its secrets: those of the deal, and those of the actions that players take unseen."""

from __future__ import annotations

import copy
import gc
import itertools
import random
import types
from collections.abc import Iterator
from typing import Any

import attrs

from gameengines.core.audience import events_for, may_know
from gameengines.core.state import AnyState, AnyView
from gameengines.data.secret import Secret
from gameengines.testing.faults import refusal, require

_TWINS = 4  # states that one player cannot tell apart
_GUESSES = 40  # samples, of which a secret with two values is all alike once in 10^12 times
_MOST_COMPARED = 12  # legal actions at one position


def check_views(state: AnyState, strangers: list[object]) -> None:
    """No view holds a secret, and each looks the same in any state that is sampled from it."""
    game = state.game
    for player in _viewers(state):
        view = game.view(state, player)
        secrets = (type(state), Secret, random.Random)
        require(
            not any(isinstance(part, secrets) for part in _reachable(view)), "A view leaks a state or a key"
        )
        sample = game.sample_state(view, seed=1)
        require(
            sample == game.sample_state(copy.deepcopy(view), seed=1), "A sample depends on more than its view"
        )
        for other in sample, game.sample_state(view, seed=2):
            seen = game.view(other, player)
            for field in attrs.fields(type(view)):
                require(
                    same(getattr(seen, field.name), getattr(view, field.name)),
                    f"A view leaks, or sample_state ignores it: a sample has another '{field.name}'",
                )
        require(_texts(seen, strangers) == _texts(view, strangers), "A text, picture or error leaks a secret")


def check_nothing_is_left_out(state: Any) -> None:
    """A fact that changes what an action does is in the view, or else `sample_state` treats it as unknown."""
    game = state.game
    if (mover := game.to_move(state)) is None or game.setup_type:  # whose state need not be plain fields
        return
    view, actions = game.view(state, mover), game.legal_actions(state)[:_MOST_COMPARED]
    for field in attrs.fields(type(state)):
        supposed = getattr(game.sample_state(view, seed=0), field.name)
        if same(supposed, getattr(state, field.name)):
            continue
        guesses = (getattr(game.sample_state(view, seed=seed), field.name) for seed in range(_GUESSES))
        if all(same(guess, supposed) for guess in guesses):
            twin = attrs.evolve(state, **{field.alias: supposed})
            require(
                all(same(_sequel(state, action), _sequel(twin, action)) for action in actions),
                f"The state's '{field.name}' changes what an action does, but no view has it, and "
                "sample_state always supposes the same. Put it on the board or, if it is secret, draw it",
            )


def _sequel(state: AnyState, action: object) -> object:
    after, events = state.game.trace(state, action)
    return after.board, events


def check_audiences(state: AnyState, strangers: list[object]) -> None:
    """Secret actions look alike from outside their audience, and those that look alike are secret."""
    game = state.game
    results = {action: game.trace(state, action) for action in game.legal_actions(state)[:_MOST_COMPARED]}
    for player in _viewers(state):
        sights = {
            action: (game.view(after, player), events_for(player, events))
            for action, (after, events) in results.items()
        }
        hidden = [action for action in results if not may_know(player, state.game.audience(state, action))]
        require(not hidden or player != game.to_move(state), "An action's audience leaves out its own player")
        for action in hidden[1:]:
            (view, events), (first_view, first_events) = sights[action], sights[hidden[0]]
            leak = f"tells the secret action '{action}' from '{hidden[0]}'"
            require(same(events, first_events), f"An event {leak}: give it an audience")
            require(same(view, first_view), f"A view {leak}")
            require(_texts(view, strangers) == _texts(first_view, strangers), f"A text or picture {leak}")
        if results and player is not None:
            _check_private_news(state, next(iter(results)), player)
        if player != game.to_move(state):
            _check_unmarked([action for action in results if action not in hidden], results, sights)


def _check_private_news(state: AnyState, action: object, player: int) -> None:
    """What a step shows in one player's view alone, as a card that they draw, must be in no public event."""
    if not _repeated_news(state, action, player, _TWINS):
        return
    for fact in _repeated_news(state, action, player, _GUESSES):  # with so many, it is no coincidence
        require(
            False, f"The public event {fact} has what only player {player} may know: make the event private"
        )


def _repeated_news(state: AnyState, action: object, player: int, tries: int) -> list[str]:
    """The fields of public events that vary between twins, always with a value that the player sees."""
    game, view = state.game, state.game.view(state, player)
    twins = [game.sample_state(view, seed=seed) for seed in range(tries)]
    results = [game.trace(twin, action) for twin in twins if action in game.legal_actions(twin)]
    facts = [_facts_in(events_for(None, events)) for _, events in results]
    boards = [after.board for after, _ in results]
    private = [[*_parts_of(_private_facts(game.view(after, player)))] for after, _ in results]
    return [
        key[1]
        for key in (facts[0] if facts else ())
        if all(key in each and each[key] in own for each, own in zip(facts, private, strict=True))
        and any(
            facts[one][key] != facts[other][key] and same(boards[one], boards[other])
            for one, other in itertools.combinations(range(len(facts)), 2)
        )
    ]


def _facts_in(events: tuple[Any, ...]) -> dict[tuple[int, str], object]:
    """Each field of each event, by the event's place and the field's name."""
    return {
        (place, f"{type(event).__name__}.{name}"): value
        for place, event in enumerate(events)
        for name, value in attrs.asdict(event, recurse=False).items()
    }


def _private_facts(view: AnyView) -> tuple[object, ...]:
    return tuple(getattr(view, field.name) for field in attrs.fields(type(view)) if not field.inherited)


def _parts_of(value: Any) -> Iterator[object]:
    yield value
    if isinstance(value, tuple):
        for item in value:
            yield from _parts_of(item)
    elif isinstance(value, str):
        yield from value


def _check_unmarked(public: list[object], results: dict[Any, Any], sights: dict[Any, Any]) -> None:
    for place, action in enumerate(public):
        for other in public[:place]:
            require(
                results[action][0] == results[other][0] or not same(sights[action], sights[other]),
                f"Nothing shows whether '{action}' or '{other}' was taken, but a token would give it away: "
                "have the game's audience function mark them as secret",
            )


def _viewers(state: AnyState) -> list[int | None]:
    return [None, *range(state.game.view(state, None).players)]


def _texts(view: AnyView, strangers: list[object]) -> list[object]:
    game = view.game
    shows = [game.render, game.prompt, game.summary, *[game.to_svg] * game.offers("to_svg")]
    errors = [refusal(game.parse_action, view, str(action)) for action in strangers[:3]]
    return [repr(view), *(show(view, lang=lang) for show in shows for lang in ("en", "ja")), *errors]


def _reachable(root: object) -> Iterator[object]:
    pending, seen = [root], set()
    while pending:
        part = pending.pop()
        if id(part) not in seen and not isinstance(
            part, type | types.ModuleType | types.FunctionType | str | int
        ):
            seen.add(id(part))
            yield part
            pending += gc.get_referents(part)


def same(one: Any, other: Any) -> bool:
    """Equality that also looks at the fields which a class leaves out of its own, caches aside."""
    if one is other or type(one) is not type(other):
        return one is other
    if isinstance(one, tuple | list):
        return len(one) == len(other) and all(map(same, one, other))
    if attrs.has(type(one)):
        names = [field.name for field in attrs.fields(type(one)) if field.init or field.eq]
        return all(same(getattr(one, name), getattr(other, name)) for name in names)
    return bool(one == other)
