"""Uses each dependency once. CI runs it with the lowest versions that the project declares."""

import json
import re
import subprocess
import sys
from urllib.request import Request, urlopen

from websockets.sync.client import connect

from gameengines import adapters, celestial, to_png
from gameengines.cli import main


def visit(address):
    assert b"<form" in urlopen(f"http://{address}/simulator/").read()
    order = {"game": "combinator", "options": {}, "rules": "", "seats": ["host", "friend"], "name": "Ann"}
    headers = {"Content-Type": "application/json"}
    table = json.load(urlopen(Request(f"http://{address}/tables", json.dumps(order).encode(), headers)))
    with connect(f"ws://{address}/tables/{table['id']}", proxy=None) as socket:
        socket.send(table["key"])
        assert "screen" in json.loads(socket.recv(timeout=30))


if __name__ == "__main__":
    sheet = celestial.format_character(celestial.presets()["Duelist"])
    assert celestial.parse_character(sheet.encode("cp932")).name == "Duelist"
    assert to_png(celestial.view(celestial.SPEC.start(seed=1), None)).startswith(b"\x89PNG")
    assert adapters.openspiel.load("nightmare", {"players": 3}).num_players() == 3
    (env := adapters.pettingzoo.env("combinator")).reset(seed=1)
    env.step(env.last()[0]["action_mask"].argmax())
    assert main(["demo", "--seed", "1"]) == 0
    assert main(["study", "combinator", "--games", "8", "--html", f"{sys.argv[1]}/study.html"]) == 0
    command = [sys.executable, "-m", "gameengines", "serve", "--port", "0", "--database", ":memory:"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            visit(re.search(r"http://([\d.:]+)", server.stdout.readline())[1])
        finally:
            server.kill()
