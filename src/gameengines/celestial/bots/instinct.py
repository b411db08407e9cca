"""Rules of thumb, which choose without looking ahead."""

from __future__ import annotations

import math

from gameengines.celestial.actions import END, KEEP, PASS, RELEASE, Action, place_of
from gameengines.celestial.bots.appraisal import Side, best_turn, coming_kinds, growth
from gameengines.celestial.match.board import Board, last_turn
from gameengines.celestial.match.question import (
    attack_in_question,
    hold_in_question,
    owner,
    skill_in_question,
    sources,
)
from gameengines.celestial.rules.panels import free_kinds
from gameengines.celestial.rules.probing import interference, prevented, profile
from gameengines.celestial.rules.sheet import pattern_index

_NEAR_DEFEAT = 4  # HP


def instinct(board: Board) -> Action:
    """The answer to the open question."""
    assert board.to_move is not None
    if board.question in ("begin", "pay"):
        return board.legal[0]
    if board.question == "answer":
        return _answer(board, board.to_move)
    me, foe = (
        Side(board.fighters[board.to_move], board.bout),
        Side(board.fighters[1 - board.to_move], board.bout),
    )
    if board.question == "act":
        return _act(board, me, foe)
    if board.question == "pattern":
        return _pattern(board, me, foe)
    if board.question == "hold":
        return _hold(board, me, foe)
    return _aim(board, me, foe)


def _act(board: Board, me: Side, foe: Side) -> Action:
    fighter = me.fighter
    kinds = free_kinds(fighter.panels[fighter.current])
    if (all_out := best_turn(kinds, me.attacks(foe))).damage >= foe.life:
        # A blow with a recoil comes last, since the recoil never comes if the blow wins.
        uses = [
            action for action in board.legal if action.kind == "use" and place_of(action) in all_out.places
        ]
        return min(uses, key=lambda use: profile(fighter.slots[place_of(use)].skill).recoil, default=END)
    offers = [
        offer
        for offer in me.offers(foe, answering=board.to_move == board.first)
        if not fighter.slots[offer.place].bound
    ]
    places = best_turn(kinds, offers).places
    uses = [action for action in board.legal if action.kind == "use" and place_of(action) in places]
    # What hinders the opponent comes first, since it may disarm a passive.
    return max(uses, key=lambda use: profile(fighter.slots[place_of(use)].skill).harm, default=END)


def _answer(board: Board, player: int) -> Action:
    attack, threat, slots = attack_in_question(board), skill_in_question(board), board.fighters[player].slots
    assert threat is not None

    def worth(action: Action) -> float:
        if action == PASS:
            return 0.5  # an answer that saves less is not worth its panels
        guard = slots[place_of(action)].skill
        if not guard.reaction:  # a trait lets it answer, and it takes effect afterwards
            return _worth_as_an_action(board, player, place_of(action))
        if attack is None:
            return prevented(guard, threat)
        left, back = interference(guard, threat, attack.damage)
        blow = attack.strike.blows[0]
        return (0 if blow.pierces else attack.damage - left) * blow.factor(board.fighters[player]) + back

    return max(board.legal, key=worth)


def _worth_as_an_action(board: Board, player: int, place: int) -> float:
    me, foe = Side(board.fighters[player], board.bout), Side(board.fighters[1 - player], board.bout)
    return max([offer.worth for offer in me.offers(foe) if offer.place == place], default=0)


def _pattern(board: Board, me: Side, foe: Side) -> Action:
    fighter, offers = me.fighter, me.offers(foe)
    if sources(board):  # in the middle of the opponent's use, only what can answer it counts
        offers = [offer for offer in offers if fighter.slots[offer.place].skill.reaction]

    def worth(action: Action) -> float:
        pattern = pattern_index(fighter.sheet, action.target)
        held = [hold for hold in fighter.holds if hold.pattern == pattern]
        gain = best_turn(free_kinds(fighter.panels[pattern]), offers).worth
        return gain + sum([me.keeping(hold.skill, foe) + growth(hold) for hold in held])

    return max(board.legal, key=worth)


def _hold(board: Board, me: Side, foe: Side) -> Action:
    hold, fighter = hold_in_question(board), me.fighter
    assert hold is not None
    if blow := me.releasing(hold, foe):
        last_chance = board.turn >= last_turn(board.rules) or (
            me.life <= _NEAR_DEFEAT and board.rules.final_turn is not None
        )
        return RELEASE if blow >= foe.life or last_chance else KEEP
    kinds, offers = coming_kinds(fighter.panels[fighter.current]), me.offers(foe)
    offers = [offer for offer in offers if offer.place != hold.slot]
    freed = best_turn(kinds + hold.skill.cost, offers).worth - best_turn(kinds, offers).worth
    return RELEASE if freed > me.keeping(hold.skill, foe) else KEEP


def _aim(board: Board, me: Side, foe: Side) -> Action:
    """Go for the slot or the panel without which the opponent's turn is poorest."""
    if owner(board) == board.to_move or board.question == "aim_plan":
        return board.legal[0]
    row, offers = foe.fighter.panels[foe.fighter.current], foe.offers(me)

    def left(action: Action) -> float:
        place = place_of(action)
        if action.kind == "plan":
            return math.inf
        if action.kind == "slot":
            return best_turn(coming_kinds(row), [offer for offer in offers if offer.place != place]).worth
        if row[place].status == "held":
            return -1  # it may break a hold
        return best_turn(coming_kinds(row[:place] + row[place + 1 :]), offers).worth

    return min(board.legal, key=left)
