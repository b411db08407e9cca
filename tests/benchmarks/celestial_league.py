"""How good Celestial Gaze's presets are: `python -m tests.benchmarks.celestial_league [games a pairing]`.

Each plays the other nine, the 9-point builds of 2007, and three sword builds without plans, from both seats.
Then each plays all those again without one of its plans, to see what that plan is worth.
"""

import statistics
import sys

import attrs

from gameengines import celestial
from tests.celestial.fighters import fighter, real_builds

REAL = [build for build in real_builds().values() if not celestial.check_build(build)]
SWORDS = [
    fighter("地剣剣地", "イアテム、斬撃、報復", vitality=4),
    fighter("剣剣剣剣", "斬撃", vitality=4),
    fighter("剣剣剣", "斬撃", vitality=5),
]


def rate(character, field, games):
    """Its share of wins. A draw counts as half."""
    points = 0
    for other in field:
        for seat, pair in enumerate([(character, other), (other, character)]):
            results = celestial.odds(*pair, games=games // 2, seed=seat)
            points += results.wins[seat] + results.draws / 2
    return points / (games // 2 * 2 * len(field))


def without_plan(character, place):
    """The same character with one plan that does nothing, though it keeps what it shares."""
    plans = character.plans.source.split("====")
    shared = [line for line in plans[place].splitlines() if line.startswith("share")]
    plans[place] = "\n".join([*shared, "if false then wait;\n"])
    return attrs.evolve(character, plans=celestial.compile_plan("====".join(plans)))


def main(games=200):
    presets, rows = celestial.presets(), []
    print(f"{'':12}league  2007  swords  each plan's worth, in points")
    for name, character in presets.items():
        others = [other for other in presets.values() if other is not character]
        rows.append([rate(character, field, games) for field in (others, REAL, SWORDS)])
        field = [*others, *REAL, *SWORDS]
        whole = rate(character, field, games)
        worth = [
            whole - rate(without_plan(character, at), field, games) for at in range(len(character.plans))
        ]
        print(
            f"{name:12}", *(f"{each:5.0%} " for each in rows[-1]), *(f"{100 * each:+.0f}" for each in worth)
        )
    print(f"{'Mean':12}", *(f"{statistics.mean(column):5.0%} " for column in zip(*rows, strict=True)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
