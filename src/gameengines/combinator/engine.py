"""The rules of a turn."""

from __future__ import annotations

from collections.abc import Iterator

from gameengines.combinator import events as ev
from gameengines.combinator.actions import Action, after_action, options
from gameengines.combinator.logic.evaluation import Evaluation
from gameengines.combinator.rules import Rules, evaluator_of
from gameengines.combinator.state import Board, State, View, parts_of
from gameengines.core import referee
from gameengines.core.events import Event
from gameengines.core.outcome import Outcome, leader
from gameengines.data.validation import check_type

MAX_WORK = 2_000_000  # card places laid out in a whole game
_PLY = Board._fields.index("ply")


def to_move(state: State) -> int | None:
    """Whose turn it is; None once the game is over."""
    board, _, legal = parts_of(state)
    return board[_PLY] % 2 if legal else None


def legal_actions(state: State) -> tuple[Action, ...]:
    """``play`` for each kind in hand, in deck order, or ``pass``; then any reversals."""
    return parts_of(state)[2]


def view(state: State, player: int | None) -> View:
    """What `player` may know. None is a spectator, who sees neither hand."""
    if type(state) is not State:
        check_type("state", state, State)
    board, (_, hands, legal) = state.board, parts_of(state)
    if player is None:
        return View(board, None)
    player = referee.check_player(player, 2)
    return View(board, player, legal if player == board.ply % 2 else (), hands[player])


def step(state: State, action: Action, *, by: int | None = None) -> State:
    """The state after a whole turn: the action, the move into the space, and the evaluation.

    Args:
        state: The position, which stays as it is.
        action: One of its legal actions.
        by: Who is acting, if it should be checked that it is their turn.

    Raises:
        IllegalActionError: ``game_over``, ``wrong_player`` or ``illegal_action``.

    Example:
        >>> from gameengines import combinator
        >>> state = combinator.from_position(("C", "S"), queue="I", space="K T")
        >>> state = combinator.step(state, combinator.Action("play", "C"))
        >>> combinator.view(state, None).scores
        (9, 0)
    """
    if type(state) is not State:
        check_type("state", state, State)
    board, hands, legal = parts_of(state)
    rules, ply, space, queue, scores, _, piles, unseen, may_reverse, work, end = board
    mover, evaluator, long = ply % 2, evaluator_of(rules), rules.mode == "long"
    referee.check_action(action, legal, None if end else mover, by)
    hand, other_hand, pile, score = hands[mover], hands[1 - mover], piles[mover], scores[mover]

    # 1. Play, or reverse.
    if action.kind == "play" and (card := action.target):
        hand, queue = hand.replace(card, "", 1), queue + card
        if long:
            score -= evaluator.points[card]
        if long and card in pile:
            pile = pile.replace(card, "", 1)
        else:
            unseen = unseen.replace(card, "", 1)
    elif action.kind == "reverse":
        space, queue = after_action(space, queue, action)
        may_reverse = (may_reverse[0], False) if mover else (False, may_reverse[1])

    # 2. Move. 3. Evaluate.
    result, queue, ply = evaluator.evaluate(space, queue[:1]), queue[1:], ply + 1
    if (work := work + result.work) > MAX_WORK:
        result = Evaluation(space, result.work, diverged=True)
    if long or result.captured:
        score, pile = score + result.points, pile + result.captured
        scores = (scores[0], score) if mover else (score, scores[1])
        piles = (piles[0], pile) if mover else (pile, piles[1])
        if long and result.captured:
            hand = evaluator.in_order(hand + result.captured)
    hands = (other_hand, hand) if mover else (hand, other_hand)

    if long or result.diverged or not queue:
        end = _ending(rules, result, ply, queue, hands, scores)
    sizes = len(hands[0]), len(hands[1])
    board = rules, ply, result.space, queue, scores, sizes, piles, unseen, may_reverse, work, end
    legal = () if end else options(other_hand, may_reverse[1 - mover], rules.reversals)
    return State((board, hands, legal))


def _ending(
    rules: Rules, result: Evaluation, turns: int, queue: str, hands: tuple[str, str], scores: tuple[int, int]
) -> Outcome | None:
    if result.diverged:
        return Outcome(None, "divergence", scores)
    if rules.mode == "short":
        return None if queue or hands[0] or hands[1] else Outcome(leader(scores), "points", scores)
    if result.rewrites and turns > rules.identity_after and evaluator_of(rules).is_identity(result.space):
        return Outcome(leader(scores), "identity", scores)
    if not hands[turns % 2]:
        return Outcome(1 - turns % 2, "no_cards", scores)
    if turns >= rules.turn_limit:
        return Outcome(leader(scores), "turn_limit", scores)
    return None


def events_of(before: Board, action: Action, after: Board) -> Iterator[Event]:
    """What happened in a turn, worked out afterwards so that `step` need not keep a list."""
    mover = before.ply % 2
    if action.target is None:
        yield ev.Passed(mover)
    else:
        yield (ev.Played if action.kind == "play" else ev.Reversed)(mover, action.target)
    space, queue = after_action(before.space, before.queue, action)
    if queue:
        yield ev.Moved(queue[0])
    if after.work <= MAX_WORK:
        result = evaluator_of(before.rules).evaluate(space, queue[:1])
        yield from (ev.Rewrote(card, str(space)) for card, space in result.rewrites)
        if result.captured:
            yield ev.Captured(mover, tuple(result.captured), result.points, len(result.rewrites))
