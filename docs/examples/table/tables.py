"""Games with their seats, kept in SQLite, and what each visitor may see of them."""

import asyncio
import itertools
import json
import secrets
import sqlite3
import weakref
from dataclasses import dataclass, field

from thinking import GAMES

from gameengines import Record, Resignation, Text, dumps, loads, screen

PEOPLE = ("host", "friend")
PERSON, COMPUTER = Text("Player {n}", "プレイヤー{n}"), Text("Computer {n}", "コンピュータ{n}")
MAX_NAME = 24


@dataclass(eq=False)
class Visitor:
    """One open page."""

    seat: int | None  # None for a watcher
    lang: str
    seen: int | None = None  # how many steps of the log it has; None before it has anything
    at: int | None = None  # the ply that it has stepped back to
    behind: asyncio.Event = field(default_factory=asyncio.Event)


class Hall:
    """All the tables. One is in memory only while somebody is at it."""

    def __init__(self, path, thinkers):
        self.database, self.thinkers = sqlite3.connect(path, isolation_level=None), thinkers
        self.database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, game, options, seats, save)"
        )
        self.open = weakref.WeakValueDictionary()

    async def create(self, game, options, state, kinds, name):
        """Keep a new game, and give its id and its host's key. The id lets anyone watch; a key is a seat."""
        seats = [
            {"kind": kind, "name": tidy(name) if kind == "host" else "", "joined": kind != "friend"}
            | {"key": secrets.token_urlsafe(16) if kind in PEOPLE else ""}
            for kind in kinds
        ]
        id, save = secrets.token_urlsafe(9), await asyncio.to_thread(dumps, Record(state))
        row = id, game, json.dumps(options), json.dumps(seats), save
        self.database.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", row)
        return id, next((seat["key"] for seat in seats if seat["kind"] == "host"), "")

    async def find(self, id):
        """The table with that id, or None."""
        rows = self.database.execute("SELECT * FROM tables WHERE id = ?", [id]).fetchall()
        if not rows or rows[0][1] not in GAMES:
            return None
        table = self.open.setdefault(id, Table(self, *rows[0]))
        async with table.lock:
            table.record = table.record or await asyncio.to_thread(loads, table.save)
        return table


class Table:
    def __init__(self, hall, id, game, options, seats, save):
        self.hall, self.id, self.spec, self.save = hall, id, GAMES[game], save
        self.options, self.seats = json.loads(options), json.loads(seats)
        self.record, self.bots, self.visitors, self.lock = None, None, set(), asyncio.Lock()

    def seat_of(self, key):
        keys = [seat["key"].encode() for seat in self.seats]
        given = key.encode(errors="replace")
        return next((n for n, own in enumerate(keys) if own and secrets.compare_digest(own, given)), None)

    def enter(self, visitor):
        self.visitors.add(visitor)
        if visitor.seat is not None:
            self.seats[visitor.seat]["joined"] = True
        self.keep()

    def leave(self, visitor):
        self.visitors.discard(visitor)
        self.tell()

    def rename(self, seat, name):
        self.seats[seat]["name"] = tidy(name)
        for visitor in self.visitors:
            visitor.seen = visitor.seen and 0  # the whole log reads differently
        self.keep()

    async def change(self, how):
        """Replace the record with `how(record)`, which may raise a `GameError`."""
        async with self.lock:
            record = await asyncio.to_thread(how, self.record)
            self.record, self.save = record, await asyncio.to_thread(dumps, record)
            self.keep()

    def keep(self):
        row = json.dumps(self.seats), self.save, self.id
        self.hall.database.execute("UPDATE tables SET seats = ?, save = ? WHERE id = ?", row)
        self.tell()
        if self.bots is None or self.bots.done():
            self.bots = asyncio.create_task(self.let_bots_play())

    def tell(self):
        for visitor in self.visitors:
            visitor.behind.set()

    async def let_bots_play(self):
        game = self.spec.game
        while self.visitors and (seat := game.to_move((asked := self.record).state)) is not None:
            if (level := self.seats[seat]["kind"]) in PEOPLE:
                return
            view = game.view(asked.state, seat)
            text = await self.hall.thinkers.move(self.spec.name, self.options, level, view)
            # Somebody may have resigned meanwhile, and then the bot thinks again.
            await self.change(
                lambda now, asked=asked, text=text, seat=seat: (
                    now.submit(text, by=seat) if now is asked else now
                )
            )

    async def news(self, visitor):
        """All that one visitor is sent. Nothing else leaves a table, so this is where secrets are kept."""
        record, seat, lang, since = self.record, visitor.seat, visitor.lang, visitor.seen
        visitor.seen = record.ply
        names = names_at(self.spec.game.view(record.state, None), self.seats, lang)
        present = [each.seat for each in self.visitors]
        hosting = seat is not None and self.seats[seat]["kind"] == "host"
        news = {"seat": seat, "watchers": present.count(None), "ply": record.ply, "since": since or 0}
        news["seats"] = [
            {"name": names[n], "named": bool(each["name"]), "kind": each["kind"]}
            | {"joined": each["joined"], "here": n in present}
            | ({"invitation": each["key"]} if hosting and not each["joined"] else {})
            for n, each in enumerate(self.seats)
        ]
        if since is None:
            news["reference"] = await asyncio.to_thread(self.spec.reference, self.options, lang)
        return news | await asyncio.to_thread(scene, record, seat, lang, names, since or 0, visitor.at)


def scene(record, seat, lang, names, since, at):
    """The screen, its events sorted into steps, and the board: as it is, or as it was `at` an earlier ply."""
    shown = screen(record, seat, lang=lang, names=names, since=since)
    events, steps = iter(shown.pop("events")), []
    for step in record.steps(since=since):
        count = len(step.events_for(seat)) + isinstance(step.action, Resignation)
        steps.append({"by": step.player, "events": [*itertools.islice(events, count)]})
    then = record if at is None else record.at(at)
    view = then.state.game.view(then.state, seat)
    text = (shown if at is None else screen(then, seat, lang=lang, names=names, since=at))["summary"]
    board = {"ply": then.ply, "text": text, "picture": picture(view, lang, names)}
    board["scores"] = getattr(view, "scores", None)
    return {"screen": shown, "steps": steps, "board": board}


def picture(view, lang, names):
    return view.game.to_svg(view, lang=lang, names=names) if hasattr(view.game, "to_svg") else None


def names_at(view, seats, lang):
    """Each player's own name; or else the game's, such as a character's; or else a plain one."""
    plain = [PERSON if seat["kind"] in PEOPLE else COMPUTER for seat in seats]
    defaults = getattr(view, "shown_names", None) or [name.format(n=n) for n, name in enumerate(plain, 1)]
    return [seat["name"] or default[lang] for seat, default in zip(seats, defaults, strict=True)]


def tidy(name):
    return " ".join(name.split())[:MAX_NAME]
