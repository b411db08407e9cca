"""Who is ahead, judged by what the bits are worth and by a look at the coming lap."""

from __future__ import annotations

import math

from gameengines.nightmare.bots import profiles as figures
from gameengines.nightmare.bots.profiles import Profile, Profiles
from gameengines.nightmare.machine.scratch import Scratch

# What the skipped or removed cards' worth to the others adds to a jump or a removal.
SKIPPING = 0.34
REMOVING = 0.44
# What a card gains by being about to run, against one a whole lap away.
SOON = 0.76
# The weights, in log odds of winning. They are fitted as the figures in `profiles` are.
POINTS_NOW = 0.99
POINTS_AFTER_LAP = 0.34  # the points that a player would have after one more lap
PACE = 0.75  # how fast those points near the goal
FINISH = 1.30  # for winning or going out within that lap
HOLDINGS = 0.28  # what a player's bits bring each lap
HOLDINGS_LATE = 0.18  # the same, near the end of the game
TOKEN = 0.38  # for SKIP tokens
SHIELD = 0.05  # for each activation in which a player is protected
FEW_BITS = 1.14  # against a player who is close to having no bits
RICH = 7.86  # holdings beyond this count for less and less

_CERTAIN = 50.0  # the log odds of a game that is decided


class Survey:
    """The ring of a table, with what a run of each card does where it lies."""

    __slots__ = ("others", "printed", "ring", "runs")

    def __init__(self, table: Scratch, profiles: Profiles) -> None:
        self.ring = table.ring
        self.others = max(len(table.players) - 1, 1)
        self.printed = [profiles[card.card.name, card.numbers] for card in table.ring]
        self.runs = [
            self.with_copies(place, text) if text.before or text.after else text
            for place, text in enumerate(self.printed)
        ]

    def copied(self, place: int, text: Profile) -> list[int]:
        """The places of the cards that a text at this place would copy."""
        size = len(self.ring)
        if text.floats:
            sides = (place - text.floats) % size, (place + text.floats + 1) % size
            return [max(sides, key=lambda side: self.printed[side].worth)]
        reach = (*range(-min(text.before, size - 1), 0), *range(1, min(text.after, size - 1) + 1))
        return [(place + offset) % size for offset in reach]

    def with_copies(self, place: int, text: Profile) -> Profile:
        for other in self.copied(place, text):
            text = text.plus(self.printed[other])
        return text

    def lead(self, place: int, player: int) -> float:
        """How many more bits `player` has on a card than the average opponent."""
        bits = self.ring[place].bits
        own = bits.count(player)
        return own - (len(bits) - own) / self.others

    def loss(self, places: range, player: int) -> float:
        """What `player` would lose, or if negative win, were these cards not to run."""
        size, total = len(self.ring), 0.0
        for place in places:
            run = self.runs[place % size]
            if run.worth > 0:
                total += run.worth * self.lead(place % size, player) * (figures.ONCE if run.once else 1)
        return total

    def stake(self, place: int, player: int, run: Profile | None = None) -> float:
        """What a bit on a card is worth to `player` each lap."""
        run = run or self.runs[place]
        worth = run.worth
        if run.jump:
            worth -= SKIPPING * min(self.loss(self.skipped(place, run), player), 0)
        if run.removes:
            gone = range(place - min(run.removes, len(self.ring) - 1), place)
            worth -= REMOVING * self.loss(gone, player)
        if worth < 0 and self.ring[place].card.runs == "asked":
            return 0.0
        return worth * figures.ONCE if run.once else worth

    def skipped(self, place: int, run: Profile) -> range:
        card, size = self.ring[place], len(self.ring)
        distance = 1 if card.broken else run.jump
        if card.lock is not None:
            distance = [other.id for other in self.ring].index(card.lock) - place
        return range(place + 1, place + 1 + (distance - 1) % size)


