"""A table for every game in the catalog: `python docs/examples/table/app.py`.

This file is the web server. tables.py keeps the games, thinking.py runs the bots, and static/ is the page.
"""

import argparse
import asyncio
import contextlib
import json
import socket
from pathlib import Path

from aiohttp import WSMsgType, web
from tables import Hall, Visitor, names_at, picture
from thinking import GAMES, Thinkers
from yarl import URL

from gameengines import GameError, Text, parse_options

STATIC = Path(__file__).with_name("static")
LEVELS = ("uniform", "quick", "search")
MAX_REQUEST, MAX_MESSAGE = 256_000, 4_000  # bytes: over HTTP, and over a websocket
MAX_PAGES = 50  # open at once for one seat, or for one table's watchers
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
FAULTS = {
    "bad_request": Text("The table cannot read that request.", "リクエストを読み取れません。"),
    "bad_seats": Text(
        "Choose a player for each seat. If a friend plays, one seat must be yours.",
        "すべての席のプレイヤーを選んでください。友だちと遊ぶときは、1席を自分の席にします。",
    ),
    "no_table": Text(
        "There is no such game or seat. Check the link.",
        "ゲームか席が見つかりません。リンクを確かめてください。",
    ),
    "crowded": Text("Too many pages are open at this table.", "このテーブルは満員です。"),
    "watching": Text("You are only watching.", "観戦中は操作できません。"),
}
HALL, ORIGIN, SOCKETS = web.AppKey("hall"), web.AppKey("origin"), web.AppKey("sockets")
routes = web.RouteTableDef()
routes.static("/static", STATIC)


def fault(code):
    return GameError(code, FAULTS[code])


def read(raw):
    try:
        return json.loads(raw)
    except (ValueError, RecursionError):
        raise fault("bad_request") from None


def language(request):
    return "ja" if request.query.get("lang") == "ja" else "en"


def complaint(error, request):
    return {"code": error.code, "error": error.message(language(request))}


@web.middleware
async def guard(request, handler):
    """Refuse other sites' pages, even under a name that they have pointed at this machine."""
    public = request.app[ORIGIN]
    known = request.host.partition(":")[0] in ("127.0.0.1", "localhost", public and URL(public).host)
    if not known or request.headers.get("Origin") not in (None, f"http://{request.host}", public):
        raise web.HTTPForbidden
    try:
        return await handler(request)
    except GameError as error:
        return web.json_response(complaint(error, request), status=400)


@routes.get("/")
async def page(request):
    return web.FileResponse(STATIC / "index.html")


@routes.get("/games")
async def games(request):
    lang = language(request)
    return web.json_response(
        [
            {"name": name, "title": spec.title[lang], "about": spec.about[lang]}
            | {"players": [spec.players[0], spec.players[-1]], "schema": spec.schema("options", lang)}
            for name, spec in GAMES.items()
        ]
    )


def prepare(order):
    """What the lobby's form comes to: a spec, its options, their variant, and the bots that can play it."""
    match order:
        case {"game": str(game), "options": dict(options), "rules": str(rules)} if game in GAMES:
            spec, options = GAMES[game], options | parse_options(rules)
            variant = spec.variant(options)
            levels = [level for level in LEVELS if level in spec.bots] + ["plans"] * bool(variant.entrants())
            return spec, options, variant, levels
    raise fault("bad_request")


@routes.post("/preview")
async def preview(request):
    def look(order, lang):
        spec, options, variant, levels = prepare(order)
        view = spec.game.view(variant.new_game(seed=1), None)
        return {
            "players": view.players,
            "levels": levels,
            "overruled": [*parse_options(order["rules"])],
            "warnings": [each.message(lang) for entrant in variant.entrants() for each in entrant.warnings],
            "picture": picture(
                view, lang, names_at(view, [{"kind": "host", "name": ""}] * view.players, lang)
            ),
            "reference": spec.reference(options, lang),
        }

    return web.json_response(await asyncio.to_thread(look, read(await request.read()), language(request)))


