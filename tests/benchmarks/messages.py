"""What a host pays for a message, early and late in a long game: `python -m tests.benchmarks.messages`."""

import functools
import pickle
import statistics
import time

from gameengines import Record, dumps, loads, nightmare, play, screen

PLIES = 100, 1400, 4990


def long_game():
    """Six players whose points keep changing, and who neither win nor fall."""
    seesaw = {
        "copies": 9,
        "effect": [{"type": "Gain", "amount": 1}, {"type": "Damage", "amount": 1, "to": "you"}],
    }
    idle = {card.name: {"copies": 0} for card in nightmare.DECKS["revised"]}
    cards = idle | {"SEESAW": seesaw, "INCREMENT": {"copies": 6}, "DECREMENT": {"copies": 6}}
    start = nightmare.SPEC.start({"players": 6, "cards": cards}, seed=1)
    return play(start, [lambda view, rng: view.legal_actions[0 if view.question == "run" else -1]] * 6)


def milliseconds(job, rounds):
    times = []
    for _ in range(rounds):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def message(record):
    shown = screen(record, seat := nightmare.to_move(record.state), since=record.ply - 1)
    record.submit(shown["actions"][0]["text"], by=seat, token=shown["token"])


JOBS = {
    "undo": Record.undo,
    "log(since=)": lambda record: record.log(since=record.ply - 1),
    "screen, submit": message,
}


def main():
    whole = long_game()
    for ply in PLIES:
        # The cost depends on the distance to the last kept state, so take a whole run of plies.
        records = [whole.at(ply - back) for back in range(32)]
        costs = {
            name: statistics.mean(milliseconds(functools.partial(job, record), 5) for record in records)
            for name, job in JOBS.items()
        }
        costs["loads"] = milliseconds(functools.partial(loads, dumps(records[0])), 9)
        shown = ", ".join(f"{name} {cost:.2f} ms" for name, cost in costs.items())
        print(f"ply {ply:5,}: {shown}; pickled {len(pickle.dumps(records[0])) / 1000:.0f} kB")


if __name__ == "__main__":
    main()
