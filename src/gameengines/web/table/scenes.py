"""A game as one seat, or a watcher, sees it."""

from __future__ import annotations

import itertools
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

from gameengines import Resignation, Text, screen
from gameengines.core.record import AnyRecord
from gameengines.core.state import AnyView
from gameengines.text.names import told_apart
from gameengines.web.table.games import own_option
from gameengines.web.table.sitting import PEOPLE, Seat, Sitting

_PERSON, _COMPUTER = Text("Player {n}", "プレイヤー{n}"), Text("Computer {n}", "コンピュータ{n}")
# As the pictures and the page colour the seats. A mark comes first, since a picture may cut a name short.
_MARKS = (
    Text("Blue ", "青・"),
    Text("Red ", "赤・"),
    Text("Green ", "緑・"),
    Text("Purple ", "紫・"),
    Text("Brown ", "茶・"),
    Text("Teal ", "青緑・"),
)


class Wanted(NamedTuple):
    """What a page needs to be shown."""

    seat: int | None
    lang: str
    since: int  # the ply up to which it has the log
    at: int | None  # the ply of its board, if it has stepped back
    is_narrow: bool


def scene(record: AnyRecord, wanted: Wanted, names: list[str], mover: int | None) -> dict[str, object]:
    """The screen, its events sorted into steps, and the board. `mover` made the last move, if known."""
    seat, lang, since, at, is_narrow = wanted
    shown = screen(record, seat, lang=lang, names=names, since=since)
    if mover is not None and since == record.ply - 1:  # as it nearly always is, and it needs no second replay
        steps = [{"by": mover, "events": shown["events"]}]
    else:
        events, steps = iter(shown["events"]), []
        for step in record.steps(since=since):
            count = len(step.events_for(seat)) + isinstance(step.action, Resignation)
            steps.append({"by": step.player, "events": [*itertools.islice(events, count)]})
    view = (record if at is None else record.at(at)).view(seat)
    board = {
        "ply": view.ply,
        "text": shown["summary"] if at is None else view.game.summary(view, lang=lang, names=names),
        "picture": picture(view, lang, names),
        "scores": view.scores,
        # A wide page uses it only to say on a button what its cards do.
        "layout": view.game.layout(view, lang=lang) if is_narrow or shown["actions"] else None,
    }
    rest = {key: value for key, value in shown.items() if key != "events"}
    return {"screen": rest, "steps": steps, "board": board}


def picture(view: AnyView, lang: str, names: list[str]) -> str | None:
    game = view.game
    return game.to_svg(view, lang=lang, names=names) if game.offers("to_svg") else None


def names_at(view: AnyView | None, seats: Sequence[Seat], lang: str) -> list[str]:
    """Each player's own name; or else the game's, such as a character's; or else a plain one.

    No two are alike, so the headline, the board and the log all use them as they are.
    """
    defaults = getattr(view, "shown_names", None) or [
        (_PERSON if seat.kind in PEOPLE else _COMPUTER).format(n=n) for n, seat in enumerate(seats)
    ]
    names = [seat.name or default[lang] for seat, default in zip(seats, defaults, strict=True)]
    looks = [unicodedata.normalize("NFKC", name).casefold() for name in names]
    for n, mark in enumerate(_MARKS[: len(names)]):
        if looks.count(looks[n]) > 1:
            names[n] = mark[lang] + names[n]
    return told_apart(names, lang)


def summary(sitting: Sitting, names: dict[str, list[str]] | None = None) -> dict[str, Any]:
    """What "Your games" says of a game, and the names that its pages use. All of it is public.

    Give the `names` in each language if they are known, as they are after a move.
    """
    record = sitting.record
    if names is None:
        view = record.view(None) if record else None
        names = {lang: names_at(view, sitting.seats, lang) for lang in ("en", "ja")}
    return {
        "game": sitting.game,
        "names": names,
        "stage": sitting.stage,
        "ply": sitting.ply,
        "awaited": sitting.awaited,
        "out": [seat for seat in range(len(sitting.seats)) if sitting.is_out(seat)],
        "winner": record.outcome.winner if record and record.outcome else None,
        "rematch": sitting.rematch,
        "since": sitting.since,
    }


def company(
    sitting: Sitting, seat: int | None, names: list[str], present: list[int | None]
) -> dict[str, Any]:
    """Who is at the table, and what the visitor in that seat may do about them."""
    powers = {} if seat is None else sitting.powers(seat)
    seats = [
        {
            "name": names[n],
            "kind": each.kind,
            "joined": each.joined,
            "here": n in present,
            "left": each.has_left,
            "replaced": sitting.is_replaced(n),
        }
        | ({"invitation": each.invitation} if each.invitation and n in powers.get("invite", ()) else {})
        for n, each in enumerate(sitting.seats)
    ]
    chosen = {}
    if seat is not None and sitting.stage == "choosing" and sitting.seats[seat].is_ready:
        chosen["character"] = sitting.options[str(own_option(sitting.spec))][seat]
    return chosen | {
        "stage": sitting.stage,
        "seat": seat,
        "seats": seats,
        "watchers": present.count(None),
        "awaited": sitting.awaited,
        "seconds_left": sitting.seconds_left,
        "powers": powers,
        "hints": not sitting.has_friends,
        "rematch": sitting.rematch,
        "previous": sitting.previous,
    }
