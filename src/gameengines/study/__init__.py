"""Studies for designers and tournaments for organisers, of any game that has a `~gameengines.GameSpec`."""

from gameengines.study.printing import deck_html
from gameengines.study.tournaments.lasting import load_tournament, play_round, take_back
from gameengines.study.tournaments.report import Tournament
from gameengines.study.tournaments.running import tournament
from gameengines.study.variants.report import Study
from gameengines.study.variants.running import run

__all__ = [
    "Study",
    "Tournament",
    "deck_html",
    "load_tournament",
    "play_round",
    "run",
    "take_back",
    "tournament",
]
