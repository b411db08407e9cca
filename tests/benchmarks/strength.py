"""How strong the bots are: `python -m tests.benchmarks.strength [ROW ...] [--ms N] [--scale X]`.

Each deal is played twice, with the seats swapped. Celestial Gaze is played between two copies of each preset
in turn, so that only the play differs. A rate is of decided games, with its 95% Wilson interval. In the row
`search`, its iterations are first calibrated to `--ms`, and the time that it really took is shown.
"""

import argparse
import copy
import functools
import random
import time
from concurrent.futures import ProcessPoolExecutor

import attrs

from gameengines import bots, catalog, celestial, play
from gameengines.arena.results import wilson
from tests.helpers import ROOT

SPECS = catalog()
PRESETS = list(celestial.presets())
GAMES = ("combinator", "nightmare", "celestial")
DEALS = {
    "quick": {"combinator": 300, "nightmare": 100, "celestial": 100},
    "levels": {"combinator": 200, "nightmare": 30, "celestial": 200},
    "search": {"nightmare": 60, "celestial": 70},
}
POSITIONS = 40  # on which iterations are calibrated
MOST_ACTIONS = 400  # a deadlock in Nightmare lasts for thousands, so it is stopped and counted as undecided
# A contest begins no deal after so long, so that a slow machine plays fewer games instead of taking longer.
SECONDS = {"quick": 15, "levels": 60, "search": 600}


def options_of(name, deal):
    return {"characters": [PRESETS[deal % len(PRESETS)]] * 2} if name == "celestial" else {}


class Table:
    """One game, played directly."""

    def __init__(self, name, deal):
        self.game, self.state = SPECS[name].game, SPECS[name].start(options_of(name, deal), seed=deal)

    def view(self):
        return self.game.view(self.state, self.game.to_move(self.state))

    def ask(self, bot, rng):
        return bot(self.view(), rng)

    def take(self, action):
        self.state = self.game.step(self.state, action)


def own_plans(view, rng):
    return celestial.presets()[view.fighters[view.player].sheet.name].plans(view, rng)


def both_seats(name, players, deadline, deal):
    """The first player's wins, losses and undecided games; then each player's CPU time and choices."""
    results, seconds, choices = [0, 0, 0], [0.0, 0.0], [0, 0]
    for swap in range(2 if time.time() < deadline else 0):
        table, rng = Table(name, deal), random.Random(deal)
        while (view := table.view()).outcome is None and view.ply < MOST_ACTIONS:
            action, player = view.legal_actions[0], view.player ^ swap
            if len(view.legal_actions) > 1:
                began = time.process_time()
                action = table.ask(players[player], rng)
                seconds[player] += time.process_time() - began
                choices[player] += 1
            table.take(action)
        winner = view.outcome and view.outcome.winner
        results[2 if winner is None else winner ^ swap] += 1
    return [*results, *seconds, *choices]


def positions(name):
    """Tables that wait for a choice, drawn evenly from games of `quick` against `uniform`."""
    tables, rng = [], random.Random(0)
    for deal in range(len(PRESETS)):
        table = Table(name, deal)
        while (view := table.view()).outcome is None and view.ply < MOST_ACTIONS // 2:
            if len(view.legal_actions) > 1:
                tables.append(twin := copy.copy(table))
                twin.state = copy.deepcopy(table.state)
            table.take(SPECS[name].bots["quick" if view.player == deal % 2 else "uniform"](view, rng))
    return rng.sample(tables, POSITIONS)


def seconds_a_choice(bot, tables):
    began, rng = time.process_time(), random.Random(0)
    for table in tables:
        table.ask(bot, rng)
    return (time.process_time() - began) / len(tables)


def calibrated(name, milliseconds, bot):
    """The bot with as many iterations as take that long for a choice, on average."""
    if not hasattr(bot, "iterations"):
        return bot
    tables, bot = positions(name), attrs.evolve(bot, iterations=2)
    for _ in range(4):  # the first round also fills the caches, and a choice has a fixed cost too
        ratio = milliseconds / 1000 / seconds_a_choice(bot, tables)
        bot = attrs.evolve(bot, iterations=max(round(bot.iterations * ratio), 1))
    return bot


class Rows:
    def __init__(self, pool, arguments):
        self.pool, self.arguments = pool, arguments

    def contest(self, row, name, title, players):
        deals = range(max(round(DEALS[row][name] * self.arguments.scale), 1))
        deadline = time.time() + SECONDS[row] * max(self.arguments.scale, 1)
        games = self.pool.map(functools.partial(both_seats, name, players, deadline), deals)
        won, lost, drawn, *costs = map(sum, zip(*games, strict=True))
        low, high = wilson(won, max(won + lost, 1))
        times = " and ".join(f"{1000 * costs[side] / costs[2 + side]:.2f}" for side in range(2))
        rate = f"{won / max(won + lost, 1):.1%} ({low:.1%} to {high:.1%})"
        print(f"{name:11}{title:36}{won}-{lost}-{drawn}, {rate}; {times} ms a choice", flush=True)

    def quick(self, name):
        spec, rivals = SPECS[name], {"first": bots.first, "uniform": bots.uniform}
        if name == "celestial":
            rivals["its own plans"] = own_plans
        else:
            text = (ROOT / f"docs/examples/{name}.plan").read_text(encoding="utf-8")
            rivals["the sample plan"] = spec.compile_plan(text)
        for title, rival in rivals.items():
            self.contest("quick", name, f"quick v {title}", (spec.bots["quick"], rival))
        games, began = 0, time.process_time()
        while (seconds := time.process_time() - began) < 3 * min(self.arguments.scale, 1):
            play(spec.start(options_of(name, games), seed=games), [spec.bots["quick"]] * 2, seed=games)
            games += 1
        print(f"{name:11}{'quick in self-play':36}{games / seconds:.1f} games a second", flush=True)

    def levels(self, name):
        """In the other games `hard` is `search`, which the next row measures."""
        pairs = [("medium", "easy")] + [("hard", "medium"), ("hard", "quick")] * (name == "combinator")
        for pair in pairs:
            self.contest("levels", name, " v ".join(pair), [SPECS[name].bots[level] for level in pair])

    def search(self, name):
        search = calibrated(name, self.arguments.ms, SPECS[name].bots["search"])
        bots_by_name = SPECS[name].bots
        for rival in ["quick"] + ["medium"] * (bots_by_name["medium"] is not bots_by_name["quick"]):
            title = f"search({search.iterations}) v {rival}"
            self.contest("search", name, title, (search, bots_by_name[rival]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(DEALS)}; by default all")
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument("--ms", type=float, default=150, help="CPU time for each choice of search")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of games")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    arguments = parser.parse_args()
    if unknown := {*arguments.rows} - {*DEALS}:
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for row in arguments.rows or DEALS:
            for name in DEALS[row]:
                if arguments.game in (None, name):
                    getattr(Rows(pool, arguments), row)(name)


if __name__ == "__main__":
    main()
