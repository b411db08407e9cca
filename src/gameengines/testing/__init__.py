"""A conformance check for any game on the contract, and Hypothesis strategies to test it further."""

from gameengines.testing.conformance import check_game
from gameengines.testing.faults import ConformanceError
from gameengines.testing.strategies import records, states

__all__ = ["ConformanceError", "check_game", "records", "states"]
