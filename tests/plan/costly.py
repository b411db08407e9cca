"""The largest boards of each game, and plans that call one word on them over and over."""

import attrs

from gameengines import bots, celestial, combinator, play
from gameengines.celestial.state import view_of
from gameengines.plan.language import types
from tests.celestial.fighters import fighter
from tests.helpers import after, mover_view
from tests.nightmare.boards import board, seen


def celestial_view(*actions):
    """Late in a long match between the largest sheets, with many holds."""
    rows = ",".join(["水風火剣" * 16] * 64)
    giant = fighter(rows, "オルゴー×40,空圧×40,霧の防壁×48", "wait ====" * 500, vitality=999)
    view = mover_view(after(celestial.new_game(giant, giant, seed=0, dice=[6, 1]), "begin", *actions).state)
    small = fighter("剣剣剣", "斬撃", vitality=999)
    past = play(celestial.new_game(small, small, seed=0), [bots.first] * 2, seed=0).state.board
    board = attrs.evolve(view.board, snapshots=past.snapshots[:1] * 200 + past.snapshots, turn=200)
    return view_of(board, view.player)


def combinator_view():
    deck = [combinator.Card(f"{name} v w x y z = v w z (x y z)", copies=100) for name in "ABCDEFGHIJKLM"]
    rules = combinator.Rules(deck=deck, reversals=["space"])
    return mover_view(
        combinator.from_position(("ABCDEFGHIJKLM" * 15,) * 2, "ABCDE", "A (B C D) (E F G)", rules=rules)
    )


_ON_CELESTIAL = {
    "skill": "オルゴー",
    "string": '"none"',
    "pattern": "current_pattern self",
    "panel": "action_panel a",
    "slot": "action_slot a",
    "attack": "current_attack",
    "invocation": "current_invocation",
    "roll": "nil",
    "ailment": "Bind",
    "special": "炎",
    "ability": "insight",
    "kind": "火",
    "time": "current_turn",
    "[skill]": "skills self",
}
_ON_NIGHTMARE = {"name": "ZAP", "card": "action_card a", "bit": "action_bit a", "number": "action_number a"}
_ACTING = ["pattern A", "pattern A", *["use 1"] * 12]
GAMES = {
    "celestial": (lambda: celestial_view(*_ACTING), _ON_CELESTIAL),
    "celestial patterns": (celestial_view, _ON_CELESTIAL),
    "nightmare": (lambda: seen(after(board("BIT_MOVER:0" + " BUG" * 300 + " ZAP:01"), "run")), _ON_NIGHTMARE),
    "combinator": (combinator_view, {"card": "A", "[card]": "[A, B, C, D, E, F, G, H, I, J, K, L, M, A, B]"}),
}
FORTY = r"let l = [1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1];"


def repeating(word, examples):
    """A plan that uses the word until it passes its limit."""
    examples = {"int": "2", "player": "self", "action": "a", **examples}
    parameters, result = types.split(types.parse_signature(word.type))
    call = " ".join(
        [word.name, *(f"({examples.get(types.show(type), 'const false')})" for type in parameters)]
    )
    if result == types.COMMAND:
        return FORTY + rf"if chance 1 1 then each (\i -> each (\j -> {call}) l) l"
    return looping(f"const false ({call})")


def looping(condition):
    return FORTY + rf"prefer (\a -> any (\i -> any (\j -> any (\k -> {condition}) l) l) l)"
