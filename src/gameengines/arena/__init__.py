"""Many games between bots, leagues and brackets. It knows only the contract."""

from gameengines.arena.bracket import Bracket, Pairing, knockout
from gameengines.arena.results import Results
from gameengines.arena.running import run
from gameengines.arena.standings import Standing, Standings, round_robin

__all__ = ["Bracket", "Pairing", "Results", "Standing", "Standings", "knockout", "round_robin", "run"]
