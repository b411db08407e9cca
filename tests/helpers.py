"""Replaying scripted games.

A case's `steps` are action texts to play, and tables of values that must hold at that point.
"""

import json
from pathlib import Path

import pytest

from gameengines import Record

ROOT = Path(__file__).parent.parent


def cases(path):
    listed = json.loads((ROOT / "tests" / path).read_text(encoding="utf-8"))
    return [pytest.param(case, id=case.get("name")) for case in listed]


def mover_view(state):
    return state.game.view(state, state.game.to_move(state))


def after(start, *texts):
    """The record after these actions, from a state or a record."""
    record = start if isinstance(start, Record) else Record(start)
    for text in texts:
        record = record.then(record.state.game.parse_action(mover_view(record.state), text))
    return record


def legal(record):
    return [str(action) for action in mover_view(record.state).legal_actions]


def events(record, kind):
    return [event for step in record.steps() for event in step.events if event.kind == kind]


def replay(start, steps, facts):
    record = Record(start)
    for step in steps:
        if isinstance(step, str):
            record = after(record, step)
            continue
        view = mover_view(record.state)
        found = facts(view) | {
            "to_move": view.to_move,
            "legal": legal(record),
            "legal_count": len(view.legal_actions),
            "outcome": view.outcome and [view.outcome.winner, view.outcome.reason],
        }
        if "rolls" in step:
            found["rolls"] = len(events(record, "rolled"))
        assert {key: found[key] for key in step} == step, record.log(since=max(record.ply - 5, 0))
