"""Many games between bots, leagues and knock-outs, for any game."""

from gameengines.arena.bracket import knockout
from gameengines.arena.results import Results
from gameengines.arena.running import run
from gameengines.arena.standings import round_robin

__all__ = ["Results", "knockout", "round_robin", "run"]
