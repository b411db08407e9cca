"""Players that know only the contract, and so play any game."""

from gameengines.bots.lineup import lineup
from gameengines.bots.search import Search
from gameengines.bots.simple import first, uniform

__all__ = ["Search", "first", "lineup", "uniform"]