@routes.post("/tables")
async def create(request):
    order = read(await request.read())
    spec, options, variant, levels = await asyncio.to_thread(prepare, order)
    state = await asyncio.to_thread(variant.new_game)
    match order:
        case {"seats": [*kinds], "name": str(name)} if (
            len(kinds) == spec.game.view(state, None).players
            and all(kind in ("host", "friend", *levels) for kind in kinds)
            and ("friend" in kinds) <= kinds.count("host") <= 1
        ):
            id, key = await request.app[HALL].create(spec.name, options, state, kinds, name)
            return web.json_response({"id": id, "key": key})
    raise fault("bad_seats")


@routes.get("/tables/{id}")
async def sit(request):
    """A page's websocket. Its first message is its key, which thus stays out of every request's address."""
    ws = web.WebSocketResponse(max_msg_size=MAX_MESSAGE, heartbeat=20, compress=False)
    await ws.prepare(request)
    request.app[SOCKETS].add(ws)
    try:
        with contextlib.suppress(ConnectionError, TimeoutError):
            try:
                hello = await asyncio.wait_for(ws.receive(), 30)
                if hello.type == WSMsgType.TEXT:
                    await attend(request, ws, hello.data)
            except GameError as error:
                await ws.send_json(complaint(error, request) | {"final": True})
    finally:
        request.app[SOCKETS].discard(ws)
    return ws


async def attend(request, ws, key):
    table = await request.app[HALL].find(request.match_info["id"])
    if table is None or ((seat := table.seat_of(key)) is None and key):
        raise fault("no_table")
    if sum(other.seat == seat for other in table.visitors) >= MAX_PAGES:
        raise fault("crowded")
    table.enter(visitor := Visitor(seat, language(request)))
    sending = asyncio.create_task(keep_posted(ws, table, visitor))
    try:
        async for message in ws:
            try:
                await obey(table, visitor, read(message.data) if message.type == WSMsgType.TEXT else None)
            except GameError as error:
                await ws.send_json(complaint(error, request))
    finally:
        sending.cancel()
        table.leave(visitor)


async def keep_posted(ws, table, visitor):
    """Each page has a sender of its own, so that a slow one only skips some pictures, and delays nobody."""
    with contextlib.suppress(ConnectionError):
        while await visitor.behind.wait():
            visitor.behind.clear()
            await ws.send_json(await table.news(visitor))


async def obey(table, visitor, message):
    seat = visitor.seat
    match message:
        case {"at": int(ply)} if table.record.outcome and type(ply) is int and 0 <= ply <= table.record.ply:
            visitor.at = ply
            visitor.behind.set()
        case {"play": _} | {"resign": _} | {"name": _} if seat is None:
            raise fault("watching")
        case {"play": str(text), "token": str(token)}:
            await table.change(lambda record: record.submit(text, by=seat, token=token))
        case {"resign": True}:
            await table.change(lambda record: record.resign(seat))
        case {"name": str(name)}:
            table.rename(seat, name)
        case _:
            raise fault("bad_request")


async def add_headers(request, response):
    response.headers.update(HEADERS)


async def close_sockets(app):
    await asyncio.gather(*(ws.close() for ws in app[SOCKETS]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8080)
    parser.add_argument("--database", default="table.sqlite")
    parser.add_argument(
        "--origin", help="the address of a proxy in front of it, as https://games.example.org"
    )
    parser.add_argument("--pace", type=float, default=0.7, help="the least seconds for a computer's move")
    options = parser.parse_args()
    try:
        listener = socket.create_server(("127.0.0.1", options.port))
    except OSError as error:
        parser.error(f"{error.strerror}. Choose another --port.")
    app = web.Application(client_max_size=MAX_REQUEST, middlewares=[guard])
    app[HALL], app[SOCKETS] = Hall(options.database, Thinkers(options.pace)), set()
    app[ORIGIN] = options.origin and options.origin.rstrip("/")
    app.add_routes(routes)
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(close_sockets)
    host, port = listener.getsockname()
    print(f"The table is at http://{host}:{port}/ (Ctrl-C stops it)", flush=True)
    web.run_app(app, sock=listener, print=None)


if __name__ == "__main__":
    main()
