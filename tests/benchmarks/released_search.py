"""The `Search` of release 0.1, kept as a yardstick: plain tree search with random playouts."""

import math

import attrs


@attrs.define
class Node:
    mover: int | None
    visits: int = 0
    offers: int = 1
    reward: float = 0.0
    children: dict = attrs.Factory(dict)

    def promise(self):
        return self.reward / self.visits + 0.7 * math.sqrt(math.log(self.offers) / self.visits)


def stepping(state, rng):
    legal_actions, step = state.game.legal_actions, state.game.step
    while legal := legal_actions(state):
        state = step(state, rng.choice(legal))
    return state


def released_search(view, rng, iterations=50):
    if len(view.legal_actions) == 1:
        return view.legal_actions[0]
    game, root = view.game, Node(None)
    for _ in range(iterations):
        state, path = descend(game, game.sample_state(view, seed=rng.getrandbits(64)), root, rng)
        winner = game.outcome(getattr(game, "playout", stepping)(state, rng)).winner
        for node in path:
            node.visits += 1
            node.reward += 1 / view.players if winner is None else winner == node.mover
    tried = {action: node for (_, action), node in root.children.items()}
    return max(tried, key=lambda action: (tried[action].visits, tried[action].reward))


def descend(game, state, node, rng):
    path = []
    while (mover := game.to_move(state)) is not None:
        known, untried = [], []
        for action in game.legal_actions(state):
            if (child := node.children.get((mover, action))) is None:
                untried.append(action)
            else:
                child.offers += 1
                known.append((action, child))
        if untried:
            action = rng.choice(untried)
            node.children[mover, action] = leaf = Node(mover)
            return game.step(state, action), [*path, leaf]
        action, node = max(known, key=lambda pair: pair[1].promise())
        path.append(node)
        state = game.step(state, action)
    return state, path
