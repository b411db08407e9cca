"""All that one client needs to show a game and to answer it."""

from __future__ import annotations

import math
from collections import Counter

from gameengines.core.events import Event
from gameengines.core.outcome import verdict
from gameengines.core.record import AnyRecord, Record, length_of, replay
from gameengines.core.referee import check_player
from gameengines.core.screen import Button, Result, Screen
from gameengines.core.state import AnyView
from gameengines.core.steps import story
from gameengines.data.clients import to_json
from gameengines.data.validation import check_type, check_whole
from gameengines.text.display import shorten
from gameengines.text.names import Names, names_for

_MAX_CHOICES = 25  # what chat services allow in one message


def screen(
    record: AnyRecord, player: int | None, *, lang: str = "en", names: Names = None, since: int = 0
) -> Screen:
    """What to send to one client, as plain public data. ``spec.schema("screen")`` describes it.

    Args:
        record: The game.
        player: Whose screen it is, from 0; None for a spectator.
        lang: ``"en"`` or ``"ja"``.
        names: A name for each player.
        since: The ply that the client has seen. Only later events are sent.

    Example:
        >>> from gameengines import Record, catalog, screen
        >>> record = Record(catalog()["nightmare"].start({"players": 3}, seed=1))
        >>> shown = screen(record, 0)
        >>> shown["actions"][0]["text"]
        'claim 1'
        >>> record.submit("claim 1", by=0, token=shown["token"]).ply
        1
    """
    check_type("record", record, Record)
    game = record.state.game
    if player is not None:
        player = check_player(player, record.rules.players)
    view = record.view(player)
    names, result = names_for(view, names), None
    if end := record.outcome:
        text = verdict(end, game.endings, names)[lang]
        result = Result(winner=end.winner, reason=end.reason, scores=list(end.scores), text=text)
    seen = check_whole("since", since, 0, 10**12) - (record.ply - length_of(record))
    return Screen(
        game=game.name,
        token=record.token,
        view=to_json(view),
        prompt=game.prompt(view, lang=lang, names=names),
        actions=_buttons(view, lang, names),
        events=[
            {**to_json(event), "text": line, "minor": isinstance(event, Event) and event.minor}
            for step in replay(record, max(seen, 0))
            for event, line in story(step, lang, names, player)
        ],
        summary=game.summary(view, lang=lang, names=names),
        result=result,
    )


def _buttons(view: AnyView, lang: str, names: Names) -> list[Button]:
    game = view.game
    buttons = [
        Button(
            text=str(action),
            label=game.label(view, action, lang=lang, names=names),
            group=game.group(view, action, lang=lang, names=names),
        )
        for action in view.legal_actions
    ]
    sizes = Counter(button["group"] for button in buttons)
    if "" in sizes or max(len(sizes), *sizes.values(), 0) > _MAX_CHOICES:
        _regroup(buttons)
    return buttons


def _regroup(buttons: list[Button]) -> None:
    """If the game's own groups are too many or too large, split the buttons into equal runs, each named
    after its first and last.
    """
    runs = min(math.ceil(len(buttons) / _MAX_CHOICES), _MAX_CHOICES)
    size = math.ceil(len(buttons) / runs)
    for number, start in enumerate(range(0, len(buttons), size), 1):
        run = buttons[start : start + size]
        ends = dict.fromkeys(shorten(button["label"], 30) for button in (run[0], run[-1]))
        for button in run:
            button["group"] = f"{number}: {' … '.join(ends)}"