def strengths(table: Scratch, profiles: Profiles) -> list[float]:
    """A score for each seat. Its chance of winning is proportional to e to the power of that score."""
    seats = range(len(table.points))
    if table.outcome and table.outcome.reason != "work_limit":  # which only means that a try was cut short
        return [_CERTAIN * (seat == table.outcome.winner) for seat in seats]
    lap, goal = _Lap(table, Survey(table, profiles)), table.rules.goal
    paces = {player: lap.pace(player) for player in table.players}
    late = 2 * max(map(abs, paces.values()))  # from 0 to 1, as the end nears
    found = [-_CERTAIN] * len(seats)
    for player, pace in paces.items():
        holdings = RICH * math.asinh(lap.holdings[player] / RICH)
        found[player] = (
            POINTS_NOW * _standing(table.points[player], goal)
            + POINTS_AFTER_LAP * _standing(lap.points[player], goal)
            + PACE * pace
            + FINISH * lap.finish.get(player, 0)
            + (HOLDINGS * (1 - late) + HOLDINGS_LATE * late) * holdings
            + TOKEN * math.sqrt(table.tokens[player])
            + SHIELD * min(table.shields[player], 3)
            - FEW_BITS / max(lap.bits[player], 1)
        )
    return found


class _Lap:
    """A rough simulation of the next lap, in which each bit's owner runs the card if that pays."""

    __slots__ = ("bits", "finish", "holdings", "one_off", "points", "table")

    def __init__(self, table: Scratch, survey: Survey) -> None:
        seats, size = len(table.points), len(table.ring)
        self.table = table
        self.points: list[float] = list(table.points)
        self.one_off = [0.0] * seats  # the part of each change that later laps will not repeat
        self.holdings = [0.0] * seats
        self.bits = [0] * seats
        self.finish: dict[int, float] = {}  # for whoever first wins (+) or falls (-); the sooner, the more

        host, turn = table.ring[0].bits, table.next_bit - (table.question in ("run", "skip"))
        waiting, done = host[turn : table.last_bit], host[:turn] + host[table.last_bit :]
        landing = 0  # of the last jump
        for distance, owners in enumerate([waiting, *[card.bits for card in table.ring[1:]], done]):
            place = distance % size
            run = survey.runs[place]
            for owner in owners:
                plain = run.worth >= 0 and not (run.jump or run.removes or run.once)
                stake = run.worth if plain else survey.stake(place, owner)
                self.bits[owner] += 1
                self.holdings[owner] += stake * (1 + SOON * (0.5 - distance / size))
                if distance < landing or (run.once and owner != owners[0]):
                    continue
                if run.jump and stake > run.worth:
                    landing = distance + 1 + len(survey.skipped(place, run))
                if run.gain or run.hit or run.far:
                    card = table.ring[place]
                    if stake > 0 or card.card.runs != "asked" or self.points[owner] == max(self.points):
                        self.score(run, owner, card.bits, soon=1 - distance / (2 * size))

    def score(self, run: Profile, runner: int, bits: tuple[int, ...], soon: float) -> None:
        points, players = self.points, self.table.players
        before, leader = points[:], runner
        points[runner] += run.gain
        for player in players:
            if player != runner:
                points[player] -= run.near if player in bits else run.far
                if leader == runner or points[player] > points[leader]:
                    leader = player
        points[leader] -= run.hit
        if run.once:
            for player in players:
                self.one_off[player] += points[player] - before[player]
        if not self.finish:
            for player in players:
                if not 0 < points[player] < self.table.rules.goal:
                    self.finish[player] = soon if points[player] > 0 else -soon

    def pace(self, player: int) -> float:
        """How fast a player nears the goal (up to 0.5) or nothing (down to -0.5)."""
        rate = self.points[player] - self.one_off[player] - self.table.points[player]
        left = self.table.rules.goal - self.points[player] if rate > 0 else self.points[player]
        return rate / (2 * abs(rate) + max(left, 0) + 1)


def _standing(points: float, goal: int) -> float:
    """The value of having so many points.

    One point matters most when a player is close to the goal or to elimination.
    """
    share = 0 if points < 0 else 1 if points > goal else points / goal
    return math.log((share + 0.15) / (1.15 - share))
