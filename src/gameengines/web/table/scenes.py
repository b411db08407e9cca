"""A game as one seat, or a watcher, sees it."""

from __future__ import annotations

import itertools

from gameengines import Resignation, Text, combinator, nightmare, screen
from gameengines.core.record import AnyRecord
from gameengines.core.state import AnyView
from gameengines.web.table.ring import ring
from gameengines.web.table.rows import rows
from gameengines.web.table.store import Seat

PEOPLE = ("host", "friend")
_PERSON, _COMPUTER = Text("Player {n}", "プレイヤー{n}"), Text("Computer {n}", "コンピュータ{n}")


def scene(
    record: AnyRecord,
    seat: int | None,
    lang: str,
    names: list[str],
    since: int,
    at: int | None,
    mover: int | None,
) -> dict[str, object]:
    """The screen, its events sorted into steps, and the board: as it is, or as it was `at` an earlier ply.

    `mover` made the last move, if that is known.
    """
    shown = screen(record, seat, lang=lang, names=names, since=since)
    if mover is not None and since == record.ply - 1:  # as it nearly always is, and it needs no second replay
        steps = [{"by": mover, "events": shown["events"]}]
    else:
        events, steps = iter(shown["events"]), []
        for step in record.steps(since=since):
            count = len(step.events_for(seat)) + isinstance(step.action, Resignation)
            steps.append({"by": step.player, "events": [*itertools.islice(events, count)]})
    then = record if at is None else record.at(at)
    view = then.state.game.view(then.state, seat)
    text = (shown if at is None else screen(then, seat, lang=lang, names=names, since=at))["summary"]
    board = {"ply": then.ply, "text": text, "picture": picture(view, lang, names)}
    board["scores"] = getattr(view, "scores", None)
    if isinstance(view, nightmare.View):
        board["ring"] = ring(view, lang)
    elif isinstance(view, combinator.View):
        board["rows"] = rows(view, lang)
    rest = {key: value for key, value in shown.items() if key != "events"}
    return {"screen": rest, "steps": steps, "board": board}


def picture(view: AnyView, lang: str, names: list[str]) -> str | None:
    game = view.game
    return game.to_svg(view, lang=lang, names=names) if game.offers("to_svg") else None


def names_at(view: AnyView, seats: list[Seat], lang: str) -> list[str]:
    """Each player's own name; or else the game's, such as a character's; or else a plain one."""
    plain = [_PERSON if seat["kind"] in PEOPLE else _COMPUTER for seat in seats]
    defaults = getattr(view, "shown_names", None) or [name.format(n=n) for n, name in enumerate(plain)]
    return [seat["name"] or default[lang] for seat, default in zip(seats, defaults, strict=True)]
