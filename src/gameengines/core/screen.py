"""The shape of what a client is sent."""

from __future__ import annotations

import importlib.util
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypedDict

from gameengines.core.steps import Resignation, TimeOut
from gameengines.data.schema import OutputWriter, Schema, notes_of

if not TYPE_CHECKING and importlib.util.find_spec("typing_extensions"):
    from typing_extensions import TypedDict  # pydantic installs it, and on Python 3.11 takes no other


class Button(TypedDict):
    """A legal action, as a client offers it.

    Attributes:
        text: What to submit.
        label: What to show.
        group: Its heading. Up to 625 actions come in 25 groups at most, of 25 at most.
    """

    text: str
    label: str
    group: str


class Result(TypedDict):
    """How the game ended.

    Attributes:
        winner: A player, from 0; null for a draw.
        reason: The rule that ended it.
        scores: Each player's standing.
        text: All that as a sentence.
    """

    winner: int | None
    reason: str
    scores: list[int]
    text: str


class Screen(TypedDict):
    """All that one client needs, as plain public data.

    Attributes:
        game: The game's name in the catalog.
        token: To send back with an action.
        view: What this player may know, as JSON. Its ply is what to give as since, next time.
        prompt: The question that is being asked.
        actions: What this player may do; empty unless it is their turn.
        events: What has happened, each with its kind, its text, and whether it is minor.
        summary: The board for a chat: short, and fit for a proportional font.
        result: How the game ended; null while it goes on.
    """

    game: str
    token: str
    view: dict[str, Any]
    prompt: str
    actions: list[Button]
    events: list[dict[str, Any]]
    summary: str
    result: Result | None


def screen_schema(view: type, events: Iterable[type], title: str) -> Schema:
    writer = OutputWriter()
    schema = writer.table(Screen)
    worded = {"text": {"type": "string"}, "minor": {"type": "boolean"}}
    line = {
        "type": "object",
        "properties": {"kind": {"type": "string"}, **worded},
        "required": ["kind", *worded],
    }
    kinds = [writer.of(event) for event in (*events, Resignation, TimeOut)]
    schema["properties"]["view"] = {"description": notes_of(Screen)["view"], **writer.of(view)}
    schema["properties"]["events"]["items"] = {"allOf": [line, {"anyOf": kinds}]} if kinds[2:] else line
    return writer.document(schema, title)
