"""Battle Combinator's words in the plan language."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from gameengines.combinator.actions import Action, after_action
from gameengines.combinator.logic import terms
from gameengines.combinator.logic.cards import DECKS
from gameengines.combinator.logic.space import Space
from gameengines.combinator.rules import STANDARD, Rules, evaluator_of
from gameengines.combinator.state import View
from gameengines.data.validation import check_type
from gameengines.plan import Command, Plan, Word
from gameengines.plan.dialect import Dialect, Flaw
from gameengines.plan.entry import word
from gameengines.plan.plan import compile_in
from gameengines.plan.running.runtime import BULK, SCAN, Run
from gameengines.text.phrases import Text

MAX_LOOK_AHEAD = 15
_MAX_REMEMBERED = 2000  # evaluations, for one seat


def compile_plan(text: str, *, rules: Rules = STANDARD) -> Plan:
    """Compile plans for Battle Combinator.

    Args:
        text: The plans.
        rules: The names of their cards are constants. A standard card that they lack draws a warning.

    Raises:
        PlanError: If the text has mistakes.

    Example:
        >>> from gameengines import combinator
        >>> combinator.compile_plan("forbid S; maximize gain;")
        <Plan 'forbid S; maximize gain;'>
    """
    check_type("rules", rules, Rules)
    return compile_in(text, functools.partial(CombinatorDialect, rules))


def _net(run: Run, space: Space, queue: str) -> int | None:
    """The mover's points minus the opponent's, as the cards enter the space one a turn.

    Each new evaluation counts as work.
    """
    evaluator, memo, net = evaluator_of(run.view.rules), run.memo, 0
    run.spend(len(queue) // (4 * BULK))
    run.overhead += len(queue) // SCAN
    for turn, card in enumerate(queue or [""]):
        if (known := memo.get((evaluator, space, card))) is None:
            result = evaluator.evaluate(space, card)
            run.spend(10 + 2 * result.work)
            if len(memo) == _MAX_REMEMBERED:
                memo.clear()
            known = memo[evaluator, space, card] = None if result.diverged else result.points, result.space
        points, space = known
        if points is None:
            return None
        net += -points if turn % 2 else points
    return net


def _gain(run: Run, action: Action | None) -> int | None:
    if action is None:
        return None
    board = run.view.board
    if action.kind == "reverse":
        run.spend(len(_space(run.view)))
    return _net(run, *after_action(board.space, board.queue, action))


def _gain_after(run: Run, cards: tuple[str, ...] | None) -> int | None:
    deck = evaluator_of(run.view.rules).points
    if cards is None or len(cards) > MAX_LOOK_AHEAD or not deck.keys() >= {*cards}:
        return None
    board = run.view.board
    return _net(run, board.space, board.queue + "".join(cards))


def _space(view: View) -> tuple[str, ...]:
    return tuple([view.space.cards[card] for card in terms.leaves(view.space.rows)])


def _only(wanted: Action) -> Command:
    return Command.keep(lambda _, action: action.target == wanted.target and action.kind == wanted.kind)


# fmt: off
WORDS = (
    word("play: card -> command", lambda card: _only(Action("play", card)),
         "Play that card.", "そのカードを出す。"),
    word("forbid: card -> command", lambda card: Command.drop(lambda _, action: action.target == card),
         "Do not play that card.", "そのカードを出さない。"),
    word("reverse_space: command", lambda: _only(Action("reverse", "space")),
         "Reverse the space.", "評価スペースを逆順にする。"),
    word("reverse_queue: command", lambda: _only(Action("reverse", "queue")),
         "Reverse the queue.", "キューを逆順にする。"),

    word("hand: [card]", attrgetter("hand"), "Your cards.", "自分の手札。"),
    word("queue: [card]", attrgetter("queue"), "The queue, front first.", "キュー（先頭から）。"),
    word("space: [card]", _space,
         "The cards of the space, in reading order.", "評価スペースのカード（先頭から）。",
         scans=lambda view: 4 * len(_space(view))),
    word("unseen: [card]", attrgetter("unseen"),
         "The cards that you have not seen.", "まだ見ていないカード。",
         scans=lambda view: view.hand_sizes[view.player]),
    word("score: player -> int", lambda view, p: view.scores[p], "A player's score.", "プレイヤーの得点。"),
    word("hand_size: player -> int", lambda view, p: view.hand_sizes[p],
         "How many cards a player holds.", "プレイヤーの手札の枚数。"),
    word("may_reverse: player -> bool", lambda view, p: view.may_reverse[p],
         "Whether a player has a reversal left.", "プレイヤーが逆順をまだ使えるか。"),
    word("points: card -> int", lambda view, card: evaluator_of(view.rules).points.get(card),
         "What a card is worth.", "カードの点数。"),

    word("action_card: action -> card", lambda _, action: action.target if action.kind == "play" else None,
         "The card that an action plays, if any.", "その行動で出すカード。"),
    word("is_reversal: action -> bool", lambda _, action: action.kind == "reverse",
         "Whether an action reverses something.", "その行動が逆順かどうか。"),
    word("gain: action -> int", _gain,
         "What you net once the queue, as the action leaves it, has run through the space.",
         "その行動の後のキューを流し切ったときの得失点差。", raw=True),
    word("gain_after: [card] -> int", _gain_after,
         "What you net if these cards (15 at most) are played in turn, yours first, and the queue runs out.",
         "自分から交互にそのカード（15枚まで）を出し、キューを流し切ったときの得失点差。", raw=True),
)
# fmt: on

_NO_CARD = Text("The deck has no {card}.", "このデッキに {card} はありません。")
_NO_REVERSAL = Text(
    "These rules do not allow that reversal: see the option 'reversals'.",
    "このルールでは、その逆順は使えません（オプション reversals で許可します）。",
)
_TYPE_NAMES = {"card": Text("a card", "カード")}
_SYNONYMS = {
    "play": "use put choose pick prefer 出す 使う",
    "forbid": "dont never ban 禁止",
    "score": "得点 スコア 点数 点",
    "points": "value worth",
    "hand": "cards my_hand 手札",
    "queue": "キュー",
    "space": "スペース 評価スペース",
    "reverse_queue": "reverse 逆順",
}


class CombinatorDialect(Dialect):
    title, view_type, item_type = "Battle Combinator", View, "card"
    type_names, synonyms = _TYPE_NAMES, _SYNONYMS

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        cards = [card for deck in (*DECKS.values(), rules.deck) for card in deck]
        super().__init__(
            [*WORDS, *(Word.constant(card.name, "card", card.rule, card.name) for card in cards)]
        )

    def flaw(self, word: str, arguments: Sequence[Any]) -> Flaw | None:
        if word.startswith("reverse_") and word.removeprefix("reverse_") not in self.rules.reversals:
            return Flaw("never_acts", _NO_REVERSAL)
        if self.by_name[word].type == "card" and word not in evaluator_of(self.rules).pack:
            return Flaw("not_in_deck", _NO_CARD.format(card=word))
        return None

    def overrules(self, word: str, argument: Any) -> Iterable[tuple[str, Any]]:
        return [("play", argument), ("forbid", argument)] if word in ("play", "forbid") else ()

    def obstacle(self, view: View, word: str, argument: Any) -> Text | None:
        if word == "play":
            return Text("you hold no {card}", "手札に {card} がない").format(card=argument)
        if word.startswith("reverse_") and word.removeprefix("reverse_") not in view.rules.reversals:
            return Text("these rules do not allow it", "このルールでは使えない")
        if word.startswith("reverse_"):
            return Text("you have no such reversal left", "その逆順はもう使えない")
        return None
