"""The web application under load, on loopback: `python -m tests.benchmarks.web_load`. It needs Linux's /proc.

Every game is between two people at wide pages, so the server's own process does all the work of a move. Each
move is synced to the disk of the temporary folder, which `TMPDIR` can change.
"""

import asyncio
import contextlib
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import aiohttp

GAMES, MOVES_EACH, WATCHERS, SAMPLE = 200, 6, 50, 240
KINDS = ("combinator", "nightmare", "celestial")
MOST_SECONDS = 240
PATTERNS = "、".join(["地火水風剣" * 12] * 20)
HUGE = (
    f"体力: 999\n神経反射: 64\n知力: 99\nパターン: {PATTERNS}\nスキル: {'、'.join(['斬撃', '安らぎ'] * 60)}\n"
)


@contextlib.contextmanager
def server(database):
    command = [
        sys.executable,
        "-m",
        "gameengines",
        "serve",
        "--port",
        "0",
        "--pace",
        "0",
        "--database",
        database,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.pid, re.search(r"http://[\d.:]+", process.stdout.readline())[0]
        finally:
            process.kill()


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def create(client, game, *seats, **options):
    order = {"game": game, "options": options, "rules": "", "seats": seats, "name": "Ann"}
    return await (await client.post("/tables", json=order)).json()


class Page:
    """A socket that is always being read, or it would miss the server's pings and be closed."""

    def __init__(self, socket):
        self.send_json, self.close, self.texts = socket.send_json, socket.close, asyncio.Queue()
        self.reader = asyncio.create_task(self.read(socket))

    async def read(self, socket):
        async for message in socket:
            self.texts.put_nowait(message.data)


async def sit(client, id, key=""):
    socket = await client.ws_connect(f"/tables/{id}", max_msg_size=0)
    await socket.send_str(key)
    page = Page(socket)
    return page, json.loads(await page.texts.get())


async def dealt(page):
    while "screen" not in (news := json.loads(await page.texts.get())):
        pass
    return news


class Game:
    @classmethod
    async def start(cls, client, kind, watchers=0):
        game = cls()
        game.table, game.ply = await create(client, kind, "host", "friend"), 0
        pages = [await sit(client, **game.table)]
        pages.append(await sit(client, game.table["id"], pages[0][1]["seats"][1]["invitation"]))
        if pages[1][1]["stage"] == "choosing":
            choice = {"key": pages[1][1]["key"], "text": "Mirror", "ready": True}
            await client.post(f"/tables/{game.table['id']}/character", json=choice)
            pages = [(socket, await dealt(socket)) for socket, _ in pages]
        pages += [await sit(client, game.table["id"]) for _ in range(watchers)]
        game.sockets, game.news = map(list, zip(*pages, strict=True))
        return game

    async def move(self):
        """Make a move and wait until every page has it. False if the game is over."""
        if (seat := self.news[0]["screen"]["view"]["to_move"]) is None:
            return False
        shown, self.ply = self.news[seat]["screen"], self.ply + 1
        await self.sockets[seat].send_json(
            {"play": random.choice(shown["actions"])["text"], "token": shown["token"]}
        )
        for n, socket in enumerate(self.sockets):
            while f'"ply": {self.ply}, "since"' not in (text := await socket.texts.get()):
                assert '"error"' not in text[:80], text
            if n < 2:
                self.news[n] = json.loads(text)
        return True

    async def play(self, moves):
        """How long each move took."""
        waits = []
        while len(waits) < moves and (began := time.perf_counter()) and await self.move():
            waits.append(time.perf_counter() - began)
        return waits


async def sample(client, pid, watchers=0):
    """The server's time for a move of Nightmare, and the median wait for one."""
    waits, cost = [], 0
    while len(waits) < SAMPLE:
        game = await Game.start(client, "nightmare", watchers)
        await game.move()  # past the news of who has come
        began = cpu_seconds(pid)
        waits += await game.play(SAMPLE - len(waits))
        cost += cpu_seconds(pid) - began
        await asyncio.gather(*(socket.close() for socket in game.sockets))
    return cost / SAMPLE, statistics.median(waits)


def report(name, figure):
    print(f"{name:<52}{figure}", flush=True)


async def load(pid, address):
    async with aiohttp.ClientSession(address, connector=aiohttp.TCPConnector(limit=0)) as client:
        games = []
        while len(games) < GAMES:
            games += await asyncio.gather(
                *(Game.start(client, KINDS[(len(games) + n) % 3]) for n in range(10))
            )
        began = cpu_seconds(pid)
        waits = [
            wait for each in await asyncio.gather(*(game.play(MOVES_EACH) for game in games)) for wait in each
        ]
        moves = len(waits)
        report(f"moves a second of server CPU, {GAMES} games", f"{moves / (cpu_seconds(pid) - began):.0f}")
        report(
            "  median wait for a move, with all moving at once", f"{statistics.median(waits) * 1000:.0f} ms"
        )

        (alone, wait), (watched, _) = await sample(client, pid), await sample(client, pid, WATCHERS)
        report("server CPU for a move of Nightmare", f"{alone * 1000:.1f} ms")
        report(f"  with {WATCHERS} watchers", f"{watched * 1000:.1f} ms ({watched / alone:.1f} times)")

        order, costly = {"characters": [HUGE, HUGE]}, []
        for _ in range(4):
            costly.append(await sit(client, **await create(client, "celestial", "search", "search", **order)))
        _, crowded = await sample(client, pid)
        report("median wait for a move of Nightmare", f"{wait * 1000:.1f} ms")
        report(
            "  beside four searches on huge sheets", f"{crowded * 1000:.1f} ms ({crowded / wait:.1f} times)"
        )
        return games[::5]  # a sample, since opening each again takes longer than its moves


async def count_lost(address, games):
    async with aiohttp.ClientSession(address, connector=aiohttp.TCPConnector(limit=0)) as client:
        pages = [await sit(client, **game.table) for game in games]
        return sum(game.ply - news["ply"] for game, (_, news) in zip(games, pages, strict=True))


def main():
    with tempfile.TemporaryDirectory() as folder:
        with server(f"{folder}/table.sqlite") as (pid, address):
            games = asyncio.run(asyncio.wait_for(load(pid, address), MOST_SECONDS))
        with server(f"{folder}/table.sqlite") as (_, address):
            report(
                "acknowledged moves lost to kill -9, in 40 games",
                asyncio.run(asyncio.wait_for(count_lost(address, games), 30)),
            )


if __name__ == "__main__":
    main()
