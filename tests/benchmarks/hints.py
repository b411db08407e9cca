"""Whether hints agree with themselves: `python -m tests.benchmarks.hints [POSITIONS]`.

In each position it asks for a hint with 25 seeds, and counts for each action the most 95% intervals that
share a value. True intervals give 24 on average. It tries a position in which a single line wins, and so many
POSITIONS (1) from seeded games of each kind. A position of Nightmare takes about a minute.
"""

import sys

from gameengines import analysis, catalog, nightmare, play

SEEDS = 25
KINDS = [("combinator", {"mode": "long"}), ("celestial", {}), ("nightmare", {})]


def one_winning_line():
    """Player 1 loses unless they run REMOVE_BIT and then pick one card of eight, which `quick` does not."""
    program = [
        "POINTER",
        "REMOVE_BIT",
        "ZAP",
        "FUTURE",
        "ZAP",
        "ACQUIRE",
        "COPY",
        "POWER_SURGE",
        "FLOATER",
        "REMOVE_CARD",
        "SWAP_CARD",
    ]
    bits = [[], [1], [0], [], [1], [0], [1], [0], [0], [0], []]
    position = {"program": program, "bits": bits, "points": [6, 6], "counter": 2}
    return nightmare.view(nightmare.SPEC.start({"position": position}, seed=0), 1)


def undecided_views(name, options, count):
    """A choice from each of so many games, spread over their first three quarters."""
    for seed in range(count):
        record = play(catalog()[name].start(options, seed=seed), ["quick", "quick"], seed=seed)
        moments = (record.at(ply) for ply in range(int(record.ply * 0.75 * (seed + 0.5) / count), record.ply))
        moment = next(each for each in moments if len(each.legal_actions) > 1)
        yield f"{name}, seed {seed}, ply {moment.ply}", moment.view(moment.to_move)


def sharing(values):
    """The most intervals that have one value in common."""
    return max(sum(each.low <= other.low <= each.high for each in values) for other in values)


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 1
    views = [("one winning line", one_winning_line())]
    views += [each for kind in KINDS for each in undecided_views(*kind, count)]
    worst = SEEDS
    for name, view in views:
        hints = [analysis.analyse(view, seed=seed) for seed in range(SEEDS)]
        values = [each for hint in hints for each in hint]
        least = min(sharing([x for x in values if x.action == action]) for action in view.legal_actions)
        best, worst = [hint[0] for hint in hints], min(worst, least)
        width = sum(each.high - each.low for each in best) / SEEDS
        print(
            f"{name}: {least} of {SEEDS} share a value, for the worst of {len(view.legal_actions)} actions;"
            f" the best is worth {min(x.value for x in best):.0%} to {max(x.value for x in best):.0%},"
            f" in intervals {width:.0%} wide",
            flush=True,
        )
    print(f"The worst of {len(views)} positions: {worst} of {SEEDS}")


if __name__ == "__main__":
    main()
