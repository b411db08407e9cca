"""How strong the bots are: `python -m tests.benchmarks.strength [ROW ...] [--ms N] [--scale X]`.

Each deal is played twice, with the seats swapped. Celestial Gaze is played between two copies of each preset
in turn, so that only the play differs. A rate is of decided games, with its 95% Wilson interval. For equal
CPU time, each side's iterations are calibrated first, and the time that each really took is shown.
"""

import argparse
import copy
import functools
import random
import time
from concurrent.futures import ProcessPoolExecutor

import attrs

from gameengines import adapters, bots, catalog, celestial, play
from gameengines.arena.results import wilson
from tests.benchmarks.released_search import released_search
from tests.helpers import ROOT

SPECS = catalog()
PRESETS = list(celestial.presets())
GAMES = ("combinator", "nightmare", "celestial")
DEALS = {
    "quick": {"combinator": 300, "nightmare": 100, "celestial": 100},
    "released": {"nightmare": 40},
    "search": {"nightmare": 30, "celestial": 100},
    "ismcts": {"combinator": 100, "nightmare": 15, "celestial": 50},
}
MILLISECONDS = {"combinator": 50, "nightmare": 30, "celestial": 15}
POSITIONS = 40  # on which iterations are calibrated
MOST_ACTIONS = 400  # a deadlock in Nightmare lasts for thousands, so it is stopped and counted as undecided
# A contest begins no deal after so long, so that a slow machine plays fewer games instead of taking longer.
SECONDS = {"quick": 15, "released": 90, "search": 80, "ismcts": 35}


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


class SpielTable:
    """One game, played through the adapter, so that ISMCTS can sit at it."""

    def __init__(self, name, deal):
        self.game, rng = adapters.openspiel.load(name, options_of(name, deal), seed=deal), random.Random(deal)
        self.state = self.game.new_initial_state()
        while self.state.is_chance_node():
            self.state.apply_action(*rng.choices(*zip(*self.state.chance_outcomes(), strict=True)))

    def view(self):
        return self.state.view(None if self.state.is_terminal() else self.state.current_player())

    def ask(self, bot, rng):
        if isinstance(bot, Ismcts):
            return self.game.encoding.action(self.view(), int(bot.step(self.state, rng)))
        return bot(self.view(), rng)

    def take(self, action):
        self.state.apply_action(self.game.encoding.action_id(self.view(), action))


@attrs.frozen
class Ismcts:
    """OpenSpiel's own, with random rollouts. Its constant is ours, scaled to returns from -1 to 1."""

    iterations: int = attrs.field(converter=lambda count: max(count, 2))  # the first only makes the root

    def step(self, state, rng):
        import numpy
        from open_spiel.python.algorithms import ismcts, mcts

        stream = numpy.random.RandomState(rng.getrandbits(32))
        rollouts = mcts.RandomRolloutEvaluator(random_state=stream)
        bot = ismcts.ISMCTSBot(state.get_game(), rollouts, 1.4, self.iterations, random_state=stream)
        bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.random))
        return bot.step(state)


def own_plans(view, rng):
    return celestial.presets()[view.fighters[view.player].sheet.name].plans(view, rng)


def both_seats(table_type, name, players, deadline, deal):
    """The first player's wins, losses and undecided games; then each player's CPU time and choices."""
    results, seconds, choices = [0, 0, 0], [0.0, 0.0], [0, 0]
    for swap in range(2 if time.time() < deadline else 0):
        table, rng = table_type(name, deal), random.Random(deal)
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


def positions(table_type, name):
    """Tables that wait for a choice, drawn evenly from games of `quick` against `uniform`."""
    tables, rng = [], random.Random(0)
    for deal in range(len(PRESETS)):
        table = table_type(name, deal)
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


