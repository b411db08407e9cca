"""Bots that know what skills do, whatever they are called."""

from __future__ import annotations

import math
import random

from gameengines.bots import Search
from gameengines.celestial.actions import END, KEEP, PASS, RELEASE, Action, place_of
from gameengines.celestial.appraisal import Side, best_turn, coming_kinds, lead
from gameengines.celestial.engine import sample_state, step
from gameengines.celestial.match.board import Board
from gameengines.celestial.match.panels import free_kinds
from gameengines.celestial.match.question import attack_in_question, hold_in_question, skill_in_question
from gameengines.celestial.probing import interference, prevented, profile
from gameengines.celestial.sheets.sheet import pattern_index
from gameengines.celestial.state import State, View, board_of
from gameengines.core import referee

_MOST_TRIED = 8
_MOST_STEPS = 12
_WON = 100.0
TRUST = 0.01
AHEAD = 0


def quick(view: View, rng: random.Random) -> Action:
    """Play out the turn after each action, by `instinct`, and take the one that leaves the best position."""
    if len(legal := referee.choices(view)) == 1:
        return legal[0]
    state, habit = sample_state(view, seed=rng.getrandbits(64)), instinct(view, rng)
    sign = -1 if view.player else 1
    tried = [habit, *(action for action in legal if action != habit)][:_MOST_TRIED]
    return max(
        tried,
        key=lambda action: (
            sign * _lead_after_turn(step(state, action), view.turn + AHEAD) + TRUST * (action == habit)
        ),
    )


def _lead_after_turn(state: State, turn: int) -> float:
    board = board_of(state)
    for _ in range(_MOST_STEPS):
        if board.outcome or board.turn > turn:
            break
        board = board_of(state := step(state, _instinct(board)))
    if board.outcome is None:
        return lead(board)
    if board.outcome.winner is None:
        return 0
    return (-1 if board.outcome.winner else 1) * (_WON + 1 / (1 + board.ply))


def instinct(view: View, rng: random.Random) -> Action:
    """Choose by rules of thumb, without looking ahead."""
    return _instinct(board_of(view))


def _instinct(board: Board) -> Action:
    assert board.asked is not None
    if board.question in ("begin", "pay"):
        return board.legal[0]
    if board.question == "answer":
        return _answer(board, board.asked)
    me, foe = Side(board.fighters[board.asked]), Side(board.fighters[1 - board.asked])
    if board.question == "act":
        return _act(board, me, foe)
    if board.question == "pattern":
        return _pattern(board, me, foe)
    if board.question == "hold":
        return _hold(board, me, foe)
    return _aim(board, me, foe)


def _act(board: Board, me: Side, foe: Side) -> Action:
    fighter = me.fighter
    offers = [
        offer
        for offer in me.offers(foe, answering=board.asked == board.first)
        if not fighter.slots[offer.place].bound
    ]
    _, _, places = best_turn(free_kinds(fighter.panels[fighter.current]), offers)
    uses = [action for action in board.legal if action.kind == "use" and place_of(action) in places]
    return max(uses, key=lambda use: profile(fighter.slots[place_of(use)].skill).harm, default=END)


def _answer(board: Board, player: int) -> Action:
    attack, threat, slots = attack_in_question(board), skill_in_question(board), board.fighters[player].slots
    assert threat is not None

    def worth(action: Action) -> float:
        if action == PASS:
            return 0.5
        guard = slots[place_of(action)].skill
        if attack is None:
            return prevented(guard, threat) + 0.6
        left, back = interference(guard, threat, attack.damage)
        return (attack.damage - left) * attack.multiplier + back

    return max(board.legal, key=worth)


def _pattern(board: Board, me: Side, foe: Side) -> Action:
    fighter, offers = me.fighter, me.offers(foe)

    def worth(action: Action) -> float:
        pattern = pattern_index(fighter.sheet, action.target)
        held = [hold.skill for hold in fighter.holds if hold.pattern == pattern]
        gain = best_turn(free_kinds(fighter.panels[pattern]), offers)[0]
        return gain + sum([me.keeping(skill, foe) + profile(skill).per_keep for skill in held])

    return max(board.legal, key=worth)


def _hold(board: Board, me: Side, foe: Side) -> Action:
    hold, fighter = hold_in_question(board), me.fighter
    assert hold is not None
    if blow := me.releasing(hold, foe):
        return RELEASE if blow >= foe.life or board.turn >= board.rules.final_turn or me.life <= 4 else KEEP
    kinds, offers = coming_kinds(fighter.panels[fighter.current]), me.offers(foe)
    offers = [offer for offer in offers if offer.place != hold.slot]
    freed = best_turn(kinds + hold.skill.cost, offers)[0] - best_turn(kinds, offers)[0]
    return RELEASE if freed > me.keeping(hold.skill, foe) else KEEP


def _aim(board: Board, me: Side, foe: Side) -> Action:
    """Go for the slot or the panel without which the opponent's turn is poorest."""
    row, offers = foe.fighter.panels[foe.fighter.current], foe.offers(me)

    def left(action: Action) -> float:
        place = place_of(action)
        if action.kind == "slot":
            return best_turn(coming_kinds(row), [offer for offer in offers if offer.place != place])[0]
        return best_turn(coming_kinds(row[:place] + row[place + 1 :]), offers)[0] - 99 * (
            row[place].status == "held"
        )

    return min(board.legal, key=left)


def evaluate(view: View) -> tuple[float, float]:
    """Each player's chance of winning."""
    chance = (1 + math.tanh(lead(board_of(view)) / 2)) / 2
    return chance, 1 - chance


search = Search(1000, policy=instinct, evaluate=evaluate, horizon=12)
