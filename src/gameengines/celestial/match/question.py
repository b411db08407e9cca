"""What the open question is about, read from a board's stack."""

from __future__ import annotations

from gameengines.celestial.match.board import Board, Frame
from gameengines.celestial.match.resolution import (
    Answering,
    Attacking,
    Firing,
    Repicking,
    Resolving,
    Sourced,
    Using,
)
from gameengines.celestial.match.turn import Picking, Review
from gameengines.celestial.rules.fighter import Hold
from gameengines.celestial.rules.operations.base import Effect, Source
from gameengines.celestial.rules.skill import Skill


def _asking(board: Board) -> Frame | None:
    """The frame that asks. A pick of a pattern before an answer is about whatever is to be answered."""
    frame = board.stack[-1] if board.stack else None
    return board.stack[-2] if type(frame) is Repicking else frame


def skill_in_question(board: Board) -> Skill | None:
    """The skill that is being answered, paid for, aimed, or released or kept."""
    subject = source_in_question(board) or hold_in_question(board)
    return subject.skill if subject else None


def source_in_question(board: Board) -> Source | None:
    """The player, slot and skill behind whatever is being answered, paid for or aimed."""
    frame = _asking(board)
    if isinstance(frame, Answering):
        frame = frame.subject
    return frame.source if isinstance(frame, Sourced) else None


def effect_in_question(board: Board) -> Effect | None:
    """The effect that is being aimed."""
    frame = _asking(board)
    return frame.effect if isinstance(frame, Resolving) else None


def hold_in_question(board: Board) -> Hold | None:
    """The hold that is to be released or kept."""
    frame = _asking(board)
    asked = frame.next_hold(board.fighters, board.first) if isinstance(frame, Review) else None
    return asked[1] if asked else None


def attack_in_question(board: Board) -> Attacking | None:
    """The attack that is to be answered, as opposed to a use."""
    frame = _asking(board)
    return frame.subject if isinstance(frame, Answering) and isinstance(frame.subject, Attacking) else None


def open_attack(board: Board) -> Attacking | None:
    """The innermost attack that is open to answers, even while one of those is paid for or answered."""
    for frame in reversed(board.stack):
        if isinstance(frame, Answering) and isinstance(frame.subject, Attacking):
            return frame.subject
    return None


def sources(board: Board) -> list[Source]:
    """The player, slot and skill behind each effect that is running or waiting, the newest first."""
    frames = [frame.subject if isinstance(frame, Answering) else frame for frame in reversed(board.stack)]
    return [frame.source for frame in frames if isinstance(frame, Sourced)]


def times_answered(board: Board, name: str) -> int:
    """How often the skill of that name has answered the use or the attack that is open to answers."""
    if not isinstance(frame := _asking(board), Answering):
        return 0
    slots = board.fighters[frame.player].slots
    return sum([slots[place].skill.name == name for place in frame.tried])


def awaiting_answers(board: Board) -> list[Source]:
    """The player, slot and skill of each use that is paid for and can still be answered."""
    subjects = [frame.subject for frame in board.stack if isinstance(frame, Answering)]
    return [subject.source for subject in subjects if isinstance(subject, Using)]


def firing(board: Board) -> list[tuple[int, Hold]]:
    """The released holds that are attacking or about to, each with its owner, the innermost last."""
    frames = [frame.subject if isinstance(frame, Answering) else frame for frame in board.stack]
    found = []
    for frame in frames:
        if isinstance(frame, Firing):
            found.append((frame.source.player, frame.hold))
        elif isinstance(frame, Using) and frame.fired:
            found.append((frame.source.player, frame.fired))
        elif isinstance(frame, Attacking) and frame.strike.fired:
            found.append((frame.source.player, frame.strike.fired))
    return found


def is_sealing(board: Board) -> bool:
    """Whether the pattern that is now being picked will stay secret, since the other has yet to pick."""
    return isinstance(frame := _asking(board), Picking) and len(frame.players) > 1


def is_repicking(board: Board) -> bool:
    """Whether a pattern is being picked in mid-turn, as 絶対心眼 allows."""
    return bool(board.stack) and type(board.stack[-1]) is Repicking


def has_sealed(board: Board) -> int | None:
    """Who has picked a pattern that is still secret, if anyone."""
    return board.first if isinstance(frame := _asking(board), Picking) and frame.is_second else None


def owner(board: Board) -> int:
    """Whose slots, plans, panels and patterns the legal actions name. A question must be open."""
    assert board.to_move is not None
    effect = effect_in_question(board)
    return 1 - board.to_move if effect and not effect.aims_at_user else board.to_move