def calibrated(table_type, name, milliseconds, bot):
    """The bot with as many iterations as take that long for a choice, on average."""
    if not hasattr(bot, "iterations"):
        return bot
    tables, bot = positions(table_type, name), attrs.evolve(bot, iterations=2)
    for _ in range(4):  # the first round also fills the caches, and a choice has a fixed cost too
        ratio = milliseconds / 1000 / seconds_a_choice(bot, tables)
        bot = attrs.evolve(bot, iterations=max(round(bot.iterations * ratio), 1))
    return bot


def random_steps_a_second(table_type, name):
    steps, seconds, rng = 0, 0.0, random.Random(0)
    for deal in range(20):
        table = table_type(name, deal)
        state, game, began = table.state, table.game, time.process_time()
        if table_type is SpielTable:
            while legal := state.legal_actions():
                state.apply_action(rng.choice(legal))
                steps += 1
        else:
            while legal := game.legal_actions(state):
                state, steps = game.step(state, rng.choice(legal)), steps + 1
        seconds += time.process_time() - began
    return steps / seconds


class Rows:
    def __init__(self, pool, arguments):
        self.pool, self.arguments = pool, arguments

    def patience(self, name):
        return max((self.arguments.ms or 0) / MILLISECONDS[name], 1)

    def contest(self, row, name, title, players, table_type=Table):
        deals = range(max(round(DEALS[row][name] * self.arguments.scale), 1))
        deadline = time.time() + SECONDS[row] * max(self.arguments.scale, 1) * self.patience(name)
        games = self.pool.map(functools.partial(both_seats, table_type, name, players, deadline), deals)
        won, lost, drawn, *costs = map(sum, zip(*games, strict=True))
        low, high = wilson(won, max(won + lost, 1))
        times = " and ".join(f"{1000 * costs[side] / costs[2 + side]:.2f}" for side in range(2))
        rate = f"{won / max(won + lost, 1):.1%} ({low:.1%} to {high:.1%})"
        print(f"{name:11}{title:36}{won}-{lost}-{drawn}, {rate}; {times} ms a choice", flush=True)

    def at_equal_time(self, row, name, rival, table_type):
        milliseconds = self.arguments.ms or MILLISECONDS[name]
        calibrate = functools.partial(calibrated, table_type, name, milliseconds)
        ours, theirs = self.pool.map(calibrate, [SPECS[name].bots["search"], rival])
        effort = getattr(ours, "iterations", "exact")
        title = f"search({effort}) v {type(theirs).__name__}({theirs.iterations})"
        self.contest(row, name, title, (ours, theirs), table_type)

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

    def released(self, name):
        players = SPECS[name].bots["quick"], released_search
        self.contest("released", name, "quick v Search(50) of release 0.1", players)

    def search(self, name):
        self.at_equal_time("search", name, bots.Search(), Table)
        table, rng, times = Table(name, 0), random.Random(0), []
        while len(times) < 5 and (view := table.view()).outcome is None:
            began = time.process_time()
            table.take(table.ask(SPECS[name].bots["search"], rng))
            times += [time.process_time() - began] * (len(view.legal_actions) > 1)
        print(
            f"{name:11}{'search as it comes':36}{sum(times) / len(times):.2f} s an opening choice", flush=True
        )

    def ismcts(self, name):
        self.at_equal_time("ismcts", name, Ismcts(2), SpielTable)
        cost = random_steps_a_second(Table, name) / random_steps_a_second(SpielTable, name)
        print(f"{name:11}{'a random step through the adapter':36}takes {cost:.1f}x as long", flush=True)
        tables = positions(SpielTable, name)[:8]
        theirs, direct = Ismcts(20), functools.partial(released_search, iterations=20)
        seconds_a_choice(Ismcts(2), tables)  # a game in progress has its memories ready
        cost = seconds_a_choice(theirs, tables) / seconds_a_choice(direct, tables)
        print(f"{name:11}{'an iteration through the adapter':36}takes {cost:.1f}x as long", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(DEALS)}; by default all")
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument("--ms", type=float, help="CPU time for each choice, where it is equal")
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
