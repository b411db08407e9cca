"""Uses each dependency once. CI runs it with the lowest versions that the project declares."""

import sys

from gameengines import adapters, celestial, to_png
from gameengines.cli import main

if __name__ == "__main__":
    sheet = celestial.format_character(celestial.presets()["Duelist"])
    assert celestial.parse_character(sheet.encode("cp932")).name == "Duelist"
    assert to_png(celestial.view(celestial.SPEC.start(seed=1), None)).startswith(b"\x89PNG")
    assert adapters.openspiel.load("nightmare", {"players": 3}).num_players() == 3
    (env := adapters.pettingzoo.env("combinator")).reset(seed=1)
    env.step(env.last()[0]["action_mask"].argmax())
    assert main(["demo", "--seed", "1"]) == 0
    assert main(["study", "combinator", "--games", "8", "--html", f"{sys.argv[1]}/study.html"]) == 0
