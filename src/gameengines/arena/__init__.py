"""Many games between bots, and their statistics. It knows only the contract."""

from gameengines.arena.results import Results
from gameengines.arena.running import run
from gameengines.arena.standings import Standings, round_robin

__all__ = ["Results", "Standings", "round_robin", "run"]
