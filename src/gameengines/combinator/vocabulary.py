"""Battle Combinator's words in the plan language."""

from __future__ import annotations

import functools

from gameengines import plan
from gameengines.combinator import terms
from gameengines.combinator.actions import Action, after_action
from gameengines.combinator.rules import STANDARD, Rules
from gameengines.combinator.space import Space, run_queue
from gameengines.combinator.state import View
from gameengines.core.text import Text
from gameengines.core.validation import check_type
from gameengines.plan import Command, Plan, Vocabulary, Word

_MAX_LOOK_AHEAD = 15


def compile_plan(text: str, *, rules: Rules = STANDARD) -> Plan:
    """Compile plans, or raise `PlanError`. The names of the cards in `rules` are constants."""
    check_type("rules", rules, Rules)
    return plan.compile_plan(text, functools.partial(vocabulary, rules))


@functools.lru_cache(maxsize=32)
def vocabulary(rules: Rules) -> Vocabulary:
    return Vocabulary(
        [*WORDS, *(Word.constant(card.name, "card", card.rule, card.name) for card in rules.deck)]
    )


def _net(view: View, space: Space, queue: str) -> int | None:
    result = run_queue(view.rules, space, queue or [""])
    return None if result is None else result[0]


def _gain(view: View, action: Action) -> int | None:
    return _net(view, *after_action(view.space, view._board.queue, action))


def _gain_after(view: View, cards: tuple[str | None, ...]) -> int | None:
    if len(cards) > _MAX_LOOK_AHEAD or not all(card and card in view.rules._order for card in cards):
        return None
    return _net(view, view.space, view._board.queue + "".join(map(str, cards)))


def _points(view: View, name: str) -> int | None:
    return next((card.points for card in view.rules.deck if card.name == name), None)


def _reversal(what: str) -> Command:
    return Command.keep(lambda _, action: action == Action("reverse", what))


WORDS = (
    Word(
        "play",
        "card -> command",
        Text("Play that card.", "そのカードを出す。"),
        lambda card: Command.keep(lambda _, action: action.target == card),
    ),
    Word(
        "forbid",
        "card -> command",
        Text("Do not play that card.", "そのカードを出さない。"),
        lambda card: Command.drop(lambda _, action: action.target == card),
    ),
    Word(
        "reverse_space",
        "command",
        Text("Reverse the space.", "評価スペースを逆順にする。"),
        lambda: _reversal("space"),
    ),
    Word(
        "reverse_queue",
        "command",
        Text("Reverse the queue.", "キューを逆順にする。"),
        lambda: _reversal("queue"),
    ),
    Word("hand", "[card]", Text("Your cards.", "自分の手札。"), lambda view: view.hand),
    Word("queue", "[card]", Text("The queue, front first.", "キュー（先頭から）。"), lambda view: view.queue),
    Word(
        "space",
        "[card]",
        Text("The cards of the space, in reading order.", "評価スペースのカード（先頭から）。"),
        lambda view: tuple(view.space.cards[card] for card in terms.leaves(view.space.rows)),
    ),
    Word(
        "unseen",
        "[card]",
        Text("The cards that you have not seen.", "まだ見ていないカード。"),
        lambda view: view.unseen,
    ),
    Word(
        "score",
        "player -> int",
        Text("A player's score.", "プレイヤーの得点。"),
        lambda view, p: view.scores[p],
    ),
    Word(
        "hand_size",
        "player -> int",
        Text("How many cards a player holds.", "プレイヤーの手札の枚数。"),
        lambda view, p: view.hand_sizes[p],
    ),
    Word(
        "may_reverse",
        "player -> bool",
        Text("Whether a player has a reversal left.", "逆順がまだ使えるか。"),
        lambda view, p: view.may_reverse[p],
    ),
    Word("points", "card -> int", Text("What a card is worth.", "カードの点数。"), _points),
    Word(
        "action_card",
        "action -> card",
        Text("The card that an action plays, if any.", "その行動で出すカード。"),
        lambda _, action: action.target if action.kind == "play" else None,
    ),
    Word(
        "is_reversal",
        "action -> bool",
        Text("Whether an action reverses something.", "その行動が逆順かどうか。"),
        lambda _, action: action.kind == "reverse",
    ),
    Word(
        "gain",
        "action -> int",
        Text(
            "What you net once the queue, as the action leaves it, has run through the space.",
            "その行動の後のキューを流し切ったときの得失点差。",
        ),
        _gain,
    ),
    Word(
        "gain_after",
        "[card] -> int",
        Text(
            "The same, if these cards (15 at most) were played in turn, yours first.",
            "自分から交互にそのカード（15枚まで）を出したときの得失点差。",
        ),
        _gain_after,
    ),
)
