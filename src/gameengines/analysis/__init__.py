"""What each action is worth, and where a game went wrong. It knows only the contract."""

from gameengines.analysis.reviews import Mistake, Review, review
from gameengines.analysis.values import Value, analyse

__all__ = ["Mistake", "Review", "Value", "analyse", "review"]
