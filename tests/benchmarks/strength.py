"""Bots and sample plans against uniform play: `python -m tests.benchmarks.strength`."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

from gameengines import arena, bots, celestial, combinator, nightmare
from tests.helpers import ROOT


def sample_plan(game, name):
    return game.compile_plan((ROOT / f"docs/examples/{name}.plan").read_text(encoding="utf-8"))


def mirror_match(*, seed):
    """Both sides get the same preset, so that only the play differs."""
    characters = list(celestial.presets().values())
    return celestial.new_game(*[characters[seed % len(characters)]] * 2, seed=seed)


def main():
    contests = {
        "Combinator, Search(50)": (combinator.new_game, bots.Search(50), 1000),
        "Combinator, perfect": (combinator.new_game, combinator.perfect, 1000),
        "Combinator, sample plan": (combinator.new_game, sample_plan(combinator, "combinator"), 1000),
        "Nightmare, Search(50)": (nightmare.new_game, bots.Search(50), 100),
        "Nightmare, sample plan": (nightmare.new_game, sample_plan(nightmare, "nightmare"), 1000),
        "Celestial, Search(50)": (mirror_match, bots.Search(50), 100),
    }
    with ProcessPoolExecutor() as pool:
        run = partial(arena.run, seed=0, executor=pool)
        for name, (start, bot, games) in contests.items():
            results = run(start, [bot, bots.uniform], games=games)
            low, high = results.interval(0)
            print(
                f"{name:26}won, lost, drawn: {results.wins}, {results.draws}; {low:.1%} to {high:.1%}",
                flush=True,
            )


if __name__ == "__main__":
    main()
